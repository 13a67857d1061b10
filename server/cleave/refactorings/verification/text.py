"""The checks that need no compiler: the result parses, can be saved, and loses nothing."""

import re
from collections.abc import Iterator

from cleave.java import lexer
from cleave.java.edits import moved
from cleave.java.model import JavaFile
from cleave.java.positions import encode
from cleave.java.syntax import Syntax
from cleave.refactorings.changes import FileChange, Move
from cleave.refusals import RefusalError

_LINKED_CLASS = re.compile(r"(?<![\w$.])[\w$.]++(?=#)")
"""A link in a comment follows its member to another class."""


def check_text(change: FileChange) -> list[tuple[Syntax, Syntax]]:
    """Returns each token that moved, with its counterpart. Raises `RefusalError`."""
    _check_whole(change.before, change.after)
    _check_encoding(change)
    pairs = [pair for move in change.moves for pair in _counterparts(change.before, change, move)]
    return [*pairs, *(pair for at in change.watched for pair in _staying(change, at))]


def check_relocated_text(origin: FileChange, created: FileChange) -> list[tuple[Syntax, Syntax]]:
    """Does as `check_text`, for code that moves from a file to a new one."""
    _check_whole(origin.before, origin.after, created.after)
    _check_encoding(origin)
    _check_encoding(created)
    return [pair for move in created.moves for pair in _counterparts(origin.before, created, move)]


def _check_whole(before: JavaFile, *after: JavaFile) -> None:
    if sum(len(file.problems) for file in after) > len(before.problems):
        raise RefusalError("would-not-compile", "the result would not parse")
    if _comments(before).difference(*map(_comments, after)):
        raise RefusalError("cannot-move", "a comment in it would be lost")


def _comments(file: JavaFile) -> set[str]:
    texts = (_LINKED_CLASS.sub("", comment) for comment in lexer.comments(file.source.text))
    return {"".join(text.split()) for text in texts}


def _check_encoding(change: FileChange) -> None:
    whole, encoding = change.before.source.whole.text, change.before.encoding
    written = {character for edit in change.all_edits for character in edit.text}
    for character in sorted(c for c in written if not c.isascii() and c not in whole):
        # Bytes that could not be decoded show that the file's true encoding is not known.
        if whole.encode(encoding, "ignore") != encode(whole, encoding):
            raise RefusalError("invalid-name", f"to write {character}, set the file's encoding")
        if not character.encode(encoding, "ignore"):
            raise RefusalError("invalid-name", f"{character} cannot be written in {encoding}")


def _counterparts(
    origin: JavaFile, change: FileChange, move: Move
) -> Iterator[tuple[Syntax, Syntax]]:
    target = change.written[move.into]
    new = list(change.after.syntax.tokens(target[move.skipped :]))
    values, at = [lexer.value_of(token.text) for token in new], 0
    for stretch in move.stretches:
        old = list(origin.syntax.tokens(stretch))
        wanted = [lexer.value_of(token.text) for token in old]
        while not _match(wanted, values, at, move):
            at += 1
            if at + len(wanted) > len(values):
                line = origin.source.line(origin.source.line_at(stretch.start))
                reason = f"the code at `{line.strip()}` would not move unchanged"
                raise RefusalError("would-change-meaning", reason)
        yield from zip(old, new[at : at + len(old)], strict=True)
        at += len(old)


def _staying(change: FileChange, within: range) -> Iterator[tuple[Syntax, Syntax]]:
    for old in change.before.syntax.tokens(within):
        if not any(edit.start <= old.start < edit.end for edit in change.edits):
            start = moved(old.start, change.all_edits)
            for new in change.after.syntax.tokens(range(start, start + old.end - old.start)):
                yield old, new


def _match(wanted: list[str], found: list[str], at: int, move: Move) -> bool:
    return at + len(wanted) <= len(found) and all(
        found[index] in (value, move.renamed.get(value)) for index, value in enumerate(wanted, at)
    )
