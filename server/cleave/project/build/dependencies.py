"""Follows dependencies through the local caches; the nearest version of each wins."""

from collections import deque
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from cleave.project.build.caches import Artifact, numbers_of
from cleave.project.build.poms import Dependency, Pom, Poms

_PASSED_ON = ("", "compile", "runtime")


@dataclass(slots=True)
class Resolved:
    jars: dict[Artifact, Path] = field(default_factory=dict)
    missing: list[Artifact] = field(default_factory=list)
    """What no local cache has. Its version is empty where no build file tells it."""
    modules: list[Pom] = field(default_factory=list)
    """The project's own."""


def resolve(
    direct: Iterable[Dependency],
    managed: Mapping[str, Dependency],
    poms: Poms,
    upgrade: bool = False,
) -> Resolved:
    """With `upgrade`, a version may have lost a conflict with a newer one, as in Gradle."""
    pending, seen, resolved = deque(direct), set(), Resolved()
    while pending:
        dependency = pending.popleft()
        if dependency.artifact.key in seen:
            continue
        seen.add(dependency.artifact.key)
        if pom := poms.local.get(dependency.artifact._replace(classifier="").key):
            resolved.modules.append(pom)
        else:
            pom = _add_jar(resolved, dependency, poms, upgrade)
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
    return resolved


def _add_jar(resolved: Resolved, dependency: Dependency, poms: Poms, upgrade: bool) -> Pom | None:
    caches = poms.caches
    artifact = caches.settled(dependency.artifact)
    if "$" in artifact.version:
        artifact = artifact._replace(version="")
    if pom := poms.of(artifact):
        artifact = pom.relocated(artifact)
    # Of a version that lost, Gradle fetches only the POM.
    if upgrade and pom and not caches.archive(artifact):
        least = numbers_of(artifact.version)
        newer = [each for each in caches.versions(artifact) if numbers_of(each.version) > least]
        artifact = newer[0] if len(newer) == 1 else artifact
    jar, pom = (
        Path(dependency.path) if dependency.path else caches.archive(artifact),
        poms.of(artifact),
    )
    if jar and jar.is_file():
        resolved.jars[artifact] = jar
    elif not (dependency.is_pom or dependency.scope == "runtime" or (pom and pom.has_no_jar)):
        resolved.missing.append(artifact)
    return pom


def _excludes(outer: Dependency, inner: Dependency) -> bool:
    group, name = inner.artifact[:2]
    return not outer.excluded.isdisjoint((f"{group}:{name}", f"{group}:*", f"*:{name}", "*:*"))
