"""Advice for a person at a terminal."""

from collections.abc import Iterable, Iterator, Mapping

from cleave.cli.formats.phrases import (
    Commands,
    changes,
    effect,
    metrics,
    names,
    simplified,
)
from cleave.cli.terminal import Line, show
from cleave.workspace.records import (
    ClassRecord,
    DeclarationRecord,
    FileRecord,
    MethodRecord,
    Severity,
    SuggestionRecord,
)

_HEAD, _TAIL = 4, 2
_WIDEST_CODE = 120
_STYLES = {Severity.WARNING: "bold yellow", Severity.ERROR: "bold red"}


def write(records: Iterable[FileRecord], flags: Mapping[str, str]) -> None:
    for record in records:
        path, commands = record.path, Commands(record.path, flags)
        for each in record.classes:
            show([*_findings(path, each), *_proposals(commands, each), []])
        for method in record.methods:
            show([*_findings(path, method), *_suggestions(commands, method), []])


def write_in_full(records: Iterable[FileRecord], flags: Mapping[str, str]) -> None:
    """With metrics and intents."""
    for record in records:
        path, commands = record.path, Commands(record.path, flags)
        for each in record.classes:
            figures: Line = ["  ", (metrics(each), "dim")]
            show([*_findings(path, each), figures, *_proposals(commands, each), []])
        for method in record.methods:
            show([*_findings(path, method), *_facts(method), *_suggestions(commands, method), []])


def _findings(path: str, record: DeclarationRecord) -> Iterator[Line]:
    place = f"{path}:{record.name_line}:{record.name_columns[0]}"
    yield [(place, "cyan"), ": ", (record.qualified_name, "bold")]
    width = max((len(finding.rule) for finding in record.findings), default=0) + 2
    for finding in record.findings:
        heading = f"{finding.severity.label:9}{finding.rule:{width}}"
        yield ["  ", (heading, _STYLES.get(finding.severity, "blue")), finding.message]
    if record.since:
        yield ["  ", (changes(record), "magenta")]


def _facts(method: MethodRecord) -> Iterator[Line]:
    yield ["  ", (metrics(method), "dim")]
    already_told = any(finding.rule == "tangled-method" for finding in method.findings)
    if len(method.intents) > 1 and not already_told:
        named = (intent.title for intent in method.intents)
        yield ["  ", (f"intents: {', '.join(named)}", "dim")]


def _proposals(commands: Commands, record: ClassRecord) -> Iterator[Line]:
    for proposal in record.proposals:
        yield []
        confidence = f"  confidence {proposal.confidence:.0%}"
        yield ["  ", (proposal.title, "bold green"), (confidence, "dim")]
        for kind, members in (("methods", proposal.methods), ("fields", proposal.fields)):
            if members:
                yield ["    ", (f"{kind:9}", "dim"), names(members)]
        if proposal.obstacle:
            yield ["  ", (f"Only by hand: {proposal.obstacle}", "dim")]
        else:
            yield ["  ", (f"$ {commands.extract_class(record, proposal)}", "dim")]


def _suggestions(commands: Commands, method: MethodRecord) -> Iterator[Line]:
    if rewrites := method.leading_rewrites:
        yield []
        yield ["  ", ("Simplify it in place", "bold green"), (f"  {simplified(method)}", "dim")]
        for rewrite in rewrites:
            yield ["    ", rewrite.title]
        yield ["  ", (f"$ {commands.fix(method)}", "dim")]
    for suggestion in method.suggestions:
        yield []
        yield ["  ", (suggestion.title, "bold green"), (f"  {effect(method, suggestion)}", "dim")]
        yield from _excerpt(method, suggestion)
        yield ["  ", (f"$ {commands.extract(suggestion)}", "dim")]


def _excerpt(method: MethodRecord, suggestion: SuggestionRecord) -> Iterator[Line]:
    """The start and the end of the span, without blank lines."""
    numbered = enumerate(method.code, method.first_line)
    span = range(suggestion.first_line, suggestion.last_line + 1)
    rows = [
        (number, code.expandtabs(4)) for number, code in numbered if number in span and code.strip()
    ]
    is_cut = len(rows) > _HEAD + _TAIL + 1
    if is_cut:
        del rows[_HEAD:-_TAIL]
    indent = min(len(code) - len(code.lstrip()) for _, code in rows)
    width = len(str(span[-1])) + 4
    for index, (number, code) in enumerate(rows):
        if is_cut and index == _HEAD:
            yield [(f"{'':{width}} ┆ {number - rows[index - 1][0] - 1} more lines", "dim")]
        shown = code[indent:].rstrip()
        clipped = shown if len(shown) <= _WIDEST_CODE else f"{shown[: _WIDEST_CODE - 1]}…"
        yield [(f"{number:{width}} │ ", "dim"), clipped]
