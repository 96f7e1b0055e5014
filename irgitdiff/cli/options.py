"""The options that commands share. `project_of` turns what was parsed into settings for any file."""

from __future__ import annotations

import argparse
import os
from collections.abc import Callable

from irgitdiff.cli.output import terminal_width, write
from irgitdiff.config.project import Project
from irgitdiff.config.schema import KEYS, check_choice, check_positive
from irgitdiff.errors import IrGitDiffError, did_you_mean
from irgitdiff.render.style import LAYOUTS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import NoReturn


class Parser(argparse.ArgumentParser):
    """One command's parser. Its errors are ours, and it helps with typing mistakes."""

    def __init__(self, command: str, operands: str, description: str | None) -> None:
        super().__init__(
            prog=f"irgitdiff {command}",
            usage=f"%(prog)s [options] {operands}",
            description=description,
            allow_abbrev=False,
            # Left to find the width itself, argparse imports shutil and three compressors.
            formatter_class=lambda prog: argparse.HelpFormatter(prog, width=min(terminal_width(), 120) - 2),
        )

    def print_help(self, file: object = None) -> None:
        write(self.format_help())

    def error(self, message: str) -> NoReturn:
        raise IrGitDiffError(f"{message}; see '{self.prog} --help'")

    def parse(self, arguments: list[str]) -> argparse.Namespace:
        """Besides the options, the result has the `operands` before any `--`, and the `paths` after it."""
        end = arguments.index("--") if "--" in arguments else len(arguments)
        options, operands = self.parse_known_args(arguments[:end])
        for operand in operands:
            if operand.startswith("-") and operand != "-":
                name = operand.partition("=")[0]
                if hint := did_you_mean(name, self._option_string_actions):
                    raise IrGitDiffError(f"unknown option '{name}'{hint}")
                self.error(f"unknown option '{name}'")
        options.operands, options.paths = operands, arguments[end + 1 :]
        return options

    def add_choice(self, flag: str, choices: tuple[str, ...], summary: str) -> None:
        def checked(word: str) -> str:
            check_choice(flag, "value", word, choices)
            return word

        self.add_argument(flag, type=checked, metavar="|".join(choices), help=summary)

    def add_number(self, flag: str, summary: str, convert: Callable[[str], object] = int) -> None:
        """A flag for the configuration's key of the same name."""

        def checked(word: str) -> object:
            try:
                value = convert(word)
            except ValueError:
                value = word
            KEYS[flag.removeprefix("--")](flag, value)
            return value

        self.add_argument(flag, type=checked, metavar="N", help=summary)


def positive(word: str) -> int:
    try:
        check_positive("", int(word) if word.isdecimal() else word)
    except IrGitDiffError as error:
        raise argparse.ArgumentTypeError(str(error).removeprefix(": ")) from None
    return int(word)


def _report_file(kind: str) -> Callable[[str], str]:
    """Someone who takes `--junit` for a switch puts a file to compare after it, which must not be overwritten."""

    def checked(path: str) -> str:
        if not path:
            raise argparse.ArgumentTypeError("expected the name of a file")
        if os.path.isfile(path) and not path.lower().endswith(f".{kind.lower()}"):
            with open(path, "rb") as file:
                if file.read(1) not in (b"", b"<"):
                    raise argparse.ArgumentTypeError(f"{path} is not {kind}, and the report would overwrite it")
        return path

    return checked


def add_reading_options(parser: Parser) -> None:
    add = parser.add_argument
    add("--language", metavar="NAME", help="read files in this language, or as 'text' (default: by their content)")
    add("--config", metavar="FILE", help="use this configuration instead of the nearest one")
    add("--no-config", action="store_true", default=None, help="use no configuration file")
    add("--convert", action="append", metavar="GLOB=COMMAND", help="read these files through a command")
    add("--framework", action="append", metavar="NAME[=PYTHON]", help="read what stablehlo, paddle or tvm saved")
    add("--convert-timeout", metavar="SECONDS", help="stop a converter after this time (default: 60)")


def add_comparing_options(parser: Parser) -> None:
    add = parser.add_argument
    add("--severity", action="append", metavar="REASON=LEVEL", help="make a reason an error, a remark or ignore it")
    add("--ignore-attribute", action="append", dest="ignore_attributes", metavar="NAME", help="ignore this attribute")
    add("--ignore-symbol", action="append", dest="ignore_symbols", metavar="GLOB", help="ignore these symbols")
    add("--volatile-name", action="append", dest="volatile_names", metavar="REGEX", help="treat this as a name's hash")
    parser.add_number("--rtol", "relative tolerance for constants (default: bit-exact)", float)
    parser.add_number("--atol", "absolute tolerance for constants (default: bit-exact)", float)
    add("--explain", action="store_true", default=None, help="list the candidates that were rejected, and why")


def add_printing_options(parser: Parser) -> None:
    parser.add_choice("--color", ("auto", "always", "never"), "when to use colour (default: auto)")
    parser.add_number("--hex-limit", "print constants of more than N elements as hex (default: -1, never)")
    parser.add_number("--elide", "shorten unchanged constants of more than N elements")


def add_mismatch_options(parser: Parser) -> None:
    parser.add_number("--context", "unchanged lines around a marked one (default: 1)")
    parser.add_number("--max-mismatches", "show at most N mismatches of a file, or 'all'")
    parser.add_choice("--layout", LAYOUTS, "one column, or two if the window is wide enough (default: unified)")
    parser.add_argument("--width", type=positive, metavar="N", help="columns to fill (default: the terminal's, or 140)")


def add_file_options(parser: Parser) -> None:
    """All that says how one pair of files is compared and shown."""
    add_reading_options(parser)
    add_comparing_options(parser)
    add_printing_options(parser)
    add_mismatch_options(parser)


def add_stat_option(parser: Parser) -> None:
    summary = "print a table of the changed functions instead of their lines"
    parser.add_argument("--stat", action="store_true", default=None, help=summary)


def add_function_option(parser: Parser) -> None:
    summary = "compare only these symbols, by mangled or demangled name; may be repeated"
    parser.add_argument("--function", action="append", metavar="GLOB", help=summary)


def add_page_options(parser: Parser) -> None:
    add = parser.add_argument
    add("--html", type=_report_file("HTML"), metavar="FILE", help="also write a page for the browser to this file")
    add("--open", action="store_true", default=None, help="show that page in the browser; --html is then optional")


def add_report_options(parser: Parser) -> None:
    """All that `diff` and `report` share."""
    formats = ("text", "json", "github", "markdown")
    parser.add_choice("--format", formats, "what to print (default: text, or github under GitHub Actions)")
    add_stat_option(parser)
    add_function_option(parser)
    parser.add_argument("--junit", type=_report_file("XML"), metavar="FILE", help="also write JUnit XML to this file")
    add_page_options(parser)
    parser.add_choice("--fail-on", ("error", "remark", "never"), "what gives exit status 1 (default: error)")
    parser.add_argument("--include", action="append", metavar="GLOB", help="also take files of this pattern as IR")
    parser.add_argument(
        "-j", "--jobs", type=positive, metavar="N", help="files to compare at once (default: one a core, up to 8)"
    )
    add_file_options(parser)


def project_of(options: argparse.Namespace) -> Project:
    """The current project, with the flags that were given laid over its configuration."""
    flags = {name.replace("_", "-"): value for name, value in vars(options).items() if value is not None}
    if "severity" in flags:
        flags["severity"] = dict(pair.partition("=")[::2] for pair in flags["severity"])
    for key in flags.keys() & KEYS.keys():
        KEYS[key](f"--{key}", flags[key])
    return Project(flags)
