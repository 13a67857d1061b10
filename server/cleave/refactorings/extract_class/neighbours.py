"""Reads the other files that could notice the change: superclasses, subclasses and the package."""

from collections.abc import Collection, Iterator
from contextlib import suppress
from functools import cached_property
from pathlib import Path

from cleave.analysis.moving import frameworks
from cleave.analysis.moving.construction import Construction, is_inner_class
from cleave.analysis.moving.design import Design
from cleave.analysis.moving.hosts import Answers, Host
from cleave.java.classes import JavaClass, Member, classes_of
from cleave.java.model import JavaFile
from cleave.java.outline import parse
from cleave.java.positions import decode
from cleave.java.syntax import Name, Syntax, TypeBody
from cleave.jdt.compiler import Compiler, real
from cleave.jdt.diagnostics import MARK
from cleave.project.hierarchy import Subclass, erased
from cleave.refactorings.extract_class.questions import (
    has_field,
    has_method,
    holding,
    is_a,
    is_type,
)
from cleave.refusals import RefusalError

_CALL_NOTHING_EARLY = (
    "java.lang.Object",
    *(
        f"java.io.{kind}{name}"
        for kind in ("", "Filter")
        for name in ("InputStream", "OutputStream", "Reader", "Writer")
    ),
    *(f"java.util.Abstract{name}" for name in ("Collection", "List", "Set", "Queue")),
)
_COPYING = ("java.lang.Cloneable", "java.io.Serializable")
_COPIED_BY_TESTS = ("spy", "Spy", "CALLS_REAL_METHODS", "thenCallRealMethod", "doCallRealMethod")


class Neighbours:
    """Goes by simple names wherever a namesake can only cause a refusal."""

    def __init__(self, compiler: Compiler, path: Path, class_: JavaClass) -> None:
        self._compiler = compiler
        self._path = real(path)
        self._class = class_
        self._file = class_.file
        self._parsed: dict[Path, JavaFile] = {}

    def added_to(self, answers: Answers) -> Answers:
        """Adds what they have against a new field of the host."""
        name, lineage = self._class.name, self._superclasses
        known = list(filter(None, lineage))
        is_early = None in lineage or any(map(_may_call_early, known))
        # An inherited inner class is given the object, by whichever class creates one.
        inner = [m for each in known for m in each.members if is_inner_class(m)]
        users = (self._class, *known)
        is_early |= any(
            any(u.syntax.names(m.name)) for m in inner for u in users if u is not m.owner
        )
        reasons = [answers.bars_a_field, *map(frameworks.reader_of_fields, known)]
        if is_early:
            reasons.append(f"a superclass may call {name}'s methods before its fields are set")
        if "java.lang.Cloneable" in self._gained_by_heirs:
            reasons.append(f"a clone of {name} would share it")
        for path, file in (each for w in frameworks.LISTERS for each in self._in_package_with(w)):
            if frameworks.lists_fields(file.syntax):
                reasons.append(f"{path.name} may list the fields of {name}")
        for path, file in self._in_package_with(name):
            if any(any(file.syntax.names(word)) for word in _COPIED_BY_TESTS):
                reasons.append(f"{path.name} may spy on a copy of {name}")
        return answers._replace(
            bars_a_field=next(filter(None, reasons), ""),
            calls_early=is_early,
            has_serializable_heir="java.io.Serializable" in self._gained_by_heirs,
        )

    def check(self, design: Design) -> None:
        """Raises `RefusalError` if one of them would mean something else afterwards."""
        kept = design.holding.copied if design.holding.kind == "field" else ()
        for member in (*(m for m in design.members if m not in design.delegates), *kept):
            for where in self._reflecting_on(member):
                raise RefusalError("cannot-move", f"{where} may find {member.name} by reflection")
        for member in design.widened:
            if member.kind != "constructor" and (where := self._noticing(member)):
                reason = f"{member.name} could no longer be private, which {where} may notice"
                raise RefusalError("would-change-meaning", reason)
        if design.holding.birth.lombok:
            self._check_lombok_settings()

    def using(self, type_name: str) -> Path | None:
        """Finds what a new class of that name would overwrite, duplicate or hide."""
        taken = (f"{type_name}.java".casefold(), type_name.casefold())
        beside = (each for each in self._path.parent.iterdir() if each.name.casefold() in taken)
        users = (
            path
            for path, file in self._in_package_with(type_name)
            if any(not name.is_qualified for name in file.syntax.names(type_name))
            if not any(each.name.endswith(f".{type_name}") for each in file.imports)
        )
        return next(beside, None) or next(users, None)

    def _reflecting_on(self, member: Member) -> Iterator[str]:
        """Looks in the superclasses, and in the files of the package that have to do with it."""
        name = self._class.name
        for path, file in self._in_package_with(f'"{member.name}"', name):
            if frameworks.is_named_by_a_string(member.name, file.syntax):
                yield path.name
        related = [(each.name, each.file) for each in self._superclasses if each]
        related += (
            (path.name, file)
            for path, file in self._in_package_with("getDeclared")
            if path.stem in self._file.words or name in file.words
        )
        for where, file in related:
            if frameworks.may_find_any(member.kind, file.syntax):
                yield where

    def _noticing(self, member: Member) -> str:
        """Names a class or file in which a name could come to mean the member."""
        owner, name = member.owner, member.name
        role = {"field": "variable", "method": "method", "type": "type"}[member.kind]
        heirs = self._heirs_in_package(owner)
        for file, body in heirs:
            names = [each for each in body.names(name) if each.role in (role, "variable")]
            hides_it = role != "method" and any(
                n.is_declaration and _is_member_of(n, body) for n in names
            )
            if names and not hides_it:
                return f"a subclass of {owner.name}"
            if self._supertypes_have(file, body.supertypes[1:], member):
                return f"an interface of a subclass of {owner.name}"
        family = self._family_names(owner)
        imported = tuple(f"{each}.{last}" for each in family for last in ("*", name))
        nest = Host(owner).nest[-1].syntax
        for path, file in ((self._path, self._file), *self._in_package_with(name)):
            # Within its own nest, a private member was always in sight.
            names = [
                n
                for n in file.syntax.names(name)
                if file is not self._file or not nest.start <= n.start < nest.end
            ]
            if names and any(each.name.endswith(imported) for each in file.imports):
                return path.name
            is_call = (each.role == "method" and each.is_qualified for each in names)
            if role == "method" and any(is_call) and self._has_visible_overload(member):
                return path.name
        return ""

    def _has_visible_overload(self, method: Member) -> bool:
        owner = method.owner
        if any(each.kind == "method" and not each.is_private for each in owner.named(method.name)):
            return True
        body, written = owner.syntax.body, [each.text for each in owner.syntax.body.supertypes]
        implied = "java.lang.Enum" if owner.kind == "enum" else "java.lang.Object"
        receivers = [f"(({each}) null)" for each in (implied, *written)]
        questions = [(body, has_method(receiver, method.name)) for receiver in receivers]
        return bool(holding(self._compiler.document(self._path, self._file), self._file, questions))

    def _supertypes_have(self, file: JavaFile, supertypes: list[Syntax], member: Member) -> bool:
        """Tells whether one has a member of that name, or is unknown."""
        names, name = list(map(erased, supertypes)), member.name
        if member.kind == "method":
            statements = [has_method(f"(({each}) null)", name) for each in names]
        elif member.kind == "field":
            statements = [has_field(each, name) for each in names]
        else:
            statements = [is_type(f"{each}.{name}") for each in names]
        known, imports = set(map(is_type, names)), "".join(each.text for each in file.imports)
        return self._true(file.package, imports, [*known, *statements]) != known

    @cached_property
    def _gained_by_heirs(self) -> set[str]:
        """Which of the interfaces by which objects are copied a subclass may implement."""
        found = set[str]()
        heirs = {tuple(each.interfaces): each for each in self._subclasses(self._class)}
        for heir in heirs.values():
            interfaces = [each.written for each in heir.interfaces]
            known = list(map(is_type, interfaces))
            copying = {is_a(kind, each): kind for kind in _COPYING for each in interfaces}
            true = self._true(heir.package, heir.imports, [*known, *copying])
            found.update(copying[each] for each in true & copying.keys())
            found.update(() if true.issuperset(known) else _COPYING)
        return found

    def _true(self, package: str, imports: str, statements: Collection[str]) -> set[str]:
        """Asks questions as a file with that package and those imports would."""
        if not statements:
            return set()
        scratch = parse(f"package {package};" * bool(package) + f"{imports} class {MARK} {{}}")
        questions = [(scratch.scopes.type_bodies[0], each) for each in statements]
        with self._compiler.scratch(package) as document:
            return {statement for _, statement in holding(document, scratch, questions)}

    def _check_lombok_settings(self) -> None:
        for folder in self._path.parents:
            with suppress(OSError):
                settings = (folder / "lombok.config").read_text(errors="replace").lower()
                if "constructorproperties" in settings or "fielddefaults" in settings:
                    reason = (
                        f"{folder / 'lombok.config'} changes the constructor that Lombok writes"
                    )
                    raise RefusalError("cannot-move", reason)

    @cached_property
    def _superclasses(self) -> list[JavaClass | None]:
        return list(self._lineage(self._class, ()))

    def _lineage(self, class_: JavaClass, below: tuple[Syntax, ...]) -> Iterator[JavaClass | None]:
        """Yields its superclasses, and None for one whose constructors cannot be read."""
        written, file = Host(class_).superclass, class_.file
        if written is None or any(
            file.scopes.may_spell(erased(written).split("."), each) for each in _CALL_NOTHING_EARLY
        ):
            return
        if own := file.scopes.type(written):
            found = [JavaClass(file, own)]
        else:
            name = erased(written)
            paths = (Path(p) for p in self._compiler.hierarchy.paths if p.endswith(f"{name}.java"))
            files = (self._read(path) for path in paths if path.stem == name)
            found = [
                c for f in files if _may_mean(file, name, f.package) for c in classes_of(f)[:1]
            ]
            found = [each for each in found if each.name == name and not each.file.problems]
        if not found or class_.syntax in below:
            yield None
            return
        for each in found:
            yield each
            yield from self._lineage(each, (*below, class_.syntax))

    def _subclasses(self, class_: JavaClass) -> Iterator[Subclass]:
        """Leaves out those of a namesake, where the file that extends it shows as much."""
        package, names = self._file.package, {class_.name}
        is_top_level = len(Host(class_).nest) == 1
        for each in self._compiler.hierarchy.subclasses(class_.name, self._file):
            parent = each.superclass.rpartition(".")[2]
            may_see_it = each.package == package or f"{package}." in each.imports + each.superclass
            if parent in names and (may_see_it or parent != class_.name or not is_top_level):
                names.add(each.name)
                yield each

    def _family_names(self, class_: JavaClass) -> set[str]:
        return {class_.name, *(each.name for each in self._subclasses(class_))}

    def _heirs_in_package(self, class_: JavaClass) -> list[tuple[JavaFile, TypeBody]]:
        """Anonymous ones too, and the bodies of an enum's constants."""
        names = self._family_names(class_)
        others = {path: file for name in names for path, file in self._in_package_with(name)}
        return [
            (file, body)
            for file in (self._file, *others.values())
            for body in file.scopes.type_bodies
            if any(erased(each).rpartition(".")[2] in names for each in body.supertypes[:1])
            or (body.owner.kind == "enum_constant" and body.owner.parent == class_.syntax.body)
        ]

    def _in_package_with(self, *texts: str) -> Iterator[tuple[Path, JavaFile]]:
        wanted = [text.encode(self._file.encoding, "ignore") for text in texts]
        for path, data in self._package.items():
            if (
                all(each in data for each in wanted)
                and self._read(path).package == self._file.package
            ):
                yield path, self._read(path)

    @cached_property
    def _package(self) -> dict[Path, bytes]:
        """The other files that may be of its package, in any module, tests included."""
        parts = tuple(filter(None, self._file.package.split(".")))
        loose = {path for _, path in self._compiler.project.loose}
        found = {
            real(path)
            for path in map(Path, self._compiler.hierarchy.paths)
            if not parts or path in loose or path.parent.parts[-len(parts) :] == parts
        }
        paths = sorted(found.union(self._path.parent.glob("*.java")) - {self._path})
        return {path: _bytes(path) for path in paths}

    def _read(self, path: Path) -> JavaFile:
        if path not in self._parsed:
            self._parsed[path] = parse(decode(_bytes(path), self._file.encoding))
        return self._parsed[path]


def _may_mean(user: JavaFile, simple: str, package: str) -> bool:
    is_imported = any(each.name.endswith(f".{simple}") for each in user.imports)
    is_beside = package == user.package and not is_imported
    return is_beside or user.scopes.may_spell([simple], f"{package}.{simple}")


def _may_call_early(superclass: JavaClass) -> bool:
    """What seems a call of its own method may be one of an overload that it inherits."""
    host = Host(superclass)
    early = (member for member in superclass.members if member.kind not in ("method", "type"))
    calls = (k for m in early for k in host.links(m) if k.takes_this and k.mention.action == "call")
    return Construction(host).may_run(()) or (
        bool(superclass.syntax.body.supertypes) and any(calls)
    )


def _is_member_of(name: Name, body: TypeBody) -> bool:
    return body in list(name.ancestors())[1:3]


def _bytes(path: Path) -> bytes:
    with suppress(OSError):
        return path.read_bytes() if path.is_file() else b""
    return b""
