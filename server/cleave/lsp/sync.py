"""Follows the editor's settings and texts, and does ahead of time what may be asked for next."""

import asyncio
import logging
from typing import Any

from lsprotocol import types as lsp

from cleave.lsp import diagnostics, renaming
from cleave.lsp.documents import Buffer, Snapshot, well_formed
from cleave.lsp.session import Session
from cleave.workspace.proposing import Refused, prepare
from cleave.workspace.text import Source

_DEBOUNCE_SECONDS = 0.1
_PAUSE_SECONDS = 0.7
_POLL_SECONDS = 1


def initialize(session: Session, params: lsp.InitializeParams) -> None:
    session.client.name = params.client_info.name if params.client_info else ""
    session.settings.initial = _own_table(params.initialization_options)
    # It logs a stack trace for each cancelled or outdated request, and the client sees the rest.
    logging.getLogger("pygls").setLevel(logging.CRITICAL)
    if not session.client.pulls_diagnostics:
        del session.protocol.fm.features[lsp.TEXT_DOCUMENT_DIAGNOSTIC]


async def watch_settings(session: Session) -> None:
    while True:
        await asyncio.sleep(_POLL_SECONDS)
        if session.settings.is_outdated():
            _reconfigure(session)


def did_change_configuration(session: Session, params: lsp.DidChangeConfigurationParams) -> None:
    settings = params.settings
    if isinstance(settings, dict) and "cleave" in settings:
        session.settings.pushed = _own_table(settings)
    _reconfigure(session)


def did_change_folders(session: Session, _: lsp.DidChangeWorkspaceFoldersParams) -> None:
    _reconfigure(session)


def did_open(session: Session, params: lsp.DidOpenTextDocumentParams) -> None:
    item = params.text_document
    _forget(session, item.uri)
    source = Source(well_formed(item.text))
    snapshot = Snapshot(item.uri, item.version, source, session.client.encoding)
    buffer = Buffer(snapshot, session.spawn(session.settings.of(item.uri)))
    session.buffers[item.uri] = buffer
    _schedule(session, buffer)


def did_change(session: Session, params: lsp.DidChangeTextDocumentParams) -> None:
    item = params.text_document
    if buffer := session.buffers.get(item.uri):
        buffer.snapshot = buffer.snapshot.changed(item.version, params.content_changes)
        _schedule(session, buffer, _DEBOUNCE_SECONDS)


def did_close(session: Session, params: lsp.DidCloseTextDocumentParams) -> None:
    uri = params.text_document.uri
    _forget(session, uri)
    if not session.client.pulls_diagnostics:
        session.text_document_publish_diagnostics(lsp.PublishDiagnosticsParams(uri, []))


def _schedule(session: Session, buffer: Buffer, delay: float = 0) -> None:
    """Replaces the work that was under way for an earlier text or other settings."""
    if buffer.follow_up:
        buffer.follow_up.cancel()
    buffer.follow_up = session.spawn(_follow_up(session, buffer, delay))


async def _follow_up(session: Session, buffer: Buffer, delay: float) -> None:
    await asyncio.sleep(delay)
    renaming.announce(session)
    advised = await buffer.advised()
    if not session.client.pulls_diagnostics:
        diagnostics.push(session, advised)
    has_choices = False
    for advice in advised.flagged:  # One by one, so that the next keystroke can cut this short.
        has_choices |= await asyncio.to_thread(prepare, advised, advice.method, buffer.refused)
    if has_choices and (path := advised.snapshot.path):
        preferences = (await buffer.settings()).preferences
        session.spawn(session.engine.warm_up(advised.snapshot.uri, path, advised.file, preferences))
    if delay:  # Judging a class would slow the next keystroke, so it waits for a pause.
        await asyncio.sleep(_PAUSE_SECONDS)
    # A follow-up that was cancelled may have found the marks, and then told nobody.
    if await asyncio.to_thread(advised.classes.refresh) or advised.classes.marks:
        if not session.client.pulls_diagnostics:
            diagnostics.push(session, advised)
        _have_asked_again(session)


def _forget(session: Session, uri: str) -> None:
    if (buffer := session.buffers.pop(uri, None)) and buffer.follow_up:
        buffer.follow_up.cancel()


def _reconfigure(session: Session) -> None:
    session.settings.forget()
    session.scanner.forget()
    for uri, buffer in session.buffers.items():
        buffer.configured = session.spawn(session.settings.of(uri))
        buffer.refused, buffer.revisable = Refused(), None  # A class path may have been supplied.
        _schedule(session, buffer)
    if session.buffers:
        _have_asked_again(session)


def _have_asked_again(session: Session) -> None:
    session.refresh("code_lens", lsp.WORKSPACE_CODE_LENS_REFRESH)
    if session.client.pulls_diagnostics:
        session.refresh("diagnostics", lsp.WORKSPACE_DIAGNOSTIC_REFRESH)


def _own_table(settings: Any) -> dict[str, Any]:
    table = settings.get("cleave", settings) if isinstance(settings, dict) else None
    return table if isinstance(table, dict) else {}
