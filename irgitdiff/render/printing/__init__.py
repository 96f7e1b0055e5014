"""Prints IR through hooks, and keeps track of where the source went."""
