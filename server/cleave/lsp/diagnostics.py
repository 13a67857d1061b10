"""The flagged methods: one diagnostic on the name of each, and the workspace's worst."""

from lsprotocol import types as lsp

from cleave.lsp.documents import AdvisedSnapshot, Snapshot
from cleave.lsp.extensions import RankingParams
from cleave.lsp.scans import Json
from cleave.lsp.session import Session
from cleave.workspace.advising import Advice
from cleave.workspace.errors import SettingsError
from cleave.workspace.records import Severity, gravest

SEVERITIES = {
    Severity.HINT: lsp.DiagnosticSeverity.Hint,
    Severity.INFO: lsp.DiagnosticSeverity.Information,
    Severity.WARNING: lsp.DiagnosticSeverity.Warning,
    Severity.ERROR: lsp.DiagnosticSeverity.Error,
}
_MOST_RANKED = 200


async def pull(
    session: Session, params: lsp.DocumentDiagnosticParams
) -> lsp.RelatedFullDocumentDiagnosticReport:
    buffer = session.buffers.get(params.text_document.uri)
    items = _diagnostics(await buffer.advised()) if buffer else []
    return lsp.RelatedFullDocumentDiagnosticReport(items)


def push(session: Session, advised: AdvisedSnapshot) -> None:
    snapshot = advised.snapshot
    params = lsp.PublishDiagnosticsParams(snapshot.uri, _diagnostics(advised), snapshot.version)
    session.text_document_publish_diagnostics(params)


async def worst_methods(session: Session, params: RankingParams) -> list[Json]:
    """Ranks them as they are saved."""
    if params.rescan:
        session.scanner.forget()
    found: dict[str, Json] = {}
    for uri, folder in session.client.folders.items():
        overrides = (await session.settings.preferences(uri)).overrides
        try:
            methods = await session.scanner.scan(folder, overrides, session.client.encoding)
        except SettingsError as error:
            session.client.tell(f"Cannot rank the methods of {folder.name}: {error}")
        else:  # One folder may lie in another.
            found.update((str(method["location"]), method) for method in methods)
    return sorted(found.values(), key=lambda m: (-m["cognitive"], -m["lines"]))[:_MOST_RANKED]


def diagnostic_of(advice: Advice, snapshot: Snapshot) -> lsp.Diagnostic:
    method, (first, *others) = advice.method, advice.findings
    subject = f"`{method.name}` "
    reasons = [first.message, *(finding.message.removeprefix(subject) for finding in others)]
    worst = gravest(advice.findings)
    return lsp.Diagnostic(
        range=snapshot.range(method.name_start, method.name_end),
        message="; ".join(reasons).replace("`", ""),
        severity=SEVERITIES[worst.severity],
        code=worst.rule,
        source="cleave",
    )


def _diagnostics(advised: AdvisedSnapshot) -> list[lsp.Diagnostic]:
    snapshot, source = advised.snapshot, advised.snapshot.source
    skipped = [
        lsp.Diagnostic(
            range=snapshot.range(source.line_start(line), source.line_end(line)),
            message=message,
            severity=lsp.DiagnosticSeverity.Information,
            source="cleave",
        )
        for line, message in (*advised.file.problems, *advised.skipped)
        if not message.startswith("syntax error")  # The Java extension reports those.
    ]
    return [*(diagnostic_of(advice, snapshot) for advice in advised.flagged), *skipped]
