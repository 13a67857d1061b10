"""Makes up moves: a class takes in one of its own collaborators, which should then move out."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import chain, islice
from pathlib import PurePosixPath
from random import Random

from cleave.java.classes import JavaClass, Member
from cleave.java.edits import Edit, apply
from model_export.classes.moves import LARGEST_SHARE, LEAST_METHODS, Move, is_test, main_class
from model_export.repositories import Repository

_HOST_BYTES = range(6_000, 40_000)
_HELPER_BYTES = range(1_500, 14_000)
_HELPER_METHODS = range(2, 13)
_MOST_FILES_READ = 500
_MOST_USERS = 2
_SHARE_SCATTERED = 0.5
# It only spares parsing: the type of a field, or the receiver of a static call.
_COLLABORATOR = re.compile(r"[ (]([A-Z]\w+)(?:\.[a-z]| \w+;| \w+ = new)")


def merged(repository: Repository, count: int) -> Iterator[Move]:
    """Yields up to that many, from the newest commit. They read like real code, but need not
    compile."""
    return islice(_merged(repository, Random(repository.name)), count)


def _merged(repository: Repository, random: Random) -> Iterator[Move]:
    files = {path: blob for path, blob in repository.java_files().items() if not is_test(path)}
    blobs = {PurePosixPath(path).stem: blob for path, blob in files.items()}
    drawn = random.sample(sorted(blobs.values()), min(len(blobs), _MOST_FILES_READ))
    hosts = [code for code in repository.read(drawn) if len(code) in _HOST_BYTES]
    named = [sorted(blobs.keys() & set(_COLLABORATOR.findall(code))) for code in hosts]
    # What many classes use is a library, and was never part of one of them.
    users = Counter(chain(*named))
    rare = [name for name, count in users.items() if count <= _MOST_USERS]
    texts = dict(zip(rare, repository.read(blobs[name] for name in rare), strict=True))
    for code, names in zip(hosts, named, strict=True):
        small = (text for name in names if len(text := texts.pop(name, "")) in _HELPER_BYTES)
        helper = next(filter(_is_helper, map(main_class, small)), None)
        if helper and (host := main_class(code)) and _fits(helper, host):
            yield from _merge(host, helper, random)


def _is_helper(found: JavaClass | None) -> bool:
    if not found or found.kind != "class" or found.syntax.field("superclass"):
        return False
    methods = _moving(found)
    is_free = not any(a.simple_name == "Override" for m in methods for a in m.annotations)
    has_logic = len(methods) in _HELPER_METHODS and sum(m.mentions.decisions for m in methods) > 1
    return is_free and has_logic


def _fits(helper: JavaClass, host: JavaClass) -> bool:
    total = len(helper.methods) + len(host.methods)
    is_part = total >= LEAST_METHODS and len(helper.methods) <= LARGEST_SHARE * total
    is_distinct = not any(host.named(method.name) for method in _moving(helper))
    return host.kind == "class" and is_part and is_distinct


def _moving(helper: JavaClass) -> list[Member]:
    return [m for m in helper.methods if m.name not in ("toString", "equals", "hashCode")]


def _merge(host: JavaClass, helper: JavaClass, random: Random) -> Iterator[Move]:
    """The host's calls lose their receivers, and what the host calls may become private."""
    holders = [field for field in host.fields if field.type.partition("<")[0] == helper.name]
    edits = list(_direct_calls(host, helper, holders))
    if not edits:
        return
    removed = {Edit(field.syntax.start, field.syntax.end, "") for field in holders}
    edits = [e for e in edits if not any(r.start <= e.start < r.end for r in removed)] + [*removed]
    fields = dict.fromkeys(f.syntax.text for f in helper.fields if not host.named(f.name))
    opening = host.syntax.body.start + 1
    edits.append(Edit(opening, opening, "".join(f"\n{text}" for text in fields)))
    places = [method.syntax.end for method in host.methods]
    place, is_scattered = random.choice(places), random.random() < _SHARE_SCATTERED
    documented = any(method.syntax.heading_comments for method in host.methods if method.is_private)
    for method in _moving(helper):
        place = random.choice(places) if is_scattered and random.random() < 0.5 else place
        comments = method.syntax.heading_comments[:1] if documented else ()
        text = "\n".join(["\n", *comments, method.syntax.text.replace("public ", "private ", 1)])
        edits.append(Edit(place, place, text))
    code = apply(host.file.source, edits).replace(helper.name, host.name)
    if (both := main_class(code)) and not both.syntax.has_error:
        names = {method.name for method in _moving(helper)}
        if len(methods := [method for method in both.methods if method.name in names]) > 1:
            yield Move(both, methods, helper.name)


def _direct_calls(host: JavaClass, helper: JavaClass, holders: list[Member]) -> Iterator[Edit]:
    for receiver in {helper.name, *(field.name for field in holders)}:
        for name in host.syntax.names(receiver):
            call = name.parent
            called = call and call.field("object") == name and call.field("name")
            if called and helper.named(called.text):
                yield Edit(name.start, called.start, "")
