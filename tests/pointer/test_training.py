import numpy as np
import pytest

pytest.importorskip("torch", reason="needs the training extra")

import torch

from cleave.models.pointer import vocabulary
from cleave.models.pointer.features import joined
from cleave.models.runtime import Network
from model_export.mining.cases import Case
from model_export.pointer.dataset import examples_of, without
from model_export.pointer.export import export
from model_export.pointer.network import WORD_WIDTH, PointerNetwork, Shape
from model_export.pointer.training import Schedule, predict, train


@pytest.fixture
def example(code):
    host = code.replace("{\n", "{", 1)
    (found,) = examples_of([Case("acme/shop", "", "", "", 2, 23, 18, 19, "describe", host)])
    return found


def test_a_network_learns_its_case_and_survives_export(example, tmp_path):
    torch.manual_seed(0)
    network = PointerNetwork(torch.randn(len(vocabulary.words()), WORD_WIDTH), Shape())
    train(network, [example], Schedule(epochs=40, rate=3e-3))
    (chances,) = predict(network, [example])
    assert example.lines[chances.argmax()].tolist() == [17, 18]

    export(network, [example.features] * 3, tmp_path / "pointer.onnx")
    (scores,) = Network(tmp_path / "pointer.onnx").run(joined([example.features])._asdict())
    assert np.exp(scores) / np.exp(scores).sum() == pytest.approx(chances, abs=1e-4)


def test_hosts_of_a_test_set_and_repeats_are_dropped(example):
    assert len(without(set(), [example, example])) == 1
    assert without({example.host}, [example]) == []
