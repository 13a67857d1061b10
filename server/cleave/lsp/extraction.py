"""Turns a chosen offer into a checked edit, by whichever route the client takes."""

import re
from collections.abc import Iterable
from dataclasses import replace

from lsprotocol import types as lsp
from pygls.exceptions import JsonRpcInvalidParams

from cleave.java.edits import Edit, between
from cleave.java.model import JavaFile
from cleave.java.positions import Source
from cleave.lsp.buffers import Buffer, Extracted
from cleave.lsp.documents import Document
from cleave.lsp.extensions import CheckedEdit, Offer
from cleave.lsp.offers import proposals_of
from cleave.lsp.session import Session
from cleave.project.build.options import EngineError
from cleave.refactorings.proposals import Proposal
from cleave.refusals import RefusalError

_CHANGED = "the file changed meanwhile, so nothing was edited"
_LONE_CARRIAGE_RETURN = re.compile(rb"\r(?!\n)")


class _ObstructedError(Exception):
    """The editor's state is in the way, not the code, so the offer stands."""


async def resolve(session: Session, action: lsp.CodeAction) -> lsp.CodeAction:
    if action.data is None:
        return action
    try:
        offer = session.protocol.structure(action.data, Offer)
    except Exception as error:  # cattrs raises whatever the wrong value provokes.
        raise JsonRpcInvalidParams("the action's data is not Cleave's") from error
    if checked := await extract(session, offer):
        action.edit = session.client.workspace_edit(offer.uri, checked.version, checked.edits)
    return action


async def apply(session: Session, offer: Offer) -> None:
    """For clients that do not resolve actions."""
    if checked := await extract(session, offer):
        edit = session.client.workspace_edit(offer.uri, checked.version, checked.edits)
        params = lsp.ApplyWorkspaceEditParams(edit, offer.title)
        await session.client.ask(lsp.WORKSPACE_APPLY_EDIT, params, patience=None)


async def extract(session: Session, offer: Offer) -> CheckedEdit | None:
    """None once the user has been told why not."""
    try:
        checked = await _extract(session, offer)
    except (RefusalError, EngineError, _ObstructedError) as error:
        kind = lsp.MessageType.Error if isinstance(error, EngineError) else lsp.MessageType.Warning
        session.client.tell(f"Cannot {offer.title[:1].lower()}{offer.title[1:]}: {error}", kind)
        return None
    if offer.obstacle:
        remains = f"This will not be enough to meet the thresholds: {offer.obstacle}"
        session.client.tell(remains, lsp.MessageType.Info)
    return checked


async def rename(session: Session, params: lsp.RenameParams) -> CheckedEdit | None:
    """Names the method that was just extracted, with all the checks of an extraction."""
    buffer = session.buffers.get(params.text_document.uri)
    last = buffer.extracted if buffer else None
    try:
        if buffer is None or last is None or last.text != buffer.document.source.text:
            raise _ObstructedError(_CHANGED)
        first, *others = last.proposals
        proposals = [first.named(params.new_name.strip()), *others]
        return await _checked(session, buffer, buffer.document, last.file, proposals)
    except (RefusalError, EngineError, _ObstructedError) as error:
        session.client.tell(f"Cannot rename: {error}")
        return None


async def _extract(session: Session, offer: Offer) -> CheckedEdit:
    if (buffer := session.buffers.get(offer.uri)) is None:
        raise _ObstructedError("the file is not open")
    analysis = await buffer.analysis()
    if analysis.document.digest != offer.digest:
        raise _ObstructedError(_CHANGED)
    proposals = proposals_of(offer, analysis.document)
    try:
        return await _checked(session, buffer, analysis.document, analysis.file, proposals)
    except RefusalError as refusal:
        refused = getattr(refusal, "proposal", proposals[0])  # A plan is then made without that.
        method = analysis.file.method_at(refused.start)
        if method and refusal.code != "engine-failed":
            buffer.refusals = buffer.refusals.including(refused, method, str(refusal))
        raise


async def _checked(
    session: Session, buffer: Buffer, document: Document, file: JavaFile, proposals: list[Proposal]
) -> CheckedEdit:
    """The edit that turns the document into the file with the proposals carried out."""
    _require_agreed_lines(session, document.source)
    preferences = (await buffer.configuration()).preferences
    done = await session.engine.edit(document, file, proposals, preferences)
    current = session.buffers.get(document.uri)
    if current is not buffer or buffer.document.digest != document.digest:
        raise _ObstructedError(_CHANGED)
    after = replace(document, source=Source(done.text))
    buffer.extracted = Extracted(file, done.proposals, done.text)
    is_original = file.source.text == document.source.text
    edits = done.edits if is_original else between(document.source.text, done.text)
    name = after.range(done.name.start, done.name.stop)
    return CheckedEdit(buffer.document.version, _text_edits(edits, document), name)


def _require_agreed_lines(session: Session, source: Source) -> None:
    """Neovim does not count such a line end, so an edit would land on the wrong lines."""
    stray = _LONE_CARRIAGE_RETURN.search(source.data)
    if stray and b"\n" in source.data and session.client.name == "Neovim":
        line = source.line_at(stray.start())
        remedy = "remove it, or reopen the file with :edit ++fileformat=mac"
        raise _ObstructedError(f"line {line} holds a lone carriage return; {remedy}")


def _text_edits(edits: Iterable[Edit], document: Document) -> list[lsp.TextEdit]:
    return [lsp.TextEdit(document.range(edit.start, edit.end), edit.text) for edit in edits]
