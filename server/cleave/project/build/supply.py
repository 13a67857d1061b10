"""Finds the source roots and jars that hold what a module's sources import."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from filecmp import cmp
from functools import cached_property
from pathlib import Path

from cleave.java.model import JavaFile
from cleave.java.outline import parse
from cleave.java.positions import decode
from cleave.project.build.caches import Artifact, numbers_of
from cleave.project.build.checkout import Checkout
from cleave.project.build.dependencies import resolve
from cleave.project.build.imported import ALL, Imported, supertypes_in
from cleave.project.build.jars import Jars
from cleave.project.build.lacks import Lack, likeliest_library
from cleave.project.build.model import Build, plain_name
from cleave.project.build.platforms import Java, is_of_the_jdk
from cleave.project.build.poms import Dependency, Poms
from cleave.project.sources import bytes_of

_NOT_CODE = frozenset({"resources", "testdata", "testData", "test-data"})
_FOR_TESTS = re.compile(r"(?:^|[-_])tests?(?:$|[-_A-Z])|Tests?$")
_BUILT = frozenset({"target", "build", "out"})


@dataclass(eq=False)
class Stock:
    """What the modules of one repository share."""

    checkout: Checkout
    poms: Poms

    @cached_property
    def own_jars(self) -> Jars:
        return Jars(self.checkout.jars)

    @cached_property
    def artifacts(self) -> dict[Path, Artifact]:
        """All that the local caches have, each file once."""
        return {jar.resolve(): artifact for artifact, jar in self.poms.caches.contents()}

    @cached_property
    def cached_jars(self) -> Jars:
        return Jars(self.artifacts)


class Supply:
    """Starts from what the build states, and only grows. It takes nothing that has a rival."""

    def __init__(
        self, build: Build, root: Path | None, stock: Stock, java: Java, given: Iterable[Path]
    ) -> None:
        """Jars that are `given` stand in for all others."""
        self.build = build
        stated = [each.resolve() for each in build.roots if each.is_dir()]
        self.roots = list(
            dict.fromkeys([*([root] if root and root not in stated else []), *stated])
        )
        self._is_given = bool(given := list(given))
        self.jars = Jars(jar.absolute() for jar in given or build.jars)
        self._stock, self._java = stock, java
        self._is_test = root is not None and self._is_for_tests(root)
        self._answers: dict[Imported, bool] = {}
        self._ambiguous: set[Imported] = set()
        self._read: set[Path] = set()
        self._unread = [root] if root else []
        self._tried: set[Imported] = set()
        self._libraries: dict[str, str] = {}

    def need(self, imports: Iterable[Imported], perhaps: Iterable[Imported] = ()) -> None:
        """Finds those, and what the roots that hold them import in turn.

        What is `perhaps` needed may be no type at all, so it is no lack if it is not found.
        """
        pending = set(imports)
        for each in sorted(set(perhaps) - pending - self._answers.keys() - self._tried):
            if self._find(each):
                self._answers[each] = True
            else:
                self._tried.add(each)
        while pending or self._unread:
            for each in sorted(pending - self._answers.keys()):
                # What looks like a type may be a package, as in `org.omg.CORBA`.
                self._answers[each] = self._find(each) or (
                    each.name != ALL and self._find(Imported(str(each), ALL))
                )
            pending = set()
            if self._unread and (root := self._unread.pop()) not in self._read:
                self._read.add(root)
                pending = self._stock.checkout.imports_in(root)

    @property
    def is_whole(self) -> bool:
        return all(self._answers.values())

    @property
    def wanted(self) -> Iterable[Imported]:
        return self._answers.keys()

    def lacks(self, names: Iterable[Imported]) -> list[Lack]:
        """Tells which of those were looked for in vain."""
        build = Build("") if self._is_given else self.build
        absent = (
            each for each in sorted(names) if not self._answers.get(each, each not in self._tried)
        )
        return [
            Lack(
                each,
                self._library(each.package),
                each in self._ambiguous,
                build.command,
                build.failure,
            )
            for each in absent
        ]

    def lacks_above(self, file: JavaFile) -> list[Lack]:
        """Finds the missing supertypes of its classes, also by way of other sources."""
        above = list({each for _, each in supertypes_in(file)})
        for each in above:
            for root in self._stock.checkout.roots_holding(each)[:1]:
                source = parse(decode(bytes_of(str(_source_of(each, root)))))
                above += {other for _, other in supertypes_in(source)}.difference(above)
        return self.lacks(each for each in above if each in self._answers)

    def _library(self, package: str) -> str:
        if package not in self._libraries:
            is_own = self._is_given or self._stock.checkout.roots_holding(Imported(package, ALL))
            self._libraries[package] = (
                "" if is_own else likeliest_library(package, self.build.missing)
            )
        return self._libraries[package]

    def _find(self, wanted: Imported) -> bool:
        if is_of_the_jdk(wanted.package, self._java):
            return True
        roots = self._stock.checkout.roots_holding(wanted)
        present = [root for root in roots if root in self.roots]
        self._unread += present
        if (present and wanted.name != ALL) or (not present and self.jars.holding(wanted)):
            return True
        if found := self._choose_roots([root for root in roots if root not in present], wanted):
            self.roots += found
            self._unread += found
        if found or present or self._is_given:
            return bool(found or present)
        ways = [self._stated_jar, self._own_jar]
        # In a package of the project's own, a cache could only have an old release of it.
        if not self._stock.checkout.roots_holding(wanted._replace(name=ALL)):
            ways.append(self._only_cached_jar)
        return any(wanted not in self._ambiguous and way(wanted) for way in ways)

    def _choose_roots(self, roots: list[Path], wanted: Imported) -> list[Path]:
        """Tests may hold stubs of a library's types, and a build's output copies of its sources."""
        roots = [root for root in roots if _NOT_CODE.isdisjoint(self._folders_to(root))]
        main = [root for root in roots if not self._is_for_tests(root)]
        roots = main or (roots if self._is_test else [])
        if wanted.name == ALL:
            return roots
        preferences: list[Callable[[tuple[str, ...]], bool]] = [
            lambda folders: not self.build.modules.isdisjoint(map(plain_name, folders)),
            _BUILT.isdisjoint,
        ]
        for is_preferred in preferences:
            roots = [root for root in roots if is_preferred(self._folders_to(root))] or roots
        return (
            roots[:1] if self._agree([_source_of(wanted, root) for root in roots], wanted) else []
        )

    def _stated_jar(self, wanted: Imported) -> bool:
        jars = self._known_jars.holding(wanted)
        if not self._agree(jars, wanted):
            return False
        self._take(next(a for a, jar in self.build.known.items() if jar == jars[0]), jars[0])
        return True

    def _own_jar(self, wanted: Imported) -> bool:
        """What a jar needs usually lies beside it."""
        jars = self._stock.own_jars.holding(wanted)
        jars = [jar for jar in jars if _NOT_CODE.isdisjoint(self._folders_to(jar))]
        jars = [jar for jar in jars if jar.is_dir()] or jars
        if not self._agree(jars, wanted):
            return False
        self.jars.add([jars[0], *sorted(jars[0].parent.glob("*.jar") if jars[0].is_file() else ())])
        return True

    def _only_cached_jar(self, wanted: Imported) -> bool:
        # If the project was never built here, what the caches hold is some other project's.
        if any(each.version for each in self.build.missing):
            return False
        artifacts, jars = self._stock.artifacts, self._stock.cached_jars.holding(wanted)
        if wanted.package.partition(".")[0] == "lombok":  # whose newest release must run anyway
            jars = sorted(jars, key=lambda jar: numbers_of(artifacts[jar].version))[-1:]
        if not self._agree(jars, wanted):
            return False
        self._take(artifacts[jars[0]], jars[0])
        return True

    def _take(self, artifact: Artifact, jar: Path) -> None:
        stated = {each.key: Dependency(each) for each in self.build.known}
        resolved = resolve([Dependency(artifact)], stated, self._stock.poms)
        self.jars.add([jar, *resolved.jars.values()])

    def _agree(self, copies: list[Path], wanted: Imported) -> bool:
        """Tells whether there is just one, but for copies that are the same."""
        if all(each.is_file() and cmp(copies[0], each, shallow=False) for each in copies[1:]):
            return bool(copies)
        self._ambiguous.add(wanted)
        return False

    @cached_property
    def _known_jars(self) -> Jars:
        return Jars(self.build.known.values())

    def _folders_to(self, path: Path) -> tuple[str, ...]:
        top = self._stock.checkout.top
        return path.relative_to(top).parts if top and path.is_relative_to(top) else ()

    def _is_for_tests(self, root: Path) -> bool:
        """A module may well be about tests, so only the last folders count."""
        folders = self._folders_to(root)
        return "main" not in folders and any(map(_FOR_TESTS.search, folders[-2:]))


def _source_of(type_: Imported, root: Path) -> Path:
    return root.joinpath(*type_.package.split("."), f"{type_.name}.java")
