"""What the editor shows and offers. No JVM is needed for any of it."""

import re

import pytest
from lsprotocol import types as lsp

from tests.lsp.editor import INVOICE, LEDGER, until

pytestmark = pytest.mark.asyncio(loop_scope="module")

FORMS = {
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "cr": lambda text: text.replace("\n", "\r"),
    "mixed": lambda text: (
        text.replace(";\n", ";\r\n").replace("{\n", "{\r").replace("\r\n\n", "\n\n")
    ),
    "bom": lambda text: "\ufeff" + text,
    "tabs": lambda text: text.replace("    ", "\t"),
    "form-feed": lambda text: text.replace("    /** Lists", "\f    /** \u2028Lists"),
    "emoji": lambda text: text.replace("static String audit", "static /* 🧾é */ String audit"),
    "unterminated": str.rstrip,
}


STUCK = """class Stuck {
    long run(int a, long b, char c) {
        while (a > b) {
            while (b > c) b -= a-- > c++ ? a : c;
        }
        return a + b + c;
    }
}
"""


def titles(actions):
    return [action.title for action in actions]


async def test_a_method_has_one_diagnostic_with_every_reason(basic, tmp_path):
    (tmp_path / "cleave.toml").write_text("thresholds.lines = 20")
    buffer = basic.open(tmp_path / "Ledger.java", LEDGER)
    [diagnostic] = await buffer.diagnostics()
    assert buffer.under(diagnostic.range) == "audit"
    assert diagnostic.severity == lsp.DiagnosticSeverity.Warning
    assert "cognitive complexity 21 (at most 15); has 34 lines" in diagnostic.message


async def test_length_alone_is_a_hint(modern, tmp_path):
    settings = 'disable = ["complex-method", "tangled-method"]\nthresholds.lines = 20'
    (tmp_path / "cleave.toml").write_text(settings)
    [diagnostic] = await modern.open(tmp_path / "Ledger.java", LEDGER).diagnostics()
    assert (diagnostic.code, diagnostic.severity) == ("long-method", lsp.DiagnosticSeverity.Hint)


async def test_a_diagnostic_has_the_highest_severity_that_is_set(modern, tmp_path):
    (tmp_path / "cleave.toml").write_text('thresholds.lines = 20\nseverity.long-method = "error"')
    [diagnostic] = await modern.open(tmp_path / "Ledger.java", LEDGER).diagnostics()
    assert (diagnostic.code, diagnostic.severity) == ("long-method", lsp.DiagnosticSeverity.Error)


async def test_diagnostics_follow_edits_and_leave_with_the_document(basic, tmp_path):
    buffer = basic.open(tmp_path / "Ledger.java", LEDGER)
    buffer.replace("int outliers = 0;", "int outliers = ")
    assert await buffer.flagged() == []
    buffer.replace("int outliers = ", "int outliers = 0;")
    buffer.replace("int stage = 0;", "int stage = ;")
    assert await buffer.flagged() == ["audit"]
    buffer.close()
    await until(
        lambda: basic.published[-1].uri == buffer.uri and not basic.published[-1].diagnostics
    )


async def test_a_client_that_pulls_gets_nothing_pushed(modern, tmp_path):
    assert await modern.open(tmp_path / "Ledger.java", LEDGER).flagged() == ["audit"]
    assert modern.published == []


async def test_hover_explains_the_score_line_by_line(basic, tmp_path):
    buffer = basic.open(tmp_path / "Ledger.java", LEDGER)
    text = await buffer.hover("audit(List")
    assert "Cognitive complexity 21" in text
    assert "+3 line 19: if (nested 2 deep)" in text
    assert sum(map(int, re.findall(r"^- \+(\d+)", text, re.MULTILINE))) == 21
    assert "Cognitive complexity 1" in await buffer.hover("parse(String")
    assert await buffer.hover("audit(amounts") is None


async def test_only_flagged_methods_have_a_lens(basic, tmp_path):
    buffer = basic.open(tmp_path / "Ledger.java", LEDGER)
    [lens] = await buffer.lenses()
    assert lens.range.start == buffer.at("static String audit").position
    assert "complexity 21" in lens.command.title


async def test_intents_lie_apart_and_inside_their_method(basic, tmp_path):
    buffer = basic.open(tmp_path / "Invoice.java", INVOICE)
    intents = await basic.request("cleave/intents", buffer.at("long subtotal"))
    ranges = [range_ for intent in intents for range_ in intent["ranges"]]
    lines = [line for r in ranges for line in range(r["start"]["line"], r["end"]["line"] + 1)]
    assert len({intent["name"] for intent in intents}) == len(intents) > 1
    assert len(lines) == len(set(lines))
    assert buffer.at("void print").position.line < min(lines)
    assert max(lines) < buffer.at("String euros").position.line


async def test_actions_are_offered_on_the_name_and_inside_their_span(modern, tmp_path):
    buffer = modern.open(tmp_path / "Invoice.java", INVOICE)
    on_name = await buffer.actions("print(Customer")
    best = next(action for action in on_name if action.title.startswith("Extract"))
    shape = r"Extract lines (\d+)–\d+ into \w+\([\w, ]*\) \(complexity \d+ → \d+\)"
    first_line = int(re.fullmatch(shape, best.title)[1])
    assert best.edit is None
    assert best.title in titles(await buffer.actions(INVOICE.splitlines()[first_line - 1]))
    assert await buffer.actions('out.println("INVOICE")') == []
    assert await buffer.actions("euros(long") == []


async def test_actions_respect_the_kinds_asked_for(modern, tmp_path):
    buffer = modern.open(tmp_path / "Invoice.java", INVOICE)
    for only, kinds in [("refactor", {"refactor.extract"}), ("quickfix", {"quickfix"})]:
        actions = await buffer.actions("print(Customer", only=[only])
        assert {action.kind for action in actions} == kinds
        assert any(action.title.startswith("Extract") for action in actions)
    assert await buffer.actions("print(Customer", only=["source.organizeImports"]) == []


async def test_an_unsafe_selection_is_disabled_with_the_reason(modern, basic, tmp_path):
    selection = ("stage = 1;", "parseInt(text);")
    [action] = await modern.open(tmp_path / "Ledger.java", LEDGER).actions(*selection)
    assert "stage" in action.disabled.reason
    plain = basic.open(tmp_path / "Ledger.java")
    assert await plain.actions(*selection) == []
    [asked_for] = await plain.actions(*selection, trigger=lsp.CodeActionTriggerKind.Invoked)
    await basic.choose(asked_for)
    assert f"{basic.messages[-1]}." == action.disabled.reason


async def test_a_refused_selection_gets_no_offer_for_other_lines(modern, tmp_path):
    buffer = modern.open(tmp_path / "Ledger.java", LEDGER)
    assert titles(await buffer.actions("if (strict)"))[0].startswith("Extract lines")
    [action] = await buffer.actions("outliers += 2", "else")
    assert action.disabled


async def test_a_method_that_cannot_be_split_says_why_with_its_present_lines(modern, tmp_path):
    (tmp_path / "cleave.toml").write_text("thresholds.cognitive = 2")
    buffer = modern.open(tmp_path / "Stuck.java", STUCK)
    [reason] = await modern.request("cleave/reasons", buffer.at("run("))
    first = int(re.match(r"Cannot split run: lines (\d+)–\d+ cannot move", reason)[1])
    assert reason in titles(await buffer.actions("run("))
    buffer.replace("class", "\n" * 100 + "class")
    [moved] = await modern.request("cleave/reasons", buffer.at("run("))
    assert moved.startswith(f"Cannot split run: lines {first + 100}–")


async def test_typing_elsewhere_changes_no_suggestion(modern, tmp_path):
    buffer = modern.open(tmp_path / "Invoice.java", INVOICE)
    before = titles(await buffer.actions("print(Customer"))
    cursor = buffer.text.index("return String.format")
    for index, key in enumerate("if (cents < 0) { cents = -cents; } "):
        buffer.splice(cursor + index, cursor + index, key)
        assert titles(await buffer.actions("print(Customer")) == before, buffer.text


@pytest.mark.parametrize("form", ["crlf", "cr", "tabs"])
async def test_the_quick_fix_suppresses_the_finding(basic, tmp_path, form):
    buffer = basic.open(tmp_path / "Ledger.java", FORMS[form](LEDGER))
    await basic.choose((await buffer.actions("audit(List"))[-1])
    comment = re.search(r"// cleave:ignore [\w, -]+", buffer.text)[0]
    expected = LEDGER.replace("static String audit", f"{comment}\n    static String audit")
    assert buffer.text == FORMS[form](expected)
    assert await buffer.diagnostics() == []


async def test_suppression_of_a_method_that_shares_its_line(modern, tmp_path):
    text = LEDGER.replace("look. */\n    static", "look. */ int field; static")
    buffer = modern.open(tmp_path / "Ledger.java", text)
    await modern.choose((await buffer.actions("audit(List"))[-1])
    assert "int field; \n    // cleave:ignore " in buffer.text
    assert await buffer.diagnostics() == []


@pytest.mark.parametrize("form", FORMS)
async def test_a_file_as_people_save_it_gets_the_same_advice(basic, modern, tmp_path, form):
    async def advice(editor, name, text):
        buffer = editor.open(tmp_path / "mon café" / name / "Ledger.java", text)
        buffer.replace("String audit(List", "String check(List")
        assert await buffer.flagged() == ["check"]
        [diagnostic], actions = await buffer.diagnostics(), await buffer.actions("check(List")
        return diagnostic.message, titles(actions), await buffer.hover("check(List")

    clean = await advice(modern, "clean", LEDGER)
    assert await advice(modern, "utf-8", FORMS[form](LEDGER)) == clean
    assert await advice(basic, "utf-16", FORMS[form](LEDGER)) == clean


@pytest.mark.parametrize(
    "uri",
    [
        "untitled:Untitled-1",
        "file:///c%3A/My%20Code/Ledger.java",
        "file:///C:/code/Ledger.java",
        "jdt://contents/ledger.jar/Ledger.class?=project",
        "file:///" + "long" * 100 + "/Ledger.java",
    ],
    ids=lambda uri: uri[:20],
)
async def test_a_document_needs_no_file(modern, uri):
    assert await modern.open(uri, LEDGER).flagged() == ["audit"]


async def test_a_link_loop_above_the_document_does_no_harm(modern, tmp_path):
    (tmp_path / "loop").symlink_to("loop")
    uri = (tmp_path / "loop/Ledger.java").as_uri()
    assert await modern.open(uri, LEDGER).flagged() == ["audit"]


async def test_half_an_emoji_keeps_the_columns(basic):
    text = LEDGER.replace("static String audit", "static /* \ud83e */ String audit")
    assert await basic.open("untitled:half", text).flagged() == ["audit"]


async def test_what_lies_beyond_a_limit_is_named_and_the_rest_is_advised(modern):
    deep = "void deep() {" + "if (true) {" * 5000 + "}" * 5000 + "}\n"
    buffer = modern.open("untitled:deep", LEDGER.replace("    /** Lists", deep + "/** Lists"))
    flagged, skipped = await buffer.diagnostics()
    assert buffer.under(flagged.range) == "audit"
    assert re.match("deep is skipped: .* limit", skipped.message)
    assert await buffer.hover("deep()") is None

    [binary] = await modern.open("untitled:binary", "\0\1\2" * 1000).diagnostics()
    assert "binary" in binary.message
