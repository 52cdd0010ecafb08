"""Runs an exported network, without torch."""

import math
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import onnxruntime

from factcheck.errors import FactcheckError
from factcheck.files import read_versioned
from factcheck.grounded.config import CALIBRATION, GRAPH, VERSION
from factcheck.grounded.encode import Arrays, collate, size

_BATCH = 8


class Outputs(NamedTuple):
    """For one statement. The first four are the fields of `network.Weighing`, averaged over the experts."""

    classes: np.ndarray
    backed: np.ndarray
    readings: np.ndarray
    parses: np.ndarray
    experts: np.ndarray  # [experts, 3]
    weights: np.ndarray
    manager_weights: np.ndarray


class Runtime:
    def __init__(self, folder: Path, experts: int) -> None:
        temperature = read_versioned(folder / CALIBRATION, VERSION).get("temperature")
        if not isinstance(temperature, float | int) or not 0.01 < temperature < 100:
            raise FactcheckError(f"{folder / CALIBRATION}: `temperature` must be a number between 0.01 and 100")
        self._temperature = temperature
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # the work is small; more cores go to more processes
        options.log_severity_level = 4
        try:
            self._session = onnxruntime.InferenceSession(folder / GRAPH, options, ["CPUExecutionProvider"])
        except Exception:  # ONNX Runtime's errors have no base class of their own
            problem = "is damaged" if (folder / GRAPH).exists() else "is missing"
            raise FactcheckError(f"{folder / GRAPH}: the model's graph {problem}") from None
        shapes = [output.shape for output in self._session.get_outputs()]
        if len(shapes) != len(Outputs._fields) or shapes[-1][1:] != [experts]:
            raise FactcheckError(f"{folder / GRAPH}: not the graph of the model that config.json describes")

    def run(self, examples: Sequence[Arrays]) -> list[Outputs]:
        order = sorted(range(len(examples)), key=lambda at: size(examples[at]))
        outputs = {}
        for start in range(0, len(order), _BATCH):
            chosen = order[start : start + _BATCH]
            arrays = self._session.run(None, collate([examples[at] for at in chosen]))
            outputs.update({at: Outputs(*(array[row] for array in arrays)) for row, at in enumerate(chosen)})
        return [outputs[at] for at in range(len(examples))]

    def probability(self, classes: np.ndarray) -> float:
        """Of entailed rather than refuted, calibrated."""
        log_odds = math.log((float(classes[1]) + 1e-6) / (float(classes[0]) + 1e-6))
        return 0.5 + 0.5 * math.tanh(log_odds / self._temperature / 2)
