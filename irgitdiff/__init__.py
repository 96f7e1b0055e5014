"""Structural diffs of compiler IR."""

__version__ = "0.1.0"
