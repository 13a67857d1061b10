"""The models run only for what will be shown."""

import subprocess
import sys

from cleave.java.outline import parse
from cleave.planning import explaining
from cleave.planning.review import Detail, review
from cleave.project.settings import Settings

STATEMENTS = "".join(f"if (a > {number}) {{\ng({number});\n}}\n" for number in range(16))


def test_a_file_of_short_methods_is_checked_without_numpy(tmp_path):
    (tmp_path / "A.java").write_text("class A { int f(int a) { return a > 0 ? a : -a; } }")
    code = "from cleave.cli.main import main; import sys; print(main(), 'numpy' in sys.modules)"
    output = subprocess.check_output([sys.executable, "-c", code, "check", tmp_path], text=True)
    assert output.endswith("0 False\n")


def test_no_cut_is_named_for_a_silenced_finding(monkeypatch):
    named, names_for = [], explaining.names_for

    def noting(spans, device):
        named.extend(span.method.name for span in spans)
        return names_for(spans, device)

    monkeypatch.setattr(explaining, "names_for", noting)
    loud, silent = (f"void {name}(int a) {{\n{STATEMENTS}}}\n" for name in ("loud", "silent"))
    file = parse(f"class A {{\n{loud}// cleave:ignore\n{silent}}}")
    (advice,) = review(file, Settings(), Detail(top=1)).advice
    assert advice.suggestions
    assert named == ["loud"]
