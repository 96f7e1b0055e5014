import subprocess
import sys

import pytest
from carets import function

PYTEST = [sys.executable, "-m", "pytest", "--disable-plugin-autoload", "-p", "irgitdiff.pytest_plugin"]
GOLDEN = "// written by a person\n" + function("%sum = arith.addi %a, %b : i32")
RENUMBERED = function("%0 = arith.addi %a, %b : i32")
CHANGED = RENUMBERED.replace("addi", "muli")


@pytest.fixture
def run(tmp_path):
    def run_checks(*checks, update=False):
        tests = [f"def test_{number}(golden_ir):\n    golden_ir(*{check!r})\n" for number, check in enumerate(checks)]
        (tmp_path / "test_it.py").write_text("".join(tests))
        return subprocess.run(PYTEST + ["--update-ir"] * update, cwd=tmp_path, capture_output=True, text=True).stdout

    for name in ("same.mlir", "other.mlir"):
        (tmp_path / name).write_text(GOLDEN)
    return run_checks


def test_without_the_flag_only_real_changes_fail_and_nothing_is_written(run, tmp_path):
    output = run((RENUMBERED, "same.mlir"), (CHANGED, "other.mlir"), (CHANGED, "missing.mlir"))
    assert "2 failed, 1 passed" in output
    assert "^^^^^^^^^^" in output and "missing.mlir does not exist" in output and "--update-ir" in output
    assert (tmp_path / "other.mlir").read_text() == GOLDEN
    assert not (tmp_path / "missing.mlir").exists()


def test_update_rewrites_only_what_really_changed(run, tmp_path):
    output = run((RENUMBERED, "same.mlir"), (CHANGED, "other.mlir"), (CHANGED,), update=True)
    assert "3 passed" in output
    assert "updated golden/test_it/test_2.ir\nupdated other.mlir\n" in output
    written = [(tmp_path / name).read_text() for name in ("same.mlir", "other.mlir", "golden/test_it/test_2.ir")]
    assert written == [GOLDEN, CHANGED, CHANGED]


def test_two_tests_cannot_take_turns_rewriting_one_golden(run, tmp_path):
    assert "1 failed, 1 passed" in run((RENUMBERED, "same.mlir"), (CHANGED, "same.mlir"), update=True)
    assert (tmp_path / "same.mlir").read_text() == GOLDEN


def test_the_projects_configuration_applies(run, tmp_path):
    (tmp_path / "pyproject.toml").write_text('[tool.irgitdiff]\nignore-attributes = ["tag"]\n')
    assert "1 passed" in run((RENUMBERED.replace("%b :", "%b {tag = 1} :"), "same.mlir"))


def test_long_parameters_give_short_and_distinct_file_names(tmp_path):
    texts = [CHANGED * 10 + ending for ending in ("// one\n", "// two\n")]
    test = f"import pytest\n@pytest.mark.parametrize('ir', {texts!r})\ndef test_it(golden_ir, ir):\n    golden_ir(ir)\n"
    (tmp_path / "test_it.py").write_text(test)
    subprocess.run([*PYTEST, "--update-ir"], cwd=tmp_path, capture_output=True, check=True)
    assert sorted(path.read_text() for path in tmp_path.glob("golden/test_it/*.ir")) == texts


def pytest_output(folder, test, *options):
    (folder / "test_it.py").write_text(test)
    return subprocess.run([*PYTEST, *options], cwd=folder, capture_output=True, text=True).stdout


@pytest.mark.parametrize("existing", [None, GOLDEN])
def test_workers_cannot_each_have_their_own_golden(tmp_path, existing):
    if existing:
        (tmp_path / "shared.mlir").write_text(existing)
    test = (
        "import pytest\n@pytest.mark.parametrize('op', ['addi', 'muli'])\n"
        f"def test_it(golden_ir, op):\n    golden_ir({RENUMBERED!r}.replace('addi', op), 'shared.mlir')\n"
    )
    output = pytest_output(tmp_path, test, "-p", "xdist.plugin", "-n2", "-v", "--update-ir")
    assert "[gw0]" in output and "[gw1]" in output and "1 failed, 1 passed" in output
    assert "1 failed, 1 passed" in pytest_output(tmp_path, test)


def test_options_are_laid_over_the_configuration(tmp_path):
    (tmp_path / ".irgitdiff.toml").write_text('ignore-attributes = ["tag"]\n')
    (tmp_path / "it.mlir").write_text(function("%c = arith.constant {tag = 1} 1.0 : f32"))
    actual = function("%c = arith.constant {tag = 2} 1.001 : f32")
    options = ["rtol=0.01", "severity={'constant-changed': 'ignore'}", "ignore_symbols='*'", "", "rtol=-1"]
    tests = [f"def test_{n}(golden_ir): golden_ir({actual!r}, 'it.mlir', {one})\n" for n, one in enumerate(options)]
    output = pytest_output(tmp_path, "".join(tests))
    assert "...FF" in output and "rtol: expected a number, 0 or more, not -1" in output


def test_left_out_weights_are_listed_from_the_first_run_on(tmp_path):
    actual = function("%c = arith.constant dense_resource<__elided__> : tensor<9xf32>")
    for options in (["--update-ir"], []):
        output = pytest_output(tmp_path, f"def test_it(golden_ir):\n    golden_ir({actual!r})\n", *options)
        assert "1 passed, 1 warning" in output
        assert "test_it.py:2: IrGitDiffWarning: remark[constant-elided]" in output and "--mlir-elide" in output
