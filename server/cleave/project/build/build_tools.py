"""Asks Maven or Gradle for a class path. That runs the project's code, so it takes trust."""

import os
import re
import shutil
import subprocess
import tempfile
from pathlib import Path

from cleave.project.build.caches import gradle_home
from cleave.project.build.gradle import top_folder

_PATIENCE_SECONDS = 180
_ANSWER = "cleave-class-path="
_GRADLE_TASK = f"""
allprojects {{
    tasks.register("cleaveClassPath") {{ task ->
        def sets = project.extensions.findByName("sourceSets") ?: []
        def paths = sets.collect {{ it.compileClasspath }}
        def isAsked = project.projectDir == gradle.startParameter.currentDir
        task.doLast {{
            if (isAsked) {{
                println "{_ANSWER}" + paths.collect {{ it.asPath }}.join(File.pathSeparator)
            }}
        }}
    }}
}}
"""
_MAVENS_ANSWER = re.compile(r"\(f\) (?:testPath|classpathElements) = \[(.*)\]")
_FAILURE = re.compile(r"(?m)^\[ERROR\] (\w.*)|^\* What went wrong:\s+((?:.+\n?){1,3})")


class BuildToolError(Exception):
    """The message says what failed."""


def class_path_from_tool(build_file: Path) -> list[Path]:
    """Works offline, and compiles nothing. Raises `BuildToolError`."""
    with tempfile.TemporaryDirectory() as scratch:
        if build_file.name == "pom.xml":
            found = _MAVENS_ANSWER.findall(_output("Maven", _maven(), build_file.parent))
            entries = [entry for listed in found for entry in listed.split(", ")]
        else:
            output = _output("Gradle", _gradle(build_file, Path(scratch)), build_file.parent)
            found = re.findall(f"(?m)^{_ANSWER}(.*)", output)
            entries = [entry for listed in found for entry in listed.split(os.pathsep)]
    if not any(entries):
        raise BuildToolError("the build tool named no class path")
    return [Path(entry) for entry in entries if entry]


def _output(tool: str, command: list[str], folder: Path) -> str:
    try:
        done = subprocess.run(
            command,
            cwd=folder,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            errors="replace",
            timeout=_PATIENCE_SECONDS,
            check=False,
        )
    except OSError as error:
        raise BuildToolError(f"{tool} cannot be run ({command[0]}: {error.strerror})") from None
    except subprocess.TimeoutExpired:
        raise BuildToolError(f"{tool} gave no answer in {_PATIENCE_SECONDS} s") from None
    if done.returncode:
        output = re.sub("\x1b\\[[0-9;]*m", "", f"{done.stdout}\n{done.stderr}")
        cause = "".join(next(iter(_FAILURE.findall(output)), output.strip().splitlines()[-1:]))
        raise BuildToolError(f"{tool} failed offline ({' '.join(cause.split())})")
    return done.stdout


def _maven() -> list[str]:
    """The compiler's is the one plugin that every build has fetched. It logs its settings."""
    options = ["--offline", "--batch-mode", "--non-recursive", "-X", "-Dmaven.test.skip=true"]
    return [shutil.which("mvn") or "mvn", *options, "compiler:testCompile"]


def _gradle(script: Path, scratch: Path) -> list[str]:
    """The wrapper would download a Gradle that is not there yet, so only an installed one runs."""
    init = scratch / "init.gradle"
    init.write_text(_GRADLE_TASK)
    wrapper = top_folder(script) / "gradle" / "wrapper" / "gradle-wrapper.properties"
    wanted = wrapper.read_text(errors="replace") if wrapper.is_file() else ""
    folders = gradle_home().glob("wrapper/dists/*/*/*/bin")
    unpacked = (p for p in folders if f"/{p.parts[-4]}.zip" in wanted)
    return [
        shutil.which("gradle", path=next(unpacked, None)) or "gradle",
        *("--offline", "--no-daemon", "--quiet", "-Dorg.gradle.problems.report=false"),
        *(f"--init-script={init}", f"--project-cache-dir={scratch / 'cache'}"),
        "cleaveClassPath",
    ]
