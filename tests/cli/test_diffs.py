from pathlib import Path

import pytest

from cleave.cli.diffs import diff_lines
from cleave.java.positions import decode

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
    workspace.git("apply", stdin=b"".join(diff_lines(Path(name), decode(old), decode(new))))
    return Path(name).read_bytes() == new


@pytest.mark.parametrize("form", FORMS)
def test_git_applies_the_diff_whatever_the_form(workspace, form):
    assert applied(workspace, "A.java", FORMS[form])


@pytest.mark.parametrize("name", ["a b.java", "é.java", 'q"\t\\.java', "./A.java", "x/../A.java"])
def test_git_applies_the_diff_whatever_the_name(workspace, name):
    (workspace.root / "x").mkdir()
    assert applied(workspace, name)


def test_git_applies_the_diff_in_a_folder_of_a_repository(workspace, monkeypatch):
    workspace.write("module/src/keep", "")
    (workspace.root / "module/link").symlink_to("src")
    workspace.commit()
    monkeypatch.chdir("module")
    assert applied(workspace, workspace.root / "module/link/A.java")
