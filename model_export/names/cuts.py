"""Cuts such as plans make: drawn from a clone, shown on a sheet, and found again by position."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from pathlib import Path
from random import Random
from typing import NamedTuple

from cleave.analysis.cognitive import cognitive_complexity
from cleave.analysis.spans.candidates import candidates, conditions
from cleave.analysis.spans.model import Span
from cleave.java.model import Method, TooComplexError
from cleave.java.outline import parse
from cleave.models.names.passages import comment_above
from cleave.planning.prices import accepted_spans, disjoint
from cleave.planning.suggestions import weighed_spans
from model_export.corpus.sources import shuffled_files
from model_export.mining.positions import BLOB_DIGITS, Row, indexed_files
from model_export.repositories import Repository
from model_export.reviews.sheets import call_of

_HOST_LINES = range(22, 160)
_LEAST_COMPLEXITY = 9
_HOSTS_PER_FILE, _CUTS_PER_HOST = 3, 3
_LEAST_GAIN = 2
_MOST_CHARACTERS = 1_600


class Cut(NamedTuple):
    span: Span
    rows: list[Row]


def drawn_cuts(repository: Repository, random: Random) -> Iterator[tuple[tuple[object, ...], Span]]:
    """Each with its values of `PLACE`. A file gives few, since its methods are often alike."""
    for blob, text in shuffled_files(repository, random):
        if text.count("if") + text.count("for") >= _LEAST_COMPLEXITY:
            hosts = [m for m in parse(text).methods if m.last_line - m.first_line in _HOST_LINES]
            for host in random.sample(hosts, min(len(hosts), _HOSTS_PER_FILE)):
                for span in _likeliest_cuts(host):
                    yield (repository.name, blob[:BLOB_DIGITS], span.start, span.end), span


def _likeliest_cuts(host: Method) -> list[Span]:
    """They do not overlap. A guard is left out, as rules word its name."""
    try:
        if cognitive_complexity(host) < _LEAST_COMPLEXITY:
            return []
        accepted = accepted_spans(host, weighed_spans([host])[0])
    except TooComplexError:
        return []
    wanted = [
        (span, chance)
        for span, chance in accepted
        if span.shape != "guard"
        and span.gain >= _LEAST_GAIN
        and span.end - span.start <= _MOST_CHARACTERS
    ]
    return disjoint(wanted)[:_CUTS_PER_HOST]


def shown(span: Span) -> str:
    """Two lines: the host, the statement around the cut and its call; and then its code."""
    method, source = span.method, span.method.source
    owner = max(
        (s.first_line for s in method.body.statements() if s.start < span.start < s.end), default=0
    )
    around = source.line(owner).strip() if owner and not span.is_expression else ""
    last = span.last_line + 3 * span.is_expression
    code = " ".join(
        f"{line} ¶" if "//" in line else line
        for line in (source.line(n).strip() for n in range(span.first_line, last + 1))
    )
    told = f"{comment_above(method, span.first_line)} ¶ {code}".removeprefix(" ¶ ")
    return f"{method.owner.name}.{method.name} | {around} | {call_of(span)}\n{told}\n"


def indexed_cuts(clones: Path, index: Path) -> Iterator[Cut]:
    return cuts_in(indexed_files(clones, index))


def cuts_in(files: Iterable[tuple[Row, str]]) -> Iterator[Cut]:
    """The rows are sorted. A cut that can no longer be made is passed over."""
    for text, listed in groupby(files, lambda each: each[1]):
        wanted: dict[tuple[int, int], list[Row]] = {}
        for row, _ in listed:
            wanted.setdefault((int(row["start"]), int(row["end"])), []).append(row)
        for method in parse(text).methods:
            if any(method.start < start < method.end for start, _ in wanted):
                for span in candidates(method) + conditions(method):
                    if rows := wanted.pop((span.start, span.end), None):
                        yield Cut(span, rows)
