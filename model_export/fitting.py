"""The training loop and the ONNX export that the networks share."""

import warnings
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from random import Random
from time import process_time
from typing import Any

import numpy as np
import onnx
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from cleave.models.runtime import imported_runtime
from model_export.corpus.lexicon import first_vectors

_REPORTS = 10
_WARM_UP = 0.04


class WordVectors(nn.Module):
    """An embedding of the lexicon that is stored in half precision."""

    def __init__(self, data: Path, width: int) -> None:
        super().__init__()
        self.table = nn.Parameter(torch.from_numpy(first_vectors(data, width)) * 0.5)

    def forward(self, words: Tensor) -> Tensor:
        return nn.functional.embedding(words, self.table).float()


def fit(
    network: nn.Module,
    losses: Iterator[Tensor],
    steps: int,
    rate: float,
    report: Callable[[], str] = lambda: "",
    matrices: Sequence[Tensor] = (),
) -> None:
    """Takes a step for each loss. The rate warms up, then falls in a line to zero.

    The `matrices` are moved by Muon, which needs fewer steps than Adam.
    """
    tables = [m.table for m in network.modules() if isinstance(m, WordVectors)]
    rest = [p for p in network.parameters() if not any(p is table for table in tables)]
    others = [p for p in rest if not any(p is matrix for matrix in matrices)]
    # A word is seen in few batches, so it has to move further each time.
    groups: list[dict[str, Any]] = [{"params": others}, {"params": tables, "lr": 4 * rate}]
    optimizers: list[torch.optim.Optimizer] = [
        torch.optim.AdamW(groups, rate, (0.9, 0.98), weight_decay=0.01, fused=True)
    ]
    if matrices:
        optimizers += [torch.optim.Muon(matrices, rate, 0.05, adjust_lr_fn="match_rms_adamw")]

    def share_of_rate(step: int) -> float:
        return min((step + 1) / (_WARM_UP * steps), 1 - step / steps)

    schedules = [torch.optim.lr_scheduler.LambdaLR(each, share_of_rate) for each in optimizers]
    recent = []
    torch.set_flush_denormal(True)
    network.train()
    for step in range(1, steps + 1):
        loss = next(losses)
        network.zero_grad()
        torch.autograd.backward(loss)
        nn.utils.clip_grad_norm_(rest, 1.0)
        for schedule in schedules:
            schedule.optimizer.step()
            schedule.step()
        recent.append(loss.item())
        if step * _REPORTS % steps < _REPORTS:
            network.eval()
            with torch.no_grad():
                state = f"loss {np.mean(recent):.4f} {report()}"
            print(f"step {step}/{steps}, {process_time():.0f} s: {state}", flush=True)
            network.train()
            recent.clear()
    network.eval()


def similar_batches(lengths: Sequence[int], rows: int) -> Iterator[list[int]]:
    """Indexes, epoch after epoch, in batches of about that many rows and of one padded length."""
    random, order = Random(0), list(range(len(lengths)))
    waiting = defaultdict[int, list[int]](list)
    while True:
        random.shuffle(order)
        for index in order:
            length = _rounded(lengths[index])
            waiting[length].append(index)
            if len(waiting[length]) * length >= rows:
                yield waiting.pop(length)


def stacked(tables: Sequence[NDArray[Any]]) -> Tensor:
    """Padded with zeros to one of a few lengths, because each new shape compiles new kernels."""
    length = _rounded(max(map(len, tables)))
    batch = np.zeros((len(tables), length, *tables[0].shape[1:]), tables[0].dtype)
    for place, table in zip(batch, tables, strict=True):
        place[: len(table)] = table
    return torch.from_numpy(batch)


def _rounded(length: int) -> int:
    unit = 8 if length <= 80 else 32
    return -(-length // unit) * unit


def as_tensor(array: NDArray[Any]) -> Tensor:
    return torch.from_numpy(array).long()


def fast() -> torch.autocast:
    """Half precision, where the processor has it; elsewhere it would be far slower."""
    return torch.autocast("cpu", torch.bfloat16, enabled=torch.cpu._is_avx512_bf16_supported())


def export(
    network: nn.Module, inputs: Mapping[str, Tensor], outputs: Sequence[str], path: Path
) -> None:
    """The first two axes of each input may vary. The network is left unfit for more training."""
    for module in network.modules():
        if isinstance(module, WordVectors):
            module.half()
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # The tracer warns of every constant.
        torch.onnx.export(
            network.eval(),
            tuple(inputs.values()),
            path,
            input_names=list(inputs),
            output_names=list(outputs),
            dynamic_axes={name: {0: "batch", 1: f"length of {name}"} for name in inputs},
            opset_version=18,
            dynamo=False,
        )
    fold_constants(path)


def fold_constants(path: Path) -> None:
    """Drops a third of a traced graph's nodes, so that it loads faster."""
    runtime = imported_runtime()
    options = runtime.SessionOptions()
    options.graph_optimization_level = runtime.GraphOptimizationLevel.ORT_ENABLE_BASIC
    options.optimized_model_filepath = str(path)
    runtime.InferenceSession(path.read_bytes(), options, providers=["CPUExecutionProvider"])
    # It lists every operator set that this onnxruntime has, and an older one would refuse that.
    model = onnx.load(path)
    del model.opset_import[1:]
    onnx.save(model, path)
