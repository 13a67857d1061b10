"""Finds the Java files that people wrote: not ignored, excluded, built or generated ones."""

import os
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from cleave.java import lexer
from cleave.java.positions import decode
from cleave.project.ignoring import Ignored, ignored_among, ignored_within
from cleave.project.lookup import SettingsLookup
from cleave.project.paths import absolute, repository_root

_ALWAYS_SKIPPED = frozenset({"node_modules", "generated-sources", "generated-test-sources"})
# These are also names of packages, so they count only beside a build script.
_BUILD_OUTPUT = frozenset({"target", "build", "out", "bin"})
_BUILD_SCRIPTS = ("pom.xml", "build.gradle", "build.gradle.kts", "build.xml")

_HEADER_BYTES = 16_000
_FIRST_TYPE = re.compile(r"(?<![\w$.])(?:class|interface|enum|record)\s")
_ANNOTATED = re.compile(r"@(?:[\w.]+\.)?Generated\b")
_GENERATED = re.compile(
    r"""(?mx) @generated\b | (?<![a-z]\ )\bDO\ NOT\ EDIT\b
    | ^//\ Generated\ (?:by|from)\b | \bGenerated\ By:
    | ^[\ \t/*\#-]* (?i: (?:auto-?|code\ )generated\ (?:by|from)\b
        | this\ (?:file|class|code)\ (?:is|was)\ (?:auto-?|automatically\ |mechanically\ )generated
        | this\ (?:file\ is|file\ was|class\ was)\ generated\ (?:by|from|automatically)\b )"""
)


def java_files(folder: Path, lookup: SettingsLookup) -> Iterator[Path]:
    """Lists them by name, each as the folder joined with the rest. Raises `SettingsError`.

    A folder that cannot be listed is yielded too, so that reading it tells the user why.
    Links to folders are not followed.
    """
    root = absolute(folder)
    # Whoever names an ignored or excluded folder wants to see into it.
    exclude = lookup.nearest(root).exclude
    is_exception = exclude and exclude.match(root, is_folder=True)
    for file in _walk(root, ignored_within(root)):
        if (is_exception or not lookup.excludes(file)) and not _is_generated(file):
            yield folder / file.relative_to(root)


def unwanted_among(files: Iterable[Path], lookup: SettingsLookup) -> set[Path]:
    """Picks the files that a search of their project would skip. Raises `SettingsError`."""
    places = {file: absolute(file) for file in files}
    ignored = ignored_among(places.values())
    return {
        file
        for file, path in places.items()
        if path in ignored or _lies_in_output(path) or lookup.excludes(path) or _is_generated(path)
    }


def _walk(folder: Path, ignored: Ignored) -> Iterator[Path]:
    try:
        with os.scandir(folder) as listing:
            entries = sorted(listing, key=lambda entry: entry.name)
    except OSError:
        yield folder
        return
    for entry in entries:
        if entry.is_dir(follow_symlinks=False):
            inner = folder / entry.name
            if not _is_output(inner) and not ignored.holds(inner, is_folder=True):
                yield from _walk(inner, ignored.entering(inner))
        elif entry.name.endswith(".java") and not entry.name.startswith("."):
            file = folder / entry.name
            if not ignored.holds(file, is_folder=False):
                yield file


def _lies_in_output(file: Path) -> bool:
    root = repository_root(file) or file.parent
    return any(_is_output(folder) for folder in file.parents if root in folder.parents)


def _is_output(folder: Path) -> bool:
    if folder.name in _BUILD_OUTPUT:
        return any(folder.with_name(script).exists() for script in _BUILD_SCRIPTS)
    return folder.name in _ALWAYS_SKIPPED or folder.name.startswith(".")


def _is_generated(file: Path) -> bool:
    try:
        if not file.is_file():  # Opening a pipe would wait for ever.
            return False
        with file.open("rb") as stream:
            return has_generated_header(stream.read(_HEADER_BYTES))
    except OSError:
        return False


def has_generated_header(data: bytes) -> bool:
    """Reads the comments and annotations before the first type; such a file is never parsed."""
    start = data[:_HEADER_BYTES]
    if not any(clue in start for clue in (b"enerated", b"NOT EDIT", b"GENERATED")):
        return False
    text = decode(start).replace("\r", "\n")
    code = lexer.blank_comments_and_literals(text)
    end = found.start() if (found := _FIRST_TYPE.search(code)) else len(code)
    comments = "\n".join(lexer.comments(text[:end]))
    return bool(_ANNOTATED.search(code, 0, end) or _GENERATED.search(comments))
