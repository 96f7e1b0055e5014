"""One edit gives one finding, however repetitive the statements around it are."""

import random

import pytest
from comparing import compare, findings
from numbered_functions import function

from irgitdiff.align import budget, scorer


def chain(length, seed=0, kinds=("x.add",)):
    """Each op reads the one before it and an argument."""
    choose = random.Random(seed).choice
    return [(n, choose(kinds), n - 1 if n else "arg0", f"arg{choose(range(4))}") for n in range(length)]


def with_insertion(ops, index, op, *operands):
    """Inserts an op between the one at `index` and its first operand."""
    identity, name, first, *rest = ops[index]
    new = ("new", index, len(ops))
    return [*ops[:index], (new, op, first, *operands), (identity, name, new, *rest), *ops[index + 1 :]]


def marked_lines(comparison):
    return [sorted({comparison.after.line_of(mark.start) for mark in found.after}) for found in comparison.mismatches]


def reasons(comparison):
    return [mismatch.reason for mismatch in comparison.mismatches]


def test_one_op_inserted_into_ten_thousand():
    ops = chain(10_000, kinds=("x.add", "x.mul", "x.sub"))
    result = compare(function(ops), function(with_insertion(ops, 4321, "x.floor")))
    assert findings(result) == [("op-added", ["%v4320"], ["%v4321 = x.floor %v4320 : f32", "%v4321"])]


@pytest.mark.parametrize("places", [[0], [500], [999], [100, 700], [3, 4], list(range(10, 990, 90))])
def test_opcodes_changed_in_a_chain_of_like_ops(places):
    ops = chain(1000)
    edited = [(op[0], f"x.other{op[0]}", *op[2:]) if op[0] in places else op for op in ops]
    result = compare(function(ops), function(edited, "w"))
    assert findings(result) == [("op-changed", ["x.add"], [f"x.other{place}"]) for place in places]
    assert marked_lines(result) == [[place + 2] for place in places]


@pytest.mark.parametrize("length", [100, 20_000])
def test_like_ops_inserted_into_a_chain_of_like_ops(length):
    ops = [(n, "x.add", n - 1 if n else "arg0", f"arg{1 + n * n % 7 % 3}") for n in range(length)]
    places = [length * 9 // 10, length // 2, length // 5]
    edited = ops
    for place in places:
        edited = with_insertion(edited, place, "x.add", "arg0")
    result = compare(function(ops), function(edited, "w"))
    assert marked_lines(result) == [[place + n + line for n, place in enumerate(reversed(places)) for line in (2, 3)]]


def test_an_insertion_and_a_change_in_one_chain():
    ops = chain(600)
    edited = with_insertion([(100, "x.mul", *op[2:]) if op[0] == 100 else op for op in ops], 400, "x.neg")
    result = compare(function(ops), function(edited, "w"))
    assert (reasons(result), marked_lines(result)) == (["op-changed", "op-added"], [[102], [402, 403]])


def test_a_twin_inserted_before_its_like_is_told_by_the_users():
    slots = [(n, "x.alloca") for n in range(10)]
    loads = [(10 + n, "x.load", n) for n in range(10)]
    result = compare(function(slots + loads), function([*slots[:3], ("new", "x.alloca"), *slots[3:], *loads], "w"))
    assert (reasons(result), marked_lines(result)) == (["op-added"], [[5]])


def test_one_layer_inserted_among_equal_layers():
    def layers(weights):
        ops, last = [], "arg0"
        for layer, weight in enumerate(weights):
            ops += [((layer, 0), "x.matmul", last, weight), ((layer, 1), "x.relu", (layer, 0))]
            last = (layer, 1)
        return [*((n, f"x.weight {n}") for n in range(49)), *ops]

    result = compare(function(layers(range(48))), function(layers([*range(20), 48, *range(20, 48)]), "w"))
    assert (reasons(result), marked_lines(result)) == (["op-added"], [[91, 92, 93]])


def loop(body, bound="%n"):
    return f"  scf.for %i = %z to {bound} step %z {{\n    {body}\n  }}\n"


def in_function(body):
    return f"func.func @f(%z: index, %n: index, %c: i1) {{\n{body}  return\n}}\n"


def test_the_first_of_two_loops_with_one_header_is_removed():
    result = compare(in_function(loop("x.a %i") + loop("x.b %i")), in_function(loop("x.b %i")))
    assert findings(result) == [("op-removed", [loop("x.a %i").strip()], [])]


def test_a_statement_put_around_others_does_not_move_them():
    result = compare(in_function("  x.a %n\n  x.b %n\n"), in_function("  scf.if %c {\n    x.a %n\n    x.b %n\n  }\n"))
    assert findings(result) == [("op-added", [], ["scf.if %c {", "}"])]
    assert result.mismatches[0].message == "scf.if was put around statements that stay"


def test_an_else_region_is_added():
    result = compare(in_function("scf.if %c {\nx.a %n\n}\n"), in_function("scf.if %c {\nx.a %n\n} else {\nx.b %n\n}\n"))
    assert findings(result) == [("op-added", [], ["} else {", "x.b %n"])]
    assert result.mismatches[0].message == "a region was added to scf.if"


def test_an_op_that_changes_regions_moved():
    before = in_function("scf.if %c {\nx.a %n\nx.b %n\n} else {\nx.c %n\n}\n")
    after = in_function("scf.if %c {\nx.a %n\n} else {\nx.b %n\nx.c %n\n}\n")
    assert findings(compare(before, after)) == [("op-moved", ["x.b %n"], ["x.b %n"])]


def test_a_moved_loop_is_one_move():
    first, rest = loop("x.a %i"), "".join(f"  x.op{n} %n\n" for n in range(6))
    assert findings(compare(in_function(first + rest), in_function(rest + first))) == [
        ("op-moved", [first.strip()], [first.strip()])
    ]


def test_swapped_blocks_are_one_move():
    def blocks(order):
        bodies = {"a": "^a:\n  x.one %n\n  cf.br ^end\n", "b": "^b:\n  x.two %n\n  cf.br ^end\n"}
        return in_function("  cf.cond_br %c, ^a, ^b\n" + "".join(bodies[name] for name in order) + "^end:\n")

    assert reasons(compare(blocks("ab"), blocks("ba"))) == ["op-moved"]


def test_an_argument_inserted_in_the_middle_leaves_the_uses_alone():
    before = "func.func @f(%0: i32, %1: i32) {\n  x.use %0, %1\n  x.use %1, %1\n}"
    after = "func.func @f(%0: i32, %1: i32, %2: i32) {\n  x.use %0, %2\n  x.use %2, %2\n}"
    assert findings(compare(before, after)) == [("operand-changed", [""], ["%1: i32"])]


def test_a_module_that_gains_attributes_keeps_its_functions():
    body = function(chain(5))
    result = compare(f"module {{\n{body}}}\n", f"module attributes {{x.y = 1}} {{\n{body}}}\n")
    assert marked_lines(result) == [[1, 10]]


def test_a_part_inserted_into_a_split_file():
    parts = [function(chain(3, kinds=[f"x.op{n}"])) for n in range(4)]
    result = compare("// -----\n".join(parts[:1] + parts[2:]), "// -----\n".join(parts))
    assert [(found.reason, found.severity) for found in result.mismatches] == [("op-added", "error")]
    assert "x.op1" in findings(result)[0][2][0]


@pytest.mark.parametrize("rewrite", [lambda ops: ops[::-1], lambda ops: random.Random(1).sample(ops, len(ops))])
def test_a_rewrite_past_the_largest_window_is_still_different(rewrite):
    ops = [(n, f"x.op{n % 50}", "arg0") for n in range(9000)]
    assert not compare(function(ops), function(rewrite(ops))).equal


def test_the_alignment_says_when_it_is_coarse(monkeypatch):
    ops = chain(900, kinds=("x.add", "x.mul", "x.sub"))
    texts = function(ops), function(with_insertion(ops, 400, "x.neg")).replace("f32", "f16")
    assert not compare(*texts).notices
    monkeypatch.setattr(budget, "_BASE_STEPS", 0)
    monkeypatch.setattr(budget, "_STEPS_PER_ROW", 0)
    result = compare(*texts)
    assert not result.equal
    assert result.notices == ["so much differs that the alignment is coarse in places; the verdict is exact"]


def test_an_op_moved_among_its_likes_is_one_move():
    slots = [(n, "x.alloca") for n in range(6)]
    loads = [(10 + n, "x.load", n) for n in range(6)]
    uses = [(20 + n, f"x.use{n}", 10 + n, n) for n in range(6)]
    for edited in ([*slots[1:], slots[0], *loads], [*slots, *loads[1:4], loads[0], *loads[4:]]):
        assert reasons(compare(function(slots + loads + uses), function(edited + uses, "w"))) == ["op-moved"]


def test_equal_files_pair_by_position_though_their_parts_look_alike():
    def part(flag, gap):
        return f"module attributes {{x.on ={gap}{flag}}} {{\n  func.func @f()\n}}\n"

    before = "// -----\n".join([part("true", " "), part("false", " "), part("true", " "), part("false", "  ")])
    after = "// -----\n".join([part("true", "  "), part("false", "  "), part("true", " "), part("false", " ")])
    assert compare(before, after).mismatches == []


def test_rows_that_are_wired_alike_between_many_edits_are_not_weighed(monkeypatch):
    ops = chain(600, kinds=[f"x.op{n}" for n in range(40)])
    rewired = [(*op[:2], op[0] - 2, *op[3:]) if op[0] % 50 == 25 else op for op in ops]
    weighed = set()
    evidence = scorer.Scorer.evidence
    monkeypatch.setattr(scorer.Scorer, "evidence", lambda *call: weighed.add(call[1]) or evidence(*call))
    result = compare(function(ops), function(rewired))
    assert sorted(line for lines in marked_lines(result) for line in lines) == list(range(27, 602, 50))
    assert len(weighed) < 80


@pytest.mark.parametrize("seed", range(20))
def test_shuffled_chains_of_like_ops_are_one_reordering(seed):
    chooser = random.Random(seed)
    kinds = ("arith.addf", "arith.mulf")
    ops = [(n, chooser.choice(kinds), n - 4 if n >= 4 else "arg0", "arg1") for n in range(120)]
    shuffled = [op for start in range(0, len(ops), 4) for op in chooser.sample(ops[start : start + 4], 4)]
    assert reasons(compare(function(ops), function(shuffled))) == ["op-reordered"]
    shuffled[60] = (*shuffled[60][:3], "arg2")
    assert set(reasons(compare(function(ops), function(shuffled)))) - {"op-reordered"}


def test_renamed_and_edited_functions_are_paired_however_many_they_are():
    bodies = [chain(8, seed, kinds=[f"x.op{n}" for n in range(50)]) for seed in range(500)]
    before = "".join(function(ops, name=f"old_{number}") for number, ops in enumerate(bodies))
    after = "".join(
        function(with_insertion(ops, 4, "x.floor"), name=f"new_{number}") for number, ops in enumerate(bodies)
    )
    assert set(reasons(compare(before, after))) == {"symbol-renamed", "op-added"}


@pytest.mark.parametrize("is_hoisted", [False, True])
def test_a_constant_that_moved_does_not_part_the_edited_ops_that_it_passed(is_hoisted):
    def program(is_at_top, flag):
        def idiom(name, constant):
            operands = ["%a", *(f"%{name}{step}" for step in range(11))]
            ops = zip(["add", "sub", "sub", "add"] * 3, operands, strict=True)
            return [f"%{name}{step} = x.{op} {value}, {constant} {flag}: f32" for step, (op, value) in enumerate(ops)]

        lines = ["%p = arith.constant 1.0 : f32", *idiom("u", "%p"), *idiom("v", "%q"), "x.use %u11, %v11"]
        lines.insert(1 if is_at_top else 13, "%q = arith.constant 2.0 : f32")
        return "func.func @f(%a: f32) {\n" + "\n".join(lines) + "\nreturn\n}\n"

    result = compare(program(not is_hoisted, ""), program(is_hoisted, "{fast} "))
    assert sorted(reasons(result)) == ["attribute-changed", "op-reordered"]


@pytest.mark.parametrize("length", [200, 3000])
def test_unused_twins_of_which_one_side_has_more_are_reordered_and_not_all_replaced(length):
    ops = [(n, "arith.negf" if n % 10 == 0 else f"arith.op{n}", "arg0") for n in range(length)]
    shuffled = random.Random(1).sample([*ops, ("new", "arith.negf", "arg0")], length + 1)
    result = compare(function(ops), function(shuffled, "w"))
    assert [(one.reason, one.places) for one in result.mismatches if one.reason in ("op-added", "op-removed")] == [
        ("op-added", 1)
    ]
