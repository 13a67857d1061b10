"""Reads `pom.xml` files with what they inherit, without running Maven."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import NamedTuple
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from cleave.project.build.caches import Artifact, Caches
from cleave.project.build.properties import filled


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

    def __init__(self, caches: Caches) -> None:
        self.caches = caches
        self.local: dict[str, Pom] = {}
        """The project's own modules, by their artifact's key."""
        self._read: dict[Path, Pom | None] = {}

    def at(self, path: Path) -> Pom | None:
        path = (path / "pom.xml" if path.is_dir() else path).resolve()
        if path not in self._read:
            self._read[path] = None  # which also ends a cycle of parents
            try:
                root = ElementTree.fromstring(path.read_text("utf-8-sig", "replace"))
            except (OSError, ElementTree.ParseError):
                return None
            for element in root.iter():
                element.tag = element.tag.rpartition("}")[2]
            self._read[path] = Pom(self, path, root, self._parent(path, root))
        return self._read[path]

    def of(self, artifact: Artifact) -> Pom | None:
        if own := self.local.get(artifact._replace(classifier="").key):
            return own
        path = self.caches.file(artifact, "pom")
        return self.at(path) if path else None

    def _parent(self, path: Path, root: Element) -> Pom | None:
        named = root.find("parent")
        if named is None:
            return None
        wanted = Artifact(*(_text(named, tag) for tag in ("groupId", "artifactId", "version")))
        nearby = self.at(path.parent / (_text(named, "relativePath") or ".."))
        return nearby if nearby and nearby.artifact.name == wanted.name else self.of(wanted)


@dataclass(eq=False)
class Pom:
    poms: Poms
    path: Path
    root: Element
    parent: Pom | None

    @cached_property
    def artifact(self) -> Artifact:
        own = (_text(self.root, tag) or _text(self.root, f"parent/{tag}") for tag in _COORDINATES)
        return Artifact(*own)

    @property
    def lineage(self) -> list[Pom]:
        """Itself, its parent, and so on."""
        return [self, *(self.parent.lineage if self.parent else ())]

    def possible_properties(self) -> dict[str, list[str]]:
        """Gives each property's usual value, and those that some profile gives it."""
        values = dict(self._properties)
        for pom in self.lineage:
            for element in pom.root.iterfind("profiles/profile/properties/*"):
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
        declared = self._declared("dependencyManagement/dependencies/dependency")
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
        by_default = f"profiles/profile/activation[activeByDefault='true']/../{path}"
        own = self.root.findall(path) + self.root.findall(by_default)
        return own + (self.parent.elements(path) if self.parent else [])

    @cached_property
    def _properties(self) -> dict[str, list[str]]:
        found = {e.tag: (e.text or "").strip() for e in reversed(self.elements("properties/*"))}
        for tag, value in zip(_COORDINATES, self.artifact, strict=False):
            found[f"project.{tag}"] = found[f"pom.{tag}"] = value
            found[f"project.parent.{tag}"] = _text(self.root, f"parent/{tag}")
        folder = self.path.parent
        built = str(folder / "target")
        found["basedir"] = found["project.basedir"] = str(folder)
        found["project.build.directory"] = built
        return {name: [value] for name, value in found.items()}

    def _filled(self, text: str) -> str:
        return next(filled(text, self._properties)) if "${" in text else text


_COORDINATES = ("groupId", "artifactId", "version")


def _text(element: Element, path: str) -> str:
    return (element.findtext(path) or "").strip()
