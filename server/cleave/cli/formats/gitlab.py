"""GitLab's Code Quality report, which merge requests show."""

from collections.abc import Iterable, Iterator
from hashlib import sha256
from pathlib import Path

from cleave.cli.formats.json import write_array
from cleave.cli.formats.phrases import sentences
from cleave.cli.terminal import printable
from cleave.workspace.records import FileRecord, Severity
from cleave.workspace.targets import from_repository_root

_SEVERITIES = {Severity.WARNING: "minor", Severity.ERROR: "major"}


def write(records: Iterable[FileRecord]) -> None:
    write_array("", _issues(records))
    print()


def _issues(records: Iterable[FileRecord]) -> Iterator[object]:
    for record in records:
        path = from_repository_root(record.path)
        for line, message in record.problems:
            identity = sha256(ascii((path.as_posix(), line, message)).encode()).hexdigest()[:32]
            yield _issue(printable(message), "not-analysed", identity, "major", path, line)
        for flagged in record.declarations:
            for finding in flagged.findings:
                text = " ".join(sentences(flagged, finding))
                identity = flagged.fingerprint(path, finding)
                severity = _SEVERITIES.get(finding.severity, "info")
                yield _issue(text, finding.rule, identity, severity, path, flagged.name_line)


def _issue(text: str, check: str, identity: str, severity: str, path: Path, line: int) -> object:
    return {
        "description": text,
        "check_name": check,
        "fingerprint": identity,
        "severity": severity,
        "location": {"path": path.as_posix(), "lines": {"begin": line}},
    }
