"""A Maven module's sources, jars and Java release, from its `pom.xml` and the local caches."""

import re
from collections.abc import Iterator
from pathlib import Path
from xml.etree.ElementTree import Element

from cleave.project.build.caches import Caches
from cleave.project.build.dependencies import resolve
from cleave.project.build.levels import Releases, in_arguments, release_in
from cleave.project.build.model import Build
from cleave.project.build.poms import Pom, Poms
from cleave.project.build.properties import filled, text_of
from cleave.project.build.roots import roots_under

_COMPILER = "build//plugin[artifactId='maven-compiler-plugin']"
_SETTINGS = ("release", "source", "target")
_TEST_SETTINGS = ("testRelease", "testSource", "testTarget")
_ARGUMENTS = ("compilerArgs", "compilerArgument")
_SIDE_SOURCES = ("multiReleaseOutput", "compileSourceRoots")
_GIVEN_PROPERTY = re.compile(r"-D\s*([\w.-]+)=(\S+)")
_ADDED_SOURCES = "build/plugins/plugin[artifactId='build-helper-maven-plugin']//sources/source"


def maven_build(pom_file: Path, poms: Poms) -> Build:
    pom = _among_modules(pom_file, poms)
    if pom is None:
        return Build(f"{pom_file}, which is not valid XML")
    resolved = resolve(pom.dependencies, pom.managed, poms)
    jars, missing = list(resolved.jars.values()), [*resolved.missing, *pom.unread]
    build = Build(str(pom_file), jars=jars, missing=missing, command="mvn test-compile")
    for module in (pom, *resolved.modules):
        build.roots += _roots(module)
        # What another language or an annotation processor contributed is only here.
        build.jars += module.path.parent.glob("target/classes")
    return build


def maven_releases(pom_file: Path, caches: Caches) -> Releases:
    """Reads what the module and its parents state, in any profile or execution."""
    pom = _among_modules(pom_file, Poms(caches))
    if pom is None:
        return Releases(files=[pom_file])
    options = [folder / ".mvn" / "maven.config" for folder in pom_file.parents]
    releases = Releases(files=[*(each.path for each in pom.lineage), *options])
    values = pom.possible_properties()
    for name, value in _GIVEN_PROPERTY.findall(" ".join(map(text_of, options))):
        values[name] = [value]
    for each in pom.lineage:
        found = releases.own if each is pom else releases.inherited
        for part in (each.root, *each.root.iterfind("profiles/profile")):
            texts = _stated_in(part)
            found += (
                release_in(value) for text in texts for value in filled(text, values) if value
            )
    given = (values.get(f"maven.compiler.{name}", ()) for name in _SETTINGS)
    releases.inherited += filter(None, (release_in(value) for each in given for value in each))
    if not _states_main_release(pom):
        releases.inherited.append(None)
    return releases


def _stated_in(part: Element) -> Iterator[str]:
    """Finds the releases in a project or profile. Its properties may be overridden."""
    names = (*_SETTINGS, *_TEST_SETTINGS)
    for name in ("java.version", *(f"maven.compiler.{name}" for name in names)):
        if part.find(f"properties/{name}") is not None:
            yield f"${{{name}}}"
    for configuration in part.iterfind(f"{_COMPILER}//configuration"):
        for setting in configuration:
            text = " ".join(setting.itertext()).strip()
            if setting.tag in _ARGUMENTS:
                yield from in_arguments(text)
            elif setting.tag in names:
                yield text


def _states_main_release(pom: Pom) -> bool:
    """Tells whether the main sources get one in every build, rather than Maven's default."""
    paths = ["properties/java.version"]
    for name in _SETTINGS:
        paths += [f"properties/maven.compiler.{name}", f"{_COMPILER}/configuration/{name}"]
    executions = (
        execution
        for execution in pom.elements(f"{_COMPILER}/executions/execution")
        if execution.findtext("id") == "default-compile"
        or (
            execution.find("goals[goal='compile']") is not None
            and all(execution.find(f"configuration/{name}") is None for name in _SIDE_SOURCES)
        )
    )
    return any(map(pom.values, paths)) or any(
        each.findtext(f"configuration/{name}") for each in executions for name in _SETTINGS
    )


def _among_modules(pom_file: Path, poms: Poms) -> Pom | None:
    """Reads it, and makes the other modules of its project known."""
    for folder in pom_file.parents:
        _register(poms.at(folder) if (folder / "pom.xml").is_file() else None, poms)
    return poms.at(pom_file)


def _register(pom: Pom | None, poms: Poms) -> None:
    if pom and pom.artifact.key not in poms.local:
        poms.local[pom.artifact.key] = pom
        listed = [*pom.root.iterfind(".//modules/*"), *pom.root.iterfind(".//subprojects/*")]
        places = [pom.path.parent / (module.text or "").strip() for module in listed]
        # Maven 4 finds them by itself.
        if not places and pom.has_no_jar and pom.root.findtext("modelVersion") != "4.0.0":
            places = sorted(pom.path.parent.glob("*/pom.xml"))
        for place in places:
            _register(poms.at(place), poms)


def _roots(pom: Pom) -> list[Path]:
    folder = pom.path.parent
    main = [*pom.values("build/sourceDirectory"), "src/main/java"][0]
    tests = [*pom.values("build/testSourceDirectory"), "src/test/java"][0]
    stated = [folder / name for name in (main, tests, *pom.values(_ADDED_SOURCES))]
    return stated + [
        root for made in folder.glob("target/generated-*") for root in roots_under(made)
    ]
