"""LLVM IR of any version, read without LLVM."""

from irgitdiff.languages.llvm.reader import LlvmReader as open_reader

__all__ = ["open_reader"]
