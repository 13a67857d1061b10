"""Writes the list of repositories and licences that ends the model card."""

import textwrap
from collections.abc import Iterable
from pathlib import Path

from model_export.licences import licence_of
from model_export.repositories import Repository
from model_export.split import part_of

_HEADING = "## Repositories and licences\n"


def write_repositories(card: Path, repositories: Iterable[Repository]) -> None:
    by_licence: dict[str, list[str]] = {}
    for repository in repositories:
        mark = " (validation)" if part_of(repository.name) == "validation" else ""
        by_licence.setdefault(licence_of(repository), []).append(repository.name + mark)
    paragraphs = [
        textwrap.fill(
            f"**{licence}:** {', '.join(sorted(names, key=str.lower))}", 100, break_on_hyphens=False
        )
        for licence, names in sorted(by_licence.items(), key=lambda item: (-len(item[1]), item[0]))
    ]
    prose = card.read_text("utf-8").partition(_HEADING)[0]
    card.write_text(prose + _HEADING + "".join(f"\n{each}\n" for each in paragraphs), "utf-8")
