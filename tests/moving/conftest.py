from dataclasses import replace
from itertools import count

import pytest

from cleave.java.classes import classes_of
from cleave.java.outline import parse
from cleave.java.positions import decode
from cleave.workspace.moving import extract_class

_packages = count()


@pytest.fixture(scope="session")
def sources(tmp_path_factory):
    """One project for all tests, since JDT LS takes a while to open another."""
    root = tmp_path_factory.mktemp("moving")
    (root / "pom.xml").write_text("<project><artifactId>moving</artifactId></project>")
    (root / "src/main/java").mkdir(parents=True)
    return root / "src/main/java"


@pytest.fixture
def package(sources):
    """Writes classes, given by name, into a package of their own. Returns the first one's path."""

    def write(**texts):
        folder = sources / f"p{next(_packages)}"
        folder.mkdir()
        for name, text in texts.items():
            (folder / f"{name}.java").write_text(f"package {folder.name};\n{text}\n")
        return folder / f"{next(iter(texts))}.java"

    return write


@pytest.fixture
def move(engine):
    def move(path, members, name="Job", text=None, encoding="utf-8", engine=engine):
        saved = decode(path.read_bytes(), encoding)
        file = replace(parse(text or saved), encoding=encoding)
        wanted = members.replace(",", " ").split()
        found = (m for each in classes_of(file) for m in each.members if m.name in wanted)
        return extract_class(engine, path, file, [member.name_start for member in found], [name])

    return move
