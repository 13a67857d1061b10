"""Writes methods without their types, so that they compile whatever is missing.

What stays is all that Java's rules on scope, assignment and reachability speak of: statements,
variables, conditions, lambdas and anonymous classes. Every variable is an `int`, every other name a
field, and every other expression a call that reads the names in it.

    Reply r = client.send(request);      int r = v(client, request);
    if (r.isOk() && !done) return r;     if (b(v(r)) && !b(done)) return v(r);
"""

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from itertools import count

from cleave.java.declared_types import locals_named, may_be_constant
from cleave.java.model import JavaFile, Method
from cleave.java.positions import decode, encode
from cleave.java.syntax import (
    Assignment,
    Binary,
    Call,
    Catch,
    Creation,
    Declaration,
    Lambda,
    Leave,
    Name,
    Syntax,
    TypeBody,
    Unary,
    VariableDeclaration,
)
from cleave.jdt.diagnostics import MARK, undecided
from cleave.jdt.document import Document
from cleave.refusals import RefusalError

_VALUE, _TRUTH, _OBJECT, _FAILURE = (MARK + name for name in ("v", "b", "o", "x"))
_ANY = f"{_VALUE}()"
_HELPERS = f"""
    static int {_VALUE}(java.lang.Object... all) {{ return 0; }}
    static boolean {_TRUTH}(int value) {{ return true; }}
    static java.lang.Object {_OBJECT}(int value) {{ return null; }}
    static java.lang.Error {_FAILURE}(int value) {{ return null; }}
"""
_ORIGIN = re.compile(rb"\0(\d+)\0")
_JUMPS = ("break_statement", "continue_statement")
_UNNAMED = "_"


class Skeleton:
    """That of some methods of a file. Offsets are the file's."""

    def __init__(
        self,
        document: Document,
        file: JavaFile,
        methods: Sequence[Method],
        new_names: Collection[str],
    ) -> None:
        """Compiles it. The new methods keep their names and calls. Raises `RefusalError`."""
        parts = _ORIGIN.split(encode(_Writer(file, new_names).compilation_unit(methods)))
        text = parts[0]
        self._places: dict[int, int] = {}
        for origin, part in zip(parts[1::2], parts[2::2], strict=True):
            self._places[int(origin)] = len(text)
            text += part
        self._origins = {place: origin for origin, place in self._places.items()}
        self._document = document
        self.errors = [
            each._replace(start=self._origin_before(each.start))
            for each in document.compile(decode(text))
            if each.is_error
        ]

    def occurrences(self, offsets: Sequence[int]) -> list[set[int]]:
        """For the variable at each offset, where the same declaration is named."""
        kept = [offset for offset in offsets if offset in self._places]
        answers = self._document.occurrences([self._places[offset] for offset in kept])
        found = dict(zip(kept, answers, strict=True))
        return [
            {self._origins[place] for place in found.get(offset, ()) if place in self._origins}
            for offset in offsets
        ]

    def _origin_before(self, place: int) -> int:
        return self._origins[max((at for at in self._origins if at <= place), default=0)]


class _Writer:
    """Its text has marks, which tell the offset that a name or a member had."""

    def __init__(self, file: JavaFile, new_names: Collection[str]) -> None:
        self._file = file
        self._new_names = new_names
        self._numbers, self._constructors = count(), count(1)
        self._names: set[str] = set()
        self._finals: set[str] = set()
        self._most_catches = 0

    def compilation_unit(self, methods: Sequence[Method]) -> str:
        self._finals = {name for method in methods for name in self._finals_set_in(method)}
        members = [self._host(method) for method in methods]
        members += (f"final int {name};" for name in self._finals)
        members += (f"static int {name};" for name in self._names - self._finals)
        members += (
            f"static class {_FAILURE}{number} extends java.lang.RuntimeException {{}}"
            for number in range(self._most_catches)
        )
        package = f"package {self._file.package};" * bool(self._file.package)
        return f"\0{0}\0{package} class {MARK} {{ {_HELPERS} {' '.join(members)} }}"

    def _finals_set_in(self, method: Method) -> set[str]:
        if method.kind not in ("constructor", "initializer"):
            return set()
        owner = method.owner
        # Lombok can make fields final without a word on them.
        finals = owner.fields if "lombok" in self._file.words else owner.final_fields
        targets = (each.target for each in method.syntax.find(Assignment))
        fields = (t for t in targets if not (isinstance(t, Name) and locals_named(t, method)))
        return {_own_field(target) or target.text for target in fields} & finals

    def _host(self, method: Method) -> str:
        """Constructors and initializers all become constructors, which must set final fields."""
        code = method.syntax
        if method.kind not in ("constructor", "initializer"):
            return self._member(code)
        body = code.field("body") or (code if code.kind == "block" else code.children[-1])
        own = f"int{'[]' * (next(self._constructors))} {MARK}own"
        parameters = ", ".join([own, *self._parameters(code)])
        return f"\0{code.start}\0{MARK}({parameters}) {self._statement(body)}"

    def _member(self, code: Syntax) -> str:
        if isinstance(code, VariableDeclaration):
            return f"\0{code.start}\0{self._statement(code)}"
        if code.kind == "block":
            return self._statement(code)
        name, body, result = code.field("name"), code.field("body"), code.field("type")
        if code.kind != "method_declaration" or not (name and body and result):
            raise _unsupported(code)
        own = name.text if name.text in self._new_names else f"{MARK}{next(self._numbers)}"
        head = f"{'void' if result.kind == 'void_type' else 'int'} {own}"
        return (
            f"\0{code.start}\0{head}({', '.join(self._parameters(code))}) {self._statement(body)}"
        )

    def _parameters(self, function: Syntax) -> list[str]:
        listed = function.field("parameters")
        names = listed.find(Name) if listed else ()
        return [self._variable(name) for name in names if name.is_declaration]

    def _variable(self, name: Syntax) -> str:
        holder = next(each for each in name.ancestors() if each.kind != "variable_declarator")
        is_final = isinstance(holder, Declaration) and "final" in holder.keywords
        return f"{'final ' * (is_final or holder.kind == 'resource')}int {self._name(name)}"

    def _name(self, name: Syntax) -> str:
        if name.text == _UNNAMED:
            return f"{MARK}{next(self._numbers)}"
        self._names.add(name.text)
        return f"\0{name.start}\0{name.text}"

    def _statements(self, statements: Iterable[Syntax]) -> str:
        return " ".join(map(self._statement, statements))

    def _statement(self, code: Syntax | None) -> str:
        if code is None or code.kind == ";":
            return ";"
        if isinstance(code, VariableDeclaration):
            return f"{self._declaration(code)};"
        if code.kind in _JUMPS:
            return code.text
        if code.kind not in _STATEMENTS:
            raise _unsupported(code)
        return _STATEMENTS[code.kind](self, code)

    def _block(self, code: Syntax) -> str:
        return f"{{ {self._statements(code.children)} }}"

    def _evaluation(self, code: Syntax) -> str:
        [value] = code.children if code.kind == "expression_statement" else [code]
        if value.kind == "switch_expression":
            return self._switch(value)
        return f"{self._effect(value)};"

    def _effect(self, code: Syntax) -> str:
        value = self._value(code)
        return value if self._is_new_call(code) else f"{_VALUE}({value})"

    def _leave(self, code: Syntax) -> str:
        assert isinstance(code, Leave)
        keyword = code.kind.removesuffix("_statement")
        value = self._value(code.value) if code.value else ""
        wrapper = _FAILURE if keyword == "throw" else _VALUE
        return f"{keyword} {wrapper}({value});" if value else f"{keyword};"

    def _if(self, code: Syntax) -> str:
        otherwise = code.field("alternative")
        text = f"if ({self._test(code.children[0])}) {self._statement(code.field('consequence'))}"
        return f"{text} else {self._statement(otherwise)}" if otherwise else text

    def _loop(self, code: Syntax) -> str:
        condition, body = code.field("condition"), code.field("body")
        test = self._loop_test(condition) if condition else ""
        if code.kind == "do_statement":
            return f"do {self._statement(body)} while ({test});"
        if code.kind == "while_statement":
            return f"while ({test}) {self._statement(body)}"
        first = code.fields("init")
        if first and isinstance(first[0], VariableDeclaration):
            head = self._declaration(first[0])
        else:
            head = ", ".join(map(self._effect, first))
        updates = ", ".join(map(self._effect, code.fields("update")))
        return f"for ({head}; {test}; {updates}) {self._statement(body)}"

    def _declaration(self, code: VariableDeclaration) -> str:
        declarators = (
            self._name(each.name) + (f" = {self._value(each.value)}" if each.value else "")
            for each in code.declarators
        )
        return f"{'final ' * code.is_final}int {', '.join(declarators)}"

    def _loop_test(self, condition: Syntax) -> str:
        method = self._file.method_at(condition.start)
        assert method is not None
        is_literal = condition.unwrapped.kind in ("true", "false")
        if not is_literal and may_be_constant(condition, method):
            raise undecided(f"whether `{condition.unwrapped.text}` is a constant")
        return self._test(condition)

    def _for_each(self, code: Syntax) -> str:
        name, values = code.field("name"), code.field("value")
        assert name and values
        head = f"{self._variable(name)} : new int[] {{{self._value(values)}}}"
        return f"for ({head}) {self._statement(code.field('body'))}"

    def _labeled(self, code: Syntax) -> str:
        label, *statement = code.children
        return f"{label.text}: {self._statement(next(iter(statement), None))}"

    def _synchronized(self, code: Syntax) -> str:
        lock, body = code.children
        return f"synchronized ({_OBJECT}({self._value(lock)})) {self._statement(body)}"

    def _assert(self, code: Syntax) -> str:
        test, *detail = code.children
        return f"assert {' : '.join([self._test(test), *map(self._value, detail)])};"

    def _try(self, code: Syntax) -> str:
        listed = code.field("resources")
        resources = " ".join(map(self._resource, listed.children if listed else ()))
        text = f"try {{ {resources} {self._statement(code.field('body'))} }}"
        catches = [each for each in code.children if isinstance(each, Catch)]
        self._most_catches = max(self._most_catches, len(catches))
        for number, clause in enumerate(catches):
            text += f" catch ({_FAILURE}{number} {MARK}{next(self._numbers)})"
            body = self._statement(clause.field("body"))
            text += f" {{ {self._variable(clause.name)} = {_ANY}; {body} }}"
        last = code.children[-1]
        return f"{text} finally {self._block(last) if last.kind == 'finally_clause' else '{}'}"

    def _resource(self, code: Syntax) -> str:
        if (name := code.field("name")) and (value := code.field("value")):
            return f"{self._variable(name)} = {self._value(value)};"
        # A variable that stands as a resource must be as final as one that a lambda reads.
        return f"{_VALUE}((java.lang.Runnable) () -> {self._effect(code.children[0])});"

    def _switch(self, code: Syntax, gives_value: bool = False) -> str:
        selector, block = code.children
        labels = [part for case in block.children for part in case.children if _is_label(part)]
        choices = [choice for label in labels for choice in label.children]
        if any(each.kind in ("pattern", "guard", "null_literal") for each in choices):
            raise undecided("whether a switch on patterns covers all cases")
        has_default = any(not label.children for label in labels)
        is_qualified = bool(choices) and all(
            each.unwrapped.kind == "field_access" for each in choices
        )
        # On a sealed interface such a switch covers all cases, so that it may never complete.
        if is_qualified and not (
            has_default or gives_value or any(map(_surely_completes, block.children))
        ):
            raise undecided("whether a switch covers all cases")
        cases = [self._case(case, gives_value) for case in block.children]
        if gives_value and not has_default:
            arrow = " ->" if block.children[0].kind == "switch_rule" else ":"
            cases.append(f"default{arrow} throw null;")
        return f"switch ({self._reading([selector, *choices])}) {{ {' '.join(cases)} }}"

    def _case(self, code: Syntax, gives_value: bool) -> str:
        labels = [
            f"case {next(self._numbers)}" if part.children else "default"
            for part in code.children
            if _is_label(part)
        ]
        body = [part for part in code.children if not _is_label(part)]
        if code.kind != "switch_rule":
            return f"{': '.join(labels)}: {self._statements(body)}"
        if gives_value and body[0].kind == "expression_statement":
            return f"{labels[0]} -> {self._value(body[0].children[0])};"
        return f"{labels[0]} -> {{ {self._statements(body)} }}"

    def _test(self, code: Syntax) -> str:
        """Writes an expression as a `boolean`."""
        code = code.unwrapped
        if code.kind in ("true", "false"):
            return code.text
        if isinstance(code, Unary) and code.operator == "!":
            return f"!({self._test(code.operand)})"
        if isinstance(code, Binary) and is_logical(code):
            return f"({f' {code.operator} '.join(map(self._test, code.children))})"
        if code.kind == "ternary_expression":
            return "({} ? {} : {})".format(*map(self._test, code.children))
        if code.kind == "instanceof_expression" and (bound := _bindings(code)):
            subjects = [self._value(code.children[0]), *[_ANY] * (len(bound) - 1)]
            tests = (
                f"{_OBJECT}({subject}) instanceof java.lang.Integer {self._name(name)}"
                for subject, name in zip(subjects, bound, strict=True)
            )
            return f"({' && '.join(tests)})"
        return f"{_TRUTH}({self._value(code)})"

    def _value(self, code: Syntax) -> str:
        """Writes an expression as an `int`."""
        code = code.unwrapped
        return self._special(code) or self._reading(code.children)

    def _reading(self, parts: Sequence[Syntax]) -> str:
        values, pending = [], list(parts[::-1])
        while pending:
            if value := self._special(part := pending.pop()):
                values.append(value)
            else:
                pending += part.children[::-1]
        return f"{_VALUE}({', '.join(values)})"

    def _special(self, code: Syntax) -> str:
        """Writes what is more than its parts read in their order; else the answer is empty."""
        if isinstance(code, Name):
            # The grammar takes some variables for types, as in `(a) + b`, so types count too.
            is_read = code.role in ("variable", "type") and not code.is_qualified
            return f"{_VALUE}({self._name(code)})" if is_read else _ANY
        if is_logical(code) or (code.kind == "instanceof_expression" and _bindings(code)):
            return f"({self._test(code)} ? {_ANY} : {_ANY})"
        if code.kind == "ternary_expression":
            test, one, other = code.children
            return f"({self._test(test)} ? {self._value(one)} : {self._value(other)})"
        if isinstance(code, Assignment):
            operator = "=" if code.operator == "=" else "+="
            return self._assignment(code.target, operator, [code.value])
        if code.kind == "update_expression":
            return self._assignment(code.children[0].unwrapped, "+=", [])
        if code.kind == "switch_expression":
            return f"({self._switch(code, gives_value=True)})"
        if isinstance(code, Lambda):
            return self._lambda(code)
        if isinstance(code, TypeBody) and isinstance(code.owner, Creation):
            members = " ".join(map(self._member, code.members))
            return f"{_VALUE}(new java.lang.Object() {{ {members} }})"
        if isinstance(code, Call) and self._is_new_call(code):
            return f"{code.name.text}({', '.join(map(self._value, code.arguments))})"
        return ""

    def _is_new_call(self, code: Syntax) -> bool:
        return isinstance(code, Call) and not code.receiver and code.name.text in self._new_names

    def _assignment(self, target: Syntax, operator: str, values: list[Syntax]) -> str:
        if isinstance(target, Name):
            return f"({self._name(target)} {operator} {self._reading(values)})"
        if (field := _own_field(target)) in self._finals:
            return f"(this.{field} {operator} {self._reading(values)})"
        return self._reading([target, *values])

    def _lambda(self, code: Lambda) -> str:
        parameters = " ".join(f"{each} = {_ANY};" for each in self._parameters(code))
        body = code.body
        statements = self._block(body) if body.kind == "block" else f"{self._effect(body)};"
        gives_value = any(each.value for each in _own_returns(code))
        kind = "java.util.function.IntSupplier" if gives_value else "java.lang.Runnable"
        return f"{_VALUE}(({kind}) () -> {{ {parameters} {statements} }})"


_STATEMENTS: dict[str, Callable[[_Writer, Syntax], str]] = {
    **dict.fromkeys(("block", "constructor_body"), _Writer._block),
    **dict.fromkeys(("expression_statement", "switch_expression"), _Writer._evaluation),
    "explicit_constructor_invocation": _Writer._evaluation,
    **dict.fromkeys(Leave.KINDS, _Writer._leave),
    **dict.fromkeys(("while_statement", "do_statement", "for_statement"), _Writer._loop),
    **dict.fromkeys(("try_statement", "try_with_resources_statement"), _Writer._try),
    "if_statement": _Writer._if,
    "enhanced_for_statement": _Writer._for_each,
    "labeled_statement": _Writer._labeled,
    "synchronized_statement": _Writer._synchronized,
    "assert_statement": _Writer._assert,
}


def is_logical(code: Syntax) -> bool:
    return isinstance(code, Binary | Unary) and code.operator in ("&&", "||", "!")


def _is_label(code: Syntax) -> bool:
    return code.kind == "switch_label"


def _surely_completes(case: Syntax) -> bool:
    last = case.children[-1]
    if case.kind == "switch_rule" and last.kind == "expression_statement":
        return True
    last = last.children[-1] if last.kind == "block" and last.children else last
    return last.kind == "break_statement" and not last.children


def _bindings(test: Syntax) -> list[Name]:
    return [name for part in test.children[1:] for name in part.find(Name) if name.is_declaration]


def _own_field(target: Syntax) -> str:
    """Gives `name` for `this.name`."""
    is_own = target.kind == "field_access" and target.children[0].kind == "this"
    return target.children[-1].text if is_own else ""


def _own_returns(function: Lambda) -> Iterator[Leave]:
    for leave in function.find(Leave):
        if leave.kind == "return_statement" and leave.enclosing_function == function:
            yield leave


def _unsupported(code: Syntax) -> RefusalError:
    return undecided(f"what its {code.kind.replace('_', ' ')} needs")
