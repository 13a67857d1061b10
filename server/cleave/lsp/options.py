"""What could be done to a method. These block, so they run on a worker thread."""

from cleave.advice.cuts import Cut
from cleave.advice.names import names_for
from cleave.java.model import Method
from cleave.lsp.analysis import Analysis
from cleave.lsp.notes import Option, option_of
from cleave.metrics.cognitive import cognitive_complexity
from cleave.spans.model import Span


def options_of(analysis: Analysis, method: Method) -> list[Option]:
    """Best first."""
    if (note := analysis.note(method)) is None:
        return []
    return list(note.suggestions)


def options_for_selection(analysis: Analysis, span: Span) -> list[Option]:
    [names] = names_for([span], analysis.settings.device)
    return [option_of([Cut(span, names)], cognitive_complexity(span.method) - span.gain)]
