"""When an accepted method fails, by today's baselines and by those that 0.1.0 wrote."""

from pathlib import Path

import pytest

from cleave.project.lookup import SettingsLookup
from cleave.workspace.advising import AdvisedFile
from tests.cli.workspace import java

RELEASED = Path(__file__).with_name("released")
"""What 0.1.0 wrote for `shop()`: `all-rules` by default, and `no-length` by its `cleave.toml`."""

# Each method's cognitive complexity and lines.
SIZES = {"branchy": (18, 30), "lengthy": (8, 50), "huge": (20, 200), "heavy": (10, 100)}


def method(name, complexity, lines):
    loops = [f"while (n > {i}) n = step(n, {i});" for i in range(complexity)]
    calls = [f"part{i}.turn{i}(n + {i});" for i in range(lines - complexity - 2)]
    return "\n".join([f"int {name}(int n) {{", *loops, *calls, "return n; }\n"])


def shop(**changed):
    return java(*(method(name, *size) for name, size in (SIZES | changed).items()))


@pytest.fixture(params=["today", "released"])
def accepted(request, workspace):
    workspace.write("Shop.java", shop())
    if request.param == "today":
        workspace.cleave("check", "--write-baseline=accepted.jsonl")
    else:
        workspace.write("accepted.jsonl", (RELEASED / "all-rules.jsonl").read_bytes())
    workspace.write("cleave.toml", 'baseline = "accepted.jsonl"\ndisable = ["tangled-method"]')
    return workspace


def check(workspace, **changed):
    workspace.write("Shop.java", shop(**changed))
    outcome = workspace.check()
    return outcome.status, [f["message"] for each in outcome.methods for f in each["findings"]]


def test_nothing_shows_until_a_method_has_grown_by_a_tenth(accepted):
    assert check(accepted) == (0, [])
    grown = {"branchy": (18, 32), "lengthy": (8, 54), "huge": (20, 219), "heavy": (10, 109)}
    assert check(accepted, **grown) == (0, [])


@pytest.mark.parametrize(
    ("changed", "status", "told"),
    [
        ({"branchy": (19, 30)}, 1, "(at most 15); accepted at complexity 18, now 19"),
        ({"huge": (20, 220)}, 1, "accepted at 200 lines, now 220"),
        ({"heavy": (10, 110)}, 1, "accepted at 100 lines, now 110"),
        ({"lengthy": (8, 55)}, 0, "(at most 40); accepted at 50 lines, now 55"),
        ({"lengthy": (16, 50)}, 1, ", now 16"),
        ({"branchy": (18, 90)}, 1, ", now 90"),
    ],
)
def test_a_worse_method_is_told_what_was_accepted(accepted, changed, status, told):
    found, messages = check(accepted, **changed)
    assert found == status
    assert sum(told in message for message in messages) == 1


def test_an_editor_does_not_mark_an_accepted_method_but_can_plan_for_it(accepted):
    advised = AdvisedFile(shop(), SettingsLookup().settings_for(Path("Shop.java")))
    assert advised.flagged == []
    assert advised.flag_on(advised.file.methods[0]).excess == 3


def test_a_method_is_known_again_when_it_was_renamed_and_edited_at_once(accepted):
    edited = shop(branchy=(18, 31), huge=(20, 205))
    accepted.write("Shop.java", edited.replace("int branchy", "int twisty"))
    assert accepted.flagged() == []
    (accepted.root / "Shop.java").unlink()
    accepted.write("Store.java", edited.replace("Shop", "Store"))
    assert accepted.flagged() == []
    accepted.write("Store.java", shop(branchy=(17, 60)).replace("Shop", "Store"))
    assert accepted.flagged() == ["branchy"]


@pytest.mark.parametrize("stub", ["", "int huge(int n) { return helper.huge(n, this); }\n"])
def test_an_entry_follows_a_method_into_one_other_class(accepted, stub):
    moved = method("huge", 20, 200).replace("(int n)", "(int n, Shop shop)")
    accepted.write("Helper.java", java(moved, name="Helper"))
    assert accepted.flagged() == ["huge"]
    accepted.write("Shop.java", shop().replace(method("huge", 20, 200), stub))
    assert accepted.flagged() == accepted.flagged("Helper.java") == []
    accepted.write("Twin.java", java(moved, name="Twin"))
    assert accepted.flagged() == ["huge"]
    accepted.write("Helper.java", java(method("huge", 21, 200), name="Helper"))
    [found] = accepted.check("Helper.java").methods
    assert "accepted at complexity 20, now 21" in found["findings"][0]["message"]


def test_another_method_does_not_take_the_entry_of_a_deleted_one(accepted):
    accepted.write("Shop.java", shop(branchy=(17, 30)).replace("int branchy", "int other"))
    assert accepted.flagged() == ["other"]


@pytest.mark.parametrize(
    ("call", "size", "status"),
    [
        ("piece", (17, 100), 0),
        ("piece", (18, 100), 1),
        ("piece", (17, 130), 1),
        ("f", (17, 100), 1),
    ],
)
def test_a_piece_that_is_split_off_fails_only_if_it_adds_something(accepted, call, size, status):
    host = method("huge", 3, 100).replace("return n", f"return {call}(n)")
    accepted.write("Shop.java", java(host, method("piece", *size)))
    outcome = accepted.check()
    assert (outcome.status, [each["name"] for each in outcome.methods]) == (status, ["piece"])


def test_writing_a_part_keeps_the_entries_of_a_file_that_moved(accepted):
    accepted.write("moved/Shop.java", shop())
    (accepted.root / "Shop.java").unlink()
    accepted.write("Other.java", java(name="Other"))
    accepted.cleave("check", "Other.java", "--write-baseline=accepted.jsonl")
    assert accepted.flagged() == []
    accepted.cleave("check", "--write-baseline=accepted.jsonl")
    assert '"Shop.java"' not in (accepted.root / "accepted.jsonl").read_text()


def test_a_new_layout_is_no_growth(accepted):
    accepted.write("Shop.java", shop().replace(".turn", "\n.turn"))
    assert accepted.check().status == 0


def test_an_old_entry_without_a_length_goes_by_its_index(workspace):
    for name in ("cleave.toml", "no-length.jsonl"):
        workspace.write(name, (RELEASED / name).read_bytes())
    assert check(workspace, heavy=(10, 105)) == (0, [])
    status, [message] = check(workspace, heavy=(10, 125))
    assert status == 1
    assert "accepted at index" in message


def test_writing_a_part_keeps_old_entries_whole(workspace):
    workspace.write("Shop.java", shop())
    workspace.write("Other.java", java(name="Other"))
    baseline = workspace.write("accepted", (RELEASED / "all-rules.jsonl").read_bytes())
    before = baseline.read_text().splitlines()
    workspace.cleave("check", "Other.java", "--write-baseline=accepted")
    for old, new in zip(before, baseline.read_text().splitlines(), strict=True):
        assert new.startswith(old.removesuffix("}"))
    assert workspace.check("--baseline=accepted").status == 0
