"""The diff driver, called by real git in every way that git has."""

import os
import shlex
import sys

import pytest
from repository import (
    BEFORE,
    CHANGED,
    GIT_VERSION,
    IRGITDIFF,
    LFS_POINTER,
    RENUMBERED,
    UNRELATED,
    Repository,
    functions,
)

RED = "\x1b[31m"


@pytest.fixture
def repo(tmp_path):
    return Repository(tmp_path / "repo", {"m.mlir": BEFORE, "z.txt": "old\n"}).with_driver("gitconfig-with-fallback")


def header(old="m.mlir", new="m.mlir"):
    return [f"diff --git a/{old} b/{new}", f"--- a/{old}", f"+++ b/{new}"]


def test_a_change_has_carets_and_other_files_keep_their_diff(repo):
    output = repo.write({"m.mlir": CHANGED, "z.txt": "new\n"}).git("diff")
    assert output.splitlines()[:3] == header()
    assert "error[op-changed]" in output and "b/m.mlir:3\n" in output and "^^^^" in output
    assert "\x1b" not in output
    assert output.endswith("-old\n+new\n")


def test_a_renumbered_file_takes_one_line_under_its_header(repo):
    *head, line = repo.write({"m.mlir": RENUMBERED}).git("diff").splitlines()
    assert head == header()
    assert "no structural change" in line


def added(repo):
    repo.write({"n.mlir": UNRELATED})
    return ["diff --git a/n.mlir b/n.mlir", "--- /dev/null", "+++ b/n.mlir"], "file-added"


def deleted(repo):
    repo.git("rm", "m.mlir")
    return ["diff --git a/m.mlir b/m.mlir", "--- a/m.mlir", "+++ /dev/null"], "file-removed"


def renamed(repo):
    repo.git("mv", "m.mlir", "n.mlir")
    return header(new="n.mlir"), "renamed from m.mlir to n.mlir"


def renamed_and_changed(repo):
    repo.git("mv", "m.mlir", "n.txt")
    repo.write({"n.txt": CHANGED})
    return header(new="n.txt"), "op-changed"


def copied(repo):
    repo.write({"n.mlir": BEFORE})
    return header(new="n.mlir"), "copied from m.mlir to n.mlir"


def made_executable(repo):
    (repo.path / "m.mlir").chmod(0o755)
    return header(), "mode changed from 100644 (plain file) to 100755 (executable file)"


def renumbered(repo):
    repo.write({"m.mlir": RENUMBERED})
    return header(), "no structural change"


def made_a_link(repo):
    (repo.path / "m.mlir").unlink()
    (repo.path / "m.mlir").symlink_to("z.txt")
    return ["diff --git a/m.mlir b/m.mlir", "--- a/m.mlir", "+++ /dev/null"], "120000 (symbolic link)"


def submodule(repo):
    Repository(repo.path / "sub.ir", {"x": "x"})
    return ["diff --git a/sub.ir b/sub.ir", "--- /dev/null", "+++ b/sub.ir"], "160000 (submodule)"


def bytecode(repo):
    repo.write({"m.mlir": b"ML\xefR\x0d\0\1\2"})
    return header(), "MLIR bytecode"


def bitcode(repo):
    repo.write({"m.mlir": b"BC\xc0\xde\x35\x14\0\0"})
    return header(), "LLVM bitcode"


def lfs_pointer(repo):
    repo.write({"m.mlir": LFS_POINTER.format("a" * 64)})
    return header(), "Git LFS pointer"


def looks_like_a_patch(repo):
    repo.write({"m.mlir": "@@ -0,0 +1 @@\n+x\nrename to y\n"})
    return header(), "rename to y"


FORMS = [added, deleted, renamed, renamed_and_changed, copied, made_executable, renumbered, made_a_link, submodule]
FORMS += [bytecode, bitcode, lfs_pointer, looks_like_a_patch]


@pytest.mark.parametrize("form", FORMS)
def test_each_form_has_three_header_lines_and_is_no_patch(repo, form):
    lines, phrase = form(repo)
    repo.write({"z.txt": "new\n"}).git("add", "--all")
    output = repo.git("diff", "--cached", "--find-copies-harder")
    assert output.splitlines()[:3] == lines
    assert phrase in output
    assert output.endswith("+new\n")

    repo.git("reset", "--hard")
    for patch in (output, output.partition("diff --git a/z.txt")[0]):
        assert repo.run("git", "apply", input=patch).returncode != 0
    assert repo.git("diff", "--name-only") == ""


def test_the_documented_way_to_a_patch(repo):
    patch = repo.write({"m.mlir": RENUMBERED}).git("diff", "--no-ext-diff", "--no-textconv")
    repo.git("reset", "--hard")
    repo.git("apply", input=patch)
    assert repo.read("m.mlir") == RENUMBERED


def test_an_unmerged_file(repo):
    repo.git("switch", "--create", "other")
    repo.commit({"m.mlir": CHANGED})
    repo.git("switch", "main")
    repo.commit({"m.mlir": RENUMBERED})
    assert repo.run("git", "merge", "other").returncode == 1
    lines = repo.git("diff", "--cached").splitlines()
    assert lines[:3] == header() and lines[3].startswith("unmerged")
    assert "<<<<<<<" in repo.git("diff", "HEAD")


def test_any_file_name(repo):
    names = ["-x.mlir", "--help.mlir", "a b.mlir", 'q"\n\x1b[2J.mlir', "caf\udce9.mlir", "模型.MLIR", "-", "--"]
    repo.write({".git/info/attributes": "* diff=irgitdiff\n"}).commit(dict.fromkeys(names, BEFORE))
    output = repo.write(dict.fromkeys(names, CHANGED)).git("diff", env={"LC_ALL": "C"}, input="")
    assert output.count("error[op-changed]") == len(names)
    assert "\x1b" not in output
    for label in ("b/-x.mlir", "b/a b.mlir", r'"b/q\"\n\033[2J.mlir"', r'"b/caf\351.mlir"', "b/模型.MLIR"):
        assert f"\n+++ {label}\n" in output


def test_two_files_outside_the_index(repo):
    done = repo.write({"n.mlir": CHANGED}).run("git", "diff", "--no-index", "m.mlir", "n.mlir")
    assert done.stdout.splitlines()[:3] == header(new="n.mlir")
    assert "op-changed" in done.stdout and "renamed from" not in done.stdout


def test_eight_arguments(repo):
    sides = ["m.mlir", "0" * 40, "100644", "m.mlir", "0" * 40, "100755"]
    done = repo.irgitdiff("git-driver", "--", "m.mlir", *sides, "n.mlir")
    assert done.returncode == 0 and done.stdout.splitlines()[:3] == header(new="n.mlir")


def test_line_ends_that_git_converts_are_no_change(repo):
    output = repo.write({"m.mlir": RENUMBERED}).git("-c", "core.autocrlf=true", "diff")
    assert "no structural change" in output


def test_a_closed_pipe_is_silent(repo):
    repo.commit({f"{n}.mlir": functions(20) for n in range(3)})
    repo.write({f"{n}.mlir": functions(20, "test.op{}") for n in range(3)})
    reading, writing = os.pipe()
    os.close(reading)
    done = repo.run("git", "diff", stdout=writing)
    os.close(writing)
    assert (done.returncode, done.stderr) == (0, "")


@pytest.mark.parametrize("configuration", ["contxt = 1\n", "[[[", b"\xff\xfe"])
def test_a_broken_configuration_gives_one_message_and_the_text_comparison(repo, configuration):
    done = repo.write({".irgitdiff.toml": configuration, "m.mlir": CHANGED, "z.txt": "new\n"}).run("git", "diff")
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout.splitlines()[:3] == header()
    assert done.stdout.count(".irgitdiff.toml") == 1
    assert "text-changed" in done.stdout and done.stdout.endswith("+new\n")


@pytest.mark.parametrize(("broken", "shown"), [("settings.language != 'text'", "text-changed"), ("1", "--no-ext-diff")])
def test_an_internal_error_does_not_abort_git(repo, tmp_path, broken, shown):
    faulty = tmp_path / "faulty.py"
    faulty.write_text(
        "import sys, irgitdiff.cli, irgitdiff.engine as engine\n"
        "real = engine.compare_sources\n"
        f"engine.compare_sources = lambda a, b, settings: 1 / 0 if {broken} else real(a, b, settings)\n"
        "sys.exit(irgitdiff.cli.main())\n"
    )
    command = f"diff.irgitdiff.command={shlex.join([sys.executable, str(faulty)])} git-driver --"
    output = repo.write({"m.mlir": CHANGED, "z.txt": "new\n"}).git("-c", command, "diff")
    assert output.count("internal error") == 1
    assert shown in output and output.endswith("+new\n")


@pytest.mark.parametrize(("flags", "shown"), [("--severity op-changed=remark", "remark[op"), ("--nonsense", "as text")])
def test_flags_in_the_command(repo, flags, shown):
    command = repo.git("config", "diff.irgitdiff.command").strip().removesuffix("--")
    assert shown in repo.write({"m.mlir": CHANGED}).git("-c", f"diff.irgitdiff.command={command}{flags} --", "diff")


def test_as_an_external_diff_that_was_set_up_by_hand(tmp_path):
    repo = Repository(tmp_path / "plain", {"-m.mlir": BEFORE}).write({"-m.mlir": CHANGED})
    assert "error[op-changed]" in repo.git("diff", env={"GIT_EXTERNAL_DIFF": f"{shlex.join(IRGITDIFF)} git-driver"})


@pytest.mark.parametrize(
    ("options", "env", "colored"),
    [
        (["--paginate"], {}, True),
        (["--no-pager"], {}, True),
        (["--paginate"], {"NO_COLOR": "1"}, False),
        (["--paginate", "-c", "color.ui=false"], {}, False),
        (["--paginate", "-c", "color.pager=false"], {}, False),
        (["--no-pager", "-c", "color.ui=always", "-c", "color.diff=never"], {}, False),
    ],
)
def test_colour_on_a_terminal(repo, options, env, colored):
    shown = repo.write({"m.mlir": CHANGED}).on_terminal("git", *options, "diff", env={"GIT_PAGER": "cat -u", **env})
    assert "op-changed" in shown
    assert (RED in shown, "\x1b" in shown) == (colored, colored)


def test_colour_in_a_pipe_on_request(repo):
    assert RED in repo.write({"m.mlir": CHANGED}).git("-c", "color.ui=always", "diff")


def test_the_terminals_width(repo):
    wide = BEFORE.replace("%arg1 : i32\n  return", f'%arg1 {{note = "{"x" * 300}"}} : i32\n  return')
    repo.commit({"m.mlir": wide})
    repo.write({"m.mlir": wide.replace("muli", "subi")})
    assert max(map(len, repo.git("diff", env={"COLUMNS": "70"}).splitlines())) <= 70
    assert max(map(len, repo.git("diff", env={"COLUMNS": "200"}).splitlines())) > 140


def test_trusting_the_exit_code_never_aborts_any_git(repo):
    repo.git("config", "diff.irgitdiff.trustExitCode", "true")
    assert repo.write({"m.mlir": CHANGED, "z.txt": "new\n"}).git("diff").endswith("+new\n")
    repo.git("config", "--rename-section", "diff.irgitdiff", "diff.other")
    repo.git("config", "diff.irgitdiff.command", repo.git("config", "diff.other.command").strip())
    assert repo.git("diff").endswith("+new\n")


@pytest.mark.skipif(GIT_VERSION < (2, 46), reason="trustExitCode came with git 2.46")
def test_a_trusted_exit_code_gives_the_verdict(repo):
    repo.git("config", "diff.irgitdiff.trustExitCode", "true")
    assert repo.write({"m.mlir": RENUMBERED}).run("git", "diff", "--quiet").returncode == 0
    assert repo.write({"m.mlir": CHANGED}).run("git", "diff", "--exit-code").returncode == 1
    repo.write({"m.mlir": RENUMBERED})
    made_executable(repo)
    assert repo.run("git", "diff", "--exit-code").returncode == 1


def test_log_and_show(repo):
    repo.commit({"m.mlir": CHANGED})
    log = repo.git("log", "-p", "--ext-diff")
    assert "error[op-changed]" in log and "error[file-added]" in log
    assert "error[op-changed]" in repo.git("show", "--ext-diff")


def test_textconv_hides_renumbering_from_log(repo):
    repo.commit({"m.mlir": RENUMBERED.replace("i64 {", "i64 attributes {hot} {")})
    changed = [line for line in repo.git("show", "--format=").splitlines()[4:] if line.startswith(("-", "+"))]
    assert len(changed) == 2 and "hot" in changed[1]


@pytest.mark.parametrize("options", [["--no-prompt"], ["-y", "-t", "irgitdiff"], ["--dir-diff", "-t", "irgitdiff"]])
def test_difftool(repo, options):
    repo.commit({"sub/n.mlir": BEFORE, ".irgitdiff.toml": '[[overrides]]\nfiles = ["sub/*"]\nlanguage = "text"\n'})
    output = repo.write({"m.mlir": CHANGED, "sub/n.mlir": CHANGED}).git("difftool", *options, cwd="sub")
    assert output.count("error[op-changed]") == 1 and output.count("error[text-changed]") == 1
    assert "m.mlir:3\n" in output


def test_the_users_own_difftool_still_gets_ir_files(repo):
    repo.write({"m.mlir": CHANGED})
    assert repo.git("difftool", "-y", "-x", "echo mine").startswith("mine ")
    settings = ["-c", "diff.tool=mine", "-c", "difftool.mine.cmd=echo configured $MERGED"]
    assert repo.git(*settings, "difftool", "-y") == "configured m.mlir\n"


def test_overrides_hold_for_relative_paths(repo):
    repo.commit({"sub/m.mlir": BEFORE, ".irgitdiff.toml": '[[overrides]]\nfiles = ["sub/*"]\nlanguage = "text"\n'})
    assert "text-changed" in repo.write({"sub/m.mlir": CHANGED}).git("diff", "--relative", cwd="sub")


def test_no_module_of_the_repository_is_imported(repo):
    trap = "open('imported', 'w')\n"
    modules = ["irgitdiff/__init__", "re", "tomli", "git", "colorama", "sitecustomize"]
    repo.commit({f"{name}.py": trap for name in modules} | {".irgitdiff.toml": "context = 2\n"})
    assert "op-changed" in repo.write({"m.mlir": CHANGED}).git("diff", env={"PYTHONPATH": ":."})
    assert not (repo.path / "imported").exists()


@pytest.mark.parametrize(
    ("after", "needless"),
    [
        ("m.mlir", ["align.scorer", "align.sketch", "explain.causes", "render.listing"]),
        ("n.mlir", ["config.patterns", "constants", "ir.paths"]),
        (
            "n.mlir",
            ["align.rewrites", "check.reordering", "explain.moves", "explain.renamings", "render.listing.selection"],
        ),
    ],
)
def test_a_diff_imports_only_what_its_change_needs(repo, after, needless):
    command = [sys.executable, "-X", "importtime", "-m", "irgitdiff", "diff", "m.mlir", after]
    imported = repo.write({"n.mlir": CHANGED}).run(*command).stderr.split()
    assert "irgitdiff.engine" in imported
    assert not {f"irgitdiff.{name}" for name in needless}.intersection(imported)


def test_a_small_diff_imports_nothing_slow(repo):
    repo.write({"n.mlir": CHANGED, "pyproject.toml": '[project]\ndependencies = ["irgitdiff"]\n'})
    slow = {"git", "tomli", "numpy", "junit_xml", "json", "subprocess", "typing", "dataclasses", "shutil", "colorama"}
    script = (
        "import sys; old = set(sys.modules); from irgitdiff.cli import main; main(); "
        "print(*set(sys.modules) - old, file=sys.stderr)"
    )
    driver = ["git-driver", "--", "m.mlir", "m.mlir", "0", "100644", "n.mlir", "0", "100644"]
    for arguments in (driver, ["diff", "m.mlir", "n.mlir"]):
        done = repo.run(sys.executable, "-c", script, *arguments)
        assert "op-changed" in done.stdout
        assert not slow & set(done.stderr.split())
