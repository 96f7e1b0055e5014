"""Finding, checking and applying configuration files."""

import re
from pathlib import Path

import pytest
import tomli
from repository import STORED, Folder

from irgitdiff.cli.output import style_of
from irgitdiff.config.patterns import matches
from irgitdiff.config.project import Project
from irgitdiff.config.schema import KEYS
from irgitdiff.engine import compare_sources
from irgitdiff.errors import IrGitDiffError
from irgitdiff.ir.source import Source
from irgitdiff.reasons import DEFAULT_SEVERITY

REFERENCE = (Path(__file__).parent.parent / "config/reference.toml").read_text()


@pytest.fixture
def top(tmp_path, monkeypatch):
    folder = Folder(tmp_path / "top").write({".git/HEAD": ""})
    monkeypatch.chdir(folder.path)
    return folder


def outcome(project, path="a.mlir"):
    style = style_of(project.values(path))
    return vars(project.settings(path)), (style.context, style.hex_limit, style.elide, style.max_mismatches)


def test_the_reference_holds_the_defaults(top):
    defaults = outcome(Project())
    top.write({".irgitdiff.toml": REFERENCE})
    assert outcome(Project()) == defaults
    assert tomli.loads(REFERENCE)["severity"] == DEFAULT_SEVERITY


def test_the_reference_shows_every_key_and_its_examples_are_valid(top):
    top.write({".irgitdiff.toml": re.sub(r"(?m)^#> ", "", REFERENCE)})
    assert Project().configuration().table.keys() == KEYS.keys()


def test_a_stored_configuration_keeps_its_meaning(top):
    top.write({".irgitdiff.toml": (STORED / "irgitdiff.toml").read_text()})
    project = Project()
    plain, printing = outcome(project)
    assert printing == (2, 64, 16, None)
    assert (plain["language"], plain["rtol"], plain["atol"]) == ("mlir", 1e-5, 0)
    assert (plain["ignored_attributes"], plain["ignored_symbols"]) == ({"struct_name"}, ("!llvm.ident",))
    quantized = project.settings("tests/quantized/a.mlir")
    assert (quantized.atol, quantized.ignored_attributes) == (0.5, {"struct_name", "scale"})
    changed = {"comment-changed": "ignore", "symbol-moved": "error", "op-moved": "remark", "op-reordered": "remark"}
    assert quantized.severity == DEFAULT_SEVERITY | changed
    assert project.settings("expected/a.py").language == "tvmscript"
    assert [project.is_ir(path) for path in ("x/a.golden", "expected/a.py", "a.py")] == [True, True, False]


def test_flags_win(top):
    top.write({".irgitdiff.toml": 'atol = 1\n[[overrides]]\nfiles = ["*"]\natol = 2\n', "other.toml": "atol = 4\n"})
    flags = [{}, {"atol": 3}, {"config": "other.toml"}, {"no-config": True}]
    assert [Project(each).settings("a.mlir").atol for each in flags] == [2, 3, 4, 0]


def test_the_nearest_file_within_the_repository_counts(top, tmp_path, monkeypatch):
    (tmp_path / ".irgitdiff.toml").write_text("atol = 9\n")
    assert Project().settings("a.mlir").atol == 0
    top.write(
        {
            "pyproject.toml": "\ufeff[tool.irgitdiff]\r\natol = 1\r\n",
            "x/.irgitdiff.toml": '[[overrides]]\nfiles = ["/a.mlir"]\natol = 2\n',
            "x/pyproject.toml": "[tool.irgitdiff]\natol = 3\n",
            "y/pyproject.toml": "not TOML, and not about us",
            "z/pyproject.toml": "[tool]\nirgitdiff = { atol = 4 }\n",
        }
    )
    monkeypatch.chdir("y")
    paths = ["../a.mlir", "../x/a.mlir", "../x/deep/a.mlir", "a.mlir", "../z/a.mlir", str(tmp_path / "a.mlir")]
    assert [Project().settings(path).atol for path in paths] == [1, 2, 0, 1, 4, 1]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("contxt = 1", "unknown key 'contxt'; did you mean 'context'?"),
        ("ignore_attributes = []", "did you mean 'ignore-attributes'?"),
        ("context = true", "context: expected a whole number"),
        ("rtol = -1", "rtol: expected a number, 0 or more, not -1"),
        ("include = '*.x'", "include: expected a list"),
        ("include = ['!a']", "negated"),
        ("language = 'lvm'", "language: unknown language 'lvm'; did you mean 'llvm'?"),
        ("severity.op-add = 'ignore'", "severity: unknown reason code 'op-add'; did you mean 'op-added'?"),
        ("severity.op-added = 'warning'", "severity.op-added: unknown severity 'warning'; expected one of error,"),
        ("severity.op-added = []", "unknown severity []"),
        ("[[overrides]]\nfile = ['a']", "overrides[1]: unknown key 'file'; did you mean 'files'?"),
        ("[[overrides]]\natol = 1", "overrides[1]: the key 'files' is missing"),
        ("[overrides]\natol = 1", "overrides: expected [[overrides]] tables"),
        ("[languages.llvm]\nfile = ['a']", "languages.llvm: unknown key 'file'"),
        ("[languages.mine]\npreset = 'swya'", "did you mean 'sway'?"),
        ("\ncontext = ?\n", "line 2"),
        (b"# \xff", "UTF-8"),
        ("a = " + "[" * 5000, "not valid TOML"),
    ],
)
def test_a_mistake_names_the_file_the_key_and_the_nearest_valid_one(top, text, message):
    top.write({".irgitdiff.toml": text})
    with pytest.raises(IrGitDiffError, match=r"^\.irgitdiff\.toml: .*" + re.escape(message)):
        Project().settings("a.mlir")


def test_a_declared_language_takes_its_files(top):
    top.write({".irgitdiff.toml": '[languages.mine]\npreset = "sway"\nfiles = ["*.sw-ir"]\n'})
    project = Project()
    settings = project.settings("a.sw-ir")
    assert project.is_ir("a.sw-ir") and settings.language == "mine" and list(settings.declared) == ["mine"]
    assert project.settings("a.mlir").language is None


@pytest.mark.parametrize(
    ("pattern", "taken", "left"),
    [
        ("*.ir", ["a.ir", "x/y/a.ir"], ["a.irx"]),
        ("x/*.ir", ["x/a.ir"], ["x/y/a.ir", "y/x/a.ir"]),
        ("[^x]*.ir", ["a.ir"], ["x.ir"]),
        ("./a.ir", ["a.ir"], ["x/a.ir"]),
        ("x/", ["x/a", "y/x/z/a"], ["xy/a"]),
        ("x/**", ["x/a", "x/y/a"], ["x", "y/x/a"]),
        ("**/x/**/*.ir", ["x/a.ir", "y/x/z/z/a.ir"], ["y/a.ir"]),
    ],
)
def test_patterns(pattern, taken, left):
    assert [path for path in taken + left if matches(path, [pattern])] == taken


@pytest.mark.parametrize("name", ["hlo", "jaxpr", "mir"])
def test_a_language_may_be_declared_under_the_name_of_a_later_reader(top, name):
    top.write({".irgitdiff.toml": f"[languages.{name}]\nfiles = ['*.toy']\nnames = ['v\\d+']\n"})
    project = Project()
    own, other = (project.settings(file) for file in ("a.toy", "a.txt"))
    assert compare_sources(Source("v1 = one\nret v1\n"), Source("v2 = one\nret v2\n"), own).mismatches == []
    hlo = "ENTRY e {\n  x = f32[] parameter(0)\n}\n"
    assert compare_sources(Source(hlo), Source(hlo.replace("x", "y")), other).equal


def test_a_table_with_only_files_under_such_a_name_still_declares_a_language(top):
    top.write({".irgitdiff.toml": "[languages.hlo]\nfiles = ['*.toy']\n"})
    (found,) = compare_sources(Source("a = one\n"), Source("b = one\n"), Project().settings("a.toy")).mismatches
    assert found.message == "`a` became `b` in one"
