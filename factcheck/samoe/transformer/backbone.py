"""The pretrained encoder's architecture and tokenizer, from a model hub or from a model folder."""

import json
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import torch
import transformers
from safetensors import SafetensorError
from tokenizers import Tokenizer
from transformers import AutoConfig, AutoModel, AutoTokenizer, PreTrainedConfig, PreTrainedModel

from factcheck.errors import FactcheckError
from factcheck.files import read_json, read_text, write_text

ARCHITECTURE = "backbone.json"
TOKENIZER = "tokenizer.json"
MODEL_TYPES = ("bert", "roberta", "xlm-roberta", "camembert")


@dataclass(frozen=True)
class Backbone:
    architecture: PreTrainedConfig
    tokenizer: Tokenizer

    @property
    def max_tokens(self) -> int:
        reserved = 0 if self.architecture.model_type == "bert" else self.architecture.pad_token_id + 1
        return self.architecture.max_position_embeddings - reserved

    @classmethod
    def fetch(cls, name: str) -> "Backbone":
        with _fetching(name):
            architecture = AutoConfig.from_pretrained(name, trust_remote_code=False)
            if architecture.model_type not in MODEL_TYPES:
                raise FactcheckError(
                    f"{name}: the backbone must be of type {', '.join(MODEL_TYPES)}, not {architecture.model_type}"
                )
            return cls(architecture, AutoTokenizer.from_pretrained(name, trust_remote_code=False).backend_tokenizer)

    @classmethod
    def read(cls, folder: Path) -> "Backbone":
        architecture, tokenizer = read_json(folder / ARCHITECTURE), read_text(folder / TOKENIZER)
        try:
            return cls(AutoConfig.for_model(**architecture), Tokenizer.from_str(tokenizer))
        except Exception as error:  # tokenizers raises nothing narrower
            raise FactcheckError(f"{folder}: {ARCHITECTURE} or {TOKENIZER} is damaged: {_gist(error)}") from None

    def write(self, folder: Path) -> None:
        write_text(folder / ARCHITECTURE, json.dumps(self.architecture.to_diff_dict(), indent=2) + "\n")
        write_text(folder / TOKENIZER, self.tokenizer.to_str())


def fetch_encoder(name: str, architecture: PreTrainedConfig) -> PreTrainedModel:
    with _fetching(name):
        encoder, report = AutoModel.from_pretrained(
            name,
            config=architecture,
            add_pooling_layer=False,
            attn_implementation="sdpa",
            dtype=torch.float32,
            output_loading_info=True,
        )
    if report["missing_keys"]:
        raise FactcheckError(f"{name}: the backbone has no weights for {min(report['missing_keys'])}")
    return encoder


@contextmanager
def _fetching(name: str) -> Iterator[None]:
    transformers.logging.set_verbosity_error()  # it would list the pretraining head's weights as unused
    if not sys.stderr.isatty():
        transformers.logging.disable_progress_bar()
    try:
        yield
    except (OSError, ValueError, SafetensorError) as error:
        raise FactcheckError(
            f"{name}: cannot load this backbone; give a folder or a name on the Hugging Face Hub ({_gist(error)})"
        ) from None


def _gist(error: Exception) -> str:
    return str(error).strip().partition("\n")[0][:200]
