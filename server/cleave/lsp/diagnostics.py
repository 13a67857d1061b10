"""The flagged methods and classes: one diagnostic on the name of each."""

from collections.abc import Sequence

from lsprotocol import types as lsp

from cleave.lsp.documents import AdvisedSnapshot, Snapshot
from cleave.lsp.session import Session
from cleave.workspace.classes import ClassMark
from cleave.workspace.records import Finding, Severity, gravest
from cleave.workspace.text import Method

SEVERITIES = {
    Severity.HINT: lsp.DiagnosticSeverity.Hint,
    Severity.INFO: lsp.DiagnosticSeverity.Information,
    Severity.WARNING: lsp.DiagnosticSeverity.Warning,
    Severity.ERROR: lsp.DiagnosticSeverity.Error,
}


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


def diagnostic_of(
    flagged: Method | ClassMark, findings: Sequence[Finding], snapshot: Snapshot
) -> lsp.Diagnostic:
    subject, (first, *others) = f"`{flagged.name}` ", findings
    reasons = [first.message, *(finding.message.removeprefix(subject) for finding in others)]
    worst = gravest(findings)
    return lsp.Diagnostic(
        range=snapshot.range(flagged.name_start, flagged.name_end),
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
    return [
        *(diagnostic_of(mark, mark.findings, snapshot) for mark in advised.classes.marks),
        *(diagnostic_of(advice.method, advice.findings, snapshot) for advice in advised.flagged),
        *skipped,
    ]
