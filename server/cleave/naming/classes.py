"""Names a new class by what its members are about, and by what they do to it."""

from collections import Counter
from collections.abc import Iterator, Sequence

from cleave.analysis.classes import is_accessor, is_constant
from cleave.java.classes import JavaClass, Member
from cleave.java.words import subtokens
from cleave.naming.nouns import VAGUE
from cleave.naming.verbs import LINKS, Words, is_verb, object_of

_ROLES = {
    verb: role
    for role, verbs in {
        "factory": "create make new",
        "builder": "build",
        "converter": "convert to from",
        "validator": "validate verify check ensure assert",
        "parser": "parse",
        "reader": "read",
        "writer": "write append",
        "loader": "load",
        "finder": "find search lookup locate",
        "resolver": "resolve determine",
        "calculator": "calculate compute calc",
        "generator": "generate",
        "formatter": "format",
        "printer": "print dump",
        "renderer": "render draw paint",
        "sender": "send",
        "notifier": "notify fire",
        "registry": "register unregister deregister",
        "handler": "handle on",
        "processor": "process",
        "executor": "execute",
        "configurer": "configure setup",
        "initializer": "init initialize",
        "serializer": "serialize deserialize",
        "store": "save store persist",
        "cleaner": "clean cleanup purge delete",
        "logger": "log",
        "copier": "copy",
        "extractor": "extract",
        "collector": "collect",
        "scheduler": "schedule",
        "encoder": "encode",
        "decoder": "decode",
        "merger": "merge",
        "updater": "update",
        "fetcher": "fetch",
        "evaluator": "evaluate eval",
        "translator": "translate",
        "transformer": "transform",
        "installer": "install",
        "scanner": "scan",
        "matcher": "match matches",
        "comparer": "compare",
        "reporter": "report",
        "publisher": "publish",
        "exporter": "export",
        "importer": "import",
    }.items()
    for verb in verbs.split()
}
_FILLERS = LINKS | VAGUE | {"all", "internal", "impl", "default", "abstract", "base", "needed"}
_LEAST_SHARE_OF_A_ROLE = 0.4
_LEAST_MARKING = 0.3
_MOST_NAMES = 3


def class_names(methods: Sequence[Member], fields: Sequence[Member]) -> tuple[str, ...]:
    """Gives one to three names that the file does not use, best first."""
    host = methods[0].owner
    topics, roles = _topics(methods, fields), list(_roles(methods, fields))
    places = sorted((t + r, t, r) for t in range(len(topics)) for r in range(len(roles)))
    spelled = dict.fromkeys(_spelled(topics[t], roles[r]) for _, t, r in places)
    free = [name for name in spelled if not any(host.file.syntax.names(name))]
    return tuple(free[:_MOST_NAMES]) or (f"{host.name}Part",)


def _topics(methods: Sequence[Member], fields: Sequence[Member]) -> list[Words]:
    """Finds the phrases that most of the group's names have, and few of the others."""
    host = methods[0].owner
    group = [*methods, *(field for field in fields if not is_constant(field))]
    inside, everywhere = Counter[Words](), Counter[Words]()
    for member in (*host.methods, *host.fields):
        everywhere.update(_phrases(member))
    for member in group:
        inside.update(_phrases(member))

    def marking(phrase: Words) -> float:
        share = inside[phrase] / (0.75 * len(group) + 0.25 * everywhere[phrase])
        return share * (1 + 0.3 * (len(phrase) > 1) + 0.02 * len(phrase))

    repeated = [phrase for phrase, count in inside.items() if count > 1]
    best = [p for p in sorted(repeated, key=marking, reverse=True) if marking(p) >= _LEAST_MARKING]
    leader = max(methods, key=_weight)
    return list(dict.fromkeys([*best[:1], *_phrases(leader)[:1], *best[1:2], _subject(host)]))


def _phrases(member: Member) -> list[Words]:
    """Lists the runs of up to three nouns in its name, the longest first."""
    words = tuple(subtokens(member.name))
    words = object_of(words) if member.kind == "method" else words
    runs = (words[i : i + size] for size in (3, 2, 1) for i in range(len(words) - size + 1))
    return list(dict.fromkeys(run for run in runs if _is_topic(run)))


def _is_topic(words: Words) -> bool:
    is_plain = all(len(word) > 1 and word not in LINKS for word in words)
    return is_plain and words[0] not in _FILLERS and not (is_verb(words[0]) and words[0] in _ROLES)


def _weight(method: Member) -> float:
    """A method that the rest of the class calls says more of a group than its helpers do."""
    return (method.last_line - method.first_line + 1) ** 0.5 * (1 + len(method.calls))


def _subject(host: JavaClass) -> Words:
    """`order` for `DefaultOrderService`."""
    words = [word for word in subtokens(host.name) if word not in _FILLERS]
    return tuple(words[:-1][-2:] or words)


def _roles(methods: Sequence[Member], fields: Sequence[Member]) -> Iterator[str]:
    weights: dict[str, float] = {}
    for method in methods:
        verbs = [word for word in subtokens(method.name) if word not in ("do", "maybe", "try")]
        if role := _ROLES.get(next(iter(verbs), "")):
            weights[role] = weights.get(role, 0) + _weight(method)
    least = _LEAST_SHARE_OF_A_ROLE * sum(map(_weight, methods))
    yield from (
        role for role in sorted(weights, key=lambda r: -weights[r]) if weights[role] >= least
    )
    if 2 * sum(map(is_accessor, methods)) > len(methods):
        yield from ("settings", "state")
    elif not all(map(is_constant, fields)):
        yield from ("manager", "support")
    else:
        yield from (
            ("utils", "support") if all(m.is_static for m in methods) else ("helper", "support")
        )


def _spelled(topic: Words, role: str) -> str:
    words = [*topic[:-1], *map(_singular, topic[-1:])]
    return "".join(word.capitalize() for word in dict.fromkeys([*words, role]))


def _singular(word: str) -> str:
    if word.endswith(("sses", "xes", "ches", "shes")):
        return word[:-2]
    if word.endswith("ies"):
        return f"{word[:-3]}y"
    is_plural = len(word) > 3 and not word.endswith(("ss", "us", "is", "as", "ics", "stats"))
    return word.removesuffix("s") if is_plural else word
