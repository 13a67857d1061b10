"""Trains the pointer network, and replaces the shipped weights, calibration and repository list."""

import argparse
import json

from cleave.models.pointer import calibration, vocabulary
from cleave.models.pointer.scores import NETWORK
from model_export.mining.cases import shards
from model_export.pointer.calibration import calibrated
from model_export.pointer.card import write_repositories
from model_export.pointer.export import export
from model_export.pointer.hosts import add_sources, load_hosts
from model_export.pointer.recall import outcomes, recall_cells
from model_export.pointer.recipe import Recipe, trained
from model_export.pointer.training import predict
from model_export.pointer.vocabulary import common_words
from model_export.repositories import find_repositories

_HOSTS_COMPARED = 200


def main() -> None:
    parser = argparse.ArgumentParser("python -m model_export.pointer", description=__doc__)
    add_sources(parser)
    options = parser.parse_args()
    if not vocabulary.PATH.exists():
        vocabulary.PATH.write_text("\n".join([*common_words(options.data / "mined"), ""]))
    hosts = load_hosts(options)
    if not all(hosts):
        parser.error(f"{options.data} needs inlined and mined cases, some of them for validation")
    for kind, examples in hosts._asdict().items():
        print(f"{kind}: {sum(len(e.extracted) for e in examples)} cases in {len(examples)} hosts")

    network = trained(Recipe(), hosts, options.data)
    results = list(outcomes(hosts.validation, predict(network, hosts.validation)))
    print(f"validation recall at 1 and 5: {recall_cells([rank for _, rank in results])}")
    samples = [example.features for example in hosts.validation[:_HOSTS_COMPARED]]
    print(f"ONNX differs from PyTorch by at most {export(network, samples, NETWORK.path):.1e}")
    calibration.PATH.write_text(json.dumps(calibrated(results)._asdict()) + "\n")
    clones = find_repositories(options.clones)
    used = shards(options.data / "mined") | shards(options.data / "inlined")
    write_repositories(NETWORK.path.with_name("CARD.md"), [clones[name] for name in used])


if __name__ == "__main__":
    main()
