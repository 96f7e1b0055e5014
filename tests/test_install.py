"""`install` and `uninstall`."""

import os
import re
import shutil
import site
import subprocess
import sys
from pathlib import Path

import pytest
from repository import BEFORE, CHANGED, RENUMBERED, STORED, Folder, Repository

import irgitdiff
from irgitdiff.git.attributes import AttributesFile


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


def test_install_writes_the_newest_stored_commands(repo, tmp_path):
    """If this fails, keep the samples, and add one of the new format."""
    repo.irgitdiff("install", "--textconv")
    stored = Repository(tmp_path / "stored").with_driver("gitconfig-with-fallback")
    assert repo.git("config", "--get-regexp", "^diff") == stored.git("config", "--get-regexp", "^diff")
    assert set(stored.read(".git/info/attributes").splitlines()) <= set(repo.read(".gitattributes").splitlines())


@pytest.mark.parametrize("settings", [path.name for path in sorted(STORED.glob("gitconfig*"))])
@pytest.mark.parametrize("upgrades", [False, True])
def test_stored_settings_work_and_can_be_upgraded_and_removed(repo, settings, upgrades):
    original = repo.git("config", "--list")
    own = "*.pir diff=irgitdiff\n", "*.mine diff=irgitdiff\n"
    repo.with_driver(settings).write({".gitattributes": repo.read(".git/info/attributes").join(own)})
    (repo.path / ".git/info/attributes").unlink()
    if upgrades:
        assert repo.irgitdiff("install").returncode == 0
        assert "plain lines" in repo.git("config", "diff.irgitdiff.textconv")
    assert "error[op-changed]" in repo.git("diff")
    assert "error[op-changed]" in repo.git("difftool", "--no-prompt", "--tool=irgitdiff")
    assert "for *.pir *.mine" in repo.irgitdiff("uninstall").stdout
    assert (repo.git("config", "--list"), repo.read(".gitattributes")) == (original, "".join(own))


def test_flags_that_the_user_added_outlast_another_install(repo):
    command = repo.with_driver().git("config", "diff.irgitdiff.command").strip().removesuffix("--")
    repo.git("config", "diff.irgitdiff.command", f"{command}--severity op-changed=remark --")
    repo.irgitdiff("install")
    assert "nothing changed" in repo.irgitdiff("install").stdout
    assert "remark[op-changed]" in repo.git("diff")


@pytest.mark.parametrize(
    "text",
    ["", "*.mlir diff=irgitdiff\n", "*.x  diff=irgitdiff\n*.ll diff=irgitdiff\n*.ll diff=lfs\n", "\ufeff"],
)
def test_uninstall_keeps_what_the_user_wrote(repo, text):
    repo.write({".gitattributes": text}).git("config", "diff.irgitdiff.textconv", "cat")
    repo.irgitdiff("install", "a b")
    repo.irgitdiff("install", "*.golden")
    later = "*.later diff=irgitdiff\n" * bool(text.strip("\ufeff"))
    repo.write({".gitattributes": repo.read(".gitattributes") + later}).irgitdiff("uninstall")
    assert repo.read(".gitattributes") == text + later
    assert repo.git("config", "--get-regexp", "irgitdiff") == "diff.irgitdiff.textconv cat\n"


def test_uninstall_keeps_the_lines_that_came_with_a_clone(repo, tmp_path):
    repo.irgitdiff("install")
    repo.commit()
    clone = repo.clone(tmp_path / "clone")
    clone.irgitdiff("install")
    clone.irgitdiff("uninstall")
    assert clone.git("status", "--short") == ""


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


def drivers(repo, *paths):
    return [answer.split()[-1] for answer in repo.git("check-attr", "diff", "--", *paths).splitlines()]


@pytest.mark.parametrize(
    "rules",
    [
        "vendor/** -diff\n*.ll diff=cpp\n",
        "* diff=cpp\nvendor/** -diff\n**/*.ll filter=lfs diff=lfs\n",
        "[attr]generated -diff\nvendor/** generated\n",
        "*.ll diff=irgitdiff\n*.ll diff=lfs\nvendor/*.mlir binary\n*.LL diff=cpp",
    ],
)
def test_exceptions_still_win(repo, rules):
    assert repo.write({".gitattributes": rules}).irgitdiff("install").returncode == 0
    assert drivers(repo, "vendor/a.mlir", "a.mlir", "a.ll") == ["unset", "irgitdiff", "irgitdiff"]


def test_an_extension_without_diffs_is_taken_only_on_request(repo):
    assert "kept your rule that *.ir" in repo.write({".gitattributes": "*.ir binary\n"}).irgitdiff("install").stdout
    assert drivers(repo, "a.ir", "a.ll") == ["unset", "irgitdiff"]
    repo.irgitdiff("install", "*.ir")
    assert drivers(repo, "a.ir") == ["irgitdiff"]


def test_a_stronger_rule_is_no_success(repo):
    done = repo.write({".git/info/attributes": "*.ll diff=cpp\n"}).irgitdiff("install")
    assert done.returncode == 2 and "diff=irgitdiff to *.ll;" in done.stderr and "now uses" not in done.stdout
    said = repo.irgitdiff("install", "--global").stdout
    assert "not in effect in this repository" in said and "now uses" not in said


def test_attributes_that_a_sparse_checkout_left_out_are_not_replaced(repo):
    repo.commit({".gitattributes": "*.png binary\n"})
    repo.git("sparse-checkout", "init", "--no-cone")
    repo.git("sparse-checkout", "set", "sub/")
    assert "sparse checkout" in repo.irgitdiff("install").stderr
    assert not (repo.path / ".gitattributes").exists()


@pytest.mark.parametrize("place", [".config/git/config", "included"])
def test_global_finds_the_attributes_file_wherever_it_is_set(repo, scratch_home, place):
    home = Folder(scratch_home).write({".gitconfig": "[include]\npath = included\n"})
    home.write({place: "[core]\nattributesFile = ~/mine\n"})
    repo.git("config", "core.attributesFile", str(repo.path / "local"))
    repo.irgitdiff("install", "--global")
    repo.git("config", "--unset", "core.attributesFile")
    assert "error[op-changed]" in repo.git("diff") and "*.mlir" in home.read("mine")


def test_global_settings_are_found_in_either_file(repo, scratch_home):
    home = Folder(scratch_home).write({".config/git/config": ""})
    repo.irgitdiff("install", "--global")
    home.write({".gitconfig": ""})
    repo.irgitdiff("uninstall", "--global")
    assert home.read(".config/git/config") == "" and drivers(repo, "a.ll") == ["unspecified"]


@pytest.mark.parametrize("path", [os.devnull, "relative"])
def test_global_with_an_attributes_file_that_cannot_work(repo, path):
    repo.git("config", "--global", "core.attributesFile", path)
    done = repo.irgitdiff("install", "--global")
    assert done.returncode == 2 and "core.attributesFile" in done.stderr


@pytest.mark.parametrize("text", ["", "a text\n", "a text", "\ufeffa -diff\r\nb text\r\n", "# *.ll diff=irgitdiff\n"])
def test_attributes_come_back_byte_for_byte(text):
    patterns = ["*.ll", '"a b"']
    attributes = AttributesFile(text)
    assert attributes.add(patterns) == patterns
    attributes = AttributesFile(attributes.text)
    assert attributes.add(patterns) == []
    assert (attributes.remove(patterns), attributes.text) == (patterns, text)


@pytest.fixture(params=["moved", "uninstalled"])
def orphaned(request, repo, tmp_path):
    """The repository, installed into from an environment that has lost irgitdiff since."""
    environment = tmp_path / "it's an $env"
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", environment], check=True)
    link = next(environment.glob("lib/*/site-packages")) / "link.pth"
    link.write_text("\n".join([str(Path(irgitdiff.__file__).parent.parent), *site.getsitepackages()]))
    repo.commit({"n.mlir": BEFORE, "z.txt": "old\n"})
    repo.write({"n.mlir": RENUMBERED, "sub/m.mlir": BEFORE, "z.txt": "new\n"})
    repo.run(environment / "bin/python", "-m", "irgitdiff", "install", "--textconv")
    assert "error[op-changed]" in repo.git("diff")
    if request.param == "moved":
        environment.rename(tmp_path / "elsewhere")
    else:
        link.unlink()
    repo.env["TMPDIR"] = str(tmp_path)
    return repo


def test_without_its_environment_git_gives_one_message_and_plain_lines(orphaned):
    commands = [["diff"], ["log", "-p"], ["log", "-p", "--ext-diff"], ["blame", "HEAD", "sub/m.mlir"]]
    for command in (*commands, ["difftool", "-y", "-t", "irgitdiff"], ["difftool", "-d", "-t", "irgitdiff"]):
        done = orphaned.run("git", *command)
        assert done.returncode == 0 and "arith.subi" in done.stdout
        assert done.stderr.count("\n") == 1 and "irgitdiff install" in done.stderr
    plain = orphaned.git("diff", "--no-ext-diff", "--no-textconv")
    without_ids = [re.sub(r"(?m)^index .*\n", "", text) for text in (orphaned.git("diff"), plain)]
    assert without_ids[0] == without_ids[1]

    orphaned.git("config", "diff.irgitdiff.trustExitCode", "true")
    assert orphaned.git("diff").endswith("+new\n")
    assert orphaned.run("git", "diff", "--exit-code", "n.mlir").returncode == 1
    orphaned.irgitdiff("install")
    assert "error[op-changed]" in orphaned.git("diff") and not orphaned.run("git", "log", "-p").stderr
