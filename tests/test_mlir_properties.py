"""Generated MLIR, printed in many ways."""

import random
import re
import struct

from hypothesis import given
from hypothesis import strategies as st
from soundness import assert_equal, assert_found_at, quick

seeds = st.integers(0, 2**32)


class Printer:
    """`structure` decides what the program is, and `style` how it is written. Mutation number `mutate` is made."""

    def __init__(self, structure, style=0, mutate=None):
        self.structure, self.style = random.Random(structure), random.Random(style)
        self.is_plain, self.mutate = style == 0, mutate
        self.sites = self.values = 0
        self.aliases, self.lines = [], []
        for number in range(self.structure.randint(1, 3)):
            arguments = [self.name(), self.name()]
            self.lines.append(f"func.func @f{number}({', '.join(f'{name}: f32' for name in arguments)}) {{")
            self.region(arguments, depth=0)
            self.lines += ["  return", "}"]
        text = "\n".join([*self.aliases, *self.lines]) + "\n"
        self.line = text.count("\n", 0, text.find("\0")) + 1
        self.text = text.replace("\0", "")

    def name(self):
        self.values += 1
        return f"%{self.values}" if self.is_plain else f"%{self.style.choice(['v', 'a.b', 'x-', '_'])}{self.values * 7}"

    def site(self, usual, mutated):
        self.sites += 1
        return "\0" + mutated if self.sites - 1 == self.mutate else usual

    def spelled(self, *spellings):
        return spellings[0] if self.is_plain else self.style.choice(spellings)

    def operand(self, scope):
        return self.site(*self.structure.sample(scope, 2))

    def attribute(self):
        number = self.structure.randint(1, 9)
        as_hex = struct.pack("<2f", number, 0.5).hex()
        dense = self.spelled(f"[{number}.0, 0.5]", f'"0x{as_hex}"', f"[{number}.000e+00, 5.0e-01]")
        value = self.structure.choice(
            [
                (self.spelled(f"{number}", f"{number:#x} : i64"), f"{number + 1}"),
                (f"dense<{dense}> : tensor<2xf32>", f"dense<[{number}.0, 0.25]> : tensor<2xf32>"),
                (self.spelled('"%1 // a"', r'"\251 // \61"'), '"%2 // a"'),
                (f"affine_map<({(name := self.spelled('d0', 'i'))}) -> ({name})>", "affine_map<(d0) -> (0)>"),
            ]
        )
        text = self.site(*value)
        if self.structure.random() < 0.3 and self.spelled(True, False):
            alias = f"#{self.spelled('a', 'b')}{len(self.aliases)}"
            self.aliases.append(f"{alias} = {text}")
            return alias
        return text

    def region(self, scope, depth):
        scope, indent = list(scope), "  " * (depth + 1)
        for _ in range(self.structure.randint(1, 6)):
            kind, result = self.structure.randrange(3 if depth == 2 else 4), self.name()
            location = self.spelled("", ' loc("f.py":3:1)', " loc(unknown)")
            if kind == 3:
                variable = self.name()
                self.lines.append(
                    f"{indent}{result} = scf.for {variable} = {self.operand(scope)} to {self.operand(scope)} {{"
                )
                self.region([*scope, variable], depth + 1)
                self.lines.append(f"{indent}}}{location}")
            else:
                name, operands = self.site(f"x.op{kind}", "x.mutant"), f"{self.operand(scope)}, {self.operand(scope)}"
                entries = [f"k = {self.attribute()}", "flag"]
                dictionary = ", ".join(self.spelled(entries, entries[::-1]))
                type_name = self.site("tensor<4xf32>", "tensor<8xf32>")
                self.lines.append(f"{indent}{result} = {name} {operands} {{{dictionary}}} : {type_name}{location}")
            scope.append(result)


def laid_out_anew(text, seed):
    choose = random.Random(seed).choice
    return re.sub(r'("[^"]*")|\s+', lambda match: match[1] or choose([" ", "\n", "\t", "\r\n  "]), text)


@quick
@given(seeds, seeds, seeds)
def test_renaming_respelling_and_layout_are_noise(structure, style, layout):
    assert_equal(Printer(structure).text, laid_out_anew(Printer(structure, style).text, layout), "mlir")


@quick
@given(seeds, seeds, seeds)
def test_a_mutation_is_found_at_its_place_under_noise(structure, style, site):
    original = Printer(structure, style + 1)
    mutant = Printer(structure, style + 1, mutate=site % original.sites)
    assert_found_at(re.sub(r"%(?=[\w.-]{2})", "%r", original.text), mutant.text, mutant.line, "mlir")


@quick
@given(seeds, seeds)
def test_a_mutation_is_found_beside_skipped_functions(structure, site):
    original = Printer(structure)
    mutant = Printer(structure, mutate=site % original.sites)
    assert_found_at(original.text, mutant.text, mutant.line, "mlir")
