"""Builds the change of two files, and has it verified."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import closing
from itertools import islice
from pathlib import Path

from cleave.analysis.moving.design import Design, design_of
from cleave.java import lexer
from cleave.java.classes import JavaClass, Member
from cleave.java.model import JavaFile
from cleave.java.style import customs_of, layout_of
from cleave.jdt.compiler import Compiler
from cleave.jdt.diagnostics import Diagnostic, Problem
from cleave.refactorings.changes import Change, FileChange
from cleave.refactorings.extract_class import questions
from cleave.refactorings.extract_class.neighbours import Neighbours
from cleave.refactorings.extract_class.new_class import NewClass
from cleave.refactorings.extract_class.old_class import OldClass
from cleave.refactorings.extract_class.wording import Wording, variable_names
from cleave.refactorings.verification import Verified, verify
from cleave.refactorings.verification.compiling import NewWarningsError
from cleave.refactorings.verification.relocation import compile_both
from cleave.refusals import RefusalError

_NO_TYPES_NAME = frozenset({"var", "yield", "record", "sealed", "permits"})
_HOLDERS_TO_TRY = 4


def extract_class(
    compiler: Compiler,
    path: Path,
    class_: JavaClass,
    members: Collection[Member],
    names: Sequence[str],
) -> Verified:
    """Uses the first name that clashes with nothing. Raises `RefusalError`."""
    file, neighbours = class_.file, Neighbours(compiler, path, class_)
    answers = questions.answers_for(compiler.document(path, file), class_, members)
    design = design_of(class_, members, neighbours.added_to(answers))
    neighbours.check(design)
    name, holder = _names(compiler, path, design, neighbours, names)
    method = next(each for each in file.methods if each.syntax == design.methods[0].syntax)
    wording = Wording(design, name, holder, layout_of(method, path), customs_of(file))
    new_path = path.with_name(f"{name}.java")

    def files(
        unused: tuple[set[str], set[str]], lints: Collection[str] = ()
    ) -> tuple[FileChange, FileChange]:
        return OldClass(wording).change(path, unused[0]), NewClass(wording).change(
            new_path, unused[1], lints
        )

    # Once it is closed, the compiler forgets the new class, which may never be saved.
    with closing(compiler.document(new_path, file)):
        unused = set[str](), set[str]()
        has_wildcards = any(each.name.endswith("*") for each in file.imports)
        if has_wildcards and not compiler.project.patched_module:
            unused = _unused_imports(compiler, *files(unused))
        try:
            return verify(Change(files(unused), (name,)), compiler)
        except NewWarningsError as warnings:
            # A class hears of no deprecation within itself, nor within what is deprecated.
            return verify(Change(files(unused, warnings.lints), (name,)), compiler)


def name_obstacle(class_: JavaClass, name: str) -> RefusalError | None:
    """Tells what speaks against a name without a look at any other file."""
    if not lexer.is_legal_name(name) or name in _NO_TYPES_NAME or "$" in name:
        return RefusalError("invalid-name", f"{name!r} is not a legal name for a Java class")
    if name in class_.file.words:
        return RefusalError("name-clash", f"the name {name} already occurs in the file")
    return None


def _names(
    compiler: Compiler, path: Path, design: Design, neighbours: Neighbours, names: Iterable[str]
) -> tuple[str, str]:
    """Chooses the names of the class, and of what holds its object in the host."""
    class_, refusals = design.host.class_, []
    file, body = class_.file, class_.syntax.body
    for name in names:
        if refusal := name_obstacle(class_, name):
            refusals.append(refusal)
            continue
        if other := neighbours.using(name):
            how = (
                "already exists"
                if other.stem.casefold() == name.casefold()
                else f"uses another {name}"
            )
            refusals.append(RefusalError("name-clash", f"{other.name} {how}"))
            continue
        # A private member hides an inherited one from subclasses too.
        holders = {
            holder: {
                (body, ask("this", holder)) for ask in (questions.has_field, questions.has_method)
            }
            for holder in islice(_holders(compiler, design, name), _HOLDERS_TO_TRY)
        }
        visible = body, questions.is_type(name)
        asked = [visible, *(question for own in holders.values() for question in own)]
        true = questions.holding(compiler.document(path, file), file, asked)
        if visible not in true and (free := [h for h, own in holders.items() if not own & true]):
            return name, free[0]
        refusals.append(RefusalError("name-clash", f"the name {name} already means something"))
    raise refusals[0]


def _holders(compiler: Compiler, design: Design, name: str) -> Iterator[str]:
    """Takes no name that the file has, unless just a field that moves had it."""
    words = design.host.file.words
    for holder in variable_names(design, name, "delegate"):
        hides = design.holding.kind == "fresh" and compiler.hierarchy.has_default_method(holder)
        if holder not in words and holder != name and not hides:
            yield holder


def _unused_imports(
    compiler: Compiler, origin: FileChange, created: FileChange
) -> tuple[set[str], set[str]]:
    """Finds the imports on demand that each file can do without, and the host could not before."""
    of_origin, of_created = compile_both(compiler, origin, created)
    now = _unused(origin.after, of_origin)
    if now:
        before = compiler.document(origin.path, origin.before).compile(origin.before.source.text)
        now -= _unused(origin.before, before)
    return now, _unused(created.after, of_created)


def _unused(file: JavaFile, diagnostics: list[Diagnostic]) -> set[str]:
    starts = [each.start for each in diagnostics if each.problem == Problem.UNUSED_IMPORT]
    wildcards = (each for each in file.imports if each.name.endswith("*"))
    return {each.name for each in wildcards if any(each.start <= at < each.end for at in starts)}
