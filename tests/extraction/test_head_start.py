from pathlib import Path

import psutil
import pytest
from filelock import FileLock

from cleave.jdt import rehearsal
from cleave.jdt.connection import ConnectionLostError
from cleave.jdt.engine import Engine
from cleave.jdt.head_start import HeadStart
from cleave.project.build.options import EngineOptions

SUBJECT = "class C {\n    void f(int n) {\n// <<<\n        assert n > 0;\n// >>>\n    }\n}\n"


@pytest.fixture
def fresh(runtime, tmp_path):
    """A JDT LS that has had no rehearsal. It has only the plugins that one reads."""
    (tmp_path / "plugins").mkdir()
    for name in ("org.eclipse.osgi", "org.eclipse.equinox.launcher"):
        jar = runtime.jdtls.plugin(name)
        (tmp_path / "plugins" / jar.name).write_bytes(jar.read_bytes())
    return runtime._replace(jdtls=runtime.jdtls._replace(home=tmp_path))


def rehearse(runtime, monkeypatch, failure=None, **more):
    """Tells whether it took place."""

    def record(runtime):
        HeadStart(runtime.jdtls).classes.write_text("classes")
        if failure:
            raise failure

    told = []
    monkeypatch.setattr(rehearsal, "_record", record)
    rehearsal.rehearse(runtime, told.append, **more)
    return bool(told)


@pytest.mark.skipif(not psutil.LINUX, reason="lists what a process has mapped")
def test_the_jvm_uses_the_archive(runtime, engine, extract_marked, write):
    engine.stop()  # After another test's failure, the shared one runs without the archive.
    extract_marked(write("C.java", SUBJECT))
    mapped = {Path(each.path) for each in psutil.Process(engine.pid).memory_maps()}
    assert HeadStart(runtime.jdtls).classes.resolve() in mapped


def test_a_head_start_that_does_not_work_is_passed_over(
    runtime, extract_marked, write, monkeypatch
):
    monkeypatch.setattr(HeadStart, "is_usable", True)
    monkeypatch.setattr("cleave.jdt.process._own_launch", lambda *_: ["NoSuchClass"])
    with Engine(EngineOptions(install=False)) as engine:
        assert "piece(n);" in extract_marked(write("C.java", SUBJECT), engine=engine)


def test_an_interrupted_rehearsal_is_not_used_but_repeated(fresh, monkeypatch):
    with pytest.raises(KeyboardInterrupt):
        rehearse(fresh, monkeypatch, KeyboardInterrupt)
    assert not HeadStart(fresh.jdtls).is_usable
    assert [rehearse(fresh, monkeypatch) for _ in range(2)] == [True, False]
    assert HeadStart(fresh.jdtls).is_usable


def test_a_failed_one_is_not_used_and_repeated_only_on_request(fresh, monkeypatch):
    assert rehearse(fresh, monkeypatch, ConnectionLostError)
    assert not HeadStart(fresh.jdtls).is_usable
    assert not rehearse(fresh, monkeypatch)
    assert rehearse(fresh, monkeypatch, after_a_failure=True)


def test_an_archive_that_was_cut_short_is_made_again(fresh, monkeypatch):
    rehearse(fresh, monkeypatch)
    HeadStart(fresh.jdtls).classes.write_text("cl")
    assert not HeadStart(fresh.jdtls).is_usable
    assert rehearse(fresh, monkeypatch)


def test_nobody_waits_for_the_rehearsal_of_another(fresh, monkeypatch):
    with FileLock(HeadStart(fresh.jdtls).lock):
        assert not rehearse(fresh, monkeypatch)


def test_a_folder_that_cannot_be_written_does_without(fresh, monkeypatch):
    HeadStart(fresh.jdtls).lock.mkdir()  # Permissions would not stop a superuser.
    assert not rehearse(fresh, monkeypatch)
