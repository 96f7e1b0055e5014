"""Whether a file that nobody called IR looks like IR all the same.

`detect` tells the languages apart, given that a file is in one. Among all the files of a repository, that would take
each Go file for XLS, and each manual that quotes IR for what it quotes.
"""

from __future__ import annotations

import re

from irgitdiff.ir import forms
from irgitdiff.ir.source import Source
from irgitdiff.languages import EXTENSIONS, detect

ENOUGH_BYTES = 1 << 20
"""As much of a file's start as `detect` searches."""

_QUOTATIONS = (
    r"```.*?(?:```|\Z)",  # Markdown
    r"::(?: [\w+-]++)?\n\n?(?:[ \t][^\n]*+\n+)+",  # reStructuredText
    r'""".*?(?:"""|\Z)',  # Python
    r"'''.*?(?:'''|\Z)",
    r'R"\w*\(.*?(?:\)\w*"|\Z)',  # C++
    r'r#"\n.*?(?:"#|\Z)',  # Rust
    r"\n[ \t]*/\*.*?(?:\*/|\Z)",  # a comment in C and its kin
)
_SYMBOL = r'@[\w"$.-]'
_TYPICAL = {
    "mlir": (
        r'%[\w$.-]+(?::\d+)? *= *"?[a-z_]\w*\.\w',  # %0 = arith.addi
        rf'\n[ \t]*(?:\w+\.[\w.]+|func|module)(?: "?\w+"?)* {_SYMBOL}[^ \n]*(?:\(| [{{:]| attr)',  # func.func @f(
        r"[)}>] *: *\(.*\) *-> ",  # "test.op"() : () -> ()
        r"\nmodule (?:attributes )?\{",
    ),
    "llvm": (
        rf"\n[ \t]*(?:define|declare) .*{_SYMBOL}.*\(",  # declare void @f()
        rf"\n[ \t]*(?:{_SYMBOL}|%[\w\"]|![\w.]).* = ",  # @g = global i32 0
        r'\n(?:target (?:triple|datalayout)|; ModuleID) = ["\']',
    ),
    "hlo": (r"\n[ \t]*(?:ROOT )?%?[\w.-]+ = .*[\]})] [a-z][\w-]+\(",),  # x = f32[8] negate(y)
    "jaxpr": (r"\sin \(.*\}(?: in)?\s*\Z",),  # in (b,) }
    "mir": (r"\nbody: +\|", r"\n\S*\s+bb\.\d", r"\n +(?:target triple|define .*@)"),
    "xls": (r"\bbits\[\d+\]", r"\n[ \t]*ret [\w.]+: "),
}
"""A file must have one of these too, if its language's signatures also fit other kinds of text."""


def looks_like_ir(start: bytes, path: str) -> bool:
    if forms.form_of(start) in forms.OF_IR:
        return True
    source = Source.from_bytes(start)
    if source.binary:
        return is_named_like_ir(path)
    if not detect(source):
        return False
    text = re.sub("|".join(_QUOTATIONS), "\n", f"\n{source.text}", flags=re.DOTALL)
    language = detect(Source(text))
    return bool(language and re.search("|".join(_TYPICAL.get(language, ())), text))


def is_named_like_ir(path: str) -> bool:
    """Such as `model.mlir.gz`. It is all there is to go by if the content cannot be read."""
    extensions = re.findall(r"\.[^.]+", path.rpartition("/")[2].lower())
    return any(extension in EXTENSIONS for extension in extensions)
