"""The API as a server uses it, without the command line."""

from cleave.workspace.checking import check, suggest, worst_methods
from cleave.workspace.scope import scope_of
from cleave.workspace.search import find_methods
from tests.cli.workspace import branchy, java


def test_the_worst_methods_lead_to_their_suggestions(tmp_path):
    (tmp_path / "A.java").write_text(java(branchy("mild", 16), branchy("worst", 30)))
    (tmp_path / "B.java").write_text(java(branchy("sendReceipt", 20)))
    scope = scope_of([str(tmp_path)], jobs=1)
    (path, worst), (_, second) = worst_methods(check(scope, top=0), 2)
    assert (worst.name, second.name) == ("worst", "sendReceipt")

    [record] = suggest(scope_of([f"{path}:{worst.name_line}"]), top=2)
    assert [(method.name, len(method.suggestions)) for method in record.methods] == [("worst", 2)]

    [(best, _)], unread = find_methods(scope, "send a receipt", top=1)
    assert (best.name, unread) == ("sendReceipt", [])
