"""Pairs of a Javadoc's first sentence and its method, filtered as CodeSearchNet's are."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from cleave.analysis.routines import is_object_contract, is_test
from cleave.java.model import Method
from cleave.java.words import subtokens
from cleave.models.search.features import Terms, read_method, summary_of

_FEWEST_WORDS = 3
_FEWEST_LINES = 3


class Example(NamedTuple):
    query: str
    method: Terms


def documented(methods: Iterable[Method]) -> Iterator[Example]:
    for method in filter(_is_worth_finding, methods):
        summary = summary_of(method)
        if len(subtokens(summary)) >= _FEWEST_WORDS and "non-Javadoc" not in summary:
            yield Example(summary, read_method(method))


def _is_worth_finding(method: Method) -> bool:
    standard = is_object_contract(method) or method.name == "toString"
    return (
        method.kind == "method"
        and bool(method.preamble.comments)
        and method.last_line - method.first_line + 1 >= _FEWEST_LINES
        and not (standard or is_test(method))
    )
