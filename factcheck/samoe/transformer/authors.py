"""The authors' checkpoints, as model folders."""

import pickle
import re
from dataclasses import asdict
from pathlib import Path

import torch
from torch import Tensor

from factcheck.errors import FactcheckError
from factcheck.files import atomic_folder
from factcheck.samoe.folder import WEIGHTS, ModelConfig, write_config
from factcheck.samoe.pool import load_pool
from factcheck.samoe.transformer.backbone import ARCHITECTURE, Backbone
from factcheck.samoe.transformer.config import TransformerConfig
from factcheck.samoe.transformer.network import restored
from factcheck.samoe.weights import save_weights, silence_supervisor

_OUR_PREFIXES = {
    r"roberta\.embeddings\.": "extractor.embeddings.",
    r"roberta\.encoder\.layer\.": "extractor.layers.",
    r"roberta\.encoder\.expert_layer\.(\d+)\.": r"experts.\1.layers.",
    r"classifiers\.(\d+)\.": r"experts.\1.head.",
    r"roberta\.encoder\.gate_layer\.": "manager.layers.",
    r"roberta\.encoder\.gate_classifier\.": "manager.head.",
    r"roberta\.encoder\.shift_layer\.": "supervisor.layers.",
    r"roberta\.encoder\.shift_classifier\.": "supervisor.head.",
}
_UNUSED = re.compile(r"roberta\.(embeddings\.(position_ids|token_type_ids)$|pooler\.)")


def convert_checkpoint(source: Path, output: Path, backbone_name: str) -> ModelConfig:
    """The backbone gives the architecture and the tokenizer; its own weights are not read."""
    source = source / "pytorch_model.bin" if source.is_dir() else source
    with atomic_folder(output, [source], marker=ARCHITECTURE) as folder:
        tensors = _renamed(source)
        stage = 2 if any(name.startswith("supervisor.") for name in tensors) else 1
        if stage == 1:
            manager = {name: tensor for name, tensor in tensors.items() if name.startswith("manager.")}
            tensors |= {name.replace("manager", "supervisor", 1): tensor.clone() for name, tensor in manager.items()}
        pool, backbone = load_pool(), Backbone.fetch(backbone_name)
        config = TransformerConfig(
            backbone_name,
            expert_layers=_count(tensors, "experts.0.layers."),
            gate_layers=max(1, _count(tensors, "manager.layers.")),
            max_tokens=min(TransformerConfig.max_tokens, backbone.max_tokens),
            authors_template=True,
        )
        model = restored(config, backbone, len(pool.names), tensors, source)
        if stage == 1:
            silence_supervisor(model)
        stored = ModelConfig("transformer", pool.names, asdict(config), stage)
        save_weights(model, folder / WEIGHTS)
        backbone.write(folder)
        write_config(folder, stored, pool)
    return stored


def _renamed(source: Path) -> dict[str, Tensor]:
    try:
        theirs = torch.load(source, map_location="cpu", weights_only=True)
    except (pickle.UnpicklingError, RuntimeError, EOFError, LookupError, ValueError):
        theirs = None
    if not isinstance(theirs, dict) or not all(isinstance(value, Tensor) for value in theirs.values()):
        raise FactcheckError(f"{source}: not a PyTorch state dict of plain tensors")
    ours = {}
    for key in list(theirs):
        name = str(key).removeprefix("module.")
        if _UNUSED.match(name):
            continue
        pattern = next((pattern for pattern in _OUR_PREFIXES if re.match(pattern, name)), None)
        if pattern is None:
            raise FactcheckError(f"{source}: not a SaMoE checkpoint: it has the key {key}")
        ours[re.sub(pattern, _OUR_PREFIXES[pattern], name, count=1)] = theirs.pop(key).to(torch.float32, copy=True)
    return ours


def _count(tensors: dict[str, Tensor], prefix: str) -> int:
    return len({name.removeprefix(prefix).partition(".")[0] for name in tensors if name.startswith(prefix)})
