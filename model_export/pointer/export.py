"""Writes the network as ONNX, once onnxruntime agrees with PyTorch."""

import warnings
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch

from cleave.models.pointer.features import Features, joined
from cleave.models.runtime import Device, Network
from model_export.fitting import fold_constants
from model_export.pointer.network import PointerNetwork
from model_export.pointer.training import tensors

_TOLERANCE = 1e-3
_PER_SPAN = ("bounds", "span_counts", "scores")


def export(network: PointerNetwork, samples: Sequence[Features], path: Path) -> float:
    """Returns the largest difference in a score. Raises `ValueError` if that is too large."""
    network = network.cpu().eval()
    trial = path.with_suffix(".partial")
    names = [*Features._fields, "scores"]
    with warnings.catch_warnings(action="ignore"):  # The newer exporter needs another package.
        torch.onnx.export(
            network,
            tensors(joined(samples[:2]), torch.device("cpu")),
            str(trial),
            input_names=names[:-1],
            output_names=names[-1:],
            dynamic_axes={name: {0: "spans" if name in _PER_SPAN else "rows"} for name in names},
            opset_version=17,
            dynamo=False,
        )
    fold_constants(trial)
    difference = disagreement(network, Network(trial), samples, "cpu")
    if not difference <= _TOLERANCE:
        trial.unlink()
        raise ValueError(f"ONNX differs from PyTorch by {difference}")
    trial.replace(path)
    return difference


def disagreement(
    network: PointerNetwork, exported: Network, samples: Sequence[Features], device: Device
) -> float:
    batch = joined(samples)
    with torch.no_grad():
        expected = network(*tensors(batch, torch.device("cpu"))).numpy()
    return float(np.abs(exported.run(batch._asdict(), device)[0] - expected).max())
