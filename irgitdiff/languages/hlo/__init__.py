"""XLA's HLO: modules of computations."""

from irgitdiff.languages.hlo.reader import HloReader as open_reader

__all__ = ["open_reader"]
