"""The flow rules of `if`, loops, labels and jumps (JLS 14.9 and 14.12 to 14.17)."""

from tree_sitter import Node

from cleave.java.body import Block, Jump
from cleave.java.effects import FALSE, NORMAL, NOTHING, TRUE, Effect, Exit, leaving
from cleave.java.grammar import part, parts, unwrapped
from cleave.java.walk import constants, locals_
from cleave.java.walk.expressions import Condition
from cleave.java.walk.state import Walk
from cleave.java.walk.statements import Statements

_FOREVER = Condition(leaving(TRUE), [], [])


def if_statement(statements: Statements, node: Node) -> Effect:
    walk = statements.walk
    walk.branch("else-if" if node.start_byte == walk.else_if else "if", node)
    test = _summed_up_condition(statements, parts(part(node, "condition"))[0])
    then = statements.nested_block("then", part(node, "consequence"), test.if_true)
    then.entry |= test.effect.exits[TRUE]
    otherwise = NOTHING
    if alternative := node.child_by_field_name("alternative"):
        block = _else(statements, alternative, test)
        block.entry |= test.effect.exits[FALSE]
        otherwise = block.effect
    if (NORMAL in then.effect.exits) != (NORMAL in otherwise.exits):
        walk.enter(test.if_true if NORMAL in then.effect.exits else test.if_false)
    return test.effect.then(then.effect, TRUE).then(otherwise, FALSE)


def _summed_up_condition(statements: Statements, node: Node) -> Condition:
    statement, summary = statements.walk.statement, statements.walk.summary("condition", node)
    test = statements.expressions.condition(node)
    summary.effect, summary.next_variable = test.effect, len(statements.walk.variables)
    summary.mentions, summary.writes = statement.mentions, statement.writes
    summary.tied, summary.anchor = statement.tied, statement.anchor
    statement.condition = summary
    return test


def _else(statements: Statements, node: Node, test: Condition) -> Block:
    if node.type == "if_statement":
        statements.walk.else_if = node.start_byte
        return statements.block("else-if", node, test.if_false)
    keyword = node.prev_sibling
    while keyword and keyword.is_extra:
        keyword = keyword.prev_sibling
    statements.walk.branch("else", keyword or node)
    return statements.nested_block("else", node, test.if_false)


def while_statement(statements: Statements, node: Node) -> Effect:
    """Also a `for` statement, which is a `while` with more parts."""
    walk, expressions = statements.walk, statements.expressions
    walk.branch("loop", node)
    walk.nesting += 1
    scope = walk.open_scope()
    start = NOTHING
    for init in node.children_by_field_name("init"):
        declares = init.type == "local_variable_declaration"
        step = locals_.variables(statements, init) if declares else expressions.effect(init)
        start = start.then(step)
    test = _loop_condition(statements, node)
    walk.enter(test.if_true)
    update = expressions.effect(*node.children_by_field_name("update"))
    body = _loop_body(statements, node)
    walk.close_scope(scope)
    walk.nesting -= 1
    _introduce_bindings(statements, test, body)
    return start.then(_close_loop(node, start, test.effect, body, update))


def for_each_statement(statements: Statements, node: Node) -> Effect:
    walk = statements.walk
    walk.branch("loop", node)
    walk.nesting += 1
    start = statements.expressions.effect(part(node, "value"))
    scope = walk.open_scope()
    element = locals_.declare(statements, node, node)
    body = _loop_body(statements, node)
    walk.close_scope(scope)
    walk.nesting -= 1
    head = Effect(0, {TRUE: element.bit, FALSE: 0})
    return start.then(_close_loop(node, start, head, body, NOTHING))


def do_statement(statements: Statements, node: Node) -> Effect:
    statements.walk.branch("loop", node)
    stop, skip = _loop_exits(node)
    statements.walk.nesting += 1
    body = _loop_body(statements, node)
    test = _loop_condition(statements, node)
    statements.walk.nesting -= 1
    _introduce_bindings(statements, test, body)
    loop = body.effect.catching(skip).then(test.effect).without(TRUE).catching(FALSE).catching(stop)
    again = test.effect.then(loop, TRUE).catching(FALSE)
    body.sequels = {NORMAL: again, skip: again, stop: NOTHING}
    return loop


def _loop_condition(statements: Statements, loop: Node) -> Condition:
    node = loop.child_by_field_name("condition")
    if node is None or unwrapped(node).type == "true":
        return _FOREVER
    if unwrapped(node).type != "false" and _may_be_endless(statements.walk, loop, node):
        statements.walk.statement.anchor = "has a loop that may be endless, by a constant"
    return statements.expressions.condition(node)


def _may_be_endless(walk: Walk, loop: Node, condition: Node) -> bool:
    """A wrong guess mostly fails to compile. But a lambda that never completes fits other
    overloads, and a branch that never does brings pattern variables into scope."""
    constancy = constants.constancy(walk, walk.view(condition))
    if constancy != constants.Constancy.UNLIKELY:
        return bool(constancy)
    block = loop.parent
    is_followed = block is not None and block.type == "block" and parts(block)[-1] != loop
    return bool(walk.function or walk.bindings) and not is_followed


def _loop_exits(loop: Node) -> tuple[Exit, Exit]:
    return Exit("break", loop.start_byte), Exit("continue", loop.start_byte)


def _loop_body(statements: Statements, loop: Node) -> Block:
    stop, skip = _loop_exits(loop)
    with statements.targeting({"break": stop, "continue": skip}):
        body = statements.block("loop", part(loop, "body"))
    body.finish = skip
    return body


def _close_loop(node: Node, start: Effect, head: Effect, body: Block, update: Effect) -> Effect:
    """One round stands for all: a later one only finds more variables assigned."""
    stop, skip = _loop_exits(node)
    one_round = body.effect.catching(skip).then(update).without(NORMAL)
    loop = head.then(one_round, TRUE).catching(FALSE).catching(stop)
    again = update.then(loop)
    body.sequels = {NORMAL: again, skip: again, stop: NOTHING}
    body.entry |= start.exits[NORMAL] | head.exits[TRUE]
    return loop


def _introduce_bindings(statements: Statements, test: Condition, body: Block) -> None:
    statements.walk.binds_after_a_loop |= bool(test.if_false)
    if not any(way.kind == "break" for way in body.effect.exits):
        statements.walk.enter(test.if_false)


def labeled_statement(statements: Statements, node: Node) -> Effect:
    label, inner = statements.walk.text(parts(node)[0]), node.children[-1]
    loop = inner
    while loop.type == "labeled_statement":
        loop = loop.children[-1]
    stop = Exit("break", node.start_byte)
    with statements.targeting({f"break {label}": stop, f"continue {label}": _loop_exits(loop)[1]}):
        if inner.type == "block":
            block = statements.block("labeled", inner)
        else:  # without a scope of its own, since pattern bindings pass through a label
            block = statements.sequence("labeled", [inner], inner.start_byte, inner.end_byte)
            block.bare = True
    block.sequels, block.finish = {stop: NOTHING}, stop
    return block.effect.catching(stop)


def break_or_continue(statements: Statements, node: Node) -> Effect:
    walk = statements.walk
    words = [node.children[0].type, *(walk.text(label) for label in parts(node))]
    if len(words) > 1:
        walk.branch("labeled-jump", node)
    return _jump(statements, statements.targets.get(" ".join(words)), "")


def return_statement(statements: Statements, node: Node) -> Effect:
    walk, values = statements.walk, parts(node)
    way = Exit("return" if values else "return-void", walk.function)
    type_ = walk.method.result_type if values and not walk.function else ""
    return statements.expressions.effect(*values).then(_jump(statements, way, type_))


def yield_statement(statements: Statements, node: Node) -> Effect:
    value = statements.expressions.effect(*parts(node))
    if "yield" not in statements.targets:  # before Java 14, `yield(x);` called a method
        return value
    return value.then(_jump(statements, statements.targets["yield"], statements.yield_type))


def _jump(statements: Statements, way: Exit | None, type_: str) -> Effect:
    walk = statements.walk
    if way is None:
        walk.statement.anchor = "holds a jump that has no target"
        return NOTHING
    walk.jumps.append(Jump(way, walk.statement, type_, walk.guarded_from))
    return leaving(way)


def block_statement(statements: Statements, node: Node) -> Effect:
    return statements.block("block", node).effect


def synchronized_statement(statements: Statements, node: Node) -> Effect:
    lock = statements.expressions.effect(parts(node)[0])
    block = statements.block("synchronized", part(node, "body"))
    block.entry |= lock.exits[NORMAL]
    return lock.then(block.effect)


def assert_statement(statements: Statements, node: Node) -> Effect:
    """Assertions may be off, so nothing is definitely assigned by one."""
    return Effect(statements.expressions.effect(*parts(node)).exposed, NOTHING.exits)


def constructor_call(statements: Statements, node: Node) -> Effect:
    if not statements.walk.function:
        statements.walk.prologue_end = node.end_byte
    return statements.expressions.effect(*parts(node))
