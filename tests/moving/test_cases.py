"""Each case names its move in a comment. `UPDATE_EXPECTED=1` writes the results anew; read them."""

import os
import re
from pathlib import Path

import pytest

from benchmarks.moving.generated import Trial
from cleave.java.positions import encode
from cleave.jdt.engine import Engine
from cleave.project.build.options import EngineOptions

HERE = Path(__file__).parent
LOMBOK = Path("/usr/share/java/lombok.jar")


@pytest.fixture
def result(sources, move):
    def result(case, form=lambda text: text, encoding="utf-8", **more):
        text = case.read_text()
        name, members = re.search(r"Move to (\w+): (.*)", text).groups()
        path = sources / re.search(r"package (\w+)", text)[1] / case.name
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(encode(form(text), encoding))
        moved = move(path, members, name, encoding=encoding, **more)
        assert sorted(path.parent.iterdir()) == [path]
        return moved.text + form("\n// ----\n\n") + moved.new_text

    return result


def expected(case, found):
    if os.environ.get("UPDATE_EXPECTED"):
        case.with_suffix(".expected").write_text(found)
    return case.with_suffix(".expected").read_text()


@pytest.mark.parametrize("case", sorted(HERE.glob("cases/*.java")), ids=lambda path: path.stem)
def test_the_verified_result_reads_as_expected(case, result):
    found = result(case)
    assert found == expected(case, found)


@pytest.mark.parametrize(
    ("form", "encoding"),
    [
        (lambda text: text.replace("\n", "\r\n").replace("customers", "cliënten"), "cp1252"),
        (lambda text: text.replace("\n", "\r").replace("oldest", "\udce9"), "utf-8"),
        (lambda text: text.replace("/*\n", "\ufeff/*\n").replace("tone", "音"), "utf-8"),
    ],
    ids=["CRLF and cp1252", "CR and stray bytes", "BOM"],
)
def test_both_files_keep_the_hosts_form(form, encoding, result):
    case = HERE / "cases/Orders.java"
    assert result(case, form, encoding) == form(case.with_suffix(".expected").read_text())


@pytest.mark.skipif(not LOMBOK.exists(), reason="needs Debian's liblombok-java")
def test_lomboks_constructor_is_written_out_and_its_logger_keeps_its_name(result):
    case = HERE / "lombok/Billing.java"
    with Engine(EngineOptions(classpath=(LOMBOK,), install=False)) as engine:
        found = result(case, engine=engine)
    assert found == expected(case, found)


def test_generated_classes_behave_as_before(engine, runtime, tmp_path):
    trial = Trial(engine, tmp_path)
    trial.change(seed=1, classes=4)
    assert trial.shapes.total() >= 6
    assert trial.faults(runtime.java.executable) == []
