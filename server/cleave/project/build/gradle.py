"""A Gradle module's sources and jars, as far as its scripts tell without running."""

import re
import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from cleave.java import lexer
from cleave.project.build.caches import Artifact, Caches
from cleave.project.build.dependencies import resolve
from cleave.project.build.model import Build
from cleave.project.build.poms import Dependency, Poms
from cleave.project.build.properties import text_of
from cleave.project.build.roots import roots_under

_CONFIGURATION = r"\b(?:\w*(?:[iI]mplementation|[cC]ompile(?:Only(?:Api)?)?|Api)|api|mavenBom)\b"
_DECLARATION = re.compile(_CONFIGURATION + r"[ (]((?:.*,\s*\n)*.*)")
_COORDINATES = re.compile(r"""["']([\w.-]+):([\w.-]+)(?::([^:"'@]+))?(?::([\w-]+))?""")
_NAMED_COORDINATES = re.compile(
    r"""group\s*[:=]\s*["'](.+?)["'],\s*name\s*[:=]\s*["'](.+?)["'](?:,\s*version\s*[:=]\s*["'](.+?)["'])?"""
)
_MODULE = re.compile(
    r"""project\s*\(\s*(?:path\s*[:=]\s*)?["']([\w:.-]+)["']|\bprojects\.([\w.]+)"""
)
_VARIABLE = re.compile(r"""(\w+)\s*=\s*["']?([\w.+-]+)["']?\s*$""", re.MULTILINE)
_SOURCE_FOLDERS = re.compile(r"[sS]rcDirs?\b(.*)")
_QUOTED = re.compile(r"""["']([^"'$*]+)["']""")


def gradle_build(script: Path, caches: Caches) -> Build:
    top = top_folder(script)
    shared = "\n".join(_script(path) for path in _shared_scripts(top))
    own = _script(script)
    build = Build(str(script))
    variables = dict(
        _VARIABLE.findall("\n".join([text_of(top / "gradle.properties"), shared, own]))
    )
    catalog, poms = _catalog(top), Poms(caches)
    direct: list[Dependency] = []
    managed: dict[str, Dependency] = {}
    for folder, text in _modules(script.parent, top, shared):
        build.roots += _roots(folder, text)
        build.jars += [*folder.glob("build/classes/*/main"), *folder.glob("libs/*.jar")]
        for declaration in _DECLARATION.finditer(_filled(text, variables)):
            for artifact in _artifacts(declaration[1], catalog):
                if not re.search(r"(?i)platform\s*\(|^mavenBom", declaration[0]):
                    direct.append(Dependency(artifact))
                elif platform := poms.of(artifact):
                    managed |= platform.managed
    direct = [d if d.artifact.version else managed.get(d.artifact.key, d) for d in direct]
    resolve(build, direct, managed, poms, upgrade=True)
    return build


def top_folder(script: Path) -> Path:
    return next((f for f in script.parents if any(f.glob("settings.gradle*"))), script.parent)


def catalog_versions(top: Path) -> dict[str, str]:
    """Reads the version catalog's versions, by the names that scripts use."""
    versions = _catalog_table(top).get("versions", {})
    return {_alias(name): str(version) for name, version in versions.items()}


def _shared_scripts(top: Path) -> list[Path]:
    patterns = ("build.gradle*", "gradle/*.gradle*", "build*/src/main/*/*.gradle*")
    return [path for pattern in patterns for path in sorted(top.glob(pattern))]


def _modules(first: Path, top: Path, shared: str) -> Iterator[tuple[Path, str]]:
    """The module and those that it depends on, each with its script."""
    folders = [first]
    for folder in folders:
        text = "\n".join(_script(path) for path in sorted(folder.glob("build.gradle*")))
        yield folder, f"{text}\n{shared}" if folder == first else text
        for declaration in _DECLARATION.findall(text):
            for path, accessor in _MODULE.findall(declaration):
                names = (
                    re.sub(r"([A-Z])", r"-\1", accessor).lower().split(".")
                    if accessor
                    else path.split(":")
                )
                places = [top.joinpath(*names), *top.glob(f"*/{names[-1]}")] if names[-1] else [top]
                folders += [p for p in places if p.is_dir() and p not in folders][:1]


def _roots(folder: Path, script: str) -> list[Path]:
    stated = [
        folder / name for line in _SOURCE_FOLDERS.findall(script) for name in _QUOTED.findall(line)
    ]
    generated = [root for made in folder.glob("build/generated*") for root in roots_under(made)]
    return [*sorted(folder.glob("src/*/java")), *stated, *generated]


def _artifacts(declaration: str, catalog: dict[str, list[Artifact]]) -> Iterator[Artifact]:
    for pattern in (_COORDINATES, _NAMED_COORDINATES):
        yield from (Artifact(*parts) for parts in pattern.findall(declaration))
    for alias in re.findall(r"\blibs\.([\w.]+)", declaration):
        yield from catalog.get(alias, ())


def _catalog(top: Path) -> dict[str, list[Artifact]]:
    """The version catalog's libraries and bundles, by the names that scripts use."""
    catalog = _catalog_table(top)
    libraries = {
        _alias(name): [_library(entry, catalog.get("versions", {}))]
        for name, entry in catalog.get("libraries", {}).items()
    }
    return libraries | {
        f"bundles.{_alias(name)}": [
            a for member in members for a in libraries.get(_alias(member), ())
        ]
        for name, members in catalog.get("bundles", {}).items()
    }


def _catalog_table(top: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(text_of(top / "gradle" / "libs.versions.toml"))
    except tomllib.TOMLDecodeError:
        return {}


def _library(entry: str | dict[str, Any], versions: dict[str, Any]) -> Artifact:
    if isinstance(entry, str):
        return Artifact(*[*entry.split(":"), ""][:3])
    group, _, name = entry.get("module", f"{entry.get('group')}:{entry.get('name')}").partition(":")
    version = entry.get("version", "")
    if isinstance(version, dict):
        version = versions.get(version.get("ref", ""), "")
    return Artifact(group, name, version if isinstance(version, str) else "")


def _alias(name: str) -> str:
    return re.sub(r"[-_]", ".", name)


def _filled(script: str, variables: dict[str, str]) -> str:
    return re.sub(r"\$\{?(?:\w+\.)*(\w+)\}?", lambda name: variables.get(name[1], name[0]), script)


def _script(path: Path) -> str:
    return lexer.without_comments(text_of(path))
