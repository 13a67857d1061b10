"""Asks the compiler whether each name that moved still means the same declaration.

That catches what compiles and yet differs: another overload, or a local in a field's place.
"""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple, Protocol

from cleave.java.edits import Edit, apply, moved
from cleave.java.syntax import Call, Constant, Creation, Name, Syntax, TypeDefinition
from cleave.jdt.diagnostics import Problem
from cleave.jdt.document import Document
from cleave.refactorings.changes import FileChange
from cleave.refactorings.verification.trial import Trial
from cleave.refactorings.verification.twins import Twins
from cleave.refusals import RefusalError

_CONSTRUCTOR = re.compile(r"\S+\(.*?\)")
_CAPTURE = re.compile(r"capture#\d+-of ")


class Names(Protocol):
    def occurrences(self, offsets: Sequence[int]) -> list[set[int]]:
        """For the name at each offset of the twins, where the same declaration is named."""


class _Pair(NamedTuple):
    name: Name
    old: int
    new: int
    """Both are offsets into the twins' text."""


def check_meaning(trial: Trial, moved_tokens: list[tuple[Syntax, Syntax]]) -> None:
    """Raises `RefusalError`."""
    change, twins = trial.file, Twins(trial.file)
    document = trial.among_new_files()
    document.show(twins.file.source.text)
    moving = _moving(twins, moved_tokens)
    _check_new_methods(document, change, twins, {pair.new for pair in moving})
    _check_names(document, twins, [*moving, *_staying_in_reach(change, twins)])
    creations = [(old, new) for old, new in moved_tokens if old.kind == "new"]
    _check_constructors(document, twins, creations)


def check_variables(
    names: Names, change: FileChange, twins: Twins, moved_tokens: list[tuple[Syntax, Syntax]]
) -> None:
    """Does only what a skeleton of the twins can answer. Raises `RefusalError`."""
    _check_names(names, twins, [*_moving(twins, moved_tokens), *_staying_in_reach(change, twins)])


def _moving(twins: Twins, moved_tokens: list[tuple[Syntax, Syntax]]) -> list[_Pair]:
    return [
        _Pair(old, twins.old(old.start), twins.new(new.start))
        for old, new in moved_tokens
        if isinstance(old, Name)
    ]


def _check_new_methods(document: Document, change: FileChange, twins: Twins, old: set[int]) -> None:
    """A new method is called by the calls that the change writes, and by no others."""
    found = document.occurrences([twins.new(method.name_start) for method in change.added])
    for method, uses in zip(change.added, found, strict=True):
        written = {
            twins.new(name.start)
            for at in change.written.values()
            for name in change.after.syntax.find(Name, at)
            if name.text == method.name and name.role == "method"
        }
        if uses - (written - old):
            reason = f"a method named {method.name} would take over other calls of that name"
            raise RefusalError("name-clash", reason)
        if written - old - uses:
            reason = f"the call of {method.name} would reach another method of that name"
            raise RefusalError("name-clash", reason)


def _staying_in_reach(change: FileChange, twins: Twins) -> Iterator[_Pair]:
    """Of the names that stay: those that the edits declare anew, and the calls that take them."""
    for old, new in change.hosts.items():
        inside = [at for at in change.written.values() if new.start < at.start < new.end]
        declared = {n.text for at in inside for n in new.syntax.find(Name, at) if n.is_declaration}
        uses = (name for text in declared for name in old.syntax.names(text))
        reached = [name for name in uses if name.role != "method" and not name.is_declaration]
        calls = {call.name for name in reached if (call := _call_taking(name))}
        for name in (*reached, *calls):
            if isinstance(name, Name) and not any(
                e.start <= name.start < e.end for e in change.edits
            ):
                yield _Pair(
                    name, twins.old(name.start), twins.new(moved(name.start, change.all_edits))
                )


def _call_taking(name: Name) -> Call | None:
    parent = name.parent
    call = parent.parent if parent and parent.kind == "argument_list" else parent
    return call if isinstance(call, Call) else None


def _check_names(document: Names, twins: Twins, pairs: list[_Pair]) -> None:
    for pair in pairs:
        is_variable = pair.name.role == "variable"
        if not is_variable and twins.file.syntax.at(pair.new, pair.new + 1).text != pair.name.text:
            raise changed_meaning(pair.name.text)
    pairs = [pair for pair in pairs if pair.name.role != "label"]
    declarations = _local_declarations(document, twins, pairs)
    carried = {(pair.old, pair.new) for pair in pairs if pair.name.is_declaration}
    inherited = {new for _, new in carried}
    outer = []
    for pair in pairs:
        old, new = declarations.get(pair.old), declarations.get(pair.new)
        if old is None and new is None:
            outer.append(pair)
        elif old is None or new is None:
            # A static method declares the type parameters of its class anew.
            if not (new and new.parent and new.parent.kind == "type_parameter"):
                raise changed_meaning(pair.name.text)
        elif old != new and new.start in inherited and (old.start, new.start) not in carried:
            raise changed_meaning(pair.name.text)
    # Only a declaration in the code itself could give a type's name another meaning.
    members = [pair for pair in outer if pair.name.role != "type"]
    implicit = set(_implicit_members(twins)) if members else set()
    _check_members(document, [pair for pair in members if pair.name.text not in implicit])


def _implicit_members(twins: Twins) -> Iterator[str]:
    """Those of local records and enums, of which the old and the new code each have their own."""
    root = twins.file.syntax
    for definition in (each for at in twins.regions for each in root.find(TypeDefinition, at)):
        if definition.kind == "enum_declaration":
            yield from ("values", "valueOf")
        elif components := definition.field("parameters"):
            yield from ("equals", "hashCode", "toString")
            yield from (name.text for name in components.find(Name) if name.is_declaration)


def _local_declarations(document: Names, twins: Twins, pairs: list[_Pair]) -> dict[int, Name]:
    """For each name that the old or new code declares itself, that declaration, by offset."""
    root = twins.file.syntax
    wanted = {pair.name.text for pair in pairs}
    wanted |= {root.at(pair.new, pair.new + 1).text for pair in pairs}
    names = (name for region in twins.regions for name in root.find(Name, region))
    declared = list(dict.fromkeys(n for n in names if n.text in wanted and n.is_declaration))
    found = document.occurrences([name.start for name in declared])
    declarations: dict[int, Name] = {}
    for name, uses in zip(declared, found, strict=True):
        for use in (name.start, *uses):
            declarations.setdefault(use, name)
    return declarations


def _check_members(document: Names, pairs: list[_Pair]) -> None:
    """One answer covers all the uses of a declaration, so each round asks once for each name."""
    while pairs:
        asked = list({pair.name.text: pair for pair in reversed(pairs)}.values())
        answers = document.occurrences([pair.old for pair in asked])
        unknown = [pair for pair, same in zip(asked, answers, strict=True) if pair.old not in same]
        for pair, same in zip(unknown, document.occurrences([p.new for p in unknown]), strict=True):
            if pair.new in same:
                raise changed_meaning(pair.name.text)
        meanings = {offset: same for same in answers for offset in same}
        for pair in pairs:
            if pair.new not in meanings.get(pair.old, (pair.new,)):
                raise changed_meaning(pair.name.text)
        settled = {*meanings, *(pair.old for pair in unknown)}
        pairs = [pair for pair in pairs if pair.old not in settled]


def _check_constructors(
    document: Document, twins: Twins, keywords: list[tuple[Syntax, Syntax]]
) -> None:
    """The compiler names the constructor that it chose, if that is given a needless type."""
    pairs = [
        (creation, twins.old(old.start), twins.new(new.start))
        for old, new in keywords
        if isinstance(creation := old.parent, Creation)
        and not creation.field("type_arguments")
        and not all(isinstance(argument, Constant) for argument in creation.arguments)
    ]
    if not pairs:
        return
    edits = {at: _with_type_argument(twins, at) for _, *places in pairs for at in places}
    all_edits = [edit for own in edits.values() for edit in own]
    chosen = {
        each.start: _CAPTURE.sub("", found[0])
        for each in document.compile(apply(twins.file.source, all_edits))
        if each.problem == Problem.NEEDLESS_CONSTRUCTOR_TYPE_ARGUMENTS
        and (found := _CONSTRUCTOR.search(each.message))
    }
    for creation, *places in pairs:
        starts = (moved(edits[at][0].start, all_edits, forward=True) + 1 for at in places)
        if len({chosen[start] for start in starts if start in chosen}) > 1:
            raise changed_meaning(f"new {creation.type_name.text}(…)")


def _with_type_argument(twins: Twins, offset: int) -> list[Edit]:
    keyword = offset + len("new")
    creation = twins.file.syntax.at(offset, keyword)
    assert isinstance(creation, Creation)
    diamonds = [t for t in creation.type.children if t.kind == "type_arguments" and not t.children]
    return [Edit(keyword, keyword, "<Object>"), *(Edit(t.start, t.end, "") for t in diamonds)]


def changed_meaning(name: str) -> RefusalError:
    return RefusalError("would-change-meaning", f"{name} would come to mean another declaration")
