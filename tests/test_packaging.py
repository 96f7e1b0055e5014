"""The packages are listed by name, because `irgitdiff.data` lies outside the tree. A wheel lacks any that is not."""

import tomllib
from pathlib import Path

ROOT = Path(__file__).parent.parent


def test_every_package_is_listed():
    listed = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["tool"]["setuptools"]["packages"]
    found = {".".join(path.parent.relative_to(ROOT).parts) for path in (ROOT / "irgitdiff").rglob("*.py")}
    assert set(listed) == {*found, "irgitdiff.data"}
