"""Names a new class by what its members are about, and by what they do to it."""

from collections import Counter
from collections.abc import Container, Iterator, Sequence
from itertools import chain, count, islice
from math import sqrt

from cleave.analysis.classes import is_accessor, is_constant
from cleave.java.classes import JavaClass, Member
from cleave.java.lexer import is_legal_name
from cleave.java.words import subtokens
from cleave.naming.nouns import VAGUE
from cleave.naming.verbs import LINKS, Words, object_of

_ROLES = {
    verb: role
    for role, verbs in {
        "factory": "create make new",
        "builder": "build",
        "converter": "convert to from cast",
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
        "estimator": "estimate",
        "rewriter": "rewrite replace",
        "mapper": "map",
        "filter": "filter",
        "indenter": "indent",
    }.items()
    for verb in verbs.split()
}
_FILLERS = (
    LINKS
    | VAGUE
    | frozenset(
        """all internal impl default abstract base needed within valid helper util utils""".split()  # noqa: SIM905
    )
)
_LEAST_SHARE_OF_A_ROLE = 0.4
_LEAST_MARKING = 0.3
_MOST_NAMES = 3


def class_names(
    methods: Sequence[Member], fields: Sequence[Member], taken: Container[str] = ()
) -> tuple[str, ...]:
    """Gives one to three names that the file does not use, best first."""
    host = methods[0].owner
    topics, roles = _topics(methods, fields), list(_roles(methods, fields))
    subject = _subject(host)
    if len(topics[0]) == 1 and topics[0][0] not in subject and roles[0] not in _ROLES.values():
        # `PathHelper` would not tell the class from the others of its package.
        topics.insert(0, (*(word for word in subject[-1:] if len(word) > 3), *topics[0]))
    places = sorted((t + r, t, r) for t in range(len(topics)) for r in range(len(roles)))
    spelled = dict.fromkeys(_spelled(topics[t], roles[r]) for _, t, r in places)

    def is_free(name: str) -> bool:
        return is_legal_name(name) and name not in taken and not any(host.file.syntax.names(name))

    numbered = filter(is_free, (f"{host.name}Part{number}" for number in count(1)))
    return tuple(islice(filter(is_free, spelled), _MOST_NAMES)) or (next(numbered),)


def _topics(methods: Sequence[Member], fields: Sequence[Member]) -> list[Words]:
    """Finds the phrases that most of the group's names have, and few of the others."""
    host = methods[0].owner
    group = [*methods, *(field for field in fields if not is_constant(field))]
    inside = Counter(chain(*map(_phrases, group)))
    everywhere = Counter(chain(*map(_phrases, (*host.methods, *host.fields))))
    # What the rest of the class calls says more of a group than its helpers do.
    entries = [m for m in methods if not m.is_private or set(host.users_of(m)) - set(methods)]
    leading = set(chain(*map(_phrases, entries)))

    def marking(phrase: Words) -> float:
        share = inside[phrase] / (0.8 * len(group) + 0.2 * everywhere[phrase])
        return share * (1 + 0.12 * len(phrase)) * (1 if phrase in leading else 0.7)

    repeated = [phrase for phrase, uses in inside.items() if uses > 1]
    best = [p for p in sorted(repeated, key=marking, reverse=True) if marking(p) >= _LEAST_MARKING]
    if len(entries) == 1:
        best[1:1] = _phrases(entries[0])[:1]
    return list(dict.fromkeys([*best[:2], _subject(host)]))


def _phrases(member: Member) -> list[Words]:
    """Lists the runs of up to three nouns in its name, the longest first."""
    words = tuple(subtokens(member.name))
    words = object_of(words) if member.kind == "method" else words
    words = tuple(map(_singular, words))
    runs = (words[i : i + size] for size in (3, 2, 1) for i in range(len(words) - size + 1))
    return list(dict.fromkeys(run for run in runs if _is_topic(run)))


def _is_topic(words: Words) -> bool:
    is_plain = all(len(word) > 1 and word not in LINKS for word in words)
    ends_in_a_noun = not (words[-1].endswith("ed") and len(words[-1]) > 5)
    return is_plain and ends_in_a_noun and words[0] not in _FILLERS


def _subject(host: JavaClass) -> Words:
    """`order` for `DefaultOrderService`."""
    whole = subtokens(host.name)
    words = [word for word in whole if word not in _FILLERS] or whole
    return tuple(map(_singular, words[:-1][-3:] or words))


def _roles(methods: Sequence[Member], fields: Sequence[Member]) -> Iterator[str]:
    weights: dict[str, float] = {}
    for method in methods:
        verbs = [word for word in subtokens(method.name) if word not in ("do", "maybe", "try")]
        if role := _ROLES.get(next(iter(verbs), "")):
            weights[role] = weights.get(role, 0) + _weight(method)
    least = _LEAST_SHARE_OF_A_ROLE * sum(map(_weight, methods))
    yield from (r for r in sorted(weights, key=lambda role: -weights[role]) if weights[r] >= least)
    if 2 * sum(map(is_accessor, methods)) > len(methods):
        yield from ("settings", "state")
    elif not all(map(is_constant, fields)):
        yield from ("manager", "support")
    else:
        yield from ("utils" if all(method.is_static for method in methods) else "helper", "support")


def _weight(method: Member) -> float:
    """Long methods that call others tell most of what a group does."""
    return sqrt((method.last_line - method.first_line + 1) * (1 + len(method.calls)))


def _spelled(topic: Words, role: str) -> str:
    """`ParseParser` would say one thing twice."""
    words = [word for word in topic if _ROLES.get(word) != role]
    return "".join(word.capitalize() for word in dict.fromkeys([*words, role]))


def _singular(word: str) -> str:
    if len(word) <= 3 or word.endswith(
        ("ss", "us", "is", "as", "ics", "stats", "species", "series")
    ):
        return word
    if word.endswith(("sses", "xes", "shes", "tches", "nches")):
        return word[:-2]
    return f"{word[:-3]}y" if word.endswith("ies") and word != "cookies" else word.removesuffix("s")
