"""Words an option for the user, and finds its cuts again when it is chosen."""

from lsprotocol import types as lsp

from cleave.analysis.cognitive import cognitive_complexity
from cleave.analysis.metrics import code_lines
from cleave.java.model import Method
from cleave.lsp.documents import Document
from cleave.lsp.extensions import Offer, OfferedCut
from cleave.lsp.notes import Option
from cleave.refactorings.proposals import Proposal
from cleave.refusals import RefusalError

Offsets = tuple[int, int]


def offer_of(option: Option, method: Method, document: Document) -> Offer:
    def range_(offsets: range) -> lsp.Range:
        return document.range(offsets.start, offsets.stop)

    proposals = [each.shifted(method.start) for each in option.proposals]
    cuts = [
        OfferedCut(
            document.range(*each.offsets),
            list(each.names),
            list(map(range_, each.duplicates)),
            range_(each.selection) if each.selection else None,
        )
        for each in proposals
    ]
    title = proposals[0].title(method.source)
    if len(proposals) > 1:
        title = f"Split {method.name} into {len(proposals) + 1} methods"
    return Offer(document.uri, document.digest, title, _gain(option, method), cuts, option.obstacle)


def proposals_of(offer: Offer, document: Document) -> list[Proposal]:
    """Raises `RefusalError`."""

    def offsets(range_: lsp.Range) -> range:
        return range(*document.offsets(range_))

    if not offer.cuts or not all(cut.names for cut in offer.cuts):
        raise RefusalError("not-statements", "the action names nothing to extract")
    return [
        Proposal(
            "extract-method",
            *document.offsets(cut.range),
            names=tuple(cut.names),
            selection=offsets(cut.selection) if cut.selection else None,
            duplicates=tuple(map(offsets, cut.duplicates)),
        )
        for cut in offer.cuts
    ]


def _gain(option: Option, method: Method) -> str:
    before = cognitive_complexity(method)
    if option.complexity < before:
        return f"complexity {before} → {option.complexity}"
    outermost = [
        piece.offsets
        for piece in option.proposals
        if not any(_is_within(piece.offsets, other.offsets) for other in option.proposals)
    ]
    moved = sum(code_lines(method.source.slice(*_placed(o, method))) - 1 for o in outermost)
    lines = code_lines(method.text)
    return f"{lines} → {lines - moved} lines" if moved else "same complexity"


def _is_within(inner: Offsets, outer: Offsets) -> bool:
    return inner != outer and outer[0] <= inner[0] and inner[1] <= outer[1]


def _placed(offsets: Offsets, method: Method) -> tuple[int, int]:
    return method.start + offsets[0], method.start + offsets[1]
