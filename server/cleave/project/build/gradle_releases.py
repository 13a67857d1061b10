"""The Java releases that a Gradle module's scripts, and all that they apply, state."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path

from cleave.project.build.gradle import applied_scripts, folders_up_from
from cleave.project.build.gradle_catalog import Catalog
from cleave.project.build.levels import Releases, in_arguments, release_in
from cleave.project.build.properties import read_properties

# To the end of the statement, which may go on over a line's end.
_VALUE = r"\s*((?:\$\{[^}\n]*\}|[^;{}\n]|(?<=[(?:])\n|\n(?=\s*[?:.]))*)"
_SET = r"(?:\(\))?(?:\s*=(?![=~])|\s*\.\s*(?:set|value|convention)\s*\(|\s*\(|[ \t]+(?=[\w'\"]))"
_STATEMENT = re.compile(
    r"(?:(?:\b(?:source|target|setSource|setTarget)Compatibility|\b[oO]ptions(?:\(\))?\.release"
    rf"|\bgetRelease|\blanguageVersion){_SET}|\b(?:JavaLanguageVersion\.of|jvmToolchain)\s*\()"
    rf"(?={_VALUE})"
)
# Inside `options { }` this is the compiler's, and anywhere else it is seldom a small number.
_BARE_RELEASE = re.compile(rf"\brelease{_SET}(?={_VALUE})")
_ASSIGNMENT = re.compile(
    rf"""(?:\b(\w+)(?:["']\]|\s*:\s*\w+)?\s*=(?![=~])|\bset\(\s*["'](\w+)["']\s*,"""
    rf"|\b(\w+)(?:\s*:\s*\w+)?\s+by\s+extra\s*[({{])(?={_VALUE})"
)
_NUMBER = re.compile(r"(?:VERSION_|(?<![\w.]))(\d[\d_]*(?:\.\d+)*)")
_NAME = re.compile(r"[A-Za-z_][\w.-]*")
_FIRST_RELEASE = 5


def gradle_releases(script: Path) -> Releases:
    """Reads the module's scripts, those above it, and the convention plugins that they use."""
    folders, texts = folders_up_from(script), applied_scripts(script)
    catalog = Catalog(folders[-1])
    settings = [folder / "gradle.properties" for folder in folders]
    values = {name: [version] for name, version in catalog.versions.items()}
    for name, value in (entry for path in settings for entry in read_properties(path).items()):
        values.setdefault(name, []).append(value)
    for *names, value in (found for text in texts.values() for found in _ASSIGNMENT.findall(text)):
        values.setdefault("".join(names), []).append(value)
    releases = Releases(files=[*texts, *settings, catalog.path])
    for path, text in texts.items():
        stated = releases.own if path.parent == script.parent else releases.inherited
        for value in (*_STATEMENT.findall(text), *in_arguments(text)):
            stated += _evaluated(value, values) or [None]
        for value in _BARE_RELEASE.findall(text):
            stated += _evaluated(value, values)
    return releases


def _evaluated(expression: str, values: Mapping[str, Sequence[str]]) -> list[int]:
    """Finds every release that the expression, or a variable that it leads to, names."""
    expressions = [expression]
    seen: set[str] = set()
    for each in expressions:
        for name in _NAME.findall(each):
            words = re.split(r"[.-]", name)
            runs = {".".join(words[a:b]) for b in range(len(words) + 1) for a in range(b)}
            expressions += (value for run in runs - seen for value in values.get(run, ()))
            seen |= runs
    numbers = (release_in(number) for each in expressions for number in _NUMBER.findall(each))
    return [number for number in numbers if number and number >= _FIRST_RELEASE]
