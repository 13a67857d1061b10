"""The numbers by which a cut is judged. Training builds them with the same code."""

from bisect import bisect
from collections import defaultdict
from collections.abc import Sequence
from math import log, log1p

import numpy as np
from numpy.typing import NDArray

from cleave.analysis.cognitive import cognitive_complexity
from cleave.analysis.spans.model import Span
from cleave.java.body import Block
from cleave.java.effects import Variables
from cleave.models.pointer.span_counts import FLOW, flow_counts

_Outline = tuple[object, ...]
_LOOPS = ("for_statement", "enhanced_for_statement", "while_statement", "do_statement")
_BLOCKS = ("method", "loop", "then", "else", "else-if", "case", "try", "catch", "lambda")
_CONTAINERS = ("List", "Map", "Set", "Collection", "Builder", "Buffer")
_OWN = (
    *("log_chance", "log_chance_against_best", "share_of_lines", "nearly_all", "tiny", "small"),
    *("complexity", "share_of_complexity", "nesting", "many_inputs", "most_inputs"),
    *("threaded", "boolean_result", "boolean_inputs", "container_inputs", "container_result"),
    *("single", "whole_block", "head", "tail", "several_compounds", "ends_in_declaration"),
    *("first_declares", "first_is_simple", "last_is_simple", "last_is_loop", "last_is_if"),
    *("last_is_try", "last_is_switch", "has_loop", "several_jumps", "built_result"),
    *("beside_result", "after_result", "ends_beside_result", "jobs", "two_jobs", "heavy_jobs"),
    *("keeps_result", "has_look_alike"),
    *(f"in_{kind}" for kind in _BLOCKS),
)
COLUMNS = {
    "runs": _OWN + FLOW,
    "conditions": ("operators", "complexity", "inputs", "many_inputs", "lines", "length"),
}


def run_features(spans: Sequence[Span], chances: NDArray[np.float32]) -> NDArray[np.float32]:
    """For runs of one method's statements, with the pointer network's chance of each."""
    best, complexity = float(chances.max()), cognitive_complexity(spans[0].method)
    pairs = zip(spans, chances.tolist(), strict=True)
    alike = {block: _look_alikes(block) for block in {span.flow.block for span in spans}}
    own = [
        _own(span, max(chance, 1e-6), best, complexity, alike[span.flow.block])
        for span, chance in pairs
    ]
    return np.hstack([own, np.log1p(flow_counts(spans))], dtype=np.float32)


def condition_features(spans: Sequence[Span]) -> NDArray[np.float32]:
    rows = [
        (
            log1p(len(span.method.body.branches_in(span.start, span.end))),
            log1p(span.complexity),
            span.inputs.bit_count(),
            span.inputs.bit_count() >= 4,
            log(span.last_line - span.first_line + 1),
            log(len("".join(span.text.split()))),
        )
        for span in spans
    ]
    return np.array(rows, np.float32)


def _own(
    span: Span, chance: float, best: float, host_complexity: int, look_alikes: list[list[int]]
) -> tuple[float, ...]:
    host, statements, block = span.method, span.statements, span.flow.block
    first, last = statements[0], statements[-1]
    lines, complexity = span.last_line - span.first_line + 1, span.complexity
    share = lines / (host.last_line - host.first_line + 1)
    inputs, result = [variable.type for variable in span.arguments], span.result_type
    is_head, is_tail = span.first == 0, span.last == len(block.statements) - 1
    is_threaded = bool(span.inputs & span.outputs) and not span.accumulates
    return (
        log(chance),
        log(chance / max(best, chance)),
        share,
        share > 0.7,
        lines <= 4,
        lines <= 8,
        log1p(complexity),
        span.gain / max(host_complexity, 1),
        log1p(block.nesting),
        len(inputs) >= 4,
        len(inputs) >= 5,
        is_threaded,
        result == "boolean" and span.shape == "plain",
        inputs.count("boolean"),
        sum(map(_is_container, inputs)),
        _is_container(result),
        len(statements) == 1,
        is_head and is_tail,
        is_head and not is_tail,
        is_tail and not is_head,
        sum(bool(statement.blocks) for statement in statements) > 2,
        last.kind == "local_variable_declaration",
        first.kind == "local_variable_declaration",
        first.kind == "expression_statement",
        last.kind == "expression_statement",
        last.kind in _LOOPS,
        last.kind == "if_statement",
        last.kind.startswith("try"),
        last.kind.startswith("switch"),
        any(statement.kind in _LOOPS for statement in statements),
        len(span.exits) > 1,
        bool(span.outputs) and not is_threaded and span.shape == "plain",
        *_cohesion(span),
        _keeps_result(span),
        _parts_look_alikes(span, look_alikes),
        *(block.kind == kind for kind in _BLOCKS),
    )


def _outlines(block: Block) -> list[_Outline]:
    """Tells statements apart by nothing but the kinds of those in them."""
    return [
        (statement.kind, *(tuple(_outlines(inner)) for inner in statement.blocks))
        for statement in block.statements
    ]


def _look_alikes(block: Block) -> list[list[int]]:
    """Lists the places of the compound statements, for each outline that several have."""
    places = defaultdict[_Outline, list[int]](list)
    for index, outline in enumerate(_outlines(block)):
        if len(outline) > 1:
            places[outline].append(index)
    return [each for each in places.values() if len(each) > 1]


def _parts_look_alikes(span: Span, look_alikes: list[list[int]]) -> bool:
    """One of five like loops is not given a name while the others stay."""
    inside = (bisect(each, span.last) - bisect(each, span.first - 1) for each in look_alikes)
    return any(0 < count < len(each) for count, each in zip(inside, look_alikes, strict=True))


def _keeps_result(span: Span) -> bool:
    """Its result comes from its plain statements, and the compound ones do something else."""
    heavy = (statement for statement in span.statements if statement.blocks)
    return bool(span.outputs) and not any(statement.writes & span.outputs for statement in heavy)


def _cohesion(span: Span) -> tuple[float, ...]:
    """How much of it has nothing to do with its result, or with the rest of it."""
    made = span.outputs | -1 << span.flow.block.statements[span.first].first_variable
    uses = (s.start for s in span.statements if (s.mentions | s.writes) & span.outputs)
    last_use = max(uses, default=0)
    needed, beside, after = span.outputs, 0, 0
    for statement in reversed(span.statements) if needed else ():
        if statement.mentions & needed or statement.writes & needed:
            needed |= statement.mentions & made
        else:
            lines = statement.last_line - statement.first_line + 1
            beside += lines
            after += lines * (statement.start > last_use)
    # Statements are one job if a variable that is made in the span links them.
    jobs: list[tuple[Variables, bool]] = []
    for statement in span.statements:
        own, is_heavy = (statement.mentions | statement.writes) & made, bool(statement.blocks)
        for linked in [job for job in jobs if job[0] & own]:
            jobs.remove(linked)
            own, is_heavy = own | linked[0], is_heavy or linked[1]
        jobs.append((own, is_heavy))
    heavy = sum(is_heavy for _, is_heavy in jobs)
    return (
        log1p(beside),
        log1p(after),
        after > 0,
        log(len(jobs)),
        len(jobs) > 1,
        log1p(max(heavy - 1, 0)),
    )


def _is_container(type_: str) -> bool:
    return type_.partition("<")[0].endswith(_CONTAINERS)
