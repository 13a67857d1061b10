"""Writes any number of files so that either all are new or all are as they were."""

import errno
import os
import shutil
import stat
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from cleave.refusals import RefusalError


class NewContent(NamedTuple):
    path: Path
    old: bytes | None
    """What the file must still hold; None if it must not exist yet."""
    new: bytes


def save(contents: Sequence[NewContent]) -> None:
    """Writes all the files or none, and keeps their permissions, owners and links.

    Raises `RefusalError` if a file is not what `old` says, and `SaveError`.
    """
    with ExitStack() as cleanup:
        writes = [cleanup.enter_context(_Write(content)) for content in _distinct(contents)]
        # Whatever needs room on the disk happens before the first file is touched.
        for write in writes:
            write.prepare(may_be_undone=write is not writes[-1])
        for write in writes:
            write.verify()
        with ExitStack() as undoing:
            for write in writes:
                undoing.callback(write.undo)
                write.commit()
            undoing.pop_all()


def saved_bytes(path: Path) -> bytes | None:
    """Reads the `old` of a file that may not exist yet. Raises `SaveError`."""
    with _blamed_on(path), suppress(FileNotFoundError):
        require_regular(path)
        return path.read_bytes()
    return None


def require_regular(path: Path) -> None:
    """Reading a pipe would wait for ever. Raises `OSError`."""
    if not stat.S_ISREG(path.stat().st_mode):
        raise OSError(errno.EINVAL, "not a regular file")


class SaveError(OSError):
    """A file could not be written. As a string, it names the user's file and the cause."""


def _distinct(contents: Sequence[NewContent]) -> list[NewContent]:
    """Keeps one content of a file that links give several names."""
    found: dict[object, NewContent] = {}
    for content in contents:
        identity: object = os.path.realpath(content.path)
        with suppress(OSError):
            status = content.path.stat()
            identity = (status.st_dev, status.st_ino) if status.st_ino else identity
        first = found.setdefault(identity, content)
        if (first.old, first.new) != (content.old, content.new):
            both = f"{first.path} and {content.path}"
            raise RefusalError("file-changed", f"{both} are one file, with two different changes")
    return list(found.values())


class _Write:
    """Moves a draft over a file, or writes in place where that would lose its links or owner."""

    def __init__(self, content: NewContent) -> None:
        self._path, self._old, self._new = content
        self._target = Path(os.path.realpath(self._path))
        stem = f".cleave-{os.urandom(6).hex()}"
        self._draft = self._target.with_name(f"{stem}.new")
        self._backup = self._target.with_name(f"{stem}.old")
        self._temporary = [self._draft, self._backup]
        self._in_place = self._is_touched = False

    def __enter__(self) -> "_Write":
        return self

    def __exit__(self, *_: object) -> None:
        for path in self._temporary:
            with suppress(OSError):
                path.unlink()

    def prepare(self, may_be_undone: bool) -> None:
        self.verify()
        with _blamed_on(self._path):
            has_owner = self._write_beside(self._draft, self._new)
            if self._old is not None:
                self._in_place = not has_owner or self._target.stat().st_nlink > 1
                if self._in_place:
                    self._draft.unlink()  # It has shown that there is room, which it now frees.
                if self._in_place or may_be_undone:
                    self._write_beside(self._backup, self._old)

    def verify(self) -> None:
        # Opening it for writing too is the sure test of whether it is read-only.
        with _blamed_on(self._path), suppress(FileNotFoundError), self._target.open("r+b") as file:
            if self._old is None:
                raise RefusalError("file-changed", f"{self._path} already exists")
            if file.read(len(self._old) + 1) != self._old:
                raise RefusalError("file-changed", f"{self._path} has changed since it was read")
            return
        if self._old is not None:
            raise RefusalError("file-changed", f"{self._path} was deleted since it was read")

    def commit(self) -> None:
        with _blamed_on(self._path):
            if self._in_place:
                self._is_touched = True
                _overwrite(self._target, self._new)
            else:
                self._draft.replace(self._target)
                self._is_touched = True

    def undo(self) -> None:
        if not self._is_touched:
            return
        try:
            if self._old is None:
                self._target.unlink()
            elif self._in_place:
                _overwrite(self._target, self._old)
            else:
                self._backup.replace(self._target)
        except OSError as error:
            self._temporary.remove(self._backup)
            kept = f"; its earlier text is in {self._backup}" * self._backup.exists()
            raise SaveError(f"{self._path}: cannot be restored: {error.strerror}{kept}") from None

    def _write_beside(self, copy: Path, data: bytes) -> bool:
        """Writes a file with the target's permissions, and tells whether it has its owner too."""
        copy.touch(0o666 if self._old is None else 0o600, exist_ok=False)
        _overwrite(copy, data)
        if self._old is None:
            return True
        wanted = self._target.stat()
        with suppress(AttributeError, OSError):
            os.chown(copy, wanted.st_uid, wanted.st_gid)
        shutil.copystat(self._target, copy)
        copy.touch()
        given = copy.stat()
        return (given.st_uid, given.st_gid) == (wanted.st_uid, wanted.st_gid)


def _overwrite(path: Path, data: bytes) -> None:
    """Writes without truncating first, so that the file keeps the room that its old text needs."""
    with path.open("r+b") as file:
        file.write(data)
        file.truncate()
        os.fsync(file.fileno())


@contextmanager
def _blamed_on(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise SaveError(f"{path}: cannot be written: {error.strerror}") from error
