"""Verdicts from a model of the transformer family."""

from collections.abc import Iterator, Sequence
from itertools import islice, product
from pathlib import Path

import torch

from factcheck.samoe.device import autocast_type, pick_device
from factcheck.samoe.folder import CONFIG, WEIGHTS, read_config
from factcheck.samoe.mixture import Opinions
from factcheck.samoe.schema import validated
from factcheck.samoe.transformer.backbone import Backbone
from factcheck.samoe.transformer.config import TransformerConfig
from factcheck.samoe.transformer.cpu_layers import Int8Linear, OneDnnLinear, replace_linears
from factcheck.samoe.transformer.encode import Encoder, View, collate, size
from factcheck.samoe.transformer.network import restored
from factcheck.samoe.weights import read_tensors
from factcheck.tables.case import Case
from factcheck.verdict import Cell, Label, Verdict, Vote

MAX_EVIDENCE = 50
BATCH_TOKENS = {"cpu": 1024, "cuda": 16_384}
MAX_PADDING = 0.1  # as a share of an example's length


class TransformerChecker:
    def __init__(self, folder: Path, device: str = "auto", precision: str = "auto") -> None:
        stored, backbone = read_config(folder), Backbone.read(folder)
        config = validated(TransformerConfig, stored.network, f"{folder / CONFIG}: network")
        self._names, self._device = stored.experts, pick_device("cpu" if precision == "int8" else device)
        self._dtype = autocast_type(precision, self._device)
        self._encoder = Encoder(config, backbone.tokenizer.to_str())
        model = restored(config, backbone, len(stored.experts), read_tensors(folder / WEIGHTS), folder / WEIGHTS)
        if precision == "int8":
            replace_linears(model, Int8Linear)
        elif self._device.type == "cpu" and self._dtype is None and torch.backends.mkldnn.is_available():
            replace_linears(model, OneDnnLinear)
        self._model = model.to(self._device).eval()

    def check(self, cases: Sequence[Case]) -> list[Verdict]:
        views = [self._encoder.view(case) for case in cases]
        verdicts = {}
        for places in _batches([size(view.example) for view in views], BATCH_TOKENS[self._device.type]):
            arrays = collate([views[place].example for place in places])
            batch = {name: torch.from_numpy(array).to(self._device) for name, array in arrays.items()}
            with torch.inference_mode(), torch.autocast(self._device.type, self._dtype, self._dtype is not None):
                parts = [part.cpu().split(1) for part in self._model(batch)]
            for place, *opinions in zip(places, *parts, strict=True):
                verdicts[place] = self._verdict(cases[place], views[place], Opinions(*opinions))
        return [verdicts[place] for place in range(len(cases))]

    def _verdict(self, case: Case, view: View, opinions: Opinions) -> Verdict:
        probability = min(float(opinions.probabilities[0, 1]), 1.0)
        columns = (opinions.experts[0, :, 1].exp(), opinions.weights[0], opinions.manager[0].softmax(-1))
        votes = tuple(map(Vote, self._names, *(column.tolist() for column in columns)))
        table, seen = case.table, view.table
        explanation = (
            f"The model read {len(seen):,} of {len(table):,} rows and {len(seen.columns)} of {len(table.columns)} "
            "columns as text. It shows no computation."
        )
        if reason := _unseen(case, view):
            return Verdict("unverifiable", probability, explanation, reason, experts=votes)
        linked_columns, linked_rows = view.linked
        evidence = tuple(
            Cell(int(table.row_numbers[row]), table.columns[column].name, table.columns[column].text(row))
            for row, column in islice(product(sorted(linked_rows), sorted(linked_columns)), MAX_EVIDENCE)
        )
        label: Label = "entailed" if probability >= 0.5 else "refuted"
        return Verdict(label, probability, explanation, evidence=evidence, experts=votes)


def _unseen(case: Case, view: View) -> str | None:
    """Why the model's answer cannot stand. It cannot tell whether it needed what was left out."""
    if case.table.partial:
        return "rows were pruned from the table, and they may bear on the statement"
    if view.table.partial or {case.table.columns[index].name for index in view.linked[0]} & {
        *view.table.dropped_columns
    }:
        return "the table is too long for this model, and what it left out may bear on the statement"
    if view.cut:
        return "the statement or a cell is too long for this model"
    if not any(view.linked):
        return "the statement names nothing in the table"
    return None


def _batches(sizes: Sequence[int], tokens: int) -> Iterator[list[int]]:
    batch: list[int] = []
    for place in sorted(range(len(sizes)), key=sizes.__getitem__):
        if batch and ((len(batch) + 1) * sizes[place] > tokens or sizes[place] > sizes[batch[0]] * (1 + MAX_PADDING)):
            yield batch
            batch = []
        batch.append(place)
    if batch:
        yield batch
