"""`diff`: its operands, options and exit status, and what it does when the world fails it."""

import os
import resource
import shlex
import signal
import subprocess

import pytest
from repository import BEFORE, CHANGED, IRGITDIFF, RENUMBERED, UNRELATED, Folder, functions

from irgitdiff import __version__


@pytest.fixture
def folder(tmp_path):
    files = {"a.mlir": BEFORE, "b.mlir": CHANGED, "c.mlir": RENUMBERED, "d.mlir": "// a comment\n" + BEFORE}
    return Folder(tmp_path / "work").write(files)


@pytest.mark.parametrize(
    ("arguments", "status"),
    [
        (["c.mlir"], 0),
        (["b.mlir"], 1),
        (["b.mlir", "--fail-on", "never"], 0),
        (["d.mlir"], 0),
        (["d.mlir", "--fail-on", "remark"], 1),
        (["c.mlir", "--language", "text"], 1),
        (["b.mlir", "--ignore-symbol", "ma*"], 0),
        (["b.mlir", "--severity", "op-changed=remark", "--hex-limit", "-1", "--elide", "4", "--explain"], 0),
        ([os.devnull], 1),
    ],
)
def test_exit_status(folder, arguments, status):
    done = folder.irgitdiff("diff", "a.mlir", *arguments)
    assert (done.returncode, done.stderr) == (status, "")


def test_json(folder):
    report = folder.json("diff", "a.mlir", "b.mlir")
    (file,) = report["files"]
    (mismatch,) = file["mismatches"]
    assert (report["schema"], file["path"], file["language"], file["verdict"]) == (1, "b.mlir", "mlir", "different")
    assert (mismatch["reason"], mismatch["severity"], mismatch["symbol"]) == ("op-changed", "error", "@main")
    assert mismatch["before"] == mismatch["after"] == [{"line": 3, "column": 8, "end_line": 3, "end_column": 18}]
    assert mismatch["path"].startswith("@main") and "arith.subi" in mismatch["message"]


def test_the_limit_on_mismatches_spares_json(folder):
    folder.write({"a.mlir": functions(5), "b.mlir": functions(5, "test.op{}")})
    few = folder.irgitdiff("diff", "a.mlir", "b.mlir", "--max-mismatches", "2").stdout
    assert "3 more findings" in few and "--max-mismatches all" in few
    folder.write({".irgitdiff.toml": "max-mismatches = 2\n"})
    assert "more mismatches" not in folder.irgitdiff("diff", "a.mlir", "b.mlir", "--max-mismatches", "all").stdout
    assert len(folder.json("diff", "a.mlir", "b.mlir")["files"][0]["mismatches"]) == 5


def test_tolerances_are_opt_in_and_counted(folder):
    constant = "%0 = arith.constant dense<[1.0, {}]> : tensor<2xf32>\n"
    folder.write({"a.mlir": constant.format("2.0"), "b.mlir": constant.format("2.001")})
    assert folder.json("diff", "a.mlir", "b.mlir")["verdict"] == "different"
    for flag in ("--rtol=0.01", "--atol=0.01"):
        (file,) = folder.json("diff", "a.mlir", "b.mlir", flag)["files"]
        assert file["verdict"] == "equal" and file["ignored"]


def test_standard_input_and_process_substitution(folder):
    assert folder.irgitdiff("diff", "a.mlir", "-", input=RENUMBERED).returncode == 0
    assert "<stdin>:3\n" in folder.irgitdiff("diff", "a.mlir", "-", input=CHANGED).stdout
    done = folder.run("bash", "-c", f"{shlex.join(IRGITDIFF)} diff <(cat a.mlir) <(cat b.mlir)")
    assert done.returncode == 1 and "error[op-changed]" in done.stdout


def test_a_c_locale(folder):
    folder.write({"a.mlir": '"a.b"() {s = "é"} : () -> ()\n', "模.MLIR": '"a.b"() {s = "模"} : () -> ()\n'})
    plain = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    done = folder.irgitdiff("diff", "a.mlir", "模.MLIR", env=plain)
    assert done.returncode == 1 and 's = "模"' in done.stdout and "attribute-changed" in done.stdout


def test_colour(folder):
    command = [*IRGITDIFF, "diff", "a.mlir", "b.mlir"]
    assert "\x1b[" in folder.on_terminal(*command)
    assert "\x1b[" not in folder.on_terminal(*command, env={"NO_COLOR": "1"})
    assert "\x1b[" in folder.run(*command, "--color=always", env={"NO_COLOR": "1"}).stdout


def test_folders(folder):
    old = {"same.mlir": BEFORE, "x/1.MLIR": BEFORE, "x/2.mlir": BEFORE, "r.ir": BEFORE, "gone.ir": UNRELATED, "n": "1"}
    new = {"same.mlir": BEFORE, "x/1.MLIR": CHANGED, "x/2.mlir": CHANGED, "r.ir": RENUMBERED, "n": "2"}
    Folder(folder.path / "old").write(old)
    Folder(folder.path / "new").write(new)
    (folder.path / "new/loop").symlink_to(".")
    done = folder.irgitdiff("diff", "old", "new")
    summary = done.stdout.partition("summary: ")[2].splitlines()
    assert done.returncode == 1
    assert summary[0] == "4 changed files: 3 different, 1 equal"
    assert summary[1] == "  2 functions changed: 1 op removed, 2 changed"
    assert summary[2:5] == ["  1 file only renumbered", "  1 file identical", "causes:"]
    assert summary[5].endswith(" at 2 places in 2 files") and summary[6].endswith(" at 1 place in 1 file")
    assert "\nignored: " in done.stdout and "not known to be IR: n;" in done.stdout
    assert folder.verdicts("diff", "old", "new", "--include=n")["n"] == "different"


def test_folders_without_ir_are_not_called_equal(folder):
    done = folder.write({"old/dump.txt": BEFORE, "new/dump.txt": CHANGED}).irgitdiff("diff", "old", "new")
    assert done.returncode == 2 and "--include" in done.stderr


def test_a_file_and_a_folder(folder):
    assert folder.write({"new/a.mlir": CHANGED}).verdicts("diff", "a.mlir", "new") == {"new/a.mlir": "different"}


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("dif a.mlir b.mlir", "unknown command 'dif'; did you mean 'diff'?"),
        ("diff --formt json a.mlir b.mlir", "unknown option '--formt'; did you mean '--format'?"),
        ("diff --format jsno a.mlir b.mlir", "did you mean 'json'?"),
        ("diff --severity op-chnged=ignore a.mlir b.mlir", "did you mean 'op-changed'?"),
        ("diff --severity op-changed=ignored a.mlir b.mlir", "did you mean 'ignore'?"),
        ("diff --rtol nan a.mlir b.mlir", "--rtol: expected a number"),
        ("diff --max-mismatches 0 a.mlir b.mlir", "or 'all'"),
        ("diff --jobs 0 a.mlir b.mlir", "--jobs"),
        ("diff a.mlir", "expected two files"),
        ("diff - -", "only one side"),
        ("diff a.mlir missing.mlir", "cannot read missing.mlir: No such file"),
        ("diff a.mlir b.mlir --junit a.mlir/out.xml", "cannot write a.mlir/out.xml"),
        ("diff --junit= a.mlir b.mlir", "--junit: expected the name of a file"),
        ("show --width=-4 a.mlir", "--width: expected a whole number above 0"),
        ("git-driver", "git calls this command"),
    ],
)
def test_a_mistake_gets_one_message(folder, arguments, message):
    done = folder.irgitdiff(*arguments.split())
    assert done.returncode == 2 and message in done.stderr and done.stderr.count("\n") == 1


def test_help_and_version(folder):
    assert folder.irgitdiff("--version").stdout == f"irgitdiff {__version__}\n"
    assert "report" in folder.irgitdiff("--help").stdout
    assert "--hex-limit" in folder.irgitdiff("help", "diff").stdout


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")
def test_a_full_disk_under_the_output(folder):
    with open("/dev/full", "w") as full:
        done = folder.irgitdiff("diff", "a.mlir", "c.mlir", stdout=full)
    assert (done.returncode, done.stderr) == (2, "irgitdiff: cannot write the output: No space left on device\n")


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")
@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("{} diff a.mlir c.mlir >/dev/full 2>&1", ""),
        ("{} diff a.mlir missing.mlir 2>&-", ""),
        ("{} diff a.mlir c.mlir >&-", "standard output is closed"),
        ("{} diff --help >/dev/full", "cannot write the output"),
        ("GITHUB_STEP_SUMMARY=/dev/full {} diff --format github a.mlir c.mlir", "cannot write /dev/full"),
    ],
)
def test_output_that_is_lost_is_trouble_and_never_a_verdict(folder, command, message):
    done = folder.run("sh", "-c", command.format(shlex.join(IRGITDIFF)))
    assert done.returncode == 2 and message in done.stderr


def test_junit_does_not_overwrite_a_file_that_was_meant_to_be_compared(folder):
    done = folder.irgitdiff("diff", "--junit", "a.mlir", "b.mlir", "c.mlir")
    assert done.returncode == 2 and "a.mlir is not XML" in done.stderr
    assert folder.read("a.mlir") == BEFORE
    for _ in range(2):
        assert folder.irgitdiff("diff", "--junit", "results", "a.mlir", "c.mlir").returncode == 0


def test_a_report_that_cannot_be_finished_leaves_the_old_one(folder):
    names = sorted(os.listdir(folder.write({"out.xml": "old"}).path))
    arguments = ["diff", "a.mlir", "b.mlir", "--junit", "out.xml"]
    done = folder.irgitdiff(
        *arguments,
        env={"PYTHONDONTWRITEBYTECODE": "1"},
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100)),
    )
    assert done.returncode == 2 and "cannot write out.xml" in done.stderr
    assert folder.read("out.xml") == "old" and sorted(os.listdir(folder.path)) == names


def test_a_closed_pipe_keeps_the_verdict_and_the_report(folder):
    reading, writing = os.pipe()
    os.close(reading)
    done = folder.irgitdiff("diff", "a.mlir", "b.mlir", "--junit", "reports/out.xml", stdout=writing)
    os.close(writing)
    assert (done.returncode, done.stderr) == (1, "")
    assert "op-changed" in folder.read("reports/out.xml")


def test_ctrl_c(folder):
    os.mkfifo(folder.path / "slow")
    command = [*IRGITDIFF, "diff", "a.mlir", "slow", "--junit", "out.xml"]
    with (
        subprocess.Popen(
            command,
            cwd=folder.path,
            env=folder.env,
            stderr=subprocess.PIPE,
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        ) as process,
        open(folder.path / "slow", "w"),
    ):
        process.send_signal(signal.SIGINT)
        assert process.communicate()[1] == b"irgitdiff: interrupted\n"
    assert process.returncode == 130 and not (folder.path / "out.xml").exists()


def test_a_file_past_the_limit_is_refused_unread(folder):
    with open(folder.path / "huge.mlir", "wb") as file:
        file.truncate(1 << 36)
    done = folder.irgitdiff("diff", "a.mlir", "huge.mlir")
    assert done.returncode == 2 and "huge.mlir" in done.stderr and "memory" not in done.stderr
