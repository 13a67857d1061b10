"""Installed versions. Looking one up is slow, so only who needs it imports this."""

from importlib.metadata import version


def version_of(distribution: str = "cleave-ls") -> str:
    return version(distribution)
