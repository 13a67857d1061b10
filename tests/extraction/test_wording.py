"""Each file in `wording/` is extracted and compared with its `.expected`.

`UPDATE_EXPECTED=1 pytest tests/extraction/test_wording.py` writes those anew.
"""

import os
from pathlib import Path

import pytest

from cleave.java.positions import decode

WORDING = Path(__file__).with_name("wording")


@pytest.mark.parametrize("path", sorted(WORDING.glob("*.java")), ids=lambda path: path.stem)
def test_the_result_reads_as_expected(path, extract_marked):
    actual = extract_marked(path, suggested=not path.stem.startswith("Selected"))
    if os.environ.get("UPDATE_EXPECTED"):
        path.with_suffix(".expected").write_text(actual)
    assert actual == path.with_suffix(".expected").read_text()


@pytest.mark.parametrize(
    "form",
    [
        lambda data: data.replace(b"\n", b"\r\n"),
        lambda data: data.replace(b"\n", b"\r"),
        lambda data: b"\xef\xbb\xbf" + data.rstrip(),
        lambda data: data.replace("é".encode(), b"\xe9").replace("😀".encode(), b"\x80"),
        lambda data: data.replace(b"    ", b"\t"),
        lambda data: data.replace(b"    ", b"  "),
    ],
    ids=["CRLF", "CR", "BOM", "Windows-1252", "tabs", "two spaces"],
)
def test_the_edit_keeps_the_files_form(form, extract_marked, tmp_path):
    path = tmp_path / "déjà vu" / "Imports.java"
    path.parent.mkdir()
    path.write_bytes(form((WORDING / "Imports.java").read_bytes()))
    expected = form((WORDING / "Imports.expected").read_bytes())
    assert extract_marked(path, suggested=True) == decode(expected)


def test_editorconfig_sets_the_line_length(extract_marked, write):
    write(".editorconfig", "root = true\n[*.java]\nmax_line_length = 60\n")
    text = extract_marked(write("Generics.java", (WORDING / "Generics.java").read_text()))
    assert max(map(len, text[text.index("private") :].splitlines())) <= 60
