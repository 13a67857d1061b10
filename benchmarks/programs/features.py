"""What a program may hold besides control flow, and whether a span has to do with it."""

from collections.abc import Callable
from typing import NamedTuple

from benchmarks.programs import constructs
from benchmarks.programs.statements import Construct
from cleave.analysis.spans.model import Span
from cleave.java.syntax import Creation, Lambda, Name, Syntax


class Feature(NamedTuple):
    constructs: tuple[Construct, ...]
    touches: Callable[[Span], bool]


def _nodes(span: Span) -> list[Syntax]:
    return list(span.method.syntax.find(Syntax, range(span.start, span.end)))


def _around(span: Span) -> list[Syntax]:
    return list(span.method.syntax.at(span.start, span.end).ancestors())


def _names(span: Span) -> set[str]:
    return {name.text for name in span.method.syntax.find(Name, range(span.start, span.end))}


def _class_in_lambda(is_class: Callable[[Syntax], bool]) -> Callable[[Span], bool]:
    """The span holds such a class, or lies in one."""
    return lambda span: any(
        is_class(node) and any(isinstance(outer, Lambda) for outer in node.ancestors())
        for node in (*_nodes(span), *_around(span))
    )


def _has_wildcard(span: Span) -> bool:
    """It writes a wildcard, or uses a variable whose type is, or was captured from, one."""
    is_written = any(node.kind == "wildcard" for node in _nodes(span))
    return is_written or any(name.endswith(constructs.WILD_SUFFIX) for name in _names(span))


def _is_copy(span: Span) -> bool:
    labels = (node.children[0] for node in _around(span) if node.kind == "labeled_statement")
    return any(label.text.startswith(constructs.COPY_LABEL) for label in labels)


INHERITANCE, NON_ASCII, DUPLICATES = "inheritance", "non-ascii-names", "duplicates"
FEATURES = {
    "anonymous-classes": Feature(
        (constructs.anonymous_class,),
        _class_in_lambda(lambda node: isinstance(node, Creation) and node.is_anonymous),
    ),
    "local-classes": Feature(
        (constructs.local_class,), _class_in_lambda(lambda node: node.kind == "class_declaration")
    ),
    "overloads": Feature(
        (constructs.overload, constructs.overloaded_call, constructs.constant_overload),
        lambda span: bool(_names(span) & {"pick", "pair", "supply"}),
    ),
    INHERITANCE: Feature(
        (constructs.member_use, constructs.hidden_field),
        lambda span: bool(_names(span) & {"greet", "step", "level"}),
    ),
    "wildcards": Feature((constructs.wildcard, constructs.capture) * 2, _has_wildcard),
    "text-blocks": Feature((constructs.text_block,), lambda span: '"""' in span.text),
    NON_ASCII: Feature(
        (constructs.foreign_type,), lambda span: not "".join(_names(span)).isascii()
    ),
    DUPLICATES: Feature((), _is_copy),
}
