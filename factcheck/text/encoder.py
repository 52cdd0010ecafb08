"""A cross-encoder: a transformer that reads two texts together and gives logits."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import torch
import transformers

from factcheck.errors import FactcheckError
from factcheck.files import check_version, read_json
from factcheck.text.hub import model_folder

VERSION = 1
BATCH_SIZE = 8

Pair = tuple[str, str]


@dataclass(frozen=True)
class CrossEncoder:
    tokenizer: Any
    network: Any

    def room(self, max_tokens: int) -> int:
        """RoBERTa's positions begin at 2."""
        return min(max_tokens, getattr(self.network.config, "max_position_embeddings", 512) - 2)

    def encode(self, pairs: Sequence[Pair], max_tokens: int) -> dict[str, torch.Tensor]:
        firsts, seconds = map(list, zip(*pairs, strict=True))
        batch = self.tokenizer(
            firsts,
            seconds,
            truncation=True,
            max_length=self.room(max_tokens),
            padding=True,
            return_tensors="np",
        )
        return {name: torch.from_numpy(array).to(self.network.device) for name, array in batch.items()}

    def logits(self, pairs: Sequence[Pair], max_tokens: int) -> torch.Tensor:
        """[pairs, labels], in the order given. Pairs of like length go together, so that little is padding."""
        order = np.argsort([len(first) + len(second) for first, second in pairs], kind="stable")
        batches = [[pairs[i] for i in order[start : start + BATCH_SIZE]] for start in range(0, len(pairs), BATCH_SIZE)]
        logits = torch.cat([self.network(**self.encode(batch, max_tokens)).logits for batch in batches])
        return logits[np.argsort(order)].float()

    def save(self, folder: Path) -> None:
        self.network.config.factcheck = {"version": VERSION}
        self.network.save_pretrained(folder)
        self.tokenizer.save_pretrained(folder)


def read_labels(name: str | Path) -> list[str]:
    """What a model's outputs stand for. A ranker has one."""
    path = model_folder(name) / "config.json"
    config = read_json(path)
    if not isinstance(config, dict) or "model_type" not in config:
        raise FactcheckError(f"{name}: not a model for text; one trained on tables works on tables only")
    check_version(config.get("factcheck", {"version": VERSION}), VERSION, path)
    labels = config.get("id2label") or {}
    if not isinstance(labels, dict):
        raise FactcheckError(f"{path}: `id2label` must map each output's number to its name")
    return [str(labels.get(str(number))) for number in range(len(labels))]


def load_trained(name: str | Path, device: torch.device) -> CrossEncoder:
    """For inference, in bfloat16 where the hardware has it."""
    encoder, untrained = _load(name, dtype=torch.bfloat16 if _has_bfloat16(device) else torch.float32)
    if untrained:
        raise FactcheckError(f"{name}: has no trained weights for {min(untrained)}; train it with `factcheck train`")
    encoder.network.to(device).eval().requires_grad_(False)
    return encoder


def load_for_training(name: str | Path, labels: Sequence[str] | None) -> tuple[CrossEncoder, bool]:
    """The model, and whether all its weights are trained. With `labels`, it gets a new head for them."""
    head = (
        {"id2label": dict(enumerate(labels)), "label2id": {label: i for i, label in enumerate(labels)}}
        if labels
        else {}
    )
    encoder, untrained = _load(name, dtype=torch.float32, ignore_mismatched_sizes=True, **head)
    return encoder, not untrained and not labels


def _load(name: str | Path, **options: Any) -> tuple[CrossEncoder, set[str]]:
    folder = model_folder(name)
    transformers.logging.set_verbosity_error()
    transformers.logging.set_tqdm_hook(lambda bar, args, options: bar(*args, **options | {"disable": True}))
    local: dict[str, Any] = {"local_files_only": True, "trust_remote_code": False}
    try:
        tokenizer = transformers.AutoTokenizer.from_pretrained(folder, split_special_tokens=True, **local)
        network, report = transformers.AutoModelForSequenceClassification.from_pretrained(
            folder, use_safetensors=True, output_loading_info=True, **local, **options
        )
    except Exception as error:  # transformers, tokenizers and safetensors each have their own
        raise FactcheckError(
            f"{name}: cannot load the model: {str(error).strip().partition(chr(10))[0]:.200}"
        ) from None
    if len(tokenizer) <= len(tokenizer.all_special_tokens):
        raise FactcheckError(f"{name}: the model's tokenizer files are missing")
    return CrossEncoder(tokenizer, network), set(report["missing_keys"])


def _has_bfloat16(device: torch.device) -> bool:
    if device.type == "cuda":
        return torch.cuda.is_bf16_supported(including_emulation=False)
    return bool(torch.cpu.get_capabilities().get("avx512_bf16"))
