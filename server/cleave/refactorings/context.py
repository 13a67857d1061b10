"""What a refactoring is given in order to build a change."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from cleave.java.model import JavaFile
from cleave.jdt.compiler import Compiler
from cleave.jdt.document import Document


@dataclass(frozen=True)
class Context:
    compiler: Compiler
    path: Path
    whole: JavaFile
    """The file as it was read. A refactoring works on an excerpt of it."""
    taken: Mapping[str, str]
    """The names that other changes bring into the file: each with its import, if it has one."""
    may_add_api: bool
    """Whether code outside the project may come to see a new member."""
    lacks_types: bool = False
    """Whether the change must be right whatever the missing types turn out to be."""

    @property
    def document(self) -> Document:
        return self.compiler.document(self.path, self.whole)
