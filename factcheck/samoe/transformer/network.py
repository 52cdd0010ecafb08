"""The encoder's lower layers are the extractor; each expert starts from a copy of its upper layers."""

import copy
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional
from torch.utils.checkpoint import checkpoint
from transformers import AutoModel, PreTrainedConfig

from factcheck.errors import FactcheckError
from factcheck.samoe.mixture import Head, SaMoE
from factcheck.samoe.transformer.backbone import Backbone, fetch_encoder
from factcheck.samoe.transformer.config import TransformerConfig
from factcheck.samoe.weights import load_weights, silence_supervisor

CLASSES = 2


class Features(NamedTuple):
    hidden: Tensor  # H: [batch, tokens, width]
    mask: Tensor | None  # [batch, 1, 1, tokens], true where there is a token; None when there is no padding


class Stack(nn.Module):
    checkpointing = False

    def __init__(self, layers: Iterable[nn.Module]) -> None:
        super().__init__()
        self.layers = nn.ModuleList(layers)

    def through(self, layers: Iterable[nn.Module], hidden: Tensor, mask: Tensor | None) -> Tensor:
        recompute = self.checkpointing and torch.is_grad_enabled()
        for layer in layers:
            hidden = checkpoint(layer, hidden, mask, use_reentrant=False) if recompute else layer(hidden, mask)
        return hidden


class Extractor(Stack):
    def __init__(self, embeddings: nn.Module, layers: Iterable[nn.Module], segments: int) -> None:
        super().__init__(layers)
        self.embeddings = embeddings
        self.segments = segments

    def forward(self, batch: Mapping[str, Tensor]) -> Features:
        segments = batch["segments"].long().clamp(max=self.segments - 1)
        hidden = self.embeddings(input_ids=batch["ids"].long(), token_type_ids=segments)
        mask = batch["mask"][:, None, None, :] if "mask" in batch else None
        return Features(self.through(self.layers, hidden, mask), mask)


class Gate(Stack):
    """Encoder layers, then a head on the first token: the manager or the supervisor."""

    def __init__(self, layers: Iterable[nn.Module], head: Head) -> None:
        super().__init__(layers)
        self.head = head

    def summary(self, features: Features) -> Tensor:
        *lower, last = self.layers
        return _first_token(last, self.through(lower, *features), features.mask)  # [batch, width]

    def forward(self, features: Features) -> Tensor:
        return self.head(self.summary(features)).float()


class Expert(Gate):
    def forward(self, features: Features) -> Tensor:
        return super().forward(features).log_softmax(-1)


def _first_token(layer: Any, hidden: Tensor, mask: Tensor | None) -> Tensor:
    """`layer(hidden, mask)[:, 0]`, without the work for the other tokens."""
    attention, first = layer.attention.self, hidden[:, :1]
    query, key, value = (
        projected.unflatten(-1, (attention.num_attention_heads, -1)).transpose(1, 2)  # [batch, heads, tokens, size]
        for projected in (attention.query(first), attention.key(hidden), attention.value(hidden))
    )
    dropout = attention.dropout.p if layer.training else 0.0
    context = functional.scaled_dot_product_attention(query, key, value, mask, dropout).transpose(1, 2).flatten(2)
    return layer.feed_forward_chunk(layer.attention.output(context, first))[:, 0]


def pretrained(config: TransformerConfig, backbone: Backbone, n_experts: int) -> SaMoE:
    """An untrained mixture on the backbone's own weights."""
    model = _split(fetch_encoder(config.backbone, _architecture(config, backbone)), config, n_experts)
    silence_supervisor(model)
    return model


def restored(
    config: TransformerConfig, backbone: Backbone, n_experts: int, tensors: Mapping[str, Tensor], source: Path
) -> SaMoE:
    with torch.device("meta"):
        encoder = AutoModel.from_config(
            _architecture(config, backbone), add_pooling_layer=False, attn_implementation="sdpa"
        )
        model = _split(encoder, config, n_experts)
    model.extractor.embeddings = type(encoder.embeddings)(encoder.config)  # its buffers are computed, not stored
    load_weights(model, tensors, source)
    return model


def use_checkpointing(model: SaMoE) -> None:
    for module in model.modules():
        if isinstance(module, Stack):
            module.checkpointing = True


def _architecture(config: TransformerConfig, backbone: Backbone) -> PreTrainedConfig:
    architecture = copy.deepcopy(backbone.architecture)
    architecture.hidden_dropout_prob = architecture.attention_probs_dropout_prob = config.dropout
    return architecture


def _split(encoder: Any, config: TransformerConfig, n_experts: int) -> SaMoE:
    architecture, layers = encoder.config, list(encoder.encoder.layer)
    shared = len(layers) - config.expert_layers if config.expert_layers else len(layers) // 2
    if shared < 0:
        raise FactcheckError(f"network.expert_layers is more than the backbone's {len(layers)} layers")

    def head(outputs: int) -> Head:
        return Head(architecture.hidden_size, outputs, config.dropout)

    def gate() -> Gate:
        return Gate([type(layers[0])(architecture) for _ in range(config.gate_layers)], head(n_experts))

    upper = layers[shared:]
    experts = [Expert(copy.deepcopy(upper) if place else upper, head(CLASSES)) for place in range(n_experts)]
    return SaMoE(Extractor(encoder.embeddings, layers[:shared], architecture.type_vocab_size), experts, gate(), gate())
