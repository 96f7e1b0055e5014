"""Talks to git."""
