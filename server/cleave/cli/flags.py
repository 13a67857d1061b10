"""Flags that several commands share, and what they stand for."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace
from functools import partial
from pathlib import Path
from typing import Any

from cleave.cli.terminal import tracked
from cleave.workspace.scope import Scope
from cleave.workspace.settings import DEVICES, KEYS, RULES, THRESHOLDS, SettingsLookup
from cleave.workspace.targets import find_targets


def add_paths(parser: ArgumentParser) -> None:
    parser.add_argument(
        "paths", nargs="*", default=["."], metavar="PATH", help="files and folders (default: .)"
    )


def add_settings_flags(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("settings", "These override cleave.toml.")
    for key, default, flag, meaning, scale in THRESHOLDS.values():
        kind = float if scale else int
        group.add_argument(
            flag, dest=key, type=kind, metavar="N", help=f"the {meaning} (default: {default:g})"
        )
    group.add_argument(
        "--disable",
        action="extend",
        type=lambda rules: list(filter(None, rules.split(","))),
        metavar="RULE,...",
        help=f"rules to turn off: {', '.join(sorted(RULES))}",
    )
    add_encoding_flag(parser)
    add_device_flag(parser)


def add_encoding_flag(parser: ArgumentParser) -> None:
    parser.add_argument("--encoding", metavar="NAME", help="of the Java files (default: UTF-8)")


def add_device_flag(parser: ArgumentParser) -> None:
    parser.add_argument("--device", choices=DEVICES, help="where the models run (default: auto)")


def add_jobs_flag(parser: ArgumentParser) -> None:
    parser.add_argument(
        "-j", "--jobs", type=positive, metavar="N", help="processes to use (default: one per core)"
    )


def scope_from(
    arguments: Namespace, label: str, baseline: Path | bool = False, lines: bool = False
) -> Scope:
    """Finds the files that the arguments name. `label` heads the progress bar."""
    lookup = settings_from(arguments, baseline)
    force_exclude = getattr(arguments, "force_exclude", False)
    targets = find_targets(arguments.paths, lookup, lines=lines, force_exclude=force_exclude)
    return Scope(targets, lookup, arguments.jobs, partial(tracked, label=label))


def settings_from(arguments: Namespace, baseline: Path | bool = True) -> SettingsLookup:
    """Lays the flags over each file's settings. Raises `SettingsError`."""
    given = {key: value for key, value in vars(arguments).items() if value is not None}
    overrides: dict[str, Any] = {key: given[key] for key in KEYS if key in given}
    overrides["thresholds"] = {key: given[key] for key in THRESHOLDS if key in given}
    return SettingsLookup(overrides, baseline)


def given_flags(arguments: Namespace) -> dict[str, str]:
    """Those for settings. A suggested command needs them in order to see what this one saw."""
    given = {threshold.flag: getattr(arguments, key) for key, threshold in THRESHOLDS.items()}
    given |= {"--disable": ",".join(arguments.disable or ()) or None}
    given |= {"--encoding": arguments.encoding}
    return {flag: str(value) for flag, value in given.items() if value is not None}


def positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise ArgumentTypeError(f"expected a whole number, 1 or more, not {text!r}")
    return int(text)
