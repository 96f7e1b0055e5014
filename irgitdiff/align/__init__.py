"""Pairs the statements of two documents and checks the pairing."""
