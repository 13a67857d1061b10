"""Tells a repository's licence from the files at its root, one folder down, or in pom.xml."""

import re

from model_export.repositories import Repository

_FILE = re.compile(
    r"(?:[^/]+/)?(?:licen[cs]e|copying)(?:[-_](?:[A-Z]+L|MIT)[\w.-]*|\.\w+)?", re.IGNORECASE
)
_OPENING_CHARACTERS = 1_500
_SIGNS = {
    "Apache-2.0": r"Apache License,? Version 2|Apache (?:Software )?License,? v?2|Apache-2",
    "AGPL": r"GNU Affero General Public",
    "LGPL": r"GNU Lesser General Public|\bLGPL",
    "GPL": r"GNU General Public",
    "EPL": r"Eclipse Public License",
    "EDL (BSD-3-Clause)": r"Eclipse Distribution License",
    "MPL-2.0": r"Mozilla Public License,? (?:Version|v\.) 2",
    "MIT": r"\bMIT License|Permission is hereby granted, free of charge",
    "BSD": r"Redistribution and use in source and binary forms",
    "FSL": r"Functional Source License",
}


def licence_of(repository: Repository) -> str:
    """The one named first in each file; the bundled libraries' licences come later."""
    listed = repository.git("ls-tree", "-r", "--name-only", "HEAD").splitlines()
    files = list(filter(_FILE.fullmatch, listed))
    at_root = [name for name in files if "/" not in name]
    texts = repository.read(f"HEAD:{name}" for name in at_root or files or ["pom.xml"])
    found = sorted(set(filter(None, map(_first_named, texts))))
    return ", ".join(found) or "no licence file"


def _first_named(text: str) -> str:
    opening = " ".join(text.replace("*", " ").split())[:_OPENING_CHARACTERS]
    places = (
        (found.start(), licence)
        for licence, sign in _SIGNS.items()
        if (found := re.search(sign, opening, re.IGNORECASE))
    )
    return min(places, default=(0, ""))[1]
