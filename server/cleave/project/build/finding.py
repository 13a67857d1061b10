"""Works out the project around a file."""

import os
import re
import time
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import NamedTuple

from cleave.java.model import JavaFile
from cleave.project.build.ant import ant_build, ant_releases
from cleave.project.build.build_tools import BuildToolError, class_path_from_tool
from cleave.project.build.caches import Caches
from cleave.project.build.checkout import Checkout, checkout_of, projects_around
from cleave.project.build.gradle import gradle_build
from cleave.project.build.gradle_releases import gradle_releases
from cleave.project.build.imported import (
    head_of,
    imports_of,
    perhaps_named_in,
    qualified_in,
    supertypes_in,
)
from cleave.project.build.lacks import Lack
from cleave.project.build.levels import Releases
from cleave.project.build.lombok import agent_for, trouble_with
from cleave.project.build.maven import maven_build, maven_releases
from cleave.project.build.model import Build, Project
from cleave.project.build.options import EngineOptions
from cleave.project.build.platforms import Java, java_for, module_holding, users_javas
from cleave.project.build.poms import Poms
from cleave.project.build.roots import root_of
from cleave.project.build.supply import Stock, Supply

_GRADLE_SCRIPTS = ("build.gradle.kts", "build.gradle", "*.gradle.kts", "*.gradle")
_OLDEST_LEVEL = 8
"""Below it, JDT silently stops reporting errors."""
_SECONDS_BETWEEN_SEARCHES = 60


class _Module(NamedTuple):
    """The files that share a class path."""

    root: Path | None
    build_file: Path | None
    built_at: int
    """When the build file was last changed."""
    top: Path | None
    """The folder in which their types are looked for."""
    loose_in: Path | None
    """The folder of those that have no root."""


class Projects:
    """Remembers what it found, until a build file changes or something missing may have come."""

    def __init__(self) -> None:
        self._java_for = cache(java_for)
        self._stocks: dict[Path | None, tuple[Stock, float]] = {}
        """Each with the time at which it was taken."""
        self._times: dict[Path | None, int] = {}
        self._supplies: dict[tuple[_Module, tuple[Path, ...]], Supply] = {}
        self._from_tools: dict[tuple[Path, int], list[Path] | BuildToolError] = {}
        self._releases: dict[tuple[Path, ...], tuple[Releases, list[int | None]]] = {}

    def of(self, path: Path, file: JavaFile, options: EngineOptions, java: Java) -> Project:
        """`java` is the one to use if the user has none that suits."""
        module = _module_of(path, file.package)
        releases = self._stated_releases(path, module.build_file)
        needed = max(releases.likeliest or 0, file.release)
        supply = self._supply(module, options, java)
        supply.need(imports_of(file), perhaps_named_in(file))
        java = self._java_for(needed, releases.likeliest is not None, java)
        root, jars = module.root, supply.jars.paths
        root = root or (path.parent if path.parent in supply.roots and not file.package else None)
        loose = () if root else _neighbours(path, file)
        is_built = module.build_file is not None and module.build_file.name != "build.xml"
        agent = agent_for(jars, options, [path.parent, *projects_around(path)][-1])
        trouble = trouble_with(agent, jars)
        return Project(
            roots=tuple(supply.roots),
            loose=loose,
            jars=tuple(jars),
            java=java,
            level=max(needed if releases.likeliest else java.release, _OLDEST_LEVEL),
            release=releases.lowest,
            patched_module="" if is_built else module_holding(file.package, java),
            lombok=agent,
            lombok_trouble=trouble,
            home=(root,) if root else tuple(place for _, place in loose),
            origin="the given class path" if options.classpath else supply.build.origin,
            is_whole=supply.is_whole and not trouble,
        )

    def lacks(self, paths: Iterable[Path], options: EngineOptions, java: Java) -> list[Lack]:
        """Lists what those saved files import in vain, once for each file. It needs no compiler."""
        found: list[Lack] = []
        module_of = cache(lambda folder, package: _module_of(folder / "Any.java", package))
        for path in paths:
            head = head_of(str(path))
            module = module_of(path.parent, head.package)
            supply = self._supply(module, options, java)
            supply.need(head.imports)
            if supply.lacks(head.imports) and self._ask_tool(module, options):
                supply = self._supply(module, options, java)
                supply.need(head.imports)
            found += (
                lack
                for lack in supply.lacks(head.imports)
                if head.package or not path.with_name(lack.type.package.partition(".")[0]).is_dir()
            )
        return found

    def lacks_behind(
        self, message: str, path: Path, file: JavaFile, options: EngineOptions, java: Java
    ) -> list[Lack]:
        """Lists what a compiler's message names, or else what the file lacks."""
        supply = self._supply(_module_of(path, file.package), options, java)
        words = set(re.findall(r"[\w$]+", message))
        own = supply.lacks(imports_of(file) | qualified_in(file))
        others = supply.lacks(each for each in supply.wanted if each.name in words)
        named = [lack for lack in own if lack.type.name in words] or others
        is_about_its_class = any(name in words for name, _ in supertypes_in(file))
        return named or (supply.lacks_above(file) if is_about_its_class else []) or own

    def look_again(self, path: Path, file: JavaFile, options: EngineOptions) -> None:
        """After a type was not found: the caches may have filled, or the build tool may know."""
        module = _module_of(path, file.package)
        self._ask_tool(module, options)
        if supply := self._supplies.get((module, options.classpath)):
            caches = Caches(module.build_file and module.build_file.parent)
            if any(caches.archive(each) for each in supply.build.missing):
                self._forget(module.top)

    def _ask_tool(self, module: _Module, options: EngineOptions) -> bool:
        """Asks once, if it may. Tells whether it did so now."""
        script = module.build_file
        if not (script and options.trusted) or options.classpath or script.name == "build.xml":
            return False
        if (key := (script, module.built_at)) in self._from_tools:
            return False
        try:
            self._from_tools[key] = class_path_from_tool(script)
        except BuildToolError as error:
            self._from_tools[key] = error
        self._supplies = {k: s for k, s in self._supplies.items() if k[0].build_file != script}
        return True

    def _forget(self, top: Path | None) -> None:
        self._stocks.pop(top, None)
        self._supplies = {key: each for key, each in self._supplies.items() if key[0].top != top}

    def _supply(self, module: _Module, options: EngineOptions, java: Java) -> Supply:
        key = module, options.classpath
        has_changed = self._times.setdefault(module.build_file, module.built_at) != module.built_at
        is_old = key in self._supplies and (
            time.monotonic() - self._stocks[module.top][1] > _SECONDS_BETWEEN_SEARCHES
        )
        if has_changed or (is_old and not self._supplies[key].is_whole):
            self._times[module.build_file] = module.built_at
            self._forget(module.top)
        if module.top not in self._stocks:
            jdk = next(iter(users_javas()), java).release
            poms = Poms(Caches(module.build_file and module.build_file.parent), jdk)
            self._stocks[module.top] = Stock(Checkout(module.top), poms), time.monotonic()
        if key not in self._supplies:
            stock = self._stocks[module.top][0]
            build = self._build(module, stock)
            self._supplies[key] = Supply(build, module.root, stock, java, options.classpath)
        return self._supplies[key]

    def _build(self, module: _Module, stock: Stock) -> Build:
        script, roots = module.build_file, _roots_beside(module.root)
        if script is None or script.name == "build.xml":
            build = ant_build(script, stock.poms) if script else Build("no build file")
            return replace(build, roots=roots, jars=_jars_beside(module.root))
        if script.name == "pom.xml":
            build = maven_build(script, stock.poms)
        else:
            build = gradle_build(script, stock.checkout.scripts, stock.poms)
            build.roots[:0] = roots
        told = self._from_tools.get((script, module.built_at), [])
        if isinstance(told, BuildToolError):
            return replace(build, failure=str(told))
        return replace(build, jars=[*told, *build.jars], missing=[] if told else build.missing)

    def _stated_releases(self, path: Path, build_file: Path | None) -> Releases:
        """Asks each tool that has a script for the file, since any of them may be in use."""
        gradle = _first_in(build_file.parent, _GRADLE_SCRIPTS) if build_file else None
        ant = _nearest(path, ["build.xml"])
        if ant and build_file and not ant.is_relative_to(build_file.parent):
            ant = None
        pom = build_file if build_file and build_file.name == "pom.xml" else None
        key = tuple(filter(None, (pom, gradle, ant)))
        releases, times = self._releases.get(key, (None, []))
        if releases is None or times != _times(releases.files):
            releases = maven_releases(pom, Caches(pom.parent)) if pom else Releases()
            releases.add(gradle_releases(gradle) if gradle else Releases())
            releases.add(ant_releases(ant) if ant else Releases())
            self._releases[key] = releases, _times(releases.files)
        return releases


def _module_of(path: Path, package: str) -> _Module:
    script = _nearest(path, ["pom.xml", *_GRADLE_SCRIPTS]) or _nearest(path, ["build.xml"])
    root = root_of(path, package)
    # Without a package, the file's folder may be anything, even a home folder.
    if not package and not (script and root and root.name in ("java", "src")):
        root = None
    around = Path(os.path.commonpath([root, *_roots_beside(root)])) if root else None
    return _Module(
        root,
        script,
        script.stat().st_mtime_ns if script else 0,
        checkout_of(path) or around,
        None if root else path.parent,
    )


def _nearest(path: Path, patterns: Sequence[str]) -> Path | None:
    for folder in path.parents:
        if found := _first_in(folder, patterns):
            return found
        if (folder / ".git").exists():
            break
    return None


def _first_in(folder: Path, patterns: Sequence[str]) -> Path | None:
    found = (path for pattern in patterns for path in sorted(folder.glob(pattern)))
    return next((path for path in found if path.name[0] != "." and path.is_file()), None)


def _times(files: list[Path]) -> list[int | None]:
    return [file.stat().st_mtime_ns if file.is_file() else None for file in files]


def _roots_beside(root: Path | None) -> list[Path]:
    if root and root.name == "java" and root.parent.parent.name == "src":
        return sorted(root.parent.parent.glob("*/java"))
    return [root.with_name("src")] if root and root.name in ("test", "tests") else []


def _jars_beside(root: Path | None) -> list[Path]:
    if root and root.name == "java" and root.parent.parent.name == "src":
        root = root.parent.parent
    if root is None or root.name not in ("src", "test", "tests"):
        return []
    return sorted(jar for name in ("lib", "libs") for jar in root.with_name(name).rglob("*.jar"))


def _neighbours(path: Path, file: JavaFile) -> tuple[tuple[str, Path], ...]:
    """The files beside it as its package, and the folders beside it that it imports from."""
    package = "".join(f"{name}/" for name in file.package.split(".") if name)
    files = {path, *(source for source in path.parent.glob("*.java") if source.is_file())}
    imported = set() if package else {each.name.partition(".")[0] for each in file.imports}
    folders = [path.with_name(name) for name in imported if path.with_name(name).is_dir()]
    return tuple((package + place.name, place) for place in sorted([*files, *folders]))
