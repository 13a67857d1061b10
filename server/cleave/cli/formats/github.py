"""Workflow commands, which GitHub Actions shows as annotations."""

from collections.abc import Iterable

from cleave.cli.formats.phrases import sentences
from cleave.workspace.records import ClassRecord, FileRecord, MethodRecord, Severity, gravest
from cleave.workspace.targets import from_repository_root

_LEVELS = {Severity.WARNING: "warning", Severity.ERROR: "error"}
_IN_MESSAGE = str.maketrans({"%": "%25", "\r": "%0D", "\n": "%0A"})
_IN_PROPERTY = {**_IN_MESSAGE, **str.maketrans({":": "%3A", ",": "%2C"})}


def write(records: Iterable[FileRecord]) -> None:
    """A step shows only ten annotations of each level, so the worst come first."""
    ranked = []
    for record in records:
        file = from_repository_root(record.path).as_posix()
        for line, message in record.problems:
            print(_annotation("error", message, file=file, line=line, title="Cleave"))
        ranked += [(_weight(record, m), _of_findings(file, m)) for m in record.declarations]
    for _, annotation in sorted(ranked, key=lambda each: each[0], reverse=True):
        print(annotation)


def _weight(record: FileRecord, flagged: ClassRecord | MethodRecord) -> tuple[float, ...]:
    size = flagged.metrics.get("cognitive", 0), flagged.metrics["lines"]
    return record.fails(flagged.findings), gravest(flagged.findings).severity, *size


def _of_findings(file: str, flagged: ClassRecord | MethodRecord) -> str:
    return _annotation(
        _LEVELS.get(gravest(flagged.findings).severity, "notice"),
        "\n".join(sentences(flagged, *flagged.findings)),
        file=file,
        line=flagged.name_line,
        col=flagged.name_columns[0],
        endColumn=flagged.name_columns[1],
        title=f"Cleave ({', '.join(finding.rule for finding in flagged.findings)})",
    )


def _annotation(level: str, message: str, **properties: object) -> str:
    listed = ",".join(f"{k}={str(v).translate(_IN_PROPERTY)}" for k, v in properties.items())
    return f"::{level} {listed}::{message.translate(_IN_MESSAGE)}"
