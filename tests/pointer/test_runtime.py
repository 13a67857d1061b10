import os
import subprocess
import sys
from pathlib import Path

import pytest

from cleave.models import runtime

SUGGEST = """
import sys
from cleave.planning.suggestions import weighed_spans
from cleave.java.outline import parse
from cleave.models import runtime
assert "onnxruntime" not in sys.modules
runtime._CPU_SECONDS_BEFORE_CUDA = runtime._SHORTEST_TRIAL_SECONDS = 0
try:
    assert weighed_spans(parse(open(sys.argv[1]).read()).methods, sys.argv[2])[0].spans
except runtime.DeviceError as error:
    sys.exit(str(error))
assert runtime.os.environ["ORT_DISABLE_TELEMETRY"] == "1"
"""


def without_a_gpu(device):
    command = [sys.executable, "-c", SUGGEST, Path(__file__).with_name("Statement.java"), device]
    environment = os.environ | {"CUDA_VISIBLE_DEVICES": "-1", "ORT_DISABLE_TELEMETRY": "0"}
    return subprocess.run(command, env=environment, capture_output=True, text=True)


def test_a_large_job_without_a_gpu_prints_nothing():
    done = without_a_gpu("auto")
    assert (done.returncode, done.stdout, done.stderr) == (0, "", "")


def test_asking_for_a_missing_gpu_is_one_clear_error():
    done = without_a_gpu("cuda")
    assert (done.returncode, done.stdout) == (1, "")
    (message,) = done.stderr.splitlines()
    assert message.startswith('device "cuda" cannot run: ')


@pytest.mark.parametrize(("cuda_seconds", "kept"), [(0.5, "cuda"), (3.0, "cpu")])
def test_auto_keeps_the_faster_device_once_a_job_is_large(monkeypatch, cuda_seconds, kept):
    network, seconds = runtime.Network(Path("unused.onnx")), {"cpu": 2.0, "cuda": cuda_seconds}
    monkeypatch.setattr(network, "_timed", lambda _, device: ([device], seconds[device]))
    assert [network.run({})[0] for _ in range(5)] == ["cpu", "cpu", "cpu", kept, kept]
