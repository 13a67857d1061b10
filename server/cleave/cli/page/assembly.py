"""Joins the template, its style, its scripts and the data into one page."""

import json
import re
from base64 import b64encode
from collections import Counter
from collections.abc import Mapping
from datetime import date
from hashlib import sha256
from importlib.resources import files
from itertools import chain
from pathlib import Path
from string import Template

from cleave.cli.formats.json import declaration_as_json
from cleave.cli.formats.phrases import (
    RULE_SUMMARIES,
    Commands,
    effect,
    metrics,
)
from cleave.workspace.previews import RewriteDiff
from cleave.workspace.records import ClassRecord, MethodRecord
from cleave.workspace.report import FEWEST_CHARTED_LINES, FileSurvey, History, Report
from cleave.workspace.wording import command_line

_SCRIPTS = """dom address search treemap histogram table listing panel method class overview
    page""".split()  # noqa: SIM905
_HEAD = re.compile(
    rb"(?:\xef\xbb\xbf)?<!doctype html>\s*(?:<[^<>]*>\s*)*<title>Cleave report</title>\s*<style>"
)
_NOT_UTF8 = re.compile("[\ud800-\udfff]")


def page(report: Report, flags: Mapping[str, str]) -> str:
    """`flags` are the settings that the report was given, which its commands repeat."""
    methods, details = [], []
    for number, file in enumerate(report.files):
        own = zip(file.record.methods, file.commits, file.contents.previews, strict=True)
        for method, commits, preview in own:
            methods.append({**_row(method), "file": number, "commits": commits})
            details.append(_details(file.name, method, preview, flags))
    unflagged = Counter(round(v, 1) for file in report.files for v in file.contents.unflagged)
    data = {
        "title": report.root.name or str(report.root),
        "places": [place for place in report.places if place != "."],
        "written": date.today().isoformat(),
        "flags": command_line(*chain(*flags.items())),
        "rules": RULE_SUMMARIES,
        "history": _history(report.history, report.root),
        "fewest_charted_lines": FEWEST_CHARTED_LINES,
        "unflagged": list(unflagged.items()),
        "files": list(map(_file, report.files)),
        "methods": methods,
        "classes": [
            {**_class(file.name, record, flags), "file": number}
            for number, file in enumerate(report.files)
            for record in file.record.classes
        ],
    }
    style, script = _asset("page.css"), "\n".join(_asset(f"{name}.js") for name in _SCRIPTS)
    return Template(_asset("page.html")).substitute(
        style=style,
        script=script,
        style_hash=_hash(style),
        script_hash=_hash(script),
        data=_embedded(data),
        details=_embedded(details),
    )


def is_report(data: bytes) -> bool:
    """Tells whether some version of Cleave wrote this page, from a head that all of them share."""
    return _HEAD.match(data) is not None


def _history(history: History, root: Path) -> dict[str, object]:
    """Git's own complaint stays out, since it names the folders of this machine."""
    checkouts = [
        {**checkout._asdict(), "folder": "" if folder == root else folder.name}
        for folder, checkout in history.checkouts.items()
    ]
    return {
        "checkouts": checkouts,
        "commits": len(history.dates),
        "since": min(history.dates, default=""),
        "failed": bool(history.problem),
    }


def _file(survey: FileSurvey) -> dict[str, object]:
    return {
        "path": survey.name,
        "package": survey.contents.package,
        "lines": survey.contents.code_lines,
        "flagged_lines": survey.contents.flagged_lines,
        "method_count": survey.record.method_count,
        "problems": survey.record.problems,
        "failed": survey.record.failed,
    }


def _row(record: ClassRecord | MethodRecord) -> dict[str, object]:
    """What the table needs."""
    keys = ("signature", "first_line", "last_line", "name_line", "metrics", "findings")
    known = declaration_as_json(record)
    return {"name": record.qualified_name, **{key: known[key] for key in keys}}


def _class(path: str, record: ClassRecord, flags: Mapping[str, str]) -> dict[str, object]:
    job_of = {member: index for index, job in enumerate(record.jobs) for member in job.members}
    members = [{**member._asdict(), "job": job_of.get(member, -1)} for member in record.members]
    jobs = [
        {
            "name": job.names[0],
            "effect": f"{job.size}, confidence {job.confidence:.0%}",
            "command": Commands(path, flags).extract_class(record, job),
        }
        for job in record.jobs
    ]
    return {**_row(record), "summary": metrics(record), "members": members, "jobs": jobs}


def _details(
    path: str, method: MethodRecord, preview: RewriteDiff | None, flags: Mapping[str, str]
) -> dict[str, object]:
    """What only the method's panel needs."""
    cuts = [
        {
            "first_line": suggestion.first_line,
            "last_line": suggestion.last_line,
            "title": suggestion.title,
            "effect": effect(method, suggestion),
            "command": Commands(path, flags).extract(suggestion),
        }
        for suggestion in method.suggestions
    ]
    return {
        "summary": metrics(method),
        "source": "\n".join(method.code),
        "intents": [intent._asdict() for intent in method.intents],
        "cuts": cuts,
        "fix": Commands(path, flags).fix(method),
        "rewrites": [rewrite.title for rewrite in method.leading_rewrites],
        "preview": preview and preview._asdict(),
    }


def _embedded(value: object) -> str:
    """Without a `<`, no text can end its element or start a comment."""
    text = json.dumps(value, ensure_ascii=False, separators=(",", ":"))
    return _NOT_UTF8.sub("\ufffd", text).replace("<", "\\u003c")


def _asset(name: str) -> str:
    return files("cleave.cli.page").joinpath(name).read_text("utf-8")


def _hash(text: str) -> str:
    return b64encode(sha256(text.encode()).digest()).decode()
