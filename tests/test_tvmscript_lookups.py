"""A name that the file looks up is content."""

import pytest
from comparing import compare

from irgitdiff.cli import main

MODULE = """\
@I.ir_module
class Mod:
    @T.prim_func
    def fill(buffer: T.Buffer((4,))):
        T.func_attr({"global_symbol": "tile"})
        for i in range(4):
            with T.sblock("tile"):
                buffer[i] = 0

    @R.function
    def main(weight: R.Tensor(("rows",)), x: R.Tensor(("rows",))):
        ATTRIBUTES
        hidden = R.subtract(weight, x)
        return hidden
"""
NAMES = {"weight": "weight", "x": "x:", "rows": "rows", "hidden": "hidden", "tile": 'tile")', "buffer": "buffer"}
PARAMETERS = {"weight", "x", "buffer"}


def renamed(name):
    if name == "x":
        return MODULE.replace("x:", "y:").replace("x)", "y)")
    return MODULE.replace(NAMES[name], f"new_{NAMES[name]}")


@pytest.mark.parametrize(
    ("python", "attributes", "counting"),
    [
        ("", "", set()),
        ('"""About the weight."""\nweight = x = 1\nrun(Mod, weight)', "", set()),
        ('from t import BindParams\nBindParams("main", {"weight": ones})(Mod)', "", {"weight"}),
        ('BindParams("main", dict(weight=ones))(Mod)', "", {"weight"}),
        ("Mod['main'].bind_params({'weight': ones})", "", {"weight"}),
        ('vm.set_input("main", weight=ones)', "", {"weight"}),
        ('build(Mod, params={"weight": ones})', "", {"weight"}),
        ('BindParams("main", load(path))(Mod)', "", PARAMETERS),
        ('BindParams("main", {f"w{n}": ones for n in ns})(Mod)', "", PARAMETERS),
        ("from t import BindParams as Bind", "", PARAMETERS),
        ("build(Mod, params=loaded)", "", PARAMETERS),
        ('vm.set_input("main", **loaded)', "", PARAMETERS),
        ('BindSymbolicVars({"rows": 4})(Mod)', "", {"rows"}),
        ("BindSymbolicVars(sizes)(Mod)", "", {"rows"}),
        ('shape = ("rows * 2",)', "", {"rows"}),
        ('schedule.get_block("tile")', "", {"tile"}),
        ("schedule.get_sblock(name)", "", {"tile"}),
        ('assert "\\thidden = " in Mod.script()', "", {"hidden"}),
        ("names = [one.name_hint for one in found]", "", set(NAMES)),
        ('names = [one.name for one in Mod["main"].params]', "", set(NAMES)),
        ("", 'R.func_attr({"relax.rewrite_cuda_graph.capture_symbolic_vars": ["rows"]})', {"rows"}),
        ("", 'R.func_attr({"tir_var_upper_bound": dict(rows=8)})', {"rows"}),
        ("", 'R.func_attr({"tir_var_upper_bound": BOUNDS})', {"rows"}),
        ("", 'R.func_attr({"inputs": ["weight"]})', {"weight"}),
        ("", 'R.func_attr({"x": 1, "first": "weight", "kind": "hidden"})', {"weight"}),
        ("", "Mod.fill(buffer=0)", {"buffer"}),
    ],
)
def test_just_the_names_that_may_be_looked_up_count(python, attributes, counting, tmp_path, capsys):
    def whole(module):
        return module.replace("ATTRIBUTES", attributes) + python + "\n"

    def stable(text):
        (tmp_path / "a.ir").write_text(text)
        assert main(["show", "--stable-names", str(tmp_path / "a.ir")]) == 0
        return capsys.readouterr().out

    comparisons = {name: compare(whole(MODULE), whole(renamed(name))) for name in NAMES}
    assert {comparison.language for comparison in comparisons.values()} == {"tvmscript"}
    assert {name for name, comparison in comparisons.items() if not comparison.equal} == counting
    for name in counting:
        assert stable(whole(MODULE)) != stable(whole(renamed(name)))
