"""Tells which JDT LS, Java and class path an extraction would use."""

from pathlib import Path
from typing import NamedTuple

from cleave.java.model import JavaFile
from cleave.jdt.runtime import (
    JDTLS_NEEDS_JAVA,
    cache_folder,
    find_java,
    find_jdtls,
)
from cleave.project.build.finding import Projects, class_path_advice
from cleave.project.build.options import EngineError, EngineOptions
from cleave.project.build.platforms import Java, users_javas
from cleave.project.settings import Settings
from cleave.project.sources import UnreadableError, read_java

_INSTALL = "run `cleave install`"


class Check(NamedTuple):
    label: str
    value: str
    remedy: str = ""
    """Empty if all is well."""


def checkup(options: EngineOptions, path: Path | None, settings: Settings) -> list[Check]:
    """`path` is a Java file of the project to check, if there is one."""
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
