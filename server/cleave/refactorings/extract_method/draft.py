"""Puts together the whole edit for one cut."""

import re
from dataclasses import replace
from typing import NamedTuple

from cleave.java import lexer
from cleave.java.edits import Edit, apply, moved
from cleave.java.model import JavaFile, Method
from cleave.java.outline import parse
from cleave.java.positions import encode
from cleave.refactorings.extract_method.callee import callee
from cleave.refactorings.extract_method.caller import caller
from cleave.refactorings.extract_method.cuts import Cut
from cleave.refactorings.extract_method.design import Design
from cleave.refactorings.extract_method.imports import with_imports
from cleave.refusals import RefusalError


class Draft(NamedTuple):
    """An extraction that is yet to be checked."""

    edits: list[Edit]
    file: JavaFile
    """Afterwards. The other offsets are into it too."""
    method: Method
    calls: list[int]
    """Where the new method's name stands in each call; first that of the cut's own span."""


def draft(file: JavaFile, cut: Cut, design: Design) -> Draft:
    """Raises `RefusalError`."""
    signature, edits = with_imports(file.source, design.signature, design.layout.newline)
    design = replace(design, signature=signature)
    calls = []
    # Around a duplicate, comments and declarations stay as they are.
    duplicates = (replace(span, selected=range(span.start, span.end)) for span in cut.duplicates)
    for span in (cut.span, *duplicates):
        edits += caller(span, design)
        calls.append(edits[-1])
    insertion = callee(file, cut.span, design)
    edits.append(insertion)

    after = parse(apply(file.source, edits))
    method = after.method_at(_name_offset(insertion, edits, design.name))
    if method is None or method.name != design.name or len(after.problems) > len(file.problems):
        raise RefusalError("would-not-compile", "the result would not parse")
    if _comments(file) - _comments(after):
        raise RefusalError("cannot-move", "a comment in it would be lost")
    return Draft(edits, after, method, [_name_offset(call, edits, design.name) for call in calls])


def _comments(file: JavaFile) -> set[str]:
    return {"".join(comment.split()) for comment in lexer.comments(file.source.text)}


def _name_offset(edit: Edit, edits: list[Edit], name: str) -> int:
    found = re.search(rf"(?<![\w$.]){re.escape(name)}\(", edit.text)
    assert found is not None
    others = (other for other in edits if other is not edit)
    return moved(edit.start, others) + len(encode(edit.text[: found.start()]))
