"""`report`, in real repositories."""

import shutil
import sys

import pytest
from junitparser import JUnitXml
from repository import (
    BEFORE,
    CHANGED,
    GIT_VERSION,
    IRGITDIFF,
    LFS_POINTER,
    RENUMBERED,
    UNRELATED,
    Folder,
    Repository,
    functions,
)


@pytest.fixture
def repo(tmp_path):
    return Repository(tmp_path / "repo", {"a.mlir": BEFORE, "sub/b.mlir": BEFORE, "notes.txt": "old\n"})


def test_the_working_tree_and_the_index(repo):
    repo.write({"a.mlir": CHANGED}).git("add", ".")
    repo.write({"a.mlir": RENUMBERED, "sub/b.mlir": CHANGED, "notes.txt": "new\n"})
    assert repo.verdicts("report", cwd="sub") == {"a.mlir": "equal", "sub/b.mlir": "different"}
    assert repo.verdicts("report", "--staged") == {"a.mlir": "different"}


def test_revisions(repo):
    repo.git("switch", "--create", "topic")
    repo.commit({"a.mlir": CHANGED})
    repo.git("switch", "main")
    repo.commit({"sub/b.mlir": RENUMBERED})
    both = {"a.mlir": "different", "sub/b.mlir": "equal"}
    assert repo.verdicts("report", "main", "topic") == both
    assert repo.verdicts("report", "..topic") == both
    assert repo.verdicts("report", "topic") == both
    assert repo.verdicts("report", "main...topic") == {"a.mlir": "different"}


def test_revisions_by_their_parents(repo, tmp_path):
    assert repo.verdicts("report", "HEAD^!") == {"a.mlir": "different", "sub/b.mlir": "different"}
    repo.git("switch", "--create", "topic")
    repo.commit({"a.mlir": CHANGED})
    repo.git("switch", "main")
    repo.commit({"sub/b.mlir": RENUMBERED})
    repo.git("merge", "--no-edit", "topic")
    repo.git("tag", "--annotate", "--message=tag", "v1", "topic")
    for revisions in ("topic^!", "v1^!", "topic^-", "HEAD^-1", "HEAD^-2", "HEAD^@", "^HEAD~ HEAD", "HEAD ^topic"):
        by_git = repo.git("diff", "--name-only", *revisions.split()).split()
        assert by_git and list(repo.verdicts("report", *revisions.split())) == by_git
    assert list(repo.verdicts("report", "HEAD^!")) == ["a.mlir"]
    assert "topic has 1 parent" in fails_with(repo, "topic^-2")
    shallow = repo.clone(tmp_path / "clone", "--depth=1", "--branch=topic")
    assert "git fetch" in fails_with(shallow, "HEAD^!")
    assert list(shallow.verdicts("report", "--fetch", "HEAD^!")) == ["a.mlir"]


def test_pathspecs(repo):
    repo.write({"a.mlir": CHANGED, "sub/b.mlir": CHANGED})
    assert list(repo.verdicts("report", "--", "b.mlir", cwd="sub")) == ["sub/b.mlir"]
    assert list(repo.verdicts("report", "HEAD", "sub")) == ["sub/b.mlir"]
    assert list(repo.verdicts("report", "--", ":!sub")) == ["a.mlir"]


def test_which_files_are_taken(repo):
    names = ["UPPER.MLIR", "by.attribute", "x.golden", "lang/x.txt", "by.flag", "other.txt", "caf\udce9\n:.ir"]
    settings = {
        ".gitattributes": "*.attribute diff=irgitdiff\n",
        ".irgitdiff.toml": 'include = ["*.golden"]\n[languages.mlir]\nfiles = ["lang/*.txt"]\n',
    }
    repo.commit(dict.fromkeys(names, BEFORE) | settings)
    taken = repo.write(dict.fromkeys(names, RENUMBERED)).verdicts("report", "--include", "*.flag")
    assert taken == dict.fromkeys(set(names) - {"other.txt"}, "equal")


def test_renames_are_followed_even_where_git_sees_none(repo):
    repo.commit({"gone.mlir": "func.func private @gone()\n", "sub/b.mlir": CHANGED})
    repo.git("rm", "a.mlir", "gone.mlir")
    repo.git("mv", "sub/b.mlir", "c.mlir")
    repo.write({"renumbered.mlir": RENUMBERED, "new.mlir": UNRELATED}).git("add", ".")
    files = repo.json("report")["files"]
    assert [(file["before_path"], file["path"], [m["reason"] for m in file["mismatches"]]) for file in files] == [
        ("sub/b.mlir", "c.mlir", []),
        ("gone.mlir", "gone.mlir", ["file-removed"]),
        (None, "new.mlir", ["file-added"]),
        ("a.mlir", "renumbered.mlir", []),
    ]


@pytest.mark.parametrize("is_staged", [True, False])
def test_a_renamed_file_is_read_with_its_unstaged_edits(repo, is_staged):
    repo.commit({"old.mlir": functions(8, "test.op")})
    (repo.path / "old.mlir").rename(repo.path / "new.mlir")
    repo.git("add", "--all" if is_staged else "--intent-to-add", ".")
    repo.write({"new.mlir": functions(9, "test.op")})
    (file,) = repo.json("report")["files"]
    assert (file["before_path"], [one["reason"] for one in file["mismatches"]]) == ("old.mlir", ["symbol-added"])


def test_renames_are_followed_past_gits_limit(repo):
    repo.commit({f"old{n}.mlir": functions(8, f"test.op{n}") for n in range(4)})
    repo.git("rm", "old*")
    repo.commit({f"new{n}.mlir": functions(9, f"test.op{n}") for n in range(4)})
    repo.git("config", "diff.renameLimit", "2")
    assert "R" not in repo.git("diff", "--name-status", "HEAD~")
    followed = {file["before_path"]: file["path"] for file in repo.json("report", "HEAD~")["files"]}
    assert followed == {f"old{n}.mlir": f"new{n}.mlir" for n in range(4)}


def test_a_link_is_compared_by_its_target_and_not_followed(repo, tmp_path):
    (tmp_path / "secret").write_text("password\n")
    (repo.path / "a.mlir").unlink()
    (repo.path / "a.mlir").symlink_to(tmp_path / "secret")
    done = repo.irgitdiff("report")
    assert done.returncode == 1 and "symbolic link" in done.stdout and "password" not in done.stdout


def test_untracked_files_are_named(repo):
    done = repo.write({"new.mlir": BEFORE, "new.txt": ""}).irgitdiff("report", cwd="sub")
    assert done.returncode == 0
    assert "untracked: new.mlir;" in done.stdout


@pytest.mark.parametrize(
    ("name", "text"),
    [
        (".irgitdiff.toml", 'ignore-symbols = ["main"]\n'),
        ("pyproject.toml", '[tool.irgitdiff]\nseverity = { op-changed = "ignore" }\n'),
    ],
)
def test_a_configuration_cannot_hide_its_own_change_in_silence(repo, name, text):
    repo.write({"a.mlir": CHANGED, name: text})
    untracked = repo.json("report", "--", "a.mlir")
    repo.commit()
    committed = repo.json("report", "HEAD~", "HEAD", "--", "a.mlir")
    for report in (untracked, committed):
        assert report["verdict"] == "equal" and report["files"][0]["ignored"]
        assert name in report["remarks"][0]
    assert repo.irgitdiff("report", "HEAD~", "--fail-on=remark").returncode == 1


def test_only_our_settings_are_remarked_on(repo):
    repo.commit({"pyproject.toml": "[tool.irgitdiff]\ncontext = 2\n", ".gitattributes": "*.x diff=irgitdiff\n"})
    repo.write({"pyproject.toml": "[tool.other]\n[tool.irgitdiff]\ncontext = 2\n", ".gitattributes": "*.x text\n"})
    (remark,) = repo.json("report")["remarks"]
    assert ".gitattributes" in remark and "pyproject" not in remark


def test_before_the_first_commit(tmp_path):
    repo = Repository(tmp_path / "new").write({"a.mlir": BEFORE})
    repo.git("add", ".")
    assert repo.verdicts("report", "--staged") == {"a.mlir": "different"}


@pytest.mark.parametrize(
    "option",
    [
        "--object-format=sha256",
        pytest.param("--ref-format=reftable", marks=pytest.mark.skipif(GIT_VERSION < (2, 45), reason="needs git 2.45")),
    ],
)
def test_other_repository_formats(tmp_path, option):
    repo = Repository(tmp_path / "repo", {"a.mlir": BEFORE}, option)
    repo.git("update-index", "--index-version=4")
    repo.commit({"a.mlir": CHANGED})
    assert repo.verdicts("report", "HEAD~...main") == {"a.mlir": "different"}
    assert repo.write({"a.mlir": RENUMBERED}).verdicts("report", "HEAD~") == {"a.mlir": "equal"}


def test_a_bare_repository(repo, tmp_path):
    repo.commit({"a.mlir": CHANGED})
    assert repo.clone(tmp_path / "bare", "--bare").verdicts("report", "HEAD~..") == {"a.mlir": "different"}


@pytest.mark.parametrize("revisions", ["HEAD~", "origin/old", "origin/old...HEAD"])
def test_a_shallow_clone_is_told_what_to_fetch(repo, tmp_path, revisions):
    repo.git("branch", "old")
    repo.commit({"a.mlir": CHANGED})
    clone = repo.clone(tmp_path / "clone", "--depth=1")
    for _ in range(2):
        if (done := clone.irgitdiff("report", revisions)).returncode == 2:
            clone.git(*done.stderr.partition("'git ")[2].partition("'")[0].split())
    assert clone.verdicts("report", revisions) == {"a.mlir": "different"}


def test_fetching_keeps_a_full_clone_full(repo, tmp_path):
    clone = repo.clone(tmp_path / "clone")
    assert clone.verdicts("report", "--fetch", repo.commit({"a.mlir": CHANGED})) == {"a.mlir": "different"}
    assert clone.git("rev-parse", "--is-shallow-repository") == "false\n"


def test_a_partial_clone_downloads_what_it_lacks_at_once(repo, tmp_path):
    repo.git("config", "uploadpack.allowFilter", "true")
    repo.commit({"a.mlir": CHANGED, "sub/b.mlir": RENUMBERED, "notes.txt": "new\n"})
    clone = repo.clone(tmp_path / "clone", "--filter=blob:none")
    packs = set(clone.path.glob(".git/objects/pack/*.pack"))
    assert clone.verdicts("report", "HEAD~") == {"a.mlir": "different", "sub/b.mlir": "equal"}
    assert len(set(clone.path.glob(".git/objects/pack/*.pack")) - packs) == 1


def test_filtered_files_are_compared_as_they_are_checked_out(repo):
    for direction in ("clean", "smudge"):
        repo.git("config", f"filter.scramble.{direction}", "tr a-z n-za-m")
    repo.commit({".gitattributes": "/c.mlir filter=scramble\n", "c.mlir": BEFORE})
    assert repo.write({"c.mlir": RENUMBERED}).verdicts("report", cwd="sub") == {"c.mlir": "equal"}


@pytest.mark.skipif(not shutil.which("git-lfs"), reason="needs Git LFS")
def test_git_lfs(tmp_path):
    repo = Repository(tmp_path / "repo")
    repo.git("lfs", "install", "--local")
    repo.git("lfs", "track", "*.mlir")
    repo.commit({"a.mlir": BEFORE})
    repo.commit({"a.mlir": RENUMBERED})
    assert repo.verdicts("report", "HEAD~", "HEAD") == {"a.mlir": "equal"}
    repo.irgitdiff("install")
    assert "no structural change" in repo.git("diff", "HEAD~")
    shutil.rmtree(repo.path / ".git/lfs/objects")
    assert "git lfs fetch" in repo.irgitdiff("report", "HEAD~", "HEAD").stderr


def fails_with(folder, *arguments):
    """Trouble is exit status 2, one message and a JUnit error."""
    done = folder.irgitdiff("report", "--junit=out.xml", "--fail-on=never", *arguments)
    assert done.returncode == 2 and done.stderr.count("\n") == 1
    assert JUnitXml.fromfile(str(folder.path / "out.xml")).errors == 1
    return done.stderr


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["mian"], "unknown revision 'mian'; did you mean 'main'?"),
        (["0" * 40], "unknown revision"),
        (["HEAD..--output=written"], "unknown revision '--output=written'"),
        (["HEAD:a.mlir"], "unknown revision"),
        (["--", "sbu"], "'sbu' matches no file"),
        (["--staged", "HEAD", "HEAD"], "one revision"),
        (["--language=mlri"], "did you mean 'mlir'?"),
    ],
)
def test_bad_arguments_are_never_a_green_report(repo, arguments, message):
    assert message in fails_with(repo, *arguments)
    assert not (repo.path / "written").exists()


def test_outside_a_repository(tmp_path):
    assert "not a git repository" in fails_with(Folder(tmp_path / "plain"))


def test_without_git(repo):
    repo.env["PATH"] = ""
    assert "cannot run git" in fails_with(repo)


def test_a_git_that_is_too_old_is_named(repo, tmp_path):
    old = Folder(tmp_path / "bin").write({"git": "#!/bin/sh\necho git version 2.25.1\n"})
    (old.path / "git").chmod(0o755)
    repo.env["PATH"] = str(old.path)
    assert "needs git 2.30 or later, and the git on the PATH is 2.25" in fails_with(repo)


def test_a_missing_object_spares_the_other_files(repo):
    repo.commit({"a.mlir": CHANGED, "sub/b.mlir": RENUMBERED})
    oid = repo.git("rev-parse", "HEAD:a.mlir")
    (repo.path / ".git/objects" / oid[:2] / oid[2:-1]).unlink()
    assert "cannot read b/a.mlir" in fails_with(repo, "HEAD~", "HEAD")
    assert repo.verdicts("report", "HEAD~", "HEAD", "-j1") == {"a.mlir": "error", "sub/b.mlir": "equal"}


def test_an_lfs_pointer_says_what_to_fetch(repo):
    assert "git lfs fetch" in fails_with(repo.write({"a.mlir": LFS_POINTER.format("a" * 64)}))


def test_an_unmerged_index(repo):
    repo.git("switch", "--create", "other")
    repo.commit({"a.mlir": CHANGED})
    repo.git("switch", "main")
    repo.commit({"a.mlir": RENUMBERED})
    repo.run("git", "merge", "other")
    assert "a.mlir is unmerged" in fails_with(repo, "--staged")


def test_any_number_of_jobs_gives_the_same_output(repo):
    repo.commit({f"{n}.mlir": BEFORE for n in range(40)})
    repo.write({f"{n}.mlir": (CHANGED, RENUMBERED)[n % 4 > 0] for n in range(40)})
    outputs = {
        (repo.irgitdiff("report", "--format=github", "--junit=out.xml", "--jobs", jobs).stdout, repo.read("out.xml"))
        for jobs in ("1", "3")
    }
    ((text, _),) = outputs
    assert "summary: 40 changed files (HEAD to the working tree): 10 different, 30 equal\n" in text
    assert "\n  30 files only renumbered\ncauses:\n" in text and " at 10 places in 10 files\n" in text


def test_a_progress_bar_on_a_terminal_only(repo):
    repo.write({"a.mlir": CHANGED, "sub/b.mlir": CHANGED})
    assert "] 1/2 files" in repo.on_terminal(*IRGITDIFF, "report")
    assert repo.irgitdiff("report").stderr == ""


def test_no_module_of_the_repository_is_imported(repo):
    repo.write({"git.py": "open('imported', 'w')\n", "a.mlir": CHANGED})
    assert repo.verdicts("report") == {"a.mlir": "different"}
    assert not (repo.path / "imported").exists()


@pytest.mark.parametrize("method", ["fork", "spawn", "forkserver"])
@pytest.mark.parametrize("command", [["report"], ["diff", "old", "new"]])
def test_no_worker_imports_a_module_of_the_repository(repo, tmp_path, method, command):
    (tmp_path / "start.py").write_text(
        "import multiprocessing, sys, irgitdiff.cli\n"
        "if __name__ == '__main__':\n"
        f"    multiprocessing.set_start_method({method!r})\n"
        "    sys.exit(irgitdiff.cli.main())\n"
    )
    repo.commit({f"{folder}/{name}.mlir": BEFORE for folder in ("old", "new") for name in "ab"})
    repo.write({"new/a.mlir": RENUMBERED, "new/b.mlir": RENUMBERED})
    trap = f"open({str(tmp_path / 'imported')!r}, 'w')\n"
    repo.write({f"{name}.py": trap for name in ("types", "multiprocessing", "signal", "irgitdiff", "git")})
    done = repo.run(sys.executable, "-E", "../start.py", *command, "--jobs=2")
    assert done.returncode == 0 and "2 files only renumbered" in done.stdout
    assert not (tmp_path / "imported").exists()


def test_a_killed_worker_is_an_error_and_no_hang(repo):
    script = (
        "import multiprocessing, os, sys, irgitdiff.cli, irgitdiff.engine as engine\n"
        "multiprocessing.set_start_method('fork')\n"
        "engine.compare_sources = lambda *_: os.kill(os.getpid(), 9)\n"
        "sys.exit(irgitdiff.cli.main())\n"
    )
    done = repo.write({"a.mlir": CHANGED, "sub/b.mlir": CHANGED}).run(sys.executable, "-c", script, "report", "-j2")
    assert done.returncode == 2 and "a worker process died" in done.stderr
