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
