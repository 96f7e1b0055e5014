"""Real git repositories for tests, and the command as users run it."""

import json
import os
import pty
import re
import shlex
import subprocess
import sys
from pathlib import Path

STORED = Path(__file__).parent / "stored"
IRGITDIFF = [sys.executable, "-m", "irgitdiff"]
GIT_VERSION = tuple(map(int, re.findall(r"\d+", subprocess.check_output(["git", "version"], text=True))[:2]))

BEFORE = """\
func.func @main(%arg0: i32, %arg1: i32) -> i32 {
  %0 = arith.addi %arg0, %arg1 : i32
  %1 = arith.muli %0, %arg1 : i32
  return %1 : i32
}
func.func @helper(%arg0: i64) -> i64 {
  %0 = arith.xori %arg0, %arg0 : i64
  return %0 : i64
}
"""
CHANGED = BEFORE.replace("arith.muli", "arith.subi")
RENUMBERED = BEFORE.replace("%0", "%25").replace("%1", "%26").replace("%arg", "%x")
UNRELATED = "func.func private @other(f32) -> f32\n"
LFS_POINTER = "version https://git-lfs.github.com/spec/v1\noid sha256:{}\nsize 12\n"


def functions(count, op="arith.addi"):
    """Functions that differ from each other, so that a change to each is a mismatch of its own."""
    return "".join(
        f"func.func @f{n}(%a: i{n + 2}) -> i{n + 2} {{\n"
        f"  %0 = {op.format(n)} %a, %a : i{n + 2}\n  return %0 : i{n + 2}\n}}\n"
        for n in range(count)
    )


class Folder:
    """Commands run here with nothing of the caller's environment but its PATH and its scratch HOME."""

    def __init__(self, path):
        self.path = Path(path)
        self.path.mkdir(parents=True, exist_ok=True)
        self.env = {
            "PATH": os.environ["PATH"],
            "HOME": os.environ["HOME"],
            "TERM": "xterm",
            "GIT_CONFIG_NOSYSTEM": "1",
            **{f"GIT_{role}_NAME": "Test" for role in ("AUTHOR", "COMMITTER")},
            **{f"GIT_{role}_EMAIL": "test@example.com" for role in ("AUTHOR", "COMMITTER")},
        }

    def write(self, files):
        for name, content in files.items():
            path = self.path / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content if isinstance(content, bytes) else content.encode("utf-8", "surrogateescape"))
        return self

    def read(self, name):
        return (self.path / name).read_bytes().decode()

    def run(self, *command, env=None, cwd=".", **options):
        streams = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **options}
        environment = self.env | (env or {})
        done = subprocess.run(command, cwd=self.path / cwd, env=environment, encoding="utf-8", timeout=120, **streams)
        assert "Traceback" not in (done.stderr or "")
        return done

    def irgitdiff(self, *arguments, **options):
        return self.run(*IRGITDIFF, *arguments, **options)

    def json(self, command, *arguments, **options):
        return json.loads(self.irgitdiff(command, "--format=json", *arguments, **options).stdout)

    def verdicts(self, command, *arguments, **options):
        report = self.json(command, *arguments, **options)
        assert "error" not in report
        return {file["path"]: file["verdict"] for file in report["files"]}

    def git(self, *arguments, **options):
        done = self.run("git", *arguments, **options)
        assert done.returncode == 0, done.stderr
        return done.stdout

    def on_terminal(self, *command, env=None):
        """All that a terminal would be sent."""
        reader, terminal = pty.openpty()
        environment = self.env | (env or {})
        with subprocess.Popen(command, cwd=self.path, env=environment, stdout=terminal, stderr=terminal):
            os.close(terminal)
            shown = b""
            try:
                while piece := os.read(reader, 65536):
                    shown += piece
            except OSError:
                pass  # How Linux says that the other end is closed.
        os.close(reader)
        return shown.decode()


class Repository(Folder):
    def __init__(self, path, files=None, *options):
        super().__init__(path)
        self.git("init", "--quiet", "--initial-branch=main", *options)
        if files:
            self.commit(files)

    def commit(self, files=None):
        self.write(files or {})
        self.git("add", "--all")
        self.git("commit", "--quiet", "--allow-empty", "--message=change")
        return self.git("rev-parse", "HEAD").strip()

    def clone(self, path, *options):
        self.git("clone", "--quiet", *options, self.path.as_uri(), str(path))
        return Folder(path)

    def with_driver(self, settings="gitconfig"):
        """Set up as an earlier release's `install` left it."""
        with (self.path / ".git/config").open("a") as config:
            config.write((STORED / settings).read_text().replace("PYTHON", shlex.quote(sys.executable)))
        return self.write({".git/info/attributes": (STORED / "gitattributes").read_text()})
