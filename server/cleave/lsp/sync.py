"""Follows the text of open documents, and does ahead of time what the user may ask for next."""

import asyncio

from lsprotocol import types as lsp

from cleave.java.positions import Source
from cleave.lsp import diagnostics
from cleave.lsp.buffers import Buffer
from cleave.lsp.documents import Document, well_formed
from cleave.lsp.options import prepare
from cleave.lsp.session import Session

_DEBOUNCE_SECONDS = 0.1


def did_open(session: Session, params: lsp.DidOpenTextDocumentParams) -> None:
    item = params.text_document
    _forget(session, item.uri)
    source = Source(well_formed(item.text))
    document = Document(item.uri, item.version, source, session.client.encoding)
    buffer = Buffer(document, session.spawn(session.configuration.of(item.uri)))
    session.buffers[item.uri] = buffer
    follow_up(session, buffer)


def did_change(session: Session, params: lsp.DidChangeTextDocumentParams) -> None:
    item = params.text_document
    if buffer := session.buffers.get(item.uri):
        buffer.document = buffer.document.changed(item.version, params.content_changes)
        follow_up(session, buffer, _DEBOUNCE_SECONDS)


def did_close(session: Session, params: lsp.DidCloseTextDocumentParams) -> None:
    uri = params.text_document.uri
    _forget(session, uri)
    if not session.client.pulls_diagnostics:
        session.text_document_publish_diagnostics(lsp.PublishDiagnosticsParams(uri, []))


def follow_up(session: Session, buffer: Buffer, delay: float = 0) -> None:
    """Replaces the work that was under way for an earlier text or other settings."""
    if buffer.follow_up:
        buffer.follow_up.cancel()
    buffer.follow_up = session.spawn(_follow_up(session, buffer, delay))


async def _follow_up(session: Session, buffer: Buffer, delay: float) -> None:
    await asyncio.sleep(delay)
    analysis = await buffer.analysis()
    if not session.client.pulls_diagnostics:
        diagnostics.push(session, analysis)
    has_options = False
    for advice in analysis.flagged:  # One by one, so that the next keystroke can cut this short.
        has_options |= await asyncio.to_thread(prepare, analysis, advice, buffer.refusals)
    if has_options and (path := analysis.document.path):
        preferences = (await buffer.configuration()).preferences
        session.spawn(
            session.engine.warm_up(analysis.document.uri, path, analysis.file, preferences)
        )


def _forget(session: Session, uri: str) -> None:
    if (buffer := session.buffers.pop(uri, None)) and buffer.follow_up:
        buffer.follow_up.cancel()
