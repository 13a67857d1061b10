"""Finds git clones in a folder and reads their files without checking anything out."""

import os
import re
import subprocess
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryFile

from cleave.java.positions import decode, encode

# A partial clone would otherwise download each object that it lacks.
_OFFLINE = {"GIT_NO_LAZY_FETCH": "1", "GIT_ALLOW_PROTOCOL": ""}
_MAX_FOLDER_DEPTH = 3


@dataclass(frozen=True)
class Repository:
    name: str
    """`owner/name`."""
    git_dir: Path

    def java_files(self, revision: str = "HEAD") -> dict[str, str]:
        """The blob of each Java file, by path."""
        entries = self.git("ls-tree", "-r", "-z", revision).split("\0")
        listed = (entry.split("\t", 1) for entry in entries if entry.endswith(".java"))
        return {path: about.split()[2] for about, path in listed}

    def read(self, objects: Iterable[str]) -> Iterator[str]:
        """The text of each blob or `COMMIT:PATH`, in order; empty for one that is missing."""
        return map(decode, self.read_bytes(objects))

    def read_bytes(self, objects: Iterable[str]) -> Iterator[bytes]:
        with TemporaryFile() as wanted:
            wanted.writelines(encode(f"{name}\n") for name in objects)
            wanted.seek(0)
            with subprocess.Popen(
                self._command("cat-file", "--batch", "--buffer"),
                stdin=wanted,
                stdout=subprocess.PIPE,
                env=os.environ | _OFFLINE,
            ) as git:
                assert git.stdout
                for header in git.stdout:
                    size = header.split()[-1]
                    yield git.stdout.read(int(size) + 1)[:-1] if size.isdigit() else b""
            if git.returncode:
                raise subprocess.CalledProcessError(git.returncode, git.args)

    def sizes(self, blobs: Iterable[str]) -> dict[str, int]:
        """In bytes; 0 for one that is missing."""
        listed = self.git("cat-file", "--batch-check", "--buffer", given="\n".join(blobs))
        told = (line.split() for line in listed.splitlines())
        return {about[0]: int(about[-1]) if about[-1].isdigit() else 0 for about in told}

    def git(self, *arguments: str, given: str = "") -> str:
        command, environment = self._command(*arguments), os.environ | _OFFLINE
        return decode(subprocess.check_output(command, input=encode(given), env=environment))

    def _command(self, *arguments: str) -> list[str]:
        return [
            "git",
            f"--git-dir={self.git_dir}",
            "-c",
            "core.quotePath=false",
            "-c",
            "core.warnAmbiguousRefs=false",
            *arguments,
        ]


def find_repositories(folder: Path) -> dict[str, Repository]:
    """The clones under the folder, bare or not, by `owner/name`.

    The name comes from the clone's origin, or else from its place: `owner/name` or `owner+name`.
    """
    found = (Repository(_name(git_dir, folder), git_dir) for git_dir in _git_dirs(folder, 0))
    return {repository.name: repository for repository in found}


def _git_dirs(folder: Path, depth: int) -> Iterator[Path]:
    for candidate in (folder / ".git", folder):
        if (candidate / "HEAD").is_file() and (candidate / "objects").is_dir():
            yield candidate
            return
    if depth < _MAX_FOLDER_DEPTH:
        for child in sorted(filter(Path.is_dir, folder.iterdir())):
            yield from _git_dirs(child, depth + 1)


def _name(git_dir: Path, folder: Path) -> str:
    asked = ["git", "config", "--file", str(git_dir / "config"), "remote.origin.url"]
    if origin := subprocess.run(asked, capture_output=True, text=True).stdout.strip():
        return "/".join(re.split("[/:]", origin.rstrip("/").removesuffix(".git"))[-2:])
    place = git_dir.relative_to(folder).as_posix().removesuffix(".git").strip("./")
    return "/".join(re.split("[/+]", place or folder.resolve().name.removesuffix(".git"))[:2])
