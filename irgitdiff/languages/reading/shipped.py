"""Finds the presets and tables that are installed with the package."""

from __future__ import annotations

import os


def shipped_file(name: str) -> str:
    # `importlib.resources` would take longer to import than a small diff takes in all.
    folder: str = __import__("irgitdiff.data", fromlist=["__path__"]).__path__[0]
    return os.path.join(folder, name)
