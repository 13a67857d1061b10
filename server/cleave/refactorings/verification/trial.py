"""Shows the compiler versions of one file of a change, with the other files in step."""

from typing import NamedTuple

from cleave.jdt.compiler import Compiler
from cleave.jdt.diagnostics import Diagnostic
from cleave.jdt.document import Document
from cleave.refactorings.changes import Change, FileChange


class Trial(NamedTuple):
    compiler: Compiler
    change: Change
    file: FileChange

    def among_new_files(self) -> Document:
        return self._document(is_before=False)

    def diagnostics_before(self) -> list[Diagnostic]:
        return self._document(is_before=True).compile(self.file.before.source.text)

    def _document(self, is_before: bool) -> Document:
        for other in self.change.files:
            if other is not self.file:
                version = other.before if is_before else other.after
                self.compiler.document(other.path, other.after).compile(version.source.text)
        return self.compiler.document(self.file.path, self.file.after)
