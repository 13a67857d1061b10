"""Builds one extraction: JDT's signature for it, Cleave's wording, and the verifier's consent."""

from dataclasses import replace
from itertools import islice

from cleave.analysis.spans.duplicates import duplicates
from cleave.analysis.spans.model import Span
from cleave.analysis.spans.polarity import leaves_on_true
from cleave.java.model import JavaFile
from cleave.java.style import layout_of
from cleave.project.build.levels import allows
from cleave.refactorings.changes import Change, FileChange
from cleave.refactorings.context import Context
from cleave.refactorings.extract_method.annotations import carried_suppressions
from cleave.refactorings.extract_method.callee import callee
from cleave.refactorings.extract_method.caller import caller
from cleave.refactorings.extract_method.design import Design
from cleave.refactorings.extract_method.hazards import refuse_hazards
from cleave.refactorings.extract_method.names import record_name, usable_names
from cleave.refactorings.extract_method.proposals import span_of
from cleave.refactorings.extract_method.signature import signature_of
from cleave.refactorings.extract_method.throws import rethrows
from cleave.refactorings.proposals import Proposal
from cleave.refactorings.verification import Verified, verify
from cleave.refactorings.verification.compiling import NewWarningsError
from cleave.refactorings.verification.objects import NeedsThisError
from cleave.refusals import RefusalError

_MOST_NAMES_TO_TRY = 5
_PRIVATE_INTERFACE_METHODS = 9
_STATIC_IN_INNER_CLASSES = 16


def extract_method(proposal: Proposal, file: JavaFile, context: Context) -> Verified:
    """Raises `RefusalError`."""
    span = span_of(proposal, file)
    spans = [span, *_duplicates(proposal, file, span)]
    choices = _modifier_choices(spans, context)
    names = usable_names(proposal, span, context, is_public="private" not in choices[0])
    for each in spans:
        refuse_hazards(context.document, each)
    design = Design(
        signature=signature_of(context, file, span),
        layout=layout_of(span.method, context.path),
        leaves_on_true=span.shape == "guard" and leaves_on_true(span),
        suppressions=carried_suppressions(span),
    )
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


def _modifier_choices(spans: list[Span], context: Context) -> list[str]:
    """The second, if any, is for code that turns out to need `this`. Raises `RefusalError`."""

    def has(release: int) -> bool:
        return allows(context.compiler.project, context.whole, release)

    host = spans[0].method
    is_private = host.owner.kind != "interface" or has(_PRIVATE_INTERFACE_METHODS)
    if not (is_private or context.may_add_api):
        reason = "before Java 9 an interface's method cannot be private, so it would be public API"
        raise RefusalError("would-add-api", reason)
    strict = ["strictfp"] * ("strictfp" in host.preamble.modifiers)
    static = " ".join(["private"] * is_private + ["static", *strict])
    instance = " ".join(["private" if is_private else "default", *strict])
    if any(span.method.is_static for span in spans):
        return [static]
    # A lambda that came to capture `this` would keep its object alive, and serialize it too.
    if any(span.flow.in_lambda for span in spans) and (
        not host.owner.is_inner or has(_STATIC_IN_INNER_CLASSES)
    ):
        return [static, instance]
    return [instance]


def _first_that_fits(
    file: JavaFile, spans: list[Span], design: Design, choices: list[str], context: Context
) -> Verified:
    design = replace(design, modifiers=choices[0])
    try:
        return verify(_change(file, spans, design, context), context.compiler)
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


def _change(file: JavaFile, spans: list[Span], design: Design, context: Context) -> Change:
    edits, moves = callee(file, spans, design)
    for span in spans:
        own_edits, own_moves = caller(span, design)
        edits, moves = edits + own_edits, moves + own_moves
    changed = FileChange(
        context.path,
        file,
        tuple(edits),
        design.signature.imports,
        tuple(moves),
        # Errors there would keep the compiler from checking what the caller may now throw.
        needs_clean_hosts=rethrows(spans[0]),
    )
    return Change((changed,), tuple(filter(None, [design.name, design.record])))
