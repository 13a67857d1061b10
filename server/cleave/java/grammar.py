"""Runs tree-sitter, and steers it around the valid Java that its grammar misreads.

The parser sees a disguised copy of the file in which every byte keeps its offset, so all text is
read from the original.
"""

import re
from bisect import bisect_left
from collections.abc import Callable

import tree_sitter_java
from tree_sitter import Language, Node, Parser, Tree

from cleave.java import lexer

JAVA = Language(tree_sitter_java.language())
COMMENTS = frozenset({"line_comment", "block_comment"})
TYPE_BODIES = ("class_body", "interface_body", "enum_body", "annotation_type_body")
SUPERTYPES = frozenset({"superclass", "super_interfaces", "extends_interfaces"})

_BYTE_ORDER_MARK = b"\xef\xbb\xbf"
_END_OF_FILE = b"\x1a"
# Outside comments and literals, whatever is not ASCII can only be part of a name.
_AS_ASCII = bytes(range(128)) + b"$" * 128
_LONE_CARRIAGE_RETURN = re.compile(rb"\r(?!\n)")
_HOLDS_MEMBERS = frozenset({"program", "class_declaration", "class_body"})
_ANNOTATIONS = rb"(?:@[\w.$]+(?:\([^()]*\))?\s*)+"


class History:
    """Parses one version of a text after another, and takes over what has stayed the same."""

    def __init__(self) -> None:
        self._last: tuple[bytes, Tree] | None = None

    def parse(self, data: bytes) -> Tree:
        last = self._last
        tree = Parser(JAVA).parse(data, _edited(*last, data)) if last else None
        # Only how errors are recovered from may depend on the earlier versions.
        if tree is None or tree.root_node.has_error:
            tree = Parser(JAVA).parse(data)
        self._last = data, tree
        return tree


def _edited(old: bytes, tree: Tree, new: bytes) -> Tree:
    shorter = min(len(old), len(new))
    head = bisect_left(range(shorter), True, key=lambda n: old[: n + 1] != new[: n + 1])
    tail = bisect_left(range(shorter - head), True, key=lambda n: old[-n - 1 :] != new[-n - 1 :])
    places = (old, head), (old, len(old) - tail), (new, len(new) - tail)
    start, old_end, new_end = (
        (d.count(b"\n", 0, at), at - d.rfind(b"\n", 0, at) - 1) for d, at in places
    )
    tree = tree.copy()
    tree.edit(head, len(old) - tail, len(new) - tail, start, old_end, new_end)
    return tree


def syntax_tree(data: bytes, history: History | None = None) -> Node:
    if data.startswith(_BYTE_ORDER_MARK):
        data = b"   " + data[3:]
    data = _LONE_CARRIAGE_RETURN.sub(b"\n", data.translate(_AS_ASCII))
    if data.endswith(_END_OF_FILE):
        data = data[:-1] + b" "
    if b"\\u" in data:
        data = lexer.masked(data.decode("ascii")).encode("ascii", "replace")
    if b'"""' in data:
        data = _without_slashes_in_text_blocks(data)
    root = (history.parse(data) if history else Parser(JAVA).parse(data)).root_node
    # While someone types, most errors are real, and a second parse would triple the time.
    if not root.has_error or not _may_be_misread(root, data):
        return root
    disguised = data
    for pattern, disguise in _GAPS:
        disguised = pattern.sub(disguise, disguised)
    return root if disguised == data else Parser(JAVA).parse(disguised).root_node


def parts(node: Node) -> list[Node]:
    """A node's children without punctuation, keywords and comments."""
    return [child for child in node.named_children if not child.is_extra]


def part(node: Node, name: str) -> Node:
    """A field that the grammar requires."""
    child = node.child_by_field_name(name)
    assert child is not None, f"{node.type} has no {name}"
    return child


def unwrapped(node: Node) -> Node:
    while node.type == "parenthesized_expression":
        node = parts(node)[0]
    return node


def _without_slashes_in_text_blocks(data: bytes) -> bytes:
    """The grammar would take one at the start of a line for the start of a comment."""
    disguised = bytearray(data)
    for start, end in lexer.text_blocks(data.decode("ascii")):
        disguised[start:end] = data[start:end].replace(b"/", b"$")
    return bytes(disguised)


def _may_be_misread(node: Node, data: bytes) -> bool:
    """Whether the members that have errors, or their neighbours, hold one of the gaps."""
    start, end = 0, len(data)
    while node.type in _HOLDS_MEMBERS:
        children = node.children
        broken = [index for index, child in enumerate(children) if child.has_error]
        if not broken:
            break
        start = children[max(broken[0] - 1, 0)].start_byte
        end = children[min(broken[-1] + 1, len(children) - 1)].end_byte
        if len(broken) > 1:
            break
        node = children[broken[0]]
    return any(pattern.search(data, start, end) for pattern, _ in _GAPS)


def _blank(found: re.Match[bytes]) -> bytes:
    """Blanks the first group, keeping its line ends."""
    start, end = found.start(1) - found.start(), found.end(1) - found.start()
    return found[0][:start] + re.sub(rb"\S", b" ", found[1]) + found[0][end:]


def _join_qualified_patterns(found: re.Match[bytes]) -> bytes:
    return re.sub(rb"\b[\w$.]*[A-Z][\w$]*\s*\(", lambda m: m[0].replace(b".", b"$"), found[0])


_GAPS: list[tuple[re.Pattern[bytes], Callable[[re.Match[bytes]], bytes]]] = [
    (re.compile(pattern), disguise)
    for pattern, disguise in [
        (rb"\bimport\s+(module)\s+\w", _blank),
        (rb"\b(?:case|instanceof)\s+((?:final\s+|" + _ANNOTATIONS + rb")+)", _blank),
        (rb"\b(?:case|instanceof)\s+[\w$.<>?]+\s*\([^;{}]*\)", _join_qualified_patterns),
        # Several patterns share a label only if they bind nothing, so the first stands for all.
        (rb"\bcase\s+[\w$.<>?]+(?:\s+_|\([^;{}:-]*?\))(\s*,[^;{}:-]*?)(?:->|:|\bwhen\b)", _blank),
        (rb"[(,]\s*(final)\s+[\w$.<>?\[\]]+\s+[\w$]+\s*(?=[,)])", _blank),
        (rb"(" + _ANNOTATIONS + rb")\.\.\.", _blank),
        (rb"\|\s*(" + _ANNOTATIONS + rb")", _blank),
        (rb"(?<![\w$])[0-9][\w.]*__[\w.]*", lambda found: found[0].replace(b"_", b"0")),
        # After other statements, the grammar takes a constructor call only as a method call.
        (rb"(?<![\w$])(?:super|this)\s*\(", lambda found: b"$" + found[0][1:]),
    ]
]
