"""Runs Cleave's own JDT LS once on a sample, and keeps what makes all later starts faster."""

import shutil
import subprocess
import tempfile
import zipfile
from contextlib import suppress
from pathlib import Path

from filelock import FileLock

from cleave.java.outline import parse
from cleave.jdt.compiler import Compiler
from cleave.jdt.connection import ConnectionLostError, RequestError
from cleave.jdt.head_start import HeadStart
from cleave.jdt.process import Process
from cleave.jdt.runtime import Runtime
from cleave.project.build.finding import Projects
from cleave.project.build.options import EngineOptions, Progress
from cleave.refusals import RefusalError

_FAILURES = (ConnectionLostError, RequestError, RefusalError, subprocess.TimeoutExpired)
# Only the classes that JDT LS loads for this code get into the archive.
_SUPERCLASS = """package sample;
abstract class Base<T> { static final int MOST = 1 << 4; abstract T first(T[] all); }
"""
_SAMPLE = """package sample;
import java.io.*;
import java.util.*;
import java.util.stream.Collectors;
/** Is {@link Base}. @deprecated */
@SuppressWarnings({"unused", "all"})
public class Sample extends Base<String> implements Serializable {
    enum Kind { ONE, OTHER }
    private final Map<String, List<? extends Number>> known = new HashMap<>();
    @Override String first(String[] all) { return all.length > 0 ? all[0] : null; }
    synchronized long sum(List<String> names, Kind kind, Object any) throws IOException {
        long total = 0L;
        int[] counts = {1, 'a'};
        for (String name : names) {
            if (!(any instanceof String) || name == null && total >= MOST) continue;
            switch (kind) { case ONE: total += (int) 1.5; break; default: total--; }
            try (Reader reader = new StringReader("#" + name)) {
                while (reader.read() != -1) ++counts[0];
            } catch (IllegalStateException | Error e) { throw e; } finally { assert true; }
        }
        for (int i = 0; i < 2; i++) do { super.toString(); } while (false);
        names.stream().filter(n -> !n.isEmpty()).map(String::trim).collect(Collectors.toList());
        new Runnable() { public void run() { Sample.this.known.remove(Sample.class); } }.run();
        return total + new int[2].length;
    }
}
"""


def rehearse(runtime: Runtime, progress: Progress, after_a_failure: bool = False) -> None:
    """Does nothing if it has been tried, another process is at it, or the folder is read-only."""
    head_start = HeadStart(runtime.jdtls)

    def is_done() -> bool:
        return head_start.is_usable if after_a_failure else head_start.was_tried

    if is_done():
        return
    with suppress(OSError), FileLock(head_start.lock, blocking=False):
        if is_done():
            return
        progress("Preparing JDT LS to start faster, once")
        shutil.rmtree(head_start.folder, ignore_errors=True)
        head_start.folder.mkdir()
        _join_unsigned(runtime, head_start.launcher)
        try:
            _record(runtime)
        except _FAILURES:
            head_start.classes.unlink(missing_ok=True)
        head_start.note_as_tried()


def _join_unsigned(runtime: Runtime, target: Path) -> None:
    """Java would check the signatures of these two at every start, and archives no signed class."""
    with zipfile.ZipFile(target, "w") as joined:
        for plugin in ("org.eclipse.osgi", "org.eclipse.equinox.launcher"):
            with zipfile.ZipFile(runtime.jdtls.plugin(plugin)) as jar:
                for name in sorted(set(jar.namelist()).difference(joined.namelist())):
                    if not name.endswith((".SF", ".RSA")):
                        joined.writestr(name, jar.read(name))


def _record(runtime: Runtime) -> None:
    with tempfile.TemporaryDirectory() as root:
        path, file = Path(root, "sample", "Sample.java"), parse(_SAMPLE)
        path.parent.mkdir()
        path.write_bytes(file.source.data)
        path.with_name("Base.java").write_text(_SUPERCLASS)
        start, end = _SAMPLE.index("for (String"), _SAMPLE.index("return total")
        process = Process(runtime, None, "rehearsal")
        try:
            compiler = Compiler(process)
            compiler.prepare(Projects().of(path, file, EngineOptions(), runtime.java), path, file)
            document = compiler.document(path, file)
            document.extracted(_SAMPLE, start, end)
            document.compile(_SAMPLE.replace("0L", "missing"))
            document.show(_SAMPLE)
            document.occurrences([_SAMPLE.index("total")])
            document.close()
            process.shut_down()
        finally:
            process.stop()
