"""No changed IR file passes `report` unmentioned: under another name, in a submodule or in a sparse checkout."""

import shlex
import shutil

import pytest
from repository import BEFORE, CHANGED, IRGITDIFF, LFS_POINTER, RENUMBERED, Folder, Repository

from irgitdiff.languages.resemblance import looks_like_ir

LLVM = "define i32 @f(i32 %x) {\n  ret i32 %x\n}\n"
TVMSCRIPT = '"""Expected."""\nfrom tvm.script import tir as T\n\n@T.prim_func\ndef f():\n    T.evaluate(0)\n'
IR = {
    "expected.py": TVMSCRIPT,
    "k.ll.golden": LLVM,
    "globals.txt": "@g = global i32 0\n",
    "k.snap": f"---\nsource: k.rs\n---\n{BEFORE}",
    "generic.out": '"test.op"() : () -> ()\n',
    "declaration": "func.func private @f()\n",
    "windows.txt": "\ufeff" + LLVM.replace("\n", "\r\n"),
    "x.opt": "package p\n\nfn f(x: bits[8]) -> bits[8] {\n  ret y: bits[8] = not(x)\n}\n",
    "k.bitcode": b"BC\xc0\xde\x35\x14\0\0",
    "bytecode": b"ML\xefR\x0d\0\1",
    "k.mlir.zst": b"\x28\xb5\x2f\xfd\0",
}
NOT_IR = {
    "README.md": f"Use it so:\n\n```mlir\n{BEFORE}```\n",
    "guide.rst": "Use it so:\n\n.. code-block:: llvm\n\n    " + LLVM.replace("\n", "\n    ") + "\n",
    "test_pass.py": f'import os\n\nINPUT = """\n{BEFORE}"""\n',
    "PassTest.cpp": f'const char *input = R"IR(\n{LLVM})IR";\n',
    "main.go": "package main\n\nfunc main() {}\n",
    "app.js": "angular.module('app').run(function () {\n});\n",
    "model.py": "y = (\n    self.weight @ x\n)\nsource_filename = 'a'\n",
    "Makefile": "define say\n\t@echo $(1)\nendef\n",
    "logo.png": b"\x89PNG\0",
    "empty": "",
}


def data(content):
    return content if isinstance(content, bytes) else content.encode()


@pytest.mark.parametrize("name", IR | NOT_IR)
def test_what_looks_like_ir(name):
    assert looks_like_ir(data((IR | NOT_IR)[name]), name) == (name in IR)


@pytest.fixture
def repo(tmp_path):
    return Repository(tmp_path / "repo", {"a.mlir": BEFORE, "notes.txt": "old\n"})


def named_in(remark):
    return set(remark.split(": ", 1)[1].partition(";")[0].replace(" and ", ", ").split(", "))


def test_ir_under_another_name_is_named(repo):
    files = IR | NOT_IR | {"huge.txt": LLVM + ";\n" * 600_000, "large.bc.xz": LFS_POINTER.format("a" * 64)}
    repo.commit(files)
    repo.write({name: data(content) + b"\n" for name, content in files.items()})
    repo.write({"k.ll.golden": "Segmentation fault\n"})
    (repo.path / "expected.py").unlink()
    for revisions in ([], ["HEAD~", "HEAD"]):
        report = repo.json("report", *revisions)
        (remark,) = report["remarks"]
        assert not report["files"] and named_in(remark) == files.keys() - NOT_IR.keys() and "--include" in remark
    done = repo.irgitdiff("report", "--fail-on=remark", "--junit=../out.xml")
    assert done.returncode == 1 and "no IR file changed" not in done.stdout + repo.read("../out.xml")
    assert repo.json("report", "--", "README.md", "main.go")["remarks"] == []


def test_untracked_ir_under_another_name_is_named(repo):
    (remark,) = repo.write({"k.golden": LLVM, **NOT_IR}).json("report")["remarks"]
    assert "untracked: k.golden;" in remark


def test_a_file_that_a_pathspec_spells_out_is_compared(repo):
    repo.commit({"sub/k.golden": BEFORE, "sub/[x].txt": "old\n"})
    repo.write({"sub/k.golden": CHANGED, "sub/[x].txt": "new\n"})
    for spelling in (
        "k.golden",
        "../sub/./k.golden",
        ":/sub/k.golden",
        ":(literal)k.golden",
        repo.path / "sub/k.golden",
    ):
        assert repo.verdicts("report", "--", spelling, cwd="sub") == {"sub/k.golden": "different"}
    assert repo.verdicts("report", "sub/[x].txt") == {"sub/[x].txt": "different"}
    assert repo.verdicts("report", "--", "sub") == {}
    repo.write({"new.out": BEFORE, "ignored.out": BEFORE, ".gitignore": "ignored.out\n"})
    assert repo.verdicts("report", "new.out", "ignored.out") == {"new.out": "different", "ignored.out": "different"}
    assert "matches no file" in repo.json("report", "HEAD~", "HEAD", "--", "new.out")["error"]


def with_submodules(folder, *arguments):
    return folder.git("-c", "protocol.file.allow=always", *arguments)


@pytest.fixture
def outer(repo, tmp_path):
    """Its last commit moves the submodule `tests/golden` on."""
    golden = Repository(tmp_path / "golden", {"k.mlir": BEFORE, "deep/r.mlir": BEFORE, "k.out": BEFORE})
    with_submodules(repo, "submodule", "add", golden.path.as_uri(), "tests/golden")
    repo.commit()
    golden.commit({"k.mlir": CHANGED, "deep/r.mlir": RENUMBERED, "k.out": CHANGED})
    with_submodules(repo, "submodule", "update", "--remote")
    repo.commit()
    return repo


IN_SUBMODULE = {"tests/golden/deep/r.mlir": "equal", "tests/golden/k.mlir": "different"}


def test_a_submodule_is_compared(outer):
    outer.git("config", "diff.ignoreSubmodules", "all")
    outer.git("config", "submodule.tests/golden.ignore", "all")
    for revisions in (["HEAD~"], ["HEAD~", "HEAD"], ["--staged", "HEAD~"]):
        assert outer.verdicts("report", *revisions, cwd="tests") == IN_SUBMODULE
    assert "tests/golden/k.out" in outer.json("report", "HEAD~")["remarks"][0]
    assert outer.verdicts("report", "HEAD~2", "HEAD~") == dict.fromkeys(IN_SUBMODULE, "different")
    outer.write({"tests/golden/k.mlir": BEFORE, "tests/golden/new.mlir": BEFORE})
    assert outer.verdicts("report") == {"tests/golden/k.mlir": "different"}
    assert "untracked: tests/golden/new.mlir" in outer.json("report")["remarks"][0]


@pytest.mark.parametrize(
    ("pathspecs", "names"),
    [
        (["golden"], ["deep/r.mlir", "k.mlir"]),
        (["."], ["deep/r.mlir", "k.mlir"]),
        (["golden/k.mlir"], ["k.mlir"]),
        (["golden/k.out"], ["k.out"]),
        (["golden/deep/"], ["deep/r.mlir"]),
        (["*r.mlir"], ["deep/r.mlir"]),
        ([":(glob)golden/*.mlir"], ["k.mlir"]),
        ([":!golden/deep"], ["k.mlir"]),
        ([":!golden"], []),
        (["../a.mlir"], []),
    ],
)
def test_pathspecs_reach_into_a_submodule(outer, pathspecs, names):
    found = outer.verdicts("report", "HEAD~", "HEAD", "--", *pathspecs, cwd="tests")
    assert list(found) == [f"tests/golden/{name}" for name in names]


def test_a_mistyped_path_in_a_submodule_or_a_path_in_a_separate_repository(outer):
    Repository(outer.path / "separate", {"k.mlir": BEFORE}).write({"k.mlir": CHANGED})
    for path in ("tests/golden/q.mlir", "separate", "separate/k.mlir"):
        assert "matches no file" in outer.json("report", "HEAD~", "--", path)["error"]


def test_the_outer_configuration_holds_in_a_submodule(outer):
    outer.write({".irgitdiff.toml": 'include = ["tests/golden/*.out"]\n'})
    assert outer.verdicts("report", "HEAD~") == IN_SUBMODULE | {"tests/golden/k.out": "different"}


def test_a_submodule_of_a_submodule_and_a_moved_one(outer, tmp_path):
    top = Repository(tmp_path / "top")
    with_submodules(top, "submodule", "add", outer.path.as_uri(), "outer")
    with_submodules(top, "submodule", "update", "--init", "--recursive")
    top.commit()
    top.write({"outer/tests/golden/k.mlir": BEFORE})
    assert top.verdicts("report", "--", "outer/tests") == {"outer/tests/golden/k.mlir": "different"}
    outer.git("mv", "tests/golden", "moved")
    assert outer.json("report") == {"schema": 1, "verdict": "equal", "files": [], "remarks": []}


def test_a_submodule_from_a_hook(outer):
    hook = outer.path / ".git/hooks/pre-commit"
    hook.write_text(f"#!/bin/sh\n{shlex.join(IRGITDIFF)} report\n")
    hook.chmod(0o755)
    said = outer.write({"tests/golden/k.mlir": BEFORE, "notes.txt": ""}).run("git", "commit", "-am", "x").stderr
    assert "1 changed file (HEAD to the working tree): 1 different" in said and "remark" not in said


def test_a_submodule_that_is_not_there(outer, tmp_path):
    clone = outer.clone(tmp_path / "clone")
    done = clone.irgitdiff("report", "HEAD~")
    assert done.returncode == 0 and "no IR file changed" not in done.stdout
    assert "the submodule tests/golden was not compared: it is not checked out" in done.stdout
    for pathspec in ("tests", "tests/golden", "tests/golden/k.mlir", "*.mlir"):
        done = clone.irgitdiff("report", "HEAD~", "--", pathspec)
        assert done.returncode == 2 and "git submodule update" in done.stderr
    for pathspecs in (["a.mlir"], ["*.mlir", ":!tests"]):
        assert clone.irgitdiff("report", "--fail-on=remark", "HEAD~", "--", *pathspecs).returncode == 0


def test_a_shallow_submodule_is_fetched(outer, tmp_path):
    clone = outer.clone(tmp_path / "clone")
    with_submodules(clone, "submodule", "update", "--init", "--depth=1")
    assert "--fetch" in clone.json("report", "HEAD~")["remarks"][0]
    assert clone.verdicts("report", "--fetch", "HEAD~") == IN_SUBMODULE


def test_a_removed_submodule_is_named(outer):
    outer.git("rm", "tests/golden")
    assert outer.json("report")["remarks"] == ["the submodule tests/golden was not compared: it was removed"]


@pytest.mark.parametrize(
    ("name", "heading"),
    [(".irgitdiff.toml", ""), ("pyproject.toml", "[tool.irgitdiff]\n"), ("tests/.irgitdiff.toml", "")],
)
def test_a_sparse_checkout_keeps_the_configuration(repo, tmp_path, name, heading):
    settings = heading + 'include = ["*.out"]\nignore-symbols = ["helper"]\n'
    files = ["tests/golden/k.out", "tests/golden/k.mlir"]
    repo.with_driver().commit({name: settings} | dict.fromkeys(files, BEFORE))
    repo.commit(dict(zip(files, [CHANGED, BEFORE.replace("xori", "andi")], strict=True)))
    whole = repo.json("report", "HEAD~")
    assert [file["verdict"] for file in whole["files"]] == ["equal", "different"]
    repo.git("worktree", "add", "--detach", str(tmp_path / "linked"))
    for checkout in (Folder(tmp_path / "linked"), repo):
        checkout.git("sparse-checkout", "init", "--no-cone")
        checkout.git("sparse-checkout", "set", "tests/golden/")
        assert not (checkout.path / name).exists()
        assert checkout.json("report", "HEAD~", cwd="tests/golden") == whole
        assert "no structural change" in checkout.git("diff", "HEAD~")


def test_a_configuration_that_was_deleted_no_longer_applies(repo):
    repo.commit({"tests/.irgitdiff.toml": 'ignore-symbols = ["main"]\n', "tests/k.mlir": BEFORE})
    repo.git("sparse-checkout", "init", "--no-cone")
    repo.git("sparse-checkout", "set", "tests/")
    shutil.rmtree(repo.path / "tests")
    assert repo.write({"tests/k.mlir": CHANGED}).verdicts("report") == {"tests/k.mlir": "different"}
