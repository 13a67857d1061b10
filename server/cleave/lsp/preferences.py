"""The editor's `cleave` settings. Unlike a project's, they may name programs."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from cleave.project.build.options import EngineOptions, expanded
from cleave.project.settings import KEYS, Settings, refuse_unknown, strings, wrong_value

_INSTALL = ("always", "ask", "never")
_OWN_KEYS = (
    *("jdtls", "java", "install", "classpath", "trusted"),
    *("warmUp", "idleSeconds", "codeLens"),
)


@dataclass(frozen=True, slots=True)
class Preferences:
    overrides: Mapping[str, Any] = field(default_factory=dict)
    """Of `cleave.toml`, and keyed as there."""
    engine: EngineOptions = field(default_factory=EngineOptions)
    ask_to_install: bool = False
    warm_up: bool = True
    idle_seconds: int = 600
    code_lens: bool = True


def read_preferences(table: Mapping[str, Any], folder: Path) -> Preferences:
    """Relative paths start at the folder. Raises `SettingsError`."""
    # A settings dialog cannot leave a key out, and Lua's empty table arrives as a list.
    values = {key: value for key, value in table.items() if value not in (None, "")}
    if values.get("thresholds") == []:
        del values["thresholds"]
    refuse_unknown(values, (*KEYS, *_OWN_KEYS))
    overrides = {key: values[key] for key in KEYS if key in values}
    Settings().updated(overrides)
    install = values.get("install", "always")
    if install not in _INSTALL:
        raise wrong_value("install", install, "one of " + ", ".join(_INSTALL))

    def value(key: str, default: Any, expected: str = "true or false") -> Any:
        if type(found := values.get(key, default)) is not type(default):
            raise wrong_value(key, found, expected)
        return found

    def path(name: str) -> Path:
        return folder / Path(name).expanduser()

    jdtls, java = value("jdtls", "", "a path"), value("java", "", "a path")
    entries, defaults = strings("classpath", values.get("classpath", [])), Preferences()
    return Preferences(
        overrides=overrides,
        engine=EngineOptions(
            jdtls=path(jdtls) if jdtls else None,
            java=path(java) if java else None,
            install=install == "always",
            classpath=tuple(jar for entry in entries for jar in expanded(path(entry))),
            trusted=value("trusted", defaults.engine.trusted),
        ),
        ask_to_install=install == "ask",
        warm_up=value("warmUp", defaults.warm_up),
        idle_seconds=value("idleSeconds", defaults.idle_seconds, "a whole number"),
        code_lens=value("codeLens", defaults.code_lens),
    )
