"""Logs of IR that a compiler printed between its passes. Only `logs/` knows their syntax."""
