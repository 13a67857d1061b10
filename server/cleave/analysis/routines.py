"""Recognises methods that are long by their nature, and no better for being split."""

from collections import Counter
from collections.abc import Iterable

from cleave.java.body import Statement
from cleave.java.model import Method
from cleave.java.syntax import Assignment, Call, Declaration, Name
from cleave.java.words import subtokens

_CONTRACT = {("equals", 1), ("hashCode", 0)}
_JUMPS = frozenset({"return_statement", "throw_statement", "continue_statement", "break_statement"})
TEST_ANNOTATIONS = ("Test", "TestFactory", "TestTemplate", "Theory")
_ASSERTIONS = tuple(
    f"assert{what}" for what in ("Equals", "That", "True", "False", "Null", "NotNull", "Same")
)
_LINKS = ("method_invocation", "field_access")
_MOST = 0.7
_LARGEST_ARM = 3
_LARGEST_GUARDS = 7
_LINES_OF_A_CHAIN = 4


def is_object_contract(method: Method) -> bool:
    """`equals` and `hashCode`, whose size follows from the number of fields."""
    return (method.name, len(method.parameters)) in _CONTRACT


def is_routine(method: Method) -> bool:
    """It does one thing, however many statements that takes."""
    describes_itself = method.name == "toString" and not method.parameters
    tests = is_test(method) or ("assert" in method.text and _asserts(method))
    return is_object_contract(method) or describes_itself or tests or is_flat(method)


def is_test(method: Method) -> bool:
    """Arranging, acting and asserting are a test's one job."""
    named_so = method.name.startswith("test") and method.result_type == "void"
    annotations = method.syntax.annotations if isinstance(method.syntax, Declaration) else []
    return named_so or any(each.simple_name.endswith(TEST_ANNOTATIONS) for each in annotations)


def is_flat(method: Method) -> bool:
    """It is mostly a table: short switch arms, guard clauses, or one kind of call over and over."""
    statements = method.body.block.statements
    while len(statements) == 1 and statements[0].kind.startswith(("try", "synchronized")):
        statements = statements[0].blocks[0].statements
    rows, entries = 0, Counter[str]()
    for statement in statements:
        if _is_row(statement):
            rows += _lines(statement)
        elif entry := _entry(method, statement):
            entries[entry] += _lines(statement)
    repeated = sum(lines for _, lines in entries.most_common(2))
    return rows + repeated >= _MOST * sum(map(_lines, statements))


def only_guards(statements: Iterable[Statement]) -> bool:
    """A few checks that may end the method early, with the values that they need."""
    found = list(statements)
    for statement in found:
        if len(found) > _LARGEST_GUARDS or (statement.blocks and statement.kind != "if_statement"):
            return False
        found += [inner for block in statement.blocks for inner in block.statements]
    exits = [s for s in found if s.kind in ("return_statement", "continue_statement")]
    return bool(exits) and not any("method_invocation" in jump.syntax for jump in exits)


def _asserts(method: Method) -> bool:
    names = (name for text in _ASSERTIONS for name in method.syntax.names(text))
    return any(name.role == "method" and not name.is_declaration for name in names)


def _is_row(statement: Statement) -> bool:
    """A guard clause, a choice among short arms, or one long expression such as a builder's."""
    if not statement.blocks:
        return _lines(statement) >= _LINES_OF_A_CHAIN
    arms = _arms(statement)
    if not arms or any(len(arm) > _LARGEST_ARM or any(s.blocks for s in arm) for arm in arms):
        return False
    return len(arms) > 2 or all(arm and arm[-1].kind in _JUMPS for arm in arms)


def _arms(statement: Statement) -> list[list[Statement]]:
    """The statements of each branch of an `if` chain or a switch."""
    arms, blocks = [], list(statement.blocks)
    for block in blocks:
        if block.kind == "else-if":
            blocks += block.statements[0].blocks
        elif block.kind in ("then", "else", "case"):
            braced = len(block.statements) == 1 and block.statements[0].kind == "block"
            arms.append((block.statements[0].blocks[0] if braced else block).statements)
        else:
            return []
    return arms


def _entry(method: Method, statement: Statement) -> str:
    """What a step of a mapping has in common with the others: its receiver, or else its verb."""
    arms = _arms(statement)
    if len(arms) == 1 and len(arms[0]) == 1:
        statement = arms[0][0]
    if statement.kind != "expression_statement" or statement.blocks:
        return ""
    step = method.syntax_of(statement).children[0]
    first = step.target if isinstance(step, Assignment) else step
    if not isinstance(step, Assignment | Call):
        return ""
    while (receiver := first.field("object")) and receiver.kind in _LINKS:
        first = receiver
    if receiver:
        return receiver.text
    if isinstance(first, Call):
        return next(iter(subtokens(first.name.text)), first.name.text)
    return "this" if isinstance(first, Name) else ""


def _lines(statement: Statement) -> int:
    return statement.last_line - statement.first_line + 1
