"""Runs git to read a repository: never its helpers, and never the network."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

# A partial clone would otherwise fetch what it lacks.
_GIT = ("git", "-c", "protocol.allow=never", "-c", "core.fsmonitor=false", "--no-optional-locks")
# A hook sets these for its own folder, and they mislead git in any other.
_INHERITED_PLACES = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE")

PLAIN_DIFF = ("--no-ext-diff", "--no-textconv", "--no-color", "--no-relative", "--find-renames")


class GitError(Exception):
    """The message is for the user."""


def git(root: Path, *arguments: str) -> bytes:
    with _running(root, *arguments) as (requests, output):
        requests.close()
        return output.read()


def git_names(root: Path, *arguments: str) -> list[str]:
    """Runs a command that was given `-z`, and splits what it prints."""
    return os.fsdecode(git(root, *arguments)).split("\0")[:-1]


@contextmanager
def blob_reader(root: Path) -> Iterator[Callable[[str], bytes]]:
    """Gives a function that reads a blob by its id. One process serves all its calls."""
    with _running(root, "cat-file", "--batch") as (requests, output):

        def read(blob: str) -> bytes:
            requests.write(f"{blob}\n".encode())
            requests.flush()
            header = output.readline().split()
            if header[1:2] != [b"blob"]:
                raise GitError(f"the repository lacks the file {blob}")
            return output.read(int(header[2]) + 1)[:-1]

        yield read


@contextmanager
def _running(root: Path, *arguments: str) -> Iterator[tuple[IO[bytes], IO[bytes]]]:
    """Gives git's input and output."""
    import subprocess  # Slow to import, and a check of named files never runs git.
    from tempfile import TemporaryFile

    environment = {k: v for k, v in os.environ.items() if k not in _INHERITED_PLACES}
    with TemporaryFile() as errors:
        try:
            process = subprocess.Popen(
                [*_GIT, "-C", root, *arguments],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=errors,
                env=environment,
            )
        except OSError as error:
            raise GitError(f"git cannot be run: {error.strerror}") from None
        with process:
            assert process.stdin and process.stdout
            yield process.stdin, process.stdout
        if process.returncode:
            errors.seek(0)
            raise GitError(f"git {arguments[0]} failed: {os.fsdecode(errors.read()).strip()}")
