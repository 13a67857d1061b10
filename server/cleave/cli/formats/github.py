"""Workflow commands, which GitHub Actions shows as annotations."""

from collections.abc import Iterable

from cleave.cli.formats.phrases import sentences
from cleave.workspace.records import FileRecord
from cleave.workspace.targets import from_repository_root

_IN_MESSAGE = str.maketrans({"%": "%25", "\r": "%0D", "\n": "%0A"})
_IN_PROPERTY = {**_IN_MESSAGE, **str.maketrans({":": "%3A", ",": "%2C"})}


def write(records: Iterable[FileRecord]) -> None:
    for record in records:
        file = from_repository_root(record.path).as_posix()
        for line, message in record.problems:
            _annotate("error", message, file=file, line=line, title="Cleave")
        for method in record.methods:
            _annotate(
                "notice" if method.is_hint else "warning",
                "\n".join(sentences(method, *method.findings)),
                file=file,
                line=method.name_line,
                col=method.name_columns[0],
                endColumn=method.name_columns[1],
                title=f"Cleave ({', '.join(finding.rule for finding in method.findings)})",
            )


def _annotate(level: str, message: str, **properties: object) -> None:
    listed = ",".join(f"{k}={str(v).translate(_IN_PROPERTY)}" for k, v in properties.items())
    print(f"::{level} {listed}::{message.translate(_IN_MESSAGE)}")
