"""Writes a trained network as the ONNX graph that `verify` runs without torch, and calibrates it."""

import copy
import json
import logging
import warnings
from collections.abc import Sequence
from pathlib import Path
from typing import cast

import numpy as np
import torch
from torch import Tensor, nn

from factcheck.files import write_text
from factcheck.grounded.config import CALIBRATION, GRAPH, VERSION
from factcheck.grounded.encode import Arrays, collate, size
from factcheck.grounded.network import Expert, Weighing
from factcheck.grounded.runtime import Outputs
from factcheck.samoe.mixture import SaMoE

# The size of each input after the batch: the name of a size that varies, or None.
_AXES = {
    "tokens": ("tokens", "token_features"),
    "words": ("tokens", None),
    "headers": ("columns", None),
    "likeness": ("tokens", "columns", None),
    "atoms": ("atoms", "atom_features"),
    "places": ("atoms", None),
    "members": ("readings", "members"),
    "outcomes": ("readings", "outcomes"),
    "readings": ("readings", None),
    "clauses": ("clauses", None),
    "parses": ("parses", "clauses"),
}
_BATCH = 64
_PRIOR_STRENGTH = 20.0  # keeps the temperature near 1 when there are few records to fit it on


class Explained(nn.Module):
    """The mixture, with everything that an explanation needs among its outputs."""

    def __init__(self, model: SaMoE) -> None:
        super().__init__()
        self.model = model

    def forward(self, batch: dict[str, Tensor]) -> tuple[Tensor, ...]:
        features = self.model.extractor(batch)
        manager = self.model.manager(features)
        weights = (manager + self.model.supervisor(features)).softmax(-1)  # [B, experts]
        weighings = [cast(Expert, expert).weigh(features) for expert in self.model.experts]
        each = Weighing(*(torch.stack(outputs, 1) for outputs in zip(*weighings, strict=True)))
        return *((weights.unsqueeze(-1) * output).sum(1) for output in each), each.classes, weights, manager.softmax(-1)


def export(model: SaMoE, folder: Path, validation: Sequence[tuple[Arrays, int]]) -> None:
    explained = Explained(copy.deepcopy(model).cpu()).eval().requires_grad_(False)
    _write_graph(explained, validation[0][0], folder / GRAPH)
    calibration = {"version": VERSION, "temperature": _temperature(explained, validation)}
    write_text(folder / CALIBRATION, json.dumps(calibration, indent=2) + "\n")


def _write_graph(explained: Explained, example: Arrays, path: Path) -> None:
    lengths: dict[str, int] = {}
    batch = {}
    for name, array in collate([example]).items():  # each varying size gets a length of its own, so none is fixed
        shape = [
            lengths.setdefault(a, 9 + len(lengths)) if a else n
            for a, n in zip(_AXES[name], array.shape[1:], strict=True)
        ]
        batch[name] = torch.from_numpy(np.ones((3, *shape), array.dtype))
    dynamic = {
        name: {at: torch.export.Dim.DYNAMIC for at, axis in enumerate(("batch", *_AXES[name])) if axis}
        for name in batch
    }
    logging.getLogger("torch.onnx").setLevel(logging.ERROR)
    with warnings.catch_warnings(action="ignore"):
        program = torch.onnx.export(
            explained,
            kwargs={"batch": batch},
            dynamic_shapes={"batch": dynamic},
            input_names=list(batch),
            output_names=[f"out_{name}" for name in Outputs._fields],
            verbose=False,
        )
    assert program is not None
    graph = program.model.graph
    for part in (graph, *graph, *graph.inputs, *graph.outputs, *graph.initializers.values()):
        part.metadata_props.clear()  # stack traces, with the paths of whoever trained it
    program.save(path, external_data=False)


def _temperature(explained: Explained, validation: Sequence[tuple[Arrays, int]]) -> float:
    """What to divide the log-odds of entailed by, for the best likelihood on the decidable records."""
    records = sorted((pair for pair in validation if pair[1] < 2), key=lambda pair: size(pair[0]))
    classes = []
    for start in range(0, len(records), _BATCH):
        batch = collate([example for example, _ in records[start : start + _BATCH]])
        classes.append(explained({name: torch.from_numpy(array) for name, array in batch.items()})[0])
    refuted, entailed, _ = (torch.cat(classes) + 1e-6).log().T
    margins = (entailed - refuted) * torch.tensor([2 * label - 1 for _, label in records])
    candidates = torch.linspace(-1, 1, 81).exp()
    losses = nn.functional.softplus(-margins / candidates.unsqueeze(1)).sum(1) + _PRIOR_STRENGTH * candidates.log() ** 2
    return round(float(candidates[losses.argmin()]), 3)
