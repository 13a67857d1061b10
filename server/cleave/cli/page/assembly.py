"""Joins the template, its style, its scripts and the data into one page."""

import json
import re
from base64 import b64encode
from collections import Counter
from collections.abc import Mapping, Sequence
from hashlib import sha256
from importlib.resources import files
from pathlib import Path
from string import Template

from cleave.cli.formats.json import method_as_json
from cleave.cli.formats.phrases import RULE_SUMMARIES, effect, extract_command, metrics
from cleave.cli.page.survey import FEWEST_CHARTED_LINES, Survey
from cleave.cli.records import MethodRecord
from cleave.project.churn import COMMITS
from cleave.project.paths import absolute

_SCRIPTS = ("dom.js", "treemap.js", "histogram.js", "table.js", "source.js", "page.js")
_HEAD = re.compile(
    rb"(?:\xef\xbb\xbf)?<!doctype html>\s*(?:<[^<>]*>\s*)*<title>Cleave report</title>\s*<style>"
)
_NOT_UTF8 = re.compile("[\ud800-\udfff]")


def page(root: Path, surveys: Sequence[Survey], commits: Mapping[str, list[int]]) -> str:
    methods = [
        {**_method(each.record.path, method), "file": number, "commits": count}
        for number, each in enumerate(surveys)
        for method, count in zip(
            each.record.methods,
            commits.get(each.record.path) or [0] * len(each.record.methods),
            strict=True,
        )
    ]
    data = {
        "title": root.name or str(root),
        "rules": RULE_SUMMARIES,
        "history": COMMITS if commits else 0,
        "fewest_charted_lines": FEWEST_CHARTED_LINES,
        "unflagged": list(Counter(round(v, 1) for s in surveys for v in s.unflagged).items()),
        "files": [_file(root, each) for each in surveys],
        "methods": methods,
    }
    sources = ["\n".join(method.code) for each in surveys for method in each.record.methods]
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


def _file(root: Path, survey: Survey) -> dict[str, object]:
    return {
        "path": absolute(survey.record.path).relative_to(root).as_posix(),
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
