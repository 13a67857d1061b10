"""Methods whose statements have known origins: another method's, or woven in from afar."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from random import Random
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cleave.analysis.metrics import code_lines
from cleave.java.model import Method, TooComplexError
from cleave.java.outline import parse
from cleave.models.intents.features import fold
from model_export.corpus.matching import Controls
from model_export.mining.cases import Case

OWN, FOREIGN = 0, -1
"""Origins. Each inlined or extracted method has a positive one."""
FEWEST_STATEMENTS = 4
_LARGEST_HOST = 60


class Example(NamedTuple):
    rows: NDArray[np.int16]
    origins: NDArray[np.int8]


class WovenPair(NamedTuple):
    woven: Method
    """It is made for the encoder to read, and need not compile."""
    origin_of_line: list[int]
    plain: Method
    """Of the same length."""


def example_of(method: Method, origin_of_line: Sequence[int]) -> Example | None:
    try:
        statements, rows = fold(method)
    except TooComplexError:
        return None
    origins = [origin_of_line[s.first_line - method.first_line] for s in statements]
    return Example(rows, np.array(origins, np.int8))


def from_cases(cases: Iterable[Case]) -> Iterator[Example]:
    """One for each host, with an origin for each method that came out of it or went into it."""
    spans = defaultdict(list)
    for case in cases:
        spans[case.host].append(case)
    for host, own in spans.items():
        origins = [OWN] * len(_split(host))
        outer_first = sorted(own, key=lambda case: case.span_first - case.span_last)
        for origin, case in enumerate(outer_first[:100], 1):
            first, last = case.span
            origins[first - 1 : last] = [origin] * (last - first + 1)
        method = own[0].method()
        if method and (example := example_of(method, origins)) and len(set(example.origins)) > 1:
            yield example


def woven_pairs(methods: Sequence[Method], count: int, random: Random) -> Iterator[WovenPair]:
    """At most that many. A donor is from another file, and no larger than its host."""
    sizable = [method for method in methods if size_of(method) >= FEWEST_STATEMENTS]
    hosts = [method for method in sizable if size_of(method) <= _LARGEST_HOST]
    controls = Controls(((code_lines(method.text), method) for method in sizable), random)
    for _ in range(min(len(hosts) // 4, count)):
        donor, host = sorted(random.sample(hosts, 2), key=size_of)
        lines, origins = zip(*_weave(host, donor, random), strict=True)
        parsed = parse("class Host { " + "\n".join(lines) + " }").methods
        usable = parsed and FOREIGN in origins and donor.source is not host.source
        if usable and (plain := controls.take(code_lines(parsed[0].text))):
            yield WovenPair(parsed[0], list(origins), plain)


def size_of(method: Method) -> int:
    return sum(1 for _ in method.body.statements())


def _weave(host: Method, donor: Method, random: Random) -> list[tuple[str, int]]:
    """The donor's statements, but for a last `return`, spread among the host's in their order."""
    guests = [s for s in donor.body.block.statements if s.kind != "return_statement"]
    ends = [s.last_line - host.first_line + 1 for s in host.body.block.statements[:-1]]
    opening = host.source.line_at(host.body.block.start) - host.first_line + 1
    places = sorted(random.choices([opening, *ends], k=len(guests)))
    lines = [(line, OWN) for line in _split(host.text)]
    for place, guest in zip(places[::-1], guests[::-1], strict=True):
        code = donor.source.slice(guest.start, guest.end)
        lines[place:place] = [(line, FOREIGN) for line in _split(code)]
    return lines


def _split(code: str) -> list[str]:
    return re.split(r"\r\n?|\n", code)
