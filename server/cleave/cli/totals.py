"""Counts what passes on its way to a format, and tells the user of files with problems."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from cleave.cli.terminal import tell
from cleave.workspace.records import FileRecord
from cleave.workspace.wording import counted


@dataclass
class Totals:
    is_gate: bool = False
    """Any code that was not analysed is an error, not only a whole file."""
    files: int = 0
    incomplete: int = 0
    """Those of `files` that were analysed only in part."""
    failed: int = 0
    methods: int = 0
    flagged: int = 0
    failing: int = 0
    """Those of `flagged` that reach `fail-on`, and the classes that do."""
    classes: int = 0
    """Those that were listed."""

    @property
    def has_errors(self) -> bool:
        return bool(self.failed or (self.is_gate and self.incomplete))

    def count(self, records: Iterable[FileRecord]) -> Iterator[FileRecord]:
        for record in records:
            self.add(record)
            yield record

    def add(self, *records: FileRecord) -> None:
        for record in records:
            self.files += not record.failed
            self.incomplete += bool(record.problems) and not record.failed
            self.failed += record.failed
            self.methods += record.method_count
            self.flagged += sum(bool(method.findings) for method in record.methods)
            self.failing += sum(record.fails(each.findings) for each in record.declarations)
            self.classes += len(record.classes)
            is_error = record.failed or self.is_gate
            label = ("error: ", "bold red") if is_error else ("warning: ", "bold yellow")
            for line, message in record.problems:
                place = record.path if record.failed else f"{record.path}:{line}"
                tell(label, f"{place}: {message}")

    def summary(self, noun: str = "method") -> str:
        if not self.files and not self.failed:
            return "No Java files to check."
        among = f"{counted(self.methods, noun)} in {counted(self.files, 'file')}"
        classes = f"{counted(self.classes, 'class')} and " if self.classes else ""
        total = self.flagged + self.classes
        parts = [
            f"Flagged {classes}{self.flagged:,} of {among}" if total else f"No findings in {among}"
        ]
        if self.failing < total:
            count = f"{self.failing:,}" if self.failing else "none"
            parts.append(f"{count} of them {'fail' if self.failing > 1 else 'fails'} the check")
        if self.incomplete:
            parts.append(f"{counted(self.incomplete, 'file')} could be checked only in part")
        if self.failed:
            parts.append(f"{counted(self.failed, 'file')} could not be checked")
        return f"{'; '.join(parts)}."
