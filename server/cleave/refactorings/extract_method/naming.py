"""Names that the compiler would accept, but that would still change what a program does."""

import re
from collections.abc import Iterator
from pathlib import Path

from cleave.java import lexer
from cleave.java.model import JavaFile, Method
from cleave.java.positions import encode
from cleave.project.build.model import Project, source_times
from cleave.refactorings.extract_method.cuts import Cut
from cleave.refusals import RefusalError

_CALLED_BY_NAME = frozenset(
    """readObject readObjectNoData readResolve writeObject writeReplace finalize main yield
    premain agentmain""".split()  # noqa: SIM905
)
_BY_LOMBOK = frozenset({"builder", "toBuilder", "canEqual", "build"})
_ACCESSOR = re.compile(r"(?:get|set|is|with)([A-Z].*)")


def usable_names(file: JavaFile, cut: Cut, project: Project, is_public: bool) -> Iterator[str]:
    """The cut's names and then variations of them. For the user's own, raises `RefusalError`."""
    host = cut.span.method
    if cut.exact_name:
        if objection := _objection(cut.names[0], file, host, project, is_public):
            raise RefusalError("name-clash", f"the name {cut.names[0]} {objection}")
        yield cut.names[0]
        return
    for name in _with_variations(cut):
        is_called = re.search(
            rf"(?<![\w$]){re.escape(name)}\s*\(|::\s*{re.escape(name)}\b", file.source.text
        )
        # JUnit 3 fails a private method whose name starts so.
        is_test = name.startswith("test") and host.owner.inherits
        if not (is_called or is_test or _objection(name, file, host, project, is_public)):
            yield name


def record_name(file: JavaFile, cut: Cut, method_name: str) -> str:
    """`Bounds` for `computeBounds`."""
    subject = re.sub(r"^[a-z]+", "", method_name)
    parts = "And".join(_capital(variable.name) for variable in cut.span.results)
    names = [subject, f"{subject}Result", parts, f"{_capital(method_name)}Result"]
    taken = set(lexer.tokens(file.source.text))
    return next(
        (name for name in names if name not in taken and lexer.is_identifier(name)), names[-1]
    )


def _with_variations(cut: Cut) -> Iterator[str]:
    yield from cut.names
    span = cut.span
    for name in cut.names:
        for joint, variables in (("From", span.parameters), ("As", span.results)):
            yield from (f"{name}{joint}{_capital(v.name)}" for v in variables if len(v.name) > 2)
        yield f"{name}In{_capital(span.method.name.split()[-1])}"


def _objection(name: str, file: JavaFile, host: Method, project: Project, is_public: bool) -> str:
    if not lexer.is_legal_name(name):
        return "is not a Java identifier"
    if name in _CALLED_BY_NAME:
        return "has a special meaning in Java"
    if "lombok" in file.source.text and _lombok_may_generate(name, host):
        return "would stop Lombok from generating a method of that name"
    if is_public and (other := _file_using(name, project)):
        return f"occurs in {other.name}, and before Java 9 an interface's method cannot be private"
    return ""


def _lombok_may_generate(name: str, host: Method) -> bool:
    accessor = _ACCESSOR.fullmatch(name)
    properties = {re.sub("^is(?=[A-Z])", "", field).lower() for field in host.owner.fields}
    return name in _BY_LOMBOK or (accessor[1] if accessor else name).lower() in properties


def _file_using(name: str, project: Project) -> Path | None:
    use = re.compile(rb"\b%b\s*\(" % re.escape(encode(name)))
    paths = map(Path, source_times(project))
    return next((path for path in paths if use.search(path.read_bytes())), None)


def _capital(word: str) -> str:
    return word[:1].upper() + word[1:]
