"""Reviews the methods and classes of many files, and hands back plain records."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from heapq import nlargest
from itertools import islice
from pathlib import Path

from cleave.analysis.classes import measure_class
from cleave.java.classes import JavaClass, classes_of
from cleave.java.model import JavaFile, Method, Problem
from cleave.planning.review import (
    FINDINGS_ONLY,
    METRICS_ONLY,
    Detail,
    Review,
    Subject,
    assess,
    review,
    review_together,
)
from cleave.project.baselines import write_baseline
from cleave.project.discovery import java_files
from cleave.project.paths import absolute, repository_root
from cleave.project.revisions import Original, originals
from cleave.project.sources import parse_saved
from cleave.rules.allowance import Accepted
from cleave.rules.baseline import accept, accept_class
from cleave.rules.catalog import METHOD_RULES
from cleave.rules.changes import changed_methods
from cleave.rules.suppression import suppressed
from cleave.workspace.classes import advised_classes, large_classes
from cleave.workspace.records import (
    ClassRecord,
    FileRecord,
    MethodRecord,
    Since,
    method_record,
    metrics_of,
)
from cleave.workspace.scope import Opened, Scope

_Keys = frozenset[tuple[str, str]]


def check(
    scope: Scope,
    *,
    top: int = 1,
    intents: bool = False,
    intent_complexity: bool = True,
    since: str | None = None,
) -> Iterator[FileRecord]:
    """Lists each file's flagged methods and classes, or only those changed since a git revision.

    A file whose record has `problems` has not passed. Raises what `Scope` does.
    """
    scope, compared = narrowed(scope, since)
    detail = Detail(top=top, intents=intents, intent_complexity=intent_complexity)
    return _records(scope, Reviewer(detail, compared))


def check_classes(scope: Scope) -> Iterator[FileRecord]:
    """Lists each file's flagged classes, and spends no time on its methods."""
    return (record for record, _ in scope.for_each_file(_class_findings))


def suggest(scope: Scope, top: int = 3) -> Iterator[FileRecord]:
    """Lists every method and class, flagged or not, with what could best move out of it."""
    return _records(scope, Reviewer(Detail(healthy=True, top=top)))


def worst_methods(records: Iterable[FileRecord], most: int) -> list[tuple[str, MethodRecord]]:
    """Picks the most complex methods, worst first, each with its file's path."""
    methods = ((record.path, method) for record in records for method in record.methods)
    return nlargest(most, methods, key=lambda m: (m[1].metrics["cognitive"], m[1].metrics["lines"]))


def accept_findings(scope: Scope, baseline: Path) -> tuple[list[Accepted], list[FileRecord]]:
    """Writes a baseline. Tells what it took in, and which files have problems."""
    checked, troubled = {}, []
    for record, entries in scope.for_each_file(_entries):
        checked[Path(record.path)] = entries or []
        troubled += [record] if record.problems else []
    done, root = set(map(absolute, checked)), repository_root(Path.cwd()) or Path.cwd()
    unchecked = (file for file in java_files(root, scope.lookup) if absolute(file) not in done)
    write_baseline(baseline, checked, [Path(record.path) for record in troubled], unchecked)
    return [entry for entries in checked.values() for entry in entries], troubled


@dataclass(frozen=True)
class Reviewer:
    """What a worker does with its files."""

    detail: Detail
    originals: Mapping[str, Original] = field(default_factory=dict)
    """By target name: what to compare a file with, so that only changed methods are reviewed."""
    taken: _Keys = frozenset()
    """The baseline's entries of vanished files that other files have adopted."""

    def __call__(self, batch: list[Opened]) -> list[tuple[FileRecord, _Keys]]:
        """Gives each file's record, and the entries that the file adopted."""
        olds = [_old_file(self.originals.get(o.target.name), o) for o in batch]
        changes = list(map(_changes, olds, batch))
        subjects = list(map(self._subject, batch, changes))
        reviews = review_together(subjects, self.detail)
        results = []
        for opened, subject, done, old, changed in zip(
            batch, subjects, reviews, olds, changes, strict=True
        ):
            record = _file_record(opened, subject, done, changed, self.detail)
            classes = tuple(self._classes(opened.target.lines, subject, old))
            adopted = frozenset(subject.settings.baseline.adopted)
            results.append((replace(record, classes=classes), adopted))
        return results

    def _classes(
        self, lines: Collection[int], subject: Subject, old: JavaFile | None
    ) -> Iterator[ClassRecord]:
        """A class is meant, or has changed, if that is so of one of its own methods."""
        file, settings, methods = subject
        is_all = self.detail.healthy
        for advised in (advised_classes if is_all else large_classes)(file, settings):
            host, given = advised.host, None
            if (lines or old) and host.name_line not in lines:
                own = [*islice((m.name_start for m in methods if _is_own(m, host)), 2)]
                if not own:
                    continue
                given = own[0] if lines and len(own) == 1 else None
            if is_all or advised.findings:
                since = _since(old, host) if old else None
                yield advised.record(self.detail.top * is_all, given, since)

    def _subject(self, opened: Opened, changed: Mapping[Method, object] | None) -> Subject:
        _, file, settings = opened
        if self.taken:
            settings = replace(settings, baseline=replace(settings.baseline, taken=self.taken))
        return Subject(file, settings, meant_methods(opened, changed))


def narrowed(scope: Scope, since: str | None) -> tuple[Scope, dict[str, Original]]:
    """Keeps the files that differ from a git revision, and tells what each was by its name."""
    if since is None:
        return scope, {}
    compared = originals([target.name for target in scope.targets], since)
    return replace(scope, targets=[t for t in scope.targets if t.name in compared]), compared


def changes_since(original: Original | None, opened: Opened) -> dict[Method, Method | None] | None:
    return _changes(_old_file(original, opened), opened)


def _changes(old: JavaFile | None, opened: Opened) -> dict[Method, Method | None] | None:
    return changed_methods(old, opened.file) if old else None


def _old_file(original: Original | None, opened: Opened) -> JavaFile | None:
    return None if original is None else parse_saved(original.data(), opened.settings)


def _is_own(method: Method, host: JavaClass) -> bool:
    is_inside = host.syntax.start <= method.start < host.syntax.end
    member = host.member_at(method.name_start) if is_inside else None
    return member is not None and member.kind != "type"


def _since(old: JavaFile, host: JavaClass) -> Since:
    namesakes = (each for each in classes_of(old) if each.qualified_name == host.qualified_name)
    return Since(next((measure_class(each)._asdict() for each in namesakes), None))


def meant_methods(opened: Opened, changed: Mapping[Method, object] | None) -> list[Method]:
    """Narrows a file's methods to its target's lines and to the changed, where those are given."""
    meant = set(map(opened.file.method_on, opened.target.lines))
    return [
        method
        for method in opened.file.methods
        if (not meant or method in meant) and (changed is None or method in changed)
    ]


def _records(scope: Scope, reviewer: Reviewer) -> Iterator[FileRecord]:
    """Sees to it that an entry of a vanished file accepts a method in only one other."""
    taken: set[tuple[str, str]] = set()
    for index, (record, adopted) in enumerate(scope.for_each_batch(reviewer)):
        if adopted and not taken.isdisjoint(adopted):
            again = Scope([scope.targets[index]], scope.lookup)
            [(record, adopted)] = again.for_each_batch(replace(reviewer, taken=frozenset(taken)))
        taken.update(adopted or ())
        yield record


def _file_record(
    opened: Opened,
    subject: Subject,
    done: Review,
    earlier: Mapping[Method, Method | None] | None,
    detail: Detail,
) -> FileRecord:
    target, file, settings = opened
    since: dict[Method, Since] = {}
    if earlier is not None:
        pairs = {each.method: earlier[each.method] for each in done.advice}
        advice = assess(list(filter(None, pairs.values())), settings, METRICS_ONLY).advice
        metrics = {each.method: metrics_of(each) for each in advice}
        since = {method: Since(metrics.get(old) if old else None) for method, old in pairs.items()}
    records = tuple(
        method_record(each, file, since.get(each.method), detail) for each in done.advice
    )
    named = {host.name_line for host in classes_of(file)} if target.lines else ()
    stray = (line for line in target.lines if not file.method_on(line) and line not in named)
    missed = [Problem(line, f"no method holds line {line}") for line in stray]
    problems = (*missed, *_standing(done.problems, opened))
    count = len(subject.methods)
    return FileRecord(target.name, records, problems, bool(missed), count, settings.fail_on)


def _class_findings(opened: Opened) -> tuple[FileRecord, None]:
    target, file, settings = opened
    classes = tuple(each.record() for each in large_classes(file, settings) if each.findings)
    return FileRecord(target.name, problems=file.problems, classes=classes), None


def _entries(opened: Opened) -> tuple[FileRecord, list[Accepted]]:
    target, file, settings = opened
    advice, problems = review(file, settings, FINDINGS_ONLY)
    record = FileRecord(target.name, problems=tuple(_standing(problems, opened)))
    classes = [accept_class(each.host) for each in large_classes(file, settings) if each.findings]
    return record, [*(accept(each, file) for each in advice), *classes]


def _standing(problems: Sequence[Problem], opened: Opened) -> Iterator[Problem]:
    """Leaves out that a method is past a limit, if no rule applies to it anyway."""
    _, file, settings = opened
    of_file = set(file.problems)
    rules = {rule.id for rule in METHOD_RULES} - settings.disabled
    for problem in problems:
        line = 0 if problem in of_file else problem.line
        methods = [method for method in file.methods if method.first_line == line] if line else []
        if not methods or any(rules - suppressed(method) for method in methods):
            yield problem
