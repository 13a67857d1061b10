"""What an Ant script states: Java releases, and with Ivy the versions of its libraries."""

from collections.abc import Iterator
from pathlib import Path
from xml.etree.ElementTree import Element

from cleave.project.build.caches import Artifact
from cleave.project.build.dependencies import resolve
from cleave.project.build.levels import Releases, in_arguments, release_in
from cleave.project.build.model import Build
from cleave.project.build.poms import Dependency, Poms
from cleave.project.build.properties import filled, read_properties, xml_of

_ATTRIBUTES = ("release", "source", "target")
_DEFAULTS = ("ant.build.javac.source", "ant.build.javac.target")


def ant_build(script: Path, poms: Poms) -> Build:
    ant, direct = _Script(script), []
    folders = [script.parent, script.parent / "ivy"]
    for root in (xml_of(folder / "ivy.xml") for folder in folders):
        for each in () if root is None else root.iter("dependency"):
            parts = (next(ant.possible(each.get(key, ""))) for key in ("org", "name", "rev"))
            direct.append(Dependency(Artifact(*parts)))
    resolved = resolve(direct, {}, poms, upgrade=True)
    return Build(str(script), known=resolved.jars, missing=resolved.missing, command="ant")


def ant_releases(script: Path) -> Releases:
    """Reads the script with its imports and property files."""
    ant = _Script(script)
    stated = [value for name in _DEFAULTS for value in ant.values.get(name, ())]
    for task in ant.compilations:
        stated += [task.attrib[name] for name in _ATTRIBUTES if name in task.attrib]
        arguments = (each.get("value") or each.get("line", "") for each in task.iter("compilerarg"))
        stated += in_arguments(" ".join(arguments))
    own = [release_in(value) for text in stated for value in ant.possible(text)]
    return Releases(own, files=ant.files)


class _Script:
    def __init__(self, path: Path) -> None:
        self.files: list[Path] = []
        self.compilations: list[Element] = []
        self.values = {"basedir": [str(path.parent)]}
        """Those that each property may have, the first that is set first."""
        self._folder = path.parent
        self._read(path)

    def possible(self, text: str) -> Iterator[str]:
        """Fills in the properties, whichever target or condition sets them."""
        return filled(text.replace("@{", "${@"), self.values)

    def _read(self, path: Path) -> None:
        if path in self.files or not path.is_file():
            return
        self.files.append(path)
        root = xml_of(path)
        for element in () if root is None else root.iter():
            tag = element.tag
            named = next(self.possible(element.get("file") or element.get("srcFile") or ""))
            if tag == "javac":
                self.compilations.append(element)
            elif tag in ("import", "include"):
                self._read((path.parent / named).resolve())
            elif named and tag in ("property", "loadproperties"):
                self.files.append(self._folder / named)
                for name, value in read_properties(self._folder / named).items():
                    self.values.setdefault(name, []).append(value)
            else:
                self._note(tag, element)

    def _note(self, tag: str, element: Element) -> None:
        name = "@" * (tag == "attribute") + (element.get("name") or element.get("property") or "")
        for key in ("value", "else", "default"):
            if name and key in element.attrib:
                self.values.setdefault(name, []).append(element.attrib[key])
