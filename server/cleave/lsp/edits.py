"""Turns a chosen offer into a checked edit, by whichever route the client takes."""

import re
from dataclasses import replace

from lsprotocol import types as lsp
from pygls.exceptions import JsonRpcInvalidParams

from cleave.lsp.documents import Buffer, Renamable, Snapshot
from cleave.lsp.extensions import EXTRACTION, CheckedEdit, Offer
from cleave.lsp.session import Session
from cleave.refusals import RefusalError
from cleave.workspace.errors import EngineError
from cleave.workspace.proposing import Proposal, known_kind
from cleave.workspace.text import JavaFile, Source, between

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
    last = buffer.renamable if buffer else None
    try:
        if buffer is None or last is None or last.text != buffer.snapshot.source.text:
            raise _ObstructedError(_CHANGED)
        first, name = next(each for each in last.proposals if each.names), params.new_name.strip()
        proposals = [each.named(name) if each is first else each for each in last.proposals]
        return await _checked(session, buffer, buffer.snapshot, last.file, proposals)
    except (RefusalError, EngineError, _ObstructedError) as error:
        session.client.tell(f"Cannot rename: {error}")
        return None


async def _extract(session: Session, offer: Offer) -> CheckedEdit:
    if (buffer := session.buffers.get(offer.uri)) is None:
        raise _ObstructedError("the file is not open")
    advised = await buffer.advised()
    if advised.snapshot.digest != offer.digest:
        raise _ObstructedError(_CHANGED)
    proposals = _proposals_of(offer, advised.snapshot)
    try:
        return await _checked(session, buffer, advised.snapshot, advised.file, proposals)
    except RefusalError as refusal:
        buffer.refused = buffer.refused.including(refusal, proposals[0], advised.file)
        raise


async def _checked(
    session: Session, buffer: Buffer, snapshot: Snapshot, file: JavaFile, proposals: list[Proposal]
) -> CheckedEdit:
    """The edit that turns the document into the file with the proposals carried out."""
    _require_agreed_lines(session, snapshot.source)
    preferences = (await buffer.settings()).preferences
    done = await session.engine.edit(snapshot, file, proposals, preferences)
    current = session.buffers.get(snapshot.uri)
    if current is not buffer or buffer.snapshot.digest != snapshot.digest:
        raise _ObstructedError(_CHANGED)
    after = replace(snapshot, source=Source(done.text))
    is_named = any(each.names for each in done.proposals)
    buffer.renamable = Renamable(file, done.proposals, done.text) if is_named else None
    is_original = file.source.text == snapshot.source.text
    edits = done.edits if is_original else between(snapshot.source.text, done.text)
    name = after.range(done.name.start, done.name.stop) if done.name else None
    return CheckedEdit(buffer.snapshot.version, snapshot.text_edits(edits), name)


def _require_agreed_lines(session: Session, source: Source) -> None:
    """Neovim does not count such a line end, so an edit would land on the wrong lines."""
    stray = _LONE_CARRIAGE_RETURN.search(source.data)
    if stray and b"\n" in source.data and session.client.name == "Neovim":
        line = source.line_at(stray.start())
        remedy = "remove it, or reopen the file with :edit ++fileformat=mac"
        raise _ObstructedError(f"line {line} holds a lone carriage return; {remedy}")


def _proposals_of(offer: Offer, snapshot: Snapshot) -> list[Proposal]:
    """Finds what was offered again. Raises `RefusalError`."""

    def offsets(range_: lsp.Range) -> range:
        return range(*snapshot.offsets(range_))

    if not offer.cuts or any(cut.kind == EXTRACTION and not cut.names for cut in offer.cuts):
        raise RefusalError("not-statements", "the action names nothing to extract")
    return [
        Proposal(
            known_kind(cut.kind),
            *snapshot.offsets(cut.range),
            names=tuple(cut.names),
            selection=offsets(cut.selection) if cut.selection else None,
            duplicates=tuple(map(offsets, cut.duplicates)),
        )
        for cut in offer.cuts
    ]
