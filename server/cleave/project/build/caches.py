"""Finds artifacts in the local Maven and Gradle caches."""

import os
import re
from pathlib import Path
from typing import NamedTuple

_DEBIAN = Path("/usr/share/maven-repo")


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
    def __init__(self) -> None:
        self.maven = [_maven_repository(), _DEBIAN]
        self.gradle = gradle_home() / "caches" / "modules-2" / "files-2.1"

    def file(self, artifact: Artifact, extension: str) -> Path | None:
        classifier = f"-{artifact.classifier}" if artifact.classifier and extension == "jar" else ""
        name = f"{artifact.name}-{artifact.version}{classifier}.{extension}"
        for folder in self._folders(artifact) if _is_plain(artifact.version) else ():
            version = folder / artifact.version
            for path in (version / name, *version.glob(f"*/{name}")):
                if path.is_file():
                    return path
        return None

    def newest(self, artifact: Artifact) -> Artifact:
        """The newest version that has a jar here; the artifact itself if none has."""
        versions = [path.name for folder in self._folders(artifact) for path in folder.glob("*")]
        versions.sort(key=lambda version: [int(n) for n in re.findall(r"\d+", version)])
        candidates = (artifact._replace(version=version) for version in reversed(versions))
        return next(
            (candidate for candidate in candidates if self.file(candidate, "jar")), artifact
        )

    def _folders(self, artifact: Artifact) -> list[Path]:
        if not (_is_plain(artifact.group) and _is_plain(artifact.name + artifact.classifier)):
            return []
        in_maven = Path(*artifact.group.split("."), artifact.name)
        return [
            *(cache / in_maven for cache in self.maven),
            self.gradle / artifact.group / artifact.name,
        ]


def _is_plain(part: str) -> bool:
    """Coordinates come from the project, and must not lead out of the cache."""
    return re.fullmatch(r"\w[\w.+-]*", part) is not None


def _maven_repository() -> Path:
    folder = Path.home() / ".m2"
    settings = folder / "settings.xml"
    text = settings.read_text(errors="replace") if settings.is_file() else ""
    configured = re.search(r"<localRepository>([^<]+)<", re.sub(r"(?s)<!--.*?-->", "", text))
    if configured is None:
        return folder / "repository"
    return Path(configured[1].strip().replace("${user.home}", str(Path.home())))


def gradle_home() -> Path:
    return Path(os.environ.get("GRADLE_USER_HOME") or Path.home() / ".gradle")
