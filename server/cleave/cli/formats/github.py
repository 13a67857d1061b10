"""Workflow commands, which GitHub Actions shows as annotations."""

from collections.abc import Iterable

from cleave.cli.formats.phrases import sentences
from cleave.workspace.records import FileRecord, MethodRecord, Severity, gravest
from cleave.workspace.targets import from_repository_root

_LEVELS = {Severity.WARNING: "warning", Severity.ERROR: "error"}
_IN_MESSAGE = str.maketrans({"%": "%25", "\r": "%0D", "\n": "%0A"})
_IN_PROPERTY = {**_IN_MESSAGE, **str.maketrans({":": "%3A", ",": "%2C"})}


def write(records: Iterable[FileRecord]) -> None:
    """A step shows only ten annotations of each level, so the worst methods come first."""
    ranked = []
    for record in records:
        file = from_repository_root(record.path).as_posix()
        for line, message in record.problems:
            print(_annotation("error", message, file=file, line=line, title="Cleave"))
        ranked += [(_weight(record, m), _method_annotation(file, m)) for m in record.methods]
    for _, annotation in sorted(ranked, key=lambda each: each[0], reverse=True):
        print(annotation)


def _weight(record: FileRecord, method: MethodRecord) -> tuple[float, ...]:
    size = method.metrics["cognitive"], method.metrics["lines"]
    return record.fails(method.findings), gravest(method.findings).severity, *size


def _method_annotation(file: str, method: MethodRecord) -> str:
    return _annotation(
        _LEVELS.get(gravest(method.findings).severity, "notice"),
        "\n".join(sentences(method, *method.findings)),
        file=file,
        line=method.name_line,
        col=method.name_columns[0],
        endColumn=method.name_columns[1],
        title=f"Cleave ({', '.join(finding.rule for finding in method.findings)})",
    )


def _annotation(level: str, message: str, **properties: object) -> str:
    listed = ",".join(f"{k}={str(v).translate(_IN_PROPERTY)}" for k, v in properties.items())
    return f"::{level} {listed}::{message.translate(_IN_MESSAGE)}"
