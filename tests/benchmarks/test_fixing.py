import sys

from benchmarks import fixing
from benchmarks.changes import load
from cleave.analysis.cognitive import cognitive_complexity
from cleave.java.outline import parse


def nested(name):
    """A method of complexity 21 that rewrites alone can flatten."""
    tests = "".join(f"if (n % {k} == 0) {{\n" for k in range(2, 8))
    return f'void {name}(int n) {{\n{tests}System.out.println("{name}");\n{"}" * 6}\n}}\n'


def test_a_few_methods_of_each_file_are_fixed_counted_and_saved(
    tmp_path, monkeypatch, capsys, shared_engine
):
    text = f"class Many {{\n{''.join(map(nested, 'abcde'))}}}\n"
    (tmp_path / "Many.java").write_text(text)
    saved = tmp_path / "changes.json"
    monkeypatch.setattr(sys, "argv", ["fixing", str(tmp_path), f"--save={saved}"])
    assert fixing.main() == 0
    out = capsys.readouterr().out
    assert "Brought to 15 or under: 3 of 3 (100.0%)" in out
    assert "Changes: 3 rewrites only" in out
    assert (tmp_path / "Many.java").read_text() == text
    changes = load(saved)
    assert len({change.origin for change in changes}) == 3
    assert all(change.before in text and change.after not in text for change in changes)


def test_a_method_is_not_brought_under_while_a_new_one_is_over():
    old, other, simple = parse(f"class A {{ {nested('a')} {nested('b')} void c() {{}} }}").methods
    tally = fixing.Tally({old: [simple, other], other: [simple], simple: [simple]})
    assert tally.resolved(cognitive_complexity) == "1 of 2 (50.0%)"
