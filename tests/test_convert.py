"""Binary and packed files, with the real tools."""

import gzip
import os
import shlex
import shutil
import subprocess
import sys
import time
from pathlib import Path

import pytest
from repository import BEFORE, CHANGED, RENUMBERED, Folder, Repository

import irgitdiff
from irgitdiff.convert import Converters
from irgitdiff.ir import limits

LLVM = "define i32 @f(i32 %a) {\n  %b = add i32 %a, 1\n  ret i32 %b\n}\n"
TEXTS = {
    ".bc": (LLVM, LLVM.replace("%b", "%c"), LLVM.replace("add", "mul")),
    ".mlirbc": (BEFORE, "\n" + RENUMBERED, CHANGED),
}
WRITERS = {".bc": ["llvm-as-22", "-o", "-"], ".mlirbc": ["mlir-opt-22", "--emit-bytecode"]}
BROKEN = {"a.bc": b"BC\xc0\xde\0one", "b.bc": b"BC\xc0\xde\0two"}


def saved(extension):
    """A file, one that means the same, and one with another op."""
    form = extension.removesuffix(".gz")
    if form in WRITERS and not shutil.which(WRITERS[form][0]):
        pytest.skip(f"needs {WRITERS[form][0]}")
    contents = [text.encode() for text in TEXTS.get(form, TEXTS[".mlirbc"])]
    if form in WRITERS:
        contents = [subprocess.check_output(WRITERS[form], input=content) for content in contents]
    return contents if form == extension else list(map(gzip.compress, contents))


def script(path, body):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"#!/bin/sh\nPATH={shlex.quote(os.environ['PATH'])}\n{body}\n")
    path.chmod(0o755)
    return path


def only_git(tmp_path, *folders):
    (tmp_path / "git-only").mkdir(exist_ok=True)
    if not (link := tmp_path / "git-only/git").exists():
        link.symlink_to(shutil.which("git"))
    return {"PATH": os.pathsep.join([*map(str, folders), str(link.parent)])}


def message(folder, *arguments, **options):
    [file] = folder.json("diff", *arguments, **options)["files"]
    assert file["verdict"] == "different"
    return file["mismatches"][0]["message"]


@pytest.mark.parametrize(
    ("extension", "tool"),
    [(".bc", "llvm-dis"), (".mlirbc", "mlir-opt"), (".mlir.gz", "gzip"), (".bc.gz", "gzip, then llvm-dis")],
)
def test_every_command_reads_a_packed_file(tmp_path, extension, tool):
    original, respelled, changed = saved(extension)
    assert original != respelled
    same, other = f"same{extension}", f"other{extension}"
    repo = Repository(tmp_path, {same: original, other: original}).write({same: respelled, other: changed})
    assert repo.verdicts("report") == {same: "equal", other: "different"}
    assert repo.irgitdiff("install", "--textconv").returncode == 0
    for shown in (repo.git("diff"), repo.irgitdiff("diff", same, other).stdout):
        assert "op-changed" in shown
        assert f"read with {tool}" in shown
    assert "i32" in repo.irgitdiff("show", other).stdout
    assert "i32" in repo.git("diff", "--no-ext-diff", other)
    repo.write({f"old/{same}": original, f"new/{same}": changed})
    assert repo.verdicts("diff", "old", "new") == {same: "different"}
    assert irgitdiff.compare(original, tmp_path / same).equal
    assert [one.reason for one in irgitdiff.compare(original, changed).mismatches] == ["op-changed"]
    assert irgitdiff.parse(changed).language in ("llvm", "mlir")

    github = repo.irgitdiff("report", "--format=github", "--junit=report.xml", "--", other).stdout
    assert f"::error file={other},title=" in github
    assert " line=" not in repo.read("report.xml")


def test_bitcode_equals_its_text():
    assert irgitdiff.compare(saved(".bc")[0], LLVM).equal


def test_a_gzipped_log_reads_as_the_plain_one(tmp_path):
    log = (Path(__file__).parent / "logs/after-all.log").read_bytes()
    plain, packed = (Folder(tmp_path).write({"log": one}).json("passes", "log") for one in (log, gzip.compress(log)))
    assert plain["passes"]
    assert packed == plain


@pytest.mark.parametrize(
    ("body", "said"),
    [
        (None, "llvm-dis was not found on the PATH"),
        ("echo 'bad magic' >&2; echo partial; exit 3", "llvm-dis-9 failed with status 3: bad magic"),
        ("kill -9 $$", "llvm-dis-9 failed with signal 9"),
        ("true", "llvm-dis-9 printed nothing"),
    ],
)
def test_without_a_working_tool_only_equal_bytes_are_equal(tmp_path, body, said):
    if body:
        script(tmp_path / "bin/llvm-dis-9", body)
    folder, env = Folder(tmp_path / "files").write(BROKEN), only_git(tmp_path, tmp_path / "bin")
    assert said in message(folder, "a.bc", "b.bc", "--severity=text-changed=ignore", env=env)
    assert folder.irgitdiff("diff", "a.bc", "a.bc", env=env).returncode == 0
    shown = folder.irgitdiff("show", "a.bc", env=env)
    assert (shown.returncode, said in shown.stderr) == (2, True)


def test_a_file_that_failed_does_not_equal_the_text_of_another(tmp_path):
    tool = script(tmp_path / "tool", "grep -q packed && echo text")
    folder = Folder(tmp_path).write({"a.x": "packed\n", "b.x": "text\n"})
    assert "b.x: " in message(folder, f"--convert=*.x={tool}", "a.x", "b.x")


def test_the_newest_version_that_works_reads_the_file(tmp_path):
    for name, body in [("", "echo plain"), ("-9", "echo nine"), ("-18", "echo eighteen"), ("-20", "exit 1")]:
        script(tmp_path / f"bin/llvm-dis{name}", body)
    shown = Folder(tmp_path).write(BROKEN).irgitdiff("diff", *BROKEN, env=only_git(tmp_path, tmp_path / "bin"))
    assert "read with llvm-dis-18" in shown.stdout


def test_damaged_gzip_is_named():
    whole = gzip.compress(BEFORE.encode())
    for damaged in (whole[:-9], whole[:20] + b"xx" + whole[22:], whole + b"more"):
        assert "gzip failed" in irgitdiff.compare(whole, damaged).mismatches[0].message


def test_output_has_a_limit(monkeypatch):
    monkeypatch.setattr(limits, "MAX_FILE_BYTES", 1000)
    assert "limit of 1,000 bytes" in Converters().source(gzip.compress(b" " * 1001), "a").packing.failure
    assert "limit of 1,000 bytes" in Converters(flags={"convert": ["*=yes"]}).source(b"x", "a", "a").packing.failure


def test_a_slow_tool_is_stopped_with_its_children(tmp_path):
    tool = script(tmp_path / "tool", f"(sleep 1; touch {tmp_path}/late) & sleep 100")
    source = Converters(flags={"convert": [f"*={tool}"], "convert-timeout": "0.2"}).source(b"x", "a", "a")
    assert "was stopped after 0.2 s" in source.packing.failure
    time.sleep(1.5)
    assert not (tmp_path / "late").exists()


@pytest.mark.skipif(not shutil.which("mlir-opt-22"), reason="needs mlir-opt-22")
def test_a_command_of_the_users_prints_both_sides_in_generic_form(tmp_path):
    generic = subprocess.check_output(["mlir-opt-22", "--mlir-print-op-generic"], input=BEFORE, text=True)
    repo = Repository(tmp_path, {"sub/m.golden": BEFORE}).write({"sub/m.golden": generic})
    repo.git("config", "irgitdiff.convert", "sub/*.golden=mlir-opt-22 --mlir-print-op-generic {}")
    assert repo.verdicts("report", cwd="sub") == {"sub/m.golden": "equal"}
    assert repo.verdicts("report", "--convert=*.golden=") == {"sub/m.golden": "different"}
    repo.irgitdiff("install")
    assert "read with mlir-opt-22 --mlir-print-op-generic" in repo.git("diff", cwd="sub")


@pytest.mark.parametrize("flag", ["--convert=cat", "--framework=jax", "--convert-timeout=0"])
def test_a_wrong_choice_is_an_error(tmp_path, flag):
    done = Folder(tmp_path).write(BROKEN).irgitdiff("diff", flag, *BROKEN)
    assert (done.returncode, flag.partition("=")[0] in done.stderr) == (2, True)


@pytest.fixture
def clone(tmp_path):
    """With a tool that leaves a mark."""
    repo = Repository(tmp_path / "clone", BROKEN)
    for name in ("llvm-dis", "bin/llvm-dis-99", "bin/helper"):
        script(repo.path / name, f"touch {tmp_path}/ran; echo text")
    yield repo
    assert not (tmp_path / "ran").exists()


def test_no_program_comes_from_the_working_tree(clone, tmp_path):
    (tmp_path / "linked").symlink_to(clone.path / "bin")
    (tmp_path / "links").mkdir()
    (tmp_path / "links/llvm-dis").symlink_to(clone.path / "llvm-dis")
    outside = ["", ".", "bin", "clone", clone.path, clone.path / "bin", tmp_path / "linked", tmp_path / "links"]
    env = only_git(tmp_path, *outside)
    assert "llvm-dis was not run" in message(clone, *BROKEN, env=env)
    assert "llvm-dis was not run" in message(clone, "clone/a.bc", "clone/b.bc", cwd="..", env=env)
    inner = Repository(clone.path / "inner", BROKEN)
    assert "llvm-dis was not run" in message(inner, *BROKEN, env=env)
    for command in ("./llvm-dis", "bin/helper", "helper", clone.path / "llvm-dis"):
        assert "was not run" in message(clone, f"--convert=*.bc={command}", *BROKEN, env=env)


def test_a_chosen_program_finds_nothing_of_the_working_tree(clone, tmp_path):
    clone.write({"printer.py": f"open('{tmp_path}/ran', 'w')"})
    env = {"PATH": f"{clone.path}/bin:{os.environ['PATH']}", "PYTHONPATH": f".:{clone.path}"}
    for command in ("env helper", "sh llvm-dis", f"{shutil.which('python3')} -m printer"):
        assert "failed with status" in message(clone, f"--convert=*.bc={command}", *BROKEN, env=env)


def test_a_clones_files_name_no_command(clone, tmp_path):
    rule = f"*=touch {tmp_path}/ran"
    posing = {"HEAD": "ref: refs/heads/main\n", "objects/x": "", "refs/x": "", **BROKEN}
    posing["config"] = f"[core]\nbare = true\n[irgitdiff]\nconvert = {rule}\n"
    clone.write({f"sub/{name}": content for name, content in posing.items()})
    assert rule in clone.git("config", "irgitdiff.convert", cwd="sub")
    assert clone.irgitdiff("diff", *BROKEN, cwd="sub").returncode == 1
    refused = clone.write({".irgitdiff.toml": f'convert = ["{rule}"]'}).irgitdiff("diff", *BROKEN)
    assert (refused.returncode, "convert" in refused.stderr) == (2, True)


def test_a_tool_never_sees_the_name(tmp_path):
    names = ["-a $(x).y;z", "b c.ll"]
    folder = Folder(tmp_path).write(dict.fromkeys(names, "x"))
    shown = folder.irgitdiff("diff", "--convert=*=echo {}", "--", *names).stdout
    assert "input.ll" in shown
    assert "input.y" not in shown


@pytest.mark.parametrize("rule", ["*.gz binary", "*.b[co] -diff", "*.gz filter=lfs diff=lfs -text"])
def test_install_copes_with_rules_for_binary_files(tmp_path, rule):
    repo = Repository(tmp_path, {".gitattributes": f"{rule}\n"})
    assert repo.irgitdiff("install").returncode == 0
    assert ("irgitdiff" in repo.git("check-attr", "diff", "a.ll.gz")) == (rule != "*.gz binary")
    assert "irgitdiff" not in repo.git("check-attr", "diff", "a.tar.gz")
    repo.irgitdiff("uninstall")
    assert repo.read(".gitattributes") == f"{rule}\n"


def test_an_installation_without_a_record_does_not_own_the_newer_extensions(tmp_path):
    own = "*.bc diff=irgitdiff\n*.BC diff=irgitdiff\n"
    repo = Repository(tmp_path).with_driver()
    repo.commit({".gitattributes": repo.read(".git/info/attributes") + own})
    repo.irgitdiff("uninstall")
    assert repo.read(".gitattributes") == own


def test_a_gzipped_golden_file_stays_gzipped(tmp_path):
    folder = Folder(tmp_path).write({"test_it.py": f"def test(golden_ir): golden_ir({BEFORE!r}, 'm.mlir.gz')"})
    for flags in (["--update-ir"], []):
        assert folder.run(sys.executable, "-m", "pytest", *flags).returncode == 0
    assert gzip.decompress((tmp_path / "m.mlir.gz").read_bytes()).decode() == BEFORE


def test_plain_text_imports_no_converter(tmp_path):
    folder = Folder(tmp_path).write({"a.mlir": BEFORE, "b.mlir": CHANGED})
    imports = folder.run(sys.executable, "-X", "importtime", "-m", "irgitdiff", "diff", "a.mlir", "b.mlir").stderr
    assert "irgitdiff.convert\n" in imports
    assert not any(f" {name}" in imports for name in ("irgitdiff.convert.", "subprocess", "gzip"))
