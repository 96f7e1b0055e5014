"""C++ and Rust names as their authors wrote them. Any IR can hold them. They are for display: two may read alike."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from functools import cache, cached_property, lru_cache

_LONGEST_MANGLED = 2000  # the demangler recurses, and overflows the stack on a name that nests without end
_MOST_BACK_REFERENCES = 45  # three of them can triple the demangled text
_BACK_REFERENCES = {"Z": r"[ST][0-9A-Z]{0,2}_", "R": r"B[0-9a-zA-Z]{0,3}_", "?": r"\d"}

_NAMES_KEPT = 1 << 14  # bounds the memory of a long-lived process
_SEARCHES_A_SHORTENING = 400  # for a word in a name, which take as long as shortening one
_RUST_HASH = r"::h[0-9a-f]{16}$"  # some releases of the demangler keep it

_FITS = 56  # leaves room for a place or a few counts in 80 columns
_FITS_IF_IT_MUST = 100  # to tell it from a namesake
_LONGEST_TAG = 32

_ABBREVIATED = ("allocator", "basic_")  # one mangled name may spell them out, and another not
_CLUTTER = r"\[abi:\w+\]|\(anonymous namespace\)::|(?<=std::)__(?:cxx11|1|ndk1)::"
_STRING = r"basic_(string(?:_view)?)<char, std::char_traits<char>(?:, std::allocator<char>)? ?>"
_OPERATOR = r"operator(?<!\woperator)(?:\(\)|<=>|<<=?|>>=?|->\*?|[<>]=?)"
_BRACKET = rf"{_OPERATOR}|->|<|>|\(|\)|\{{|\}}"  # or what only looks like one
_SCOPES = r"(?:\w+(?:<\.\.\.>)?::)+"
_RETURN_TYPE = r"^(?!.*(?: for | to |operator [a-z])).* "


@lru_cache(maxsize=_NAMES_KEPT)
def demangled(name: str) -> str:
    """In full, given a name without its sigil. Nothing if it is not mangled, or is too involved to try."""
    scheme = re.match(r"(?:\\01|\x01)?(_?_([ZR]).+|(\?).+)", name)
    if not scheme or len(name) > _LONGEST_MANGLED:
        return ""
    if len(re.findall(_BACK_REFERENCES[scheme[2] or scheme[3]], name)) > _MOST_BACK_REFERENCES:
        return ""
    from pydemumble import demangle  # type: ignore[import-untyped]

    return re.sub(_RUST_HASH, "", demangle(scheme[1])) if scheme[1].isascii() else ""


def spellings(name: str) -> list[str]:
    """What a user may call a mangled name: all of it, what is shown, and its path without parameters."""
    if not (full := demangled(name)):
        return []
    path, _ = _split(_tidied(full))
    plain = _without_return_type(_outermost(path)).replace("<...>", "")
    return [*_forms(full), full, path, plain, plain.rpartition("::")[2]]


class DisplayNames:
    """Short names for the symbols of one comparison. No two of them get the same."""

    def __init__(self, names: Collection[str]) -> None:
        self._names = names
        self._shown: dict[str, str] = {}
        self._full = cache(demangled)  # the library leaks a kilobyte a call, so none is repeated
        self._having_word: dict[tuple[str, bool], list[str]] = {}
        self._searched = 0

    def of(self, name: str) -> str:
        """Nothing if it is not mangled."""
        if name not in self._shown and (full := self._full(name)):
            short = _shortest_needed(full)
            if self._searched > _SEARCHES_A_SHORTENING * len(self._names):
                others = self._by_short_name.get(short, [])
            else:
                others = [other for other in self._near(name, short) if _shortest_needed(self._full(other)) == short]
            self._shown |= _told_apart(short, {other: self._full(other) for other in (*others, name)})
        return self._shown.get(name, "")

    def _near(self, name: str, short: str) -> list[str]:
        """Those that have all its words. Demangling and shortening every symbol would take longer than comparing."""
        own = max(re.findall(r"\w+", short.partition("(")[0].rpartition("::")[2]), key=len, default="")
        is_spelled_out = f"{len(own)}{own}" in name and not own.startswith(_ABBREVIATED)
        if (key := (own, is_spelled_out)) not in self._having_word:
            names = [other for other in self._names if own in other] if is_spelled_out else self._names
            self._having_word[key] = [other for other in names if (full := self._full(other)) and own in full]
            self._searched += len(self._names)
        near = self._having_word[key]
        for word in set(re.findall(r"\w+", short)) if len(near) > 1 else ():
            self._searched += len(near)
            near = [other for other in near if word in self._full(other)]
        return near

    @cached_property
    def _by_short_name(self) -> dict[str, list[str]]:
        """For when so many were asked for that searching has cost as much."""
        self._having_word.clear()
        found = defaultdict(list)
        for name in filter(self._full, self._names):
            found[_shortest_needed(self._full(name))].append(name)
        return found


def _told_apart(short: str, namesakes: dict[str, str]) -> dict[str, str]:
    if len(namesakes) == 1:
        return dict.fromkeys(namesakes, short)
    for forms in reversed(list(zip(*map(_forms, namesakes.values()), strict=True))):
        if len(set(forms)) == len(forms) and max(map(len, forms)) <= _FITS_IF_IT_MUST:
            return dict(zip(namesakes, forms, strict=True))
    words = [re.findall(r"\w+[*&]*", re.sub(_SCOPES, "", _tidied(full))) for full in namesakes.values()]
    tags = _parting(words, ", ", 1, 3) or _parting(list(namesakes), "", 2, 6) or _numbers(list(namesakes))
    return {name: f"{short} [{tag}]" for name, tag in zip(namesakes, tags, strict=True)}


def _parting(texts: Sequence[Sequence[str]], joint: str, least: int, most: int) -> list[str]:
    """A short piece of each from where they part: a template's argument, or a destructor's D0 and D2."""
    first = next((index for index, column in enumerate(zip(*texts, strict=False)) if len(set(column)) > 1), 0)
    start = max(first + 1 - least, 0)
    for end in range(start + least, start + most + 1):
        tags = [joint.join(text[start:end]) for text in texts]
        if len(set(tags)) == len(tags) and max(map(len, tags)) <= _LONGEST_TAG:
            return tags
    return []


def _numbers(names: list[str]) -> list[str]:
    numbers = {name: str(number) for number, name in enumerate(sorted(names), 1)}
    return [numbers[name] for name in names]


@lru_cache(maxsize=_NAMES_KEPT)
def _shortest_needed(full: str) -> str:
    if len(tidy := _tidied(full)) <= _FITS:
        return tidy
    forms = _forms(full)
    end = forms[-1][3 - _FITS :]
    return next((form for form in forms if len(form) <= _FITS), "..." + re.sub(r"^\w*(?=::)", "", end))


@lru_cache(maxsize=256)  # namesakes are told apart right after they are found
def _forms(full: str) -> tuple[str, ...]:
    """Ever shorter."""
    tidy = _tidied(full)
    path, parameters = _split(tidy)
    outline = _without_return_type(_outermost(path))
    unscoped = re.sub(_SCOPES, "", parameters)
    return (
        tidy,
        path + unscoped,
        re.sub(rf"(?<=[<, ]){_SCOPES}", "", path) + unscoped,
        outline + unscoped,
        outline + re.sub(_SCOPES, "", _outermost(parameters)),
        outline + re.sub(r"^\(.+?\)(?=(?: const| &+| \(\.[^()]*\))*$)", "(...)", parameters),
    )


def _tidied(full: str) -> str:
    return re.sub(_STRING, r"\1", re.sub(_CLUTTER, "", full))


def _brackets(text: str) -> Iterator[tuple[re.Match[str], int]]:
    """Each with the number of brackets around it."""
    depth = 0
    for bracket in re.finditer(_BRACKET, text):
        depth -= bracket[0] in (">", ")", "}")
        yield bracket, depth
        depth += bracket[0] in ("<", "(", "{")


def _split(text: str) -> tuple[str, str]:
    """The path, and the parameters with what follows them."""
    starts = [bracket.start() for bracket, depth in _brackets(text) if not depth and bracket[0] == "("]
    start = next((one for one in reversed(starts) if not text.startswith("(.", one) or text[one + 2] == "."), None)
    return (text, "") if start is None or ")::" in text[start:].rpartition(">")[2] else (text[:start], text[start:])


def _outermost(text: str) -> str:
    """Without template arguments. Rust's `<T as Trait>::f` keeps its first brackets."""
    kept, done, hidden_below = "", 0, None
    for bracket, depth in _brackets(text):
        if hidden_below is None and bracket[0] == "<" and bracket.start():
            kept, hidden_below = f"{kept}{text[done : bracket.end()]}...>", depth
        elif depth == hidden_below:
            done, hidden_below = bracket.end(), None
    return kept + text[done:] if hidden_below is None else kept


def _without_return_type(path: str) -> str:
    """Only a template's name has one."""
    return re.sub(_RETURN_TYPE, "", path) if path.endswith("<...>") and "(" not in path and path[0] != "<" else path
