"""Finds the real editors, which `editors/test-setup` installs."""

import os
import shutil
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="session")
def need():
    """Gives a program or a file of the repository, or skips the test. CI allows no skipping."""

    def find(name):
        search = os.pathsep.join([str(ROOT / "editors/.tools/bin"), os.environ["PATH"]])
        found = ROOT / name if (ROOT / name).is_file() else shutil.which(name, path=search)
        if not found:
            missing = pytest.fail if os.environ.get("CLEAVE_REQUIRE_EDITORS") else pytest.skip
            missing(f"{name} is missing: install Chromium and run editors/test-setup")
        return str(found)

    return find


@pytest.fixture(scope="session")
def environment():
    """One in which editors find the `cleave` under test."""
    return {**os.environ, "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}


@pytest.fixture(scope="session")
def printed(run_java):
    return run_java(ROOT / "tests/lsp/Ledger.java")
