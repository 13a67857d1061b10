"""Names files and findings as code hosts need them."""

from hashlib import sha256
from pathlib import Path

from cleave.cli.records import MethodRecord
from cleave.project.paths import absolute, repository_root
from cleave.rules.model import Finding


def source_root() -> Path:
    """Hosts read paths from the repository's root, whichever folder the command ran in."""
    return repository_root(Path.cwd()) or Path.cwd()


def from_root(name: str, root: Path) -> Path:
    """Absolute, if the file lies elsewhere."""
    path = absolute(name)
    return path.relative_to(root) if path.is_relative_to(root) else path


def fingerprint(path: Path, method: MethodRecord, finding: Finding) -> str:
    """It outlasts edits to the method and moves within its file."""
    identity = "\0".join((path.as_posix(), method.signature, finding.rule))
    return sha256(identity.encode("utf-8", "surrogateescape")).hexdigest()[:32]
