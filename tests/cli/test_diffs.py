from pathlib import Path
from random import Random

import pytest

from cleave.java.edits import Edit, apply, between
from cleave.java.outline import parse
from cleave.java.positions import decode
from cleave.workspace.diffs import unified_diff

OLD = "class A {\n  // é\n  int a;\n\f\n  int b;\n}"
FORMS = {
    "lf": lambda text: (text + "\n").encode(),
    "no final newline": str.encode,
    "crlf": lambda text: (text + "\n").replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "mixed": lambda text: text.replace(";\n", ";\r\n").replace("{\n", "{\r").encode(),
    "bom": lambda text: text.encode("utf-8-sig"),
    "windows-1252": lambda text: text.encode("cp1252"),
}


def applied(workspace, name, form=str.encode):
    old, new = form(OLD), form(OLD.replace("int a;", "int a;\n  int c;").replace("}", "} "))
    Path(name).write_bytes(old)
    edits = between(decode(old), decode(new))
    workspace.git("apply", stdin=unified_diff(Path(name), parse(decode(old)), edits))
    return Path(name).read_bytes() == new


@pytest.mark.parametrize("form", FORMS)
def test_git_applies_the_diff_whatever_the_form(workspace, form):
    assert applied(workspace, "A.java", FORMS[form])


@pytest.mark.parametrize(
    "name",
    [
        "a b.java",
        "é.java",
        pytest.param('q"\t\\.java', marks=pytest.mark.posix),
        "./A.java",
        "x/../A.java",
    ],
)
def test_git_applies_the_diff_whatever_the_name(workspace, name):
    (workspace.root / "x").mkdir()
    assert applied(workspace, name)


def test_git_applies_the_diff_in_a_folder_of_a_repository(workspace, monkeypatch):
    workspace.write("module/src/keep", "")
    (workspace.root / "module/link").symlink_to("src")
    workspace.commit()
    monkeypatch.chdir("module")
    assert applied(workspace, workspace.root / "module/link/A.java")


def test_git_applies_the_diff_of_any_edits(workspace):
    random, diffs, expected = Random(1), [], {}
    for number in range(200):
        text = "".join(random.choices(["a", "b", "\n", "\n", "\r\n"], k=random.randint(1, 120)))
        ends = sorted(random.choices(range(len(text) + 1), k=2 * random.randint(1, 4)))
        news = ("".join(random.choices("xa\n", k=random.randint(0, 4))) for _ in ends)
        edits = [Edit(*each) for each in zip(ends[::2], ends[1::2], news, strict=False)]
        path, file = Path(f"{number}.java"), parse(text)
        path.write_bytes(text.encode())
        diffs.append(unified_diff(path, file, edits))
        expected[path] = apply(file.source, edits).encode()
    workspace.git("apply", "--whitespace=nowarn", stdin=b"".join(diffs))
    assert {path: path.read_bytes() for path in expected} == expected
