"""The comments and annotations by which a method, or what holds it, silences rules."""

import re
from difflib import get_close_matches

from cleave.java.model import Method
from cleave.java.syntax import Declaration, Syntax, TypeBody
from cleave.rules.catalog import CATALOG, RULES

_IGNORE = re.compile(r"(?m)^[\s/*]*cleave:ignore(?![\w-])[ \t:\[]*((?:[\w-]+[ \t,]*)*)")
_WARNINGS = {"cleave": RULES} | {
    name: frozenset({rule.id}) for rule in CATALOG for name in (f"cleave:{rule.id}", *rule.aliases)
}


def suppressed(method: Method) -> frozenset[str]:
    rules: set[str] = set()
    for marked in (method.syntax, *filter(_can_be_marked, method.syntax.ancestors())):
        for comment in marked.heading_comments:
            rules.update(_ignored(comment))
        for annotation in marked.annotations if isinstance(marked, Declaration) else ():
            if annotation.simple_name == "SuppressWarnings":
                rules.update(*(_WARNINGS.get(warning, ()) for warning in annotation.strings))
    return frozenset(rules)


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
    words = re.findall(r"[\w-]+", found[1])
    names_rules = words and get_close_matches(words[0], RULES, n=1)
    return RULES.intersection(words) if names_rules else RULES
