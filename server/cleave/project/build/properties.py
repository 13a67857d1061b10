"""Reads build files and property files, and fills in the `${name}` of a property."""

import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from cleave.project.sources import bytes_of

_REFERENCE = re.compile(r"\$\{([^}]+)\}")
_ENTRY = re.compile(r"(?m)^[ \t]*([^\s#!=:]+)[ \t]*[=: \t][ \t]*(.*?)[ \t]*$")
_MOST_STEPS = 100
_LONGEST_VALUE = 2_000


def read_properties(path: Path) -> dict[str, str]:
    return dict(_ENTRY.findall(text_of(path)))


def text_of(path: Path) -> str:
    """Reads a build file, which is empty if it is missing or cannot be read."""
    text = bytes_of(str(path)).decode("utf-8-sig", "replace")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def xml_of(path: Path) -> Element | None:
    """Reads it without namespaces. The answer is None if it is missing or not XML."""
    try:
        root = ElementTree.fromstring(text_of(path))
    except ElementTree.ParseError:
        return None
    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2]
    return root


def filled(text: str, values: Mapping[str, Sequence[str]]) -> Iterator[str]:
    """Gives each text that the properties' values can make, by their first values first.

    A reference that is unknown or circular stays as it is.
    """
    pending, steps = [text], 0
    while pending:
        text, steps = pending.pop(), steps + 1
        found = next((each for each in _REFERENCE.finditer(text) if values.get(each[1])), None)
        if found and steps < _MOST_STEPS and len(text) < _LONGEST_VALUE:
            pending += (text.replace(found[0], value) for value in reversed(values[found[1]]))
        else:
            yield text
