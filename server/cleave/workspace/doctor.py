"""Tells what Cleave runs on, and which settings, JDT LS, Java and class path it would use."""

import platform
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
from cleave.project.build.finding import Projects, class_path_advice
from cleave.project.build.options import EngineError, EngineOptions
from cleave.project.build.platforms import Java, users_javas
from cleave.project.discovery import java_files
from cleave.project.lookup import SettingsLookup
from cleave.project.paths import absolute
from cleave.project.settings import Settings, SettingsError
from cleave.project.sources import UnreadableError, read_java
from cleave.workspace.targets import InputError
from cleave.workspace.versions import version_of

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


def checkup(path: Path, lookup: SettingsLookup, options: EngineOptions) -> list[Check]:
    """Checks the installation, and the project around a file or folder. Raises `InputError`."""
    if not path.exists():
        raise InputError(f"{path}: no such file or folder")
    settings_check, settings, file = _settings(lookup, absolute(path))
    return [
        Check("Cleave", version_of()),
        Check("Python", f"{platform.python_version()} on {platform.platform(terse=True)}"),
        Check("Parser", f"tree-sitter-java {version_of('tree-sitter-java')}"),
        _models(),
        _device(settings),
        settings_check,
        *_engine(options, file, settings),
    ]


def _settings(lookup: SettingsLookup, path: Path) -> tuple[Check, Settings, Path | None]:
    """Checks the settings, and finds the Java file that stands for the project, if any."""
    try:
        file = next(java_files(path, lookup), None) if path.is_dir() else path
        settings = lookup.settings_for(file or path / "Any.java")
        source = lookup.nearest(file.parent if file else path).path
    except SettingsError as error:
        return Check("Settings", "cannot be used", str(error)), lookup.defaults, None
    return Check("Settings", str(source or "the defaults (no cleave.toml)")), settings, file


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


def _engine(options: EngineOptions, path: Path | None, settings: Settings) -> list[Check]:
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
    if path and path.is_file() and any_java:
        try:
            checks += _project(path.resolve(), read_java(path, settings), options, any_java)
        except UnreadableError as error:
            checks.append(Check("Sources", "cannot be read", str(error)))
    return checks


def _project(path: Path, file: JavaFile, options: EngineOptions, java: Java) -> list[Check]:
    project = Projects().of(path, file, options, java)
    release = f"Java {project.release}" if project.release else "Java 8, or as its syntax needs"
    jars = f"{len(project.jars)} entries, from {project.origin}"
    return [
        Check("Language", f"{release}; class library of {_described(project.java)}"),
        Check("Sources", ", ".join(map(str, project.roots)) or str(path.parent)),
        Check("Class path", jars, class_path_advice(project) if project.missing else ""),
        *([Check("Lombok", str(project.lombok))] if project.lombok else []),
    ]


def _described(java: Java) -> str:
    return f"{java.release} in {java.home}"
