"""Joins the template, its style, its scripts and the data into one page."""

import json
import re
from base64 import b64encode
from collections import Counter
from hashlib import sha256
from importlib.resources import files
from pathlib import Path
from string import Template

from cleave.cli.formats.json import method_as_json
from cleave.cli.formats.phrases import RULE_SUMMARIES, effect, extract_command, metrics
from cleave.workspace.records import MethodRecord
from cleave.workspace.report import FEWEST_CHARTED_LINES, FileSurvey, Report

_SCRIPTS = ("dom.js", "treemap.js", "histogram.js", "table.js", "source.js", "page.js")
_HEAD = re.compile(
    rb"(?:\xef\xbb\xbf)?<!doctype html>\s*(?:<[^<>]*>\s*)*<title>Cleave report</title>\s*<style>"
)
_NOT_UTF8 = re.compile("[\ud800-\udfff]")


def page(report: Report) -> str:
    methods = [
        {**_method(each.record.path, method), "file": number, "commits": count}
        for number, each in enumerate(report.files)
        for method, count in zip(each.record.methods, each.commits, strict=True)
    ]
    unflagged = Counter(round(value, 1) for each in report.files for value in each.unflagged)
    data = {
        "title": report.root.name or str(report.root),
        "rules": RULE_SUMMARIES,
        "history": report.history,
        "fewest_charted_lines": FEWEST_CHARTED_LINES,
        "unflagged": list(unflagged.items()),
        "files": [_file(report.root, each) for each in report.files],
        "methods": methods,
    }
    sources = ["\n".join(method.code) for each in report.files for method in each.record.methods]
    style, script = _asset("page.css"), "\n".join(map(_asset, _SCRIPTS))
    return Template(_asset("page.html")).substitute(
        style=style,
        script=script,
        style_hash=_hash(style),
        script_hash=_hash(script),
        data=_embedded(data),
        sources=_embedded(sources),
    )


def is_report(data: bytes) -> bool:
    """Tells whether some version of Cleave wrote this page, from a head that all of them share."""
    return _HEAD.match(data) is not None


def _file(root: Path, survey: FileSurvey) -> dict[str, object]:
    return {
        "path": survey.path.relative_to(root).as_posix(),
        "lines": survey.code_lines,
        "method_count": survey.record.method_count,
        "problems": survey.record.problems,
    }


def _method(path: str, method: MethodRecord) -> dict[str, object]:
    cuts = [
        {
            "first_line": suggestion.first_line,
            "last_line": suggestion.last_line,
            "title": suggestion.title,
            "effect": effect(method, suggestion),
            "command": extract_command(path, suggestion),
        }
        for suggestion in method.suggestions
    ]
    shown = {"name": method.qualified_name, "summary": metrics(method), "suggestions": cuts}
    return {**method_as_json(method), **shown}


def _embedded(value: object) -> str:
    """Without a `<`, no text can end its element or start a comment."""
    text = json.dumps(value, ensure_ascii=False, separators=(",", ":"))
    return _NOT_UTF8.sub("\ufffd", text).replace("<", "\\u003c")


def _asset(name: str) -> str:
    return files("cleave.cli.page").joinpath(name).read_text("utf-8")


def _hash(text: str) -> str:
    return b64encode(sha256(text.encode()).digest()).decode()
