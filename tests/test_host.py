"""The library leaves the process that calls it as it was. Memory is counted in objects, which no machine affects."""

import gc
import subprocess
import sys
import warnings

import pytest

from irgitdiff import compare

# Each run's statements are new, and so many that a few runs fill whatever is kept between them.
PROGRAMS = {
    "mlir": ("func.func @f(%0: i32) {{\n{}}}\n", "  %{next} = arith.addi %{at}, %{at} {{k = {n}}} : i32\n"),
    "llvm": ("define void @f(i32 %v0) {{\n{}  ret void\n}}\n", "  %v{next} = add i32 %v{at}, {n}\n"),
    "tvmscript": ("@T.prim_func\ndef f(A: T.Buffer((8,))):\n{}", "    A[{n}] = T.add(A[{at}], 1)\n"),
    "xls": ("package p\nfn f(v0: bits[8]) -> bits[8] {{\n{}}}\n", "  v{next}: bits[{n}] = add(v{at})\n"),
}
SCRIPT = """
import sys, irgitdiff
frame, statement, is_new = {!r}, {!r}, {!r}
for run in range(16):
    lines = [statement.format(at=at, next=at + 1, n=at + 1000 * run * is_new) for at in range(600)]
    before = frame.format("".join(lines))
    result = irgitdiff.compare(before, before.replace("add", "mul", 1))
    assert result.language != "text" and "error" in result.report()
    print(sys.getallocatedblocks())
"""


@pytest.mark.parametrize("language", PROGRAMS)
def test_memory_stays_flat(language):
    is_new = language in ("tvmscript", "xls")  # the others keep up to two million characters of lines, by design
    script = SCRIPT.format(*PROGRAMS[language], is_new)
    printed = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout
    blocks = list(map(int, printed.split()))
    assert max(blocks) < 1.5 * max(*blocks[:3], 120_000)  # fewer are not worth collecting


@pytest.mark.parametrize("is_enabled", [True, False])
def test_the_collector_and_the_warning_filters_are_left_as_they_were(is_enabled):
    def state():
        has_frozen = gc.get_freeze_count() > 0
        return gc.isenabled(), has_frozen, gc.get_threshold(), sys.getrecursionlimit(), warnings.filters[:]

    script = '@T.prim_func\ndef f():\n    T.f("\\d", 1if A else 2, ' + "1 + " * 4000 + "1)\n"
    (gc.enable if is_enabled else gc.disable)()
    try:
        with warnings.catch_warnings(action="error"):
            before, frozen = state(), gc.get_freeze_count()
            assert compare(script, script + "\n").language == "tvmscript"
            assert state() == before
            assert gc.get_freeze_count() <= frozen  # a frozen object can still be freed
    finally:
        gc.enable()


@pytest.mark.parametrize("freezes", [False, True])
def test_what_the_host_froze_stays_frozen_after_a_large_comparison(freezes):
    frame, statement = PROGRAMS["tvmscript"]
    script = f"""
import gc, irgitdiff
text = {frame!r}.format("".join({statement!r}.format(at=n, n=n) for n in range(5000)))
own = []
gc.freeze() if {freezes} else gc.unfreeze()
result = irgitdiff.compare(text, text.replace("add", "mul", 1))
print(any(one is own for one in gc.get_objects()), any(one is result.mismatches for one in gc.get_objects()))
"""
    printed = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout
    assert printed.split() == [str(not freezes), "True"]
