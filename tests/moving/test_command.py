import pytest

from tests.cli.workspace import Workspace

SHOP = """class Shop {
    private int sold;

    int sell() {
        return count(1) + count("é");
    }

    private int count(int more) {
        return sold += more;
    }

    private int count(String item) {
        return item.length();
    }
}
"""


@pytest.fixture
def shop(tmp_path, monkeypatch, capsysbinary, shared_engine):
    workspace = Workspace(tmp_path, monkeypatch, capsysbinary)
    (tmp_path / "Shop.java").write_bytes(SHOP.replace("\n", "\r\n").encode("cp1252"))
    return workspace


def test_the_diff_does_what_write_does(shop):
    def files():
        return {path.name: path.read_bytes() for path in shop.root.glob("*.java")}

    before, arguments = files(), ("extract-class", "Shop.java", "--members", "sell, 8,sold")
    previewed = shop.cleave(*arguments)
    assert (previewed.status, files()) == (0, before)
    assert shop.cleave(*arguments, "--write").status == 0
    written = files()
    [new] = (data for name, data in written.items() if name != "Shop.java")
    assert b'count(1) + shop.count("\xe9");\r\n' in new
    shop.git("apply", "--reverse", stdin=previewed.data)
    assert files() == before


def test_names_that_several_classes_have_mean_the_files_own(shop):
    classes = "class First { void f() {} }\nclass Second { void f() {} }\n"
    for name in ("Second", "Neither"):
        (shop.root / f"{name}.java").write_text(classes)
        outcome = shop.cleave("extract-class", f"{name}.java", "--members=f", "--name=Job")
        is_done = "-class Second" in outcome.out and "-class First" not in outcome.out
        assert is_done if name == "Second" else "First and Second have those" in outcome.err


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        (["--members", "sold"], 1, "Cannot extract the class: at least one method must move."),
        (["--members", "sell", "--name", "Shop"], 1, "the name Shop already occurs in the file"),
        (["--members", "sell,buy"], 2, "no method or field is named buy"),
        (["--members", "3"], 2, "no method or field has its name on line 3"),
        (["--members", ","], 2, "expected names or lines"),
        (["--members", "sell", "--name", "a.B"], 2, "not a legal name for a Java class"),
    ],
)
def test_what_is_wrong_is_said_and_nothing_is_written(shop, arguments, status, message):
    outcome = shop.cleave("extract-class", "Shop.java", *arguments, "--write")
    assert (outcome.status, message in outcome.err) == (status, True), outcome.err
    assert [path.name for path in shop.root.glob("*.java")] == ["Shop.java"]
