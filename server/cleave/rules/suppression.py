"""The comments and annotations by which a method, or what holds it, silences rules."""

import re
from collections.abc import Iterator
from difflib import get_close_matches

from cleave.java.model import JavaFile, Method, Preamble, TypeDeclaration
from cleave.rules.model import RULES, Rule

_IGNORE = re.compile(r"(?m)^[\s/*]*cleave:ignore(?![\w-])[ \t:\[]*((?:[\w-]+[ \t,]*)*)")
_SUPPRESS_WARNINGS = re.compile(r"@\s*(?:java\.lang\.)?SuppressWarnings\b")
_WARNINGS: dict[str, frozenset[Rule]] = {
    "cleave": RULES,
    **{f"cleave:{rule}": frozenset({rule}) for rule in RULES},
    **dict.fromkeys(
        ("java:S3776", "squid:S3776", "PMD.CognitiveComplexity"), frozenset({"complex-method"})
    ),
}


def suppressed(method: Method, file: JavaFile) -> frozenset[Rule]:
    rules: set[Rule] = set()
    for preamble in _preambles(method, file):
        for comment in preamble.comments:
            rules.update(_ignored(comment))
        for annotation in filter(_SUPPRESS_WARNINGS.match, preamble.annotations):
            for warning in re.findall(r'"([^"]*)"', annotation):
                rules.update(_WARNINGS.get(warning, ()))
    return frozenset(rules)


def _preambles(method: Method, file: JavaFile) -> Iterator[Preamble]:
    yield method.preamble
    owner: TypeDeclaration | None = method.owner
    while owner:
        yield owner.preamble
        owner = owner.outer
    if method.owner.outer:
        yield from (m.preamble for m in file.methods if m.start < method.start < m.end)


def _ignored(comment: str) -> frozenset[Rule]:
    """Free text may follow the rules. A misspelt rule silences nothing, rather than all."""
    found = _IGNORE.search(comment)
    if found is None:
        return frozenset()
    words = re.findall(r"[\w-]+", found[1])
    names_rules = words and get_close_matches(words[0], RULES, n=1)
    return RULES.intersection(words) if names_rules else RULES
