"""Adds imports to a file, where its author would."""

from collections.abc import Collection

from cleave.java.edits import Edit
from cleave.java.model import JavaFile
from cleave.java.positions import Source, encode
from cleave.java.style import after_comments, newline_at
from cleave.java.syntax import Import


def import_edits(file: JavaFile, names: Collection[str]) -> list[Edit]:
    """Insertions that import the types with those qualified names."""
    if not names:
        return []
    source, newline = file.source, newline_at(file.source, 1)
    if imports := [each for each in file.imports if not each.is_static] or file.imports:
        return [_beside_kin(source, imports, name, newline) for name in sorted(names)]
    block = newline.join(f"import {name};" for name in sorted(names))
    for package in file.syntax.children:
        if package.kind == "package_declaration":
            end = after_comments(source, package.end)
            return [Edit(end, end, 2 * newline + block)]
    start = len(encode("\ufeff")) * source.text.startswith("\ufeff")
    return [Edit(start, start, block + 2 * newline)]


def _beside_kin(source: Source, imports: list[Import], name: str, newline: str) -> Edit:
    top_level = name.partition(".")[0] + "."
    kin = [each for each in imports if each.name.startswith(top_level)] or imports
    if following := next((each for each in kin if each.name > name), None):
        return Edit(following.start, following.start, f"import {name};{newline}")
    end = after_comments(source, kin[-1].end)
    return Edit(end, end, f"{newline}import {name};")
