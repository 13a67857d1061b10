"""Texts for JDT LS in which what does not matter is blank, and all else keeps its offset."""

from collections.abc import Callable, Iterable

from cleave.java.model import JavaFile, Method
from cleave.java.positions import Source, decode
from cleave.java.trimming import broken_bodies

_STUB = b"{throw null;"


def focused(file: JavaFile, matters: Callable[[Method], bool]) -> Source:
    """The compiler's time goes into bodies, so a large file then costs little more than a small."""
    bodies = [
        range(method.code_start, method.end)
        for method in file.methods
        if method.kind == "method" and not matters(method)
    ]
    kept = [method.start for method in file.methods if matters(method)] if file.problems else []
    if kept:  # a half-typed neighbour would stop all checks
        bodies += [b for b in broken_bodies(file.source.data) if not any(s in b for s in kept)]
    data, blanked_to = bytearray(file.source.data), 0
    for body in sorted(bodies, key=lambda body: body.start):
        if body.start >= blanked_to and len(body) > len(_STUB):
            data[body.start : body.stop] = _STUB.ljust(len(body) - 1) + b"}"
            blanked_to = body.stop
    return Source(decode(bytes(data)))


def overlaps(method: Method, other: Method) -> bool:
    return method.start < other.end and other.start < method.end


def blanked(source: Source, pieces: Iterable[range]) -> Source:
    data = bytearray(source.data)
    for piece in pieces:
        data[piece.start : piece.stop] = b" " * len(piece)
    return Source(decode(bytes(data)))
