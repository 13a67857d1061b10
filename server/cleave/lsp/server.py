"""Starts the language server."""

import asyncio
import gc
import os
import sys
import threading
from typing import NoReturn

_SWITCH_SECONDS = 0.001
_STACK_BYTES = 16 * 2**20


def serve() -> NoReturn:
    """Talks on standard input and output, and ends the process when the client leaves."""
    # What the imports make lives for ever. Scanning it would slow the start, and later keystrokes.
    gc.disable()
    from cleave.lsp.routes import routed_session
    from cleave.lsp.transport import claim_stdout, converse

    output, session = claim_stdout(), routed_session()
    gc.freeze()
    gc.enable()
    # A request must not wait long for the interpreter while a worker thread analyses.
    sys.setswitchinterval(_SWITCH_SECONDS)
    threading.stack_size(_STACK_BYTES)  # Deeply nested code is walked in those threads.
    # The loop is never closed, since that would wait for the work in progress.
    status = asyncio.new_event_loop().run_until_complete(converse(session.protocol, output))
    session.close()
    os._exit(status)
