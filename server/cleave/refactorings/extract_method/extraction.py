"""Makes several cuts in one file, one after the other, as a single edit."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from cleave.analysis.spans.model import Span
from cleave.analysis.spans.selection import span_between
from cleave.java.edits import Edit, between, moved
from cleave.java.model import JavaFile
from cleave.jdt.document import Document
from cleave.project.build.model import Project
from cleave.refactorings.extract_method.cuts import Cut
from cleave.refactorings.extract_method.cutting import make_cut
from cleave.refusals import RefusalError


@dataclass(frozen=True, slots=True)
class Extraction:
    file: JavaFile
    """As the cuts left it."""
    edits: tuple[Edit, ...]
    """The same change, as the lines of the old text to replace."""
    names: tuple[str, ...]
    """Those of the new methods, in the order of the cuts."""
    name_offset: int
    """Where the first of them is called, in the new text."""

    @property
    def text(self) -> str:
        return self.file.source.text


class CutRefusedError(RefusalError):
    def __init__(self, cut: Cut, reason: RefusalError) -> None:
        super().__init__(*reason.args)
        self.cut = cut
        self.reason = reason


def extract(
    document: Document, project: Project, path: Path, file: JavaFile, cuts: Sequence[Cut]
) -> Extraction:
    """Raises `CutRefusedError`."""
    original = file.source.text
    history: list[list[Edit]] = []
    names, calls = {}, {}
    # Each method goes right after its host, so working backwards leaves them in reading order.
    order = sorted(range(len(cuts)), key=lambda i: (-cuts[i].span.start, cuts[i].span.end))
    for index in order:
        try:
            draft = make_cut(document, project, path, file, _followed(cuts[index], file, history))
        except RefusalError as reason:
            raise CutRefusedError(cuts[index], reason) from None
        names[index], calls[index] = draft.method.name, draft.calls[0]
        file = draft.file
        history.append(draft.edits)
    first_call = calls[0]
    for edits in history[order.index(0) + 1 :]:
        first_call = moved(first_call, edits)
    return Extraction(
        file,
        between(original, file.source.text),
        tuple(names[i] for i in sorted(names)),
        first_call,
    )


def _followed(cut: Cut, file: JavaFile, history: list[list[Edit]]) -> Cut:
    """The cut in the file as earlier ones left it, analysed afresh."""

    def follow(span: Span) -> Span:
        start, end = span.start, span.end
        for edits in history:
            start, end = moved(start, edits), moved(end, edits, forward=True)
        return replace(span_between(file, start, end), selected=None)

    if not history:
        return cut
    return replace(cut, span=follow(cut.span), duplicates=tuple(map(follow, cut.duplicates)))
