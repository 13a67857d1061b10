"""One file as JDT LS sees it. Its text is Cleave's to choose, and never reaches the user's file."""

import codecs
import re
from collections.abc import Sequence
from itertools import count
from pathlib import Path

from cleave.java.edits import Edit, apply
from cleave.java.positions import Source
from cleave.jdt.connection import Connection, Message, RequestError
from cleave.jdt.diagnostics import Diagnostic
from cleave.jdt.shadow import TASK_TAG
from cleave.refusals import RefusalError

_ERROR = 1
_LEGACY_BYTE = re.compile("[\udc80-\udcff]")
# JSON cannot carry the bytes of a legacy file, so letters that no program uses stand in for them.
_STAND_INS = {0xDC00 + byte: 0xA000 + byte for byte in range(0x80, 0x100)}
_STOOD_FOR = {letter: byte for byte, letter in _STAND_INS.items()}
_LONE_CARRIAGE_RETURN = re.compile("\r(?!\n)")  # which the compiler misreads in a text block
_TRIES = 3
_versions = count(1)


class Document:
    """Offsets are into the text that was last shown."""

    def __init__(self, connection: Connection, path: Path) -> None:
        self.connection = connection
        self.path = path
        self._identifier = {"uri": path.as_uri()}
        self._source = Source("")
        self._is_legacy = False
        self._version = 0
        self._sent = ""

    def show(self, text: str) -> None:
        """Appends a tag that comes back as a diagnostic, and tells whose diagnostics they are."""
        is_open, self._version = self._version, next(_versions)
        self._source, self._is_legacy = Source(text), bool(_LEGACY_BYTE.search(text))
        readable = text.translate(_STAND_INS) if self._is_legacy else text
        readable = _LONE_CARRIAGE_RETURN.sub("\n", re.sub("^\ufeff", " ", readable))
        self._sent = readable = f"{readable}\n// {self._tag}\n"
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

    def compile(self, text: str) -> list[Diagnostic]:
        """Shows the text, and returns its diagnostics in order. Raises `RefusalError`."""
        # Saving it instead would spare JDT LS a second compilation, but now and then gives the
        # errors of the text before.
        for attempt in range(_TRIES):
            self.show(text)
            if (found := self._diagnostics(waits_for_jobs=attempt > 0)) is not None:
                return found
        raise RefusalError("engine-failed", "the compiler of JDT LS crashes on this code")

    def extracted(self, text: str, start: int, end: int) -> str | None:
        """Shows the text, and returns it after JDT's Extract Method; None if that declines."""
        for attempt in range(_TRIES):
            self.show(text)
            if attempt:  # JDT also declines while its outline of the file lags behind the text.
                self._diagnostics(waits_for_jobs=True)
            if edits := self._extraction(start, end):
                return apply(self._source, edits)
        return None

    def occurrences(self, offsets: Sequence[int]) -> list[set[int]]:
        """For the name at each offset, where the same declaration is named."""
        places = [
            {"textDocument": self._identifier, "position": self._position(at)} for at in offsets
        ]
        answers = self.connection.request_each("textDocument/documentHighlight", places)
        return [{self._offset(each["range"]["start"]) for each in found or ()} for found in answers]

    def _diagnostics(self, waits_for_jobs: bool) -> list[Diagnostic] | None:
        """JDT LS publishes them before it answers, unless its compiler crashed."""
        arguments = [self._identifier["uri"], "thisFile", False, waits_for_jobs]
        command = {"command": "java.project.refreshDiagnostics", "arguments": arguments}
        heard = self.connection.messages_during("workspace/executeCommand", command)
        published = next(filter(self._are_current, heard), None)
        if published is None:
            return None
        return sorted(
            Diagnostic(
                self._offset(each["range"]["start"]),
                self._own(each["message"]),
                each["severity"] == _ERROR,
                int(each.get("code") or 0),
            )
            for each in published["params"]["diagnostics"]
        )

    def _extraction(self, start: int, end: int) -> list[Edit]:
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
            return []
        return [
            Edit(
                self._offset(edit["range"]["start"]),
                self._offset(edit["range"]["end"]),
                self._own(edit["newText"]),
            )
            for edits in (reply or {}).get("edit", {}).get("changes", {}).values()
            for edit in edits
        ]

    def _own(self, answer: str) -> str:
        return answer.translate(_STOOD_FOR) if self._is_legacy else answer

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


class Copy(Document):
    """A document in the cache, which Cleave may therefore save, to spare JDT needless work."""

    def __init__(self, connection: Connection, path: Path, data: bytes, encoding: str) -> None:
        super().__init__(connection, path)
        self._is_utf8 = codecs.lookup(encoding).name == "utf-8"
        path.parent.mkdir(parents=True, exist_ok=True)
        self.hold(data)

    def hold(self, data: bytes) -> None:
        """Sets what other files see of it while it is closed."""
        self._held = data
        self.path.write_bytes(data)

    def close(self) -> None:
        if self._version:  # JDT would compile the whole file if it were closed unsaved.
            self._save(self._held)
        super().close()

    def _extraction(self, start: int, end: int) -> list[Edit]:
        # JDT searches unsaved text for subclasses, which takes most of an extraction's time.
        if self._is_utf8 or self._sent.isascii():
            self._save(self._sent.encode())
        return super()._extraction(start, end)

    def _save(self, data: bytes) -> None:
        self.path.write_bytes(data)
        self.connection.notify("textDocument/didSave", {"textDocument": self._identifier})
