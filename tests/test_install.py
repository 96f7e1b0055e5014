"""`install` and `uninstall`."""

import os
import shutil
from pathlib import Path

import pytest
from repository import BEFORE, CHANGED, Folder, Repository

from irgitdiff.git.attributes import with_patterns, without_ours


@pytest.fixture
def repo(tmp_path):
    return Repository(tmp_path / "a $repo", {"sub/m.mlir": BEFORE}).write({"sub/m.mlir": CHANGED})


def test_install_is_repeatable_and_uninstall_undoes_it(repo):
    repo.write({".gitattributes": "# ours\r\n*.png binary"}).git("config", "diff.irgitdiff.xfuncname", "^func")
    original = repo.read(".git/config"), repo.read(".gitattributes")

    said = repo.irgitdiff("install", "--textconv", cwd="sub").stdout
    assert all(word in said for word in (".gitattributes", "*.mlir", "diff.irgitdiff.command", "textconv", "difftool"))
    installed = repo.read(".git/config"), repo.read(".gitattributes")
    assert "nothing changed" in repo.irgitdiff("install").stdout
    assert (repo.read(".git/config"), repo.read(".gitattributes")) == installed
    assert "error[op-changed]" in repo.git("diff", env={"PATH": os.path.dirname(shutil.which("git"))})

    assert "unset diff.irgitdiff.command" in repo.irgitdiff("uninstall", cwd="sub").stdout
    assert (repo.read(".git/config"), repo.read(".gitattributes")) == original
    assert "nothing changed" in repo.irgitdiff("uninstall").stdout


def test_install_writes_the_stored_settings(repo, tmp_path):
    repo.irgitdiff("install", "--textconv")
    stored = Repository(tmp_path / "stored").with_driver()
    assert repo.git("config", "--get-regexp", "irgitdiff") == stored.git("config", "--get-regexp", "irgitdiff")
    assert set(stored.read(".git/info/attributes").splitlines()) <= set(repo.read(".gitattributes").splitlines())


def test_a_linked_worktree(repo, tmp_path):
    repo.git("worktree", "add", str(tmp_path / "linked"))
    linked = Folder(tmp_path / "linked").write({"sub/m.mlir": CHANGED})
    linked.irgitdiff("install", cwd="sub")
    assert "error[op-changed]" in linked.git("diff")
    linked.irgitdiff("uninstall")
    assert linked.git("status", "--short") == " M sub/m.mlir\n"


def test_a_bare_repository(repo, tmp_path):
    repo.commit()
    bare = repo.clone(tmp_path / "bare", "--bare")
    bare.irgitdiff("install")
    assert "error[op-changed]" in bare.git("diff", "HEAD~", "HEAD")


def test_global(repo, tmp_path):
    outside = Folder(tmp_path / "outside")
    refused = outside.irgitdiff("install")
    assert refused.returncode == 2 and "not a git repository" in refused.stderr and "--global" in refused.stderr
    assert outside.irgitdiff("install", "--global").returncode == 0
    assert "error[op-changed]" in repo.git("diff")
    assert "uninstall --global" in repo.irgitdiff("uninstall").stdout
    outside.irgitdiff("uninstall", "--global")
    assert "@@" in repo.git("diff")
    assert not (Path(os.environ["HOME"]) / ".config/git/attributes").exists()


def test_global_keeps_the_users_linked_attributes_file(repo, tmp_path):
    real = Folder(tmp_path / "dotfiles").write({"attributes": "*.c diff=cpp\n"})
    link = Path(os.environ["HOME"]) / "mine"
    link.symlink_to(real.path / "attributes")
    repo.git("config", "--global", "core.attributesFile", "~/mine")
    repo.irgitdiff("install", "--global")
    assert link.is_symlink() and "*.c diff=cpp\n" in real.read("attributes")
    assert "error[op-changed]" in repo.git("diff")


def test_a_repositorys_link_is_not_written_through(repo, tmp_path):
    (tmp_path / "precious").write_text("mine\n")
    (repo.path / ".gitattributes").symlink_to(tmp_path / "precious")
    done = repo.irgitdiff("install")
    assert done.returncode == 2 and "symbolic link" in done.stderr
    assert (tmp_path / "precious").read_text() == "mine\n"


def test_which_files_get_the_driver(repo):
    attributes = "*.mlir filter=lfs diff=lfs\nvendor/** -diff\n"
    repo.write({".gitattributes": attributes, ".irgitdiff.toml": 'include = ["*.golden", "dumps/"]\n'})
    repo.irgitdiff("install", "my dump.txt")
    ours = ["a.mlir", "A.MLIR", "x/a.ir", "a.ll", "a.golden", "x/dumps/1.txt", "my dump.txt"]
    answers = repo.git("check-attr", "diff", "--", *ours, "vendor/a.mlir", "a.txt").splitlines()
    assert [answer.split()[-1] for answer in answers] == ["irgitdiff"] * len(ours) + ["unset", "unspecified"]
    assert repo.git("check-attr", "filter", "a.mlir") == "a.mlir: filter: lfs\n"


@pytest.mark.parametrize("text", ["", "a text\n", "a text", "\ufeffa -diff\r\nb text\r\n", "# *.ll diff=irgitdiff\n"])
def test_attributes_come_back_byte_for_byte(text):
    installed, added = with_patterns(text, ["*.ll", "a b"])
    assert added == ["*.ll", '"a b"']
    assert with_patterns(installed, ["*.ll", "a b"]) == (installed, [])
    assert without_ours(installed) == (text, added)


def test_install_wins_back_a_pattern_that_lfs_took():
    text, _ = with_patterns("*.ll diff=irgitdiff\n*.ll filter=lfs diff=lfs\n", ["*.ll"])
    assert text.endswith("diff=lfs\n*.ll diff=irgitdiff\n")
