"""GitLab's Code Quality report, which merge requests show."""

from collections.abc import Iterable, Iterator

from cleave.cli.formats.arrays import write_array
from cleave.cli.formats.phrases import sentences
from cleave.cli.formats.places import fingerprint, from_root, source_root
from cleave.cli.records import FileRecord


def write(records: Iterable[FileRecord]) -> None:
    write_array("", _issues(records))
    print()


def _issues(records: Iterable[FileRecord]) -> Iterator[object]:
    root = source_root()
    for record in records:
        path = from_root(record.path, root)
        yield from (
            {
                "description": " ".join(sentences(method, finding)),
                "check_name": finding.rule,
                "fingerprint": fingerprint(path, method, finding),
                "severity": "info" if finding.is_hint else "minor",
                "location": {"path": path.as_posix(), "lines": {"begin": method.name_line}},
            }
            for method in record.methods
            for finding in method.findings
        )
