"""Asks Maven or Gradle for a class path. That runs the project's code, so it takes trust."""

import os
import shutil
import subprocess
import tempfile
from pathlib import Path

from cleave.project.build.caches import gradle_home
from cleave.project.build.gradle import top_folder

_PATIENCE_SECONDS = 180
_GRADLE_TASK = """
allprojects {
    tasks.register("cleaveClassPath") { task ->
        def sets = project.extensions.findByName("sourceSets") ?: []
        def paths = sets.collect { it.compileClasspath }
        def isAsked = project.projectDir == gradle.startParameter.currentDir
        task.doLast {
            if (isAsked) {
                new File(System.getProperty("cleave.output")).text =
                    paths.collect { it.asPath }.join(File.pathSeparator)
            }
        }
    }
}
"""


def class_path_from_tool(build_file: Path) -> list[Path]:
    """Offline, and empty if the tool is missing or fails."""
    with tempfile.TemporaryDirectory() as scratch:
        output = Path(scratch, "class-path")
        ask = _maven if build_file.name == "pom.xml" else _gradle
        try:
            subprocess.run(
                ask(build_file, output),
                cwd=build_file.parent,
                stdin=subprocess.DEVNULL,
                capture_output=True,
                timeout=_PATIENCE_SECONDS,
                check=True,
            )
            return [Path(entry) for entry in output.read_text().strip().split(os.pathsep) if entry]
        except (OSError, subprocess.SubprocessError):
            return []


def _maven(_pom: Path, output: Path) -> list[str]:
    goal = ["dependency:build-classpath", f"-Dmdep.outputFile={output}"]
    return [shutil.which("mvn") or "mvn", "--offline", "--batch-mode", "--non-recursive", *goal]


def _gradle(script: Path, output: Path) -> list[str]:
    """The wrapper would download a Gradle that is not there yet, so only an installed one runs."""
    init = output.with_name("init.gradle")
    init.write_text(_GRADLE_TASK)
    wrapper = top_folder(script) / "gradle" / "wrapper" / "gradle-wrapper.properties"
    wanted = wrapper.read_text(errors="replace") if wrapper.is_file() else ""
    folders = gradle_home().glob("wrapper/dists/*/*/*/bin")
    unpacked = (p for p in folders if f"/{p.parts[-4]}.zip" in wanted)
    gradle = shutil.which("gradle", path=next(unpacked, None)) or "gradle"
    options = [f"--init-script={init}", f"--project-cache-dir={output.with_name('cache')}"]
    return [
        gradle,
        "--offline",
        "--no-daemon",
        *options,
        f"-Dcleave.output={output}",
        "cleaveClassPath",
    ]
