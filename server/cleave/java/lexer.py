"""Java's tokens and comments, for any piece of text that starts and ends between tokens."""

import re

KEYWORDS = frozenset(
    """abstract assert boolean break byte case catch char class const continue default do double
    else enum extends false final finally float for goto if implements import instanceof int
    interface long native new null package private protected public return short static strictfp
    super switch synchronized this throw throws transient true try void volatile while _
    """.split()  # noqa: SIM905
)

_COMMENT = r"//[^\r\n]*|/\*.*?\*/"
_TEXT_BLOCK = r'"""(?:[^"\\]++|\\.|"(?!""))*+"""'
_QUOTED = _TEXT_BLOCK + r"""|"(?:[^"\\\r\n]++|\\.)*+"|'(?:[^'\\\r\n]++|\\.)++'"""
_WORD = r"[A-Za-z_$\x80-\U0010ffff][A-Za-z0-9_$\x80-\U0010ffff]*"
_NUMBER = r"0[xX](?:[pP][+-]|[\w.])*|\.?[0-9](?:[eE][+-]|[\w.])*"
# `>>` stays two tokens, because it closes two type argument lists more often than it shifts.
_OPERATOR = r"->|::|\+\+|--|&&|\|\||\.\.\.|<<=?|[-+*/%&|^!=<>]=|\S"

_TOKEN = re.compile(rf"{_COMMENT}|({_WORD}|{_QUOTED}|{_NUMBER}|{_OPERATOR})", re.DOTALL)
_COMMENT_OR_QUOTED = re.compile(rf"{_COMMENT}|{_QUOTED}", re.DOTALL)
_IDENTIFIER = re.compile(_WORD)
_NOT_LINE_END = re.compile(r"[^\r\n]+")


def tokens(text: str) -> list[str]:
    """The tokens of the text, without its comments."""
    return list(filter(None, _TOKEN.findall(text)))


def comments(text: str) -> list[str]:
    return [found for found in _COMMENT_OR_QUOTED.findall(text) if found[0] == "/"]


def comment_spans(text: str) -> list[tuple[int, int]]:
    """Where each comment starts and ends, as indexes into the text."""
    return [m.span() for m in _COMMENT_OR_QUOTED.finditer(text) if m[0][0] == "/"]


def text_blocks(text: str) -> list[tuple[int, int]]:
    """Where each text block starts and ends, as indexes into the text."""
    return [m.span() for m in _COMMENT_OR_QUOTED.finditer(text) if m[0].startswith('"""')]


def without_comments(text: str) -> str:
    """The text with each comment blanked; every line keeps its number."""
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
    return _COMMENT_OR_QUOTED.sub(lambda found: " " * len(found[0]), text)
