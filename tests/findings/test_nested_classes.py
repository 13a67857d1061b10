import pytest

from cleave.java.outline import parse
from cleave.planning.review import FINDINGS_ONLY, review
from cleave.project.settings import Settings

BRANCHY = "public void run() { " + "if (a) g(); " * 16 + "}"


def flagged(members, only=None):
    file = parse(f"class C {{ {members} }}")
    methods = [method for method in file.methods if only in (None, method.name)]
    return [each.method.name for each in review(file, Settings(), FINDINGS_ONLY, methods).advice]


@pytest.mark.parametrize(
    ("members", "names"),
    [
        (f"R job() {{ return new R() {{ {BRANCHY} }}; }} {BRANCHY}", ["job", "run"]),
        (f"void job() {{ class Local {{ {BRANCHY} }} }}", ["job"]),
        (f"F job = () -> {{ use(new R() {{ {BRANCHY} }}); }};", ["job"]),
        (f"R job = new R() {{ {BRANCHY} }};", ["run"]),
        (f"int hashCode() {{ use(new R() {{ {BRANCHY} }}); }}", ["run"]),
    ],
)
def test_code_is_flagged_once(members, names):
    assert flagged(members) == names


def test_a_nested_method_is_flagged_when_its_host_is_not_asked_about():
    assert flagged(f"R job() {{ return new R() {{ {BRANCHY} }}; }}", only="run") == ["run"]
