"""`irgitdiff diff A B`."""

from __future__ import annotations

import argparse

from irgitdiff.cli.inputs import read_source
from irgitdiff.cli.output import DIFFERENT, EQUAL, terminal_width, use_color, write
from irgitdiff.engine import compare_sources
from irgitdiff.render.json import comparison_record, render_json
from irgitdiff.render.style import Style
from irgitdiff.render.text import render_comparison
from irgitdiff.settings import Settings


def run(arguments: list[str]) -> int:
    parser = argparse.ArgumentParser(prog="irgitdiff diff")
    parser.add_argument("before")
    parser.add_argument("after")
    parser.add_argument("--format", choices=["text", "json"])
    parser.add_argument("--color", choices=["auto", "always", "never"])
    parser.add_argument("--language")
    options = parser.parse_args(arguments)
    settings = Settings(language=options.language)
    comparison = compare_sources(read_source(options.before), read_source(options.after), settings)
    if options.format == "json":
        write(render_json([{"path": options.after, **comparison_record(comparison)}]))
    else:
        write(render_comparison(comparison, Style(color=use_color(options.color), width=terminal_width())))
    return EQUAL if comparison.equal else DIFFERENT
