"""Has JDT LS extract a probe, and finds the method that it made."""

import re

from cleave.analysis.spans.model import Span
from cleave.java.model import Method
from cleave.java.outline import parse
from cleave.java.positions import Source
from cleave.jdt.document import Document
from cleave.jdt.refusals import refuse_errors_in
from cleave.refactorings.extract_method.probe import SELECTED, Probe
from cleave.refusals import RefusalError

_HEADER_WITH_WILDCARD = re.compile(r"\b(?:private|default|static)\b[^{};=]*\?[^{};=]*\{")
_WILDCARD_OR_BRACKET = re.compile(r"[<>]|\? extends |\?(?: super (?:<[^()]*>|[\w$.\[\]])+)?")


def extracted(document: Document, source: Source, span: Span, asked: Probe) -> Method:
    """Raises `RefusalError`."""
    document.show(asked.text)
    text = document.extracted(asked.start, asked.end)
    if text is None:  # JDT also declines while its outline of the file lags behind the text
        document.diagnostics()
        text = document.extracted(asked.start, asked.end)
    text = _HEADER_WITH_WILDCARD.sub(lambda header: with_bounds(header[0]), text or "")
    if made := [method for method in parse(text).methods if SELECTED in method.text]:
        return made[-1]  # of nested methods, the innermost
    document.show(source.text)
    refuse_errors_in(document.diagnostics(), range(span.method.start, span.end))
    raise RefusalError("engine-declined", "JDT LS declines to extract it")


def with_bounds(types: str) -> str:
    """Puts its upper bound in place of each wildcard that stands for a whole type."""
    depth = 0

    def replacement(found: re.Match[str]) -> str:
        nonlocal depth
        depth += (found[0] == "<") - (found[0] == ">")
        if depth or found[0] == ">":
            return found[0]
        return "" if found[0] == "? extends " else "Object"

    return _WILDCARD_OR_BRACKET.sub(replacement, types)
