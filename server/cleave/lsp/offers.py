"""What is offered for a method: the code lens above it, and the list that a click opens."""

import asyncio

from lsprotocol import types as lsp

from cleave.lsp.documents import AdvisedSnapshot, Snapshot
from cleave.lsp.edits import apply
from cleave.lsp.extensions import (
    CHOOSE_COMMAND,
    Offer,
    OfferedCut,
)
from cleave.lsp.session import Session
from cleave.workspace.advising import Advice
from cleave.workspace.choices import Choice
from cleave.workspace.proposing import (
    choices_for,
)
from cleave.workspace.text import Method
from cleave.workspace.wording import counted


async def code_lenses(session: Session, params: lsp.CodeLensParams) -> list[lsp.CodeLens]:
    buffer = session.buffers.get(params.text_document.uri)
    if buffer is None or not (await buffer.settings()).preferences.code_lens:
        return []
    advised = await buffer.advised()
    return [_lens(advised, advice) for advice in advised.flagged]


async def offers(session: Session, params: lsp.TextDocumentPositionParams) -> list[Offer]:
    """For the innermost method on the line, flagged or not."""
    uri = params.text_document.uri
    advised = await session.advised_as_asked(uri)
    if advised is None or (method := advised.file.method_on(params.position.line + 1)) is None:
        return []
    refused = session.buffers[uri].refused
    found = await asyncio.to_thread(choices_for, advised, method, refused)
    return [offer_of(choice, method, advised.snapshot) for choice in found.distinct]


async def choose(session: Session, at: lsp.TextDocumentPositionParams) -> None:
    """For editors without a picker of Cleave's."""
    choices = {offer.label: offer for offer in await offers(session, at)}
    if not choices:
        advice = "Cleave has no suggestion here. Select statements and ask for code actions."
        session.client.tell(advice, lsp.MessageType.Info)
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
        )
        for each in choice.proposals
    ]
    title, gain = choice.title(method), choice.gain(method)
    return Offer(snapshot.uri, snapshot.digest, title, gain, cuts, choice.obstacle)


def _lens(advised: AdvisedSnapshot, advice: Advice) -> lsp.CodeLens:
    snapshot, method, metrics = advised.snapshot, advice.method, advice.metrics
    title = f"Extract… (complexity {metrics.cognitive}, {counted(metrics.lines, 'line')})"
    start = snapshot.position(method.start)
    name = snapshot.position(method.name_start)
    at = lsp.TextDocumentPositionParams(lsp.TextDocumentIdentifier(snapshot.uri), name)
    command = lsp.Command(title, CHOOSE_COMMAND, arguments=[at])
    return lsp.CodeLens(lsp.Range(start, start), command)
