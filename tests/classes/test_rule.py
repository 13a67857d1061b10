"""`tangled-class` and the proposals, as the command line and an editor get them."""

import json
from pathlib import Path

import pytest

from cleave.project.settings import Settings
from cleave.workspace.advising import AdvisedFile

ORDERS = Path(__file__).with_name("Orders.java").read_text()
MAIL = [
    *("sendReceiptMail", "sendApologyMail", "sendMail"),
    *("isMailAddress", "mailHeader", "wrapMailBody"),
]
MESSAGE = "`Orders` has another job: MailSender (6 methods, 2 fields)"
GROWN = ORDERS.replace("        int id =", "        nextId++;\n" * 15 + "        int id =")


@pytest.fixture
def cleave(workspace):
    Path("cleave.toml").write_text("[thresholds]\nclass-lines = 100\n")
    Path("Orders.java").write_text(ORDERS)

    def run(*arguments, status=0):
        outcome = workspace.cleave(*arguments)
        assert outcome.status == status
        return outcome.out

    return run


def classes(cleave, *arguments):
    files = json.loads(cleave(*arguments, "--format=json"))["files"]
    return [each for file in files for each in file["classes"]]


def names(members):
    return [member["name"] for member in members]


def line_of(text):
    return ORDERS[: ORDERS.index(text)].count("\n") + 1


def test_check_names_the_second_job(cleave):
    [orders] = classes(cleave, "check")
    [finding], [proposal] = orders["findings"], orders["proposals"]
    assert finding == {"rule": "tangled-class", "message": MESSAGE, "severity": "info"}
    assert (names(proposal["methods"]), names(proposal["fields"])) == (
        MAIL,
        ["outbox", "mailsSent"],
    )
    assert proposal["fields"][0]["line"] == line_of("outbox")
    metrics = {"lines": 116, "methods": 17, "fields": 5, "weighted_methods": 34, "types_used": 9}
    assert orders["metrics"] == metrics
    users = {field["name"]: names(field["methods"]) for field in orders["fields"]}
    assert users["outbox"] == ["sendMail"]


def test_it_fails_the_check_only_when_asked_to(cleave):
    assert "Flagged 1 class and 0 of 17 methods in 1 file; none of them fails" in cleave("check")
    assert "--members outbox,mailsSent,sendRec" in cleave("check", "--fail-on=info", status=1)


def test_a_file_as_windows_saves_it_gives_the_same(cleave):
    clean = classes(cleave, "check")
    Path("Orders.java").write_bytes(b"\xef\xbb\xbf" + ORDERS.replace("\n", "\r\n").encode())
    assert classes(cleave, "check") == clean


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("public class", "// cleave:ignore tangled-class\npublic class"),
        ("public class", '@SuppressWarnings("PMD.GodClass") public class'),
        ("public class", "@Generated public class"),
        ("class Orders", "class OrdersTest"),
        ("public int size", "@Test public int size"),
        ("\n    p", "\n    static p"),
        (
            "nextId = 1;",
            "nextId = 1;" + "".join(f"int get{n}() {{ return nextId; }}" for n in range(30)),
        ),
        ("nextId = 1;", "nextId = ;"),
    ],
    ids=["comment", "alias", "generated", "test", "test method", "utility", "data", "broken"],
)
def test_classes_that_are_left_alone(cleave, old, new):
    Path("Orders.java").write_text(ORDERS.replace(old, new))
    assert "tangled-class" not in cleave("check", status=2 * new.endswith("= ;"))


@pytest.mark.parametrize("flag", ["--disable=tangled-class", "--max-class-lines=116"])
def test_settings_switch_it_off(cleave, flag):
    assert classes(cleave, "check", flag) == []


def test_a_baseline_accepts_it_until_it_grows(cleave):
    cleave("check", "--write-baseline=accepted")
    assert classes(cleave, "check", "--baseline=accepted") == []
    Path("Orders.java").write_text(GROWN)
    [orders] = classes(cleave, "check", "--baseline=accepted")
    assert orders["findings"][0]["message"].endswith("; accepted at 116 lines, now 131")


def test_a_baseline_follows_a_renamed_class_but_not_a_copy(cleave):
    cleave("check", "--write-baseline=accepted")
    Path("Sales.java").write_text(ORDERS.replace("class Orders", "class Sales"))
    assert names(classes(cleave, "check", "--baseline=accepted")) == ["Sales"]
    Path("Orders.java").unlink()
    assert classes(cleave, "check", "--baseline=accepted") == []


def test_a_baseline_without_classes_still_passes(cleave):
    Path("accepted").write_text('{"cleave-baseline": 1}\n')
    assert names(classes(cleave, "check", "--baseline=accepted")) == ["Orders"]


def test_since_tells_of_a_class_only_if_its_methods_changed(cleave, workspace):
    workspace.commit()
    Path("Orders.java").write_text(f"// A comment\n{ORDERS}")
    assert classes(cleave, "check", "--since=HEAD") == []
    Path("Orders.java").write_text(GROWN)
    [orders] = classes(cleave, "check", "--since=HEAD")
    assert (orders["since"]["changes"]["lines"], orders["since"]["new"]) == (15, False)


def test_the_formats_of_ci_services(cleave):
    [result] = json.loads(cleave("check", "--format=sarif"))["runs"][0]["results"]
    assert (result["ruleId"], result["level"]) == ("tangled-class", "note")
    regions = [each["physicalLocation"]["region"] for each in result["relatedLocations"]]
    assert [region["startLine"] for region in regions][2] == line_of("void sendMail")
    [issue] = json.loads(cleave("check", "--format=gitlab"))
    assert issue["description"].startswith(f"{MESSAGE}. MailSender would take outbox, mailsSent")
    assert cleave("check", "--format=github").startswith("::notice file=Orders.java,line=8,col=14")


def test_suggest_lists_a_healthy_class_with_different_proposals(cleave):
    [orders] = classes(
        cleave, "suggest", f"Orders.java:{line_of('class')}", "--max-class-lines=999"
    )
    groups = [tuple(names(proposal["methods"])) for proposal in orders["proposals"]]
    assert (orders["findings"], len(set(groups)), list(groups[0])) == ([], 3, MAIL)


def test_suggest_on_a_method_proposes_what_belongs_with_it(cleave):
    [orders] = classes(cleave, "suggest", f"Orders.java:{line_of('boolean remove')}")
    assert orders["proposals"]
    assert all("remove" in names(proposal["methods"]) for proposal in orders["proposals"])


def test_an_editor_keeps_its_marks_until_it_refreshes_them():
    settings = Settings().updated({"thresholds": {"class-lines": 100}})
    first = AdvisedFile(ORDERS, settings)
    assert (first.classes.marks, first.classes.refresh()) == ([], True)
    broken = AdvisedFile("\n" + ORDERS.replace("nextId = 1;", "nextId = ;"), settings, first)
    [mark] = broken.classes.marks
    assert (mark.name_start, mark.findings[0].message) == (ORDERS.index("Orders") + 1, MESSAGE)
    assert not broken.classes.refresh()
    silenced = AdvisedFile(
        ORDERS.replace("public c", "// cleave:ignore\npublic c"), settings, broken
    )
    assert (silenced.classes.refresh(), silenced.classes.marks) == (True, [])


def test_an_editor_offers_to_move_a_method_with_what_belongs_to_it():
    offset = ORDERS.index("address.lastIndexOf")
    [best] = AdvisedFile(ORDERS, Settings()).classes.at(offset).movable(1, around=offset)
    assert {"sendMail", "isMailAddress"} <= {method.name for method in best.methods} <= set(MAIL)
    assert (best.names[0], best.obstacle) == ("MailSender", "")
