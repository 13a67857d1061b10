"""Finds artifacts in the local caches of Maven, Gradle, Ivy and Debian."""

import os
import re
import shutil
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

from cleave.project.build.properties import filled, text_of

ARCHIVES = ("jar", "aar")
_DEBIAN = Path("/usr/share/maven-repo")
_GIVEN_REPOSITORY = re.compile(r"""-D\s*maven\.repo\.local=["']?([^\s"']+)""")
_GIVEN_SETTINGS = re.compile(r"(?<!\S)(?:-s|--settings)[\s=]+(\S+)")
_RANGE = re.compile(r"([\[(\]])\s*([^,\[\]()]*?)\s*(?:,\s*([^,\[\]()]*?)\s*)?([\])\[])")
_NO_CLASSES = ("-sources.jar", "-javadoc.jar")


class Artifact(NamedTuple):
    group: str
    name: str
    version: str = ""
    classifier: str = ""

    @property
    def key(self) -> str:
        return f"{self.group}:{self.name}:{self.classifier}"

    def __str__(self) -> str:
        return ":".join(filter(None, self))


class Caches:
    """Looks for each file once."""

    def __init__(self, folder: Path | None = None) -> None:
        """A project in that folder may have a Maven repository of its own."""
        self._maven = [_maven_repository(folder), _DEBIAN]
        self._gradle = gradle_home() / "caches" / "modules-2" / "files-2.1"
        self._ivy = Path.home() / ".ivy2" / "cache"
        self._file = cache(self._look_for)

    def archive(self, artifact: Artifact) -> Path | None:
        """Finds its jar, or Android's form of one."""
        stem = "-".join(filter(None, artifact[1:]))
        return self._file(artifact, *(f"{stem}.{extension}" for extension in ARCHIVES))

    def pom(self, artifact: Artifact) -> Path | None:
        version = artifact.version
        return self._file(artifact, f"{artifact.name}-{version}.pom", f"ivy-{version}.xml.original")

    def versions(self, artifact: Artifact) -> list[Artifact]:
        """Lists those that have a jar here, the oldest first."""
        if not (folders := self._folders(artifact)):
            return []
        *by_version, in_ivy = folders
        names = {path.name for folder in by_version for path in folder.glob("*")}
        names |= {jar.stem.removeprefix(f"{artifact.name}-") for jar in in_ivy.glob("*/*.jar")}
        found = (artifact._replace(version=name) for name in sorted(names, key=numbers_of))
        return [each for each in found if self.archive(each)]

    def settled(self, artifact: Artifact) -> Artifact:
        """Picks the newest version here for a range, or for the likes of `1.+`."""
        wanted = artifact.version
        if not (wanted.startswith(("[", "(", "]", "latest.")) or wanted.endswith("+")):
            return artifact
        fitting = [each for each in self.versions(artifact) if admits(wanted, each.version)]
        return fitting[-1] if fitting else artifact

    def contents(self) -> Iterator[tuple[Artifact, Path]]:
        """Lists every jar. That takes a walk through all the caches."""
        for repository in self._maven:
            for jar, (*parts, name, version) in _archives_in(repository, 3):
                yield _named(".".join(parts), name, version, jar), jar
        for jar, (group, name, version, *_) in _archives_in(self._gradle, 4):
            yield _named(group, name, version, jar), jar
        for jar, (group, name, *_) in _archives_in(self._ivy, 3):
            yield Artifact(group, name, jar.stem.removeprefix(f"{name}-")), jar

    def _look_for(self, artifact: Artifact, *names: str) -> Path | None:
        if not (_is_plain(artifact.version) and (folders := self._folders(artifact))):
            return None
        *in_maven, in_gradle, in_ivy = folders
        places = [folder / artifact.version for folder in in_maven]
        places += [*(in_gradle / artifact.version).glob("*"), in_ivy, *in_ivy.glob("*/")]
        return next((p / name for p in places for name in names if (p / name).is_file()), None)

    def _folders(self, artifact: Artifact) -> list[Path]:
        if not (_is_plain(artifact.group) and _is_plain(artifact.name + artifact.classifier)):
            return []
        in_maven = Path(*artifact.group.split("."), artifact.name)
        others = (top / artifact.group / artifact.name for top in (self._gradle, self._ivy))
        return [*(top / in_maven for top in self._maven), *others]


def numbers_of(version: str) -> list[int]:
    """Gives what versions are compared by."""
    numbers = [int(number) for number in re.findall(r"\d+", version)]
    while numbers and not numbers[-1]:
        numbers.pop()
    return numbers


def admits(wanted: str, version: str) -> bool:
    """Tells whether the version lies in a range such as `[1.2,2)`, or starts as in `1.+`."""
    ranges, own = list(_RANGE.finditer(wanted)), numbers_of(version)
    for opening, low, high, closing in (found.groups() for found in ranges):
        lowest, highest = numbers_of(low), numbers_of(low if high is None else high)
        is_above = own > lowest or (own == lowest and opening == "[")
        if is_above and (not highest or own < highest or (own == highest and closing == "]")):
            return True
    return not ranges and (wanted.startswith("latest.") or version.startswith(wanted.rstrip("+")))


def gradle_home() -> Path:
    return Path(os.environ.get("GRADLE_USER_HOME") or Path.home() / ".gradle")


def _archives_in(top: Path, least_depth: int) -> Iterator[tuple[Path, tuple[str, ...]]]:
    """Yields each with the folders that lead to it."""
    for folder, _, names in os.walk(top):
        for name in names:
            if name.rpartition(".")[2] in ARCHIVES and not name.endswith(_NO_CLASSES):
                parts = Path(folder).relative_to(top).parts
                if len(parts) >= least_depth:
                    yield Path(folder, name), parts


def _named(group: str, name: str, version: str, jar: Path) -> Artifact:
    return Artifact(group, name, version, jar.stem.removeprefix(f"{name}-{version}").lstrip("-"))


def _is_plain(part: str) -> bool:
    """Coordinates come from the project, and must not lead out of the cache."""
    return re.fullmatch(r"\w[\w.+-]*", part) is not None


def _maven_repository(folder: Path | None) -> Path:
    """Looks where Maven does: in its options, the user's settings, and its own."""
    home = Path.home()
    above = (folder, *folder.parents) if folder else ()
    top = next((each for each in above if (each / ".mvn").is_dir()), None)
    options = [text_of(top / ".mvn" / name) for name in ("maven.config", "jvm.config") if top]
    given = " ".join([*options, *(os.environ.get(n, "") for n in ("MAVEN_ARGS", "MAVEN_OPTS"))])
    base, launcher = top or home, shutil.which("mvn")
    values = {f"env.{name}": [value] for name, value in os.environ.items()}
    values |= {"user.home": [str(home)], "maven.multiModuleProjectDirectory": [str(base)]}
    settings = [base / name for name in _GIVEN_SETTINGS.findall(given)] or [
        home / ".m2" / "settings.xml"
    ]
    settings += [Path(launcher).resolve().parents[1] / "conf" / "settings.xml"] if launcher else []
    stated = _GIVEN_REPOSITORY.findall(given)
    for text in map(text_of, settings):
        stated += re.findall(r"<localRepository>([^<]+)<", re.sub(r"(?s)<!--.*?-->", "", text))
    return base / next(filled(stated[0].strip(), values)) if stated else home / ".m2" / "repository"
