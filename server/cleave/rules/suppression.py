"""The comments and annotations by which a method or class, or what holds it, silences rules."""

import re
from collections.abc import Iterator
from difflib import get_close_matches
from itertools import takewhile

from cleave.java.classes import JavaClass
from cleave.java.model import Method
from cleave.java.syntax import Declaration, Syntax, TypeBody
from cleave.rules.catalog import CATALOG, RULES

_IGNORE = re.compile(r"(?m)^[\s/*]*cleave:ignore(?![\w-])[ \t:\[]*((?:[\w-]+[ \t,]*)*)")
_LINE_MARK = re.compile(r"\b(NOSONAR|NOPMD)\b")
_WARNINGS = dict.fromkeys(("cleave", "all", "PMD"), RULES) | {
    name: frozenset({rule.id}) for rule in CATALOG for name in (f"cleave:{rule.id}", *rule.aliases)
}
_OTHER_NAMES = [
    name.lower().replace("-", "")
    for rule in CATALOG
    for name in (rule.id, rule.threshold.key, *rule.aliases)
]


def suppressed(subject: Method | JavaClass) -> frozenset[str]:
    if any(map(_LINE_MARK.search, _own_comments(subject))):
        return RULES
    rules: set[str] = set()
    for marked in (subject.syntax, *filter(_can_be_marked, subject.syntax.ancestors())):
        for comment in marked.heading_comments:
            rules.update(_ignored(comment))
        for annotation in marked.annotations if isinstance(marked, Declaration) else ():
            if annotation.simple_name == "SuppressWarnings":
                rules.update(*(_WARNINGS.get(warning, ()) for warning in annotation.strings))
    return frozenset(rules)


def _own_comments(subject: Method | JavaClass) -> Iterator[str]:
    """Those that head it, or share a line with its name, where Sonar and PMD report it."""
    yield from subject.syntax.heading_comments
    file = subject.file if isinstance(subject, JavaClass) else subject
    source = file.source
    line = source.line_at(subject.name_start)
    if _LINE_MARK.search(source.line(line)):  # spares a search of the whole file
        on_line = range(source.line_start(line), source.line_start(line + 1))
        yield from (comment.text for comment in file.scopes.root.comments(on_line))


def _can_be_marked(holder: Syntax) -> bool:
    """It is a declaration or an initializer."""
    if holder.kind == "block":
        return isinstance(holder.parent, TypeBody)
    return isinstance(holder, Declaration) or holder.kind == "static_initializer"


def _ignored(comment: str) -> frozenset[str]:
    """Free text may follow the rules. A misspelt rule silences nothing, rather than all."""
    found = _IGNORE.search(comment) if "cleave:ignore" in comment else None
    if found is None:
        return frozenset()
    words = list(takewhile("because".__ne__, re.findall(r"[\w-]+", found[1].lower())))
    return RULES.intersection(words) if words and _names_rules(words) else RULES


def _names_rules(words: list[str]) -> bool:
    """They begin much like a rule, or are one word from what a rule or its threshold is called."""
    is_part = len(words) == 1 and any(words[0].replace("-", "") in name for name in _OTHER_NAMES)
    return is_part or bool(get_close_matches(words[0], RULES, n=1))
