"""XLS IR: packages of functions, procs and blocks."""

from irgitdiff.languages.xls.reader import XlsReader as open_reader

__all__ = ["open_reader"]
