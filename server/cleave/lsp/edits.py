"""Turns a chosen offer into a checked edit, by whichever route the client takes."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from lsprotocol import types as lsp
from pygls.exceptions import JsonRpcInvalidParams

from cleave.lsp.client import for_editors
from cleave.lsp.documents import AdvisedSnapshot, Buffer, Renamable, Snapshot
from cleave.lsp.extensions import (
    EXTRACTION,
    MOVE,
    CheckedEdit,
    CreatedFile,
    ItemAnswer,
    Offer,
    PreviewParams,
    ShownItem,
    ShownPreview,
)
from cleave.lsp.session import Session
from cleave.refusals import RefusalError
from cleave.workspace.errors import EngineError
from cleave.workspace.proposing import Proposal, cannot, known_kind
from cleave.workspace.text import Source, between

if TYPE_CHECKING:
    from cleave.workspace.engine import Engine
    from cleave.workspace.revising import Revisable, Revised

CHANGED = "the file changed meanwhile, so nothing was edited"
_LONE_CARRIAGE_RETURN = re.compile(rb"\r(?!\n)")


async def resolve(session: Session, action: lsp.CodeAction) -> lsp.CodeAction:
    if action.data is None:
        return action
    try:
        offer = session.protocol.structure(action.data, Offer)
    except Exception as error:  # cattrs raises whatever the wrong value provokes.
        raise JsonRpcInvalidParams("the action's data is not Cleave's") from error
    if checked := await extract(session, offer):
        action.edit = session.client.workspace_edit(offer.uri, checked)
    return action


async def apply(session: Session, offer: Offer) -> None:
    """For clients that do not resolve actions."""
    if checked := await extract(session, offer):
        edit = session.client.workspace_edit(offer.uri, checked)
        params = lsp.ApplyWorkspaceEditParams(edit, offer.title)
        await session.client.ask(lsp.WORKSPACE_APPLY_EDIT, params, patience=None)


async def extract(session: Session, offer: Offer) -> CheckedEdit | None:
    """The offer as it stands. None once the user has been told why not."""
    try:
        made, checked = await _previewed(session, offer, ())
        if made.refusal:
            raise made.refusal
    except (RefusalError, EngineError) as error:
        kind = lsp.MessageType.Error if isinstance(error, EngineError) else lsp.MessageType.Warning
        session.client.tell(cannot(offer.title, error), kind)
        return None
    if offer.review and made.shortfall:
        session.client.tell(made.shortfall, lsp.MessageType.Info)
    return checked


async def preview(session: Session, params: PreviewParams) -> ShownPreview:
    """The offer as the user has revised it. The client shows a refusal itself."""

    def refused(items: list[ShownItem], error: RefusalError | EngineError) -> ShownPreview:
        code = error.code if isinstance(error, RefusalError) else "engine-failed"
        is_typed = code in ("invalid-name", "name-clash") and any(a.name for a in params.answers)
        title = "use that name" if is_typed else params.offer.title
        return ShownPreview(items, for_editors(cannot(title, error)), code=code)

    try:
        made, checked = await _previewed(session, params.offer, params.answers)
    except (RefusalError, EngineError) as error:
        return refused([], error)
    items = [
        ShownItem(title, is_ticked is not False, is_ticked is None, list(names), note)
        for title, is_ticked, names, note in made.items
    ]
    if made.refusal:
        return refused(items, made.refusal)
    return ShownPreview(items, f"{made.summary} {made.shortfall}".strip(), checked)


async def checked_edit(
    session: Session, buffer: Buffer, change: Revisable, answers: Sequence[ItemAnswer]
) -> tuple[Revised, CheckedEdit]:
    """The edit that turns the document into the change's result.

    Raises `EngineError`, and `RefusalError` if the editor's state is in the way.
    """

    def work(engine: Engine) -> Revised:
        from cleave.workspace.revising import Answer

        return change.preview(engine, [Answer(each.ticked, each.name.strip()) for each in answers])

    snapshot = buffer.snapshot
    _require_agreed_lines(session, snapshot.source)
    made = await session.engine.run(snapshot.uri, (await buffer.settings()).preferences, work)
    if session.buffers.get(snapshot.uri) is not buffer or buffer.snapshot.digest != snapshot.digest:
        raise RefusalError("file-changed", CHANGED)
    if made.name:
        buffer.renamable = Renamable(change, made)
    is_original = made.refusal or change.file.source.text == snapshot.source.text
    edits = made.edits if is_original else between(snapshot.source.text, made.text)
    after = replace(snapshot, source=Source(made.text))
    name = after.range(made.name.start, made.name.stop) if made.name else None
    created = [CreatedFile(path.as_uri(), text) for path, text in made.created.items()]
    return made, CheckedEdit(buffer.snapshot.version, snapshot.text_edits(edits), name, created)


async def _previewed(
    session: Session, offer: Offer, answers: Sequence[ItemAnswer]
) -> tuple[Revised, CheckedEdit]:
    if (buffer := session.buffers.get(offer.uri)) is None:
        raise RefusalError("file-changed", "the file is not open")
    advised = await buffer.advised()
    if advised.snapshot.digest != offer.digest:
        raise RefusalError("file-changed", CHANGED)
    if not answers or not buffer.revisable or buffer.revisable[0] != offer:
        buffer.revisable = offer, _change(advised, offer)
    made, checked = await checked_edit(session, buffer, buffer.revisable[1], answers)
    # The refusal of a later step, or of what is left of a plan, says nothing about the offer.
    if made.refusal and not (offer.continues or _is_move(offer) or (answers and offer.review)):
        [first, *_] = _proposals_of(offer, advised.snapshot)
        buffer.refused = buffer.refused.including(made.refusal, first, advised.file)
    return made, checked


def _change(advised: AdvisedSnapshot, offer: Offer) -> Revisable:
    """Raises `RefusalError`."""
    from cleave.workspace.revising import ClassChange, MethodChange  # It is slow to import.

    snapshot = advised.snapshot
    text = snapshot.path, advised.file, advised.settings
    if _is_move(offer):
        offsets = [snapshot.offset((cut.selection or cut.range).start) for cut in offer.cuts]
        return ClassChange(*text, offsets, offer.cuts[0].names)
    return MethodChange(*text, _proposals_of(offer, snapshot), offer.continues)


def _is_move(offer: Offer) -> bool:
    return any(cut.kind == MOVE for cut in offer.cuts)


def _require_agreed_lines(session: Session, source: Source) -> None:
    """Neovim does not count such a line end, so an edit would land on the wrong lines."""
    stray = _LONE_CARRIAGE_RETURN.search(source.data)
    if stray and b"\n" in source.data and session.client.name == "Neovim":
        line = source.line_at(stray.start())
        remedy = "remove it, or reopen the file with :edit ++fileformat=mac"
        raise RefusalError("unreadable", f"line {line} holds a lone carriage return; {remedy}")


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
            wording=cut.wording,
        )
        for cut in offer.cuts
    ]
