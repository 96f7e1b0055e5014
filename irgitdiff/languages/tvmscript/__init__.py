"""TVMScript, Relax and TIR, alone or among other Python. It is parsed with `ast`, and never run."""

from irgitdiff.languages.tvmscript.reader import TvmScriptReader as open_reader

__all__ = ["open_reader"]
