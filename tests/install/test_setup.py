"""Which Python `scripts/setup` takes."""

import os
import platform
import runpy
import shutil
import subprocess
import sys
import tomllib

import pytest

from tests.cli.workspace import ROOT

SUPPORTED = runpy.run_path(str(ROOT / "scripts/supported.py"))


def test_the_range_is_that_of_requires_python():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    (_, oldest), (_, newest) = SUPPORTED["OLDEST"], SUPPORTED["NEWEST"]
    assert project["requires-python"] == f">=3.{oldest},<3.{newest + 1}"


@pytest.mark.parametrize(
    ("minor", "machine", "needed"),
    [
        (10, "arm64", "3.11 to 3.14"),
        (11, "x86_64", ""),
        (14, "arm64", ""),
        (14, "x86_64", "3.11 to 3.13"),
        (15, "arm64", "3.11 to 3.14"),
    ],
)
def test_a_mac_is_told_which_it_needs(monkeypatch, minor, machine, needed):
    SUPPORTED["obstacle"]()  # sysconfig must read its data under the real platform's name
    with monkeypatch.context() as patch:
        patch.setattr(sys, "version_info", (3, minor, 0))
        patch.setattr(sys, "platform", "darwin")
        patch.setattr(platform, "machine", lambda: machine)
        obstacle = SUPPORTED["obstacle"]()
    assert obstacle.removeprefix("Cleave needs Python ").partition(",")[0] == needed


@pytest.fixture
def setup(tmp_path):
    """Runs a copy of the script, under which the tests' own Python is too new."""
    scripts = shutil.copytree(ROOT / "scripts", tmp_path / "scripts")
    shutil.copy(ROOT / "pyproject.toml", tmp_path)
    check = scripts / "supported.py"
    check.write_text(check.read_text().replace("<= newest()", "< OLDEST"))

    def run():
        command, environment = (
            [sys.executable, scripts / "run.py", "setup"],
            {"PATH": str(tmp_path)},
        )
        environment |= {k: v for k, v in os.environ.items() if k not in ("PATH", "PYTHON")}
        return subprocess.run(command, env=environment, capture_output=True, text=True, check=False)

    return run


def test_without_a_supported_python_nothing_is_made(setup, tmp_path):
    done = setup()
    assert done.returncode == 1
    assert done.stderr.startswith("Cleave needs Python 3.11 to ")
    assert not (tmp_path / ".venv").exists()


@pytest.mark.posix
def test_another_python_on_the_path_is_taken(setup, tmp_path):
    other = tmp_path / "python3.12"
    other.write_text('#!/bin/sh\n[ "$2" != venv ] || echo "3.12 makes $3"\n')
    other.chmod(0o755)
    assert setup().stdout == f"3.12 makes {tmp_path / '.venv'}\n"
