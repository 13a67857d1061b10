"""Which Java release a project is written in."""

import re
from itertools import islice
from pathlib import Path

from cleave.java.model import JavaFile
from cleave.java.outline import parse
from cleave.java.positions import decode
from cleave.project.build.model import Project, source_times

_MOST_FILES_TO_READ = 300


def allows(project: Project, file: JavaFile, release: int) -> bool:
    """Where no build file says, Java 8 is assumed until some source shows newer syntax."""
    if project.release or file.release >= release:
        return max(project.release or 0, file.release) >= release
    paths = sorted(source_times(project), key=lambda path: "module-info" not in path)
    others = (parse(decode(Path(path).read_bytes())) for path in islice(paths, _MOST_FILES_TO_READ))
    return any(other.release >= release for other in others)


def release_in(text: str) -> int | None:
    """8 for `1.8` and `1_8`."""
    number = re.fullmatch(r"(?:1[._])?(\d{1,2})", text)
    return int(number[1]) if number else None
