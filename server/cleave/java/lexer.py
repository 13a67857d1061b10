"""Java's tokens and comments, for any piece of text that starts and ends between tokens."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Mapping
from itertools import accumulate
from unicodedata import category

KEYWORDS = frozenset(
    """abstract assert boolean break byte case catch char class const continue default do double
    else enum extends false final finally float for goto if implements import instanceof int
    interface long native new null package private protected public return short static strictfp
    super switch synchronized this throw throws transient true try void volatile while _
    """.split()  # noqa: SIM905
)

_COMMENT = r"//[^\r\n]*|/\*[^*]*+(?:\*(?!/)[^*]*+)*+\*/"
_TEXT_BLOCK = r'"""(?:[^"\\]++|\\.|"(?!""))*+"""'
_QUOTED = _TEXT_BLOCK + r"""|"(?:[^"\\\r\n]++|\\.)*+"|'(?:[^'\\\r\n]++|\\.)++'"""
# All but `$`, `_`, letters and digits. A class of all that is not ASCII is slow to compile.
_NOT_IN_A_WORD = r"\x00-#%-/:-@\[-^`{-\x7f"
_WORD = rf"[^{_NOT_IN_A_WORD}0-9][^{_NOT_IN_A_WORD}]*"
_NUMBER = r"0[xX](?:[pP][+-]|[\w.])*|\.?[0-9](?:[eE][+-]|[\w.])*"
# `>>` stays two tokens, because it closes two type argument lists more often than it shifts.
_OPERATOR = r"->|::|\+\+|--|&&|\|\||\.\.\.|<<=?|[-+*/%&|^!=<>]=|\S"

_TOKEN = re.compile(rf"{_COMMENT}|({_WORD}|{_QUOTED}|{_NUMBER}|{_OPERATOR})", re.DOTALL)
_TOKEN_AND_GAP = re.compile(rf"(?:{_TOKEN.pattern})[ \t\r\n]*", re.DOTALL)  # twice as fast
_COMMENT_OR_QUOTED = re.compile(rf"{_COMMENT}|{_QUOTED}", re.DOTALL)
_IDENTIFIER = re.compile(_WORD)
_LINE_END = re.compile(r"\r\n?|\n")
_NOT_LINE_END = re.compile(r"[^\r\n]+")

# Java reads Unicode escapes before all else (JLS 3.3). A doubled backslash starts none.
_ESCAPE = re.compile(r"\\\\|\\u+([0-9a-fA-F]{4})")
_ESCAPED_DELIMITER = re.compile(r"\\u+00(?:0[aAdD]|2[27aAfF]|5[cC])")
_LEXEME = re.compile(
    rf"//[^\r\n]*[\r\n]?|{_COMMENT}|{_WORD}|{_QUOTED}|{_NUMBER}|{_OPERATOR}| +|\s", re.DOTALL
)
_CONTEXTUAL_KEYWORDS = frozenset({"permits", "record", "sealed", "var", "when", "yield"})


def tokens(text: str) -> list[str]:
    """The tokens of the text, without its comments."""
    return list(filter(None, _TOKEN_AND_GAP.findall(unescaped(text))))


def comments(text: str) -> list[str]:
    return [text[start:end] for start, end in comment_spans(text)]


def comment_spans(text: str) -> list[tuple[int, int]]:
    """Where each comment starts and ends, as indexes into the text."""
    return [m.span() for m in _COMMENT_OR_QUOTED.finditer(masked(text)) if m[0][0] == "/"]


def text_blocks(text: str) -> list[tuple[int, int]]:
    """Where each text block starts and ends, as indexes into the text."""
    found = _COMMENT_OR_QUOTED.finditer(masked(text))
    return [m.span() for m in found if m[0].startswith('"""')]


def value_of(token: str) -> str:
    """The token; of a text block, without what the compiler ignores: margin and line ends."""
    if not token.startswith('"""') or "\\u" in token:  # An escape may stand for either.
        return token
    lines = _LINE_END.split(token)[1:]
    margin = min((len(line) - len(line.lstrip()) for line in lines if line.strip()), default=0)
    return "\n".join(['"""', *(line[margin:].removesuffix('"""').rstrip() for line in lines)])


def renamed(text: str, names: Mapping[str, str]) -> str:
    """Replaces the names that no `.` qualifies."""

    def replacement(token: re.Match[str]) -> str:
        return token[0] if text[: token.start()].endswith(".") else names.get(token[0], token[0])

    return _TOKEN.sub(replacement, text)


def without_comments(text: str) -> str:
    """The `masked` text with each comment blanked; every line keeps its number."""
    text = masked(text)
    if "/" not in text:
        return text
    return _COMMENT_OR_QUOTED.sub(
        lambda found: _NOT_LINE_END.sub(" ", found[0]) if found[0][0] == "/" else found[0], text
    )


def is_identifier(token: str) -> bool:
    return token not in KEYWORDS and _IDENTIFIER.fullmatch(token) is not None


def is_legal_name(text: str) -> bool:
    """For what a user typed, which may hold characters that no token would."""
    return is_identifier(text) and text.replace("$", "_").isidentifier()


def type_parameter_name(declaration: str) -> str:
    """`T` for `@NonNull T extends Number`."""
    words = tokens(declaration)
    return words[words.index("extends") - 1] if "extends" in words else words[-1]


def blank_comments_and_literals(text: str) -> str:
    """Every other character keeps its index."""
    return _COMMENT_OR_QUOTED.sub(lambda found: " " * len(found[0]), masked(text))


def bare(text: str) -> str:
    """Has one space for each comment and literal, which is faster than blanking them."""
    return _COMMENT_OR_QUOTED.sub(" ", unescaped(text))


def unescaped(text: str) -> str:
    """The text with its Unicode escapes read, if one of them may bear on what its tokens are."""
    return _ESCAPE.sub(_character, text) if _escapes_matter(text) else text


def masked(text: str) -> str:
    """A text of the same length and lines whose tokens are of the same kinds, without escapes."""
    if not _escapes_matter(text):
        return text
    pieces, end = [], 0
    for start, stop, lexeme in _escaped_lexemes(text):
        pieces += [text[end:start], _stand_in(text[start:stop], lexeme)]
        end = stop
    return "".join([*pieces, text[end:]])


def has_disguised_names(text: str) -> bool:
    """Whether two names may be the same although they are written otherwise."""
    return _has_escaped_code(text) or (
        _has_ignorable(text) and _has_ignorable(blank_comments_and_literals(text))
    )


def _has_ignorable(text: str) -> bool:
    """Java overlooks invisible characters in a name (JLS 3.8)."""
    return not text.isascii() and any(
        letter > "~" and category(letter) in ("Cc", "Cf") for letter in set(text)
    )


def _has_escaped_code(text: str) -> bool:
    """Whether an escape spells more than the inside of a comment or a literal."""
    return _escapes_matter(text) and any(
        not (marks := _marks(lexeme))
        or not (text.startswith(marks[0], start) and text.endswith(marks[1], start, stop))
        for start, stop, lexeme in _escaped_lexemes(text)
    )


def _escapes_matter(text: str) -> bool:
    return "\\u" in text and (
        _ESCAPED_DELIMITER.search(text) is not None or "\\" in _COMMENT_OR_QUOTED.sub("", text)
    )


def _character(escape: re.Match[str]) -> str:
    if escape[1] is None:
        return escape[0]
    code = int(escape[1], 16)
    return "$" if 0xD800 <= code <= 0xDFFF else chr(code)  # half a character is no text


def _escaped_lexemes(text: str) -> Iterator[tuple[int, int, str]]:
    """Yields the start, end and meaning of each token, comment or blank that holds an escape."""
    escapes = [escape for escape in _ESCAPE.finditer(text) if escape[1]]
    shifts = [0, *accumulate(len(escape[0]) - 1 for escape in escapes)]
    places = [escape.start() - shift for escape, shift in zip(escapes, shifts, strict=False)]
    lexemes, first = _LEXEME.finditer(_ESCAPE.sub(_character, text)), 0
    while first < len(places):
        if (lexeme := next(lexemes)).end() > places[first]:
            last = bisect_left(places, lexeme.end())
            yield lexeme.start() + shifts[first], lexeme.end() + shifts[last], lexeme[0]
            first = last


def _stand_in(written: str, lexeme: str) -> str:
    if not (marks := _marks(lexeme)):
        is_name = is_identifier(lexeme) and lexeme not in _CONTEXTUAL_KEYWORDS
        return "$" * len(written) if is_name else lexeme.strip().ljust(len(written))
    # An escaped line end closes a comment, but starts no line of the file.
    opening, closing = marks if written.endswith(marks[1]) or marks[0] != "//" else ("/*", "*/")
    inside = written[len(opening) : len(written) - len(closing)]
    return opening + _NOT_LINE_END.sub(lambda found: " " * len(found[0]), inside) + closing


def _marks(lexeme: str) -> tuple[str, str] | None:
    """What opens and closes it, if it is a comment or a quoted literal."""
    if lexeme.startswith("//"):
        return "//", lexeme[-1] if lexeme[-1] in "\r\n" else ""
    if lexeme.startswith("/*"):
        return "/*", "*/"
    quote = '"""' if lexeme.startswith('"""') else lexeme[0]
    return (quote, quote) if quote[0] in "\"'" and len(lexeme) > 1 else None
