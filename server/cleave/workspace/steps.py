"""A proposal in lines and columns, as people and programs read it, change it and hand it back."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from hashlib import blake2b
from itertools import groupby, pairwise

from cleave.java.edits import Edit
from cleave.java.excerpts import outermost
from cleave.java.model import JavaFile
from cleave.java.positions import Source, encode
from cleave.java.style import after_comments
from cleave.java.syntax import Syntax
from cleave.refactorings.catalog import REFACTORINGS
from cleave.refactorings.proposals import Kind, Proposal, Request
from cleave.refusals import RefusalError
from cleave.workspace.editing import Draft, Editing

_BRACES_AND_ELSE = 10
"""Lines with no more characters than this are found all over a method."""


@dataclass(frozen=True, slots=True)
class Step:
    first_line: int
    last_line: int
    kind: Kind = "extract-method"
    first_column: int | None = None
    last_column: int | None = None
    """They count characters from 1, inclusively. Without them, the step is about whole lines."""
    name: str = ""
    """Without one, Cleave chooses."""
    other_names: tuple[str, ...] = ()
    name_confidence: float | None = None
    replace_duplicates: bool = False
    duplicate_lines: tuple[int, ...] = ()
    """Where they start."""
    as_selected: bool = False
    """Exactly this text moves, and the comments and declarations around it stay as they are."""
    place: str = ""
    """Finds code that earlier steps have made or moved. The lines then only tell roughly where."""


class StepLostError(RefusalError):
    """The code that a step is about is not there, since an earlier step was left out."""

    def __init__(self, step: Step) -> None:
        what = f"the step that makes {step.name or 'a method'}"
        super().__init__("stale-step", f"{what} builds on one that is gone; delete it too")
        self.step = step


def step_for(proposal: Proposal, source: Source) -> Step:
    chosen = proposal.selection or range(proposal.start, proposal.end)
    (first, first_column), (last, last_column) = (
        source.position(offset, "utf-32") for offset in (chosen.start, chosen.stop)
    )
    starts_line = not source.slice(source.line_start(first + 1), chosen.start).strip()
    is_whole = starts_line and after_comments(source, chosen.stop) == source.line_end(last + 1)
    return Step(
        first + 1,
        last + 1,
        proposal.kind,
        None if is_whole else first_column + 1,
        None if is_whole else last_column,
        proposal.names[0] if proposal.names else "",
        proposal.names[1:],
        proposal.name_confidence,
        bool(proposal.duplicates),
        tuple(source.line_at(each.start) for each in proposal.duplicates),
        proposal.selection is not None,
    )


def steps_of(draft: Draft, file: JavaFile) -> tuple[Step, ...]:
    """Describes a draft for that file, so that `draft_of` can make it again."""
    steps = []
    for number, (earlier, made) in enumerate(groupby(draft.made, lambda each: each.earlier)):
        for proposal, _ in made:
            step = step_for(proposal, (earlier.file if earlier else file).source)
            if earlier:
                first, last = _original_lines(earlier, proposal.start, proposal.end)
                duplicates = (
                    _original_lines(earlier, d.start, d.stop)[0] for d in proposal.duplicates
                )
                step = replace(
                    step,
                    first_line=first,
                    last_line=last,
                    first_column=None,
                    last_column=None,
                    duplicate_lines=tuple(duplicates),
                    place=f"{number}:{_place(earlier, proposal)}",
                )
            steps.append(step)
    return tuple(steps)


def draft_of(editing: Editing, steps: Sequence[Step]) -> Draft:
    """Builds and checks the steps of one change. Raises `RefusalError` and `EngineError`."""
    file, later = editing.file, [step for step in steps if step.place]
    proposals = [
        _proposal(step, file, offsets_of(step, file.source)) for step in steps if not step.place
    ]
    lines = (line for step in later for line in (step.first_line, *step.duplicate_lines))
    also = list(filter(None, map(file.method_on, lines)))
    if not proposals and not also:
        raise RefusalError("stale-step", "its steps build on others that are gone")
    draft = editing.draft(proposals, [step.name for step in later if step.name], also)
    for _, together in groupby(later, lambda step: step.place.partition(":")[0]):
        draft = editing.extend(draft, [_later_proposal(step, draft, file) for step in together])
    return draft


def offsets_of(step: Step, source: Source) -> range:
    """Raises `RefusalError`."""
    lines = source.last_line
    if not 1 <= step.first_line <= step.last_line <= lines:
        reason = f"lines {step.first_line} to {step.last_line} are not among the file's {lines}"
        raise RefusalError("not-statements", reason)
    start = source.offset(step.first_line - 1, (step.first_column or 1) - 1, "utf-32")
    if step.last_column is None:
        return range(start, source.line_end(step.last_line))
    return range(start, source.offset(step.last_line - 1, step.last_column, "utf-32"))


def _proposal(step: Step, file: JavaFile, offsets: range) -> Proposal:
    request = Request(offsets, step.name, step.as_selected, step.replace_duplicates)
    proposal = REFACTORINGS[step.kind].propose(file, request)
    if step.duplicate_lines and not step.place:  # A plan may replace only some of them.
        meant = (
            d for d in proposal.duplicates if file.source.line_at(d.start) in step.duplicate_lines
        )
        proposal = replace(proposal, duplicates=tuple(meant))
    return replace(proposal, names=(*proposal.names, *step.other_names))


def _later_proposal(step: Step, draft: Draft, file: JavaFile) -> Proposal:
    """If all earlier steps were left out, it is one for the file as it was read."""
    found = _find(step, draft)
    if draft.made:
        return _proposal(step, draft.file, found)
    [(start, end, _)] = draft.excerpt.in_original([Edit(found.start, found.stop, "")])
    return _proposal(replace(step, replace_duplicates=False), file, range(start, end))


def _original_lines(draft: Draft, start: int, end: int) -> tuple[int, int]:
    """Where code of a draft stood in the file as it was read, as far as its lines are the same."""
    hosts = draft.excerpt.hosts
    host = next(
        (h for h in reversed(hosts) if (now := draft.successor(h)) and now.start <= start), hosts[0]
    )
    old, new = (
        [line.strip() for line in encode(text).splitlines()]
        for text in (host.text, draft.file.source.slice(start, end))
    )
    *blocks, _ = SequenceMatcher(None, old, new, autojunk=False).get_matching_blocks()
    telling = [b for b in blocks if len(b"".join(old[b.a : b.a + b.size])) > _BRACES_AND_ELSE]
    if not telling:
        return host.first_line, host.last_line
    first, last = telling[0].a - telling[0].b, telling[-1].a + len(new) - telling[-1].b - 1
    return host.first_line + max(first, 0), min(host.first_line + last, host.last_line)


def _place(draft: Draft, proposal: Proposal) -> str:
    """Names code by its tokens, which stay the same whatever the new methods are called."""
    tokens, words = _tokens(draft)
    own = [i for i, token in enumerate(tokens) if proposal.start <= token.start < proposal.end]
    digest = _digest(words[own[0] : own[-1] + 1])
    return f"{digest}:{len(own)}:{list(_matches(words, digest, len(own))).index(own[0])}"


def _find(step: Step, draft: Draft) -> range:
    tokens, words = _tokens(draft)
    with suppress(ValueError, IndexError):
        _, digest, count, index = step.place.split(":")
        if count.isdecimal() and index.isdecimal():
            first = list(_matches(words, digest, int(count)))[int(index)]
            return range(tokens[first].start, tokens[first + int(count) - 1].end)
    raise StepLostError(step)


def _tokens(draft: Draft) -> tuple[list[Syntax], list[str]]:
    known = {token for host in draft.excerpt.hosts for token in host.tokens}
    tokens = [token for method in outermost(draft.methods) for token in method.syntax.tokens()]
    texts = pairwise([*(token.text for token in tokens), ""])
    return tokens, [text if text in known and after != "(" else "" for text, after in texts]


def _matches(words: list[str], digest: str, count: int) -> Iterator[int]:
    return (i for i in range(len(words) - count + 1) if _digest(words[i : i + count]) == digest)


def _digest(words: list[str]) -> str:
    return blake2b(encode(" ".join(words)), digest_size=4).hexdigest()
