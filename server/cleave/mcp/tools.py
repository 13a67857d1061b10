"""The tools. Their docstrings and descriptions are all that a model knows of Cleave."""

from typing import Annotated

from mcp.types import CallToolResult
from pydantic import BaseModel, ConfigDict, Field

from cleave.mcp.answers import Answers
from cleave.workspace.plans import PlannedChange, read_step
from cleave.workspace.tasks import Tasks

INSTRUCTIONS = """\
Cleave splits Java methods that do too much. You choose the cuts and the names; it writes the code \
(parameters, results, jumps, exceptions, imports) and has a compiler check it, or refuses.

1. find_worst_methods shows where to work.
2. list_proposals shows one method's numbered code, its file's sha256, and steps that would help.
3. Keep the steps that each do one thing, or choose lines yourself. Name each new method for what \
it does: Cleave's names are only guesses.
4. apply_changes makes them, and tells the new sha256, lines and complexities. preview_changes \
does the same checks and shows the diff, without writing.

For a class with several jobs: find_tangled_classes, list_class_proposals, and then extract_class \
or preview_class. You choose the members and the name.

To reach a given cognitive complexity, pass the same max_cognitive to every tool.
It works on saved files within {folders}. A relative path starts at the first of these."""

_Place = Annotated[str, Field(description="A folder or a .java file. Default: everything.")]
_File = Annotated[str, Field(description="A .java file, as other answers name it.")]
_Offset = Annotated[int, Field(ge=0, description="How many to skip, for paging.")]
_Limit = Annotated[int, Field(ge=1, le=50)]
_MaxCognitive = Annotated[
    int | None,
    Field(
        ge=0,
        description="Flag just the methods whose cognitive complexity is above this. Default: the "
        "project's own rules, which also flag long and tangled methods.",
    ),
]


class StepArgument(BaseModel):
    """One step, as list_proposals gives it or as you choose it."""

    model_config = ConfigDict(extra="forbid")

    first_line: int = Field(description="To extract, cover whole statements of one block.")
    last_line: int = Field(description="Inclusive.")
    name: str = Field("", description="For the new method, if the step makes one.")
    kind: str = Field("extract-method", description="Another kind only as a proposal gives it.")
    first_column: int = Field(0, description="From 1; only for part of a line, as a condition.")
    last_column: int = Field(0, description="Inclusive.")
    replace_duplicates: bool = Field(False, description="Also replace the same code in the class.")
    duplicate_lines: list[int] = Field([], description="Only as a proposal gives them.")
    as_selected: bool = Field(False, description="Move just this text, and no comment above it.")
    place: str = Field("", description="Only as a proposal gives it.")


class ChangeArgument(BaseModel):
    """All the steps for one method. They are made together or not at all."""

    model_config = ConfigDict(extra="forbid")

    path: _File
    sha256: str = Field(description="Of the file, from list_proposals or the last apply_changes.")
    steps: list[StepArgument] = Field(
        min_length=1,
        max_length=50,
        description="Disjoint or nested, in any order. All lines are those of the file as it is "
        "now: allow for no other step or change.",
    )


_Changes = Annotated[
    list[ChangeArgument],
    Field(min_length=1, max_length=20, description="One for each method, in any files."),
]


_ClassDigest = Annotated[str, Field(description="Of the file, from list_class_proposals.")]
_Members = Annotated[
    list[int | str],
    Field(
        min_length=1,
        max_length=500,
        description="Methods and fields of one class: each as the line of its name, or as its "
        "name, which means all its overloads.",
    ),
]
_ClassName = Annotated[str, Field(description="For the new class, after its one job.")]


class Tools:
    def __init__(self, tasks: Tasks) -> None:
        self._tasks = tasks
        self._answers = Answers(tasks.folders.name_of)

    def find_worst_methods(
        self,
        path: _Place = "",
        max_cognitive: _MaxCognitive = None,
        offset: _Offset = 0,
        limit: _Limit = 20,
    ) -> CallToolResult:
        """Lists the Java methods that do too much, highest cognitive complexity first."""
        return self._answers.ranking(self._tasks.worst(path, max_cognitive, offset + limit), offset)

    def list_proposals(
        self,
        path: _File,
        line: Annotated[int, Field(description="Any line of the method.")],
        max_cognitive: _MaxCognitive = None,
        code_from_line: Annotated[int, Field(description="To read on in a very long method.")] = 0,
    ) -> CallToolResult:
        """Shows a method's numbered code, the file's sha256, Cleave's plan for a flagged method,
        and the best single steps. Hand any `steps` to apply_changes, with names of your own.

        In the code, +N is what a line adds to the cognitive complexity. Nesting costs most, so
        extracting the body of a deep loop or branch gains most.
        """
        proposals = self._tasks.proposals(path, line, max_cognitive)
        return self._answers.proposals(proposals, code_from_line)

    def preview_changes(
        self, changes: _Changes, max_cognitive: _MaxCognitive = None
    ) -> CallToolResult:
        """Builds and checks changes as apply_changes does, but writes nothing. Shows the diff, and
        the cognitive complexity that each changed and each new method would have."""
        files, refused = self._tasks.change(_planned(changes), max_cognitive, is_written=False)
        return self._answers.changes(files, refused, is_written=False)

    def apply_changes(
        self, changes: _Changes, max_cognitive: _MaxCognitive = None
    ) -> CallToolResult:
        """Builds changes, has a compiler check them, and writes those that pass; no preview is
        needed first. A refused change does not stop the others. Tells each file's new sha256, and
        the new lines and cognitive complexity of its changed, new and still flagged methods."""
        files, refused = self._tasks.change(_planned(changes), max_cognitive, is_written=True)
        return self._answers.changes(files, refused, is_written=True)

    def search_methods(
        self,
        query: Annotated[str, Field(max_length=500, description='As "parse the config file".')],
        path: _Place = "",
        limit: _Limit = 10,
    ) -> CallToolResult:
        """Finds Java methods by a description in English of what they do, best match first."""
        return self._answers.matches(*self._tasks.search(query, path, limit))

    def find_tangled_classes(
        self, path: _Place = "", offset: _Offset = 0, limit: _Limit = 20
    ) -> CallToolResult:
        """Lists the large Java classes that have a job which could move out, longest first."""
        return self._answers.tangled(*self._tasks.tangled(path), slice(offset, offset + limit))

    def list_class_proposals(
        self,
        path: _File,
        line: Annotated[
            int, Field(description="Of the class's name; or of a method, for what belongs with it.")
        ],
    ) -> CallToolResult:
        """Shows groups of a class's methods and fields that could be a class of their own, best
        first, with the file's sha256 and which methods share which fields."""
        return self._answers.class_proposals(self._tasks.class_proposals(path, line))

    def preview_class(
        self, path: _File, sha256: _ClassDigest, members: _Members, name: _ClassName
    ) -> CallToolResult:
        """Builds and checks what extract_class would, but writes nothing. Shows the old file's
        diff and the new file."""
        return self._extract_class(path, sha256, members, name, is_written=False)

    def extract_class(
        self, path: _File, sha256: _ClassDigest, members: _Members, name: _ClassName
    ) -> CallToolResult:
        """Moves methods and fields to a new class in a new file beside the old, has a compiler
        check both, and writes both or neither. The old class keeps a delegate for each method that
        is not private, so no other file changes."""
        return self._extract_class(path, sha256, members, name, is_written=True)

    def _extract_class(
        self, path: str, sha256: str, members: list[int | str], name: str, is_written: bool
    ) -> CallToolResult:
        moved = self._tasks.extract_class(path, sha256, list(map(str, members)), name, is_written)
        return self._answers.moved(moved, is_written)


def _planned(changes: list[ChangeArgument]) -> list[PlannedChange]:
    planned = []
    for number, change in enumerate(changes, 1):
        steps = tuple(read_step(each.model_dump(), f"change {number}") for each in change.steps)
        planned.append(PlannedChange(change.path, change.sha256, steps))
    return planned
