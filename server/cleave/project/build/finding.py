"""Works out the project around a file."""

import re
from collections.abc import Sequence
from functools import cache
from pathlib import Path

from cleave.java.model import JavaFile
from cleave.project.build.ant import ant_releases
from cleave.project.build.build_tools import class_path_from_tool
from cleave.project.build.caches import Artifact, Caches
from cleave.project.build.gradle import gradle_build
from cleave.project.build.gradle_releases import gradle_releases
from cleave.project.build.levels import Releases
from cleave.project.build.maven import maven_build, maven_releases
from cleave.project.build.model import Build, Project
from cleave.project.build.options import EngineOptions
from cleave.project.build.platforms import Java, java_for, module_holding
from cleave.project.build.roots import root_of

_BUILD_FILES = (
    "pom.xml",
    "build.gradle.kts",
    "build.gradle",
    "settings.gradle.kts",
    "settings.gradle",
)
_LOMBOK = Artifact("org.projectlombok", "lombok")
_LOMBOK_JAR = re.compile(r"lombok(-\d.*|-debian)?\.jar")
_OLDEST_LEVEL = 8
"""Below it, JDT silently stops reporting errors."""


class Projects:
    """Remembers what build files said, until they change."""

    def __init__(self) -> None:
        self._builds: dict[tuple[Path, int], Build] = {}
        self._java_for = cache(java_for)
        self._from_tools: dict[tuple[Path, int], list[Path]] = {}
        self._releases: dict[tuple[Path, ...], tuple[Releases, list[int | None]]] = {}

    def of(self, path: Path, file: JavaFile, options: EngineOptions, java: Java) -> Project:
        """`java` is the one to use if the user has none that suits."""
        root = root_of(path, file.package)
        build_file = _build_file(path)
        build = self._build(build_file) if build_file else _by_convention(root or path.parent)
        stated = [stated.resolve() for stated in build.roots if stated.is_dir()]
        # Without a package, the file's folder may be anything, even a home folder.
        is_rooted = root is not None and (bool(file.package) or root in stated)
        roots = [root] * is_rooted if root and root not in stated else []
        found = self._from_tools.get(_stamped(build_file), []) if build_file else []
        jars = [
            jar.absolute() for jar in options.classpath or [*found, *build.jars] if jar.exists()
        ]

        releases = self._stated_releases(path, build_file)
        needed = max(releases.likeliest or 0, file.release)
        java = self._java_for(needed, releases.likeliest is not None, java)
        loose = () if is_rooted else _neighbours(path, file)
        module = module_holding(file.package, java) if build_file is None else ""
        return Project(
            roots=tuple(dict.fromkeys([*roots, *stated])),
            loose=loose,
            jars=tuple(dict.fromkeys(jars)),
            java=java,
            level=max(needed if releases.likeliest else java.release, _OLDEST_LEVEL),
            release=releases.lowest,
            patched_module=module,
            lombok=_lombok_agent(jars, options, checkout_of(path) or path.parent),
            home=(root,) if root and is_rooted else tuple(place for _, place in loose),
            origin="the given class path" if options.classpath else build.origin,
            missing=() if options.classpath or found else tuple(build.missing),
        )

    def look_again(self, path: Path, options: EngineOptions) -> None:
        """After a type was not found: the caches may have filled, or the build tool may know."""
        if build_file := _build_file(path):
            key = _stamped(build_file)
            if key in self._builds and self._builds[key].missing:
                del self._builds[key]
            if options.trusted and not options.classpath and key not in self._from_tools:
                self._from_tools[key] = class_path_from_tool(build_file)

    def _build(self, build_file: Path) -> Build:
        key = _stamped(build_file)
        if key not in self._builds:
            read = maven_build if build_file.name == "pom.xml" else gradle_build
            self._builds[key] = read(build_file, Caches())
        return self._builds[key]

    def _stated_releases(self, path: Path, build_file: Path | None) -> Releases:
        """Asks each tool that has a script for the file, since any of them may be in use."""
        beside = [build_file.with_name(name) for name in _BUILD_FILES] if build_file else []
        gradle = next(filter(Path.is_file, beside[1:]), None)
        ant = _nearest(path, ["build.xml"])
        if ant and build_file and not ant.is_relative_to(build_file.parent):
            ant = None
        pom = build_file if build_file and build_file.name == "pom.xml" else None
        key = tuple(filter(None, (pom, gradle, ant)))
        releases, times = self._releases.get(key, (None, []))
        if releases is None or times != _times(releases.files):
            releases = maven_releases(pom, Caches()) if pom else Releases()
            releases.add(gradle_releases(gradle) if gradle else Releases())
            releases.add(ant_releases(ant) if ant else Releases())
            self._releases[key] = releases, _times(releases.files)
        return releases


def class_path_advice(project: Project) -> str:
    if not project.missing:
        return "supply the class path with --classpath or the editor's classpath setting"
    more = f" and {len(project.missing) - 1} more" * (len(project.missing) > 1)
    return (
        f"the local caches lack {project.missing[0]}{more}: "
        "build the project once, or supply the class path with --classpath"
    )


def _build_file(path: Path) -> Path | None:
    return _nearest(path, _BUILD_FILES)


def _nearest(path: Path, names: Sequence[str]) -> Path | None:
    for folder in path.parents:
        if found := next((folder / n for n in names if (folder / n).is_file()), None):
            return found
        if (folder / ".git").exists():
            break
    return None


def _stamped(build_file: Path) -> tuple[Path, int]:
    return build_file, build_file.stat().st_mtime_ns


def _times(files: list[Path]) -> list[int | None]:
    return [file.stat().st_mtime_ns if file.is_file() else None for file in files]


def _by_convention(root: Path) -> Build:
    build = Build("no build file")
    if root.name == "java" and root.parent.parent.name == "src":
        build.roots += sorted(root.parent.parent.glob("*/java"))
        root = root.parent.parent
    elif root.name in ("test", "tests"):
        build.roots.append(root.with_name("src"))
    if root.name in ("src", "test", "tests"):
        build.jars += sorted(
            jar for name in ("lib", "libs") for jar in root.with_name(name).rglob("*.jar")
        )
    return build


def _neighbours(path: Path, file: JavaFile) -> tuple[tuple[str, Path], ...]:
    """The files beside it as its package, and the folders beside it that it imports from."""
    package = "".join(f"{name}/" for name in file.package.split(".") if name)
    files = {path, *(source for source in path.parent.glob("*.java") if source.is_file())}
    imported = set() if package else {each.name.partition(".")[0] for each in file.imports}
    folders = [path.with_name(name) for name in imported if path.with_name(name).is_dir()]
    return tuple((package + place.name, place) for place in sorted([*files, *folders]))


def checkout_of(path: Path) -> Path | None:
    """The outermost folder that may have arrived with the project."""
    marks = (".git", *_BUILD_FILES)
    marked = [f for f in path.parents if f != Path.home() and any((f / m).exists() for m in marks)]
    return marked[-1] if marked else None


def _lombok_agent(jars: list[Path], options: EngineOptions, top: Path) -> Path | None:
    """An agent is code, so a jar that came with the project serves only if that is trusted."""
    used = [jar for jar in jars if _LOMBOK_JAR.fullmatch(jar.name)]
    if not used:
        return None
    caches = Caches()
    given = [jar for jar in used if options.classpath and not jar.resolve().is_relative_to(top)]
    cached = caches.file(caches.newest(_LOMBOK), "jar")
    return cached or next(iter(used if options.trusted else given), None)
