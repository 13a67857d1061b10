"""Mining real moves, making up others, and training on them."""

from pathlib import Path

import numpy as np
import pytest

from cleave.models.classes import bonds_of
from cleave.models.classes.features import features_of
from cleave.models.classes.groups import Bonds, candidates
from model_export.classes.merging import merged
from model_export.classes.moves import main_class, mine, move_in
from model_export.repositories import Repository

ORDERS = Path(__file__).with_name("Orders.java").read_text()
START = ORDERS.index("    private void sendReceiptMail")
MAILER = "package shop;\n\nclass Mailer {\n    private int mailsSent;\n\n" + ORDERS[START:]
HOST = (
    ORDERS[:START]
    .replace("private int mailsSent;", "private final Mailer mailer = new Mailer();")
    .replace("   send", "   mailer.send")
    + "}\n"
)


def repository_of(workspace, *versions):
    for files in versions:
        for name, code in files.items():
            workspace.write(name, code)
        workspace.commit()
    return Repository("shop/shop", workspace.root / ".git")


def test_a_move_is_mined_with_its_fields(workspace):
    after = {"Orders.java": HOST, "Mailer.java": MAILER}
    [row] = mine(repository_of(workspace, {"Orders.java": ORDERS}, after))
    move = move_in(ORDERS, row)
    assert (row["kind"], row["field_lines"], move.name) == ("class", "12", "Mailer")
    assert move.methods == list(move.host.methods[-6:])


def test_a_copy_is_no_move(workspace):
    after = {"Orders.java": ORDERS.replace("\n\n", "\n"), "Mailer.java": MAILER}
    assert list(mine(repository_of(workspace, {"Orders.java": ORDERS + "\n" * 200}, after))) == []


def test_a_class_is_merged_with_its_collaborator(workspace):
    files = {"Orders.java": f"/*{' ' * 4000}*/{HOST}", "Mailer.java": MAILER}
    [move] = merged(repository_of(workspace, files), 5)
    assert (len(move.methods), len(move.host.methods), move.name) == (6, 17, "Mailer")
    assert move.host.named("close")[0].calls & set(move.methods)
    assert not move.host.named("mailer")


def test_candidates_are_distinct_and_grow_from_a_given_method():
    count = 120
    code = "class Many {" + "".join(f"void m{n}() {{}}\n" for n in range(count)) + "}"
    features, random = features_of(main_class(code)), np.random.default_rng(0)
    leaving = np.linspace(-3, -9, count, dtype=np.float32)
    following = random.normal(-5, 1, (count, count)).astype(np.float32)
    following[-1, [40, 77]] = 4
    groups = candidates(features, Bonds(leaving, following), [count - 1])
    listed = [tuple(np.flatnonzero(group)) for group in groups]
    assert (40, 77, count - 1) in listed
    assert len(set(listed)) == len(listed)


def test_the_exported_network_agrees_with_the_trained_one(tmp_path, monkeypatch):
    torch = pytest.importorskip("torch")
    from cleave.models import classes
    from cleave.models.runtime import Network
    from model_export.classes import training
    from model_export.classes.examples import Example
    from model_export.classes.network import Bonder, Scorer

    features = features_of(main_class(ORDERS))
    example = Example(features, np.arange(17) >= 11)
    torch.manual_seed(0)
    bonder = Bonder(features.methods.shape[1], features.pairs.shape[2])
    training.train_bonder(bonder, [example], 600, 1e-2, [example])
    scorer = Scorer(training.choice_of(bonder, example).numbers.shape[1])
    training.export(bonder, scorer, example, tmp_path / "bonds.onnx", tmp_path / "groups.onnx")
    monkeypatch.setattr(classes, "BONDER", Network(tmp_path / "bonds.onnx"))
    assert (bonds_of(features).following[-1, :-1] > 0).tolist() == example.moved[:-1].tolist()
    smaller = features_of(main_class(HOST))
    _, following = bonder(**training.bonder_inputs([Example(smaller, np.zeros(11))]))
    assert np.allclose(bonds_of(smaller).following, following.detach()[0, :11, :11], atol=1e-3)
