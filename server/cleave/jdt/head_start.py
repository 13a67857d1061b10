"""What a rehearsal leaves beside JDT LS for later starts, which only read it."""

import os
from contextlib import suppress

from cleave.jdt.runtime import Jdtls


class HeadStart:
    def __init__(self, jdtls: Jdtls) -> None:
        self.folder = jdtls.home / "head-start-1"
        self.launcher = self.folder / "launcher.jar"
        self.classes = self.folder / "classes.jsa"
        """Java's archive of parsed classes."""
        self.configuration = self.folder / "configuration"
        """Eclipse's record of its plugins, which it saves only at an orderly end."""
        self.lock = self.folder.with_suffix(".lock")
        self._note = self.folder / "tried"

    @property
    def was_tried(self) -> bool:
        """It is not so after an interrupted rehearsal, or once the files were moved or changed."""
        with suppress(OSError):
            return self._note.read_bytes() == self._fingerprint()
        return False

    @property
    def is_usable(self) -> bool:
        return self.was_tried and self.classes.exists()

    def note_as_tried(self) -> None:
        """Raises `OSError`."""
        if self.classes.exists():
            self.classes.chmod(0o644)  # or Windows would not let the cache be deleted
            with self.classes.open("r+b") as archive:
                os.fsync(archive.fileno())  # Java trusts what it maps.
        self._note.write_bytes(self._fingerprint())

    def _fingerprint(self) -> bytes:
        size = self.classes.stat().st_size if self.classes.exists() else 0
        return os.fsencode(f"{self.launcher} {int(self.launcher.stat().st_mtime)} {size}")
