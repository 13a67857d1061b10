"""Finds the other places in a class where a span's new method could be called instead."""

from collections.abc import Iterable, Iterator

from cleave.analysis.flow import flows
from cleave.analysis.spans.model import Span
from cleave.analysis.spans.runs import Run
from cleave.analysis.spans.verdicts import judge
from cleave.java import lexer
from cleave.java.model import JavaFile, Method, TooComplexError
from cleave.java.syntax import Lambda, MethodReference, Name, Syntax, TypeBody

# Next to these a name may mean something other than the variable.
_OTHER_MEANINGS = frozenset({"case", "class", "break", "continue", "::", "@"})


def duplicates(file: JavaFile, span: Span) -> tuple[Span, ...]:
    """Runs that equal the span up to the names of its variables, and are as safe to extract."""
    return duplicates_in((m for m in file.methods if m.owner is span.method.owner), span)


def duplicates_in(methods: Iterable[Method], span: Span) -> tuple[Span, ...]:
    """Finds them in methods of the span's class, which may be those of another version of it."""
    if span.shape not in ("plain", "returning", "guard") or not _is_self_contained(span):
        return ()
    wanted, comments, found = _form(span), set(lexer.comments(span.text)), [span]
    local = {variable.name for variable in span.method.body.variables}
    words = {token for token in lexer.tokens(span.text) if token not in local}
    for method in methods:
        if all(word in method.text for word in words):
            for other in _alike(method, span):
                nearby = (known for known in found if known.method is method)
                is_apart = all(other.end <= n.start or n.end <= other.start for n in nearby)
                if (
                    is_apart
                    and _is_self_contained(other)
                    and _form(other) == wanted
                    and comments.issuperset(lexer.comments(other.text))
                ):
                    found.append(other)
    return tuple(found[1:])


def renamings(duplicate: Span, span: Span) -> dict[str, str]:
    """What the span calls each variable of its duplicate."""
    return dict(zip(_variable_names(duplicate), _variable_names(span), strict=True))


def _variable_names(span: Span) -> list[str]:
    body = span.method.body
    variables = [*body.among(span.inputs | span.scratch), *filter(span.declares, body.variables)]
    return list(dict.fromkeys(variable.name for variable in variables))


def _alike(method: Method, span: Span) -> Iterator[Span]:
    """The extractable runs whose statements are of the same kinds."""
    kinds = [statement.kind for statement in span.statements]
    try:
        blocks = list(flows(method))
    except TooComplexError:
        return
    for flow in blocks:
        own = [statement.kind for statement in flow.block.statements]
        for first in range(len(own)):
            if own[first : first + len(kinds)] == kinds:
                run = Run.of(method, flow, first, first + len(kinds) - 1)
                if isinstance(verdict := judge(run), Span):
                    yield verdict


def _is_self_contained(span: Span) -> bool:
    """Its meaning rests on no type that is inferred, or that only its own method declares."""
    variables = span.method.body.among(span.inputs | span.outputs | span.scratch | span.redeclared)
    written = " ".join([span.text, span.result_type, *(variable.type for variable in variables)])
    generics = {lexer.type_parameter_name(parameter) for parameter in span.method.type_parameters}
    is_typed = all(variable.type for variable in variables) and bool(span.result_type)
    return (
        is_typed
        and not span.kept
        and not has_identity(span.method, range(span.start, span.end))
        and generics.isdisjoint(lexer.tokens(written))
    )


def has_identity(method: Method, code: range) -> bool:
    """Tells whether it declares a class or a function object, of which no copy is the same."""
    nodes = method.syntax.find(Syntax, code)
    return any(isinstance(node, Lambda | MethodReference | TypeBody) for node in nodes)


def _form(span: Span) -> object:
    """Equal for two spans exactly when one method can stand for both."""
    body, tokens = span.method.body, lexer.tokens(span.text)
    outer = body.among(span.inputs | span.scratch)
    names, used = _variable_names(span), span.method.syntax.find(Name, range(span.start, span.end))
    others = {name.text for name in used if name.role in ("type", "label")}
    may_rename = _OTHER_MEANINGS.isdisjoint(tokens) and others.isdisjoint(names)
    aliases = {name: index if may_rename else name for index, name in enumerate(names)}
    return (
        span.shape,
        len(names),
        [
            token if before == "." or after == "(" else aliases.get(token, token)
            for before, token, after in zip(["", *tokens], tokens, [*tokens[1:], ""], strict=False)
        ],
        [(aliases[v.name], lexer.tokens(v.type), bool(v.bit & span.inputs)) for v in outer],
        [aliases.get(variable.name, variable.name) for variable in span.results],
        lexer.tokens(span.result_type),
        [jump.exit == span.leaves_by for jump in span.jumps],
    )
