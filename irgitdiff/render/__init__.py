"""Turns results into text for terminals, CI systems and programs."""
