"""Explains a method or class: its metrics on hover, and a method's intents for colouring."""

import asyncio
from collections.abc import Sequence

from lsprotocol import types as lsp

from cleave.lsp.documents import AdvisedSnapshot
from cleave.lsp.extensions import IntentRanges
from cleave.lsp.session import Session
from cleave.workspace.advising import Advice, line_costs
from cleave.workspace.classes import AdvisedClass
from cleave.workspace.records import MemberRecord
from cleave.workspace.text import Method
from cleave.workspace.wording import counted, line_ranges

_MOST_LINES = 8
_MOST_FIELDS = 5
_MOST_USERS = 4


async def hover(session: Session, params: lsp.HoverParams) -> lsp.Hover | None:
    """Only on the name in a declaration: the Java extension explains everything else."""
    advised = await session.advised_as_asked(params.text_document.uri)
    if advised is None:
        return None
    offset = advised.snapshot.offset(params.position)
    method = advised.file.method_at(offset)
    if method and method.name_start <= offset <= method.name_end:
        text = await asyncio.to_thread(_explanation, advised, method)
        name = advised.snapshot.range(method.name_start, method.name_end)
    elif found := advised.classes.named_at(offset):
        text = await asyncio.to_thread(_class_explanation, found)
        name = advised.snapshot.range(found.host.syntax.name.start, found.host.syntax.name.end)
    else:
        return None
    if not text:
        return None
    kind = lsp.MarkupKind.Markdown
    if kind not in (session.client.can("text_document.hover.content_format") or [kind]):
        kind, text = lsp.MarkupKind.PlainText, text.replace("**", "").replace("`", "")
    return lsp.Hover(lsp.MarkupContent(kind, text), name)


async def intents(session: Session, params: lsp.TextDocumentPositionParams) -> list[IntentRanges]:
    advised = await session.advised_as_asked(params.text_document.uri)
    if advised is None:
        return []
    snapshot, source = advised.snapshot, advised.snapshot.source
    method = advised.file.method_on(params.position.line + 1)
    if method is None or not (details := await asyncio.to_thread(advised.details, method)):
        return []
    return [
        IntentRanges(
            intent.name,
            [snapshot.range(source.line_start(a), source.line_end(b)) for a, b in intent.lines],
        )
        for intent in details.attached(method).intents
    ]


def _explanation(advised: AdvisedSnapshot, method: Method) -> str:
    if (details := advised.details(method)) is None:
        return ""
    advice, metrics = details.attached(method), details.metrics
    paragraphs = [
        f"**Cognitive complexity {metrics.cognitive}** "
        f"(at most {advised.settings.thresholds['cognitive']}) · "
        f"{counted(metrics.lines, 'line')} · cyclomatic {metrics.cyclomatic}",
        f"Maintainability index {metrics.maintainability_index:.1f} · "
        f"Halstead volume {metrics.halstead_volume:,.0f} · "
        f"intent complexity {advice.intent_complexity:.1f}",
    ]
    # A healthy method's hover stays short, since it shares the window with the Javadoc.
    if advice.findings:
        paragraphs += [*_intents(advice), *_costliest_lines(method)]
    return "\n\n".join(paragraphs)


def _class_explanation(found: AdvisedClass) -> str:
    record = found.record()
    metrics = record.metrics
    paragraphs = [
        f"**{counted(int(metrics['lines']), 'line')}** · "
        f"{counted(int(metrics['methods']), 'method')} · "
        f"{counted(int(metrics['fields']), 'field')} · "
        f"weighted methods {metrics['weighted_methods']} · "
        f"{counted(int(metrics['types_used']), 'type')} used"
    ]
    if record.jobs:
        jobs = (f"- `{job.names[0]}`: {_listed(job.members)}" for job in record.jobs)
        paragraphs += ["**Other jobs**", "\n".join(jobs)]
    shared = [(field, users) for field, users in record.sharing if len(users) > 1]
    shared.sort(key=lambda each: -len(each[1]))
    if record.findings and shared:
        fields = (f"- `{field.name}`: {_listed(users)}" for field, users in shared[:_MOST_FIELDS])
        paragraphs += ["**The most shared fields**, and who uses them", "\n".join(fields)]
    return "\n\n".join(paragraphs)


def _listed(members: Sequence[MemberRecord]) -> str:
    more = len(members) - _MOST_USERS
    names = ", ".join(f"`{each.name}`" for each in members[:_MOST_USERS])
    return names + f" and {more} more" * (more > 0)


def _intents(advice: Advice) -> list[str]:
    if len(advice.intents) < 2:
        return []
    items = (f"- `{intent.name}` {line_ranges(intent.lines)}" for intent in advice.intents)
    return ["**Intents**, by line", "\n".join(items)]


def _costliest_lines(method: Method) -> list[str]:
    if not (ranked := sorted(line_costs(method), key=lambda cost: -cost.points)):
        return []
    items = [
        f"- +{points} line {line}: {', '.join(causes)}"
        for line, points, causes in sorted(ranked[:_MOST_LINES])
    ]
    if rest := ranked[_MOST_LINES:]:
        items.append(
            f"- +{sum(cost.points for cost in rest)} on {counted(len(rest), 'other line')}"
        )
    return ["**What adds complexity**", "\n".join(items)]
