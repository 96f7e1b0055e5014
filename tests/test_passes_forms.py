"""`irgitdiff passes` on logs as CI keeps them, on XLA's and TVM's, and on parts that share a name."""

import gzip
import re
from pathlib import Path
from textwrap import indent

import pytest
from test_passes import LOGS, changes, passes, records, written
from test_passes_unread import REAL, mlir_log

__all__ = ["changes", "passes", "records"]

PREFIXES = {
    "github": lambda n: f"2026-03-01T10:{n // 60 % 60:02}:{n % 60:02}.{n:07}Z ",
    "gh": lambda n: f"build (x64, 3.11)\tRun tests\t2026-03-01T10:00:00.{n:07}Z ",
    "gitlab": lambda n: f"2026-03-01T10:00:00.{n:06}Z 01{'OE'[n % 2]} ",
    "jenkins": lambda n: f"[2026-03-01T10:00:{n % 60:02}.123Z] [linux] ",
    "jenkins-clock": lambda n: f"10:00:{n % 60:02}  ",
    "buildkit": lambda n: f"#12 {n * 0.731:.4} ",
    "compose": lambda n: "\x1b[36mcompiler-1  | \x1b[0m",
    "kubernetes": lambda n: f"2026-03-01T10:00:00.{n}Z std{['out', 'err'][n % 2]} F ",
    "glog": lambda n: f"{'IW'[n % 2]}0301 10:00:00.{n:06} {n:7} {['log', 'pass_manager'][n % 2]}.cc:{n}] ",
    "bazel": lambda n: f"(10:00:{n % 60:02}) ",
    "uptime": lambda n: f"[{n * 1.37:9.3f}] ",
    "ctest": lambda n: "12: ",
    "pytest": lambda n: "E   ",
    "indented": lambda n: "    ",
}


def prefixed(text, prefix, *, trims=False):
    lines = [prefix(number) + line for number, line in enumerate(text.splitlines())]
    return "".join((line.rstrip() if trims else line) + "\n" for line in lines)


@pytest.mark.parametrize("name", REAL)
@pytest.mark.parametrize("tool", PREFIXES)
def test_a_prefixed_log_reads_as_the_plain_one(passes, name, tool):
    text = (LOGS / name).read_text()
    expected = passes(written(text), "--diff")
    assert expected[0] == 1
    assert passes(written(prefixed(text, PREFIXES[tool], trims=len(tool) % 2)), "--diff") == expected


@pytest.mark.parametrize(
    "form",
    [
        lambda text: text.replace("\n", "\r\r\n").encode(),
        lambda text: re.sub(r"(?m)^(.+)$", "\x1b[1;31m\\1\x1b[0m\x1b[K", text).encode(),
        lambda text: re.sub(r"(?m)^(.+)$", r"^[[36;1m\1^[[0m", text).encode(),
        lambda text: gzip.compress(prefixed(text, PREFIXES["github"]).encode()),
        lambda text: re.sub(r"(?m)^(?=.*IR Dump)", "I0301 10:00:00.1 7 log.cc:9] ", text).encode(),
    ],
)
@pytest.mark.parametrize("name", ["after-all.log", "clang.log"])
def test_so_does_one_with_colours_or_packed(passes, name, form):
    text = (LOGS / name).read_text()
    expected = passes(written(text))
    Path("edited.log").write_bytes(form(text))
    assert passes("edited.log") == expected


def test_a_line_that_gitlab_broke_is_one_line(passes):
    log = prefixed(mlir_log(1234), PREFIXES["gitlab"]).replace("12", "12\n2026-03-01T10:00:00.000002Z 01O+")
    assert [passes(written(mlir_log(value), "plain.log"), written(log))[0] for value in (1234, 12)] == [0, 1]


def test_another_jobs_line_is_not_taken_for_ir(passes):
    text = prefixed((LOGS / "opt-after-all.log").read_text(), PREFIXES["ctest"])
    log = written(text.replace("\n12: define", "\n13: Linking\n12: define", 1))
    status, printed = passes(log)
    assert status == 2 and "'13: Linking', breaks up" in printed


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "utf-16-be"])
def test_utf_16_is_named(passes, tmp_path, encoding):
    Path("1_cse.log").write_bytes(mlir_log(1).encode(encoding))
    for log in ("1_cse.log", tmp_path):
        status, printed = passes(log)
        assert status == 2 and "UTF-16" in printed


def llvm_dump(title, name, *lines, comment=""):
    body = "".join(f"  {line}\n" for line in lines)
    return f"; *** IR Dump {title} ***\n{comment}define i32 @{name}(i32 %x){' #0' * bool(comment)} {{\n{body}}}\n"


@pytest.mark.parametrize("name", ["-[Foo bar:]", "a on b", "sum in place", "f (g)", "loop over"])
@pytest.mark.parametrize("title", ["InstCombinePass on {}", "Require<A, B<C>> on {}", "CGPass on ({})"])
def test_a_function_may_have_any_name(changes, name, title):
    title = title.format(name)
    before = llvm_dump(f"Before {title}", f'"{name}"', "%a = add i32 %x, 0", "ret i32 %a")
    log = written(before + llvm_dump(f"After {title}", f'"{name}"', "ret i32 %x"))
    assert changes(log) == changes(log, "--function", name) == [(title.partition(" on ")[0], f"@{name}")]


def test_the_comment_on_a_lone_function_counts_and_its_number_does_not(changes):
    dumps = [
        llvm_dump(f"After P{n} on {name}", name, "ret i32 %x", comment=f"; Function Attrs: {attributes}\n")
        for n, (name, attributes) in enumerate([("f", "cold"), ("g", "cold"), ("f", "cold"), ("f", "cold nofree")])
    ]
    log = written("".join([*dumps[:2], dumps[2].replace("#0", "#4"), dumps[3]]))
    assert changes(log) == [("P3", "@f")]
    assert changes(log, "--ignore-symbol", "f") == changes(log, "--ignore-attribute", "nofree") == []


def test_functions_that_change_alike_are_each_told_apart(passes, records):
    """The list compares one of them, and JSON all."""
    runs = {"a": (2, 3), "b": (4, 5), "c": (6, 6), "d": (255, -1), "e": (254, -1), "f": (7, 7)}
    dumps = [
        llvm_dump(f"{when} P on {name}", name, f"%{value} = add i8 0, {number}", "ret i32 %x")
        for name, numbers in runs.items()
        for when, value, number in zip(("Before", "After"), "vw", numbers, strict=True)
    ]
    log = written("".join(dumps))
    changed = [one["scope"] for one in records(log)["passes"] if one["status"] == "changed"]
    assert re.findall(r"@\w", passes(log)[1]) == changed and {"@a", "@b", "@e"} <= set(changed) and "@c" not in changed


def variant(function, indent=""):
    return "".join(f"{indent}{line}\n" for line in ["module @variant {", f"  func.func private @{function}()", "}"])


def mlir_dumps(*dumps):
    return written("".join(f"// -----// IR Dump After {name} ({name}) //----- //\n{ir}\n" for name, ir in dumps))


def test_a_sibling_module_of_one_name_is_no_renaming(passes, changes, records):
    dumps = [("a", variant("matmul")), ("a", variant("softmax")), ("b", variant("matmul")), ("b", variant("softmax"))]
    log = mlir_dumps(*dumps)
    assert changes(log) == [] and "does not tell which" in passes(log)[1]
    assert [one["status"] for one in records(log)["passes"]] == ["unknown", "unknown", "unchanged", "unchanged"]


def test_siblings_that_only_a_later_dump_shows_to_be_two(changes):
    one, other = "func.func private @f(i32)\n", "func.func private @f(f32)\n"
    whole = f"module {{\n  module @a {{\n    {one}  }}\n  module @b {{\n    {other}  }}\n}}\n\n"
    assert changes(mlir_dumps(("p", one), ("p", other), ("q", whole))) == []


def test_the_only_module_of_its_name_may_be_renamed_within(changes):
    whole = f"module {{\n{variant('old', '  ')}}}\n\n"
    assert changes(mlir_dumps(("a", whole), ("b", variant("new")))) == [("b", "@variant")]


def xla_folder(name, op="multiply", first=0):
    Path(name).mkdir()
    hlo = "HloModule {}\n\nENTRY %main (x: f32[2]) -> f32[2] {{\n  %x = f32[2] parameter(0)\n"
    hlo += "  ROOT %y = f32[2] {}(%x, %x)\n}}\n"
    for number, module in enumerate(["jit_f", "jit_g.7", "jit_f"], first):
        last = op if number == first + 1 else "multiply"
        for suffix, text in {
            "before_optimizations.txt": hlo.format(module, "add"),
            "0000.simplification.after_pipeline-start.before_algsimp.txt": hlo.format(module, "add"),
            "0001.simplification.after_algsimp.before_pipeline-end.txt": hlo.format(module, last),
            "sm_8.0_gpu_after_optimizations.txt": hlo.format(module, last),
            "sm_8.0_gpu_after_optimizations-buffer-assignment.txt": f"allocation {number}\n",
            "obj-file.o": f"\0{name}",
        }.items():
            written(text, f"{name}/module_{number:04}.{module}.{suffix}")
    return name


def test_xla_is_read_by_module_and_in_order(passes, changes):
    assert changes(xla_folder("good")) == [("algsimp", scope) for scope in ("jit_f", "jit_g.7", "jit_f (2)")]
    status, printed = passes("good", xla_folder("again", first=8))
    assert status == 0 and "not XLA's other files" in printed
    status, printed = passes("good", xla_folder("bad", "subtract"))
    assert status == 1 and "after pass 4, algsimp on jit_g.7" in printed


def test_a_module_that_one_xla_run_lacks_is_a_divergence(passes):
    for file in Path(xla_folder("bad")).glob("module_0001*"):
        file.unlink()
    assert passes(xla_folder("good"), "bad")[0] == passes("bad", "good")[0] == 1


def tvm_dump(name, op, function="main", when="After"):
    return (
        f'{when} Running Pass: transform.PassInfo(opt_level=0, name="{name}", required=())\n'
        "# from tvm.script import ir as I\n\n@I.ir_module\nclass Module:\n    @R.function\n"
        f'    def {function}(x: R.Tensor((2,), dtype="float32")):\n        y = R.{op}(x)\n        return y\n\n'
    )


def test_tvm(passes, changes):
    log = tvm_dump("A", "exp", when="Before") + tvm_dump("A", "log") + "done\n" + tvm_dump("Inner", "abs", "folded")
    log += tvm_dump("B", "log") + tvm_dump("C", "sin")
    assert (
        changes(written(log))
        == changes(written(prefixed(log, PREFIXES["github"])))
        == [
            ("A", "module"),
            ("C", "module"),
        ]
    )
    older = "The meta data of the pass - pass name: \\1, opt_level: 0, required passes: []"
    assert changes(written(re.sub(r'transform.*name="(\w+)".*', older, log))) == [("A", "module"), ("C", "module")]
    status, printed = passes(written(log), written(log.replace("R.sin", "R.cos"), "bad.log"))
    assert status == 1 and "pass 4, C on module" in printed
    assert passes(written(log.replace("        return", "warning: slow\n        return", 1)))[0] == 2


def test_machine_code_is_read_as_such(records):
    steps = records(LOGS / "clang.log", "--pass", "twoaddressinstruction")["passes"]
    assert steps[0]["comparisons"][0]["language"] == "mir"


def test_a_change_of_metadata_alone_counts_no_blocks(passes):
    def module(title, body, bound):
        return f"; *** IR Dump After {title} on [module] ***\n; ModuleID = 'm'\n{body}\n!0 = !{{i32 0, i32 {bound}}}\n"

    before = "define i32 @f(ptr %p) {\n  br label %a\n\na:\n  %v = load i32, ptr %p, !range !0\n  ret i32 %v\n}\n"
    after = before.replace("  br label %a\n\na:\n", "")
    log = module("A", before, 5) + f"; *** IR Dump After B on f ***\n{after}" + module("C", after, 6)
    rows = passes(written(log))[1].splitlines()
    assert "-1 block" in rows[1] and "1 op changed" in rows[2] and "block" not in rows[2]


def test_an_objective_c_method_in_machine_code(records):
    text = (LOGS / "clang.log").read_text()
    name = re.search(r"# Machine code for function (\w+)", text)[1]
    log = written(text.replace(f"code for function {name}", "code for function \x01-[Foo bar:]"))
    step = records(log, "--pass", "twoaddressinstruction")["passes"][0]
    assert (step["scope"], step["comparisons"][0]["language"]) == ("@\\01-[Foo bar:]", "mir")


def llvm_log(*dumps, name="edited.log"):
    return written("".join(f"; *** IR Dump After P{n} on {on} ***\n{text}" for n, (on, text) in enumerate(dumps)), name)


def log_of_mlir(*dumps, name="edited.log"):
    return written("".join(f"// -----// IR Dump After P (p) //----- //\n{text}\n" for text in dumps), name)


def llvm_function(name, value=0):
    return f"define i32 @{name}() {{\n  ret i32 {value}\n}}\n"


def llvm_module(*parts):
    return "[module]", "; ModuleID = 'm'\n\n" + "\n".join(parts)


def test_a_call_gains_an_attribute_that_its_function_has(passes):
    function = "; Function Attrs: nounwind\ndefine void @f() #0 {\n  call void @g() #1\n  ret void\n}\n"
    module = f"; ModuleID = 'm'\n\n{function}\nattributes #0 = {{ nounwind }}\nattributes #1 = {{ cold }}\n"
    log = llvm_log(("[module]", module), ("f", function), ("[module]", module.replace("cold", "cold nounwind")))
    status, printed = passes(log, "--diff")
    assert status == 1 and "`nounwind` was added" in printed


def test_private_llvm_globals_exchange_their_data_after_their_user_was_printed(passes):
    function = "define void @f() {\n  call void @g(ptr @.str, ptr @.str.1)\n  ret void\n}\n"
    first, last = (
        f"; ModuleID = 'm'\n\n@.str = private constant i8 {a}\n@.str.1 = private constant i8 {b}\n\n{function}"
        for a, b in ("12", "21")
    )
    status, printed = passes(llvm_log(("[module]", first), ("f", function), ("[module]", last)), "--diff")
    assert status == 1 and "error[constant-changed]" in printed


def test_private_mlir_globals_exchange_their_data_after_their_user_was_printed(passes):
    function = "func.func @f() {\n  x.use @c, @c_0\n}\n"

    def module(values):
        data = (
            f'memref.global "private" @{n} : memref<i8> = dense<{v}>\n'
            for n, v in zip(("c", "c_0"), values, strict=True)
        )
        return "module {\n" + indent("".join(data) + function, "  ") + "}\n"

    status, printed = passes(log_of_mlir(module("12"), function, module("21")), "--diff")
    assert status == 1 and "error[constant-changed]" in printed


def test_a_reference_that_leads_to_another_node_shows_at_the_next_module(passes):
    function = "define void @f(ptr %p) {\n  store i8 0, ptr %p, !alias.scope !0, !noalias !3\n  ret void\n}\n"
    nodes = "!0 = !{!1}\n!1 = distinct !{!1, !2}\n!2 = distinct !{!2}\n!3 = !{HERE}\n!4 = distinct !{!4, !2}\n"
    first, last = (llvm_module(function, nodes.replace("HERE", one)) for one in ("!1, !4", "!4, !1"))
    assert passes(llvm_log(first, ("f", function), last), "--diff")[0] == 1
    assert passes(llvm_log(first, ("f", function), first), "--diff")[0] == 0


@pytest.mark.parametrize(
    ("parts", "message"),
    [
        ([llvm_function("f")], "function @g was removed"),
        ([llvm_function(name) for name in "fgh"], "function @h was added"),
        ([llvm_function("f"), llvm_function("g"), "declare void @h()\n"], "do not diverge"),
        (
            [llvm_function("f"), llvm_function("g"), "; Function Attrs: optnone\n" + llvm_function("h")],
            "do not diverge",
        ),
    ],
)
def test_an_extra_pass_on_the_module_among_passes_on_functions(passes, parts, message):
    alone = [(name, llvm_function(name)) for name in "fg"]
    status, printed = passes(llvm_log(*alone, name="good.log"), llvm_log(*alone, llvm_module(*parts)))
    assert message in printed and status == (message != "do not diverge")


def test_an_output_that_only_one_log_has_adds_no_function(passes):
    changed, unchanged = (f"func.func @{name}() {{\n  return\n}}\n" for name in "fg")
    output = f"\nmodule {{\n{indent(changed + unchanged, '  ')}}}\n"
    assert passes(log_of_mlir(changed, name="good.log"), log_of_mlir(changed + output))[0] == 0


def test_a_nested_module_that_only_one_run_has_is_a_divergence(passes):
    modules = [f"module {{\n  func.func @{name}() {{\n    return\n  }}\n}}\n" for name in "abc"]
    status, printed = passes(log_of_mlir(*modules[:2], name="good.log"), log_of_mlir(*modules))
    assert status == 1 and "@c" in printed


def test_choosing_a_module_chooses_the_passes_on_its_functions(passes):
    old, new = (f"gpu.func @k() {{\n  x.{op} %a\n}}\n" for op in ("old", "new"))
    first, last = (f"module {{\n  gpu.module @kernels {{\n{indent(one, '    ')}  }}\n}}\n" for one in (old, new))
    status, printed = passes(log_of_mlir(first, new, last), "--function", "kernels", "--diff")
    assert status == 1 and "pass 2" in printed


def test_the_data_of_a_chosen_function_counts_after_that_was_printed(passes):
    function = "define ptr @f() {\n  ret ptr @table\n}\n"
    first, last = (llvm_module(f"@table = private constant i8 {n}\n@other = global i8 {n}\n", function) for n in "12")
    status, printed = passes(llvm_log(first, ("f", function), last), "--function", "f", "--diff")
    assert status == 1 and "1 error in @table" in printed


@pytest.mark.parametrize("name", ["ignored", "invalidated"])
def test_a_function_may_be_named_like_the_end_of_a_banner(passes, name):
    good, bad = (llvm_log((name, llvm_function(name, value)), name=f"{value}.log") for value in (1, 2))
    status, printed = passes(good, bad)
    assert status == 1 and "error[constant-changed]" in printed


def test_a_link_to_a_folder_of_dumps_is_followed_once(records):
    for folder in ("dumps/1", "elsewhere"):
        Path(folder).mkdir(parents=True)
        written(llvm_function("f", len(folder)), f"{folder}/1_pass.ll")
    for link, target in (("2", "../elsewhere"), ("latest", "1"), ("up", "..")):
        Path("dumps", link).symlink_to(target)
    assert [one["status"] for one in records("dumps", "--all")["passes"]] == ["unknown", "changed"]
