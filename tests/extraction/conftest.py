from dataclasses import replace
from textwrap import dedent

import pytest

from cleave.java.outline import parse
from cleave.java.positions import decode, encode
from cleave.refactorings.extract_method.proposals import propose_extraction
from cleave.refactorings.proposals import Request
from cleave.workspace.editing import edit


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
