"""With real JDT LS. Each extraction starts a JVM, so there are few."""

import pytest

from tests.cli.workspace import INVOICE, ROOT

FILE = "my shop/src/main/java/shop/Invoice.java"


@pytest.fixture
def invoice(workspace):
    for example in (ROOT / "examples/src/main/java/shop").iterdir():
        workspace.write(FILE.replace("Invoice.java", example.name), example.read_text())
    return workspace.root / FILE


def test_the_diff_applies_and_keeps_the_form_of_a_legacy_file(workspace, invoice):
    original = INVOICE.replace("INVOICE", "FACTURE é").replace("\n", "\r\n").encode("cp1252")
    invoice.write_bytes(original)
    outcome = workspace.cleave("extract", f"{FILE}:15-24", "--name=sumUp")
    assert (outcome.status, invoice.read_bytes()) == (0, original)
    workspace.git("apply", stdin=outcome.data)
    changed = invoice.read_bytes()
    assert b"long subtotal = sumUp(items);\r\n" in changed
    assert b"FACTURE \xe9" in changed
    assert changed.count(b"\n") == changed.count(b"\r\n")


def test_write_changes_only_the_file_and_names_the_method(workspace, invoice):
    before = set(workspace.root.rglob("*"))
    outcome = workspace.cleave("extract", f"{FILE}:15-24", "--write")
    name = outcome.err.split()[-1].rstrip(".")
    assert (outcome.status, outcome.out) == (0, "")
    assert "subtotal" in name.lower()
    assert f"long subtotal = {name}(items);" in invoice.read_text()
    assert set(workspace.root.rglob("*")) == before


def test_a_refusal_gives_its_reason(workspace, invoice):
    outcome = workspace.cleave("extract", f"{FILE}:15-18", "--write")
    assert outcome.status == 1
    assert outcome.err.startswith("Cannot extract lines 15–18: it does not cover whole statements")
    assert invoice.read_text() == INVOICE


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        ([FILE], "expected a file and lines"),
        ([f"{FILE}:24-15"], "the first may not lie after the last"),
        ([f"{FILE}:15-62"], "has only 61 lines"),
        (["Missing.java:1-2"], "Missing.java: cannot be read"),
        ([f"{FILE}:15-24", "--name=class"], "not a legal name"),
        ([f"{FILE}:15-24", "--name=a b"], "not a legal name"),
        ([f"{FILE}:15-24", "--classpath=lib/*"], "lib/* does not exist"),
        ([f"{FILE}:15-24", "--jdtls=nowhere", "--no-install"], "nowhere"),
    ],
)
def test_a_mistake_is_an_error(workspace, invoice, arguments, reason):
    outcome = workspace.cleave("extract", *arguments)
    assert outcome.status == 2
    assert reason in outcome.err


def test_doctor_is_content_after_install_and_names_what_is_wrong(workspace, invoice):
    assert workspace.cleave("install").status == 0
    well = workspace.cleave("doctor")
    assert well.status == 0
    assert all(label in well.out for label in ("Models", "Device", "JDT LS", "Java"))
    workspace.write("cleave.toml", "colour = 1")
    unwell = workspace.cleave("doctor", "--jdtls=nowhere")
    assert unwell.status == 1
    assert 'unknown setting "colour"' in unwell.out
    assert "nowhere" in unwell.out
