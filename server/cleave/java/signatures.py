"""The names by which messages, JSON and baselines tell the methods of a file apart."""

from collections import Counter, defaultdict
from functools import lru_cache

from cleave.java.model import JavaFile, Method, TypeDeclaration


def signature(method: Method, file: JavaFile) -> str:
    """Names a method, as in `Invoice.print(Writer, int)`, and numbers anonymous twins."""
    return _signatures(file).of(method)


def qualified_name(method: Method) -> str:
    names = [method.name]
    owner: TypeDeclaration | None = method.owner
    while owner:
        if owner.name or owner.outer:
            names.append(owner.name or "$")
        owner = owner.outer
    return ".".join(reversed(names))


class _Signatures:
    """Reads headers one name at a time, because most methods are never asked for."""

    def __init__(self, file: JavaFile) -> None:
        self._by_name = defaultdict[str, list[Method]](list)
        for method in file.methods:
            self._by_name[method.name].append(method)
        self._known: dict[int, str] = {}

    def of(self, method: Method) -> str:
        if method.name_start not in self._known:
            seen: Counter[str] = Counter()
            for namesake in self._by_name[method.name]:
                types = ", ".join("".join(each.type.split()) for each in namesake.parameters)
                header = f"{qualified_name(namesake)}({types})"
                seen[header] += 1
                self._known[namesake.name_start] = header + f"#{seen[header]}" * (seen[header] > 1)
        return self._known[method.name_start]


_signatures = lru_cache(maxsize=2)(_Signatures)
