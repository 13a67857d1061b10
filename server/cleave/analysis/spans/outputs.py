"""Ways to extract a run that leaves several values behind."""

from functools import lru_cache

from cleave.analysis.spans.model import Span
from cleave.analysis.spans.nulls import is_never_null, rules_out_null
from cleave.analysis.spans.runs import Run
from cleave.java import lexer
from cleave.java.body import Block, Statement
from cleave.java.effects import NORMAL, Variables
from cleave.java.model import Method
from cleave.java.scopes import PRIMITIVES
from cleave.java.syntax import (
    Call,
    Constant,
    Creation,
    Declarator,
    Syntax,
    Unary,
    VariableDeclaration,
)

_RECORDS_SINCE = 16
_MOST_COMPONENTS = 3
_INERT_TO_CREATE = {"StringBuilder": "java.lang.StringBuilder"} | {
    name: f"java.util.{name}"
    for name in (
        *("ArrayList", "LinkedList", "ArrayDeque"),
        *("HashMap", "LinkedHashMap", "TreeMap", "HashSet", "LinkedHashSet", "TreeSet"),
    )
}


def stays_behind(run: Run, outputs: Variables) -> list[Statement]:
    """The declarations of outputs that mean the same if they are made just before the run.

    One at either end is left to the shorter run without it.
    """
    movable = outputs & ~run.rewritten & ~run.tied
    return [
        statement
        for index, statement in _inert_declarations(run.method, run.flow.block)
        if run.first < index < run.last
        and statement.writes & movable
        and _is_first_of_its_name(run, statement)
    ]


def cannot_be_null(run: Run, output: Variables) -> bool:
    """Tells whether the run declares that variable, and leaves an object in it if it completes."""
    method, (variable,) = run.method, run.method.body.among(output)
    statements = run.flow.block.statements[run.first : run.last + 1]
    declarator = method.syntax.at(variable.start, variable.start + 1).parent
    is_assigned = any(v is variable and at < run.end for at, v in method.body.assignments)
    if not (output & run.inner and isinstance(declarator, Declarator) and declarator.value):
        return False
    if is_assigned or variable.type in (*PRIMITIVES, "") or "@" in variable.modifiers:
        return False
    is_known = variable.type == "String" or not isinstance(declarator.value.unwrapped, Call)
    return (is_known and is_never_null(declarator.value, method)) or any(
        NORMAL not in next(block for block in test.blocks if block.kind == "then").effect.exits
        and rules_out_null(method.syntax_of(test.condition), False, variable.name)
        for test in statements
        if test.condition and test.start > variable.start
    )


def presumed_types(span: Span) -> dict[Syntax, str]:
    """Gives the full name that was presumed for the type of a lookup, or of a kept declaration.

    Only the compiler can tell that no type of the same package, or inherited one, hides it.
    """
    if span.shape == "lookup" and span.result_type == "String":
        declaration = next(each for each in span.statements if span.results[0].start < each.end)
        written = span.method.syntax_of(declaration).field("type")
        return {written: "java.lang.String"} if written else {}
    found = (new for kept in span.kept for new in span.method.syntax_of(kept).find(Creation))
    return {_raw_type(new): _INERT_TO_CREATE[new.type_name.text] for new in found}


@lru_cache(maxsize=1)
def _inert_declarations(method: Method, block: Block) -> list[tuple[int, Statement]]:
    """Lists them with their indexes, once for all the runs of a block."""
    return [
        (index, statement)
        for index, statement in enumerate(block.statements)
        if statement.writes == 1 << statement.first_variable
        and not statement.tied
        and "method_invocation" not in statement.syntax  # which is quicker to rule out
        and _is_inert(method, statement)
    ]


def _is_inert(method: Method, statement: Statement) -> bool:
    declaration = method.syntax_of(statement)
    if not isinstance(declaration, VariableDeclaration) or declaration.annotations:
        return False
    first, *others = declaration.declarators
    value = None if others else first.value
    if isinstance(value, Unary) and value.operator == "-":
        value = value.operand
    if not isinstance(value, Creation):
        return isinstance(value, Constant)
    meant = _INERT_TO_CREATE.get(value.type_name.text)
    is_bare = value.children == [value.type, value.field("arguments")] and not value.arguments
    return is_bare and meant is not None and method.scopes.may_mean(_raw_type(value), meant)


def _raw_type(creation: Creation) -> Syntax:
    return creation.type.children[0] if creation.type.kind == "generic_type" else creation.type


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
