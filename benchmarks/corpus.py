"""The files that the extraction benchmarks work on, and the compiler's verdict on the results."""

import argparse
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from pathlib import Path
from random import Random

from benchmarks import javac
from cleave.cli.engine_flags import add_engine_flags, engine_options
from cleave.java.model import JavaFile
from cleave.java.outline import parse
from cleave.java.positions import decode
from cleave.jdt.install import install
from cleave.project.build.finding import Projects
from cleave.project.build.model import Project


class Corpus:
    def __init__(
        self, description: str | None, default_count: int, *own_flags: argparse.ArgumentParser
    ) -> None:
        """Reads the command line. Nothing in the folder is ever changed."""
        parser = argparse.ArgumentParser(description=description, parents=own_flags)
        parser.add_argument("folder", type=Path)
        parser.add_argument("--count", type=int, default=default_count, help="where to stop")
        parser.add_argument("--seed", type=int, default=1, help="decides which files come first")
        parser.add_argument("--keep", type=Path, help="a folder for the changed files")
        parser.add_argument(
            "--shard", type=_shard, default="1/1", metavar="K/N", help="every Nth file from the Kth"
        )
        add_engine_flags(parser)
        self.arguments = parser.parse_args()
        self.options = engine_options(self.arguments)
        self._projects, self._java = Projects(), install(print).java
        self._project_of: dict[Path, Project] = {}

    def shuffled(self) -> Iterator[tuple[Path, JavaFile]]:
        """Tests are left out, since they need further jars."""
        folder = self.arguments.folder.resolve()
        paths = [
            p for p in sorted(folder.rglob("*.java")) if "test" not in p.relative_to(folder).parts
        ]
        Random(self.arguments.seed).shuffle(paths)
        for path in paths[self.arguments.shard]:
            yield path, parse(decode(path.read_bytes()))

    def project_of(self, path: Path, file: JavaFile) -> Project:
        self._project_of[path] = self._projects.of(path, file, self.options, self._java)
        return self._project_of[path]

    def errors(self, texts: Mapping[Path, str]) -> dict[Path, Counter[str]]:
        """Those of javac. The files must have been through `project_of`."""
        groups = defaultdict[Project, dict[Path, str]](dict)
        for path, text in texts.items():
            groups[self._project_of[path]][path] = text
        return {
            path: errors
            for project, group in groups.items()
            for path, errors in javac.errors_in(group, project).items()
            if errors
        }


def _shard(text: str) -> slice:
    first, step = map(int, text.split("/"))
    if not 1 <= first <= step:
        raise ValueError(text)
    return slice(first - 1, None, step)
