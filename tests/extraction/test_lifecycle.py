import os
import re
import shutil
import signal
import subprocess
import sys
import time
from dataclasses import replace
from pathlib import Path

import pytest

from cleave.java.outline import parse
from cleave.jdt import install as installing
from cleave.jdt.engine import Engine
from cleave.jdt.runtime import INSTALLED, cache_folder
from cleave.project.build.options import EngineError, EngineOptions, NotInstalledError

SUBJECT = "class C {\n    void f(int n) {\n// <<<\n        assert n > 0;\n// >>>\n    }\n}\n"


def has_ended(pid):
    status = subprocess.run(["ps", "-o", "stat=", "-p", str(pid)], capture_output=True, check=False)
    return status.stdout.strip()[:1] in (b"", b"Z")


@pytest.mark.posix
def test_a_second_jvm_is_replaced_when_killed_or_hung_and_leaves_nothing(extract_marked, write):
    path = write("C.java", SUBJECT)
    expected = extract_marked(path)
    with Engine(EngineOptions()) as second:
        assert extract_marked(path, engine=second) == expected
        killed = second.pid
        os.kill(killed, signal.SIGKILL)
        assert extract_marked(path, engine=second) == expected
        hung, process = second.pid, second._compiler.process
        process.connection.patience = 1
        os.kill(hung, signal.SIGSTOP)
        assert extract_marked(path, engine=second) == expected
        last, workspace = second.pid, second._compiler.process.workspace
    assert len({killed, hung, last}) == 3
    assert all(map(has_ended, (killed, hung, last)))
    assert not workspace.exists()
    assert extract_marked(path) == expected


@pytest.mark.posix
def test_no_jvm_outlives_a_killed_cleave(runtime):
    script = """if True:
        from cleave.jdt.process import Process
        from cleave.jdt.runtime import own_runtime
        process = Process(own_runtime(), None)
        print(process.pid, flush=True)
        input()"""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", script], **pipes) as cleave:
        jvm = int(cleave.stdout.readline())
        os.kill(jvm, signal.SIGSTOP)
        cleave.kill()
    deadline = time.monotonic() + 20
    while not has_ended(jvm) and time.monotonic() < deadline:
        time.sleep(0.05)
    assert has_ended(jvm)


@pytest.fixture
def bare_machine(runtime, tmp_path, monkeypatch):
    installed = cache_folder() / INSTALLED
    monkeypatch.setenv("CLEAVE_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("PATH", "")
    return installed


def test_without_jdt_ls_an_extraction_says_how_to_get_it(bare_machine, extract_marked, write):
    with pytest.raises(NotInstalledError, match="cleave install"):
        extract_marked(write("C.java", SUBJECT), engine=Engine(EngineOptions(install=False)))


@pytest.fixture
def broken_jdtls(tmp_path):
    for plugin in ("jdt.ls.core_1.40.0.1", "equinox.launcher_1.6"):
        path = tmp_path / "jdtls" / "plugins" / f"org.eclipse.{plugin}.jar"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text("not a jar")
    return tmp_path / "jdtls"


def test_a_jdt_ls_that_fails_is_replaced_once_and_its_log_kept(broken_jdtls, extract_marked, write):
    path, told = write("C.java", SUBJECT), []
    with Engine(EngineOptions(jdtls=broken_jdtls, install=False), told.append) as engine:
        assert "piece(n);" in extract_marked(path, engine=engine)
        engine.options = replace(engine.options, trusted=True)
        assert "piece(n);" in extract_marked(path, engine=engine)
    [message] = [each for each in told if "JDT LS 1.40.0" in each]
    assert "corrupt jarfile" in Path(re.search(r"see (.+\.log)", message)[1]).read_text()


def test_a_failure_downloads_nothing_unless_allowed(
    runtime, bare_machine, broken_jdtls, extract_marked, write, monkeypatch
):
    monkeypatch.setattr(installing, "install", lambda *_: pytest.fail("downloaded"))
    path, options = write("C.java", SUBJECT), EngineOptions(broken_jdtls, runtime.java.home)
    Engine(options).warm_up(path, parse(SUBJECT))
    with pytest.raises(NotInstalledError, match=r"see .+\.log.*1\.40\.0.*cleave install"):
        extract_marked(path, engine=Engine(replace(options, install=False)))


def test_a_wrong_setting_is_named(extract_marked, write, tmp_path):
    with pytest.raises(EngineError, match="is not JDT LS"):
        extract_marked(write("C.java", SUBJECT), engine=Engine(EngineOptions(jdtls=tmp_path)))


@pytest.mark.posix
def test_an_interrupted_install_heals(bare_machine, monkeypatch):
    async def interrupted(staging, channel):
        (staging / "prefix" / "half").mkdir(parents=True)
        raise KeyboardInterrupt

    async def whole(staging, channel):
        shutil.copytree(bare_machine, staging / "prefix", symlinks=True, copy_function=os.symlink)

    monkeypatch.setattr(installing, "_download", interrupted)
    with pytest.raises(KeyboardInterrupt):
        installing.install(print)
    monkeypatch.setattr(installing, "_download", whole)
    assert installing.install(print).jdtls.home.is_relative_to(cache_folder())
    assert {path.name for path in cache_folder().iterdir()} <= {INSTALLED, "install.lock"}
    assert not Path(cache_folder(), INSTALLED, "half").exists()
