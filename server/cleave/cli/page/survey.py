"""What the report needs to know beyond the findings."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from cleave.analysis.metrics import code_lines
from cleave.cli.records import FileRecord
from cleave.cli.scan import Scan
from cleave.cli.targets import Target
from cleave.java.model import JavaFile
from cleave.planning.review import METRICS_ONLY, Detail, assess
from cleave.project.churn import Stretch, count_commits
from cleave.project.paths import repository_root
from cleave.project.projects import Projects
from cleave.project.settings import Settings
from cleave.rules.model import RULES

FEWEST_CHARTED_LINES = 10
"""Accessors and the like would drown every other method in the distribution."""


class Survey(NamedTuple):
    record: FileRecord
    code_lines: int = 0
    unflagged: tuple[float, ...] = ()
    """The Intent Complexity of the other methods that are charted."""


def survey(projects: Projects, target: Target, file: JavaFile, settings: Settings) -> Survey:
    record = Scan(projects, Detail()).record(target, file, settings)
    flagged = {(method.name, method.first_line) for method in record.methods}
    others = [
        method
        for method in file.methods
        if (method.name, method.first_line) not in flagged
        and code_lines(method.text) >= FEWEST_CHARTED_LINES
    ]
    advice = assess(others, replace(settings, disabled=RULES), METRICS_ONLY).advice
    return Survey(record, code_lines(file.source.text), tuple(a.intent_complexity for a in advice))


def commits_by_method(records: Iterable[FileRecord]) -> dict[str, list[int]]:
    """By path, for the files that lie in a git repository. Raises `GitError`."""
    stretches: dict[str, list[Stretch]] = {}
    repositories: dict[Path, dict[str, list[Stretch]]] = {}
    for record in records:
        path = Path(record.path).resolve() if record.methods else None
        if path and (root := repository_root(path)):
            own = stretches[record.path] = [
                Stretch(m.first_line, m.last_line) for m in record.methods
            ]
            repositories.setdefault(root, {})[path.relative_to(root).as_posix()] = own
    for root, files in repositories.items():
        count_commits(root, files)
    return {path: [stretch.commits for stretch in own] for path, own in stretches.items()}
