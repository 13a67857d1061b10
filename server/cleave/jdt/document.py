"""One file as JDT LS sees it. Its text is Cleave's to choose, and is never saved."""

import re
from itertools import count
from pathlib import Path
from typing import NamedTuple

from cleave.java.edits import Edit, apply
from cleave.java.positions import Source
from cleave.jdt.connection import Connection, Message, RequestError
from cleave.jdt.shadow import TASK_TAG

_ERROR = 1
_LEGACY_BYTE = re.compile("[\udc80-\udcff]")
_versions = count(1)


class Diagnostic(NamedTuple):
    start: int
    message: str
    is_error: bool


class Document:
    """Offsets are into the text that was last shown."""

    def __init__(self, connection: Connection, path: Path) -> None:
        self.connection = connection
        self.path = path
        self._identifier = {"uri": path.as_uri()}
        self._source = Source("")
        self._version = 0

    def show(self, text: str, tagged: bool = True) -> None:
        """The tag comes back as a diagnostic, which tells whose diagnostics they are."""
        is_open, self._version = self._version, next(_versions)
        self._source = Source(text)
        readable = _LEGACY_BYTE.sub(lambda byte: chr(ord(byte[0]) & 0xFF | 0x100), text)
        readable = re.sub("^\ufeff", " ", readable) + (f"\n// {self._tag}\n" if tagged else "")
        document = {**self._identifier, "version": self._version}
        if is_open:
            change = {"textDocument": document, "contentChanges": [{"text": readable}]}
            self.connection.notify("textDocument/didChange", change)
        else:
            opened = {**document, "languageId": "java", "text": readable}
            self.connection.notify("textDocument/didOpen", {"textDocument": opened})

    def close(self) -> None:
        if self._version:
            self.connection.notify("textDocument/didClose", {"textDocument": self._identifier})
            self._version = 0

    def extracted(self, start: int, end: int) -> str | None:
        """The text after JDT's Extract Method; None if it declines."""
        selection = {"start": self._position(start), "end": self._position(end)}
        context = {
            "textDocument": self._identifier,
            "range": selection,
            "context": {"diagnostics": []},
        }
        try:
            reply = self.connection.request(
                "java/getRefactorEdit", {"command": "extractMethod", "context": context}
            )
        except RequestError:
            return None
        changes = reply and reply.get("edit", {}).get("changes")
        if not changes:
            return None
        (edits,) = changes.values()
        return apply(
            self._source,
            [
                Edit(
                    self._offset(e["range"]["start"]), self._offset(e["range"]["end"]), e["newText"]
                )
                for e in edits
            ],
        )

    def diagnostics(self) -> list[Diagnostic]:
        arguments = [self._identifier["uri"], "thisFile", False]
        command = {"command": "java.project.refreshDiagnostics", "arguments": arguments}
        self.connection.ask("workspace/executeCommand", command)
        return [
            Diagnostic(self._offset(d["range"]["start"]), d["message"], d["severity"] == _ERROR)
            for d in self.connection.wait_for(self._are_current)["params"]["diagnostics"]
        ]

    def occurrences(self, offset: int) -> set[int]:
        """Where the thing that is named at the offset is named."""
        where = {"textDocument": self._identifier, "position": self._position(offset)}
        found = self.connection.request("textDocument/documentHighlight", where) or []
        return {self._offset(highlight["range"]["start"]) for highlight in found}

    @property
    def _tag(self) -> str:
        return f"{TASK_TAG} {self._version}"

    def _are_current(self, message: Message) -> bool:
        return message.get("method") == "textDocument/publishDiagnostics" and any(
            diagnostic["message"] == self._tag for diagnostic in message["params"]["diagnostics"]
        )

    def _position(self, offset: int) -> dict[str, int]:
        line, character = self._source.position(offset, "utf-16")
        return {"line": line, "character": character}

    def _offset(self, position: dict[str, int]) -> int:
        return self._source.offset(position["line"], position["character"], "utf-16")
