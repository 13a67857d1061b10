"""Imports for the types that JDT LS named."""

import re
from dataclasses import replace

from cleave.java import lexer
from cleave.java.edits import Edit
from cleave.java.positions import Source, encode
from cleave.refactorings.extract_method.signature import Signature

_IMPORT = re.compile(rb"^[ \t]*import[ \t]+(static[ \t]+)?([\w$.*]+)[ \t]*;", re.MULTILINE)
_PACKAGE = re.compile(rb"^(?:\xef\xbb\xbf)?[ \t]*package[ \t]+[\w$.]+[ \t]*;", re.MULTILINE)


def with_imports(
    source: Source, signature: Signature, newline: str
) -> tuple[Signature, list[Edit]]:
    """A type stays qualified where importing it could change what its name means elsewhere."""
    written = [signature.result, *signature.throws, *signature.inferred.values()]
    used = {name for type_ in written for name in re.findall(r"(?<![\w$.])[\w$]+", type_)}
    needed = sorted(name for name in signature.imports if name.rpartition(".")[2] in used)
    tokens = set(lexer.tokens(source.text)) if needed else set()
    spellings = {name.rpartition(".")[2]: _spelling(name, tokens) for name in needed}

    def qualified(type_: str) -> str:
        return re.sub(r"(?<![\w$.])[\w$]+", lambda name: spellings.get(name[0], name[0]), type_)

    signature = replace(
        signature,
        result=qualified(signature.result),
        throws=tuple(map(qualified, signature.throws)),
        inferred={variable: qualified(type_) for variable, type_ in signature.inferred.items()},
    )
    imported = [name for name in needed if "." not in spellings[name.rpartition(".")[2]]]
    return signature, _insertions(source, imported, newline)


def _spelling(name: str, tokens: set[str]) -> str:
    *_, outer, simple = ["", *name.split(".")]
    if outer[:1].isupper() and outer in tokens:
        return f"{outer}.{simple}"
    return name if simple in tokens else simple


def _insertions(source: Source, names: list[str], newline: str) -> list[Edit]:
    if not names:
        return []
    data = _without_comments(source)
    imports = [found for found in _IMPORT.finditer(data) if not found[1]] or list(
        _IMPORT.finditer(data)
    )
    if not imports:
        block = newline.join(f"import {name};" for name in names)
        if package := _PACKAGE.search(data):
            return [Edit(package.end(), package.end(), 2 * newline + block)]
        start = len(encode("\ufeff")) * source.text.startswith("\ufeff")
        return [Edit(start, start, block + 2 * newline)]
    return [_beside_kin(source, imports, name, newline) for name in names]


def _beside_kin(source: Source, imports: list[re.Match[bytes]], name: str, newline: str) -> Edit:
    top_level = encode(name.partition(".")[0] + ".")
    kin = [found for found in imports if found[2].startswith(top_level)] or imports
    if following := next((found for found in kin if found[2] > encode(name)), None):
        return Edit(following.start(), following.start(), f"import {name};{newline}")
    line_end = source.line_end(source.line_at(kin[-1].end()))
    is_last_on_line = not lexer.tokens(source.slice(kin[-1].end(), line_end))
    end = line_end if is_last_on_line else kin[-1].end()
    return Edit(end, end, f"{newline}import {name};")


def _without_comments(source: Source) -> bytes:
    """Offsets stay, since each byte is read as one character."""
    text = lexer.blank_comments_and_literals(source.data.decode("latin-1"))
    return text.replace("\r", "\n").encode("latin-1")
