"""Paddle's PIR, as its printer writes it: a program, a fragment of one, or a log with several."""

from irgitdiff.languages.pir.reader import PirReader as open_reader

__all__ = ["open_reader"]
