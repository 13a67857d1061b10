"""Names a new class by what its members are about, and by what they do to it."""

from collections import Counter
from collections.abc import Container, Iterator, Sequence
from itertools import chain, count, groupby, islice
from math import sqrt

from cleave.analysis.classes import is_accessor, is_constant
from cleave.java.classes import JavaClass, Member
from cleave.java.lexer import is_legal_name
from cleave.java.words import subtokens
from cleave.naming.nouns import VAGUE
from cleave.naming.verbs import LINKS, QUESTIONS, Words, is_verb, object_of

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
_AGENTS = {
    **dict.fromkeys(QUESTIONS, "checker"),
    **dict.fromkeys(("get", "select", "choose", "pick"), "resolver"),
    **dict.fromkeys(("set", "prepare"), "configurer"),
    **dict.fromkeys(("add", "populate", "fill", "construct"), "builder"),
    **dict.fromkeys(("do", "perform", "visit", "on", "use", "accept", "try", "maybe"), "handler"),
    "put": "writer",
    "append": "appender",
    "alter": "modifier",
    "wait": "monitor",
    "send": "sender",
    "apply": "applier",
    "check": "checker",
    "verify": "verifier",
    "delete": "deleter",
    "deserialize": "deserializer",
    "replace": "replacer",
    "search": "searcher",
    "save": "saver",
    "register": "registrar",
    "emit": "emitter",
    "submit": "submitter",
    "commit": "committer",
}
"""What a class is called that does just one such thing, where `_ROLES` and spelling fall short."""
_IDLE = frozenset(
    """next all internal impl new current single inner helper recursively due""".split()  # noqa: SIM905
)
_FILLERS = (
    LINKS
    | VAGUE
    | frozenset(
        """all internal impl default abstract base needed within valid helper util utils""".split()  # noqa: SIM905
    )
)
_LEAST_SHARE_OF_A_ROLE = 0.4
_LEAST_MARKING = 0.3
_MOST_NOUNS = 3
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
    by_topic = (_spelled(topics[t], roles[r]) for _, t, r in places)
    spelled = dict.fromkeys(chain(_after_its_head(methods, topics), by_topic))

    def is_free(name: str) -> bool:
        return is_legal_name(name) and name not in taken and not any(host.file.syntax.names(name))

    numbered = filter(is_free, (f"{host.name}Part{number}" for number in count(1)))
    return tuple(islice(filter(is_free, spelled), _MOST_NAMES)) or (next(numbered),)


def _after_its_head(methods: Sequence[Member], topics: list[Words]) -> Iterator[str]:
    """A group that serves one method is named after it: `RetryDateCalculator`."""
    entries = _entries(methods)
    if len({method.name for method in entries}) != 1:
        return
    head = entries[0]
    words = tuple(word for word in subtokens(head.name) if word not in ("and", "or"))
    verbs, rest = words[: len(words) - len(object_of(words))], object_of(words)
    if verbs and subtokens(head.name)[len(verbs) :][:1] in (["and"], ["or"]):
        verbs, rest = rest[:1], rest[1:]  # `checkAndWrite`
    if not (verbs and is_verb(verbs[-1])):
        return
    nouns, subject = _nouns(rest), _subject(head.owner)
    if set(nouns) <= VAGUE or (len(nouns) == 1 and nouns[0] not in subject):
        # `TableReader` would not tell the class from the others of its package.
        fitting = (topic for topic in topics if len(topic) > 1 and topic[-1:] == nouns[-1:])
        nouns = next(fitting, (*subject[-2:], *nouns))
    yield _spelled(nouns, _agent(verbs[-1]))


def _nouns(words: Words) -> Words:
    """`relation info` for `info for relations`."""
    telling = (w for w in words if w in LINKS or (len(w) > 1 and w.isalpha() and w not in _IDLE))
    runs = [list(run) for _, run in groupby(telling, LINKS.__contains__)]
    phrases = [[*run[:-1], _singular(run[-1])] for run in runs if run[0] not in LINKS] or [[]]
    is_owned = len(phrases[0]) == 1 and len(phrases) > 1 and runs[1] in (["of"], ["for"])
    return tuple(phrases[1] + phrases[0] if is_owned else phrases[0])[-_MOST_NOUNS:]


def _entries(methods: Sequence[Member]) -> list[Member]:
    """Lists those that code outside the group may call."""
    return [m for m in methods if not m.is_private or set(m.owner.users_of(m)) - set(methods)]


def _agent(verb: str) -> str:
    if known := _AGENTS.get(verb) or _ROLES.get(verb):
        return known
    if verb.endswith(("ate", "ct", "ess", "ute")):
        return f"{verb.removesuffix('e')}or"
    vowels = [letter in "aeiou" for letter in verb]
    if verb.endswith("y") and not vowels[-2]:
        return f"{verb[:-1]}ier"
    is_doubled = sum(vowels) == 1 and vowels[-2] and verb[-1] not in "wxy"
    return f"{verb.removesuffix('e')}{verb[-1] * is_doubled}er"


def _topics(methods: Sequence[Member], fields: Sequence[Member]) -> list[Words]:
    """Finds the phrases that most of the group's names have, and few of the others."""
    host = methods[0].owner
    group = [*methods, *(field for field in fields if not is_constant(field))]
    inside = Counter(chain(*map(_phrases, group)))
    everywhere = Counter(chain(*map(_phrases, (*host.methods, *host.fields))))
    # What the rest of the class calls says more of a group than its helpers do.
    entries = _entries(methods)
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
    words = [word for word in topic if len(word) > 1 and role not in (word, _ROLES.get(word))]
    return "".join(word.capitalize() for word in dict.fromkeys([*words, role]))


def _singular(word: str) -> str:
    if len(word) <= 3 or word.endswith(
        ("ss", "us", "is", "as", "ics", "stats", "species", "series")
    ):
        return word
    if word.endswith(("sses", "xes", "shes", "tches", "nches")):
        return word[:-2]
    return f"{word[:-3]}y" if word.endswith("ies") and word != "cookies" else word.removesuffix("s")
