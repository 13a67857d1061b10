"""The JVM that runs JDT LS, in a folder of the cache that no other process is using."""

import os
import platform
import re
import shutil
import subprocess
import sys
import time
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Literal, TypeAlias

from filelock import BaseFileLock, FileLock, Timeout

from cleave.jdt.connection import Connection, ConnectionLostError
from cleave.jdt.head_start import HeadStart
from cleave.jdt.runtime import INSTALLED, Jdtls, Runtime, cache_folder

PATIENCE_SECONDS = 60.0

Start: TypeAlias = Literal["plain", "quick", "rehearsal"]
"""A quick one uses the head start, if a rehearsal has made one."""

_MOST_LOGS = 10
_SECONDS_TO_ARCHIVE = 300
_CONFIGURATIONS = {"Darwin": "config_mac", "Windows": "config_win"}
# Verifying the bytecode of JDT LS itself, and collecting as its classes load, only slow the start.
_FLAGS = """
    -XX:TieredStopAtLevel=1 -XX:+UseSerialGC -Xms128m -XX:NewSize=64m -Xmx1g -Xss8m -XX:-UsePerfData
    -XX:MinHeapFreeRatio=20 -XX:MaxHeapFreeRatio=40 -Xlog:disable -XX:MetaspaceSize=128m
    -XX:+IgnoreUnrecognizedVMOptions -XX:+UnlockDiagnosticVMOptions -XX:-BytecodeVerificationRemote
    -Declipse.application=org.eclipse.jdt.ls.core.id1
    -Declipse.product=org.eclipse.jdt.ls.core.product
    -Dosgi.bundles.defaultStartLevel=4 -Dosgi.checkConfiguration=true
    -Dosgi.sharedConfiguration.area.readOnly=true -Dosgi.configuration.cascaded=true
    -Djdk.xml.maxGeneralEntitySizeLimit=0 -Djdk.xml.totalEntitySizeLimit=0
    -DDetectVMInstallationsJob.disabled=true -DwatchParentProcess=false -Dfile.encoding=UTF-8
    -Dguice_bytecode_gen_option=DISABLED -Dguice_include_stack_traces=OFF
    -Djava.util.concurrent.ForkJoinPool.common.parallelism=4
    --add-opens=java.base/java.util=ALL-UNNAMED --add-opens=java.base/java.lang=ALL-UNNAMED
""".split()  # noqa: SIM905
_STARTED_FOR_LOGGING = re.compile(r"((?:spifly|logback)[^,]*)@2:start")
# These would add agents or options to the JVM, or make JDT LS talk through a socket.
_NOT_INHERITED = frozenset(
    {"JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS", "CLIENT_HOST", "CLIENT_PORT"}
)
# Its input closes however Cleave ends, even by SIGKILL.
_WATCHDOG = "import os, sys; sys.stdin.read(); os.kill(int(sys.argv[1]), 9)"


class Process:
    def __init__(self, runtime: Runtime, agent: Path | None, start: Start = "quick") -> None:
        """Raises `OSError`."""
        self.runtime = runtime
        self.agent = agent
        self._slot, self._lock = _free_slot()
        self.workspace = self._slot / "workspace"
        """Lasts only as long as the process."""
        self._errors = self._slot / "jdtls.log"
        shutil.rmtree(self.workspace, ignore_errors=True)
        _prevent_indexing(self.workspace / "data")
        with self._errors.open("wb") as log:
            self._jvm = subprocess.Popen(
                self._command(start),
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=log,
                cwd=self._slot,
                env=self._environment(),
            )
        self._watchdog = subprocess.Popen(
            [sys.executable, "-I", "-S", "-c", _WATCHDOG, str(self._jvm.pid)],
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )
        assert self._jvm.stdout and self._jvm.stdin
        self.connection = Connection(self._jvm.stdout, self._jvm.stdin, PATIENCE_SECONDS)

    @property
    def pid(self) -> int:
        return self._jvm.pid

    def keep_log(self) -> Path:
        """Saves what the JVM and JDT LS have logged, which `stop` or the next start would delete.

        Raises `OSError`.
        """
        folder = cache_folder() / "logs"
        folder.mkdir(exist_ok=True)
        for old in sorted(folder.glob("*.log"))[: 1 - _MOST_LOGS]:
            old.unlink(missing_ok=True)
        kept = folder / f"{time.strftime('%Y%m%d-%H%M%S')}-{self.pid}.log"
        with kept.open("wb") as log:
            log.write(os.fsencode(f"{self.runtime}\n"))
            for part in (self._errors, self.workspace / "data" / ".metadata" / ".log"):
                with suppress(FileNotFoundError):
                    log.write(part.read_bytes())
        return kept

    def shut_down(self) -> None:
        """Ends in the orderly way, on which Java and Eclipse save what a rehearsal is for.

        Raises as a request does, and `TimeoutExpired`.
        """
        self.connection.request("shutdown", None)
        self.connection.notify("exit", None)
        if self._jvm.wait(_SECONDS_TO_ARCHIVE):
            raise ConnectionLostError("did not end well")

    def stop(self) -> None:
        """From any thread. Nothing in the workspace is worth an orderly shutdown."""
        self._watchdog.kill()
        self._jvm.kill()
        self._watchdog.communicate()
        self._jvm.wait()
        shutil.rmtree(self.workspace, ignore_errors=True)
        self._lock.release()

    def _command(self, start: Start) -> list[str]:
        jdtls, java = self.runtime
        shared = jdtls.home / _CONFIGURATIONS.get(platform.system(), "config_linux")
        head_start = HeadStart(jdtls)
        if start == "rehearsal":
            configuration = head_start.configuration
            launch = [f"-XX:ArchiveClassesAtExit={head_start.classes}", *_own_launch(jdtls, shared)]
        # Lombok's agent rewrites classes as they load, so an archive of them is no use to it.
        elif start == "quick" and head_start.is_usable and not self.agent:
            configuration = self.workspace / "configuration"
            shutil.copytree(head_start.configuration, configuration, copy_function=shutil.copyfile)
            launch = [f"-XX:SharedArchiveFile={head_start.classes}", *_own_launch(jdtls, shared)]
        else:
            configuration = self._slot / f"configuration-{jdtls.version}"
            launch = ["-jar", str(jdtls.plugin("org.eclipse.equinox.launcher"))]
        return [
            str(java.executable),
            *_FLAGS,
            *([f"-javaagent:{self.agent}"] if self.agent else []),
            f"-Dosgi.sharedConfiguration.area={shared}",
            f"-Duser.home={self._slot}",
            *launch,
            *("-configuration", str(configuration)),
            *("-data", str(self.workspace / "data")),
        ]

    def _environment(self) -> dict[str, str]:
        # Without this list, the Gradle plugin downloads it at start-up even though it is off.
        versions = self._slot / "tooling" / "gradle" / "versions.json"
        versions.parent.mkdir(parents=True, exist_ok=True)
        versions.write_text("[]")
        inherited = {key: value for key, value in os.environ.items() if key not in _NOT_INHERITED}
        if sys.platform == "win32":  # conda-forge keeps Java's C++ runtime and zlib there.
            libraries = cache_folder() / INSTALLED / "Library" / "bin"
            inherited["PATH"] = f"{libraries}{os.pathsep}{inherited.get('PATH', '')}"
        return {**inherited, "XDG_CACHE_HOME": str(self._slot), "LC_ALL": "C.UTF-8"}


def _own_launch(jdtls: Jdtls, shared: Path) -> list[str]:
    """Starts from the head start's launcher, and leaves Maven's logging asleep."""
    listed = re.findall("(?m)^osgi.bundles=(.*)", (shared / "config.ini").read_text())
    plugins = _STARTED_FOR_LOGGING.sub(r"\1", "".join(listed).replace("\\", ""))
    return [
        f"-Dosgi.bundles={plugins}",
        f"-Dosgi.install.area=file:{jdtls.home}",
        *("-Dosgi.frameworkParentClassloader=app", "-Dosgi.framework.extensions="),
        "--enable-native-access=ALL-UNNAMED",
        *("-cp", str(HeadStart(jdtls).launcher), "org.eclipse.equinox.launcher.Main"),
    ]


def _prevent_indexing(data: Path) -> None:
    """Extraction needs no index, yet waits for one, which takes minutes in a large project.

    JDT has no switch for it, but goes on without when a file stands in the index folder's place.
    """
    plugins = data / ".metadata" / ".plugins"
    plugins.mkdir(parents=True)
    (plugins / "org.eclipse.jdt.core").touch()


def _free_slot() -> tuple[Path, BaseFileLock]:
    """Slots are reused, so there are only as many as processes ever ran at once."""
    for number in count():
        slot = cache_folder() / "slots" / str(number)
        slot.mkdir(parents=True, exist_ok=True)
        lock = FileLock(slot / "lock", thread_local=False)
        try:
            lock.acquire(blocking=False)
        except Timeout:
            continue
        return slot, lock
    raise AssertionError("unreachable")
