"""Words the workspace's records for a model: compact JSON, and then any code as plain text.

Every list and text is bounded, and says what was left out.
"""

import json
import logging
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path
from textwrap import dedent
from typing import Any

from mcp.types import CallToolResult, TextContent

from cleave.mcp.remedies import CLASS_REMEDIES, REMEDIES
from cleave.refusals import RefusalError
from cleave.workspace.errors import InputError, UnreadableError, explanation
from cleave.workspace.folders import OutsideError
from cleave.workspace.moving import MovedClass
from cleave.workspace.plans import Left, step_json
from cleave.workspace.records import ClassRecord, MemberRecord
from cleave.workspace.search import Entry
from cleave.workspace.steps import Step
from cleave.workspace.summaries import ChoiceSummary, CodeLine, FileSummary, MethodPlace
from cleave.workspace.tasks import ClassProposals, MethodProposals, Ranking, Unread

Json = dict[str, Any]

_MOST_CODE = 20_000
_MOST_DIFF = 16_000
_WIDEST_LINE = 240
_LONGEST_MESSAGE = 1_000
_MOST_UNREAD = 5
_MOST_FLAGGED = 10
_MOST_METHODS = 50


@dataclass(frozen=True)
class Answers:
    name_of: Callable[[str | Path], str]

    def ranking(self, ranking: Ranking, offset: int) -> CallToolResult:
        methods = [
            {
                "path": self.name_of(path),
                "line": method.name_line,
                "name": method.qualified_name,
                "cognitive": method.metrics["cognitive"],
                "lines": method.metrics["lines"],
                "rules": [finding.rule for finding in method.findings],
            }
            for path, method in ranking.methods[offset:]
        ]
        answer = {"files": ranking.file_count, "flagged": ranking.flagged_count, "methods": methods}
        if rest := ranking.flagged_count - len(ranking.methods):
            answer["left_out"] = f"{rest} more; pass offset={len(ranking.methods)}"
        return _result(answer | self._unread(ranking.unread))

    def matches(
        self, found: Sequence[tuple[Entry, float]], unread: Sequence[Unread]
    ) -> CallToolResult:
        methods = [
            _filled(
                path=self.name_of(entry.path),
                line=entry.first_line,
                name=_cut(f"{entry.owner}.{entry.signature}".lstrip("."), _WIDEST_LINE),
                summary=_cut(entry.summary, _WIDEST_LINE),
            )
            for entry, _ in found
        ]
        note = {} if found else {"note": "No method matches well. Try other words."}
        return _result({"methods": methods} | note | self._unread(unread))

    def proposals(self, proposals: MethodProposals, from_line: int) -> CallToolResult:
        method, plan = proposals.method, proposals.method.plan
        planned = plan.steps if plan else []
        others = (each for each in method.suggestions if _where(each.steps) != _where(planned))
        answer = _filled(
            path=self.name_of(proposals.path),
            sha256=proposals.sha256,
            **method.place._asdict(),
            findings=[_cut(each, _LONGEST_MESSAGE) for each in method.findings],
            plan=plan and _choice(plan, "highest_cognitive_after"),
            other_proposals=[_choice(each, "cognitive_after") for each in others],
        )
        if not planned and not method.suggestions:
            answer["next"] = REMEDIES["no-good-cut"]
        return _result(answer, _numbered(method.code, from_line))

    def changes(
        self, files: Sequence[FileSummary], refused: Sequence[Left], is_written: bool
    ) -> CallToolResult:
        rewritten = {file.path for file in files if is_written}
        answer = _filled(
            written=bool(rewritten),
            files=[self._file(file, is_written) for file in files],
            refused=[self._refusal(each, each.path in rewritten) for each in refused],
        )
        diffs = [
            self._diff(f.path, f.diff, _MOST_DIFF // len(files)) for f in files if not is_written
        ]
        return _result(answer, *diffs, is_error=not files)

    def tangled(
        self, classes: Sequence[tuple[str, ClassRecord]], unread: Sequence[Unread], shown: slice
    ) -> CallToolResult:
        listed = [
            {
                "path": self.name_of(path),
                "line": host.name_line,
                "name": host.qualified_name,
                "jobs": [job.summary for job in host.jobs],
            }
            for path, host in classes[shown]
        ]
        answer: Json = {"flagged": len(classes), "classes": listed}
        if (rest := len(classes) - shown.stop) > 0:
            answer["left_out"] = f"{rest} more; pass offset={shown.stop}"
        return _result(answer | self._unread(unread))

    def class_proposals(self, found: ClassProposals) -> CallToolResult:
        host = found.host
        proposals = [
            _filled(names=each.names, methods=_members(each.methods), fields=_members(each.fields))
            for each in found.proposals
        ]
        answer = _filled(
            path=self.name_of(found.path),
            sha256=found.sha256,
            name=host.qualified_name,
            metrics=host.metrics,
            findings=[_cut(each.message, _LONGEST_MESSAGE) for each in host.findings],
            proposals=proposals,
            next="" if proposals else CLASS_REMEDIES["no-good-cut"],
        )
        sharing = (
            f"{f.line} {f.name}: {', '.join(m.name for m in users)}" for f, users in host.sharing
        )
        rows = ["Each field's line and name, and the methods that use it", *sharing]
        return _result(answer, *[_listing(rows, _MOST_CODE)] * bool(host.sharing))

    def moved(self, moved: MovedClass, is_written: bool) -> CallToolResult:
        path, new_path = self.name_of(moved.path), self.name_of(moved.new_path)
        answer = _filled(
            written=is_written,
            path=path,
            sha256=moved.sha256 if is_written else None,
            new_path=new_path,
            methods=_first(moved.methods, _MOST_METHODS),
            fields=_first(moved.fields, _MOST_METHODS),
        )
        if is_written:
            return _result(answer)
        code = _listing([f"Text of {new_path}", *moved.new_text.splitlines()], _MOST_CODE)
        return _result(answer, self._diff(moved.path, moved.host_diff, _MOST_DIFF), code)

    def _file(self, file: FileSummary, is_written: bool) -> Json:
        def place(method: MethodPlace) -> Json:
            # Lines that a preview would give must not be taken for the file's.
            kept = method._fields if is_written else ("name", "cognitive")
            return {key: getattr(method, key) for key in kept}

        changed = [place(each) | {"cognitive_before": before} for each, before in file.changed]
        new = [place(each) | {"declaration": _cut(text, _WIDEST_LINE)} for each, text in file.new]
        return {
            **_filled(path=self.name_of(file.path), sha256=file.sha256 if is_written else None),
            "changed_methods": _first(changed, _MOST_METHODS),
            **_filled(new_methods=_first(new, _MOST_METHODS)),
            "still_flagged": _first(list(map(place, file.flagged)), _MOST_FLAGGED),
        }

    def _refusal(self, left: Left, has_moved: bool) -> Json:
        moved = " Other changes have rewritten this file, so first take its new sha256 and lines."
        nearest = left.nearest and dict(zip(("first_line", "last_line"), left.nearest, strict=True))
        return _filled(
            path=self.name_of(left.path),
            target=left.target,
            line=left.line,
            reason=left.reason,
            message=_cut(left.message, _LONGEST_MESSAGE),
            nearest=nearest,
            next=REMEDIES[left.reason] + moved * has_moved,
        )

    def _diff(self, path: str | Path, diff: str, room: int) -> str:
        rows = list(_abridged(diff.removesuffix("\n").split("\n")[2:]))
        shown = _fitting((row.removesuffix("\r") for row in rows), room)
        if rest := len(rows) - len(shown):
            shown.append(f"[{rest} more lines are left out; preview fewer steps to see them]")
        return "\n".join([f"Diff of {self.name_of(path)}", *shown])

    def _unread(self, unread: Sequence[Unread]) -> Json:
        texts = [f"{self.name_of(path)}:{line}: {reason}" for path, line, reason in unread]
        return _filled(not_analysed=_first(texts, _MOST_UNREAD))


def _abridged(diff: list[str]) -> Iterator[str]:
    """The caller has seen the old code, so the room goes to the new."""
    for is_old, group in groupby(diff, lambda row: row.startswith("-")):
        rows = list(group)
        yield from [rows[0], f"-[{len(rows) - 1} more lines]"] if is_old and len(rows) > 3 else rows


def failure(error: Exception, remedies: Mapping[str, str] = REMEDIES) -> CallToolResult:
    """Explains why a whole call failed, in the form of a refusal."""
    kinds = (
        (OutsideError, "outside-folders"),
        (InputError, "bad-input"),
        (UnreadableError, "unreadable"),
    )
    reason = next((code for kind, code in kinds if isinstance(error, kind)), "failed")
    reason = error.code if isinstance(error, RefusalError) else reason
    if (message := explanation(error)) is None:
        logging.getLogger(__name__).error("A tool failed", exc_info=error)
        message = f"internal error, please report it: {error!r}"
    answer = {"reason": reason, "message": _cut(message, _LONGEST_MESSAGE)}
    return _result(answer | {"next": remedies[reason]}, is_error=True)


def _choice(choice: ChoiceSummary, complexity_key: str) -> Json:
    new_methods = [_filled(**each._asdict()) for each in choice.new_methods]
    return _filled(
        title=choice.title,
        steps=_first(list(map(_step, choice.steps)), _MOST_METHODS),
        new_methods=_first(new_methods, _MOST_METHODS),
        **{complexity_key: choice.complexity},
        falls_short_because=choice.obstacle,
    )


def _step(step: Step) -> Json:
    """Keeps only what a change takes back."""
    return _filled(**step_json(step) | {"other_names": None, "name_confidence": None})


def _where(steps: Sequence[Step]) -> list[Json]:
    return [_step(step) | {"name": ""} for step in steps]


def _numbered(code: Sequence[CodeLine], from_line: int) -> str:
    texts = dedent("\n".join(line.text.rstrip() for line in code)).split("\n")
    wanted = [(line, text) for line, text in zip(code, texts, strict=True) if line[0] >= from_line]
    rows = (f"{line.number}{f' +{line.points}' * bool(line.points)}\t{t}" for line, t in wanted)
    shown = _fitting(rows, _MOST_CODE)
    if rest := wanted[len(shown) :]:
        shown.append(f"[{len(rest)} more lines; pass code_from_line={rest[0][0].number}]")
    return "\n".join(shown) or f"[the method ends on line {code[-1].number}]"


def _members(members: Sequence[MemberRecord]) -> list[object]:
    return _first([{"name": each.name, "line": each.line} for each in members], _MOST_METHODS)


def _listing(rows: Sequence[str], room: int) -> str:
    shown = _fitting(rows, room)
    rest = len(rows) - len(shown)
    return "\n".join(shown + [f"[{rest} more lines are left out]"] * bool(rest))


def _fitting(rows: Iterable[str], room: int) -> list[str]:
    """Takes as many rows as fit in that many characters."""
    shown = []
    for row in (_cut(each, _WIDEST_LINE) for each in rows):
        if (room := room - len(row) - 1) < 0:
            break
        shown.append(row)
    return shown


def _cut(text: str, most: int) -> str:
    return text if len(text) <= most else f"{text[:most]}[… {len(text) - most} more characters]"


def _first(items: Sequence[object], most: int) -> list[object]:
    return [*items[:most], f"[{len(items) - most} more]"] if len(items) > most else list(items)


def _filled(**values: object) -> Json:
    return {key: value for key, value in values.items() if value not in (None, "", [], ())}


def _result(answer: Json, *texts: str, is_error: bool = False) -> CallToolResult:
    blocks = (json.dumps(answer, ensure_ascii=False, separators=(",", ":")), *texts)
    # A legacy file's stray bytes have no form in UTF-8.
    content = [TextContent(text=block.encode(errors="replace").decode()) for block in blocks]
    return CallToolResult(content=[*content], is_error=is_error)
