"""The shipped converters, on what the real frameworks save."""

import os
import subprocess
import sys

import pytest
from repository import Folder

from irgitdiff.convert.frameworks import _rounded_numbers

SAVERS = {
    "stablehlo": """
        import jax
        exported = jax.export.export(jax.jit(lambda x: x * factor))(jax.ShapeDtypeStruct((4,), "float32"))
        open(file, "wb").write(exported.mlir_module_serialized)
    """,
    "tvm": """
        import numpy, tvm
        from tvm import relax
        builder, x = relax.BlockBuilder(), relax.Var("x", tvm.script.relax.Tensor((4,), "float32"))
        with builder.function("main", [x]):
            builder.emit_func_output(builder.emit(x * relax.const(numpy.full(4, factor, "float32"))))
        open(file, "w").write(tvm.ir.save_json(builder.get()))
    """,
    "paddle": """
        import paddle
        paddle.enable_static()
        with paddle.static.program_guard(program := paddle.static.Program()):
            paddle.nn.functional.leaky_relu(paddle.static.data("x", [4], "float32"), factor)
        paddle.base.core.serialize_pir_program(program, file)
    """,
}


@pytest.mark.parametrize(("framework", "language"), [("stablehlo", "mlir"), ("tvm", "tvmscript"), ("paddle", "pir")])
def test_a_change_in_the_seventh_digit_is_found(tmp_path, framework, language):
    variable = f"IRGITDIFF_TEST_{framework.upper()}"
    if not (python := os.environ.get(variable)):
        pytest.skip(f"needs {variable} to name a Python that has the framework, which is too large to install here")
    factors = {"a.json": 0.5, "b.json": 0.5000001}
    saver = f"for file, factor in {factors}.items():{SAVERS[framework]}"
    subprocess.run([python, "-c", saver], cwd=tmp_path, check=True)
    folder, flag = Folder(tmp_path), f"--framework={framework}={python}"
    [file] = folder.json("diff", flag, *factors)["files"]
    assert (file["language"], file["verdict"], len(file["mismatches"])) == (language, "different", 1)
    assert f"read with the {framework} converter" in file["notices"][0]
    assert f"--framework {framework}" in " ".join(folder.irgitdiff("diff", *factors).stdout.split())


def test_only_numbers_that_paddle_rounds_get_a_line():
    numbers = [("0.a_f32", 0.10000000149011612), ("0.a_f64", 0.1), ("0.a_f64", 0.1000001)]
    op = {"#": "1.full", "A": [{"N": "value", "AT": {"#": kind, "D": number}} for kind, number in numbers]}
    assert list(_rounded_numbers({"ops": [op]})) == ["Exact value of full: 0.1000001 for 0.1"]


def test_a_missing_framework_is_named(tmp_path):
    folder = Folder(tmp_path).write({name: f'{{"base_code": "{name}"}}' for name in "ab"})
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", tmp_path / "bare"], check=True)
    [file] = folder.json("diff", "--framework=paddle=bare/bin/python", "a", "b")["files"]
    assert "No module named 'paddle'" in file["mismatches"][0]["message"]
