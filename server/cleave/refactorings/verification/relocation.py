"""Checks a change that moves members from a file to a class in a new one.

Both files must be free of errors, so the compiler skips no analysis. JDT LS compares names only
within a file, so it is shown the new class at the end of the old file, and then of the edited one.
"""

import time
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from cleave.analysis.moving.frameworks import lombok_logger
from cleave.analysis.moving.hosts import OBJECT_METHODS
from cleave.java.classes import class_at, classes_of
from cleave.java.edits import Edit, apply, moved, placed
from cleave.java.model import JavaFile
from cleave.java.outline import parse
from cleave.java.positions import encode
from cleave.java.syntax import Name, Syntax
from cleave.jdt.compiler import Compiler
from cleave.jdt.diagnostics import MARK, Diagnostic, Problem
from cleave.jdt.document import Document
from cleave.refactorings.changes import FileChange
from cleave.refactorings.verification.compiling import NewWarningsError, would_not_compile
from cleave.refactorings.verification.meaning import changed_meaning
from cleave.refactorings.verification.text import check_relocated_text
from cleave.refactorings.verification.trial import as_for_javac
from cleave.refusals import RefusalError

_INVISIBLE = (Problem.INVISIBLE_TYPE, Problem.INVISIBLE_FIELD, Problem.INVISIBLE_METHOD)
_TRIES = 5
_AFTER_A_TYPE = f" {MARK}; }}"


def check_relocation(compiler: Compiler, origin: FileChange, created: FileChange) -> None:
    """Raises `RefusalError`."""
    tokens = check_relocated_text(origin, created)
    pairs = [(old, new) for old, new in tokens if isinstance(old, Name) and old.role != "label"]
    _check_imports(origin, created)
    _check_own_object(created.after)
    _check_compiles(compiler, origin, created)
    compiler.document(created.path, created.after).compile("")
    document = compiler.document(origin.path, origin.before)
    before = _check_moved_code(document, origin, created.after, pairs)
    _check_hidden_fields(before, created.after, {new.start for _, new in pairs})
    declared = {member.name_start for member in classes_of(created.after)[0].members}
    members = [(old, new) for old, new in pairs if new.start in declared]
    found = before.occurrences(before.old(old.start) for old, _ in members)
    uses = [
        {n.start for n in origin.before.syntax.names(old.text) if before.old(n.start) in same}
        for (old, _), same in zip(members, found, strict=True)
    ]
    after = _Joined(document, origin.before, origin.all_edits, created.after)
    _check_callers(after, origin, members, uses)


def compile_both(
    compiler: Compiler, origin: FileChange, created: FileChange
) -> tuple[list[Diagnostic], list[Diagnostic]]:
    """Each file needs the other's outline, which JDT LS reads only as it compiles."""
    old, new = (compiler.document(each.path, each.after) for each in (origin, created))
    uses = {name.start for name in origin.after.syntax.names(created.path.stem)}
    for attempt in range(_TRIES):
        new.compile(created.after.source.text)
        of_origin = old.compile(as_for_javac(origin.after).text)
        if not any(d.start in uses and d.problem == Problem.UNDEFINED_TYPE for d in of_origin):
            return of_origin, new.compile(as_for_javac(created.after).text)
        # While it is still busy with a new project, JDT LS may not have noticed the file.
        new.close()
        time.sleep(attempt / 2)
    raise RefusalError("engine-failed", f"JDT LS does not find {created.path.name}")


class _Pair(NamedTuple):
    name: str
    old: int
    new: int
    """Both are offsets into a joined text."""
    qualifier: int
    """Where the change has put one before it; else as `new`. JDT finds an inherited type there."""


class _Joined:
    """Shows a file, with some edits, and after it the class of the new file with more members."""

    def __init__(
        self, document: Document, file: JavaFile, edits: list[Edit], new: JavaFile, more: str = ""
    ) -> None:
        known = {each.text for each in file.imports}
        imports = "".join(each.text for each in new.imports if each.text not in known)
        place = file.syntax.children[0].end  # Only a file with a package imports anew.
        kept = (e for e in edits if not any(e.start <= i.start < e.end for i in file.imports))
        self.edits = [Edit(place, place, imports), *kept]
        text = apply(file.source, self.edits).removesuffix("\x1a") + "\n"
        class_ = classes_of(new)[0].syntax
        self._shift = len(encode(text)) - class_.start
        self._document = document
        self.text = f"{text}{class_.text[:-1]}{more}}}"
        document.show(self.text)

    def old(self, offset: int) -> int:
        return moved(offset, self.edits)

    def new(self, offset: int) -> int:
        return offset + self._shift

    def occurrences(self, offsets: Iterable[int]) -> list[set[int]]:
        return self._document.occurrences(list(offsets))


def _check_compiles(compiler: Compiler, origin: FileChange, created: FileChange) -> None:
    document = compiler.document(origin.path, origin.before)
    if compiler.project.patched_module:  # There, JDT takes every other file from its own JDK.
        joined = _Joined(document, origin.before, origin.all_edits, created.after)
        found = document.compile(as_for_javac(parse(joined.text)).text)
    else:
        of_origin, of_created = compile_both(compiler, origin, created)
        found = of_created + of_origin
    for error in (each for each in found if each.is_error):
        if error.problem in _INVISIBLE:
            raise RefusalError("cannot-move", f"it uses what only a subclass may ({error.message})")
        raise RefusalError("would-not-compile", would_not_compile(error))
    if warnings := [each for each in found if each.lint]:
        known = {each.lint for each in document.compile(as_for_javac(origin.before).text)}
        if news := [warning for warning in warnings if warning.lint not in known]:
            raise NewWarningsError(news)


def _check_imports(origin: FileChange, created: FileChange) -> None:
    """Without its import, a name might find a namesake in the package, and still compile."""
    for file in (origin.after, created.after):
        kept = {each.name for each in file.imports}
        for name in {each.name for each in origin.before.imports} - kept:
            simple = name.rpartition(".")[2]
            if not all(each.is_qualified for each in file.syntax.names(simple)):
                raise changed_meaning(simple)


def _check_own_object(created: JavaFile) -> None:
    """`this` and the methods of `Object` would resolve as before, and be another object's."""
    for member in classes_of(created)[0].members:
        calls = (m for m in member.outside if m.via in ("plain", "this") and not m.is_nested)
        names = [each.name for each in calls if (each.name, each.arguments) in OBJECT_METHODS]
        for name in ["this"] * bool(member.mentions.this) + names:
            raise changed_meaning(name)


def _check_moved_code(
    document: Document, origin: FileChange, created: JavaFile, tokens: list[tuple[Name, Syntax]]
) -> _Joined:
    """Asked about a method's result or exceptions, JDT LS tells its exits instead.

    So each type is named once more at the end of both classes, and compared there.
    """
    host, new_class = class_at(origin.before, tokens[0][0].start), classes_of(created)[0]
    assert host is not None
    uses = (pair for pair in tokens if pair[0].role == "type" and not pair[0].is_declaration)
    types = list(dict.fromkeys((o.text, _spelling(n)) for o, n in uses if not o.is_qualified))
    old_end, new_end = host.syntax.end - 1, new_class.syntax.end - 1
    planted = [_planted(old_end, n, old) for n, (old, _) in enumerate(types)]
    more = [_planted(new_end, n, new) for n, (_, new) in enumerate(types)]
    widenings = [edit for edit in origin.edits if _is_widening(origin.before, edit)]
    added = "".join(edit.text for edit in more)
    joined = _Joined(document, origin.before, [*widenings, *planted], created, added)
    old_places, new_places = dict(placed(joined.edits)), dict(placed(more))
    pairs = [
        _Pair(name, old_places[old].stop - back, end - back, end - whole)
        for (name, spelled), old, new in zip(types, planted, more, strict=True)
        for back, whole in [[len(encode(each + _AFTER_A_TYPE)) for each in (name, spelled)]]
        for end in [joined.new(new_places[new].stop)]
    ]
    pairs += [
        _Pair(old.text, joined.old(old.start), joined.new(new.start), joined.new(_start(old, new)))
        for old, new in tokens
        # The compiler has no place for the name of Lombok's logger, which is declared anew.
        if (old.role != "type" or old.is_declaration) and not lombok_logger(host, old.text)
    ]
    declarations = ((old.start, new.start) for old, new in tokens if old.is_declaration)
    _check_names(joined, pairs, {joined.old(old): joined.new(new) for old, new in declarations})
    return joined


def _planted(at: int, number: int, type_: str) -> Edit:
    return Edit(at, at, f"void {MARK}{number}() {{ {type_}{_AFTER_A_TYPE}")


def _spelling(type_name: Syntax) -> str:
    """Gives it with the class that the change has put before it, if any."""
    parent = type_name.parent
    is_qualified = isinstance(type_name, Name) and type_name.is_qualified
    return parent.text if is_qualified and parent else type_name.text


def _start(old: Name, new: Syntax) -> int:
    is_qualified_anew = isinstance(new, Name) and new.is_qualified and not old.is_qualified
    return new.parent.start if is_qualified_anew and new.parent else new.start


def _check_names(joined: _Joined, pairs: list[_Pair], carried: dict[int, int]) -> None:
    """Each means what it meant, or the copy that the new class has of that declaration."""
    copies = dict(zip(carried, joined.occurrences(carried.values()), strict=True))
    while pairs:
        # One answer covers all the uses of a declaration, so each round asks once for each name.
        asked = list({pair.name: pair for pair in reversed(pairs)}.values())
        answers = joined.occurrences(pair.old for pair in asked)
        unknown = [pair for pair, same in zip(asked, answers, strict=True) if pair.old not in same]
        for pair, same in zip(unknown, joined.occurrences(p.new for p in unknown), strict=True):
            if pair.new in same:
                raise changed_meaning(pair.name)
        allowed: dict[int, set[int]] = {}
        for same in answers:
            allowed |= dict.fromkeys(same, same.union(*(copies[at] for at in same & copies.keys())))
        for pair in pairs:
            if allowed.get(pair.old, {pair.new}).isdisjoint((pair.new, pair.qualifier)):
                raise changed_meaning(pair.name)
        settled = {*allowed, *(pair.old for pair in unknown)}
        pairs = [pair for pair in pairs if pair.old not in settled]


def _check_hidden_fields(joined: _Joined, created: JavaFile, carried: set[int]) -> None:
    """A class in the moved code may inherit a field with the name of one that the change adds."""
    inner = created.scopes.type_bodies[1:]
    for field in classes_of(created)[0].fields if inner else ():
        if field.name_start not in carried:
            [uses] = joined.occurrences([joined.new(field.name_start)])
            if any(joined.new(n.start) not in uses for b in inner for n in b.names(field.name)):
                raise changed_meaning(field.name)


def _check_callers(
    joined: _Joined, origin: FileChange, members: list[tuple[Name, Syntax]], uses: list[set[int]]
) -> None:
    """Where a member is gone, just its uses reach the new one; where it stays, only it does."""
    found = joined.occurrences(joined.new(new.start) for _, new in members)
    for (old, _), was, now in zip(members, uses, found, strict=True):
        kept = {name.start for name in _untouched(origin, old.text)}
        reaching = {start for start in kept if joined.old(start) in now}
        if reaching != (set() if old.start in kept else was & kept):
            raise changed_meaning(old.text)
        body = old.parent.field("body") if old.parent and old.start in kept else None
        if body and not any(joined.old(body.start) < at < joined.old(body.end) for at in now):
            raise changed_meaning(old.text)


def _untouched(change: FileChange, text: str) -> Iterator[Name]:
    for name in change.before.syntax.names(text):
        if not any(edit.start <= name.start < edit.end for edit in change.edits):
            yield name


def _is_widening(file: JavaFile, edit: Edit) -> bool:
    return not edit.text and file.source.slice(edit.start, edit.end).strip() == "private"
