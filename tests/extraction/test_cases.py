"""Programs with a marked span. `cases.tsv` says what JDT LS alone does to each."""

import csv
from pathlib import Path

from cleave.refusals import RefusalError

CASES = Path(__file__).with_name("cases")
# The names that JDT LS itself would choose there, which are part of what those cases test.
NAMES = {"NameClashInherited": "getTotal", "NameClashOverload": "getLabel"}


def test_nothing_breaks_and_all_that_jdt_gets_right_is_extracted(extract_marked, write, run_java):
    with (CASES / "cases.tsv").open() as table:
        rows = {row["name"]: row for row in csv.DictReader(table, delimiter="\t")}
    extracted = {}
    for name, row in rows.items():
        try:
            path = CASES / f"{name}.java"
            extracted[name] = extract_marked(path, NAMES.get(name, "piece"), suggested=True)
        except RefusalError as refusal:
            is_safe = row["plain_jdtls"] == "ok" or row["kind"].startswith("safe:")
            assert not is_safe and "JDT" not in str(refusal), f"{name}: {refusal}"

    calls = "".join(f'System.out.println("{name}"); {name}.main(a);' for name in extracted)
    runner = f"class All {{ public static void main(String[] a) throws Exception {{ {calls} }} }}"
    for name, text in extracted.items():
        assert text != (CASES / f"{name}.java").read_text()
        write(f"before/{name}.java", (CASES / f"{name}.java").read_text())
        write(f"after/{name}.java", text)
    assert run_java(write("after/All.java", runner)) == run_java(write("before/All.java", runner))
