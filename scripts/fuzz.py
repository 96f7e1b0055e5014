"""Fuzzes one reader, and all that follows it, with atheris (`pip install atheris`).

    python scripts/fuzz.py LANGUAGE [libFuzzer's options, such as -max_total_time=120]

An input is two texts with a separator between them. The seeds are the pairs in `tests/pairs/LANGUAGE`.
"""

import sys
import tempfile
from importlib import import_module
from pathlib import Path
from unittest.mock import patch

import atheris

SEPARATOR = b"\n=====\n"
language, *fuzzer_options = sys.argv[1:]

with atheris.instrument_imports(include=["irgitdiff"]):
    from irgitdiff.engine import compare_sources
    from irgitdiff.ir.source import Source
    from irgitdiff.languages.reading import templates
    from irgitdiff.render.style import Style
    from irgitdiff.render.text import render_comparison
    from irgitdiff.settings import Settings

    for module in ("align.aligner", "explain.report", *[f"languages.{language}"] * (language != "text")):
        import_module(f"irgitdiff.{module}")


def try_input(data: bytes) -> None:
    first, _, second = data.partition(SEPARATOR)
    before, after = Source.from_bytes(first, "a"), Source.from_bytes(second, "b")
    settings = Settings(language=language, explain=True)
    assert compare_sources(before, Source.from_bytes(first, "a"), settings).equal, "a file differs from itself"
    comparison = compare_sources(before, after, settings)
    if language in ("hlo", "xls") and comparison.language == language:
        with patch.object(templates, "SMALLEST_FILE", 0):
            assert compare_sources(before, after, settings).equal == comparison.equal, "skipping changed the verdict"
    for mismatch in comparison.mismatches:
        for source, marks in ((before, mismatch.before), (after, mismatch.after)):
            assert all(0 <= mark.start <= mark.end <= len(source.text) for mark in marks), "a span is outside its file"
    render_comparison(comparison, Style(width=80, max_mismatches=None))


with tempfile.TemporaryDirectory() as seeds:
    for path in (Path(__file__).parent.parent / "tests" / "pairs" / language).glob("*.before.*"):
        other = path.with_name(path.name.replace(".before.", ".after."))
        (Path(seeds) / path.name).write_bytes(path.read_bytes() + SEPARATOR + other.read_bytes())
    atheris.Setup([sys.argv[0], seeds, "-timeout=10", *fuzzer_options], try_input)
    atheris.Fuzz()
