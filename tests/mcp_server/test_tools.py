import asyncio
import shutil
from dataclasses import fields
from hashlib import sha256
from pathlib import Path
from typing import get_args

import psutil
import pytest
import pytest_asyncio

from cleave.mcp.remedies import REMEDIES
from cleave.mcp.tools import StepArgument
from cleave.refusals import Code
from cleave.workspace.steps import Step
from tests.mcp_server.agent import change, start_agent

TALLY = Path(__file__).with_name("Tally.java")
shared = pytest.mark.asyncio(loop_scope="module")


@pytest.fixture(scope="module")
def root(tmp_path_factory):
    return tmp_path_factory.mktemp("served")


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def agent(root, runtime):
    started, finished = asyncio.Future(), asyncio.Event()

    async def run():  # The client must be entered and left by one task.
        async with start_agent(root) as agent:
            started.set_result(agent)
            await finished.wait()

    task = asyncio.create_task(run())
    await asyncio.wait([started, task], return_when=asyncio.FIRST_COMPLETED)
    yield started.result() if started.done() else task.result()
    finished.set()
    await task


@pytest.fixture
def tally(root, tmp_path):
    (root / tmp_path.name).mkdir()
    return Path(shutil.copy(TALLY, root / tmp_path.name))


def link(path, target):
    try:
        path.symlink_to(target, target.is_dir())
    except OSError:
        pytest.skip("this user may not make symbolic links")


@shared
async def test_find_rename_apply_compile_run(agent, tally, run_java):
    printed, folder = run_java(tally), tally.parent.name
    [worst] = (await agent.call("find_worst_methods", path=folder, max_cognitive=15))["methods"]
    assert (worst["path"], worst["cognitive"]) == (f"{folder}/Tally.java", 18)

    listed = await agent.call("list_proposals", path=worst["path"], line=worst["line"])
    assert "\n7 +3\t            if (cell > 0) {\n" in agent.texts[0]
    steps = [step | {"name": f"chosen{n}"} for n, step in enumerate(listed["plan"]["steps"])]
    changes = [{"path": listed["path"], "sha256": listed["sha256"], "steps": steps}]

    [foreseen] = (await agent.call("preview_changes", changes=changes))["files"]
    assert "chosen0(" in agent.texts[0]
    assert tally.read_bytes() == TALLY.read_bytes()

    [file] = (await agent.call("apply_changes", changes=changes))["files"]
    assert file["sha256"] == sha256(tally.read_bytes()).hexdigest()
    assert file["changed_methods"][0]["cognitive"] == foreseen["changed_methods"][0]["cognitive"]
    assert "chosen0(" in tally.read_text()
    assert run_java(tally) == printed
    assert (await agent.call("find_worst_methods", path=folder, max_cognitive=15))["flagged"] == 0


@shared
async def test_every_proposal_can_be_handed_back_and_does_what_it_says(agent, tally):
    listed = await agent.call("list_proposals", path=str(tally), line=2)
    assert listed["other_proposals"]
    for proposal in listed["other_proposals"]:
        changes = [change(tally) | {"steps": proposal["steps"]}]
        [file] = (await agent.call("preview_changes", changes=changes))["files"]
        assert file["changed_methods"][0]["cognitive"] == proposal["cognitive_after"]


@shared
async def test_nested_steps_and_several_changes_tell_how_to_go_on(agent, tally, run_java):
    printed = run_java(tally)
    score = change(tally, (5, 14, "sumOf"), (8, 12, "addCell"), (17, 23, "reportWideRows"))
    changes = [score, change(tally, (31, 35, "appendSign"))]
    [file] = (await agent.call("apply_changes", changes=changes, max_cognitive=5))["files"]
    methods = {m["name"]: m for m in (*file["changed_methods"], *file["new_methods"])}
    assert {name.removeprefix("Tally."): m["cognitive"] for name, m in methods.items()} == {
        "score": 1,
        "sumOf": 3,
        "addCell": 3,
        "reportWideRows": 6,
        "signs": 1,
        "appendSign": 2,
    }
    assert methods["Tally.score"]["cognitive_before"] == 18
    lines = tally.read_text().splitlines()
    for name, method in methods.items():
        assert f"{name.removeprefix('Tally.')}(" in lines[method["first_line"] - 1]
        assert lines[method["last_line"] - 1] == "    }"

    [left] = file["still_flagged"]
    step = {"first_line": left["first_line"] + 2, "last_line": left["last_line"] - 2}
    again = {"path": file["path"], "sha256": file["sha256"], "steps": [step]}
    [file] = (await agent.call("apply_changes", changes=[again], max_cognitive=5))["files"]
    assert file["still_flagged"] == []
    assert run_java(tally) == printed


@shared
async def test_a_step_of_another_kind_needs_no_name(agent, tally, run_java):
    printed, step = run_java(tally), {"kind": "merge-ifs", "first_line": 18, "last_line": 22}
    answer = await agent.call("apply_changes", changes=[change(tally) | {"steps": [step]}])
    [file] = answer["files"]
    assert [m["cognitive"] for m in file["changed_methods"]] == [16] and "new_methods" not in file
    assert run_java(tally) == printed


@shared
@pytest.mark.parametrize(
    ("steps", "reason"),
    [
        ([(17, 23, "score")], "name-clash"),
        ([(17, 23, "not a name")], "invalid-name"),
        ([(6, 12, "part")], "not-statements"),
        ([(900, 901, "part")], "not-statements"),
        ([(3, 16, "first"), (4, 23, "second")], "stale-step"),
    ],
)
async def test_a_refusal_has_a_code_and_writes_nothing(agent, tally, steps, reason):
    refusal = await agent.refusal("apply_changes", changes=[change(tally, *steps)])
    assert (refusal["reason"], refusal["next"]) == (reason, REMEDIES[reason])
    assert tally.read_bytes() == TALLY.read_bytes()


@shared
async def test_a_refused_change_does_not_stop_the_others(agent, tally):
    changes = [change(tally, (6, 12, "part")), change(tally, (31, 35, "appendSign"))]
    answer = await agent.call("apply_changes", changes=changes)
    [refusal] = answer["refused"]
    assert refusal["nearest"] and "new sha256" in refusal["next"]
    assert answer["written"] and "appendSign(" in tally.read_text()


@shared
async def test_text_that_has_changed_is_not_written(agent, tally):
    planned = change(tally, (17, 23, "reportWideRows"))
    tally.write_bytes(edited := TALLY.read_bytes() + b"// edited\n")
    for digest in (planned["sha256"], ""):
        refusal = await agent.refusal("apply_changes", changes=[planned | {"sha256": digest}])
        assert refusal["reason"] == "file-changed"
    assert tally.read_bytes() == edited


@shared
@pytest.mark.parametrize("way", ["absolute", "parent", "linked file", "linked folder"])
async def test_nothing_outside_the_folders_is_read_or_written(agent, root, tally, tmp_path, way):
    outside = Path(shutil.copy(TALLY, tmp_path))
    name = str(outside) if way == "absolute" else f"../{tmp_path.name}/Tally.java"
    if way == "linked file":
        link(tally.with_name("Link.java"), outside)
        name = f"{tmp_path.name}/Link.java"
    elif way == "linked folder":
        link(tally.with_name("link"), tmp_path)
        name = f"{tmp_path.name}/link/Tally.java"
    assert (root / name).samefile(outside)
    changes = [change(tally, (17, 23, "report")), change(outside, (17, 23, "report"), name=name)]
    for tool, arguments in {
        "find_worst_methods": {"path": name},
        "search_methods": {"path": name, "query": "sign"},
        "list_proposals": {"path": name, "line": 2},
        "preview_changes": {"changes": changes},
        "apply_changes": {"changes": changes},
    }.items():
        assert (await agent.refusal(tool, **arguments))["reason"] == "outside-folders"
    assert outside.read_bytes() == tally.read_bytes() == TALLY.read_bytes()
    found = await agent.call("find_worst_methods", path=tmp_path.name, max_cognitive=15)
    assert [method["path"] for method in found["methods"]] == [f"{tmp_path.name}/Tally.java"]
    assert ("not_analysed" in found) == (way == "linked file")


@shared
async def test_bad_input_is_explained(agent, tally):
    notes = Path(shutil.copy(tally, tally.with_name("notes.txt")))
    for path, line, reason, said in [
        (str(tally), 26, "bad-input", "the nearest is signs, on line 28"),
        (str(notes), 2, "bad-input", "not a .java file"),
        ("Missing.java", 2, "unreadable", "Missing.java"),
        ("a\0.java", 2, "bad-input", "not a path"),
    ]:
        refusal = await agent.refusal("list_proposals", path=path, line=line)
        assert refusal["reason"] == reason and said in refusal["message"]
    misspelt = change(tally) | {"steps": [{"first_line": 17, "last_line": 23, "new_name": "x"}]}
    result = await agent.client.call_tool("apply_changes", {"changes": [misspelt]})
    assert result.is_error and "new_name" in result.content[0].text
    assert tally.read_bytes() == TALLY.read_bytes()


@shared
async def test_the_ranking_is_paged(agent, tally):
    asked = {"path": str(tally), "max_cognitive": 1, "limit": 1}
    first = await agent.call("find_worst_methods", **asked)
    second = await agent.call("find_worst_methods", **asked, offset=1)
    assert [page["methods"][0]["name"] for page in (first, second)] == [
        "Tally.score",
        "Tally.signs",
    ]
    assert first["left_out"] == "1 more; pass offset=1" and "left_out" not in second


@shared
async def test_long_code_is_cut_and_can_be_read_on(agent, tally):
    comments = "".join(f"// remark {number} {'x' * 300}\n" for number in range(100))
    tally.write_text(f"class Tally {{\nvoid talk() {{\n{comments}}}\n}}\n")
    await agent.call("list_proposals", path=str(tally), line=2)
    *shown, note = agent.texts[0].split("\n")
    assert len(agent.texts[0]) < 21_000 and "more characters]" in shown[-1]
    assert note.endswith(f"code_from_line={len(shown) + 2}]")
    await agent.call("list_proposals", path=str(tally), line=2, code_from_line=len(shown) + 2)
    assert agent.texts[0].startswith(f"{len(shown) + 2}\t") and agent.texts[0].endswith("103\t}")


@shared
async def test_a_legacy_file_keeps_its_bytes(agent, tally):
    legacy = TALLY.read_bytes().replace(b"strict) {", b"strict) { // caf\xe9")
    tally.write_bytes(legacy.replace(b"\r\n", b"\n").replace(b"\n", b"\r\n"))
    listed = await agent.call("list_proposals", path=str(tally), line=2)
    changes = [change(tally, (17, 23, "report")) | {"sha256": listed["sha256"]}]
    await agent.call("preview_changes", changes=changes)
    [file] = (await agent.call("apply_changes", changes=changes))["files"]
    assert tally.read_bytes().count(b"caf\xe9\r\n") == 2
    assert file["sha256"] == sha256(tally.read_bytes()).hexdigest()


@shared
async def test_search(agent, tally):
    found = await agent.call("search_methods", query="spell out signs", path=str(tally), limit=1)
    assert [(m["name"], m["line"]) for m in found["methods"]] == [
        ("Tally.signs(int[] numbers)", 28)
    ]


@shared
async def test_only_two_tools_say_that_they_write(agent):
    tools = {tool.name: tool.annotations for tool in (await agent.client.list_tools()).tools}
    writing = {name: h.destructive_hint for name, h in tools.items() if not h.read_only_hint}
    assert writing == {"apply_changes": True, "extract_class": True}


@shared
async def test_find_a_class_preview_its_job_and_extract_it(agent, tally):
    folder = tally.parent
    orders = Path(shutil.copy(TALLY.parents[1] / "classes/Orders.java", folder))
    (folder / "cleave.toml").write_text("version = 1\n[thresholds]\nclass-lines = 100\n")
    [found] = (await agent.call("find_tangled_classes", path=folder.name))["classes"]
    listed = await agent.call("list_class_proposals", path=found["path"], line=found["line"])
    job = listed["proposals"][0]
    members = [each["line"] for each in job["methods"]] + [each["name"] for each in job["fields"]]
    asked = {"path": found["path"], "sha256": listed["sha256"], "members": members, "name": "Mails"}

    await agent.call("preview_class", **asked)
    assert "final class Mails {" in agent.texts[1]
    assert not (folder / "Mails.java").exists()
    written = await agent.call("extract_class", **asked)
    assert written["sha256"] == sha256(orders.read_bytes()).hexdigest() != listed["sha256"]
    assert written["new_path"] == f"{folder.name}/Mails.java"
    assert "final class Mails {" in (folder / "Mails.java").read_text()

    again = await agent.refusal("extract_class", **asked)
    assert (again["reason"], "list_class_proposals" in again["next"]) == ("file-changed", True)
    outside = await agent.refusal("extract_class", **asked | {"path": "../Orders.java"})
    assert outside["reason"] == "outside-folders"


async def test_one_jvm_starts_after_a_listing_and_ends_with_the_server(tmp_path, runtime):
    first, second = tmp_path / "first", tmp_path / "second"
    first.mkdir(), second.mkdir()
    tally, others = Path(shutil.copy(TALLY, second)), set(psutil.Process().children(True))

    def jvms():
        own = set(psutil.Process().children(True)) - others
        return [each for each in own if _is_jdtls(each)]

    async with start_agent(tmp_path, "first", "second") as agent:
        assert not jvms()
        [worst] = (await agent.call("find_worst_methods", max_cognitive=15))["methods"]
        async with asyncio.timeout(120):
            while not (warm := jvms()):
                await asyncio.sleep(0.1)
        changes = [change(tally, (17, 23, "report"), name=worst["path"])]
        await agent.call("apply_changes", changes=changes)
        assert jvms() == warm
    assert not psutil.wait_procs(warm, timeout=30)[1]


def _is_jdtls(process):
    try:
        return "-data" in process.cmdline()
    except psutil.Error:
        return False


def test_every_refusal_has_a_remedy():
    assert set(get_args(Code)) <= REMEDIES.keys()


def test_every_part_of_a_step_can_be_handed_back():
    told_only = {"other_names", "name_confidence"}
    assert {field.name for field in fields(Step)} - told_only == StepArgument.model_fields.keys()
