"""One diagnostic per flagged method, on its name, giving every reason."""

from lsprotocol import types as lsp

from cleave.lsp.analysis import Analysis
from cleave.lsp.documents import Document
from cleave.lsp.session import Session
from cleave.rules.model import Advice


async def pull(
    session: Session, params: lsp.DocumentDiagnosticParams
) -> lsp.RelatedFullDocumentDiagnosticReport:
    buffer = session.buffers.get(params.text_document.uri)
    items = _diagnostics(await buffer.analysis()) if buffer else []
    return lsp.RelatedFullDocumentDiagnosticReport(items)


def push(session: Session, analysis: Analysis) -> None:
    document = analysis.document
    params = lsp.PublishDiagnosticsParams(document.uri, _diagnostics(analysis), document.version)
    session.text_document_publish_diagnostics(params)


def diagnostic_of(advice: Advice, document: Document) -> lsp.Diagnostic:
    method, (first, *others) = advice.method, advice.findings
    subject = f"`{method.name}` "
    reasons = [first.message, *(finding.message.removeprefix(subject) for finding in others)]
    is_hint = all(finding.is_hint for finding in advice.findings)
    return lsp.Diagnostic(
        range=document.range(method.name_start, method.name_end),
        message="; ".join(reasons).replace("`", ""),
        severity=lsp.DiagnosticSeverity.Hint if is_hint else lsp.DiagnosticSeverity.Warning,
        code=next((f.rule for f in advice.findings if not f.is_hint), first.rule),
        source="cleave",
    )


def _diagnostics(analysis: Analysis) -> list[lsp.Diagnostic]:
    document, source = analysis.document, analysis.document.source
    skipped = [
        lsp.Diagnostic(
            range=document.range(source.line_start(line), source.line_end(line)),
            message=message,
            severity=lsp.DiagnosticSeverity.Information,
            source="cleave",
        )
        for line, message in (*analysis.file.problems, *analysis.skipped)
        if not message.startswith("syntax error")  # The Java extension reports those.
    ]
    return [*(diagnostic_of(advice, document) for advice in analysis.flagged), *skipped]
