"""What the benchmarks of single extractions share: the call of the engine, and their failures."""

from collections import Counter
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import NamedTuple

from benchmarks.classfiles import Member
from cleave.analysis.spans.model import Span
from cleave.java.model import JavaFile
from cleave.java.outline import parse
from cleave.java.positions import encode
from cleave.jdt.engine import Engine
from cleave.project.build.options import EngineError
from cleave.refactorings.extract_method.proposals import proposal_for
from cleave.refusals import RefusalError
from cleave.workspace.editing import edit

Files = Mapping[str, str]
"""Texts by their file names."""


class Cut(NamedTuple):
    span: Span
    names: tuple[str, ...]
    """The first that clashes with nothing is used."""
    duplicates: tuple[Span, ...] = ()


def extract(engine: Engine, path: Path, file: JavaFile, cut: Cut) -> JavaFile:
    """Returns the file as the cut leaves it. Raises `RefusalError`, also if the engine fails."""
    try:
        return parse(edit(engine, path, file, [proposal_for(*cut)]).text)
    except EngineError as error:
        raise RefusalError("engine-failed", str(error)) from error


def merges(cut: Cut, member: Member) -> bool:
    """Tells whether the cut may write once several uses of the member.

    Those are the uses in duplicates, and in equal jumps for which the caller makes one.
    """
    span = cut.span
    if cut.duplicates:
        return True
    if not span.is_guarded or len(span.jumps) < 2:
        return False
    jumps = (span.method.syntax_of(jump.statement) for jump in span.jumps)
    words = {token.text for jump in jumps for token in jump.tokens()}
    # The source calls a constructor `new`, and boxing nothing at all.
    return {"<init>": "new", "valueOf": "return"}.get(member.name, member.name) in words


def keep(folder: Path, before: Files, after: Files, faults: Iterable[str]) -> None:
    """Saves a failure as `before/`, `after/` and `faults.txt`."""
    save(folder / "before", before)
    save(folder / "after", after)
    save(folder, {"faults.txt": "".join(f"{fault}\n" for fault in faults)})


def save(folder: Path, files: Files) -> None:
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(encode(text))


def listed(counts: Counter[str]) -> str:
    return ", ".join(f"{name} {number}" for name, number in counts.most_common()) or "none"
