"""Starts the language server, and lists who answers what."""

import asyncio
import gc
import os
import sys
import threading
from collections.abc import Callable
from typing import Any, NoReturn

from lsprotocol import types as lsp

from cleave.lsp import (
    actions,
    diagnostics,
    extensions,
    extraction,
    hover,
    lenses,
    lifecycle,
    ranking,
    sync,
)
from cleave.lsp.session import Session
from cleave.lsp.transport import claim_stdout, converse

_HANDLERS: dict[str, Callable[..., Any]] = {
    lsp.INITIALIZE: lifecycle.initialize,
    lsp.INITIALIZED: lifecycle.initialized,
    lsp.WORKSPACE_DID_CHANGE_CONFIGURATION: lifecycle.did_change_configuration,
    lsp.WORKSPACE_DID_CHANGE_WORKSPACE_FOLDERS: lifecycle.did_change_folders,
    lsp.TEXT_DOCUMENT_DID_OPEN: sync.did_open,
    lsp.TEXT_DOCUMENT_DID_CHANGE: sync.did_change,
    lsp.TEXT_DOCUMENT_DID_CLOSE: sync.did_close,
    lsp.TEXT_DOCUMENT_DIAGNOSTIC: diagnostics.pull,
    lsp.TEXT_DOCUMENT_HOVER: hover.hover,
    lsp.TEXT_DOCUMENT_CODE_LENS: lenses.code_lenses,
    lsp.TEXT_DOCUMENT_CODE_ACTION: actions.code_actions,
    lsp.CODE_ACTION_RESOLVE: extraction.resolve,
    extensions.OFFERS: lenses.offers,
    extensions.EXTRACT: extraction.extract,
    extensions.RENAME: extraction.rename,
    extensions.INTENTS: hover.intents,
    extensions.WORST_METHODS: ranking.worst_methods,
}
_OPTIONS = {
    lsp.TEXT_DOCUMENT_CODE_ACTION: lsp.CodeActionOptions(actions.KINDS, resolve_provider=True),
    lsp.TEXT_DOCUMENT_DIAGNOSTIC: lsp.DiagnosticOptions(False, False, identifier="cleave"),
}

_SWITCH_SECONDS = 0.001
_STACK_BYTES = 16 * 2**20


def serve() -> NoReturn:
    """Talks on standard input and output, and ends the process when the client leaves."""
    output = claim_stdout()
    # A request must not wait long for the interpreter while a worker thread analyses.
    sys.setswitchinterval(_SWITCH_SECONDS)
    threading.stack_size(_STACK_BYTES)  # Deeply nested code is walked in those threads.
    gc.freeze()  # Or each full collection would pause a keystroke to scan every import.
    session = Session()
    for method, handler in _HANDLERS.items():
        session.feature(method, _OPTIONS.get(method))(handler)
    session.command(extensions.EXTRACT_COMMAND)(extraction.apply)
    session.command(extensions.CHOOSE_COMMAND)(lenses.choose)
    # The loop is never closed, since that would wait for the work in progress.
    status = asyncio.new_event_loop().run_until_complete(converse(session.protocol, output))
    session.close()
    os._exit(status)
