"""The verifier trusts nothing of the builder, so each test spoils one part of that."""

import pytest

from cleave.java.edits import Edit
from cleave.refactorings.extract_class import new_class
from cleave.refactorings.extract_class.new_class import NewClass
from cleave.refactorings.extract_class.old_class import OldClass
from cleave.refusals import RefusalError


@pytest.mark.parametrize(
    ("code", "name"),
    [
        ("int f() { return hashCode(); }", "hashCode"),
        ("int n; int f() { return n + this.hashCode(); }", "hashCode"),
        ("static class Thread {} static void f() throws Exception { Thread t; }", "Thread"),
        ("static class Error extends Exception {} static void f() throws Error {}", "Error"),
    ],
)
def test_a_name_that_the_builder_forgot_to_qualify(code, name, package, move, monkeypatch):
    monkeypatch.setattr(NewClass, "_redirected", lambda *_: ())
    monkeypatch.setattr(NewClass, "_import_for", lambda *_: "")
    with pytest.raises(RefusalError, match=f"{name} would come to mean another"):
        move(package(H=f"class H {{ {code} }}"), "f")


def test_a_caller_that_the_builder_forgot(package, move, monkeypatch):
    monkeypatch.setattr(OldClass, "_caller_edits", [])
    path = package(
        H="class H extends B { private int f() { return 1; } int x = f(); }",
        B="class B { int f(int... a) { return 2; } }",
    )
    with pytest.raises(RefusalError, match="f would come to mean another"):
        move(path, "f")


def test_a_delegate_that_does_not_hand_on(package, move, monkeypatch):
    def emptied(self):
        return [Edit(each.body.start, each.body.end, "{}") for each in self._design.delegates]

    monkeypatch.setattr(OldClass, "_delegates", emptied)
    with pytest.raises(RefusalError, match="f would come to mean another"):
        move(package(H="class H { void f() { int a; } }"), "f")


def test_an_import_that_the_builder_forgot(package, move, monkeypatch):
    monkeypatch.setattr(new_class, "used_imports", lambda *_: [])
    path = package(
        H="import java.util.Date; class H { void f() { new Date(); } }", Date="class Date {}"
    )
    with pytest.raises(RefusalError, match="Date would come to mean another"):
        move(path, "f")
