"""Takes off what CI, a test runner or a logger has put on each line of a log. Each line keeps its number.

No list of such tools is complete, so the prefix is learnt from the log: it is what stands before a banner and also
starts the line after it.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise

from irgitdiff.ir.outline import line_start

_TERMINAL_CODE = (
    r"\x1b(?:\[8mha:[^\x1b\n]*+"  # Jenkins hides a note for its console in one
    r"|\[[0-9;?]*+[A-Za-z]|[\]_][^\x07\x1b\n]*+(?:\x07|\x1b\\)|\(B)"
)
_SPELT_OUT_COLOUR = r"\^\[\[[0-9;]*+[mK]"  # as `gh run view --log` prints it
_GITLAB_CONTINUATION = r"\n\d{4}-\d\d-\d\dT[\d:.]++Z [0-9a-f]{2}[OE]\+"
_BANNERS_OWN_START = re.compile(r"[;#] \Z")
_JOB = re.compile(r"#\d+ |\d{1,5}: ")
"""The number of a docker step or a ctest test. Unlike a time, it is the same on all of a dump's lines."""
_VARYING = {
    "source": r"[\w./-]+\.(?:cc|cpp|h|py):\d+",
    "time": r" *\d+(?:[.,]\d+)?",
    "letter": r"(?<![A-Za-z])[A-Z](?![A-Za-z])",  # a severity or a stream
    "stream": r"std(?:out|err)",
}
_TOKEN = re.compile("|".join(f"(?P<{name}>{pattern})" for name, pattern in _VARYING.items()) + r"|[A-Za-z]+|.")
_LINES_TRIED = 2  # the first may be empty, and have lost the end of its prefix
_LONGEST = 1000
_MASK = str.maketrans("123456789", "0" * 9)


def without_terminal_codes(text: str) -> str:
    """IR has none of these: its strings escape control characters."""
    if "\x1b" in text:
        text = re.sub(_TERMINAL_CODE, "", text)
    if "^" in text and "^[[" in text:
        text = re.sub(rf'("[^"\n]*+")|{_SPELT_OUT_COLOUR}', r"\1", text)
    return re.sub(r"(?<!\r)\r++\n", "\n", text) if "\r" in text else text


def without_prefixes(text: str, banners: Sequence[int]) -> str:
    """Given the offsets of the banners. Each has its own prefix, as the steps of a job do."""
    starts = {line_start(text, banner): banner for banner in reversed(banners)}
    leads = {start: _BANNERS_OWN_START.sub("", text[start:banner]) for start, banner in reversed(starts.items())}
    if not any(leads.values()):
        return text
    return "".join(_stripped_sections(text, leads))


def _stripped_sections(text: str, leads: dict[int, str]) -> Iterator[str]:
    yield text[: next(iter(leads))]
    known: re.Pattern[str] | None = None
    for start, end in pairwise([*leads, len(text)]):
        section, lead = _rejoined(text[start:end]), leads[start][:_LONGEST]
        job = found[0] if (found := _JOB.match(lead)) else ""
        lines = section.split("\n", _LINES_TRIED + 1)[1 : _LINES_TRIED + 1]
        if lines and len(lines[0]) > len(lead) and lines[0].startswith(job):
            del lines[1:]
        heads = tuple(line[len(job) : 2 * len(lead)].translate(_MASK) for line in lines if line.startswith(job))
        prefix = _prefix(job, lead[len(job) :].translate(_MASK), heads) if lead and heads else None
        if not prefix and lead and known and known.match("\n" + lead):  # a banner may have no lines under it
            prefix = known
        known = prefix or known
        # A pattern that starts with a line end is found much faster than one that starts with `^`.
        yield prefix.sub("\n", "\n" + section)[1:] if prefix else section


def _rejoined(section: str) -> str:
    """GitLab breaks a long line. Empty lines take the place of its rests."""
    if "E+" not in section and "O+" not in section:
        return section

    def rejoin(rests: re.Match[str]) -> str:
        return re.sub(_GITLAB_CONTINUATION, "", rests[0]) + "\n" * rests[0].count("\n")

    return re.sub(f"(?:{_GITLAB_CONTINUATION}.*)+", rejoin, section)


@lru_cache(maxsize=256)
def _prefix(job: str, lead: str, lines: tuple[str, ...]) -> re.Pattern[str] | None:
    """For as much of the lead as the lines have too. A logger's own part may be on a message's first line alone."""
    tokens = [_VARYING[one.lastgroup] if one.lastgroup else re.escape(one[0]) for one in _TOKEN.finditer(lead)]
    ends = [one.end() for one in _TOKEN.finditer(lead)]
    shared = max(_tokens_at_start(tokens, line) for line in lines)
    while 0 < shared < len(tokens) and not lead[ends[shared - 1] - 1].isspace():
        # The space before a number is part of that token, though it may also end a prefix.
        if lead[ends[shared - 1]] == " " and any(re.match("".join(tokens[:shared]) + " ", line) for line in lines):
            tokens[shared] = r"\ "
            shared += 1
            break
        shared -= 1
    pattern = re.escape(job) + "".join(tokens[:shared])
    if not pattern:
        return None
    # An empty line may have lost the white space at the end of its prefix.
    body = re.sub(r"(?:\\[ \t])+\Z", "", pattern)
    return re.compile(rf"\n{body}(?:{pattern[len(body) :]}|[ \t]*+(?=\n|\Z))")


def _tokens_at_start(tokens: Sequence[str], line: str) -> int:
    cursor = 0
    for count, token in enumerate(tokens):
        if not (found := re.compile(token).match(line, cursor)):
            return count
        cursor = found.end()
    return len(tokens)
