"""Going through a change before it is made, with the real JDT LS."""

import re
from pathlib import Path
from types import SimpleNamespace

import pytest
from lsprotocol import types as lsp

from cleave.lsp.engine import EngineKeeper
from cleave.lsp.settings import Preferences
from cleave.project.settings import Settings
from cleave.refusals import RefusalError
from cleave.workspace.advising import AdvisedFile
from cleave.workspace.proposing import Refused, offered_for, reasons_for
from tests.lsp.editor import LEDGER, ORDERS, PARCELS, SMALL_CLASSES, until

pytestmark = [pytest.mark.asyncio(loop_scope="module"), pytest.mark.usefixtures("runtime")]


class Review:
    def __init__(self, buffer, offer):
        self.buffer, self.offer = buffer, offer

    @classmethod
    async def of(cls, buffer, needle, title):
        offers = await buffer.editor.request("cleave/offers", buffer.at(needle))
        return cls(buffer, next(each for each in offers if each["title"].startswith(title)))

    async def preview(self, *answers):
        params = {"offer": self.offer, "answers": answers}
        return await self.buffer.editor.request("cleave/preview", params)

    def apply(self, preview):
        edits = self.buffer.editor.structure(preview["edit"]["edits"], list[lsp.TextEdit])
        self.buffer.apply(edits)


async def test_the_whole_fix_comes_first_and_any_step_can_be_left_out(
    companion, tmp_path, run_java
):
    buffer = companion.open(tmp_path / "Parcels.java", PARCELS)
    review = await Review.of(buffer, "describe(List<", "")
    whole = await review.preview()
    *rewrites, cut = whole["items"]
    assert "guard clause" in rewrites[0]["title"]
    assert cut["title"].startswith("Extract lines")
    assert re.fullmatch(r"describe: complexity 31 → \d+, 36 → \d+ lines\.", whole["message"])

    nothing = await review.preview(*[{"ticked": False} for _ in whole["items"]])
    assert (nothing["edit"], nothing["code"]) == (None, "declined")
    last = await review.preview(*[{"ticked": False} for _ in rewrites], {"name": "tally"})
    assert last["items"][-1]["names"][0] == "tally"
    assert "describe stays flagged (complex-method)" in last["message"]
    review.apply(last)
    assert "if (!weights.isEmpty())" in buffer.text
    assert buffer.text.count("tally(") == 2
    (tmp_path / "Parcels.java").write_text(buffer.text)
    assert run_java(tmp_path / "Parcels.java") == run_java(Path(__file__).with_name("Parcels.java"))
    assert (await review.preview())["code"] == "file-changed"


async def test_every_name_of_a_split_can_be_typed_and_is_checked(companion, tmp_path):
    buffer = companion.open(tmp_path / "Parcels.java", PARCELS)
    review = await Review.of(buffer, "describe(List<", "Split")
    others = [{} for _ in (await review.preview())["items"][2:]]
    unfit = await review.preview({"name": "tally"}, {"name": "class"}, *others)
    assert (unfit["code"], unfit["items"][1]["note"]) == ("invalid-name", "refused")
    named = await review.preview({"name": "tally"}, {"name": "weigh"}, *others)
    highest = review.offer["gain"].split()[-1]
    assert re.search(rf"(complexity 31 → {highest},|has complexity {highest}\.)", named["message"])
    review.apply(named)
    assert (buffer.text.count("tally("), buffer.text.count("weigh(")) == (2, 2)
    assert await buffer.diagnostics() == []


async def test_a_name_that_only_the_compiler_refuses_is_blamed_and_the_offer_stays(
    companion, tmp_path
):
    inherited = "static void tally(java.util.List<Integer> amounts, int limit, boolean strict) {}"
    (tmp_path / "Book.java").write_text(f"class Book {{ {inherited} }}")
    text = LEDGER.replace("class Ledger", "class Ledger extends Book")
    buffer = companion.open(tmp_path / "Ledger.java", text)
    review = await Review.of(buffer, "audit(List", "Extract lines 16–25")
    refused = await review.preview({"name": "tally"})
    assert refused["code"] == "name-clash"
    assert refused["message"].startswith("Cannot use that name: the result would not compile")
    assert review.offer in await companion.request("cleave/offers", buffer.at("audit(List"))
    assert (await review.preview({"name": "count"}))["edit"]


@pytest.mark.parametrize(
    ("told", "used"),
    [(["jdt.ls-java-project/bin"], 0), (["shop_3f2a/bin"], 0), (["target/classes", "io.jar"], 2)],
)
async def test_a_java_server_replaces_the_class_path_only_if_it_knows_one(told, used):
    async def ask(*_):
        return told

    keeper = EngineKeeper(SimpleNamespace(is_companion=True, ask=ask, can=lambda _: False))
    assert len(await keeper.run("", Preferences(), lambda engine: engine.options.classpath)) == used


async def test_a_plan_that_is_not_enough_says_so():
    advised = AdvisedFile(LEDGER, Settings())
    method = advised.flagged[0].method
    best, *_ = offered_for(advised, method, Refused())
    partial = best._replace(obstacle="lines 17–25 cannot move")
    assert partial.gain(method) == f"{best.gain(method)}, still flagged"


async def test_a_flagged_class_is_information_that_survives_typing(basic, tmp_path):
    (tmp_path / "cleave.toml").write_text(SMALL_CLASSES)
    buffer = basic.open(tmp_path / "Orders.java", ORDERS)
    [diagnostic] = await until(lambda: basic.published and basic.published[-1].diagnostics)
    assert (diagnostic.code, diagnostic.severity) == (
        "tangled-class",
        lsp.DiagnosticSeverity.Information,
    )
    assert "**Other jobs**" in await buffer.hover("Orders {")
    buffer.replace("import", "\nimport")
    assert await buffer.flagged() == ["Orders"]

    [suppression] = await buffer.actions("Orders {")  # This client cannot create a file.
    await basic.choose(suppression)
    await until(lambda: not basic.published[-1].diagnostics)


async def test_a_move_is_offered_when_asked_for_and_needs_a_member(companion, tmp_path):
    buffer = companion.open(tmp_path / "Orders.java", ORDERS)
    assert await buffer.actions("sendMail(String") == []
    [move] = await buffer.actions("sendMail(String", trigger=lsp.CodeActionTriggerKind.Invoked)
    review = Review(buffer, move.arguments[0])
    whole = await review.preview()
    [created], (new, *members) = whole["edit"]["created"], whole["items"]
    is_method = ["()" in member["title"] for member in members]
    assert is_method == sorted(is_method, reverse=True) != sorted(is_method)
    assert created["uri"] == (tmp_path / f"{new['names'][0]}.java").as_uri()
    assert [path.name for path in tmp_path.iterdir()] == ["Orders.java"]
    assert (await review.preview({}, *[{"ticked": False} for _ in members]))["code"] == "declined"


async def test_what_the_checks_refuse_gives_way_to_its_reason_until_the_method_changes():
    def advised(text):
        found = AdvisedFile(text, Settings())
        return found, found.flagged[0].method

    before, method = advised(LEDGER)
    [best] = offered_for(before, method, Refused())[0].proposals
    refusal = RefusalError("would-not-compile", "line 20 would have an error")
    refused = Refused().including(refusal, best, before.file)

    lower, method = advised("\n" * 100 + LEDGER)
    offered = [each.proposals for each in offered_for(lower, method, refused)]
    assert offered
    assert (best.shifted(100),) not in offered
    [reason] = reasons_for(lower, method, refused)
    assert re.fullmatch(
        r"Cannot extract lines 1\d\d–1\d\d .*: line 120 would have an error", reason
    )
    assert reasons_for(*advised(LEDGER.replace("+= 2", "+= 3")), refused) == []
