import pytest

from tests.cli.workspace import branchy, java

ONE, TWO = branchy("one", 16), branchy("two", 17)


@pytest.fixture
def repository(workspace):
    workspace.write("src é/Shop.java", java(ONE, TWO))
    workspace.write("Other.java", java(branchy("other", 20, call="go"), name="Other"))
    workspace.commit()
    return workspace


def test_only_changed_methods_show_with_each_metrics_change(repository):
    repository.write("src é/Shop.java", java("\n// moved\n", ONE, branchy("two", 19)))
    [method] = repository.check("--since=HEAD").methods
    changes = method["since"]["changes"]
    assert (method["name"], method["since"]["new"]) == ("two", False)
    assert changes.keys() == method["metrics"].keys()
    assert (changes["cognitive"], changes["lines"]) == (2, 2)
    assert changes["maintainability_index"] < 0
    assert "cognitive 19 (+2)" in repository.cleave("check", "--since=HEAD").out


def test_layout_and_renamed_files_are_no_change(repository):
    repository.git("mv", "src é/Shop.java", "Store.java")
    repository.write("Store.java", java(TWO, ONE, name="Store").replace("    ", "  ", 5))
    (repository.root / "Other.java").rename("src é/Other.java")
    assert repository.flagged("--since=HEAD") == []


def test_new_methods_and_untracked_files_are_new(repository):
    repository.write("src é/Shop.java", java(ONE, TWO, branchy("three", 16)))
    repository.write("New.java", java(ONE, name="New"))
    methods = repository.check("--since=HEAD").methods
    assert [(m["name"], m["since"]["new"]) for m in methods] == [("one", True), ("three", True)]


def test_what_others_did_to_the_branch_is_no_change(repository, monkeypatch):
    repository.git("branch", "feature")
    repository.write("src é/Shop.java", java(branchy("one", 20), TWO))
    repository.commit()
    repository.git("switch", "feature")
    repository.write("src é/Shop.java", java(ONE, branchy("two", 18)))
    repository.commit()
    monkeypatch.chdir("src é")
    assert repository.flagged("--since=main") == ["two"]


def with_text_block(block):
    return java(ONE.replace("{\n", f'{{\n        print("""\n{block}""");\n', 1))


@pytest.mark.parametrize(
    ("old", "new", "flagged"),
    [
        ("\n", "\r\n", []),
        ("\n", "\r", []),
        ("\n    ", "\n\t\t", []),
        ("select\n", "select  \n", []),
        ("\n\n", "\n  \n", []),
        ("  from", "from", ["one"]),
        ('    """)', '""")', ["one"]),
        ("from", "into", ["one"]),
    ],
)
def test_a_text_block_changes_only_with_its_value(workspace, old, new, flagged):
    text = with_text_block("    select\n\n      from\n    ")
    workspace.write("Shop.java", text)
    workspace.commit()
    assert old in text
    workspace.write("Shop.java", text.replace(old, new))
    assert workspace.flagged("--since=HEAD") == flagged


def test_line_ends_are_no_change_beside_an_escape_either(workspace):
    text = with_text_block("    caf\\u00e9\n    ")
    workspace.write("Shop.java", text)
    workspace.commit()
    workspace.write("Shop.java", text.replace("\n", "\r\n"))
    assert workspace.flagged("--since=HEAD") == []


def test_a_submodule_is_compared_with_the_commit_that_the_revision_recorded(repository):
    for name in ("kept", "added"):
        repository.write(f"{name}/Shop.java", java(ONE, TWO))
        repository.commit(name)
        repository.commit()
    repository.git("tag", "release", "HEAD~")
    repository.write("kept/Shop.java", java(ONE, branchy("two", 19)))
    repository.commit("kept")
    assert repository.flagged("--since=release") == ["one", "two", "two"]
    assert repository.flagged("--since=HEAD") == ["two"]


def test_only_one_copy_of_a_moved_file_is_the_file(repository):
    text = (repository.root / "Other.java").read_text()
    (repository.root / "Other.java").unlink()
    for folder in "ab":
        repository.write(f"{folder}/Other.java", text)
    assert repository.flagged("--since=HEAD") == ["other"]


def test_nothing_changed(repository):
    outcome = repository.cleave("check", "--since=HEAD")
    assert (outcome.status, outcome.out) == (0, "No Java files have changed since HEAD.\n")


@pytest.mark.parametrize("revision", ["nowhere", "--output=written", ""])
def test_an_unknown_revision_is_an_error(repository, revision):
    outcome = repository.cleave("check", f"--since={revision}")
    assert outcome.status == 2
    assert f"cannot find revision {revision!r}" in outcome.err
    assert repository.git("status", "--short") == b""


def test_outside_a_repository_it_is_an_error(workspace):
    workspace.write("Shop.java", java())
    assert "not in a git repository" in workspace.cleave("check", "--since=HEAD").err
