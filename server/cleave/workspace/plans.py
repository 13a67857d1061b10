"""Changes as plain records, and as the JSON that `fix` prints and `apply` reads."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass, field, fields
from difflib import get_close_matches
from hashlib import sha256
from typing import Any, NamedTuple, TypeVar

from cleave.refactorings.catalog import REFACTORINGS
from cleave.refusals import Code
from cleave.workspace.steps import Step
from cleave.workspace.targets import InputError

T = TypeVar("T")

VERSION = 1


@dataclass(frozen=True, slots=True)
class PlannedChange:
    """Steps that are checked together, and made together or not at all."""

    path: str
    sha256: str
    """Of the file that the steps are meant for."""
    steps: tuple[Step, ...]
    target: str = ""
    """The method, as in `Invoice.print(Writer)`."""
    line: int = 1
    before: Mapping[str, int] = field(default_factory=dict)
    after: Mapping[str, int] = field(default_factory=dict)
    """The metrics of the target."""
    new_methods: Mapping[str, Mapping[str, int]] = field(default_factory=dict)
    """The metrics of each, by name."""
    still_flagged: tuple[str, ...] = ()
    """The methods that a partial fix leaves with a finding."""
    diff: str = ""


class Left(NamedTuple):
    """A method that is still flagged, or a change that was refused."""

    path: str
    target: str
    line: int
    reason: Code
    message: str
    nearest: tuple[int, int] | None = None
    """Lines that could be extracted instead of those that were asked for."""


def digest_of(data: bytes) -> str:
    """Gives the `sha256` by which a plan knows a file's bytes."""
    return sha256(data).hexdigest()


def plan_json(changes: Iterable[PlannedChange], left: Iterable[Left]) -> dict[str, Any]:
    return {
        "version": VERSION,
        "changes": [_change_json(change) for change in changes],
        "left": [_left_json(each) for each in left],
    }


def step_json(step: Step) -> dict[str, Any]:
    """Leaves out what only a few steps need."""
    always = ("name", "other_names", "name_confidence") if step.name else ()
    values = asdict(step)
    return {"kind": step.kind} | {k: v for k, v in values.items() if v or k in always}


def read_plan(data: bytes) -> list[PlannedChange]:
    """Reads what is needed to make the changes again. Raises `InputError`."""
    try:
        plan = json.loads(data)
    except (ValueError, RecursionError) as error:
        raise InputError(f"the plan is not JSON: {error}") from None
    if (version := _value(plan, "version", int, "the plan")) != VERSION:
        raise InputError(f"the plan has version {version}, and this Cleave reads version {VERSION}")
    changes = _value(plan, "changes", list, "the plan")
    return [_read_change(each, f"change {n}") for n, each in enumerate(changes, 1)]


def read_step(step: object, where: str) -> Step:
    """Raises `InputError`, whose message begins with `where`."""
    asked = _value(step, "kind", str, where, "extract-method")
    if (kind := next((known for known in REFACTORINGS if known == asked), None)) is None:
        raise InputError(f"{where}: the kind {asked!r} is not one of {', '.join(REFACTORINGS)}")
    first_column, last_column = (
        _value(step, f"{end}_column", int, where, 0) for end in ("first", "last")
    )
    if min(first_column, last_column) < 0:
        raise InputError(f"{where}: columns count from 1")
    duplicate_lines = _value(step, "duplicate_lines", list, where, [])
    if any(type(line) is not int for line in duplicate_lines):
        raise InputError(f'{where}: "duplicate_lines" must be a list of whole numbers')
    _refuse_misspelt_keys(step, where)
    return Step(
        first_line=_value(step, "first_line", int, where),
        last_line=_value(step, "last_line", int, where),
        kind=kind,
        first_column=first_column or None,
        last_column=last_column or None,
        name=_value(step, "name", str, where, ""),
        replace_duplicates=_value(step, "replace_duplicates", bool, where, False),
        duplicate_lines=tuple(duplicate_lines),
        as_selected=_value(step, "as_selected", bool, where, False),
        place=_value(step, "place", str, where, ""),
    )


def _refuse_misspelt_keys(step: Any, where: str) -> None:
    """Other keys, such as a reader's remarks, do no harm."""
    known = [each.name for each in fields(Step)]
    for key in step:
        if key not in known and (meant := get_close_matches(key, known, n=1, cutoff=0.75)):
            raise InputError(f'{where}: "{key}" is not known; did you mean "{meant[0]}"?')


def _change_json(change: PlannedChange) -> dict[str, Any]:
    keys = (
        "path",
        "sha256",
        "target",
        "line",
        "steps",
        "before",
        "after",
        "new_methods",
        "still_flagged",
        "diff",
    )
    return {key: getattr(change, key) for key in keys} | {
        "steps": list(map(step_json, change.steps))
    }


def _left_json(left: Left) -> dict[str, Any]:
    values = left._asdict()
    if nearest := values.pop("nearest"):
        values["nearest"] = {"first_line": nearest[0], "last_line": nearest[1]}
    return values


def _read_change(change: object, where: str) -> PlannedChange:
    steps = _value(change, "steps", list, where)
    if "\0" in (path := _value(change, "path", str, where)):
        raise InputError(f"{where}: {path!r} is not a path")
    return PlannedChange(
        path=path,
        sha256=_value(change, "sha256", str, where),
        steps=tuple(read_step(each, f"{where}, step {n}") for n, each in enumerate(steps, 1)),
        target=_value(change, "target", str, where, ""),
        line=_value(change, "line", int, where, 1),
    )


_KINDS = {int: "a whole number", str: "a text", list: "a list", bool: "true or false"}


def _value(holder: object, key: str, kind: type[T], where: str, default: T | None = None) -> T:
    if not isinstance(holder, dict):
        raise InputError(f"{where} must be a JSON object")
    value = default if holder.get(key) is None else holder[key]
    if type(value) is not kind:
        raise InputError(f'{where}: "{key}" must be {_KINDS[kind]}')
    return value
