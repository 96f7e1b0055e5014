"""Symbols pair by what they are: private ones by body and uses, visible ones despite a hash, cases by content."""

import pytest
from comparing import compare, findings

from irgitdiff.api import compare as compare_by_api
from irgitdiff.cli import main
from irgitdiff.errors import IrGitDiffError
from irgitdiff.explain.symbols import symbol_sentence
from irgitdiff.ir.document import SKIPPED
from irgitdiff.ir.stems import stem


def reasons(before, after, **settings):
    found = (mismatch.reason for mismatch in compare(before, after, **settings).mismatches)
    return sorted(reason for reason in found if reason != "symbol-moved")


def mlir(calls, **helpers):
    main = "".join(f"  call @{name}(%a) : (f32) -> ()\n" for name in calls)
    bodies = (f"func.func private @{name}(%a: f32) {{\n  x.{op} %a\n  return\n}}\n" for name, op in helpers.items())
    return f"func.func @main(%a: f32) {{\n{main}  return\n}}\n{''.join(bodies)}"


def generic_mlir(calls, **helpers):
    main = "".join(f'  "func.call"() <{{callee = @{name}}}> : () -> ()\n' for name in calls)
    header = '"func.func"() <{{function_type = () -> (), sym_name = "{}", sym_visibility = "{}"}}> ({{\n'.format
    bodies = (f'{header(name, "private")}  "x.{op}"() : () -> ()\n}}) : () -> ()\n' for name, op in helpers.items())
    return f"{header('main', 'public')}{main}}}) : () -> ()\n{''.join(bodies)}"


def llvm(calls, **helpers):
    main = "".join(f"  call void @{name}()\n" for name in calls)
    bodies = (
        f"define internal void @{name}() {{\n  call void @{op}()\n  ret void\n}}\n" for name, op in helpers.items()
    )
    return f"define void @main() {{\n{main}  ret void\n}}\n{''.join(bodies)}"


def tvmscript(calls, **helpers):
    main = "".join(f"        a = R.call_tir(cls.{name}, (a,))\n" for name in calls)
    bodies = (
        f"    @T.prim_func(private=True)\n    def {name}(A: T.handle):\n        T.{op}(A)\n\n"
        for name, op in helpers.items()
    )
    start = "    @R.function\n    def main(a: R.Tensor):\n        cls = Module\n"
    return f"@I.ir_module\nclass Module:\n{''.join(bodies)}{start}{main}        return a\n"


@pytest.mark.parametrize("module", [mlir, generic_mlir, llvm, tvmscript])
class TestPrivateFunctions:
    def test_new_numbers_are_one_remark(self, module):
        before, after = module(["f", "f_1"], f="sin", f_1="cos"), module(["f_1", "f_12"], f_1="sin", f_12="cos")
        assert reasons(before, after) == ["name-changed"]

    def test_copies_pair_by_their_uses(self, module):
        before, after = module(["f1", "f2"], f1="sin", f2="sin"), module(["f2", "f1"], f1="sin", f2="sin")
        assert reasons(before, after) == ["name-changed"]

    def test_a_renumbered_body_is_still_compared(self, module):
        before, after = module(["f1", "f2"], f1="sin", f2="cos"), module(["f2", "f3"], f2="tan", f3="cos")
        changed, renamed = compare(before, after).mismatches
        assert "sin" in changed.message and "tan" in changed.message and renamed.reason == "name-changed"

    def test_one_more_helper_blames_no_other(self, module):
        before = module(["f", "f1"], f="sin", f1="cos")
        after = module(["f", "f1", "f2"], f="tan", f1="sin", f2="cos")
        assert set(reasons(before, after)) <= {"name-changed", "op-added", "symbol-added"}

    def test_exchanged_bodies_are_a_change(self, module):
        assert not compare(module(["f1", "f2"], f1="sin", f2="cos"), module(["f1", "f2"], f1="cos", f2="sin")).equal

    def test_exchanged_calls_are_a_change(self, module):
        assert not compare(module(["f1", "f2"], f1="sin", f2="cos"), module(["f2", "f1"], f1="sin", f2="cos")).equal

    def test_a_call_that_keeps_the_old_name_is_a_change(self, module):
        assert not compare(module(["f1"], f1="sin"), module(["f1"], f2="sin")).equal

    def test_any_other_name_is_an_error_that_marks_the_uses(self, module):
        ((reason, old, new),) = findings(compare(module(["first"], first="sin"), module(["other"], other="sin")))
        assert reason == "symbol-renamed"
        assert [name.strip('@"') for name in old + new] == ["first", "first", "other", "other"]

    def test_the_users_own_volatile_part(self, module):
        before, after = module(["f_tmpab"], f_tmpab="sin"), module(["f_tmpxy"], f_tmpxy="sin")
        assert reasons(before, after, volatile_names=["_tmp[a-z]+"]) == ["name-changed"]
        assert reasons(before, after, volatile_names=["_tmpa"]) == ["symbol-renamed"]

    def test_a_copy_is_named_as_one(self, module):
        after = module(["f", "f1", "f2"], f="sin", f1="sin", f2="cos")
        side = compare(module(["f", "f", "f"], f="sin"), after).pairing.after
        rows = side.unpaired(list(side.document.symbols))
        sentences = [symbol_sentence(side, row, "added").replace("@", "") for row in rows]
        assert sentences == ["function f1, a copy of f, was added", "function f2 was added"]


@pytest.mark.parametrize("module", [mlir, llvm])
def test_a_renumbered_helper_leaves_other_functions_unread_but_not_its_callers(module):
    steady = {f"steady{letter}": letter for letter in "abcdefgh"}
    before, after = module(["f1"], f1="sin", **steady), module(["f2"], f2="sin", **steady)
    comparison = compare(before, after)
    assert comparison.equal
    assert sum(shape.kind == SKIPPED for shape in comparison.pairing.after.document.shapes) == len(steady)
    assert not compare(before, module(["f1"], f2="sin", **steady)).equal


def test_a_shifted_chain_of_like_helpers_is_a_remark_though_most_keep_their_text():
    def chain(first):
        link = "func.func private @f{}() {{\n  call @f{}() : () -> ()\n  return\n}}\n".format
        links = "".join(link(number, number + 1) for number in range(first, first + 300))
        return mlir([f"f{first}"], **{f"f{first + 300}": "sin"}) + links

    assert reasons(chain(0), chain(1)) == ["name-changed"]


def test_marks_after_a_private_name_are_in_place():
    before, after = mlir(["long_1"], long_1="sin"), mlir(["long_123"], long_123="sin")
    assert findings(compare(before, after.replace("(f32) -> ()", "(f16) -> ()")))[0] == (
        "type-changed",
        ["f32"],
        ["f16"],
    )


def test_a_dictionary_that_names_a_private_symbol_has_no_order():
    before, after = mlir([], f="sin") + "x.use {a = @f, b = 1}", mlir([], f1="sin") + "x.use {b = 1, a = @f1}"
    assert reasons(before, after) == ["name-changed"]


@pytest.mark.parametrize(
    "mention",
    ['x.use {name = "f1"}', 'x.use "call f1;"', "x.use @m::@f1", "#a = [@f1]\nx.use #a", "module {\n x.use @f1\n}"],
)
def test_an_mlir_name_counts_if_it_is_mentioned_in_another_way(mention):
    assert not compare(mlir(["f1"], f1="sin") + mention, mlir(["f2"], f2="sin") + mention).equal


@pytest.mark.parametrize("mention", ['R.call_packed("f1", a)', "Other.f1(a)", "f1(a)", "[cls.f1 for _ in a]"])
def test_a_tvm_name_counts_if_it_is_mentioned_in_another_way(mention):
    before, after = (
        tvmscript([name], **{name: "sin"}).replace("return a", f"return {mention}") for name in ("f1", "f2")
    )
    assert not compare(before, after).equal


@pytest.mark.parametrize("assembly", ["movl $$f1, %eax", "jmp .Lf1", "call\\09f1", "call\\tf1", "bl _f1"])
def test_an_mlir_name_counts_if_assembly_has_it(assembly):
    mention = f'llvm.inline_asm "{assembly}", "" : () -> ()\n'
    assert not compare(mlir(["f1"], f1="sin") + mention, mlir(["f2"], f2="sin") + mention).equal


def test_an_internal_name_counts_if_assembly_has_it():
    assembly = 'module asm "call f1"\n'
    assert not compare(assembly + llvm(["f1"], f1="sin"), assembly + llvm(["f2"], f2="sin")).equal


@pytest.mark.parametrize(
    ("symbol", "is_private"),
    [
        ('memref.global "private" constant @g1 : memref<2xf32> = dense<1.0>', True),
        ('llvm.mlir.global internal constant @g1("text")', True),
        ("llvm.func internal @g1() {\n llvm.return\n}", True),
        ('memref.global "private" @g1 : memref<2xf32> {alignment = 64}', False),
        ("memref.global @g1 : memref<2xf32> = dense<1.0>", False),
        ("func.func private @g1()", False),
        ('llvm.func @g1() attributes {sym_visibility = "private"} {\n llvm.return\n}', False),
    ],
)
def test_which_mlir_symbols_are_private(symbol, is_private):
    before = f"{symbol}\nfunc.func @main() {{\n x.use @g1\n return\n}}"
    assert compare(before, before.replace("@g1", "@g2")).equal == is_private


@pytest.mark.parametrize(("module", "word"), [(mlir, "private "), (llvm, "internal "), (tvmscript, "private=True")])
def test_becoming_private_is_one_change(module, word):
    private = module(["f1", "f1"], f1="sin")
    (mismatch,) = compare(private.replace(word, ""), private).mismatches
    assert len(mismatch.after) == 1


@pytest.mark.parametrize(
    ("name", "other", "are_alike"),
    [
        ("@_where", "@_where_3", True),
        ("fused_add1_relu2", "fused_add_relu14", True),
        ('@"thunk$7"', "@thunk$12", True),
        ("@f.llvm.1234567890123", "@f.llvm.98765432109876", True),
        ("@_ZN1a1f17h0123456789abcdefE", "@_ZN1a1f17hfedcba9876543210E", True),
        ("@_RINvCs1a2B3c4D5e6_1a1fNtBe_1SE", "@_RINvCsZyXwVuTsRq_1a1fNtBd_1SE", True),
        ("@_ZN1a1f17h0123456789abcdefE", "@_ZN1a1g17h0123456789abcdefE", False),
        ("conv2d", "conv3d", False),
        ("@to_f32", "@to_f16", False),
    ],
)
def test_stems(name, other, are_alike):
    assert (stem(name, ()) == stem(other, ())) == are_alike


def crate(digit, constant=2):
    names = [f"_ZN1a{item}17h{digit * 15}{number}E" for number, item in enumerate(["3top", "2id", "2id", "5extra"])]
    if digit == "b":
        names[1:3] = names[2], names[1]
    functions = [
        f"${name} = comdat any\ndefine linkonce_odr i32 @{name}() comdat {{\n  ret i32 {value}\n}}\n"
        for name, value in zip(names[1:3], (1, constant), strict=True)
    ]
    calls = "".join(f"  call i32 @{name}()\n" for name in names[1:])
    return (
        f"define void @{names[0]}() {{\n{calls}  ret void\n}}\n{''.join(sorted(functions))}declare i32 @{names[3]}()\n"
    )


def test_new_hashes_are_one_error_with_their_comdats():
    assert reasons(crate("a"), crate("b")) == ["symbol-renamed"]
    message = compare(crate("a"), crate("b")).mismatches[0].message
    assert message.startswith("4 symbols were renamed only in a hash") and "with 2 comdats" in message


def test_a_change_among_new_hashes_stands_alone():
    assert reasons(crate("a"), crate("b", constant=3)) == ["constant-changed", "symbol-renamed"]


def test_a_comdat_goes_with_its_function():
    before = "$old = comdat any\ndefine void @old() comdat {\n  ret void\n}\n"
    (mismatch,) = compare(before, before.replace("old", "new")).mismatches
    assert mismatch.message == "function @old was renamed to @new, with its comdat"


def test_a_declaration_is_bound_by_its_name():
    assert reasons("declare float @log2(float)", "declare float @log10(float)") == ["symbol-added", "symbol-removed"]


def test_volatile_names_by_flag_and_by_api(tmp_path):
    texts = mlir(["f_ab"], f_ab="sin"), mlir(["f_xy"], f_xy="sin")
    paths = [tmp_path / "a.mlir", tmp_path / "b.mlir"]
    for path, text in zip(paths, texts, strict=True):
        path.write_text(text)
    assert main(["diff", *map(str, paths)]) == 1
    assert main(["diff", "--volatile-name", "_..$", *map(str, paths)]) == 0
    assert compare_by_api(*texts, volatile_names="_..$").equal
    with pytest.raises(IrGitDiffError, match="no regular expression"):
        compare_by_api(*texts, volatile_names="(")


def case(name, operand="%a", op="x.use"):
    return f"#m = #x.map<1>\nfunc.func @{name}(%a: f32, %b: f32) {{\n  {op} {operand} {{m = #m}}\n  return\n}}\n"


def split(*cases):
    return "\n// -----\n\n".join(cases)


CASES = [case("k"), case("k", "%b"), case("k", op="x.other")]


@pytest.mark.parametrize("kept", [1, 2, 3])
@pytest.mark.parametrize("place", [0, 1, 3])
@pytest.mark.parametrize("name", ["k", "fresh"])
def test_a_new_case_blames_nothing_else(kept, place, name):
    cases = CASES[:kept]
    before, after = split(*cases), split(*cases[:place], case(name, "%a, %b"), *cases[place:])
    comparison = compare(before, after)
    assert len(comparison.mismatches) == len(compare(after, before).mismatches) == 1
    side = comparison.pairing.after
    assert "%a, %b {m" in findings(comparison)[0][2][0]
    first = side.unpaired(list(side.document.symbols))[0]
    assert symbol_sentence(side, first, "added") == f"the `// -----` case with @{name} was added"


def test_a_changed_case_beside_a_new_one():
    after = split(case("new"), case("f", "%b"), case("g"))
    assert reasons(split(case("f"), case("g")), after) == ["op-added", "operand-changed"]


def test_a_function_that_turns_up_in_another_case_is_a_change():
    assert not compare(case("f") + case("g").partition("\n")[2], split(case("f"), case("g"))).equal
