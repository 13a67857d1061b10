"""One version of an open document, and the editor's way of pointing into it."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from hashlib import blake2b
from pathlib import Path

from lsprotocol import types as lsp
from pygls.uris import to_fs_path

from cleave.java.positions import Encoding, Source

_LONE_SURROGATE = re.compile("[\ud800-\udfff]")


@dataclass(frozen=True, eq=False)
class Document:
    uri: str
    version: int
    source: Source
    encoding: Encoding

    @property
    def path(self) -> Path | None:
        return path_of(self.uri)

    @cached_property
    def digest(self) -> str:
        return blake2b(self.source.data, digest_size=16).hexdigest()

    def changed(
        self, version: int, changes: Iterable[lsp.TextDocumentContentChangeEvent]
    ) -> "Document":
        document = replace(self, version=version)
        for change in changes:
            text, old = well_formed(change.text), document.source
            if isinstance(change, lsp.TextDocumentContentChangePartial):
                start, end = document.offsets(change.range)
                text = old.slice(0, start) + text + old.slice(end, len(old.data))
            document = replace(document, source=Source(text))
        return document

    def offset(self, position: lsp.Position) -> int:
        return self.source.offset(position.line, position.character, self.encoding)

    def offsets(self, range_: lsp.Range) -> tuple[int, int]:
        start, end = sorted((self.offset(range_.start), self.offset(range_.end)))
        return start, end

    def position(self, offset: int) -> lsp.Position:
        return lsp.Position(*self.source.position(offset, self.encoding))

    def range(self, start: int, end: int) -> lsp.Range:
        return lsp.Range(self.position(start), self.position(end))


def path_of(uri: str) -> Path | None:
    """None unless it names a file."""
    try:
        path = to_fs_path(uri)
    except ValueError:
        return None
    return Path(path) if path and "\0" not in path else None


def well_formed(text: str) -> str:
    """Half an emoji has no UTF-8 form. Its stand-in keeps every column in its place."""
    return text if text.isascii() else _LONE_SURROGATE.sub("\ufffd", text)
