"""`cleave doctor`: what Cleave runs on, and how to mend what is missing."""

import platform
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from pathlib import Path

from cleave import models
from cleave.cli.engine_flags import add_engine_flags, engine_options
from cleave.cli.flags import add_device_flag, add_encoding_flag, projects_from
from cleave.cli.status import DONE, UNWELL, CommandError
from cleave.cli.terminal import Line, show
from cleave.cli.versions import version_of
from cleave.java.outline import parse
from cleave.models.runtime import DeviceError, require, runtime_version
from cleave.planning.review import Detail, assess
from cleave.project.discovery import java_files
from cleave.project.paths import absolute
from cleave.project.projects import Projects
from cleave.project.settings import Settings, SettingsError
from cleave.workspace.doctor import Check, checkup

_SAMPLE = """class Sample { void print(int[] prices) {
    int total = 0;
    for (int price : prices) {
        total += price;
    }
    System.out.println("Total");
    System.out.println(total);
} }"""
_REINSTALL = "Install Cleave again, into an environment with only one build of onnxruntime"


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "path",
        nargs="?",
        type=Path,
        default=Path(),
        metavar="PATH",
        help="a file or folder whose settings and class path to show (default: .)",
    )
    add_encoding_flag(parser)
    add_device_flag(parser)
    add_engine_flags(parser)


def run(arguments: Namespace) -> int:
    if not arguments.path.exists():
        raise CommandError(f"{arguments.path}: no such file or folder")
    projects, path = projects_from(arguments), absolute(arguments.path)
    settings_check, settings, file = _settings(projects, path)
    checks = [
        Check("Cleave", version_of(), ""),
        Check("Python", f"{platform.python_version()} on {platform.platform(terse=True)}", ""),
        Check("Parser", f"tree-sitter-java {version_of('tree-sitter-java')}", ""),
        _models(),
        _device(settings),
        settings_check,
        *checkup(engine_options(arguments), file, settings),
    ]
    show(_table(checks))
    return UNWELL if any(check.remedy for check in checks) else DONE


def _settings(projects: Projects, path: Path) -> tuple[Check, Settings, Path | None]:
    """Also the Java file that stands for the project, if there is one."""
    try:
        file = next(java_files(path, projects), None) if path.is_dir() else path
        settings = projects.settings_for(file or path / "Any.java")
        source = projects.configuration(file.parent if file else path).path
    except SettingsError as error:
        return Check("Settings", "cannot be used", str(error)), projects.defaults, None
    return Check("Settings", str(source or "the defaults (no cleave.toml)"), ""), settings, file


def _models() -> Check:
    try:
        assess(parse(_SAMPLE).methods, Settings(device="cpu"), Detail(healthy=True))
    except Exception as error:  # Whatever keeps them from running is what the user came to see.
        return Check("Models", f"cannot run: {error}", _REINSTALL)
    folders = sorted({file.parent for file in Path(models.__file__).parent.glob("*/*.onnx")})
    sizes = {f.name: sum(file.stat().st_size for file in f.glob("*.*")) / 1e6 for f in folders}
    listed = ", ".join(f"{name} ({size:.1f} MB)" for name, size in sizes.items())
    return Check("Models", f"{listed}, on onnxruntime {runtime_version()}", "")


def _device(settings: Settings) -> Check:
    try:
        require(settings.device)
    except DeviceError as error:
        return Check("Device", settings.device, str(error))
    automatic = "auto: the CPU, or a CUDA GPU where that proves faster"
    return Check("Device", automatic if settings.device == "auto" else settings.device, "")


def _table(checks: list[Check]) -> Iterator[Line]:
    width = max(len(check.label) for check in checks) + 2
    for check in checks:
        mark = ("✗ ", "bold red") if check.remedy else ("✓ ", "green")
        yield [mark, (check.label.ljust(width), "bold"), check.value]
        if check.remedy:
            yield [" " * (width + 2), (check.remedy, "yellow")]
