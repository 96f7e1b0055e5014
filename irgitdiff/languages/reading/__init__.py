"""Machinery that the readers share."""
