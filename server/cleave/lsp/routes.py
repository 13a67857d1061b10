"""Who answers which message."""

from collections.abc import Callable
from typing import Any

from lsprotocol import types as lsp

from cleave.lsp import actions, diagnostics, edits, extensions, hover, offers, sync
from cleave.lsp.session import Session

_HANDLERS: dict[str, Callable[..., Any]] = {
    lsp.INITIALIZE: sync.initialize,
    lsp.INITIALIZED: sync.initialized,
    lsp.WORKSPACE_DID_CHANGE_CONFIGURATION: sync.did_change_configuration,
    lsp.WORKSPACE_DID_CHANGE_WORKSPACE_FOLDERS: sync.did_change_folders,
    lsp.TEXT_DOCUMENT_DID_OPEN: sync.did_open,
    lsp.TEXT_DOCUMENT_DID_CHANGE: sync.did_change,
    lsp.TEXT_DOCUMENT_DID_CLOSE: sync.did_close,
    lsp.TEXT_DOCUMENT_DIAGNOSTIC: diagnostics.pull,
    lsp.TEXT_DOCUMENT_HOVER: hover.hover,
    lsp.TEXT_DOCUMENT_CODE_LENS: offers.code_lenses,
    lsp.TEXT_DOCUMENT_CODE_ACTION: actions.code_actions,
    lsp.CODE_ACTION_RESOLVE: edits.resolve,
    extensions.OFFERS: offers.offers,
    extensions.EXTRACT: edits.extract,
    extensions.RENAME: edits.rename,
    extensions.INTENTS: hover.intents,
    extensions.WORST_METHODS: diagnostics.worst_methods,
}
_OPTIONS = {
    lsp.TEXT_DOCUMENT_CODE_ACTION: lsp.CodeActionOptions(actions.KINDS, resolve_provider=True),
    lsp.TEXT_DOCUMENT_DIAGNOSTIC: lsp.DiagnosticOptions(False, False, identifier="cleave"),
}


def routed_session() -> Session:
    session = Session()
    for method, handler in _HANDLERS.items():
        session.feature(method, _OPTIONS.get(method))(handler)
    session.command(extensions.EXTRACT_COMMAND)(edits.apply)
    session.command(extensions.CHOOSE_COMMAND)(offers.choose)
    return session
