"""Tells what Cleave runs on, and which settings, JDT LS, Java and class path it would use."""

import platform
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from cleave import models
from cleave.java.model import JavaFile
from cleave.java.outline import parse
from cleave.jdt.runtime import (
    JDTLS_NEEDS_JAVA,
    cache_folder,
    find_java,
    find_jdtls,
)
from cleave.models.runtime import DeviceError, require, runtime_version
from cleave.planning.review import Detail, assess
from cleave.project.build.finding import Projects
from cleave.project.build.lacks import Lack, remedy, sources_of
from cleave.project.build.options import EngineError, EngineOptions
from cleave.project.build.platforms import Java, users_javas
from cleave.project.discovery import java_files
from cleave.project.lookup import SettingsLookup
from cleave.project.paths import absolute
from cleave.project.settings import Settings, SettingsError
from cleave.project.sources import UnreadableError, read_java
from cleave.workspace.targets import InputError
from cleave.workspace.versions import version_of
from cleave.workspace.wording import counted

_MOST_TYPES = 3
_INSTALL = "run `cleave install`"
_SAMPLE = """class Sample { void print(int[] prices) {
    int total = 0;
    for (int price : prices) {
        total += price;
    }
    System.out.println("Total");
    System.out.println(total);
} }"""
_REINSTALL = "Install Cleave again, into an environment with only one build of onnxruntime"


class Check(NamedTuple):
    label: str
    value: str
    remedy: str = ""
    """Empty if all is well."""
    details: Sequence[str] = ()


def checkup(path: Path, lookup: SettingsLookup, options: EngineOptions) -> list[Check]:
    """Checks the installation, and the project around a file or folder. Raises `InputError`."""
    if not path.exists():
        raise InputError(f"{path}: no such file or folder")
    settings_check, settings, files = _settings(lookup, absolute(path))
    return [
        Check("Cleave", version_of()),
        Check("Python", f"{platform.python_version()} on {platform.platform(terse=True)}"),
        Check("Parser", f"tree-sitter-java {version_of('tree-sitter-java')}"),
        _models(),
        _device(settings),
        settings_check,
        *_engine(options, files, settings),
    ]


def _settings(lookup: SettingsLookup, path: Path) -> tuple[Check, Settings, list[Path]]:
    """Checks the settings, and finds the Java files. The first is typical of the project."""
    try:
        files = list(java_files(path, lookup)) if path.is_dir() else [path]
        crowds = Counter(each.parent for each in files if "test" not in each.parts)
        files.sort(key=lambda each: -crowds[each.parent])
        file = next(iter(files), None)
        settings = lookup.settings_for(file or path / "Any.java")
        source = lookup.nearest(file.parent if file else path).path
    except SettingsError as error:
        return Check("Settings", "cannot be used", str(error)), lookup.defaults, []
    return Check("Settings", str(source or "the defaults (no cleave.toml)")), settings, files


def _models() -> Check:
    try:
        assess(parse(_SAMPLE).methods, Settings(device="cpu"), Detail(healthy=True))
    except Exception as error:  # Whatever keeps them from running is what the user came to see.
        return Check("Models", f"cannot run: {error}", _REINSTALL)
    folders = sorted({file.parent for file in Path(models.__file__).parent.glob("*/*.onnx")})
    sizes = {f.name: sum(file.stat().st_size for file in f.glob("*.*")) / 1e6 for f in folders}
    listed = ", ".join(f"{name} ({size:.1f} MB)" for name, size in sizes.items())
    return Check("Models", f"{listed}, on onnxruntime {runtime_version()}")


def _device(settings: Settings) -> Check:
    try:
        require(settings.device)
    except DeviceError as error:
        return Check("Device", settings.device, str(error))
    automatic = "auto: the CPU, or a CUDA GPU where that proves faster"
    return Check("Device", automatic if settings.device == "auto" else settings.device)


def _engine(options: EngineOptions, files: list[Path], settings: Settings) -> list[Check]:
    try:
        jdtls, java = find_jdtls(options), find_java(options)
    except EngineError as error:
        return [Check("JDT LS", "wrongly configured", str(error))]
    checks = [
        Check("JDT LS", f"{jdtls.version} in {jdtls.home}")
        if jdtls
        else Check("JDT LS", "not found", _INSTALL),
        Check("Java", _described(java))
        if java
        else Check("Java", f"none of release {JDTLS_NEEDS_JAVA} or newer", _INSTALL),
        Check("Cache", str(cache_folder())),
    ]
    any_java = java or next(iter(users_javas()), None)
    if files and files[0].is_file() and any_java:
        try:
            paths = [each.resolve() for each in files]
            checks += _project(paths, read_java(files[0], settings), options, any_java)
        except UnreadableError as error:
            checks.append(Check("Sources", "cannot be read", str(error)))
    return checks


def _project(paths: list[Path], file: JavaFile, options: EngineOptions, java: Java) -> list[Check]:
    """Describes the project of the first file, and checks the imports of all."""
    projects, path = Projects(), paths[0]
    lacks = projects.lacks(paths, options, java)
    project = projects.of(path, file, options, java)
    release = f"Java {project.release}" if project.release else "Java 8, or as its syntax needs"
    entries = "1 entry" if len(project.jars) == 1 else f"{len(project.jars)} entries"
    jars = f"{entries}, from {project.origin}"
    lombok = Check("Lombok", str(project.lombok or "does not run"), project.lombok_trouble)
    return [
        Check("Language", f"{release}; class library of {_described(project.java)}"),
        Check("Sources", ", ".join(map(str, project.roots)) or str(path.parent)),
        Check(
            "Class path",
            f"{jars}; {counted(len(lacks), 'import')} unresolved",
            remedy(lacks),
            _listed(lacks),
        )
        if lacks
        else Check("Class path", f"{jars}; every import resolves"),
        *[lombok] * bool(project.lombok or project.lombok_trouble),
    ]


def _listed(lacks: list[Lack]) -> list[str]:
    """Gives a line for each missing library or package, with some of the types."""
    lines = []
    for source, own in sources_of(lacks).items():
        types = list(dict.fromkeys(str(lack.type) for lack in own))
        more = f" and {len(types) - _MOST_TYPES} more" * (len(types) > _MOST_TYPES)
        lines.append(f"{source}: {', '.join(types[:_MOST_TYPES])}{more}")
    return lines


def _described(java: Java) -> str:
    return f"{java.release} in {java.home}"
