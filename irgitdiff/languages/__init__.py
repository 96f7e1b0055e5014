"""The readers: the only code that knows any syntax. Each is imported when a file needs it."""

from __future__ import annotations

import re
from collections.abc import Callable

from irgitdiff.errors import IrGitDiffError, did_you_mean
from irgitdiff.ir.forms import unzipped_name
from irgitdiff.ir.source import Source
from irgitdiff.languages.reading.reader import Reader
from irgitdiff.settings import Settings
from irgitdiff.support.patterns import repeated

TYPE_CHECKING = False
if TYPE_CHECKING:
    from irgitdiff.ir.outline import Outline

TEXT = "text"

_MLIR_RESULTS = r"%[^\s,=]++" + repeated(r", *%[^\s,=]++")  # %a, %b
_MIR_COMMENTS = repeated(r"[;#].*\s*+")
# What a line of each language can start with, and a line of no other. The file's first such line decides.
_SIGNATURES = {
    "mlir": (
        rf'{_MLIR_RESULTS} *= *"?[a-z_]\w*\.\w|"[a-z_]\w*\.[\w.]+" *\('
        r"|[#!][A-Za-z_][\w$]* *= *(?:[#!]\w+[.<]|affine_|loc\(|(?:tensor|memref|vector|dense)<)"
        r'|module(?: *\{| +@| +attributes)|(?:[a-z_]\w*\.[\w.]+|func)(?: +"?\w+"?)* +@'
        r"|\w+\.(?:module|circuit|sequence)\b.*\{"
    ),
    "llvm": (
        r"source_filename *=|target (?:triple|datalayout) *=|module asm "
        r"|(?:define|declare)\s[^@\n]*+\n?[ \t]*+@.*\("
        r'|@(?:[\w$.-]+|"[^"\n]*") *=(?:[ \t]*+[\w()]++)*?[ \t]*+(?:global|constant|alias|ifunc)\s'
        r'|%(?:[\w$.-]+|"[^"\n]*") *= *type '
        r"|![\w.]+ *= *(?:distinct )?!(?:\{|DI)|attributes #\d+ *= *\{"
    ),
    "tvmscript": (
        r"@(?:I\.ir_module|(?:T[sx]?|tirx?)\.prim_func|(?:R|relax)\.function|tvm\.script\.)"
        r"|metadata = tvm\.ir\.load_json"
    ),
    "pir": r"(?:\{ *)?\((?:%[\w.]+(?:, *%[\w.]+)*)?\) *= *(?:\"?[a-z_]\w*\.\w|\"\w+\(\w+\)\")",
    "xls": (
        r"package \w[\w.]* *(?://.*)?$|(?:top )?(?:scheduled_)?(?:fn|proc|block) .*\bbits\[\d+\]"
        r"|(?:ret )?[\w.]+: bits\[\d+\] = \w+\(|(?:top )?block \w+\((?:\w+: clock)?\) \{"
    ),
    "hlo": (
        r"HloModule +[\w%]|ENTRY +%?[\w.-]+ *(?:\{|\(.*\) *->)"
        r"|(?:ROOT +)?%?[\w.-]+ *= *\(*(?:pred|token|[sufc]\d\w*|bf16)\[.*[\]})] +[a-z][\w-]+\("
    ),
    "jaxpr": r"(?:let .+? = )?\{ lambda [^;]*+;",
    "mir": (
        r"--- +\|[-+]? *$|# Machine code for function |tracksRegLiveness: "
        rf"|body: +\|\s*+{_MIR_COMMENTS}bb\.\d"
    ),
}
_USUAL_LINES = {
    "mlir": ("\nmodule {", "\nmodule @", "\nmodule attributes", "\nfunc.func @", "\n  func.func @"),
    "llvm": ("\nsource_filename =", "\ntarget triple =", "\ntarget datalayout ="),
}
"""The signatures match these too, but take as long to compile as a small file takes to read."""
_NEAR_THE_TOP = 1 << 12  # characters searched for a usual line; further down, the signatures decide
_LOOKALIKES = r"(?:def|fun|decl) @|#\[version"
"""Relay and Koopa, whose later lines would pass for ours."""
_LANGUAGE_OF_EXTENSION = {
    ".mlir": "mlir",
    ".ttir": "mlir",
    ".ttgir": "mlir",
    ".ll": "llvm",
    ".llir": "llvm",
    ".pir": "pir",
    ".hlo": "hlo",
    ".jaxpr": "jaxpr",
    ".mir": "mir",
    ".bc": "llvm",
    ".mlirbc": "mlir",
    ".ir": None,
}
_OUTLINES = {
    "mlir": "MlirOutline",
    "llvm": "LlvmOutline",
    "mir": "MirOutline",
    "pir": "PirOutline",
    "tvmscript": "TvmScriptOutline",
}
_READ_PROSE = ("mlir", "pir", "mir")
"""Their readers tell prose from IR wherever it stands."""
_LIKE_MESSAGES = ("tvmscript", "hlo")
"""Their own lines, such as `HloModule m`, can look like a log's."""
_STARTS_NO_HEADER = ";#@%/"
_SEARCHED_CHARACTERS = 1 << 20  # bounds the time for a large file that is no IR; IR that starts later is missed

BUILT_IN = tuple(_SIGNATURES)
EXTENSIONS = tuple(_LANGUAGE_OF_EXTENSION)


def detect(source: Source) -> str | None:
    """The language of the content, or None if no line tells."""
    head = "\n" + source.text[:_SEARCHED_CHARACTERS]
    language, end = None, len(head)
    likely = _LANGUAGE_OF_EXTENSION.get(_extension(source))
    if likely in _USUAL_LINES and any(head.find(line, 0, _NEAR_THE_TOP) >= 0 for line in _USUAL_LINES[likely]):
        return likely
    for candidate in sorted(BUILT_IN, key=lambda name: name != likely):
        if match := re.compile(rf"\n[ \t]*(?:{_SIGNATURES[candidate]})", re.MULTILINE).search(head, 0, end):
            if candidate == likely:
                return candidate
            language, end = candidate, match.start()
    if language and re.compile(rf"\n(?:{_LOOKALIKES})").search(head, 0, end):
        return None
    # MLIR's syntax is too open for any list of signatures, and nothing else has its extension.
    return language or (likely if likely == "mlir" else None)


def _extension(source: Source) -> str:
    return "." + unzipped_name(source.name).rpartition(".")[2].lower()


def check_name(language: str, settings: Settings) -> None:
    known = [*BUILT_IN, *settings.declared, TEXT]
    if language not in known:
        hint = did_you_mean(language, known) or f"; the languages are {', '.join(known)}"
        raise IrGitDiffError(f"unknown language '{language}'{hint}")


def outline(language: str | None, text: str) -> Outline:
    """That of a language which has none of its own takes the whole text for one unit."""
    from irgitdiff.ir.outline import Outline

    if language not in _OUTLINES:
        return Outline(text, language)
    own: type[Outline] = getattr(__import__(f"{__name__}.{language}.outlining", fromlist=["*"]), _OUTLINES[language])
    return own(text, language)


def open_reader(language: str, source: Source, settings: Settings) -> Reader:
    """Each language's module has an `open_reader` of its own."""
    if language in settings.declared:
        from irgitdiff.languages.declared import open_reader as open_declared

        return open_declared(source, language, settings.declared[language])
    open_own: Callable[[Source], Reader] = __import__(f"{__name__}.{language}", fromlist=["open_reader"]).open_reader
    if language in _READ_PROSE or not source.text[:1].strip(_STARTS_NO_HEADER):
        return open_own(source)
    from irgitdiff.languages.reading.prose import open_below_header

    return open_below_header(source, open_own, has_messages=language not in _LIKE_MESSAGES)
