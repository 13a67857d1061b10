import shutil
from dataclasses import replace
from pathlib import Path
from textwrap import dedent

import pytest

from cleave.java.outline import parse
from cleave.java.positions import decode, encode
from cleave.jdt.runtime import cache_folder
from cleave.refactorings.extract_method.proposals import propose_extraction
from cleave.refactorings.proposals import Request
from cleave.workspace.editing import edit
from tests.extraction.builds import fill, pom


@pytest.fixture
def extract_marked(engine):
    """Extracts the lines between `// <<<` and `// >>>` in a file, and returns its new text."""

    def extract(path, name="piece", engine=engine, suggested=False, encoding="utf-8"):
        file = replace(parse(decode(path.read_bytes(), encoding)), encoding=encoding)
        data = file.source.data
        marked = range(data.index(b"// <<<") + 6, data.index(b"// >>>"))
        request = Request(
            marked, name, as_selected=not suggested, with_duplicates=b"// +++" in data
        )
        proposal = replace(propose_extraction(file, request), is_named=not suggested)
        return edit(engine, path, file, [proposal]).text

    return extract


@pytest.fixture
def extract_quoted(engine, write):
    """Extracts what stands between `«` and `»` in a text, and returns the new text."""

    def extract(text, name="piece", suggested=False):
        before, rest = dedent(text).lstrip("\n").split("«")
        quoted, after = rest.split("»")
        path, file = write("C.java", before + quoted + after), parse(before + quoted + after)
        marked = range(len(encode(before)), len(encode(before + quoted)))
        proposal = propose_extraction(file, Request(marked, name, as_selected=not suggested))
        return edit(engine, path, file, [proposal]).text

    return extract


@pytest.fixture
def write(tmp_path):
    def write(name, text):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(encode(dedent(text).lstrip("\n")))
        return path

    return write


@pytest.fixture
def publish(tmp_path, write, monkeypatch):
    """Puts an artifact into a cache of an empty home folder: a real jar, or a list of types."""
    monkeypatch.setenv("CLEAVE_CACHE", str(cache_folder()))
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    monkeypatch.setattr("cleave.project.build.caches._DEBIAN", tmp_path / "debian")
    for name in ("GRADLE_USER_HOME", "MAVEN_OPTS", "MAVEN_ARGS"):
        monkeypatch.delenv(name, raising=False)

    def publish(name, *dependencies, more="", jar=None, holds=(), cache="home/.m2/repository"):
        group, artifact, version, *classifier = name.split(":")
        folder = {
            "gradle": f"home/.gradle/caches/modules-2/files-2.1/{group}/{artifact}/{version}/0a1b",
            "ivy": f"home/.ivy2/cache/{group}/{artifact}/jars",
        }.get(cache, f"{cache}/{group.replace('.', '/')}/{artifact}/{version}")
        own = pom(f"{group}:{artifact}:{version}", *dependencies, more=more)
        write(f"{folder}/{artifact}-{version}.pom", own)
        path = write(f"{folder}/{'-'.join([artifact, version, *classifier])}.jar", "")
        return Path(shutil.copy(jar, path)) if jar else fill(path, *holds)

    return publish
