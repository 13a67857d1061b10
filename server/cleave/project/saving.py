"""Writes an edited file so that it is always either wholly old or wholly new."""

import os
import shutil
import tempfile
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from cleave.refusals import RefusalError


class Rewrite(NamedTuple):
    path: Path
    old: bytes
    new: bytes


def save(rewrites: Sequence[Rewrite]) -> None:
    """Keeps permissions, owner and links. Raises `RefusalError` and `OSError`."""
    for rewrite in rewrites:
        _save(*rewrite)


def _save(path: Path, old: bytes, new: bytes) -> None:
    target = path.resolve()
    status = target.stat()
    if not os.access(target, os.W_OK):
        raise PermissionError(f"{path} is read-only")
    handle, name = tempfile.mkstemp(dir=target.parent, prefix=".cleave-", suffix=".tmp")
    copy = Path(name)
    try:
        with os.fdopen(handle, "wb") as stream:
            stream.write(new)
            stream.flush()
            os.fsync(stream.fileno())
        shutil.copystat(target, copy)
        copy.touch()
        with suppress(AttributeError, PermissionError):
            os.chown(copy, status.st_uid, status.st_gid)
        if target.read_bytes() != old:
            raise RefusalError("file-changed", f"{path} has changed since it was read")
        if status.st_nlink > 1:  # replacing it would part it from its other names
            shutil.copyfile(copy, target)
        else:
            copy.replace(target)
    finally:
        copy.unlink(missing_ok=True)
