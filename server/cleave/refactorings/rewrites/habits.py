"""How a file writes its `if`s and `switch`es."""

import re
from functools import lru_cache
from typing import NamedTuple

from cleave.java import lexer
from cleave.java.positions import Source


class Habits(NamedTuple):
    lone_jump: str
    """Where it stands in an `if`: braced, or else beside or below the condition."""
    ends_lines_with_operators: bool
    indents_cases: bool
    spaces_keywords: bool


_LONE_JUMP = re.compile(r"if ?\([^\r\n]*\)(\s*\{)?(\s*)(?:return|continue|break|throw)\b")
_FLUSH_CASE = re.compile(r"[\r\n]([ \t]*)switch\b[^\r\n]*(?:\s*\{)?\s*[\r\n]\1case\b")


@lru_cache(maxsize=4)  # `fix` may be at as many files.
def habits_of(source: Source) -> Habits:
    text = lexer.blank_comments_and_literals(source.text)
    forms = [
        "braced" if brace else "beside" if len(gap) < 2 else "below"
        for brace, gap in _LONE_JUMP.findall(text)
    ]
    return Habits(
        max(("braced", "beside", "below"), key=forms.count),
        len(re.findall(r"(?:&&|\|\|) *[\r\n]", text)) > len(re.findall(r"[ \t]{2}[&|]{2}", text)),
        "switch" not in text or not _FLUSH_CASE.search(text),
        text.count("if (") >= text.count("if("),
    )
