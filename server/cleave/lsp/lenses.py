"""The code lens above a flagged method, and the choice that a click on it opens."""

import asyncio

from lsprotocol import types as lsp

from cleave.lsp.analysis import Analysis
from cleave.lsp.extensions import CHOOSE_COMMAND, Offer
from cleave.lsp.extraction import apply
from cleave.lsp.offers import offer_of
from cleave.lsp.options import options_of
from cleave.lsp.session import Session
from cleave.lsp.wording import count
from cleave.rules.model import Advice


async def code_lenses(session: Session, params: lsp.CodeLensParams) -> list[lsp.CodeLens]:
    buffer = session.buffers.get(params.text_document.uri)
    if buffer is None or not (await buffer.configuration()).preferences.code_lens:
        return []
    analysis = await buffer.analysis()
    return [_lens(analysis, advice) for advice in analysis.flagged]


async def offers(session: Session, params: lsp.TextDocumentPositionParams) -> list[Offer]:
    """For the innermost method on the line, flagged or not."""
    uri = params.text_document.uri
    analysis = await session.analysis_as_asked(uri)
    if analysis is None or (method := analysis.file.method_on(params.position.line + 1)) is None:
        return []
    refusals = session.buffers[uri].refusals
    options = await asyncio.to_thread(options_of, analysis, method, refusals)
    return [offer_of(option, method, analysis.document) for option in options]


async def choose(session: Session, at: lsp.TextDocumentPositionParams) -> None:
    """For editors without a picker of Cleave's."""
    choices = {offer.label: offer for offer in await offers(session, at)}
    if not choices:
        advice = "Cleave has no suggestion here. Select statements and ask for code actions."
        session.client.tell(advice, lsp.MessageType.Info)
    elif (chosen := await session.client.choose("Extract what?", list(choices))) in choices:
        await apply(session, choices[chosen])


def _lens(analysis: Analysis, advice: Advice) -> lsp.CodeLens:
    document, method, metrics = analysis.document, advice.method, advice.metrics
    title = f"Extract… (complexity {metrics.cognitive}, {count(metrics.lines, 'line')})"
    start = document.position(method.start)
    name = document.position(method.name_start)
    at = lsp.TextDocumentPositionParams(lsp.TextDocumentIdentifier(document.uri), name)
    command = lsp.Command(title, CHOOSE_COMMAND, arguments=[at])
    return lsp.CodeLens(lsp.Range(start, start), command)
