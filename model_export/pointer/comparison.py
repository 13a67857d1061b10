"""Trains the baselines and ablations, and prints their figures on the test sets."""

import argparse
import random
from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray

from cleave.analysis.spans.model import Span
from cleave.java.model import Method
from cleave.java.positions import encode
from cleave.models.pointer.choices import choices
from cleave.models.pointer.scores import NETWORK, probabilities
from cleave.models.runtime import Network
from cleave.planning.suggestions import Weighed, best_of
from model_export.mining.cases import fingerprint, read_shard, shards
from model_export.mining.positions import Row, extracted_span, host_lines
from model_export.pointer import thesis
from model_export.pointer.export import export
from model_export.pointer.hosts import Hosts, add_sources, load_hosts, test_hosts
from model_export.pointer.network import Shape
from model_export.pointer.recall import TOP, Lines, hit_rank, overlap_cells, recall_cells
from model_export.pointer.recipe import Recipe, trained
from model_export.pointer.training import Schedule
from model_export.split import part_of

Ranker = Callable[[Sequence[Method]], list[list[Lines]]]

_choices = cache(choices)
# The parts of the network are ablated on a short run, since each takes a training of its own.
_SHORT = Recipe(inlined=None, real=Schedule(epochs=3, rate=3e-3))
_SHORT_RUN_TAKES_ONE_IN = 4
_ABLATIONS = {
    "Inlined cases only": Recipe(real=None),
    "A quarter of the real cases only": _SHORT,
    "The same, with random word vectors": _SHORT._replace(teacher=False),
    "The same, without tree layers": _SHORT._replace(shape=Shape(layers=0)),
}


def main() -> None:
    parser = argparse.ArgumentParser(
        "python -m model_export.pointer.comparison", description=__doc__
    )
    add_sources(parser)
    parser.add_argument("--thesis-cases", type=int, default=3_000, help="embedding them is slow")
    parser.add_argument("--only", choices=["thesis", "ablations"])
    options = parser.parse_args()
    tests = [list(test_hosts(options.clones, index)) for index in options.tests]
    methods = [method for test in tests for _, method in test if method]
    rankers: dict[str, Ranker] = {}
    if options.only != "ablations":
        rankers |= _thesis_rankers(options.data, options.thesis_cases, methods)
    if options.only != "thesis":
        rankers |= _ablations(options.data, load_hosts(options))
    print("Per test set: Recall@1, Recall@5; then line accuracy and Jaccard of the first span.")
    for name, ranker in rankers.items():
        listed = dict(zip(methods, ranker(methods), strict=True))
        cases = [[(row, listed[m] if m else []) for row, m in test] for test in tests]
        print("|", " | ".join([name, *map(_recall, cases), *map(_overlap, cases)]), "|", flush=True)


def _recall(cases: list[tuple[Row, list[Lines]]]) -> str:
    return recall_cells([hit_rank(spans, extracted_span(r), host_lines(r)) for r, spans in cases])


def _overlap(cases: list[tuple[Row, list[Lines]]]) -> str:
    return overlap_cells([(spans[:1], extracted_span(r), host_lines(r)) for r, spans in cases])


def _ablations(data: Path, hosts: Hosts) -> Iterator[tuple[str, Ranker]]:
    yield "Random extractable spans", _at_random
    yield "Shipped", partial(_by_network, NETWORK)
    yield "Shipped, without guards and records", partial(_by_network, NETWORK, wanted=_is_simple)
    hosts = hosts._replace(real=hosts.real[::_SHORT_RUN_TAKES_ONE_IN])
    for number, (name, recipe) in enumerate(_ABLATIONS.items()):
        network, path = trained(recipe, hosts, data), data / "networks" / f"ablation-{number}.onnx"
        export(network, [example.features for example in hosts.validation[:20]], path)
        yield name, partial(_by_network, Network(path))


def _by_network(
    network: Network, methods: Sequence[Method], wanted: Callable[[Span], bool] = bool
) -> list[list[Lines]]:
    spans = [list(filter(wanted, _choices(method))) for method in methods]
    weighed = map(Weighed, spans, probabilities(spans, "cpu", network))
    return [[_lines(span) for span, _ in best_of(each, TOP)] for each in weighed]


def _is_simple(span: Span) -> bool:
    return span.shape in ("plain", "returning") and not span.kept


def _at_random(methods: Sequence[Method]) -> list[list[Lines]]:
    chance = random.Random(0)
    listed = (list(map(_lines, _choices(method))) for method in methods)
    return [chance.sample(spans, min(TOP, len(spans))) for spans in listed]


def _thesis_rankers(data: Path, count: int, methods: list[Method]) -> Iterator[tuple[str, Ranker]]:
    random.seed(0)
    torch.manual_seed(0)
    paths = [path for name, path in shards(data / "mined").items() if part_of(name) == "training"]
    tested = {fingerprint(method.text) for method in methods}
    mined = [case for path in paths for case in read_shard(path)]
    drawn = [(case, case.method()) for case in random.sample(mined, min(count, len(mined)))]
    cases = {host: case for case, host in drawn if host and fingerprint(host.text) not in tested}
    hosts = [*cases, *methods]
    lines = dict(zip(hosts, thesis.embedded(list(map(_text_lines, hosts))), strict=True))
    samples = [thesis.Sample(lines[h], (c.span[0] - 1, c.span[1] - 1)) for h, c in cases.items()]
    for name, model in (("simple RNN", thesis.SimpleRnn), ("pointer", thesis.LstmPointer)):
        network = model(samples[0].lines.shape[1])
        thesis.train_on(network, samples)
        with torch.no_grad():
            ends = {
                m: thesis.pointed_at(network, [lines[m]])[0].numpy() + m.first_line for m in methods
            }
        yield f"Thesis, {name}", partial(_rounded, ends)
        yield f"Thesis, {name}, snapped to extractable spans", partial(_snapped, ends)


def _rounded(
    ends: dict[Method, NDArray[np.float32]], methods: Sequence[Method]
) -> list[list[Lines]]:
    return [[(round(ends[method][0]), round(ends[method][1]))] for method in methods]


def _snapped(
    ends: dict[Method, NDArray[np.float32]], methods: Sequence[Method]
) -> list[list[Lines]]:
    def nearest(method: Method) -> list[Lines]:
        spans = map(_lines, _choices(method))
        return sorted(spans, key=lambda span: float(abs(ends[method] - span).sum()))[:TOP]

    return list(map(nearest, methods))


def _text_lines(method: Method) -> list[str]:
    return [line.decode(errors="replace") for line in encode(method.text).splitlines()]


def _lines(span: Span) -> Lines:
    return span.first_line, span.last_line


if __name__ == "__main__":
    main()
