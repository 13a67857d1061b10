"""What the walk of one method has seen so far: the names in scope, and what it has recorded."""

from collections.abc import Iterable

from tree_sitter import Node

from cleave.java.body import Branch, Jump, Statement, Variable, VariableKind
from cleave.java.effects import Variables
from cleave.java.model import Method
from cleave.java.positions import decode
from cleave.java.syntax import Syntax, view


class Walk:
    def __init__(self, method: Method, focus: range) -> None:
        self.method = method
        self.focus = focus
        """The offsets of an expression that is to be summed up as `focused`; mostly empty."""
        self.focused: Statement | None = None
        self.data = method.source.data
        self.variables: list[Variable] = []
        self.branches: list[Branch] = []
        self.jumps: list[Jump] = []
        self.assignments: list[tuple[int, Variable]] = []
        self.clearings: list[tuple[Statement, Variable]] = []
        self.writes: list[tuple[Statement, Variable]] = []
        self.calls_collector = False
        self.binds_after_a_loop = False
        self.prologue_end = 0
        self.statement_count = 0

        self.statement = Statement("", 0, 0, 0, 0, 0)
        """The innermost statement being walked."""
        self.nesting = 0
        self.guarded_from = -1
        self.else_if = -1
        """The offset of the latest `if` that continues a chain."""
        self.function = 0
        """The offset of the innermost lambda or nested class member; 0 in the method itself."""
        self.own_variables = 0
        """How many variables were declared before that function began."""
        self.local_types: Variables = 0
        self.bindings: dict[str, Variables] = {}
        """All pattern bindings so far, by name. Compilers differ on where some are in scope, so
        a later field of the same name is tied to them."""
        self.constancies: dict[Variable | Syntax, int] = {}
        """The `Constancy` of local constants, and of the fields that were asked about."""
        self.last_write: Node | None = None
        self.written_before_last: Variables = 0
        """What that write's statement had written before it."""

        self.names: dict[str, Variable | None] = {}
        """Types have their own name space: see `type_key`."""
        self._shadowed: list[tuple[str, Variable | None]] = []

    def text(self, node: Node) -> str:
        return decode(self.data[node.start_byte : node.end_byte])

    def view(self, node: Node) -> Syntax:
        return view(node, self.method.source)

    def summary(self, kind: str, node: Node) -> Statement:
        """An empty summary for the node, which is about to be walked."""
        first_line, last_line = node.start_point.row + 1, node.end_point.row + 1
        return Statement(
            kind, node.start_byte, node.end_byte, first_line, last_line, len(self.variables)
        )

    def branch(self, kind: str, node: Node) -> None:
        self.branches.append(Branch(kind, node.start_byte, node.start_point.row + 1, self.nesting))

    def create(
        self, name: str, start: int, kind: VariableKind, type_: str = "", modifiers: str = ""
    ) -> Variable:
        """A new variable that is not yet in scope."""
        variable = Variable(name, 1 << len(self.variables), kind, type_, start, modifiers)
        self.variables.append(variable)
        return variable

    def enter(self, variables: Iterable[Variable]) -> Variables:
        entered = 0
        for variable in variables:
            self.bind(
                type_key(variable.name) if variable.kind == "type" else variable.name, variable
            )
            entered |= variable.bit
        return entered

    def bind(self, name: str, variable: Variable | None) -> None:
        """`None` hides an outer variable, as a nested class's field does."""
        self._shadowed.append((name, self.names.get(name)))
        self.names[name] = variable

    def open_scope(self) -> int:
        return len(self._shadowed)

    def close_scope(self, scope: int) -> None:
        while len(self._shadowed) > scope:
            name, variable = self._shadowed.pop()
            self.names[name] = variable


def type_key(name: str) -> str:
    return "type " + name
