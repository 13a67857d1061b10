"""Decides whether a run can be extracted, and with which inputs and outputs."""

from cleave.analysis.flow import Flow
from cleave.analysis.spans.exits import Leaving, leaving
from cleave.analysis.spans.model import Span
from cleave.analysis.spans.obstacles import Obstacle, cannot_give_a_value, cannot_move
from cleave.analysis.spans.outputs import cannot_be_null, fits_a_record, stays_behind
from cleave.analysis.spans.runs import Run
from cleave.java.body import Statement
from cleave.java.effects import ALL, NORMAL, Variables
from cleave.java.model import Method
from cleave.java.syntax import Name


def judge(run: Run) -> Span | Obstacle:
    if obstacle := cannot_move(run):
        return obstacle
    way_out = leaving(run)
    if isinstance(way_out, Obstacle):
        return way_out

    flow = run.flow
    live, assigned = 0, ALL
    for way, assigned_on_way in run.effect.exits.items():
        live |= flow.live[run.last + 1] if way is NORMAL else flow.live_at.get(way, 0)
        assigned &= assigned_on_way
    # Pattern bindings are assigned without being written.
    outputs = (run.writes | run.inner) & live
    if unassigned := outputs & ~assigned & ~flow.assigned[run.first]:
        return Obstacle("it assigns {names} only on some paths", unassigned)
    return _with_results(run, way_out, outputs, assigned)


def judge_lookup(run: Run) -> Span | Obstacle | None:
    """Judges a guard that also leaves a value, for which null can stand for leaving early."""
    way_out, flow = leaving(run), run.flow
    if cannot_move(run) or isinstance(way_out, Obstacle) or way_out.shape != "guard":
        return None
    live = flow.live[run.last + 1]
    for way in way_out.exits:
        live |= flow.live_at.get(way, 0)
    outputs = (run.writes | run.inner) & live
    if len(way_out.exits) > 1 or outputs.bit_count() != 1 or not cannot_be_null(run, outputs):
        return None
    span = _span(run, way_out._replace(shape="lookup"), outputs, 0, [])
    return _captured_name(span) or span


def _with_results(
    run: Run, way_out: Leaving, outputs: Variables, assigned: Variables
) -> Span | Obstacle:
    kept: list[Statement] = []
    room = way_out.shape in ("plain", "leaving")
    if outputs.bit_count() > room >= (outputs & (run.outer | run.rewritten)).bit_count():
        kept = stays_behind(run, outputs)
        for declaration in kept:
            outputs ^= declaration.writes
    if outputs.bit_count() > room:
        if way_out.exits or not fits_a_record(run, outputs):
            return _too_many_results(way_out, outputs)
        way_out = Leaving("record")
    if outputs and way_out.exits and _jumps_through_try(run, way_out):
        return Obstacle("it jumps out of a try that may yet change {names}", outputs)
    span = _span(run, way_out, outputs, outputs & ~assigned, kept)
    return (span.redeclared and _captured_name(span)) or span


def _captured_name(span: Span) -> Obstacle | None:
    """The caller declares variables again above a guard's jump, which may use their names."""
    if not span.is_guarded:
        return None
    jumps = (span.method.syntax_of(jump.statement) for jump in span.jumps)
    names = {name.text for jump in jumps for name in jump.find(Name) if not name.is_qualified}
    declared = span.method.body.among(span.redeclared | span.outputs)
    hiding = sum(v.bit for v in declared if v.name in names)
    reason = "it declares {names}, and returns something else of that name"
    return Obstacle(reason, hiding) if hiding else None


def _jumps_through_try(run: Run, way_out: Leaving) -> bool:
    """A `return x;` in the jump's place would take the value before `finally` ran."""
    jumps = run.method.body.jumps_out_of(run.start, run.end, way_out.exits)
    return any(jump.guarded_from >= run.start for jump in jumps)


def _too_many_results(way_out: Leaving, outputs: Variables) -> Obstacle:
    if way_out.shape in ("guard", "returning"):
        return Obstacle("it both leaves early and assigns {names}, which later code reads", outputs)
    return Obstacle("later code reads {names}, and a method has only one result", outputs)


def _span(
    run: Run, way_out: Leaving, outputs: Variables, carried: Variables, kept: list[Statement]
) -> Span:
    """`carried` are outputs that the run may leave as they were."""
    flow = run.flow
    staying = sum(declaration.writes for declaration in kept) if kept else 0
    mentioned = run.mentions & run.outer
    only_read = mentioned & ~run.writes & flow.assigned[run.first]
    inputs = (run.effect.exposed | only_read | carried) & run.outer | run.mentions & staying
    inner = run.inner & ~staying
    first, last = flow.block.statements[run.first], flow.block.statements[run.last]
    return Span(
        run.method,
        flow,
        run.first,
        run.last,
        first.start,
        last.end,
        first.first_line,
        last.last_line,
        way_out.shape,
        inputs,
        outputs,
        mentioned & ~inputs,
        inner & flow.later[run.last + 1].mentions & ~outputs,
        way_out.exits,
        way_out.by,
        tuple(kept),
    )


def judge_condition(method: Method, flow: Flow, index: int) -> Span | Obstacle:
    """For the condition of the `if` statement at that index."""
    statement = flow.block.statements[index]
    condition = statement.condition
    assert condition is not None
    if obstacle := cannot_give_a_value(method, condition):
        return obstacle
    if ALL in condition.effect.exits.values():
        return Obstacle("the compiler relies on its being constant")
    place = (condition.start, condition.end, condition.first_line, condition.last_line)
    inputs = condition.mentions & (1 << condition.first_variable) - 1
    return Span(method, flow, index, index, *place, "predicate", inputs, 0, 0, 0)
