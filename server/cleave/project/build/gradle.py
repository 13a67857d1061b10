"""What a Gradle module's scripts tell without running: above all, which versions they name."""

import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from cleave.java import lexer
from cleave.project.build.caches import Artifact
from cleave.project.build.dependencies import resolve
from cleave.project.build.gradle_catalog import Catalog
from cleave.project.build.model import Build, plain_name
from cleave.project.build.poms import Dependency, Poms
from cleave.project.build.properties import read_properties, text_of
from cleave.project.build.roots import roots_under

_COORDINATES = re.compile(
    r"""["']([a-zA-Z][\w.-]*):([\w.-]+)(?::([^:"'@\s]+))?(?::([\w-]+))?(?:@\w+)?["']"""
)
_NAMED_COORDINATES = re.compile(
    r"""group\s*[:=]\s*["'](.+?)["'],\s*name\s*[:=]\s*["'](.+?)["']"""
    r"""(?:,\s*version\s*[:=]\s*["']?([\w.+-]+)["']?)?(?:,\s*classifier\s*[:=]\s*["'](.+?)["'])?"""
)
_FOR_THE_BUILD_ITSELF = re.compile(r"(?m)^\s*classpath\b.*")
_VARIABLE = re.compile(r"""([\w.-]+)["']?\]?\s*[=:]\s*["']?(\d[\w.+-]*)""")
_REFERENCE = re.compile(r"""\$\{[^}]*?([\w-]+)["'\])]*\}|\$(?:\w+\.)*(\w+)""")
_MODULE = re.compile(r"""\bproject\s*\([^)]*?([\w.-]+)["']|\bprojects\.(?:\w+\.)*(\w+)""")
_SPRING_BOOT = re.compile(
    r"""org\.springframework\.boot(?::spring-boot-gradle-plugin:|["')\s]+version["'(\s]+)([\w.-]+)"""
)
_SCRIPT_NAME = re.compile(r"""(?<![\w$])([\w./-]+\.gradle(?:\.kts)?)["']""")
_INCLUDED_BUILD = re.compile(r"""\bincludeBuild[\s(]*["']([^"'$]+)["']""")
_CLASS_SUFFIXES = (".kt", ".groovy", ".java")


def gradle_build(script: Path, others: Iterable[Path], poms: Poms) -> Build:
    """`others` are all the scripts of the repository."""
    folder, top = script.parent, top_folder(script)
    applied = applied_scripts(script)
    foreign = (path for path in others if path.is_relative_to(top) and path not in applied)
    own = [text for path, text in applied.items() if path.parent == folder]
    reader = _Reader(script, [*own, *applied.values()])
    # A version that the module or its shared scripts name goes before those of other modules.
    tiers = [
        reader.artifacts(texts)
        for texts in (own, applied.values(), (lexer.without_comments(text_of(p)) for p in foreign))
    ]
    platforms = [*reader.platforms, *tiers[0], *tiers[1], *tiers[2]]
    managed: dict[str, Dependency] = {}
    for pom in filter(None, map(poms.of, reversed(dict.fromkeys(platforms)))):
        managed |= pom.managed if pom.has_no_jar else {}
    for tier in reversed(tiers):
        stated = [each for each in tier if each.version]
        agreed = [a for a in stated if all(a == b for b in stated if a.key == b.key)]
        managed |= {each.key: Dependency(each._replace(version="")) for each in stated}
        managed |= {each.key: Dependency(each) for each in agreed}

    def direct(artifacts: Iterable[Artifact]) -> Iterator[Dependency]:
        return (managed.get(each.key, Dependency(each)) for each in artifacts)

    needed = resolve(direct(tiers[0]), managed, poms, upgrade=True)
    known = resolve(direct(a for tier in tiers for a in tier), managed, poms, upgrade=True)
    is_wrapped = (top / "gradlew").is_file()
    return Build(
        str(script),
        roots=[root for made in folder.glob("build/generated*") for root in roots_under(made)],
        jars=[
            *needed.jars.values(),
            *folder.glob("build/classes/*/main"),
            *folder.glob("libs/*.jar"),
        ],
        known=known.jars,
        missing=[*known.missing, *(each for each in reader.platforms if not poms.of(each))],
        modules={plain_name("".join(name)) for text in own for name in _MODULE.findall(text)},
        command=f"{'./gradlew' if is_wrapped else 'gradle'} testClasses",
    )


def top_folder(script: Path) -> Path:
    return next((f for f in script.parents if any(f.glob("settings.gradle*"))), script.parent)


def folders_up_from(script: Path) -> list[Path]:
    """Lists the module's folder, and those above it up to the top of its build."""
    top = top_folder(script)
    return [folder for folder in script.parents if folder.is_relative_to(top)]


def applied_scripts(script: Path) -> dict[Path, str]:
    """Reads the scripts beside and above the module's own, and all that they apply."""
    folders = folders_up_from(script)
    top = folders[-1]
    paths = [path for folder in folders for path in scripts_in(folder, "*")]
    paths += scripts_in(top, "gradle/*")
    plugins = [path for build in _plugin_builds(top) for path in _plugin_sources(build)]
    paths += [path for path in plugins if path.suffix in _CLASS_SUFFIXES]
    texts: dict[Path, str] = {}
    catalog = Catalog(top).text
    for path in paths:
        if path not in texts and path.is_file():
            text = texts[path] = lexer.without_comments(text_of(path))
            names = [name.lstrip("/") for name in _SCRIPT_NAME.findall(text)]
            places = (path.parent, folders[0], top)
            paths += [(folder / name).resolve() for name in names for folder in places]
            paths += [each for each in plugins if each.name.split(".gradle")[0] in text + catalog]
    return texts


def scripts_in(folder: Path, pattern: str) -> list[Path]:
    return sorted([*folder.glob(f"{pattern}.gradle"), *folder.glob(f"{pattern}.gradle.kts")])


def _plugin_builds(top: Path) -> set[Path]:
    settings = "\n".join(map(text_of, scripts_in(top, "settings")))
    included = (top / name for name in _INCLUDED_BUILD.findall(settings))
    return {top / "buildSrc", top / "build-logic", *included}


def _plugin_sources(build: Path) -> Iterator[Path]:
    """Skips the modules of an included build that are libraries, not plugins."""
    for main in (main for depth in range(3) for main in build.glob("*/" * depth + "src/main")):
        script = "".join(map(text_of, scripts_in(main.parent.parent, "*")))
        if build.name == "buildSrc" or re.search("kotlin-dsl|gradle-plugin|gradleApi", script):
            yield from (path for suffix in _CLASS_SUFFIXES for path in main.rglob(f"*{suffix}"))
        yield from scripts_in(main, "**/*")


class _Reader:
    """Finds coordinates wherever they stand, so that the form of a declaration does not matter."""

    def __init__(self, script: Path, texts: Sequence[str]) -> None:
        """Of the texts, which give the variables their values, the first counts most."""
        catalog = Catalog(top_folder(script))
        found = [pair for text in texts for pair in _VARIABLE.findall(text)]
        for folder in folders_up_from(script):
            found += read_properties(folder / "gradle.properties").items()
        found += catalog.versions.items()
        self._values = dict(reversed(found))
        self._catalog = catalog.libraries
        boot = [
            each.version for each in catalog.plugins if each.group == "org.springframework.boot"
        ]
        boot += (version for text in texts for version in _SPRING_BOOT.findall(self._filled(text)))
        self.platforms = [
            Artifact("org.springframework.boot", "spring-boot-dependencies", self._version(version))
            for version in boot[:1]
        ]
        """Those that plugins bring."""

    def artifacts(self, texts: Iterable[str]) -> list[Artifact]:
        found: list[Artifact] = []
        for text in (self._filled(_FOR_THE_BUILD_ITSELF.sub("", text)) for text in texts):
            found += (Artifact(*parts) for parts in _COORDINATES.findall(text))
            found += (
                Artifact(group, name, self._version(version), classifier)
                for group, name, version, classifier in _NAMED_COORDINATES.findall(text)
            )
            for alias in re.findall(r"\blibs\.([\w.]+)", text):
                found += self._catalog.get(alias.removesuffix(".get"), ())
        return list(dict.fromkeys(found))

    def _version(self, written: str) -> str:
        """It may be the name of a variable."""
        return (
            written if written[:1].isdigit() else self._values.get(written.rpartition(".")[2], "")
        )

    def _filled(self, text: str) -> str:
        return _REFERENCE.sub(lambda found: self._values.get(found[1] or found[2], "$"), text)
