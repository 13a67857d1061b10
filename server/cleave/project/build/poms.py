"""Reads `pom.xml` files with what they inherit, without running Maven."""

from __future__ import annotations

import re
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import NamedTuple
from xml.etree.ElementTree import Element

from cleave.project.build.caches import Artifact, Caches, admits
from cleave.project.build.properties import filled, xml_of


class Dependency(NamedTuple):
    artifact: Artifact
    scope: str = ""
    is_pom: bool = False
    optional: bool = False
    excluded: frozenset[str] = frozenset()
    """Each as `group:name`."""
    path: str = ""


class Poms:
    """Reads each file once."""

    def __init__(self, caches: Caches, jdk: int | None = None) -> None:
        """Without the release of the JDK that builds, only default profiles are active."""
        self.caches = caches
        self.jdk = jdk
        self.local: dict[str, Pom] = {}
        """The project's own modules, by their artifact's key."""
        self._read: dict[Path, Pom | None] = {}

    def at(self, path: Path) -> Pom | None:
        path = (path / "pom.xml" if path.is_dir() else path).resolve()
        if path not in self._read:
            self._read[path] = None  # which also ends a cycle of parents
            if (root := xml_of(path)) is not None:
                self._read[path] = Pom(self, path, root, self._parent(path, root))
        return self._read[path]

    def of(self, artifact: Artifact) -> Pom | None:
        if own := self.local.get(artifact._replace(classifier="").key):
            return own
        path = self.caches.pom(artifact)
        return self.at(path) if path else None

    def _parent(self, path: Path, root: Element) -> Pom | None:
        named = root.find("parent")
        if named is None:
            return None
        wanted = Artifact(*(_text(named, tag) for tag in ("groupId", "artifactId", "version")))
        nearby = self.at(path.parent / (_text(named, "relativePath") or ".."))
        # Since Maven 4, the parent nearby need not be named.
        return nearby if nearby and wanted.name in ("", nearby.artifact.name) else self.of(wanted)


@dataclass(eq=False)
class Pom:
    poms: Poms
    path: Path
    root: Element
    parent: Pom | None

    @cached_property
    def artifact(self) -> Artifact:
        own = (_text(self.root, tag) for tag in _COORDINATES)
        return Artifact(*(a or b for a, b in zip(own, self._named_parent, strict=False)))

    @property
    def _named_parent(self) -> Artifact:
        named = (_text(self.root, f"parent/{tag}") for tag in _COORDINATES)
        found = self.parent.artifact if self.parent else Artifact("", "")
        return Artifact(*(a or b for a, b in zip(named, found, strict=False)))

    @property
    def has_no_jar(self) -> bool:
        return _text(self.root, "packaging") == "pom"

    @property
    def unread(self) -> list[Artifact]:
        """Its parents and BOMs that are in no cache."""
        eldest = self.lineage[-1]
        imported = [each.artifact for each in self._declared(_MANAGED) if each.scope == "import"]
        parents = [eldest._named_parent] if eldest._named_parent.name else []
        return [*parents, *(each for each in imported if not self.poms.of(each))]

    def relocated(self, artifact: Artifact) -> Artifact:
        """Gives the coordinates to which it has moved, or the same."""
        moved = (_text(self.root, f"distributionManagement/relocation/{t}") for t in _COORDINATES)
        parts = (self._filled(a) or b for a, b in zip([*moved, ""], artifact, strict=True))
        return Artifact(*parts)

    @property
    def lineage(self) -> list[Pom]:
        """Itself, its parent, and so on."""
        return [self, *(self.parent.lineage if self.parent else ())]

    def possible_properties(self) -> dict[str, list[str]]:
        """Gives each property's usual value, and those that some profile gives it."""
        values = dict(self._properties)
        for pom in self.lineage:
            own = pom.root.findall("properties/*") if pom._active_profiles else []
            for element in (*own, *pom.root.iterfind("profiles/profile/properties/*")):
                values[element.tag] = [*values.get(element.tag, ()), (element.text or "").strip()]
        return values

    def values(self, path: str) -> list[str]:
        """Its own first, then the inherited, with properties filled in."""
        return [self._filled((element.text or "").strip()) for element in self.elements(path)]

    @cached_property
    def dependencies(self) -> list[Dependency]:
        declared = self._declared("dependencies/dependency")
        return [self._completed(dependency) for dependency in declared]

    @cached_property
    def managed(self) -> dict[str, Dependency]:
        managed: dict[str, Dependency] = {}
        self.__dict__["managed"] = managed  # so that a cycle of imports ends
        declared = self._declared(_MANAGED)
        for dependency in sorted(declared, key=lambda dependency: dependency.scope == "import"):
            if dependency.scope != "import":
                managed.setdefault(dependency.artifact.key, dependency)
            elif imported := self.poms.of(dependency.artifact):
                managed.update(imported.managed | managed)
        return managed

    def _completed(self, dependency: Dependency) -> Dependency:
        managed = self.managed.get(dependency.artifact.key, dependency)
        return dependency._replace(
            artifact=dependency.artifact if dependency.artifact.version else managed.artifact,
            scope=dependency.scope or managed.scope,
            excluded=dependency.excluded | managed.excluded,
        )

    def _declared(self, path: str) -> list[Dependency]:
        return [self._dependency(element) for element in self.elements(path)]

    def _dependency(self, element: Element) -> Dependency:
        def value(tag: str) -> str:
            return self._filled(_text(element, tag))

        classifier = "tests" if value("type") == "test-jar" else value("classifier")
        exclusions = element.iterfind("exclusions/exclusion")
        return Dependency(
            Artifact(value("groupId"), value("artifactId"), value("version"), classifier),
            scope=value("scope"),
            is_pom=value("type") == "pom",
            optional=value("optional") == "true",
            excluded=frozenset(
                f"{_text(e, 'groupId')}:{_text(e, 'artifactId')}" for e in exclusions
            ),
            path=value("systemPath"),
        )

    def elements(self, path: str) -> list[Element]:
        """Those of its active profiles first, then its own, then the inherited."""
        own = [each for part in (*self._active_profiles, self.root) for each in part.findall(path)]
        return own + (self.parent.elements(path) if self.parent else [])

    @cached_property
    def _active_profiles(self) -> list[Element]:
        """The last first, since it overrides the others."""
        profiles = self.root.findall("profiles/profile")[::-1]
        defaults = [p for p in profiles if _text(p, "activation/activeByDefault") == "true"]
        return [profile for profile in profiles if self._is_activated(profile)] or defaults

    def _is_activated(self, profile: Element) -> bool:
        """Tells whether a plain build here would have it, as far as files and the JDK decide."""
        conditions = [c for c in profile.iterfind("activation/*") if c.tag != "activeByDefault"]
        return bool(self.poms.jdk and conditions) and all(map(self._holds, conditions))

    def _holds(self, condition: Element) -> bool:
        if condition.tag == "jdk":
            wanted, release = (condition.text or "").strip(), self.poms.jdk or 0
            version = f"1.{release}.0.1" if release <= 8 else f"{release}.0.1"
            return admits(wanted.lstrip("!"), version) != wanted.startswith("!")
        if condition.tag == "file":
            name = re.sub(r"\$\{(?:project\.)?basedir}/?", "", _text(condition, "*"))
            return (self.path.parent / name).exists() == (condition.find("exists") is not None)
        texts = (_text(condition, "name"), _text(condition, "value"))
        return condition.tag == "property" and any(text.startswith("!") for text in texts)

    @cached_property
    def _properties(self) -> dict[str, list[str]]:
        found = {e.tag: (e.text or "").strip() for e in reversed(self.elements("properties/*"))}
        for tag, own, parents in zip(_COORDINATES, self.artifact, self._named_parent, strict=False):
            found[f"project.{tag}"] = found[f"pom.{tag}"] = own
            found[f"project.parent.{tag}"] = parents
        folder = self.path.parent
        built = str(folder / "target")
        found["basedir"] = found["project.basedir"] = str(folder)
        found["project.build.directory"] = built
        return {name: [value] for name, value in found.items()}

    def _filled(self, text: str) -> str:
        return next(filled(text, self._properties)) if "${" in text else text


_MANAGED = "dependencyManagement/dependencies/dependency"
_COORDINATES = ("groupId", "artifactId", "version")


def _text(element: Element, path: str) -> str:
    return (element.findtext(path) or "").strip()
