"""Counts what passes on its way to a format, and tells the user of files with problems."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from cleave.cli.records import FileRecord
from cleave.cli.terminal import counted, tell


@dataclass
class Tally:
    files: int = 0
    failed: int = 0
    methods: int = 0
    flagged: int = 0

    def count(self, records: Iterable[FileRecord]) -> Iterator[FileRecord]:
        for record in records:
            self.add(record)
            yield record

    def add(self, record: FileRecord) -> None:
        self.files += not record.failed
        self.failed += record.failed
        self.methods += record.method_count
        self.flagged += sum(bool(method.findings) for method in record.methods)
        for line, message in record.problems:
            if record.failed:
                tell(("error: ", "bold red"), f"{record.path}: {message}")
            else:
                tell(("warning: ", "bold yellow"), f"{record.path}:{line}: {message}")

    def summary(self, noun: str = "method") -> str:
        if not self.files and not self.failed:
            return "No Java files to check."
        among = f"{counted(self.methods, noun)} in {counted(self.files, 'file')}"
        found = (
            f"Flagged {self.flagged:,} of {among}" if self.flagged else f"No findings in {among}"
        )
        missed = f"; {counted(self.failed, 'file')} could not be checked" if self.failed else ""
        return f"{found}{missed}."
