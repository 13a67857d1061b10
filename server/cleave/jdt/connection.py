"""JSON-RPC over a child's pipes.

pygls has a client too, but importing it would add half a second to every extraction.
"""

import json
import queue
import threading
import time
from collections.abc import Callable, Iterable
from itertools import count
from typing import IO, Any, TypeAlias

Message: TypeAlias = dict[str, Any]


class ConnectionLostError(Exception):
    """The other side ended, or did not answer in time."""


class RequestError(Exception):
    """The other side answered with an error."""


class Connection:
    """For one thread at a time."""

    def __init__(self, incoming: IO[bytes], outgoing: IO[bytes], patience: float) -> None:
        self.patience = patience
        """How many seconds an answer may take."""
        self._received: queue.SimpleQueue[Message | None] = queue.SimpleQueue()
        self._unsent: queue.SimpleQueue[bytes | None] = queue.SimpleQueue()
        self._ids = count(1)
        # Writing has a thread too, because the pipe to a hung process fills up and blocks.
        threading.Thread(target=self._read, args=(incoming,), daemon=True).start()
        threading.Thread(target=self._write, args=(outgoing,), daemon=True).start()

    def notify(self, method: str, params: object) -> None:
        self._send({"method": method, "params": params})

    def request(self, method: str, params: object) -> Any:
        return self.request_each(method, [params])[0]

    def request_each(self, method: str, each_params: Iterable[object]) -> list[Any]:
        """Sends all the requests before it waits for the first answer."""
        return self.answers([self.ask(method, params) for params in each_params])

    def answers(self, tickets: list[int]) -> list[Any]:
        """Waits for those to requests that were made with `ask`."""
        waiting, replies = set(tickets), {}
        while waiting:
            reply = self.wait_for(lambda m: m.get("id") in waiting)
            if "error" in reply:
                raise RequestError(reply["error"]["message"])
            waiting.remove(reply["id"])
            replies[reply["id"]] = reply.get("result")
        return [replies[ticket] for ticket in tickets]

    def messages_during(self, method: str, params: object) -> list[Message]:
        """Makes a request, and returns all that arrives up to its answer."""
        ticket, heard = self.ask(method, params), list[Message]()

        def is_answer(message: Message) -> bool:
            heard.append(message)
            return message.get("id") == ticket

        self.wait_for(is_answer)
        return heard

    def wait_for(self, is_wanted: Callable[[Message], bool]) -> Message:
        """Drops the messages before it."""
        deadline = time.monotonic() + self.patience
        while True:
            try:
                message = self._received.get(timeout=max(deadline - time.monotonic(), 0))
            except queue.Empty:
                raise ConnectionLostError(f"did not answer for {self.patience:.0f} s") from None
            if message is None:
                self._received.put(None)
                raise ConnectionLostError("ended unexpectedly")
            if is_wanted(message):
                return message

    def ask(self, method: str, params: object) -> int:
        """Sends a request without waiting for its answer."""
        ticket = next(self._ids)
        self._send({"id": ticket, "method": method, "params": params})
        return ticket

    def _send(self, message: Message) -> None:
        body = json.dumps({"jsonrpc": "2.0", **message}).encode()
        self._unsent.put(b"Content-Length: %d\r\n\r\n%b" % (len(body), body))

    def _write(self, outgoing: IO[bytes]) -> None:
        try:
            with outgoing:
                while data := self._unsent.get():
                    outgoing.write(data)
                    outgoing.flush()
        except OSError:
            self._received.put(None)

    def _read(self, incoming: IO[bytes]) -> None:
        try:
            with incoming:
                length = 0
                for header in incoming:
                    if header.lower().startswith(b"content-length:"):
                        length = int(header.partition(b":")[2])
                    elif length and not header.strip():
                        self._receive(json.loads(incoming.read(length)))
                        length = 0
        except (OSError, ValueError):
            pass  # cut off in the middle of a message
        self._received.put(None)
        self._unsent.put(None)

    def _receive(self, message: Message) -> None:
        if "method" in message and "id" in message:
            self._send({"id": message["id"], "result": None})
        elif message.get("method") != "window/logMessage":
            self._received.put(message)
