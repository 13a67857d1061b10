"""The hosts that a training run uses: each once, and none that a test set holds."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from cleave.java.model import Method
from cleave.java.outline import parse
from model_export.mining.cases import fingerprint
from model_export.mining.positions import Row, host_of, indexed_files
from model_export.pointer.dataset import Example, examples, without


class Hosts(NamedTuple):
    inlined: list[Example]
    real: list[Example]
    validation: list[Example]


def add_sources(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("clones", type=Path, help="a folder of git clones, those of the test sets included")
    add("data", type=Path, help="the folder that model_export.mining filled")
    add("--tests", type=Path, nargs="*", default=[], metavar="CSV", help="indexes of test sets")


def load_hosts(options: Namespace) -> Hosts:
    seen = {
        fingerprint(method.text)
        for index in options.tests
        for _, method in test_hosts(options.clones, index)
        if method
    }
    validation = without(seen, examples(options.data, "mined", "validation"))
    seen |= {example.host for example in validation}
    real = [e for kind in ("reported", "mined") for e in examples(options.data, kind, "training")]
    inlined = examples(options.data, "inlined", "training")
    return Hosts(without(seen, inlined), without(seen, real), validation)


def test_hosts(clones: Path, index: Path) -> Iterator[tuple[Row, Method | None]]:
    """Each row with its method, in its real file."""
    return ((row, host_of(parse(code), row)) for row, code in indexed_files(clones, index))
