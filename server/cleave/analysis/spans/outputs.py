"""Ways to extract a run that leaves several values behind."""

import re
from functools import lru_cache

from cleave.analysis.spans.runs import Run
from cleave.java import lexer
from cleave.java.body import Statement
from cleave.java.effects import Variables
from cleave.java.positions import Source

_RECORDS_SINCE = 16
_MOST_COMPONENTS = 3
_INERT_DECLARATION = re.compile(
    r"""(?:final\s+)?[\w$.]+(?:<[^=;]*>)?(?:\[\])*\s+[\w$]+\s*=\s*
    (?: null | true | false | -?\d[\w.]* | "[^"\\]*" | '[^'\\]' | new\s+StringBuilder\(\)
      | new\s+(?P<collection>(?:Array|Linked)List|ArrayDeque|(?:Hash|LinkedHash|Tree)(?:Map|Set))
        (?:<[^=;]*>)?\(\)
    )\s*;""",
    re.VERBOSE,
)


def stays_behind(run: Run, outputs: Variables) -> list[Statement]:
    """The declarations of outputs that mean the same if they are made just before the run.

    One at either end is left to the shorter run without it.
    """
    movable = outputs & ~run.rewritten & ~run.tied
    return [
        statement
        for statement in run.flow.block.statements[run.first + 1 : run.last]
        if statement.writes & movable == statement.writes == 1 << statement.first_variable
        and _is_inert(run.method.source, statement)
        and _is_first_of_its_name(run, statement)
    ]


@lru_cache(maxsize=64)
def _is_inert(source: Source, statement: Statement) -> bool:
    found = _INERT_DECLARATION.fullmatch(source.slice(statement.start, statement.end))
    if not found or statement.tied:
        return False
    imports = (f"import java.util.{found['collection']};", "import java.util.*;")
    return not found["collection"] or any(line in source.text for line in imports)


def _is_first_of_its_name(run: Run, statement: Statement) -> bool:
    name = run.method.body.variables[statement.first_variable].name
    before = run.method.source.slice(run.start, statement.start)
    return name not in before or name not in lexer.tokens(before)


def fits_a_record(run: Run, outputs: Variables) -> bool:
    """A record is static, so its components cannot use type parameters."""
    method = run.method
    if outputs.bit_count() > _MOST_COMPONENTS or method.release < _RECORDS_SINCE:
        return False
    if method.owner.kind == "interface":  # where it would have to be public
        return False
    parameters = (*method.type_parameters, *method.owner.visible_type_parameters)
    names = {lexer.type_parameter_name(parameter) for parameter in parameters}
    return all(
        variable.type
        and names.isdisjoint(lexer.tokens(variable.type))
        and variable.name not in _OBJECT_METHODS
        for variable in method.body.among(outputs)
    )


_OBJECT_METHODS = frozenset(
    {"clone", "finalize", "getClass", "hashCode", "notify", "notifyAll", "toString", "wait"}
)
