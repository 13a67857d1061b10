"""Replays a repository's last commits against a baseline, and lists those that `check` fails.

    python -m benchmarks.gate CLONE [--commits 50] [--until REV] [--diffs FOLDER]

The baseline is written before the first commit. A file that fails is then accepted again, so that
each decline counts once. Only the files that the commits touch are checked out.
"""

import argparse
import json
from collections.abc import Iterable, Mapping
from contextlib import chdir, redirect_stderr, redirect_stdout
from io import StringIO
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from cleave.cli.main import main as cleave
from model_export.repositories import Repository, find_repositories

_BASELINE = "baseline.jsonl"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("clone", type=Path)
    parser.add_argument("--commits", type=int, default=50, help="of those that change Java files")
    parser.add_argument("--until", default="HEAD", metavar="REV")
    parser.add_argument("--diffs", type=Path, help="gets the failing files' diffs, to be read")
    arguments = parser.parse_args()
    [repository] = find_repositories(arguments.clone.resolve()).values()
    listing = ("rev-list", "--first-parent", "--reverse", f"--max-count={arguments.commits}")
    commits = repository.git(*listing, arguments.until, "--", "*.java").split()
    with TemporaryDirectory() as folder, chdir(folder):
        failures = _replay(repository, commits)
    print(f"{len(failures)} of {len(commits)} commits fail, up to {commits[-1][:10]}.")
    for commit, paths in failures.items() if arguments.diffs else ():
        diff = repository.git("diff", f"{commit}^", commit, "--", *paths)
        arguments.diffs.mkdir(parents=True, exist_ok=True)
        (arguments.diffs / f"{commit[:10]}.diff").write_text(diff, errors="replace")


def _replay(repository: Repository, commits: list[str]) -> dict[str, list[str]]:
    """Gives the commits that fail, each with the files that do."""
    changed = {commit: _changed_by(repository, commit) for commit in commits}
    _check_out(repository, f"{commits[0]}^", {path for each in changed.values() for path in each})
    _check(f"--write-baseline={_BASELINE}")
    failures = {}
    for commit, paths in changed.items():
        if not (present := _check_out(repository, commit, paths)):
            continue
        status, output = _check(f"--baseline={_BASELINE}", "--format=json", *present)
        if status:
            print(f"{commit[:10]} ends with status {status}")
            failures[commit] = [f["path"] for f in json.loads(output)["files"] if _told_of(f)]
            _check(f"--write-baseline={_BASELINE}", *failures[commit])
    return failures


def _changed_by(repository: Repository, commit: str) -> list[str]:
    options = ("--name-only", "--no-renames", "-z")
    return repository.git("diff", *options, f"{commit}^", commit, "--", "*.java").split("\0")[:-1]


def _check_out(repository: Repository, commit: str, paths: Iterable[str]) -> list[str]:
    """Gives those that the commit has, and deletes the others."""
    paths, present = sorted(paths), []
    contents = repository.read_bytes(f"{commit}:{path}" for path in paths)
    for path, data in zip(map(Path, paths), contents, strict=True):
        path.unlink(missing_ok=True)
        if data:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(data)
            present.append(str(path))
    return present


def _check(*arguments: str) -> tuple[int, str]:
    with redirect_stdout(StringIO()) as output, redirect_stderr(StringIO()):
        return cleave(["check", "--jobs=1", "--force-exclude", *arguments]), output.getvalue()


def _told_of(file: Mapping[str, Any]) -> bool:
    """Prints what fails in a file, and tells whether anything does."""
    findings = (finding for method in file["methods"] for finding in method["findings"])
    failing = [*file["problems"], *(each for each in findings if each["severity"] == "warning")]
    for each in failing:
        print(f"  {Path(file['path']).name}: {each['message']}")
    return bool(failing)


if __name__ == "__main__":
    main()
