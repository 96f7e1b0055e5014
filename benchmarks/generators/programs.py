"""A C and a C++ project as clang prints them, before and after a commit, a compiler option or a pass.

Each function is drawn from a stock of statements, so no two are alike, and each has the loops, strings and types that
make LLVM number things through a whole file.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from random import Random

from .dataflow import ANY_NUMBER, Pair, scaled
from .tools import CLANG, OPT, run_tool

_C_HEAD = """
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
struct Entry { struct Entry *next; unsigned hash; short kind; char name[24]; double weight; };
struct Store { struct Entry **slots; size_t size, used; char *text; int flags; long counts[8]; };
void release(struct Store *, struct Entry *);
"""
_C_STATEMENTS = (
    "for (struct Entry *e = s->slots[x % s->size]; e; e = e->next) if (e->kind == {a}) x += e->hash >> {k};",
    'if (s->used > {a} * s->size) {{ fprintf(stderr, "store {id} is full: %zu\\n", s->used); return -{b}; }}',
    "switch (x & 7) {{ case {k}: s->flags |= {a}; break; case 7: x ^= s->counts[{k}]; break; default: x += {b}; }}",
    "for (const char *p = key; *p; p++) x = x * {a} + (*p == '_' ? {b} : *p);",
    'if (!strncmp(key, "option{id}", {k} + 6)) s->counts[{k}] += strtol(key + {k}, NULL, 10);',
    "{{ struct Entry *e = calloc(1, sizeof *e); if (!e) return -{a}; e->hash = x; e->weight = x / {b}.0;\n"
    "    e->next = s->slots[{k}]; s->slots[{k}] = e; s->used++; }}",
    "while (s->slots[{k}] && s->slots[{k}]->weight < {a}) {{ release(s, s->slots[{k}]); x -= {b}; }}",
    'if (s->flags & {a}) x += snprintf(s->text, s->size, "%s:%ld at step {id}", key, x);',
    "if (x % {a} == {k}) x += {callee}(s, key + 1, x / {b});",
)
_CPP_HEAD = """
#include <map>
#include <memory>
#include <stdexcept>
#include <string>
#include <vector>
struct Shape { virtual ~Shape(); virtual long area(long) const; std::string name; int layer = 0; };
struct Store { std::vector<std::unique_ptr<Shape>> shapes; std::map<std::string, long> totals; std::vector<long> log; };
void report(const std::string &);
"""
_CPP_STATEMENTS = (
    "for (const auto &shape : s->shapes) if (shape->layer > {k}) x += shape->area({a});",
    'if (x > {a} * {b}) throw std::out_of_range("too large at step {id}");',
    "if (auto found = s->totals.find(key); found != s->totals.end()) x ^= found->second + {a};",
    "s->log.push_back(x * {a} + {b});",
    'if (x % {a} == {k}) report(std::string(key) + " in step {id}");',
    "if (s->shapes.size() > {a}) {{ x += s->shapes.back()->name.size(); s->shapes.pop_back(); }}",
    "for (const auto &[name, total] : s->totals) if (name.size() == {k}) x -= total / {b};",
    "if (x % {a} == {k}) x += {callee}(s, key + 1, x / {b});",
)


@dataclass(frozen=True)
class _Language:
    name: str
    head: str
    statements: tuple[str, ...]
    functions: range
    """How many a file has."""


_LANGUAGES = (
    _Language("c", _C_HEAD, _C_STATEMENTS, range(30, 90)),
    _Language("c++", _CPP_HEAD, _CPP_STATEMENTS, range(15, 45)),
)


class _File:
    def __init__(self, seed: int) -> None:
        self._rng = rng = Random(seed)
        self._language = _LANGUAGES[seed % len(_LANGUAGES)]
        self._bodies = [
            [self._statement(number) for _ in range(rng.randint(2, 12))]
            for number in range(rng.choice(self._language.functions))
        ]

    def _statement(self, function: int) -> str:
        rng = self._rng
        numbers = {"a": rng.randrange(9, 99), "b": rng.randrange(3, 999), "k": rng.randrange(1, 7)}
        callee = f"step{rng.randint(0, function)}"
        return rng.choice(self._language.statements).format(id=rng.randrange(10**6), callee=callee, **numbers)

    def edit(self) -> None:
        """One function gains a statement, and another has one replaced."""
        grown, changed = self._rng.sample(range(len(self._bodies)), 2)
        self._bodies[grown].insert(1, self._statement(grown))
        self._bodies[changed][0] = self._statement(changed)

    def compiled(self, *options: str) -> str:
        functions = (
            "\n  ".join([f"long step{number}(struct Store *s, const char *key, long x) {{", *body, "return x;\n}\n"])
            for number, body in enumerate(self._bodies)
        )
        command = [CLANG, f"-x{self._language.name}", *options, "-fdebug-compilation-dir=.", "-S", "-emit-llvm"]
        return run_tool([*command, "-", "-o", "-"], self._language.head + "".join(functions)).stdout


def _project(scale: float, sides: Callable[[_File], Iterator[str]]) -> list[Pair]:
    versions = (sides(_File(seed)) for seed in range(scaled(12, scale)))
    return [Pair(before, after, ANY_NUMBER) for before, after in versions]


def commit(scale: float, *options: str) -> list[Pair]:
    def sides(file: _File) -> Iterator[str]:
        yield file.compiled("-O2", *options)
        file.edit()
        yield file.compiled("-O2", *options)

    return _project(scale, sides)


def commit_with_debug_info(scale: float) -> list[Pair]:
    return commit(scale, "-g")


def option(scale: float) -> list[Pair]:
    def sides(file: _File) -> Iterator[str]:
        yield file.compiled("-O2")
        yield file.compiled("-O2", "-fwrapv")

    return _project(scale / 2, sides)


def one_pass(scale: float) -> list[Pair]:
    def sides(file: _File) -> Iterator[str]:
        unoptimized = file.compiled("-O2", "-Xclang", "-disable-llvm-passes")
        for passes in ("sroa", "sroa,instcombine<no-verify-fixpoint>"):
            yield run_tool([OPT, "-S", f"-passes={passes}"], unoptimized).stdout

    return _project(scale / 2, sides)
