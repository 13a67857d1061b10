"""From a chosen action to an edited program, with the real JDT LS."""

import asyncio
import re
from pathlib import Path

import psutil
import pytest
from lsprotocol import types as lsp

from tests.lsp.editor import BASIC, LEDGER, MODERN, SHOP, start_editor, until

pytestmark = [pytest.mark.asyncio(loop_scope="module"), pytest.mark.usefixtures("runtime")]

OUTLIERS = ("int outliers = 0;", '" outliers\\n");')


@pytest.fixture(scope="module")
def printed(run_java):
    return run_java(Path(__file__).with_name("Ledger.java"))


@pytest.fixture
def prints_the_same(run_java, printed, tmp_path):
    def check(buffer):
        assert buffer.text != LEDGER
        (tmp_path / "Ledger.java").write_bytes(buffer.text.encode())
        assert run_java(tmp_path / "Ledger.java") == printed

    return check


def titled(actions, start):
    return next(action for action in actions if action.title.startswith(start))


def jvms(editor):
    return [
        p for p in psutil.Process(editor.process.pid).children(recursive=True) if "java" in p.name()
    ]


def is_gone(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


async def test_open_see_the_diagnostic_apply_the_action_and_run(modern, tmp_path, prints_the_same):
    buffer = modern.open(tmp_path / "Ledger.java", LEDGER)
    assert await buffer.flagged() == ["audit"]
    action = titled(await buffer.actions("audit(List"), "Extract")
    assert await modern.choose(action)

    name, after = re.search(r"into (\w+)\(.*→ (\d+)\)", action.title).groups()
    assert re.search(rf"private static \w+ {name}\(", buffer.text)
    assert f"complexity {after}**" in await buffer.hover("audit(List")
    assert [path.name for path in tmp_path.iterdir()] == ["Ledger.java"]
    assert (tmp_path / "Ledger.java").read_text() == LEDGER
    prints_the_same(buffer)
    [steps] = modern.client.progress_reports.values()
    assert "JDT LS" in steps[0].message
    assert steps[-1].kind == "end"


async def test_a_split_is_one_edit_that_clears_the_finding(modern, tmp_path, prints_the_same):
    (tmp_path / "cleave.toml").write_text("thresholds.cognitive = 9")
    buffer = modern.open(tmp_path / "Ledger.java", LEDGER)
    split = titled(await buffer.actions("audit(List"), "Split audit into")
    assert "still flagged" not in split.title
    resolved = await modern.request(lsp.CODE_ACTION_RESOLVE, split)
    assert len(resolved.edit.document_changes) == 1
    modern.apply(resolved.edit)
    assert buffer.text.count("private static") + 1 == int(split.title.split()[3]) > 2
    assert await buffer.diagnostics() == []
    prints_the_same(buffer)


async def test_duplicates_are_replaced_only_when_asked(modern, tmp_path, prints_the_same):
    selection = ("line.append(title", "title.length()));")
    buffer = modern.open(tmp_path / "Ledger.java", LEDGER)
    assert await modern.choose(titled(await buffer.actions(*selection), "Extract lines"))
    assert buffer.text.count("toUpperCase") == 2

    buffer = modern.open(tmp_path / "Ledger.java")
    both = titled(await buffer.actions(*selection), "Extract and replace 1 duplicate")
    assert await modern.choose(both)
    assert buffer.text.count("toUpperCase") == 1
    prints_the_same(buffer)


async def test_a_selected_condition_becomes_a_predicate(modern, prints_the_same):
    buffer = modern.open("untitled:Untitled-1", LEDGER)
    actions = await buffer.actions("amount > limit", "-limit")
    assert await modern.choose(titled(actions, "Extract the condition on line 18")), modern.messages
    assert re.search(r"boolean \w+\(int \w+, int \w+\) {\s+return amount > limit", buffer.text)
    prints_the_same(buffer)


async def test_edits_keep_the_form_of_an_unsaved_file(modern, basic, tmp_path, prints_the_same):
    def odd(text):
        text = text.replace("    ", "\t").replace("\n", "\r\n").replace("/** Lists", "\f/** Lists")
        return text.replace("new StringBuilder();", "new StringBuilder(/* 🧾é */);").rstrip()

    clean = modern.open(tmp_path / "clean/Ledger.java", LEDGER)
    assert await modern.choose((await clean.actions(*OUTLIERS))[0])
    for editor in (modern, basic):
        buffer = editor.open(tmp_path / "mon café" / editor.encoding / "Ledger.java", "")
        buffer.splice(0, 0, odd(LEDGER))
        assert await editor.choose((await buffer.actions(*OUTLIERS))[0]), editor.messages
        assert buffer.text == odd(clean.text)
    prints_the_same(buffer)


async def test_the_lens_lets_a_plain_editor_choose(basic, tmp_path, prints_the_same):
    buffer = basic.open(tmp_path / "Ledger.java", LEDGER)
    [lens] = await buffer.lenses()
    await basic.run(lens.command)
    assert buffer.text == LEDGER
    basic.answer = 0
    await basic.run(lens.command)
    prints_the_same(buffer)


@pytest.mark.parametrize("when", ["before", "during"])
async def test_a_buffer_that_changed_is_never_edited(modern, basic, tmp_path, when):
    for editor in (modern, basic):
        editor.client.messages.clear()
        buffer = editor.open(tmp_path / "Ledger.java", LEDGER)
        action, *_ = await buffer.actions(*OUTLIERS)
        choosing = editor.choose(action)
        if when == "during":
            [jvm] = jvms(editor)
            jvm.suspend()
            choosing = asyncio.create_task(choosing)
            await asyncio.sleep(0)  # It is sent first, so the server takes it up before the hover.
            assert "complexity 21" in await buffer.hover("audit(List")
            assert not choosing.done()
        buffer.replace("List;", "List;\n")
        if when == "during":
            await buffer.hover("audit(List")
            jvm.resume()
        await choosing
        assert buffer.text == LEDGER.replace("List;", "List;\n")
        [message] = editor.messages
        assert "changed meanwhile" in message
        assert action.title.split("into")[1] in (await buffer.actions(*OUTLIERS))[0].title


async def test_a_refusal_for_a_missing_class_ends_with_its_creation(modern, tmp_path):
    text = LEDGER.replace("int outliers = 0;", "var outliers = Seed.value();")
    buffer = modern.open(tmp_path / "Ledger.java", text)
    selection = ("var outliers", "outliers++;\n                }\n            }\n        }")
    modern.client.messages.clear()
    assert not await modern.choose((await buffer.actions(*selection))[0])
    [message] = modern.messages
    assert "cleave.classpath" in message
    assert "--" not in message

    (tmp_path / "Seed.java").write_text("class Seed { static int value() { return 0; } }")
    assert await modern.choose((await buffer.actions(*selection))[0]), modern.messages


async def test_the_new_method_can_be_renamed_with_every_check(modern, tmp_path, prints_the_same):
    async def apply(method, params):
        checked = await modern.request(method, params)
        buffer.apply(modern.structure(checked["edits"], list[lsp.TextEdit]))
        return buffer.under(modern.structure(checked["name"], lsp.Range))

    def named(name):
        return lsp.RenameParams(buffer.id, lsp.Position(0, 0), name)

    buffer = modern.open(tmp_path / "Ledger.java", LEDGER)
    offer = (await buffer.actions(*OUTLIERS))[0].data
    first = await apply("cleave/extract", offer)
    extracted = buffer.text
    for unfit in ("readObject", "class", "two words", ""):
        assert await modern.request("cleave/rename", named(unfit)) is None
        assert modern.messages[-1].startswith(f"Cannot rename: the name {unfit}")
    assert await apply("cleave/rename", named("tally")) == "tally"
    assert buffer.text.split() == extracted.replace(first, "tally").split()
    prints_the_same(buffer)
    buffer.replace("import", " import")
    assert await modern.request("cleave/rename", named("count")) is None
    assert "changed meanwhile" in modern.messages[-1]


async def test_a_cut_carries_its_kind_which_a_client_may_leave_out(modern, tmp_path):
    buffer = modern.open(tmp_path / "Ledger.java", LEDGER)
    offer = (await buffer.actions(*OUTLIERS))[0].data
    [cut] = offer["cuts"]
    assert cut.pop("kind") == "extract-method"
    assert (await modern.request("cleave/extract", offer))["name"]
    cut["kind"] = "inline-all"
    assert await modern.request("cleave/extract", offer) is None
    assert "no refactoring of the kind 'inline-all'" in modern.messages[-1]


async def test_neovim_gets_no_edit_where_it_counts_lines_differently(tmp_path):
    async with start_editor(BASIC, name="Neovim") as editor:
        buffer = editor.open(tmp_path / "Ledger.java", LEDGER.replace("List;\n", "List;\r\r\n"))
        assert not await editor.choose((await buffer.actions(*OUTLIERS))[0])
        assert "line 1 holds a lone carriage return" in editor.messages[0]


async def test_without_jdt_ls_it_asks_and_a_no_downloads_nothing(tmp_path):
    env = {"CLEAVE_CACHE": str(tmp_path / "cache"), "HOME": str(tmp_path), "PATH": ""}
    async with start_editor(MODERN, settings={"install": "ask", "warmUp": True}, env=env) as editor:
        buffer = editor.open(SHOP / "Invoice.java")
        action = titled(await buffer.actions("print(Customer"), "Extract")
        assert not await editor.choose(action)
        [question], [message] = editor.questions, editor.messages
        assert "Download" in question.message
        assert "the setting cleave.install" in message
        assert "`cleave" not in message + question.message
        assert not list(tmp_path.rglob("*.jar"))
        assert action.title in [again.title for again in await buffer.actions("print(Customer")]


async def test_the_jvm_comes_with_a_suggestion_and_leaves_when_idle(tmp_path):
    async with start_editor(MODERN, settings={"warmUp": True, "idleSeconds": 1}) as editor:
        healthy = editor.open(SHOP / "Main.java")
        assert await healthy.diagnostics() == []
        await asyncio.sleep(0.5)  # Nothing must happen, so there is nothing to wait for.
        assert jvms(editor) == []
        editor.open(SHOP / "Invoice.java")
        [jvm] = await until(lambda: jvms(editor))
        await until(lambda: is_gone(jvm))


@pytest.mark.parametrize("ending", ["closed pipe", "terminate", "kill"])
async def test_no_jvm_outlives_the_server(ending):
    async with start_editor(MODERN, settings={"warmUp": True}) as editor:
        editor.open(SHOP / "Invoice.java")
        [jvm] = await until(lambda: jvms(editor))
        await until(lambda: len(psutil.Process(editor.process.pid).children()) > 1)  # its watchdog
        if ending == "closed pipe":
            editor.process.stdin.close()
        else:
            getattr(editor.process, ending)()
        await until(lambda: editor.process.returncode is not None and is_gone(jvm))
