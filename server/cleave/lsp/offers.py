"""Words an option for the user, and finds its cuts again when it is chosen."""

from dataclasses import replace

from lsprotocol import types as lsp

from cleave.analysis.cognitive import cognitive_complexity
from cleave.analysis.lines import line_range
from cleave.analysis.metrics import code_lines
from cleave.analysis.spans.model import Span
from cleave.analysis.spans.selection import span_between
from cleave.java.model import JavaFile, Method
from cleave.lsp.documents import Document
from cleave.lsp.extensions import Offer, OfferedCut
from cleave.lsp.notes import Offsets, Option
from cleave.lsp.wording import count
from cleave.refactorings.extract_method.cuts import Cut
from cleave.refusals import RefusalError


def offer_of(option: Option, method: Method, document: Document) -> Offer:
    cuts = [
        OfferedCut(
            document.range(*_placed(piece.offsets, method)),
            list(piece.names),
            [document.range(*_placed(duplicate, method)) for duplicate in piece.duplicates],
            piece.selection and document.range(*_placed(piece.selection, method)),
        )
        for piece in option.pieces
    ]
    title, gain = _title(option, method, cuts[0]), _gain(option, method)
    return Offer(document.uri, document.digest, title, gain, cuts, option.obstacle)


def cuts_of(offer: Offer, file: JavaFile, document: Document) -> list[Cut]:
    """An offer comes back from the client, so each span is judged anew. Raises `RefusalError`."""

    def span(range_: lsp.Range, selection: lsp.Range | None = None) -> Span:
        found = span_between(file, *document.offsets(selection or range_))
        return found if selection else replace(found, selected=None)

    if not offer.cuts or not all(cut.names for cut in offer.cuts):
        raise RefusalError("not-statements", "the action names nothing to extract")
    return [
        Cut(span(cut.range, cut.selection), tuple(cut.names), tuple(map(span, cut.duplicates)))
        for cut in offer.cuts
    ]


def _title(option: Option, method: Method, cut: OfferedCut) -> str:
    piece, *others = option.pieces
    if others:
        return f"Split {method.name} into {len(option.pieces) + 1} methods"
    first, last = cut.range.start.line + 1, cut.range.end.line + 1
    what = f"line{'s' * (last > first)} {line_range(first, last)}"
    if piece.shape == "predicate":
        what = f"the condition on {what}"
    call = f"{piece.names[0]}({', '.join(piece.parameters)})"
    if piece.duplicates:
        return (
            f"Extract and replace {count(len(piece.duplicates), 'duplicate')}: {what} into {call}"
        )
    return f"Extract {what} into {call}"


def _gain(option: Option, method: Method) -> str:
    before = cognitive_complexity(method)
    if option.complexity < before:
        return f"complexity {before} → {option.complexity}"
    outermost = [
        piece.offsets
        for piece in option.pieces
        if not any(_is_within(piece.offsets, other.offsets) for other in option.pieces)
    ]
    moved = sum(code_lines(method.source.slice(*_placed(o, method))) - 1 for o in outermost)
    lines = code_lines(method.text)
    return f"{lines} → {lines - moved} lines" if moved else "same complexity"


def _is_within(inner: Offsets, outer: Offsets) -> bool:
    return inner != outer and outer[0] <= inner[0] and inner[1] <= outer[1]


def _placed(offsets: Offsets, method: Method) -> tuple[int, int]:
    return method.start + offsets[0], method.start + offsets[1]
