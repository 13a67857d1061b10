"""Shows the compiler versions of one file of a change, with the other files in step."""

from typing import NamedTuple

from cleave.java.edits import Edit, apply
from cleave.java.model import JavaFile
from cleave.java.positions import Source
from cleave.java.syntax import Annotation, Constant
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
        return self._document(is_before=True).compile(as_for_javac(self.file.before).text)

    def _document(self, is_before: bool) -> Document:
        for other in self.change.files:
            if other is not self.file:
                version = other.before if is_before else other.after
                self.compiler.document(other.path, other.after).compile(version.source.text)
        return self.compiler.document(self.file.path, self.file.after)


def as_for_javac(file: JavaFile) -> Source:
    """Spoils the keys that would silence Eclipse's compiler alone. Offsets stay as they are."""
    names = file.syntax.names("SuppressWarnings")
    annotations = (a for name in names for a in name.ancestors() if isinstance(a, Annotation))
    keys = {key for annotation in annotations for key in annotation.find(Constant)}
    spoilt = [Edit(k.start + 1, k.start + 2, "_") for k in keys if k.text in ('"all"', '"null"')]
    return Source(apply(file.source, spoilt)) if spoilt else file.source
