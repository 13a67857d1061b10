"""Carries messages between the client and pygls, so that every request is answered once."""

import asyncio
import json
import os
import signal
import sys
import threading
from contextlib import suppress
from dataclasses import make_dataclass
from types import SimpleNamespace
from typing import Any, BinaryIO, TypeVar, cast

from lsprotocol import types as lsp
from pygls import io_
from pygls.exceptions import (
    JsonRpcException,
    JsonRpcInvalidParams,
    JsonRpcInvalidRequest,
    JsonRpcParseError,
)
from pygls.protocol import LanguageServerProtocol

from cleave.lsp.extensions import PARAMS

T = TypeVar("T")

_END, _NOT_JSON = object(), object()
_REQUESTS = {
    method: make_dataclass(
        "Request", [("id", int | str), ("method", str), ("jsonrpc", str), ("params", params)]
    )
    for method, params in PARAMS.items()
}


class Protocol(LanguageServerProtocol):
    def __init__(self, server: Any, converter: Any) -> None:
        self._structure = converter.structure
        self._is_leaving = False
        super().__init__(server, converter)
        # pygls's own copy of a document takes a form feed for a line end, and leaks per edit.
        for method in ("didOpen", "didChange", "didClose"):
            del self.fm.builtin_features[f"textDocument/{method}"]

    def get_message_type(self, method: str) -> type[Any] | None:
        return _REQUESTS.get(method) or super().get_message_type(method)

    def structure(self, data: Any, kind: type[T]) -> T:
        return cast(T, self._structure(data, kind))

    def receive(self, data: Any) -> None:
        if data is _NOT_JSON:
            self._reject(None, JsonRpcParseError())
        elif not isinstance(data, dict) or data.get("jsonrpc") != self.VERSION:
            self._reject(_id(data), JsonRpcInvalidRequest())
        elif self._is_leaving and "method" in data and "id" in data:
            self._reject(_id(data), JsonRpcInvalidRequest("the server is shutting down"))
        else:
            self._is_leaving |= data.get("method") == lsp.SHUTDOWN
            try:
                self.handle_message(self.structure_message(data))
            except JsonRpcException:
                self._receive_malformed(data)

    @property
    def exit_status(self) -> int:
        return 0 if self._is_leaving else 1

    def _receive_malformed(self, data: dict[str, Any]) -> None:
        if "method" in data and "id" in data:
            self._reject(_id(data), JsonRpcInvalidParams())
        elif data.get("method") == lsp.TEXT_DOCUMENT_DID_CHANGE:
            # Its text is now unknown, and an edit computed for the old one would corrupt it.
            with suppress(LookupError, TypeError, JsonRpcException):
                closed = {**data, "method": lsp.TEXT_DOCUMENT_DID_CLOSE}
                self.receive({**closed, "params": {"textDocument": data["params"]["textDocument"]}})

    def _reject(self, request: int | str | None, error: JsonRpcException) -> None:
        problem = {"code": error.code, "message": error.message}
        body = json.dumps({"jsonrpc": self.VERSION, "id": request, "error": problem}).encode()
        if self.writer:
            self.writer.write(b"Content-Length: %d\r\n\r\n%b" % (len(body), body))


def claim_stdout() -> BinaryIO:
    """Whatever a library or a child process prints goes to standard error from now on."""
    output = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    return output


async def converse(protocol: Protocol, output: BinaryIO) -> int:
    """Until the client exits or closes a pipe, or a signal comes. Gives the exit status."""
    loop, inbox = asyncio.get_running_loop(), asyncio.Queue[Any]()

    def post(message: Any) -> None:
        loop.call_soon_threadsafe(inbox.put_nowait, message)

    def write(data: bytes) -> None:
        try:
            output.write(data)
            output.flush()
        except OSError:
            post(_END)

    def read() -> None:
        as_json = SimpleNamespace(structure_message=lambda data: data, handle_message=post)
        with suppress(OSError, MemoryError, OverflowError):
            reader, stop = sys.stdin.buffer, threading.Event()
            io_.run(stop, reader, cast(Any, as_json), error_handler=lambda *_: post(_NOT_JSON))
        post(_END)

    protocol.set_writer(cast(Any, SimpleNamespace(write=write)))
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: post(_END))
    threading.Thread(target=read, daemon=True).start()
    while (message := await inbox.get()) is not _END and not _is_exit(message):
        protocol.receive(message)
        await asyncio.sleep(0)  # Lets a handler see the text as it was when its request came.
    return protocol.exit_status


def _is_exit(data: Any) -> bool:
    return isinstance(data, dict) and data.get("method") == lsp.EXIT


def _id(data: Any) -> int | str | None:
    request = data.get("id") if isinstance(data, dict) else None
    return request if isinstance(request, int | str) else None
