"""GitHub Actions: annotations, the job summary, the base of each event, and the action's script."""

import json
import os
import re
import shlex
import shutil
import sys
from pathlib import Path
from string import Template

import pytest
from repository import BEFORE, CHANGED, RENUMBERED, Folder, Repository, functions

from irgitdiff.render.markdown import render_markdown
from irgitdiff.render.outcome import Outcome, RunOutcome
from irgitdiff.render.style import Style

ROOT = Path(__file__).parent.parent
PYTHON_STAND_IN = """
#include <stdio.h>
extern int status;
int main(int count, char **words) { while (--count) printf("%s ", *++words); return status; }
"""


def commands(log):
    """What GitHub's runner would obey: each command's name, properties and message."""

    def unescaped(text):
        return re.sub("%(25|0D|0A|3A|2C)", lambda escape: chr(int(escape[1], 16)), text)

    found, token = [], None
    for line in re.split(r"\r\n?|\n", log):
        match = re.match(r"\s*::([\w-]+) ?(.*?)::(.*)", line)
        if token:
            token = None if match and match[1] == token else token
        elif match and match[1] == "stop-commands":
            token = match[3]
        elif match:
            properties = dict(pair.split("=", 1) for pair in match[2].split(",") if pair)
            found.append((match[1], {key: unescaped(value) for key, value in properties.items()}, unescaped(match[3])))
        elif "##[" in line:
            found.append((line, {}, ""))
    assert token is None
    return found


@pytest.fixture
def runner(tmp_path):
    """The environment of a step."""
    files = {"GITHUB_STEP_SUMMARY": tmp_path / "summary.md", "GITHUB_OUTPUT": tmp_path / "output"}
    return {"GITHUB_ACTIONS": "true", **{name: str(path) for name, path in files.items()}}


def test_an_annotation_is_on_the_changed_columns_and_escaped(tmp_path, runner):
    name = "sub/a,b:%0A.mlir"
    repo = Repository(tmp_path / "repo", {name: BEFORE}).write({name: RENUMBERED.replace("muli", "subi")})
    done = repo.irgitdiff("report", "HEAD", env=runner, cwd="sub")
    ((level, place, message),) = commands(done.stdout)
    assert (done.returncode, level) == (1, "error")
    assert place.pop("title") == "op-changed in @main"
    assert place == {"file": name, "line": "3", "endLine": "3", "col": "9", "endColumn": "19"}
    assert "%26 = arith.subi %25, %x1" in message and "^^^^" in message


def test_a_deletion_is_annotated_where_it_was(tmp_path):
    before = BEFORE.replace("  return %0", '  "test.gone"() : () -> ()\n  return %0')
    folder = Folder(tmp_path).write({"a.mlir": before, "b.mlir": "\n" * 20 + BEFORE})
    ((_, place, _),) = commands(folder.irgitdiff("diff", "a.mlir", "b.mlir", "--format=github").stdout)
    assert (place["file"], place["line"]) == ("b.mlir", "28")


def test_annotations_fit_the_caps_and_the_summary_has_the_rest(tmp_path, runner):
    repo = Repository(tmp_path / "repo", {"a.mlir": functions(120), "z.mlir": BEFORE})
    repo.write({"a.mlir": functions(120, "test.op{}"), "z.mlir": "// note\n" + CHANGED})
    found = commands(repo.irgitdiff("report", "HEAD", env=runner).stdout)
    assert [level for level, _, _ in found] == ["error"] * 10 + ["warning", "notice"]
    assert found[1][1]["file"] == "z.mlir" and "111 more mismatches" in found[10][2]
    summary = (tmp_path / "summary.md").read_text()
    assert all(f"test.op{n} " in summary for n in range(120))
    assert (tmp_path / "output").read_text() == "verdict=different\nfiles=2\nerrors=121\nremarks=1\n"


@pytest.mark.parametrize("output", ["github", "text", "json", "markdown"])
def test_file_text_is_never_a_command(tmp_path, runner, output):
    name = "##[error]\n::warning::.ir"
    text = "::add-mask::x\n##[group]x\r::endgroup::\n\x1b[2J\n"
    repo = Repository(tmp_path / "repo", {name: "a\n"}).write({name: text, "##[error].ll": ""})
    log = repo.irgitdiff("report", "HEAD", "--format", output, env=runner).stdout
    assert [level for level, _, _ in commands(log)] == (["error", "warning"] if output == "github" else [])
    assert "\x1b" not in log
    if output == "json":
        assert json.loads(log)["files"][0]["path"] == name


def test_file_text_is_never_markdown(tmp_path):
    name = "`<img>`.ir"
    repo = Repository(tmp_path / "repo", {name: "a\n"}).write({name: "````\n<img src=x> @someone\n"})
    markdown = repo.irgitdiff("report", "--format=markdown").stdout
    prose = re.sub(r"(?ms)^(`{3,})text\n.*?^\1$", "", markdown)
    assert " ".join(prose.split()) == "## irgitdiff: the IR changed ### `` `<img>`.ir ``: different"
    assert "`````text" in markdown and "@someone" in markdown


def test_a_job_summary_fits_its_limit_and_shares_it_out():
    run = RunOutcome()
    for number in range(2000):
        run.outcomes.append(Outcome(f"{number}.mlir"))
        run.outcomes[-1].markdown = "模型\n" * (300_000 if number == 0 else 200)
    markdown = render_markdown(run, Style(), 1_000_000)
    assert 900_000 < len(markdown.encode()) <= 1_000_000
    assert f"No room for {2000 - markdown.count('### '):,} more files" in markdown and "` 100.mlir `" in markdown
    assert markdown.count("```") % 2 == 0


@pytest.fixture
def origin(tmp_path):
    """A topic branch changes `ours.mlir`, while `main` moves on with `theirs.mlir`."""
    repo = Repository(tmp_path / "origin")
    repo.ids = {"fork_point": repo.commit({"ours.mlir": BEFORE, "theirs.mlir": BEFORE})}
    repo.git("switch", "--create", "topic")
    repo.ids["overwritten"] = repo.commit({"ours.mlir": RENUMBERED})
    repo.git("reset", "--hard", "main")
    repo.commit({"ours.mlir": CHANGED})
    repo.ids["topic"] = repo.commit({"notes.txt": ""})
    repo.git("switch", "main")
    repo.ids["main"] = repo.commit({"theirs.mlir": CHANGED})
    repo.git("switch", "--create", "merge")
    repo.git("merge", "--no-edit", "topic")
    repo.ids["merge"] = repo.git("rev-parse", "HEAD").strip()
    return repo


def job(origin, tmp_path, runner, event, branch, payload=None):
    """A checkout of depth 1, with the event's payload filled in."""
    template = Template((ROOT / "tests/events" / f"{payload or event}.json").read_text())
    (tmp_path / "event.json").write_text(template.substitute(origin.ids))
    checkout = origin.clone(tmp_path / "checkout", "--depth=1", "--branch", branch)
    checkout.env |= runner | {
        "GITHUB_EVENT_NAME": event,
        "GITHUB_EVENT_PATH": str(tmp_path / "event.json"),
        "GITHUB_SHA": origin.ids["merge" if event == "pull_request" else branch],
        "IRGITDIFF_VENV": sys.prefix,
    }
    return checkout


def action(checkout, cwd=".", **inputs):
    env = {f"IRGITDIFF_{name.upper()}": value for name, value in inputs.items()}
    done = checkout.run("bash", str(ROOT / ".github/action/report"), env=env, cwd=cwd)
    outputs = dict(line.split("=") for line in Path(checkout.env["GITHUB_OUTPUT"]).read_text().splitlines())
    return done, outputs


@pytest.mark.parametrize(
    ("event", "branch", "payload"),
    [
        ("pull_request", "merge", None),
        ("pull_request", "topic", None),
        ("pull_request_target", "main", "pull_request"),
        ("push", "topic", None),
        ("push", "topic", "push.new_branch"),
        ("push", "topic", "push.forced"),
        ("merge_group", "merge", None),
    ],
)
def test_the_action_finds_each_events_own_change(origin, tmp_path, runner, event, branch, payload):
    done, outputs = action(job(origin, tmp_path, runner, event, branch, payload))
    assert (done.returncode, done.stderr) == (1, "")
    assert [place["file"] for _, place, _ in commands(done.stdout)] == ["ours.mlir"]
    assert outputs == {"verdict": "different", "files": "1", "errors": "1", "remarks": "0"}
    assert set(re.findall(r"steps\.report\.outputs\.(\w+)", (ROOT / "action.yml").read_text())) == {*outputs, "html"}


def test_the_action_names_the_page_to_upload_although_it_fails(origin, tmp_path, runner):
    checkout = job(origin, tmp_path, runner, "push", "topic")
    done, outputs = action(checkout, html="out/review page.html")
    assert (done.returncode, outputs["html"]) == (1, str(checkout.path.resolve() / "out/review page.html"))
    assert "ours.mlir" in Path(outputs["html"]).read_text()
    for name in ("*.html", "a\nverdict=equal"):
        done, outputs = action(checkout, html=name)
        assert (done.returncode, outputs["verdict"]) == (2, "error")


def test_the_actions_inputs(origin, tmp_path, runner):
    checkout = job(origin, tmp_path, runner, "push", "topic")
    done, outputs = action(checkout, base="main", paths=" theirs.mlir\n\n", junit="$(touch x) y.xml", fail_on="never")
    assert (done.returncode, outputs["verdict"], outputs["files"]) == (0, "different", "1")
    assert "theirs.mlir" in checkout.read("$(touch x) y.xml") and not (checkout.path / "x").exists()
    for base in ("nowhere", "--no-config"):
        done, outputs = action(checkout, base=base, fail_on="never")
        assert (done.returncode, outputs["verdict"]) == (2, "error")
        assert [level for level, _, _ in commands(done.stdout)] == ["error"]


@pytest.mark.skipif(os.geteuid() != 0, reason="only root can give a folder away")
def test_the_action_in_a_container_whose_workspace_is_another_users(origin, tmp_path, runner):
    checkout = job(origin, tmp_path, runner, "push", "topic").write({"ours.mlir": BEFORE})
    os.chown(checkout.path, 12345, 12345)
    assert "dubious ownership" in checkout.irgitdiff("report", "HEAD").stderr
    assert action(checkout, base="HEAD")[1]["verdict"] == "different"


@pytest.mark.parametrize(
    ("inputs", "junit"),
    [
        ({}, "out.xml"),
        ({"paths": "code/src/"}, "out.xml"),
        ({"paths": "./code/src/ours.mlir\n:!code/src/theirs.mlir"}, "out.xml"),
        ({"paths": "ours.mlir"}, "out.xml"),
        ({"paths": "ours.mlir", "working_directory": "code/src"}, "code/src/out.xml"),
    ],
)
def test_the_action_after_a_checkout_with_a_path(origin, tmp_path, runner, inputs, junit):
    checkout = job(origin, tmp_path, runner, "push", "topic")
    workspace = Folder(tmp_path / "workspace/code").path.parent
    checkout.path = checkout.path.rename(workspace / "code/src")
    done, _ = action(checkout, cwd=workspace, junit="out.xml", **inputs)
    assert (done.returncode, [place["file"] for _, place, _ in commands(done.stdout)]) == (1, ["ours.mlir"])
    assert (workspace / junit).exists()


def test_the_action_among_several_checkouts(origin, tmp_path, runner):
    checkout = job(origin, tmp_path, runner, "push", "topic")
    done, outputs = action(checkout, cwd="..")
    assert (done.returncode, outputs["verdict"]) == (2, "error") and "working-directory" in done.stdout
    assert action(checkout, cwd="..", paths="checkout")[1]["verdict"] == "different"


@pytest.mark.skipif(not shutil.which("cc") or sys.platform != "linux", reason="needs a C compiler on Linux")
def test_the_actions_python_starts_in_a_container_that_has_it_in_another_place(tmp_path):
    """The stand-in for Python logs its calls, and needs a library that it looks for in the wrong folder."""
    cache = Folder(tmp_path / "cache").write({"lib/a.c": "int status;", "bin/a.c": PYTHON_STAND_IN})
    cache.run("cc", "-shared", "-fPIC", "-o", "lib/libpython3.13.so.1.0", "lib/a.c")
    cache.run("cc", "-o", "bin/python", "bin/a.c", "-Llib", "-l:libpython3.13.so.1.0", "-Wl,-rpath,/elsewhere")
    python = cache.path / "bin/python"
    assert cache.run(python).returncode == 127
    venv = Folder(tmp_path / "venv").write({"pyvenv.cfg": f"home = {python.parent}\n", "bin/activate": ""})
    (venv.path / "bin/python").symlink_to(python)
    env = {"IRGITDIFF_PYTHON": str(python), "IRGITDIFF_VENV": str(venv.path), "GITHUB_ACTION_PATH": str(ROOT)}
    for script, module in (("install", "pip"), ("report", "irgitdiff")):
        done = cache.run("bash", ROOT / ".github/action" / script, env=env)
        assert done.returncode == 0 and f"-m {module} " in done.stdout


def test_the_action_falls_back_on_the_containers_python(tmp_path):
    tools = Folder(tmp_path / "bin").write({"python3": '#!/bin/sh\necho "$@"; exit $STATUS\n'})
    (tools.path / "python3").chmod(0o755)
    tools.env |= {"IRGITDIFF_PYTHON": "", "IRGITDIFF_VENV": "venv", "GITHUB_ACTION_PATH": str(ROOT)}
    tools.env["PATH"] = f"{tools.path}:{tools.env['PATH']}"
    assert "-m pip " in tools.run("bash", ROOT / ".github/action/install", env={"STATUS": "0"}).stdout
    done = tools.run("bash", ROOT / ".github/action/install", env={"STATUS": "1"})
    assert done.returncode == 2 and "add Python 3.11" in commands(done.stdout)[0][2]


def test_without_the_action_a_missing_base_says_what_to_fetch(origin, tmp_path, runner):
    done = job(origin, tmp_path, runner, "pull_request", "merge").irgitdiff("report")
    assert done.returncode == 2 and f"git fetch --depth=1 origin {origin.ids['main']}" in done.stderr


def test_an_event_without_a_base_says_so(origin, tmp_path, runner):
    checkout = job(origin, tmp_path, runner, "schedule", "main", "push")
    assert "no base" in checkout.json("report")["remarks"][0]
    checkout.env["GITHUB_EVENT_NAME"] = "merge_group"
    assert "cannot find the base" in checkout.json("report")["error"]


def pushed(origin, tmp_path, runner, before, branch="topic", *, forced=True):
    """The files that the job of a push finds changed."""
    origin.ids["topic"] = origin.git("rev-parse", branch).strip()
    checkout = job(origin, tmp_path, runner, "push", branch)
    event = json.loads((tmp_path / "event.json").read_text())
    event |= {"ref": f"refs/heads/{branch}", "before": before, "forced": forced}
    (tmp_path / "event.json").write_text(json.dumps(event))
    return list(checkout.verdicts("report", "--fetch"))


@pytest.mark.parametrize("is_gone", [False, True])
def test_a_rebased_branch_answers_for_its_own_changes(origin, tmp_path, runner, is_gone):
    origin.git("rebase", "main", "topic")
    assert pushed(origin, tmp_path, runner, "1" * 40 if is_gone else origin.ids["topic"]) == ["ours.mlir"]


@pytest.mark.parametrize("later_commits", [0, 2])
def test_a_branch_does_not_answer_for_the_default_branch_that_it_merged(origin, tmp_path, runner, later_commits):
    origin.git("switch", "topic")
    origin.git("merge", "--no-edit", "main")
    for _ in range(later_commits):
        origin.commit()
    assert pushed(origin, tmp_path, runner, origin.ids["topic"], forced=False) == ["ours.mlir"]


def test_an_amended_commit_answers_for_itself_alone(origin, tmp_path, runner):
    origin.git("switch", "topic")
    origin.write({"new.mlir": BEFORE}).git("add", ".")
    origin.git("commit", "--amend", "--no-edit")
    assert pushed(origin, tmp_path, runner, origin.ids["topic"]) == ["new.mlir"]


def test_a_force_push_to_the_default_branch(origin, tmp_path, runner):
    origin.git("branch", "--force", "main", origin.ids["fork_point"])
    assert pushed(origin, tmp_path, runner, origin.ids["main"], "main") == ["theirs.mlir"]


def merged_with(origin, files, renamed_to=None):
    """GitHub's test merge, after `main` has changed the file of the pull request too."""
    origin.git("switch", "main")
    origin.write(files)
    if renamed_to:
        origin.git("mv", "ours.mlir", renamed_to)
    origin.commit()
    origin.git("switch", "--force-create", "merge")
    origin.git("merge", "--no-edit", "topic")
    origin.ids["merge"] = origin.git("rev-parse", "HEAD").strip()


@pytest.mark.parametrize(("arguments", "renamed_to"), [([], None), (["HEAD^!"], None), ([], "moved.mlir")])
def test_lines_are_those_of_the_pull_requests_head(origin, tmp_path, runner, arguments, renamed_to):
    merged_with(origin, {"ours.mlir": functions(1) + BEFORE + "// end\n"}, renamed_to)
    checkout = job(origin, tmp_path, runner, "pull_request", "merge")
    done = checkout.irgitdiff("report", "--fetch", "--junit=out.xml", *arguments)
    ((_, place, message),) = commands(done.stdout)
    assert all("Line 7 above is line 3 " in text for text in (message, checkout.read("out.xml")))
    assert [place[key] for key in ("file", "line", "endLine", "col")] == ["ours.mlir", "3", "3", "8"]
    assert re.findall(r'file="(\S+)" line="(\d+)"', checkout.read("out.xml")) == [("ours.mlir", "3")]


def test_a_regenerated_line_is_annotated_in_its_place_without_columns(origin, tmp_path, runner):
    checkout = job(origin, tmp_path, runner, "pull_request", "merge")
    checkout.write({"ours.mlir": "\n\n" + CHANGED.replace("%1", "%longer")})
    ((_, place, _),) = commands(checkout.irgitdiff("report", "--fetch").stdout)
    assert place["line"] == "3" and "col" not in place


@pytest.mark.parametrize("branch", ["topic", "merge"])
def test_the_manuals_gitlab_recipe_finds_the_merge_requests_own_change(origin, tmp_path, branch):
    """A merged-results pipeline checks out a merge, and it alone sets the target branch's commit."""
    (command,) = re.findall(r"- (irgitdiff report .*CI_MERGE_REQUEST.*)", (ROOT / "docs/ci.md").read_text())
    variables = {
        "CI_MERGE_REQUEST_DIFF_BASE_SHA": origin.ids["fork_point"],
        "CI_MERGE_REQUEST_TARGET_BRANCH_SHA": origin.ids["main"] if branch == "merge" else "",
    }
    checkout = origin.clone(tmp_path / "checkout", "--depth=1", "--branch", branch)
    done = checkout.run("sh", "-c", f"{shlex.quote(sys.executable)} -m {command}", env=variables)
    assert done.returncode == 1 and "ours.mlir" in done.stdout and "theirs.mlir" not in done.stdout
