"""What the search model reads of a method."""

import re

from cleave.java.model import Method

_MARGIN = re.compile(r"^\s*(?:/\*\*|\*(?!/)|///)|\*/\s*$", re.MULTILINE)
_INLINE_TAG = re.compile(r"\{@\w+\s*#?([^{}]*)\}")
_MARKUP = re.compile(r"</?\w[^<>]{0,200}>|&\w+;")
_SENTENCE_END = re.compile(r"\.(?:\s|$)|(?:^|\s)@[a-z]|\n\s*\n")


def summary_of(method: Method) -> str:
    """The first sentence of its Javadoc, as plain text; empty without one."""
    javadoc = "\n".join(c for c in method.preamble.comments if c.startswith(("/**", "///")))
    text = _MARGIN.sub("", "\n".join(javadoc.splitlines()))
    text = _MARKUP.sub(" ", _INLINE_TAG.sub(r"\1", text)).strip()
    return " ".join(_SENTENCE_END.split(text, maxsplit=1)[0].split())
