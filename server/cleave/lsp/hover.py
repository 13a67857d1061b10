"""Explains a method: its score on hover, and its intents for colouring."""

import asyncio
from itertools import groupby

from lsprotocol import types as lsp

from cleave.analysis.cognitive import Increment, increments
from cleave.analysis.lines import line_ranges
from cleave.java.model import Method
from cleave.lsp.analysis import Analysis
from cleave.lsp.extensions import IntentRanges
from cleave.lsp.session import Session
from cleave.lsp.wording import count
from cleave.rules.model import Advice

_MOST_LINES = 8
_BRANCHES = {"else-if": "else if", "labeled-jump": "jump to a label", "logical": "`&&` or `||`"}


async def hover(session: Session, params: lsp.HoverParams) -> lsp.Hover | None:
    """Only on the name in a declaration: the Java extension explains everything else."""
    analysis = await session.analysis_as_asked(params.text_document.uri)
    if analysis is None:
        return None
    offset = analysis.document.offset(params.position)
    method = analysis.file.method_at(offset)
    if method is None or not method.name_start <= offset <= method.name_end:
        return None
    text = await asyncio.to_thread(_explanation, analysis, method)
    if not text:
        return None
    kind = lsp.MarkupKind.Markdown
    if kind not in (session.client.can("text_document.hover.content_format") or [kind]):
        kind, text = lsp.MarkupKind.PlainText, text.replace("**", "").replace("`", "")
    name = analysis.document.range(method.name_start, method.name_end)
    return lsp.Hover(lsp.MarkupContent(kind, text), name)


async def intents(session: Session, params: lsp.TextDocumentPositionParams) -> list[IntentRanges]:
    analysis = await session.analysis_as_asked(params.text_document.uri)
    if analysis is None:
        return []
    document, source = analysis.document, analysis.document.source
    method = analysis.file.method_on(params.position.line + 1)
    if method is None or (note := await asyncio.to_thread(analysis.note, method)) is None:
        return []
    return [
        IntentRanges(
            intent.name,
            [document.range(source.line_start(a), source.line_end(b)) for a, b in intent.lines],
        )
        for intent in note.advice(method).intents
    ]


def _explanation(analysis: Analysis, method: Method) -> str:
    if (note := analysis.note(method)) is None:
        return ""
    advice, metrics = note.advice(method), note.metrics
    paragraphs = [
        f"**Cognitive complexity {metrics.cognitive}** "
        f"(at most {analysis.settings.thresholds['cognitive']}) · {count(metrics.lines, 'line')} · "
        f"cyclomatic {metrics.cyclomatic}",
        f"Maintainability index {metrics.maintainability_index:.1f} · "
        f"Halstead volume {metrics.halstead_volume:,.0f} · "
        f"intent complexity {advice.intent_complexity:.1f}",
    ]
    # A healthy method's hover stays short, since it shares the window with the Javadoc.
    if advice.findings:
        paragraphs += [*_intents(advice), *_costliest_lines(method)]
    return "\n\n".join(paragraphs)


def _intents(advice: Advice) -> list[str]:
    if len(advice.intents) < 2:
        return []
    items = (f"- `{intent.name}` {line_ranges(intent.lines)}" for intent in advice.intents)
    return ["**Intents**, by line", "\n".join(items)]


def _costliest_lines(method: Method) -> list[str]:
    lines = [list(found) for _, found in groupby(increments(method), lambda each: each.line)]
    if not lines:
        return []
    ranked = sorted(lines, key=lambda found: -_points(found))
    items = [
        f"- +{_points(found)} line {found[0].line}: {', '.join(map(_cause, found))}"
        for found in sorted(ranked[:_MOST_LINES])
    ]
    if rest := ranked[_MOST_LINES:]:
        items.append(f"- +{sum(map(_points, rest))} on {count(len(rest), 'other line')}")
    return ["**What adds complexity**", "\n".join(items)]


def _points(found: list[Increment]) -> int:
    return sum(increment.points for increment in found)


def _cause(increment: Increment) -> str:
    nesting = f" (nested {increment.points - 1} deep)" if increment.points > 1 else ""
    return _BRANCHES.get(increment.kind, increment.kind) + nesting
