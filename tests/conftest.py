import os
import subprocess
import tempfile
from pathlib import Path

import pytest

from cleave.jdt.engine import Engine
from cleave.jdt.install import install
from cleave.project.build.options import EngineOptions


def pytest_runtest_setup(item):
    if item.get_closest_marker("posix") and os.name != "posix":
        pytest.skip("needs POSIX")


@pytest.fixture(scope="session")
def runtime():
    """Cleave's own JDT LS and Java, downloaded on the first run."""
    return install(print)


@pytest.fixture(scope="session")
def engine(runtime):
    with Engine(EngineOptions(install=False)) as engine:
        yield engine


@pytest.fixture(scope="session")
def run_java(runtime):
    """Compiles a file with the sources beside it, runs its class, and returns what that prints."""

    def run(path: Path, *classpath: Path) -> str:
        tools = runtime.java.home / "bin"
        with tempfile.TemporaryDirectory() as classes:
            search = os.pathsep.join(map(str, [classes, *classpath]))
            sources = sorted(path.parent.glob("*.java"))
            _run(
                tools / "javac", "-J-XX:TieredStopAtLevel=1", "-cp", search, "-d", classes, *sources
            )
            (main,) = Path(classes).rglob(f"{path.stem}.class")
            name = ".".join(main.relative_to(classes).with_suffix("").parts)
            return _run(tools / "java", "-XX:TieredStopAtLevel=1", "-cp", search, name)

    return run


def _run(*command) -> str:
    done = subprocess.run(command, capture_output=True, text=True, timeout=300, check=False)
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.fixture
def shared_engine(engine, monkeypatch):
    """Makes commands use the tests' JVM instead of starting their own."""
    monkeypatch.setattr(Engine, "__enter__", lambda _: engine)
