"""Splits identifiers and prose into lower-case words, the unit that every model reads."""

import re

_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|[^\W\dA-Za-z_]+")


def subtokens(text: str) -> list[str]:
    """`parseHTTPHeader2(raw_text)` gives parse, http, header, raw, text."""
    return [word.lower() for word in _WORD.findall(text)]
