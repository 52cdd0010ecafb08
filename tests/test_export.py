"""The shipped graph is the shipped network."""

import json
import shutil

import numpy as np
import torch

from factcheck.grounded.config import GroundedConfig
from factcheck.grounded.encode import collate, encode
from factcheck.grounded.network import build
from factcheck.grounded.runtime import Runtime
from factcheck.samoe.folder import DEFAULT_MODEL, WEIGHTS, read_config
from factcheck.samoe.weights import load_weights, read_tensors
from factcheck.tables.case import Case
from factcheck.tables.read import read_table


def test_the_graph_agrees_with_torch_whatever_the_padding(examples):
    records = [json.loads(line) for line in (examples / "claims.jsonl").read_text().splitlines()]
    encoded = [encode(Case(read_table(examples / record["table"]), record["statement"])) for record in records]
    config = read_config(DEFAULT_MODEL)
    model = build(GroundedConfig(**config.network), len(config.experts)).eval()
    load_weights(model, read_tensors(DEFAULT_MODEL / WEIGHTS), DEFAULT_MODEL / WEIGHTS)

    for example, batched in zip(encoded, Runtime(DEFAULT_MODEL, len(config.experts)).run(encoded), strict=True):
        with torch.no_grad():
            alone = model({name: torch.from_numpy(array) for name, array in collate([example]).items()})
        np.testing.assert_allclose(batched.classes, alone.probabilities[0], atol=1e-4)
        np.testing.assert_allclose(batched.weights, alone.weights[0], atol=1e-4)


def test_the_shipped_weights_are_small_and_name_no_path():
    files = [*DEFAULT_MODEL.iterdir(), DEFAULT_MODEL.parent / "language" / "vectors.safetensors"]
    assert sum(file.stat().st_size for file in files) < 40_000_000
    assert not any(b"site-packages" in file.read_bytes() for file in files)


def test_a_graph_that_is_not_the_configs_is_refused(factcheck, examples, tmp_path):
    folder = shutil.copytree(DEFAULT_MODEL, tmp_path / "model")
    config = json.loads((folder / "config.json").read_text())
    (folder / "config.json").write_text(json.dumps(config | {"experts": ["count", "other"]}))
    result = factcheck("verify", examples / "medals.csv", "Japan won 8 silver medals.", "--model", folder, code=2)
    assert "model.onnx" in result.error
