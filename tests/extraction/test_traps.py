"""Each program in `traps/` is refused, or gives the same output and no warning afterwards.

`// +++` in one asks for its duplicates to be replaced. A file without a span serves the others.
"""

import shutil
import subprocess
from pathlib import Path

from cleave.refusals import RefusalError

TRAPS = Path(__file__).with_name("traps")
MAY_BE_REFUSED = """CapturedConstantIn CapturedConstantOut
    CaptureTernary CaptureTernaryMap CastCapture GcHolder KeptNeighbour
    LossyConstant LossyConstantOut OverloadsLint SafeVar StaticCapturedConst
    StaticLocalCtorRef StaticOuterMethodT""".split()  # noqa: SIM905


def test_no_trap_catches_an_extraction(extract_marked, run_java, runtime, tmp_path):
    before, after = (shutil.copytree(TRAPS, tmp_path / name) for name in ("before", "after"))
    programs = sorted(path for path in before.iterdir() if "// <<<" in path.read_text())
    refused = {}
    for path in programs:
        try:
            (after / path.name).write_text(extract_marked(path))
        except RefusalError as refusal:
            refused[path.stem] = refusal.message
    assert {name: why for name, why in refused.items() if name not in MAY_BE_REFUSED} == {}

    calls = "".join(f'System.out.println("{p.stem}"); {p.stem}.main(a);' for p in programs)
    runner = f"class All {{ public static void main(String[] a) throws Exception {{ {calls} }} }}"
    for folder in (before, after):
        (folder / "All.java").write_text(runner)
    assert run_java(after / "All.java") == run_java(before / "All.java")
    javac = [runtime.java.home / "bin/javac", "-Xlint:all", "-Werror", "-d", tmp_path / "classes"]
    linted = subprocess.run([*javac, *after.iterdir()], capture_output=True, text=True, check=False)
    assert linted.stderr == ""
