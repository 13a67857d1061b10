"""Follows dependencies through the local caches; the nearest version of each wins."""

from collections import deque
from collections.abc import Iterable, Mapping
from pathlib import Path

from cleave.project.build.model import Build
from cleave.project.build.poms import Dependency, Pom, Poms

_PASSED_ON = ("", "compile", "runtime")


def resolve(
    build: Build,
    direct: Iterable[Dependency],
    managed: Mapping[str, Dependency],
    poms: Poms,
    upgrade: bool = False,
) -> list[Pom]:
    """Fills in the build's jars, and returns the project's own modules among the dependencies.

    With `upgrade`, the newest version stands in for an absent one, as Gradle would have it.
    """
    pending, seen, modules = deque(direct), set(), []
    while pending:
        dependency = pending.popleft()
        if dependency.artifact.key in seen:
            continue
        seen.add(dependency.artifact.key)
        if pom := poms.local.get(dependency.artifact._replace(classifier="").key):
            modules.append(pom)
        else:
            pom = _add_jar(build, dependency, poms, upgrade)
        for inner in pom.dependencies if pom else ():
            if (
                inner.scope in _PASSED_ON
                and not inner.optional
                and not _excludes(dependency, inner)
            ):
                artifact = managed.get(inner.artifact.key, inner).artifact
                pending.append(
                    inner._replace(artifact=artifact, excluded=inner.excluded | dependency.excluded)
                )
    return modules


def _add_jar(build: Build, dependency: Dependency, poms: Poms, upgrade: bool) -> Pom | None:
    artifact, caches = dependency.artifact, poms.caches
    is_open = not artifact.version[:1].isalnum()
    if (upgrade or is_open) and not caches.file(artifact, "jar"):
        artifact = caches.newest(artifact)
    jar = Path(dependency.path) if dependency.path else caches.file(artifact, "jar")
    if jar and jar.is_file():
        build.jars.append(jar)
    elif not dependency.is_pom and dependency.scope != "runtime":
        build.missing.append(str(artifact))
    return poms.of(artifact)


def _excludes(outer: Dependency, inner: Dependency) -> bool:
    group, name = inner.artifact[:2]
    return not outer.excluded.isdisjoint((f"{group}:{name}", f"{group}:*", f"*:{name}", "*:*"))
