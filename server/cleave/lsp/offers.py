"""What is offered for a method or class: its code lens, and the list that a click opens."""

import asyncio

from lsprotocol import types as lsp

from cleave.lsp.classes import class_offers, move_offers, move_reasons
from cleave.lsp.client import for_editors
from cleave.lsp.documents import Snapshot
from cleave.lsp.edits import apply
from cleave.lsp.extensions import CHOOSE_COMMAND, Offer, OfferedCut
from cleave.lsp.session import Session
from cleave.workspace.advising import Advice
from cleave.workspace.choices import Choice
from cleave.workspace.classes import ClassMark
from cleave.workspace.proposing import offered_for, reasons_for
from cleave.workspace.text import Method
from cleave.workspace.wording import counted


async def code_lenses(session: Session, params: lsp.CodeLensParams) -> list[lsp.CodeLens]:
    buffer = session.buffers.get(params.text_document.uri)
    if buffer is None or not (await buffer.settings()).preferences.code_lens:
        return []
    advised = await buffer.advised()
    marks = advised.classes.marks if session.client.creates_files else []
    return [
        *(_lens(advised.snapshot, "Extract a class…", mark) for mark in marks),
        *(_lens(advised.snapshot, _title(advice), advice.method) for advice in advised.flagged),
    ]


async def offers(session: Session, params: lsp.TextDocumentPositionParams) -> list[Offer]:
    """For the innermost method on the line, flagged or not; outside methods, for the class."""
    uri, can_move = params.text_document.uri, session.client.creates_files
    if (advised := await session.advised_as_asked(uri)) is None:
        return []
    if (method := advised.file.method_on(params.position.line + 1)) is None:
        offset = advised.snapshot.offset(params.position)
        return await asyncio.to_thread(class_offers, advised, offset) if can_move else []
    found = await asyncio.to_thread(offered_for, advised, method, session.buffers[uri].refused)
    moves = await asyncio.to_thread(move_offers, advised, method) if can_move else []
    return [*(offer_of(choice, method, advised.snapshot) for choice in found), *moves]


async def reasons(session: Session, params: lsp.TextDocumentPositionParams) -> list[str]:
    """Why more is not offered there."""
    uri = params.text_document.uri
    advised = await session.advised_as_asked(uri)
    if advised is None or (method := advised.file.method_on(params.position.line + 1)) is None:
        return []
    found = await asyncio.to_thread(reasons_for, advised, method, session.buffers[uri].refused)
    if session.client.creates_files:
        found += await asyncio.to_thread(move_reasons, advised, method)
    return list(map(for_editors, found))


def explain(session: Session, reason: str) -> None:
    session.client.tell(reason)


async def choose(session: Session, at: lsp.TextDocumentPositionParams) -> None:
    """For editors without a picker of Cleave's."""
    choices = {offer.label: offer for offer in await offers(session, at)}
    if not choices:
        advice = "Cleave has no suggestion here. Select statements and ask for code actions."
        session.client.tell(". ".join([*await reasons(session, at), advice]), lsp.MessageType.Info)
    elif (chosen := await session.client.choose("Which change?", list(choices))) in choices:
        await apply(session, choices[chosen])


def offer_of(choice: Choice, method: Method, snapshot: Snapshot) -> Offer:
    def range_(offsets: range) -> lsp.Range:
        return snapshot.range(offsets.start, offsets.stop)

    cuts = [
        OfferedCut(
            snapshot.range(*each.offsets),
            list(each.names),
            list(map(range_, each.duplicates)),
            range_(each.selection) if each.selection else None,
            each.kind,
            each.wording,
        )
        for each in choice.proposals
    ]
    title, gain = choice.title(method), choice.gain(method)
    review = len(cuts) > 1 or choice.goes_on
    return Offer(snapshot.uri, snapshot.digest, title, gain, cuts, review, choice.goes_on)


def _title(advice: Advice) -> str:
    return f"Fix… (complexity {advice.metrics.cognitive}, {counted(advice.metrics.lines, 'line')})"


def _lens(snapshot: Snapshot, title: str, flagged: Method | ClassMark) -> lsp.CodeLens:
    start, name = snapshot.position(flagged.start), snapshot.position(flagged.name_start)
    at = lsp.TextDocumentPositionParams(lsp.TextDocumentIdentifier(snapshot.uri), name)
    command = lsp.Command(title, CHOOSE_COMMAND, arguments=[at])
    return lsp.CodeLens(lsp.Range(start, start), command)
