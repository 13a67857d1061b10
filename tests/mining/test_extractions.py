import json

import pytest

from model_export.mining.extractions import mine
from model_export.mining.refactoring_miner import reported


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_finds_the_lines_that_moved(history, before, after, line_end):
    repository = history(before.replace("\n", line_end), after.replace("\n", line_end))
    (case,) = mine(repository)
    assert (case.method_first, case.method_last, case.span_first, case.span_last) == (2, 10, 4, 7)
    assert (case.name, case.span, case.method().name) == ("totalOf", (3, 6), "print")
    assert next(repository.read([case.blob])) == before.replace("\n", line_end)


def test_a_copy_is_no_extraction(history, before, after):
    helper = after[after.index("\n    private") :]
    copied = before.replace("out.flush();", "log(totalOf(items));").removesuffix("}\n") + helper
    assert list(mine(history(before, copied))) == []


def test_a_rewrite_is_no_extraction(history, before, after):
    body = after[after.index("int total = 0;") : after.index("return total;")]
    rewritten = after.replace(body, "var total = goods.stream().mapToInt(Item::cost).sum();")
    assert list(mine(history(before, rewritten))) == []


@pytest.mark.parametrize(
    ("fragments", "spans"),
    [([(4, 4), (5, 7), (6, 6)], [(4, 7)]), ([(3, 3), (5, 7)], []), ([(6, 6), (8, 8)], [])],
    ids=["contiguous", "with a gap", "across blocks"],
)
def test_reads_refactoring_miners_report(history, before, after, tmp_path, fragments, spans):
    repository = history(before, after)
    moved = {
        "filePath": "Shop.java",
        "description": "extracted code from source method declaration",
    }
    signature = "private totalOf(goods List<Item>) : int"
    extraction = {
        "type": "Extract Method",
        "leftSideLocations": [moved | {"startLine": a, "endLine": b} for a, b in fragments],
        "rightSideLocations": [
            {"description": "extracted method declaration", "codeElement": signature}
        ],
    }
    commit = repository.git("rev-parse", "HEAD").strip()
    refactorings = [{"type": "Rename Parameter"}, extraction]
    report = tmp_path / "report.json"
    report.write_text(json.dumps({"commits": [{"sha1": commit, "refactorings": refactorings}]}))
    found = [(case.name, case.span_first, case.span_last) for case in reported(repository, report)]
    assert found == [("totalOf", *span) for span in spans]
