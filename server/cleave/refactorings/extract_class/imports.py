"""Tells which of the host's imports a text needs."""

import re
from collections.abc import Collection

from cleave.java.model import JavaFile
from cleave.java.syntax import Import, Name, TypeDefinition

_JAVADOC_LINK = re.compile(
    r"\{@(?:link|linkplain|value)\s[^}]*|@(?:see|throws|exception)\s+\S+(?:\([^)]*)?"
)


def used_imports(imports: Collection[Import], user: JavaFile) -> list[Import]:
    """Keeps those on demand, of which only the compiler can tell."""
    types = [each for each in user.syntax.children if isinstance(each, TypeDefinition)]
    javadoc = (each.text for each in user.syntax.comments() if each.text.startswith("/**"))
    links = " ".join(link for text in javadoc for link in _JAVADOC_LINK.findall(text))
    linked = set(re.findall(r"[\w$]+", links))

    def is_used(simple: str) -> bool:
        names: list[Name] = [name for type_ in types for name in type_.names(simple)]
        return simple == "*" or simple in linked or not all(name.is_qualified for name in names)

    return [each for each in imports if is_used(each.name.rpartition(".")[2])]
