"""What `setup`, `demo` and `test` do, on any platform: `py scripts/run.py demo` on Windows.

Python 3.6 or newer runs it, and it finds one that Cleave supports. `PYTHON` names one instead.
"""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import supported

ROOT = Path(__file__).resolve().parents[1]
VENV = ROOT / ".venv"
PROGRAMS = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = str(PROGRAMS / "python")


def setup(extras=""):
    """Installs Cleave into .venv with those extras, unless pyproject.toml is as it was then."""
    stamp = VENV / ("installed-" + (extras or "cleave"))
    project = (ROOT / "pyproject.toml").read_bytes()
    has_pip = shutil.which("pip", path=str(PROGRAMS))
    if has_pip and stamp.exists() and stamp.read_bytes() == project:
        return
    if not has_pip:
        _run(*_supported_python(), "-m", "venv", str(VENV))
    obstacle = _obstacle([PYTHON])
    if obstacle:
        sys.exit(obstacle + " Delete .venv, and run this again.")
    print("Installing Cleave into .venv", file=sys.stderr)
    pip = [PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    _run(*pip, "--editable", f".[{extras}]" if extras else ".")
    # pip compiles what it installs, except for an editable package.
    _run(PYTHON, "-m", "compileall", "-q", "server")
    stamp.write_bytes(project)


def demo():
    setup()
    folder = "examples/src/main/java/warehouse"
    print("$ cleave check", folder, flush=True)
    _run(PYTHON, "-m", "cleave", "check", folder, passing=(0, 1))
    print("\n$ cleave fix", folder, flush=True)
    _run(PYTHON, "-m", "cleave", "fix", folder)


def test(*arguments):
    setup("dev")
    os.environ["PATH"] = str(PROGRAMS) + os.pathsep + os.environ["PATH"]
    os.environ["PYTHONUTF8"] = "1"  # The tests read their own files as UTF-8.
    _run(PYTHON, "-m", "pytest", "-rs", *arguments)


def _supported_python():
    """Prefers the one that runs this script, and then the newest."""
    if os.environ.get("PYTHON"):
        candidates = [[os.environ["PYTHON"]]]
    else:
        minors = range(supported.NEWEST[1], supported.OLDEST[1] - 1, -1)
        named = [["py", f"-3.{n}"] if os.name == "nt" else [f"python3.{n}"] for n in minors]
        candidates = [[sys.executable], *named]
    for python in candidates:
        if not _obstacle(python):
            return python
    sys.exit(_obstacle(candidates[0]) + " Install one that will do, or set PYTHON to its path.")


def _obstacle(python):
    try:
        output = subprocess.check_output([*python, supported.__file__], stderr=subprocess.DEVNULL)
    except subprocess.CalledProcessError as failure:
        output = failure.output or os.fsencode(python[0] + " is not Python 3.")
    except OSError as error:
        return f"{python[0]} cannot be run: {error.strerror}."
    return output.decode(errors="replace").strip()


def _run(*command, passing=(0,)):
    status = subprocess.call(command, cwd=str(ROOT))
    if status not in passing:
        sys.exit(status)


if __name__ == "__main__":
    tasks = {task.__name__: task for task in (setup, demo, test)}
    if len(sys.argv) < 2 or sys.argv[1] not in tasks:
        sys.exit("usage: run.py setup [EXTRA,...] | demo | test [PYTEST ARGUMENT...]")
    try:
        tasks[sys.argv[1]](*sys.argv[2:])
    except KeyboardInterrupt:
        sys.exit(130)
