import os

import pytest


def pytest_addoption(parser):
    parser.addoption("--update-expected", action="store_true", help="rewrite the expected output of tests/pairs")


@pytest.fixture(autouse=True)
def scratch_home(tmp_path_factory, monkeypatch):
    """No test sees or changes the user's git configuration, or believes that it runs in a CI job."""
    home = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("COLUMNS", "")  # importing readline sets it behind the back of os.environ
    for name in list(os.environ):
        if name.startswith(("GIT_", "GITHUB_")) or name in ("NO_COLOR", "FORCE_COLOR", "COLUMNS"):
            monkeypatch.delenv(name)
    monkeypatch.setenv("HOME", str(home))
    monkeypatch.setenv("XDG_CONFIG_HOME", str(home / ".config"))
    monkeypatch.setenv("GIT_CONFIG_NOSYSTEM", "1")
    return home
