"""Answers one method's findings in rounds: rewrite, measure again, cut, and look at the result."""

from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple, TypeAlias

from cleave.analysis.metrics import measure
from cleave.analysis.spans.duplicates import duplicates_in
from cleave.java import lexer
from cleave.java.model import JavaFile, Method
from cleave.planning.plans import plan
from cleave.planning.review import FINDINGS_ONLY, review
from cleave.planning.simplifying import worthwhile
from cleave.project.build.options import EngineError
from cleave.project.settings import Settings
from cleave.refactorings.extract_method.proposals import proposal_for, span_of
from cleave.refactorings.proposals import Proposal
from cleave.refactorings.rewrites import rewrites_of
from cleave.refusals import RefusalError
from cleave.rules.model import Advice
from cleave.workspace.editing import Draft, Editing, StepRefusedError

Key: TypeAlias = tuple[str, ...]
"""Tells a method from others for as long as its code stays the same."""


_MOST_REFUSALS = 4
_FINAL = ("engine-failed", "would-add-api")
"""Any other step would be refused for the same reason."""


class Improved(NamedTuple):
    draft: Draft | None
    """None if nothing helps."""
    reasons: Mapping[Key, RefusalError | None]
    """For each method that is left, why it is still flagged, if it is."""


class Rounds:
    def __init__(
        self, editing: Editing, settings: Settings, flagged: Collection[Advice], is_thorough: bool
    ) -> None:
        """`flagged` are all the methods that may change.

        Thorough rounds go on to the thresholds, even by cuts that a reviewer is likely to reject.
        """
        self._editing = editing
        self._settings = settings
        self._flagged = dict.fromkeys(advice.method for advice in flagged)
        self._is_thorough = is_thorough
        self._refused_rewrites: set[Key] = set()
        self._kin: list[Method] = []
        """Other methods that the change in hand may edit."""

    def improved(self, advice: Advice) -> Improved:
        """Raises `EngineError`."""
        self._kin = []
        done = self._improved(advice)
        # An excerpt shows duplicates only in the methods that it was made for.
        self._kin = self._holders_of_duplicates(done.draft, advice.method) if done.draft else []
        return self._improved(advice) if self._kin else done

    def _improved(self, advice: Advice) -> Improved:
        draft = self._round(advice, None)
        if isinstance(draft, RefusalError):
            return Improved(None, {key_of(advice.method): draft})
        around = draft.excerpt.hosts
        reasons: dict[Key, RefusalError | None] = {
            key_of(method): None
            for method in self._editing.file.methods
            if method not in self._flagged and any(h.start <= method.start < h.end for h in around)
        }
        while method := next((m for m in draft.methods if key_of(m) not in reasons), None):
            flagged = review(draft.file, self._settings, FINDINGS_ONLY, [method]).advice
            result = self._round(flagged[0], draft) if flagged else None
            if isinstance(result, Draft):
                draft = result
            else:
                reasons[key_of(method)] = result
        return Improved(draft, reasons)

    def _round(self, advice: Advice, earlier: Draft | None) -> Draft | RefusalError:
        try:
            return self._simplified(advice, earlier, advice.excess) or self._cut(advice, earlier)
        except RefusalError as refusal:
            is_last_resort = self._is_thorough and advice.excess and refusal.code not in _FINAL
            with suppress(RefusalError):
                return (self._simplified(advice, earlier, 1) if is_last_resort else None) or refusal
            return refusal
        except EngineError:
            raise
        except Exception as error:  # A fault of Cleave's own also costs only one method.
            return RefusalError("engine-failed", f"internal error, please report it: {error!r}")

    def _simplified(self, advice: Advice, earlier: Draft | None, excess: int) -> Draft | None:
        """Makes every rewrite that helps, or none: a half-flattened method reads oddly."""
        method, draft, refusals = advice.method, None, 0

        def key(rewrite: Proposal) -> Key:
            code = lexer.tokens(method.source.slice(rewrite.start, rewrite.end))
            return method.name, rewrite.kind, *code

        while excess and refusals < _MOST_REFUSALS:
            standing = (r for r in rewrites_of(method) if key(r) not in self._refused_rewrites)
            if not (rewrites := worthwhile(standing, 1 if draft else excess, self._is_thorough)):
                break
            try:
                later = self._built(draft or earlier, rewrites)
            except StepRefusedError as refusal:
                if refusal.code in _FINAL:
                    raise
                self._refused_rewrites.add(key(refusal.proposal))
                refusals += 1
                continue
            # Rewrites add no import, so their method starts where it did.
            start = method.start if draft or earlier else later.excerpt.place_of(method)[0]
            draft, method = later, next(each for each in later.methods if each.start == start)
        return draft

    def _cut(self, advice: Advice, earlier: Draft | None) -> Draft:
        """Plans again without each cut that is refused. Raises `RefusalError`."""
        file = earlier.file if earlier else self._editing.file
        in_reach = earlier.methods if earlier else [advice.method, *self._kin]
        taken = self._editing.taken_names
        refused: dict[tuple[int, int], RefusalError] = {}
        for _ in range(_MOST_REFUSALS):
            planned = plan(advice, self._settings, refused, taken, self._is_thorough)
            if not planned.proposals:
                raise next(iter(refused.values()), RefusalError("no-good-cut", planned.obstacle))
            proposals = _with_duplicates(planned.proposals, file, in_reach)
            try:
                draft = self._built(earlier, proposals)
                self._require_progress(advice, draft, proposals)
                return draft
            except StepRefusedError as refusal:
                reason = RefusalError(refusal.code, f"a cut was refused, since {refusal}")
                if refusal.code in _FINAL:
                    raise reason from None
                refused[refusal.proposal.offsets] = reason
        raise next(iter(refused.values()))

    def _built(self, earlier: Draft | None, proposals: Sequence[Proposal]) -> Draft:
        if earlier:
            return self._editing.extend(earlier, proposals)
        return self._editing.draft(proposals, also=self._kin)

    def _require_progress(self, advice: Advice, draft: Draft, cuts: Sequence[Proposal]) -> None:
        """Each new method is smaller than the one that was split, so fixing comes to an end."""
        before = advice.metrics.cognitive, advice.metrics.lines
        for cut, (made, _) in zip(cuts, draft.made[-len(cuts) :], strict=True):
            new = next(method for method in draft.methods if method.name == made.names[0])
            if (measure(new).cognitive, measure(new).lines) >= before:
                raise StepRefusedError(cut, RefusalError("no-good-cut", "it would be no smaller"))
            if (
                not self._is_thorough
                and review(draft.file, self._settings, FINDINGS_ONLY, [new]).advice
            ):
                reason = RefusalError("no-good-cut", "the new method would be flagged itself")
                raise StepRefusedError(cut, reason)

    def _holders_of_duplicates(self, draft: Draft, target: Method) -> list[Method]:
        """Other flagged methods, in which the same code would be extracted a second time."""
        others = [
            method
            for method in self._flagged
            if method.owner is target.owner
            and method is not target
            and not self._editing.has_changed(method)
        ]
        spans = (
            span_of(proposal, earlier.file if earlier else self._editing.file)
            for proposal, earlier in draft.made
            if proposal.kind == "extract-method"
        )
        return list(dict.fromkeys(d.method for span in spans for d in duplicates_in(others, span)))


def key_of(method: Method) -> Key:
    return method.owner.name, *method.tokens


def _with_duplicates(
    cuts: Sequence[Proposal], file: JavaFile, methods: Sequence[Method]
) -> Sequence[Proposal]:
    """A cut that has duplicates is made alone, since it changes what the others are worth."""
    for cut in cuts:
        span = span_of(cut, file)
        same_class = [method for method in methods if method.owner is span.method.owner]
        if others := duplicates_in(same_class, span):
            return [
                replace(proposal_for(span, cut.names, others), name_confidence=cut.name_confidence)
            ]
    return cuts
