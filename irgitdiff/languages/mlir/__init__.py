"""MLIR, in any dialect and in custom or generic syntax, read without dialect definitions."""

from irgitdiff.languages.mlir.reader import MlirReader as open_reader

__all__ = ["open_reader"]
