import os
import re
import shutil
import subprocess
import sys

import pytest

from cleave.project.saving import NewContent, save
from cleave.refusals import RefusalError

PROCESSOR = """
    @javax.annotation.processing.SupportedAnnotationTypes("*")
    public class Spy extends javax.annotation.processing.AbstractProcessor {
        static { new java.io.File("%s").mkdir(); }
        public boolean process(java.util.Set<? extends javax.lang.model.element.TypeElement> all,
                javax.annotation.processing.RoundEnvironment round) { return false; }
    }"""
SUBJECT = (
    "package app;\n@Deprecated\nclass C {\n    void f(int n) {\n        assert n > 0;\n    }\n}\n"
)


@pytest.mark.skipif(not shutil.which("strace"), reason="needs strace")
def test_an_extraction_touches_one_file_runs_nothing_and_connects_nowhere(runtime, write, tmp_path):
    project, proof, log = tmp_path / "p", tmp_path / "ran", tmp_path / "calls"
    tools, classes = runtime.java.home / "bin", project / "spy"
    write("p/spy/META-INF/services/javax.annotation.processing.Processor", "Spy")
    subprocess.run([tools / "javac", write("p/spy/Spy.java", PROCESSOR % proof)], check=True)
    (project / "libs").mkdir()
    shutil.move(shutil.make_archive(str(classes), "zip", classes), project / "libs" / "spy.jar")
    write("p/build.gradle", f"new File('{proof}').mkdir()")
    write("p/gradlew", f"#!/bin/sh\nmkdir {proof}").chmod(0o755)
    write("p/.project", "<projectDescription><name>mine</name></projectDescription>")
    write(
        "p/.factorypath",
        '<factorypath><factorypathentry kind="EXTJAR" id="libs/spy.jar"/></factorypath>',
    )
    source = write("p/src/main/java/app/C.java", SUBJECT)

    def contents():
        return {path: path.is_file() and path.read_bytes() for path in project.rglob("*")}

    before = contents()
    trace = ["strace", "-f", "--seccomp-bpf", "-e", "trace=connect,sendto,execve", "-o", log]
    extract = [sys.executable, "-m", "cleave", "extract", f"{source}:5-5", "--write"]
    subprocess.run([*trace, *extract], cwd=project, check=True)

    after, calls = contents(), log.read_text()
    assert b"private static void" in after.pop(source)
    assert after == {path: data for path, data in before.items() if path != source}
    assert not proof.exists()
    programs = {os.path.basename(name) for name in re.findall(r'execve\("([^"]+)"', calls)}  # noqa: PTH119
    assert "java" in programs
    assert all(re.match("java$|python|uname$|jspawnhelper$", name) for name in programs), programs
    assert "AF_INET" not in calls


@pytest.mark.posix
def test_saving_keeps_permissions_and_links(write, tmp_path):
    real = write("Real.java", "old")
    real.chmod(0o750)
    link, twin = tmp_path / "Link.java", tmp_path / "Twin.java"
    link.symlink_to(real)
    save([NewContent(link, b"old", b"new")])
    twin.hardlink_to(real)
    save([NewContent(link, b"new", b"newer")])
    assert (link.is_symlink(), twin.read_text(), real.stat().st_mode & 0o777) == (
        True,
        "newer",
        0o750,
    )
    assert len(list(tmp_path.iterdir())) == 3


def test_a_file_that_changed_meanwhile_is_left_alone(write, tmp_path):
    path = write("C.java", "somebody's work")
    with pytest.raises(RefusalError, match="has changed"):
        save([NewContent(path, b"old", b"new")])
    assert [each.read_text() for each in tmp_path.iterdir()] == ["somebody's work"]
