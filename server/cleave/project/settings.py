"""What a user may set, and the one check of it for `cleave.toml`, editors and flags alike."""

import codecs
from collections.abc import Collection, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from difflib import get_close_matches
from typing import Any, Literal, TypeVar

from cleave.java.positions import decode
from cleave.rules.baseline import Baseline
from cleave.rules.catalog import CATALOG, RULES, Thresholds
from cleave.rules.model import Finding, Severity

T = TypeVar("T")

DEVICES = ("auto", "cpu", "cuda")
KEYS = ("thresholds", "disable", "severity", "fail-on", "device", "encoding")
SEVERITIES = {severity.label: severity for severity in Severity}
FAIL_ON: dict[str, Severity | None] = {**SEVERITIES, "never": None}

_COUNTS = [rule.threshold.key for rule in CATALOG if not rule.threshold.scale]
_SCALES = {rule.threshold.key: rule.threshold.scale for rule in CATALOG if rule.threshold.scale}
# The first is Java's name for it. A byte order mark is kept in any case.
_ENCODING_ALIASES = {"windows-31j": "cp932", "utf-8-sig": "utf-8"}
_ASCII = (rb"\u0041", b"\x1b$B", b"\t\r\n" + bytes(range(32, 127)))


class SettingsError(Exception):
    """The message names the key, and the file where there is one."""


@dataclass(frozen=True, slots=True)
class Settings:
    """Those of one Java file."""

    thresholds: Thresholds = field(default_factory=Thresholds)
    disabled: frozenset[str] = frozenset()
    severities: frozenset[tuple[str, Severity]] = frozenset()
    """Those that were set, each with its rule."""
    fail_on: Severity | None = Severity.WARNING
    """The lowest severity that fails `check`."""
    device: Literal["auto", "cpu", "cuda"] = "auto"
    encoding: str = "utf-8"
    baseline: Baseline = field(default_factory=Baseline)

    def updated(self, values: Mapping[str, Any]) -> "Settings":
        """With the values, which are keyed as in `cleave.toml`. Raises `SettingsError`."""
        refuse_unknown(values, KEYS)
        device = values.get("device", self.device)
        if device not in DEVICES:
            raise wrong_value("device", device, _one_of(DEVICES))
        severities = dict(self.severities) | _severities(values.get("severity", {}))
        fail_on = values.get("fail-on")
        return replace(
            self,
            severities=frozenset(severities.items()),
            fail_on=self.fail_on if fail_on is None else _chosen("fail-on", fail_on, FAIL_ON),
            thresholds=self.thresholds.updated(_limits(values.get("thresholds", {}))),
            disabled=_rules(values["disable"]) if "disable" in values else self.disabled,
            device=device,
            encoding=_encoding(values["encoding"]) if "encoding" in values else self.encoding,
        )

    def graded(self, finding: Finding) -> Finding:
        """Gives a finding the severity that is set for its rule."""
        return replace(finding, severity=dict(self.severities).get(finding.rule, finding.severity))


def refuse_unknown(values: Mapping[str, Any], known: Collection[str]) -> None:
    for key in values:
        if key not in known:
            near = [f"thresholds.{key}"] * (key in (*_COUNTS, *_SCALES))
            near = near or get_close_matches(key, known, n=1, cutoff=0.75)
            hint = f'did you mean "{near[0]}"?' if near else f"expected {_one_of(known)}"
            raise SettingsError(f'unknown setting "{key}"; {hint}')


def wrong_value(key: str, value: object, expected: str) -> SettingsError:
    is_number_in_quotes = isinstance(value, str) and value.replace(".", "").isdecimal()
    given = f"the text {value!r}" if is_number_in_quotes else repr(value)
    return SettingsError(f'"{key}" must be {expected}, not {given}')


def strings(key: str, value: object) -> list[str]:
    if not isinstance(value, list) or not all(isinstance(item, str) for item in value):
        raise wrong_value(key, value, "a list of strings")
    return value


def _limits(table: object) -> dict[str, Any]:
    if not isinstance(table, dict):
        raise wrong_value("thresholds", table, "a table")
    limits = {f"thresholds.{key}": value for key, value in table.items()}
    refuse_unknown(limits, [f"thresholds.{key}" for key in (*_COUNTS, *_SCALES)])
    for key, value in table.items():
        if key in _COUNTS and not (type(value) is int and value >= 0):
            raise wrong_value(f"thresholds.{key}", value, "a whole number, 0 or more")
        if key in _SCALES and not (type(value) in (int, float) and 0 <= value <= _SCALES[key]):
            raise wrong_value(f"thresholds.{key}", value, f"a number from 0 to {_SCALES[key]}")
    return table


def _severities(table: object) -> dict[str, Severity]:
    if not isinstance(table, dict):
        raise wrong_value("severity", table, "a table")
    refuse_unknown({f"severity.{r}": None for r in table}, [f"severity.{r}" for r in RULES])
    return {rule: _chosen(f"severity.{rule}", name, SEVERITIES) for rule, name in table.items()}


def _chosen(key: str, name: object, choices: Mapping[str, T]) -> T:
    if not isinstance(name, str) or name not in choices:
        raise wrong_value(key, name, "one of " + ", ".join(choices))
    return choices[name]


def _rules(value: object) -> frozenset[str]:
    names = strings("disable", value)
    for name in names:
        if name not in RULES:
            raise wrong_value("disable", name, f"a list of rules, each {_one_of(RULES)}")
    return RULES.intersection(names)


def _encoding(name: object) -> str:
    """Accepts those in which ASCII stands for itself, as git and diffs need."""
    with suppress(LookupError, ValueError):
        if isinstance(name, str):
            known = codecs.lookup(_ENCODING_ALIASES.get(name.lower(), name)).name
            if all(decode(piece, known) == decode(piece) for piece in _ASCII):
                return known
    expected = "an encoding that extends ASCII, such as UTF-8, windows-1252, Shift_JIS or GBK"
    raise wrong_value("encoding", name, expected)


def _one_of(names: Collection[str]) -> str:
    return "one of " + ", ".join(sorted(names))
