"""Which commits count for a method."""

import pytest

from cleave.workspace.report import survey
from cleave.workspace.scope import scope_of
from tests.cli.workspace import branchy, java

CALM = branchy("calm", 30, call="rest")


def busy(name="busy", last="a", **more):
    return branchy(name, 17, **more).replace("step(16)", f"{last}(16)")


@pytest.fixture
def commit(workspace):
    def commit_files(**files):
        for name, members in files.items():
            workspace.write(f"{name}.java", java(*members, name=name))
        workspace.commit()

    return commit_files


def surveyed(folder="."):
    return survey(scope_of([folder]), [folder])


def commits(folder="."):
    return {
        method.qualified_name: count
        for file in surveyed(folder).files
        for method, count in zip(file.record.methods, file.commits, strict=True)
    }


def test_commits_follow_a_method_through_edits_around_it_and_a_renamed_file(workspace, commit):
    commit(A=[busy(), CALM])
    commit(A=[busy(last="b"), CALM])
    commit(A=["    int field;\n", busy(last="c"), CALM])
    (workspace.root / "A.java").rename(name := 'é "b" c.java')
    workspace.commit()
    workspace.write(name, "\n\n" + java(busy(last="uncommitted"), CALM))
    assert commits() == {"Shop.busy": 3, "Shop.calm": 1}


def test_a_moved_method_keeps_its_commits(commit):
    commit(A=[busy(), CALM], B=[])
    commit(A=[busy(last="b"), CALM])
    commit(A=[CALM, busy(last="b")])
    assert commits() == {"A.busy": 2, "A.calm": 1}
    commit(A=[CALM], B=[busy(last="b")])
    assert commits() == {"B.busy": 2, "A.calm": 1}
    commit(B=[], C=[busy("renamed", last="c", parameters="long n")])
    assert commits() == {"C.renamed": 3, "A.calm": 1}


def test_a_copy_and_a_new_overload_start_afresh(commit):
    commit(A=[busy()])
    commit(A=[busy(last="b")])
    commit(A=[busy(last="b"), busy(last="b", parameters="long n")], B=[busy(last="b")])
    assert [file.commits for file in surveyed().files] == [[2, 1], [1]]


def test_namesakes_in_inner_classes_keep_their_own_commits(commit):
    def inner(name, method):
        return f"class {name} {{\n{method}}}\n"

    calm = CALM.replace("calm", "busy")
    commit(A=[inner("X", busy()), inner("Y", calm)])
    commit(A=[inner("X", busy(last="b")), inner("Y", calm)])
    commit(A=[inner("Y", calm.replace("(3)", "(3) /* why */")), inner("X", busy(last="c"))])
    assert commits() == {"A.X.busy": 3, "A.Y.busy": 1}


@pytest.mark.parametrize(("old", "new"), [("\n", "\r\n"), ("    ", "\t"), (";", "; // noted")])
def test_layout_and_comments_are_no_change(workspace, commit, old, new):
    for last in "abc":
        commit(A=[busy(last=last), CALM])
    workspace.write("A.java", java(busy(last="c"), CALM, name="A").replace(old, new))
    assert commits() == {"A.busy": 3, "A.calm": 1}
    workspace.commit()
    assert commits() == {"A.busy": 3, "A.calm": 1}


def test_a_dropped_modifier_is_a_change(commit):
    commit(A=["synchronized" + busy()])
    commit(A=[busy()])
    assert commits() == {"A.busy": 2}


def test_a_syntax_error_does_not_end_a_history(commit):
    for last in ("a", "b", "+*", "c"):
        commit(A=[busy(last=last)])
    assert commits()["A.busy"] >= 3


@pytest.mark.parametrize(("depth", "counts"), [(1, [0, 0]), (3, [2, 0])])
def test_where_a_shallow_clone_ends_nothing_counts(workspace, commit, depth, counts):
    for last in "abcd":
        commit(A=[busy(last=last), CALM])
    workspace.git("clone", f"--depth={depth}", workspace.root.as_uri(), "clone")
    report = surveyed("clone")
    assert (report.files[0].commits, len(report.history.dates)) == (counts, depth - 1)


def test_a_partial_clone_fetches_nothing_and_still_names_its_commit(workspace, commit):
    for last in "ab":
        commit(A=[busy(last=last)])
    workspace.git("config", "uploadpack.allowFilter", "true")
    workspace.git("clone", "--filter=blob:none", workspace.root.as_uri(), "clone")
    history = surveyed("clone").history
    assert (bool(history.problem), history.dates, len(history.checkouts)) == (True, [], 1)


def test_files_that_were_never_committed_have_no_history(workspace):
    workspace.git("init")
    workspace.write("A.java", java(busy()))
    workspace.git("add", ".")
    assert surveyed().history == ({}, [], "")
    workspace.commit()
    workspace.write("unpacked/B.java", java(busy()))
    assert surveyed("unpacked").history == ({}, [], "")
