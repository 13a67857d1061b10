"""Trains the statement encoder and exports it. The first stage is kept in DATA and used again.

python -m model_export.intents CLONES DATA MINED INLINED
"""

import argparse
from pathlib import Path

import torch

from cleave.models import intents
from model_export.fitting import export, stacked
from model_export.intents.context import Course, lessons_of, train_context
from model_export.intents.folding import train_folder
from model_export.intents.network import Encoder, Folder
from model_export.intents.pairs import save_pairs


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for folder_name in ("clones", "data", "mined", "inlined"):
        parser.add_argument(folder_name, type=Path)
    parser.add_argument("--epochs", type=float, default=2, help="of the first stage")
    parser.add_argument("--steps", type=int, default=7_000, help="of the second stage")
    arguments = parser.parse_args()
    torch.manual_seed(0)
    data, first_stage = arguments.data, arguments.data / "folder.pt"
    if not first_stage.exists():
        torch.save(train_folder(data, arguments.epochs).state_dict(), first_stage)
    folder = Folder(data).eval()
    folder.load_state_dict(torch.load(first_stage))

    save_pairs(arguments.clones, arguments.mined, data)
    taught, held_out = (
        Course(lessons_of(data, arguments.mined, arguments.inlined, part), folder)
        for part in ("training", "validation")
    )
    encoder = Encoder(folder, train_context(taught, held_out, arguments.steps))
    sample = stacked([lesson.rows for lesson in held_out.lessons[:3]]).long()
    export(encoder, {"rows": sample}, ("vectors", "split", "alone"), intents.NETWORK.path)


if __name__ == "__main__":
    main()
