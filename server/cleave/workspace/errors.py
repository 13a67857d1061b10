"""The failures that the workspace raises, besides `RefusalError`, and what to tell the user."""

from cleave.models.runtime import DeviceError
from cleave.project.build.options import EngineError, NotInstalledError
from cleave.project.git import GitError
from cleave.project.saving import SaveError
from cleave.project.settings import SettingsError
from cleave.project.sources import UnreadableError
from cleave.refusals import RefusalError
from cleave.workspace.targets import InputError
from cleave.workspace.workers import WorkerError

__all__ = [
    "DeviceError",
    "EngineError",
    "InputError",
    "NotInstalledError",
    "SettingsError",
    "UnreadableError",
    "explanation",
]


def explanation(error: Exception) -> str | None:
    """Words a failure for the user. None means that it is a fault of Cleave's own."""
    of_files = (UnreadableError, SaveError, RefusalError, GitError)
    of_programs = (EngineError, DeviceError, WorkerError)
    if isinstance(error, (InputError, SettingsError, *of_files, *of_programs)):
        return str(error)
    if isinstance(error, OSError) and error.strerror:
        return f"{error.filename}: {error.strerror}" if error.filename else error.strerror
    return None
