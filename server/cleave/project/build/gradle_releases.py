"""The Java releases that a Gradle module's scripts, and all that they apply, state."""

import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from cleave.java import lexer
from cleave.project.build.gradle import catalog_versions, top_folder
from cleave.project.build.levels import Releases, in_arguments, release_in
from cleave.project.build.properties import read_properties, text_of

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
_SCRIPT_NAME = re.compile(r"""(?<![\w$])([\w./-]+\.gradle(?:\.kts)?)["']""")
_INCLUDED_BUILD = re.compile(r"""\bincludeBuild[\s(]*["']([^"'$]+)["']""")
_CLASS_SUFFIXES = (".kt", ".groovy", ".java")
_FIRST_RELEASE = 5


def gradle_releases(script: Path) -> Releases:
    """Reads the module's scripts, those above it, and the convention plugins that they use."""
    top = top_folder(script)
    folders = [folder for folder in script.parents if folder.is_relative_to(top)]
    texts = _applied_scripts(folders)
    settings = [folder / "gradle.properties" for folder in folders]
    values = {name: [version] for name, version in catalog_versions(top).items()}
    for name, value in (entry for path in settings for entry in read_properties(path).items()):
        values.setdefault(name, []).append(value)
    for *names, value in (found for text in texts.values() for found in _ASSIGNMENT.findall(text)):
        values.setdefault("".join(names), []).append(value)
    releases = Releases(files=[*texts, *settings, top / "gradle" / "libs.versions.toml"])
    for path, text in texts.items():
        stated = releases.own if path.parent == script.parent else releases.inherited
        for value in (*_STATEMENT.findall(text), *in_arguments(text)):
            stated += _evaluated(value, values) or [None]
        for value in _BARE_RELEASE.findall(text):
            stated += _evaluated(value, values)
    return releases


def _applied_scripts(folders: Sequence[Path]) -> dict[Path, str]:
    """Reads what may configure the module in the first folder. The last is the build's top."""
    top = folders[-1]
    paths = [path for folder in folders for path in _scripts(folder, "*")]
    paths += _scripts(top, "gradle/*")
    plugins = [path for build in _plugin_builds(top) for path in _plugin_sources(build)]
    paths += [path for path in plugins if path.suffix in _CLASS_SUFFIXES]
    texts: dict[Path, str] = {}
    catalog = text_of(top / "gradle" / "libs.versions.toml")
    for path in paths:
        if path not in texts and path.is_file():
            text = texts[path] = lexer.without_comments(text_of(path))
            names = [name.lstrip("/") for name in _SCRIPT_NAME.findall(text)]
            places = (path.parent, folders[0], top)
            paths += [(folder / name).resolve() for name in names for folder in places]
            paths += [each for each in plugins if each.name.split(".gradle")[0] in text + catalog]
    return texts


def _scripts(folder: Path, pattern: str) -> list[Path]:
    return sorted([*folder.glob(f"{pattern}.gradle"), *folder.glob(f"{pattern}.gradle.kts")])


def _plugin_builds(top: Path) -> set[Path]:
    settings = "\n".join(map(text_of, _scripts(top, "settings")))
    included = (top / name for name in _INCLUDED_BUILD.findall(settings))
    return {top / "buildSrc", top / "build-logic", *included}


def _plugin_sources(build: Path) -> Iterator[Path]:
    """Skips the modules of an included build that are libraries, not plugins."""
    for main in (main for depth in range(3) for main in build.glob("*/" * depth + "src/main")):
        script = "".join(map(text_of, _scripts(main.parent.parent, "*")))
        if build.name == "buildSrc" or re.search("kotlin-dsl|gradle-plugin|gradleApi", script):
            yield from (path for suffix in _CLASS_SUFFIXES for path in main.rglob(f"*{suffix}"))
        yield from _scripts(main, "**/*")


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
