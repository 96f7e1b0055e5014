"""Turns what the checker found into mismatches that a person can read."""
