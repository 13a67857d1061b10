"""Reads a Gradle build's version catalog. What Gradle would reject counts for nothing."""

import re
import tomllib
from collections.abc import Iterator
from pathlib import Path

from cleave.project.build.caches import Artifact
from cleave.project.build.properties import text_of

_OF_A_VERSION = ("strictly", "require", "prefer")
_OF_AN_ENTRY = ("module", "group", "id", *_OF_A_VERSION)


class Catalog:
    """Goes by the names that scripts use."""

    def __init__(self, top: Path) -> None:
        self.path = top / "gradle" / "libs.versions.toml"
        self.text = text_of(self.path)
        try:
            table = tomllib.loads(self.text)
        except tomllib.TOMLDecodeError:
            table = {}
        self.versions = {name: _version(each) for name, each in _entries(table.get("versions"))}
        self.plugins = [self._artifact(each) for _, each in _entries(table.get("plugins"))]
        """Each has its id for a group."""
        self.libraries = {
            name: [self._artifact(each)] for name, each in _entries(table.get("libraries"))
        }
        """And bundles."""
        for name, members in _entries(table.get("bundles")):
            aliases = [_alias(str(each)) for each in members] if isinstance(members, list) else []
            bundled = [each for alias in aliases for each in self.libraries.get(alias, ())]
            self.libraries[f"bundles.{name}"] = bundled

    def _artifact(self, entry: object) -> Artifact:
        if not isinstance(entry, dict):
            return Artifact(*[*str(entry).split(":"), "", ""][:3])
        named = f"{entry.get('group', entry.get('id', ''))}:{entry.get('name', '')}"
        group, _, name = str(entry.get("module", named)).partition(":")
        version = entry.get("version", "")
        if isinstance(version, dict) and "ref" in version:
            version = self.versions.get(_alias(str(version["ref"])), "")
        return Artifact(group, name, _version(version))


def _entries(table: object, prefix: str = "") -> Iterator[tuple[str, object]]:
    """TOML makes nested tables of a name with dots."""
    for name, entry in table.items() if isinstance(table, dict) else ():
        if isinstance(entry, dict) and not any(isinstance(entry.get(k), str) for k in _OF_AN_ENTRY):
            yield from _entries(entry, f"{prefix}{name}.")
        else:
            yield _alias(prefix + name), entry


def _version(written: object) -> str:
    """Of several constraints, the strongest that is no range decides."""
    if not isinstance(written, dict):
        return str(written)
    stated = [str(written[key]) for key in _OF_A_VERSION if key in written]
    return min(stated, key=lambda each: not each[:1].isdigit() or each.endswith("+"), default="")


def _alias(name: str) -> str:
    return re.sub(r"[-_]", ".", name)
