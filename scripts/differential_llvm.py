"""Compares irgitdiff's verdicts with LLVM's on seeded mutants of llvm-stress and clang output. Needs LLVM 22.

    python scripts/differential_llvm.py [--mutants N] [--seed N] [--keep FOLDER] [--reorderings]

For LLVM, two modules are equal if `opt` prints them alike without debug info and value names. With --reorderings,
they are if `lli` runs them alike.
"""

import re
import subprocess
import sys
from collections.abc import Callable, Iterator
from functools import partial
from itertools import product
from random import Random

import differential
import reorderings

C_PROGRAM = r"""
#include <stdarg.h>
struct point { int x; float y; struct point *next; };
static const char *names[] = {"zero", "one; %d", "two #0 !1"};
static short table[6] = {1, -2, 3, 0, 500};
_Atomic long counter;
int printf(const char *, ...);
float walk(struct point *restrict p, float *restrict out, int n) {
  float sum = 0.5f;
  for (int i = 0; i < n && p; i++, p = p->next) out[i] = sum += p->y * table[p->x % 6];
  return sum;
}
int pick(unsigned kind, int a, int b) {
  switch (kind) {
  case 0: return a - b;
  case 1: case 7: printf("%s\n", names[a]); return a / b;
  case 2: while (1) if (counter++ > a) return b;
  }
  long old = a;
  return __c11_atomic_compare_exchange_strong(&counter, &old, b, 4, 2);
}
int jump(int i, ...) {
  static void *to[] = {&&up, &&down};
  goto *to[i & 1];
up: __asm__ volatile("inc %0" : "+r"(i));
down: return i << 3;
}
"""
CPP_PROGRAM = """
struct Guard { Guard(); ~Guard(); };
struct Shape { virtual double area() const = 0; bool open; };
template <class T> struct Box : Shape { T side; double area() const override { return side * side; } };
void risky(int);
static void scale(int *__restrict to, const int *__restrict from) { to[0] = from[1] * 3; to[1] = from[0] + 1; }
double total(Shape **all, int n, int *a, int *b) {
  Guard guard; Box<int> box; box.side = n; double sum = box.area();
  try { for (int i = 0; i < n; i++) { risky(i); if (all[i]->open) sum += all[i]->area(); } }
  catch (int code) { scale(a, b); scale(b, a + code); }
  return sum;
}
"""
STRING = r'"[^"\n]*"'
NAME = rf"(?:[\w$.-]+|{STRING})"
TOKEN = re.compile(
    rf"(?P<comment>;.*)|(?P<label>^{NAME}:)|(?P<local>%{NAME})|(?P<global>@{NAME})|(?P<node>!\d+)|(?P<group>#\d+)"
    rf"|(?P<attachment>![\w.]+)|(?P<string>{STRING})|(?P<type>\bi\d+\b)|(?P<number>-?\d[\w.+-]*)|(?P<word>\w+)",
    re.MULTILINE,
)
ALTERNATIVES = [
    line.split()
    for line in (
        "add sub mul and or xor shl lshr ashr udiv sdiv urem srem",
        "fadd fsub fmul fdiv frem",
        "eq ne ult ule ugt uge slt sle sgt sge",
        "zext sext",
        "nsw nuw",
        "monotonic acquire release seq_cst",
        "internal private weak",
        "noundef nonnull noalias readonly",
        "undef poison zeroinitializer",
        "none read write readwrite",
        "argmem inaccessiblemem",
        "true false",
        "global constant",
    )
]
OLD_ATTRIBUTES = {
    "captures(none)": "nocapture",
    "memory(none)": "readnone",
    "memory(argmem: readwrite)": "argmemonly",
    "memory(argmem: read)": "readonly argmemonly",
    "memory(inaccessiblemem: readwrite)": "inaccessiblememonly",
    '"frame-pointer"="all"': '"no-frame-pointer-elim"="true"',
}
# LLVM keeps these, but they are debug info, locations and the order of symbols, which are no errors.
NOT_MUTATED = r'!"(?:Dwarf Version|Debug Info Version|debug-info)|!srcloc|^!\d+ = !\{i64 \d+\}$|^!llvm\.module\.flags'


def run_tool(command: str, data: bytes = b"") -> bytes | None:
    done = subprocess.run(command.split(), input=data, capture_output=True, check=False)
    return None if done.returncode else done.stdout


def printed_by_llvm(text: str) -> str | None:
    """None if LLVM rejects the text. Phi entries are sorted, and alias scopes lose their descriptions."""
    bitcode = run_tool("llvm-as-22", text.encode())
    printed = bitcode and run_tool("opt-22 -S -strip-debug -discard-value-names", bitcode)
    if not printed:
        return None
    lines = []
    for line in re.sub(r"(?m)^(?:;|source_filename).*|(?<=\d:) +;.*", "", printed.decode()).split("\n"):
        line = re.sub(rf"^((!\d+) = distinct !\{{\2(?:, !\d+)?), !{STRING}\}}", r"\1}", line)
        lines.append("".join(sorted(re.split(r"(\[ .*? \])", line))) if " = phi " in line else line)
    return "\n".join(filter(None, lines))


def compiled_programs() -> list[str]:
    programs = []
    for (language, source), level, debug, names in product(
        (("c", C_PROGRAM), ("c++", CPP_PROGRAM)), ("-O0", "-O2"), ("", "-g"), ("", "-fno-discard-value-names")
    ):
        output = run_tool(f"clang-22 -x{language} {level} {debug} {names} -S -emit-llvm - -o -", source.encode())
        if output is None:
            sys.exit("clang-22 could not compile a program")
        programs.append(output.decode())
    return programs


# Mutations, which mostly change the meaning.


def choose_token(rng: Random, text: str, *kinds: str) -> tuple[re.Match[str], list[re.Match[str]]]:
    """A token, and those of its kind that stand near it. Debug info, most of some files, is seldom chosen."""
    by_kind: dict[str, list[re.Match[str]]] = {}
    wants_debug = rng.random() < 0.1
    for line in re.finditer(".+", text):
        if not re.search(NOT_MUTATED, line[0]) and (wants_debug or not re.search(r"!DI\w+\(|#dbg_", line[0])):
            for token in TOKEN.finditer(text, *line.span()):
                by_kind.setdefault(str(token.lastgroup), []).append(token)
    tokens = by_kind[rng.choice([kind for kind in kinds if kind in by_kind] or ["word"])]
    index = rng.randrange(len(tokens))
    return tokens[index], tokens[max(index - 12, 0) : index + 12]


def replaced(token: re.Match[str], new: str) -> str:
    return token.string[: token.start()] + new + token.string[token.end() :]


def borrow_token(rng: Random, text: str) -> str:
    token, near = choose_token(rng, text, "local", "local", "local", "global", "node", "group", "attachment", "type")
    return replaced(token, rng.choice(near)[0])


def swap_tokens(rng: Random, text: str) -> str:
    token, near = choose_token(rng, text, "local", "label", "node", "group", "word")
    first, second = sorted((token, rng.choice(near)), key=lambda one: one.start())
    if first is second:
        return text
    return text[: first.start()] + second[0] + text[first.end() : second.start()] + first[0] + text[second.end() :]


def change_word(rng: Random, text: str) -> str:
    _, near = choose_token(rng, text, "word")
    choices = [(token, other) for token in near for words in ALTERNATIVES if token[0] in words for other in words]
    return replaced(*rng.choice(choices)) if choices else text


def drop_token(rng: Random, text: str) -> str:
    return replaced(choose_token(rng, text, "word", "word", "group")[0], "")


def change_literal(rng: Random, text: str) -> str:
    token, _ = choose_token(rng, text, "number", "number", "string")
    position = rng.choice([found.start() for found in re.finditer(r"\w", token[0])] or [0])
    return replaced(token, token[0][:position] + rng.choice("01248") + token[0][position + 1 :])


def edit_instructions(rng: Random, text: str) -> str:
    lines = text.split("\n")
    index = rng.choice([index for index, line in enumerate(lines) if re.match(r"  \S", line)])
    line, following = lines[index : index + 2]
    without_attachment = re.sub(r", !(?!srcloc)[\w.]+ !\d+$", "", line)
    choices = [following], [line, line, following], [following, line], [without_attachment, following]
    lines[index : index + 2] = rng.choice(choices)
    return "\n".join(lines)


# Respellings, which keep it.


def substitute(text: str, kinds: tuple[str, ...], new: Callable[[str], str]) -> str:
    return TOKEN.sub(lambda token: new(token[0]) if token.lastgroup in kinds else token[0], text)


def rename_values(rng: Random, text: str) -> str:
    """Names are shuffled, and values that have a number are left alone."""
    names = sorted(set(re.findall(r"(?m)^  %([A-Za-z][\w.]*) =|^([A-Za-z][\w.]*):", text)))
    old = sorted({value or label for value, label in names})
    new = dict(zip(old, rng.sample(old, len(old)), strict=True))
    text = substitute(text, ("local",), lambda name: "%" + new.get(name[1:], name[1:]))
    return substitute(text, ("label",), lambda name: new.get(name[:-1], name[:-1]) + ":")


def renumber_definitions(rng: Random, text: str) -> str:
    for kind, sigil in (("node", "!"), ("group", "#")):
        old = re.findall(rf"(?m)^(?:attributes )?({sigil}\d+) =", text)
        new = dict(zip(old, rng.sample(old, len(old)), strict=True))
        text = substitute(text, (kind,), lambda name, new=new: new.get(name, name))
    return text


def leave_numbers_out(rng: Random, text: str) -> str:
    return re.sub(r"(?m)^  %\d+ =|^\d+:", lambda found: rng.choice((found[0], "")), text)


def inline_definitions(rng: Random, text: str) -> str:
    bodies = dict(re.findall(r"(?m)^(!\d+) = (!\{.*\})$", text))
    return re.sub(r"(?<=!tbaa )!\d+", lambda use: rng.choice((use[0], bodies.get(use[0], use[0]))), text)


def respell_constants(rng: Random, text: str) -> str:
    text = re.sub(r"\bi(8|16|32) (-\d+)", lambda found: f"i{found[1]} {int(found[2]) % 2 ** int(found[1])}", text)
    text = re.sub(
        r"<(\d+) x (\w+)> splat \((\w+ [\w.-]+)\)",
        lambda found: f"<{found[1]} x {found[2]}> <{', '.join([found[3]] * int(found[1]))}>",
        text,
    )
    return text.replace("nuw nsw", "nsw nuw").replace("0.000000e+00", rng.choice(("0.0", "0x0000000000000000")))


def respell_attributes(rng: Random, text: str) -> str:
    for new, old in rng.sample(sorted(OLD_ATTRIBUTES.items()), len(OLD_ATTRIBUTES) // 2):
        text = text.replace(new, old)
    return text


def lay_out_again(rng: Random, text: str) -> str:
    text = substitute(text, ("comment",), lambda _: "")
    return re.sub(rf"({STRING})|\s+", lambda found: found[1] or rng.choice((" ", " ", "\n", "\t")), text)


MUTATIONS = (borrow_token, borrow_token, swap_tokens, change_word, drop_token, change_literal, edit_instructions)
RESPELLINGS = (
    rename_values,
    renumber_definitions,
    leave_numbers_out,
    inline_definitions,
    respell_constants,
    respell_attributes,
)


def judged_pairs(rng: Random) -> Iterator[differential.Judged]:
    programs = compiled_programs()
    while True:
        stress = run_tool(f"llvm-stress-22 -size={rng.randint(20, 120)} -seed={rng.randrange(1 << 30)}") or b""
        original = rng.choice([stress.decode(), *rng.sample(programs, 2)])
        expected = printed_by_llvm(original)
        for _ in range(20 if expected else 0):
            mutant = rng.choice(MUTATIONS)(rng, original) if rng.random() < 0.9 else original
            for respelling in (*RESPELLINGS, lay_out_again):
                mutant = respelling(rng, mutant) if rng.random() < 0.25 else mutant
            if mutant != original and (found := printed_by_llvm(mutant)):
                yield original, mutant, found == expected


if __name__ == "__main__":
    sys.exit(differential.run("llvm", __doc__, judged_pairs, partial(reorderings.judged_pairs, reorderings.LLVM)))
