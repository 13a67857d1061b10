"""Texts for JDT LS in which what does not matter is blank, and all else keeps its offset."""

from collections.abc import Callable, Iterable

from cleave.java.model import JavaFile, Method
from cleave.java.positions import Source, decode

_STUB = b"{throw null;"


def focused(file: JavaFile, matters: Callable[[Method], bool]) -> Source:
    """The compiler's time goes into bodies, so a large file then costs little more than a small."""
    data = bytearray(file.source.data)
    blanked_to = 0
    for method in file.methods:
        size = method.end - method.code_start
        can_blank = method.kind == "method" and size > len(_STUB) and method.start >= blanked_to
        if can_blank and not matters(method):
            data[method.code_start : method.end] = _STUB.ljust(size - 1) + b"}"
            blanked_to = method.end
    return Source(decode(bytes(data)))


def overlaps(method: Method, other: Method) -> bool:
    return method.start < other.end and other.start < method.end


def blanked(source: Source, pieces: Iterable[range]) -> Source:
    data = bytearray(source.data)
    for piece in pieces:
        data[piece.start : piece.stop] = b" " * len(piece)
    return Source(decode(bytes(data)))
