"""Files that git stores as UTF-8 and checks out in another encoding."""

import pytest
from repository import BEFORE, CHANGED, RENUMBERED, Repository

NOTE = "// température\n"
ENCODINGS = {
    "UTF-16LE-BOM": lambda text: f"\ufeff{text}".encode("utf-16-le"),
    "UTF-16": lambda text: f"\ufeff{text}".encode("utf-16-be"),
    "UTF-16BE": lambda text: text.encode("utf-16-be"),
    "utf-32": lambda text: text.encode("utf-32"),
    "ISO-8859-1": lambda text: text.encode("latin-1"),
}


def repository(tmp_path, encoding, attributes=""):
    repo = Repository(tmp_path / "repo").with_driver()
    for direction in ("clean", "smudge"):
        repo.git("config", f"filter.copy.{direction}", "cat")
    rule = f"*.mlir text working-tree-encoding={encoding} {attributes}\n"
    repo.commit({".gitattributes": rule, "sub/m.mlir": ENCODINGS[encoding](NOTE + BEFORE)})
    return repo.write({"sub/m.mlir": ENCODINGS[encoding](NOTE + RENUMBERED)})


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_the_encoding_is_applied(tmp_path, encoding):
    repo = repository(tmp_path, encoding)
    (file,) = repo.json("report", cwd="sub")["files"]
    assert (file["language"], file["mismatches"]) == ("mlir", []) and "BOM" not in str(file["ignored"])
    assert "no structural change" in repo.git("diff", "--relative", cwd="sub")
    repo.commit({"sub/m.mlir": ENCODINGS[encoding](NOTE + CHANGED)})
    assert "error[op-changed]" in repo.git("diff", "HEAD~", "HEAD")


def test_in_the_difftool_the_log_and_under_a_filter(tmp_path):
    repo = repository(tmp_path, "UTF-16LE-BOM", "filter=copy")
    assert repo.verdicts("report") == {"sub/m.mlir": "equal"}
    for mode in ("--no-prompt", "--dir-diff"):
        assert "no structural change" in repo.git("difftool", mode, "--tool=irgitdiff")
    assert f"+{NOTE}" in repo.git("log", "-p")


def test_a_file_that_is_not_in_its_encoding(tmp_path):
    repo = repository(tmp_path, "UTF-16BE").write({"sub/m.mlir": b"\0a\0"})
    done = repo.irgitdiff("report")
    assert done.returncode == 2 and "b/sub/m.mlir in its working-tree-encoding, UTF-16BE" in done.stderr
    assert "working-tree-encoding, UTF-16BE" in repo.git("diff")
