"""Runs the `python` and `console` blocks of the README and the docs, a page at a time, in a copy of examples/.

A `text` block right after a `python` block is what that prints. `--update-expected` rewrites the outputs.
"""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
EXAMPLE = re.compile(
    r"^```console\n(?P<session>.*?)^```$|^```python\n(?P<code>.*?)^```$(?:\n\n```text\n(?P<printed>.*?)^```$)?",
    re.MULTILINE | re.DOTALL,
)
COMMAND = re.compile(r"^\$ ((?:.*\\\n)*.*)\n", re.MULTILINE)
PAGES = [
    page for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))] if EXAMPLE.search(page.read_text("utf-8"))
]


@pytest.fixture
def scratch(tmp_path, monkeypatch):
    """A file is found both as `NAME` and, as from a clone, as `examples/NAME`."""
    for folder in (tmp_path, tmp_path / "examples"):
        shutil.copytree(ROOT / "examples", folder, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}")
    for role in ("AUTHOR", "COMMITTER"):
        monkeypatch.setenv(f"GIT_{role}_NAME", "Test")
        monkeypatch.setenv(f"GIT_{role}_EMAIL", "test@example.com")


def run_session(session):
    """The transcript that the session's commands really give. They share one shell."""
    commands = COMMAND.findall(session)
    assert commands, "a console block needs a `$ command` line"
    script = "".join(f"{command}\nstatus=$?; printf '\\0'; (exit $status)\n" for command in commands)
    done = subprocess.run(["sh", "-c", script], stdout=subprocess.PIPE, stderr=subprocess.STDOUT, encoding="utf-8")
    outputs = done.stdout.split("\0")[:-1]
    return "".join(f"$ {command}\n{output}" for command, output in zip(commands, outputs, strict=True))


def run_test_module(code):
    Path("test_example.py").write_text(code)
    pytest_command = [sys.executable, "-m", "pytest", "--disable-plugin-autoload", "-p", "irgitdiff.pytest_plugin"]
    for options in (["--update-ir"], []):
        done = subprocess.run([*pytest_command, *options, "test_example.py"], capture_output=True, text=True)
        assert done.returncode == 0, done.stdout


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_examples_give_what_the_page_says(page, scratch, capsys, request):
    namespace = {}

    def really(example):
        if example["session"] is not None:
            return f"```console\n{run_session(example['session'])}```"
        if "\ndef test_" in example["code"]:
            run_test_module(example["code"])
        else:
            exec(compile(example["code"], page.name, "exec"), namespace)
        printed = capsys.readouterr().out
        output = "" if example["printed"] is None else f"\n\n```text\n{printed}```"
        return f"```python\n{example['code']}```{output}"

    written = page.read_text("utf-8")
    actual = EXAMPLE.sub(really, written)
    if request.config.getoption("--update-expected") and actual != written:
        page.write_text(actual, "utf-8")
    else:
        assert actual == written
