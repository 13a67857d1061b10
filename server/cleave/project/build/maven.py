"""A Maven module's sources, jars and Java release, from its `pom.xml` and the local caches."""

from pathlib import Path

from cleave.project.build.caches import Caches
from cleave.project.build.dependencies import resolve
from cleave.project.build.levels import release_in
from cleave.project.build.model import Build
from cleave.project.build.poms import Pom, Poms
from cleave.project.build.roots import roots_under

_COMPILER = "build//plugin[artifactId='maven-compiler-plugin']/configuration"
_RELEASE = (
    f"{_COMPILER}/release",
    "properties/maven.compiler.release",
    f"{_COMPILER}/source",
    "properties/maven.compiler.source",
    "properties/java.version",
)
_ADDED_SOURCES = "build/plugins/plugin[artifactId='build-helper-maven-plugin']//sources/source"


def maven_build(pom_file: Path, caches: Caches) -> Build:
    poms = Poms(caches)
    pom = poms.at(pom_file)
    if pom is None:
        return Build(f"{pom_file}, which is not valid XML")
    for folder in pom_file.parents:
        _register(poms.at(folder) if (folder / "pom.xml").is_file() else None, poms)
    stated = (release_in(value) for path in _RELEASE for value in pom.values(path))
    build = Build(str(pom_file), release=next(filter(None, stated), None))
    for module in (pom, *resolve(build, pom.dependencies, pom.managed, poms)):
        build.roots += _roots(module)
        # What another language or an annotation processor contributed is only here.
        build.jars += module.path.parent.glob("target/classes")
    return build


def _register(pom: Pom | None, poms: Poms) -> None:
    if pom and pom.artifact.key not in poms.local:
        poms.local[pom.artifact.key] = pom
        for module in pom.root.iterfind(".//modules/module"):
            _register(poms.at(pom.path.parent / (module.text or "").strip()), poms)


def _roots(pom: Pom) -> list[Path]:
    folder = pom.path.parent
    main = [*pom.values("build/sourceDirectory"), "src/main/java"][0]
    tests = [*pom.values("build/testSourceDirectory"), "src/test/java"][0]
    stated = [folder / name for name in (main, tests, *pom.values(_ADDED_SOURCES))]
    return stated + [
        root for made in folder.glob("target/generated-*") for root in roots_under(made)
    ]
