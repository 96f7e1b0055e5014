"""LLVM Machine IR: `.mir` files, with their YAML and their embedded module, and the dumps of `llc`."""

from irgitdiff.languages.mir.reader import MirReader as open_reader

__all__ = ["open_reader"]
