"""Builds one extraction: JDT's signature for it, Cleave's wording, and the verifier's consent."""

from dataclasses import replace
from functools import partial
from itertools import islice

from cleave.analysis.spans.duplicates import duplicates
from cleave.analysis.spans.model import Span
from cleave.analysis.spans.polarity import leaves_on_true
from cleave.java.model import JavaFile
from cleave.java.style import customs_of, layout_of
from cleave.refactorings.changes import Change, FileChange
from cleave.refactorings.context import Context
from cleave.refactorings.extract_method.annotations import carried_suppressions
from cleave.refactorings.extract_method.callee import callee
from cleave.refactorings.extract_method.caller import caller
from cleave.refactorings.extract_method.design import Design
from cleave.refactorings.extract_method.hazards import refuse_hazards, refuse_open_inference
from cleave.refactorings.extract_method.inference import adds_whole_numbers
from cleave.refactorings.extract_method.lambdas import lambda_of
from cleave.refactorings.extract_method.modifiers import is_private, modifier_choices
from cleave.refactorings.extract_method.names import record_name, usable_names
from cleave.refactorings.extract_method.proposals import span_of
from cleave.refactorings.extract_method.signature import signature_of
from cleave.refactorings.extract_method.throws import rethrows
from cleave.refactorings.extract_method.untyped import silenced_lints, written_signature
from cleave.refactorings.fallback import verified, with_or_without_types
from cleave.refactorings.proposals import Proposal
from cleave.refactorings.verification import Verified
from cleave.refactorings.verification.compiling import NewWarningsError
from cleave.refactorings.verification.objects import NeedsThisError
from cleave.refusals import RefusalError

_MOST_NAMES_TO_TRY = 5
_WHATEVER_THE_WORDING = ("name-clash", "engine-failed")


def extract_method(proposal: Proposal, file: JavaFile, context: Context) -> Verified:
    """Raises `RefusalError`."""
    span = span_of(proposal, file)
    spans = [span, *_duplicates(proposal, file, span)]
    build = partial(_extract, proposal, file, spans)
    return with_or_without_types(build, file, range(span.start, span.end), context)


def _extract(proposal: Proposal, file: JavaFile, spans: list[Span], context: Context) -> Verified:
    span, is_typed = spans[0], not context.lacks_types
    names = usable_names(proposal, span, context, is_public=not is_private(span.method, context))
    for each in spans:
        refuse_hazards(context.document, each)
    design = Design(
        signature=signature_of(context, file, span)
        if is_typed
        else written_signature(context, spans),
        layout=layout_of(span.method, context.path),
        customs=customs_of(context.whole),
        leaves_on_true=span.shape == "guard" and leaves_on_true(span),
        suppressions=carried_suppressions(span).union(() if is_typed else silenced_lints(span)),
        accumulates=all(each.accumulates for each in spans)
        and adds_whole_numbers(context.document, span),
    )
    for each in spans:
        refuse_open_inference(each, design.signature)
    # Only with all types can the compiler confirm a guess that the method may be static.
    choices = modifier_choices(spans, design.signature, context)[0 if is_typed else -1 :]
    clash = RefusalError("name-clash", "every name that Cleave found for it is taken; choose one")
    for name in islice(names, _MOST_NAMES_TO_TRY):
        record = record_name(context, span, name) if span.shape == "record" else ""
        try:
            return _first_that_fits(
                file, spans, replace(design, name=name, record=record), choices, context
            )
        except RefusalError as refusal:
            if refusal.code != "name-clash":
                raise
            clash = refusal
    raise clash


def _duplicates(proposal: Proposal, file: JavaFile, span: Span) -> list[Span]:
    """Around a duplicate, comments and declarations stay as they are."""
    found = (
        {range(d.start, d.end): d for d in duplicates(file, span)} if proposal.duplicates else {}
    )
    if not found.keys() >= set(proposal.duplicates):
        raise RefusalError("cannot-move", "one of its duplicates is not the same code")
    return [
        replace(found[offsets], selected=offsets) for offsets in dict.fromkeys(proposal.duplicates)
    ]


def _first_that_fits(
    file: JavaFile, spans: list[Span], design: Design, choices: list[str], context: Context
) -> Verified:
    design = replace(design, modifiers=choices[0])
    change = _change(file, spans, design, context)
    try:
        return verified(change, context)
    except NeedsThisError:
        if len(choices) == 1:
            raise
        return _first_that_fits(file, spans, design, choices[1:], context)
    except NewWarningsError as warnings:
        # The host had none of these, so it silenced them in some way.
        if warnings.lints <= design.suppressions:
            raise
        design = replace(design, suppressions=design.suppressions | warnings.lints)
        return _first_that_fits(file, spans, design, choices, context)
    except RefusalError as refusal:
        if refusal.code in _WHATEVER_THE_WORDING:
            raise
        plain = replace(design, is_polished=False)
        if _change(file, spans, plain, context).files[0].edits != change.files[0].edits:
            return _first_that_fits(file, spans, plain, choices, context)
        is_guess = len(choices) > 1 and not any(span.in_lambda for span in spans)
        if not is_guess or refusal.code != "would-not-compile":
            raise
        return _first_that_fits(file, spans, design, choices[1:], context)


def _bears_on_types(span: Span, design: Design) -> bool:
    """Tells whether the call takes part in the choice of overloads or the inference of types."""
    is_yielded = span.shape == "returning" and span.jumps[0].exit.kind == "yield"
    is_inferred = span.shape == "expression" or (is_yielded and not span.result_type)
    return is_inferred or lambda_of(span, design) is not None


def _change(file: JavaFile, spans: list[Span], design: Design, context: Context) -> Change:
    edits, moves = callee(file, spans, design)
    for span in spans:
        own_edits, own_moves = caller(span, design)
        edits, moves = edits + own_edits, moves + own_moves
    retyped = {span.method for span in spans if _bears_on_types(span, design)}
    changed = FileChange(
        context.path,
        file,
        tuple(edits),
        design.signature.imports,
        tuple(moves),
        # Errors there would keep the compiler from checking what the caller may now throw.
        needs_clean_hosts=rethrows(spans[0]) or bool(retyped),
        watched=tuple(range(max(host.code_start, host.name_end), host.end) for host in retyped),
    )
    return Change((changed,), tuple(filter(None, [design.name, design.record])))
