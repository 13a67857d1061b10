"""Who answers which message."""

from collections.abc import Callable
from typing import Any

from lsprotocol import types as lsp

from cleave.lsp import (
    actions,
    diagnostics,
    edits,
    extensions,
    hover,
    offers,
    ranking,
    renaming,
    sync,
)
from cleave.lsp.session import Session

_HANDLERS: dict[str, Callable[..., Any]] = {
    lsp.INITIALIZE: sync.initialize,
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
    extensions.REASONS: offers.reasons,
    extensions.PREVIEW: edits.preview,
    extensions.EXTRACT: edits.extract,
    extensions.RENAME: renaming.rename_new_method,
    extensions.INTENTS: hover.intents,
    extensions.WORST_METHODS: ranking.worst_methods,
}
_UNANNOUNCED: dict[str, Callable[..., Any]] = {
    lsp.TEXT_DOCUMENT_PREPARE_RENAME: renaming.prepare,
    lsp.TEXT_DOCUMENT_RENAME: renaming.rename,
}
_OPTIONS = {
    lsp.TEXT_DOCUMENT_CODE_ACTION: lsp.CodeActionOptions(actions.KINDS, resolve_provider=True),
    lsp.TEXT_DOCUMENT_DIAGNOSTIC: lsp.DiagnosticOptions(False, False, identifier="cleave"),
}


def routed_session() -> Session:
    session = Session()
    for method, handler in _HANDLERS.items():
        session.feature(method, _OPTIONS.get(method))(handler)
    session.feature(lsp.INITIALIZED)(_initialized)
    session.command(extensions.EXTRACT_COMMAND)(edits.apply)
    session.command(extensions.CHOOSE_COMMAND)(offers.choose)
    session.command(extensions.EXPLAIN_COMMAND)(offers.explain)
    return session


def _initialized(session: Session, _: lsp.InitializedParams) -> None:
    """By now pygls has announced the capabilities of all routes that it knew."""
    for method, handler in _UNANNOUNCED.items():
        session.feature(method)(handler)
    session.spawn(sync.watch_settings(session))
