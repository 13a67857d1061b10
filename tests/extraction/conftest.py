from textwrap import dedent

import pytest

from cleave.analysis.spans.selection import span_between
from cleave.java.outline import parse
from cleave.java.positions import decode, encode
from cleave.refactorings.extract_method.cuts import Cut


@pytest.fixture
def extract_marked(engine):
    """Extracts the lines between `// <<<` and `// >>>` in a file, and returns its new text."""

    def extract(path, name="piece", engine=engine, suggested=False):
        file = parse(decode(path.read_bytes()))
        data = file.source.data
        span = span_between(file, data.index(b"// <<<") + 6, data.index(b"// >>>"))
        if suggested:
            span.selected = None
        return engine.extract(path, file, [Cut(span, (name,), exact_name=not suggested)]).text

    return extract


@pytest.fixture
def write(tmp_path):
    def write(name, text):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(encode(dedent(text).lstrip("\n")))
        return path

    return write
