"""What training needs from each of the two extractor families."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, Protocol

from factcheck.errors import FactcheckError
from factcheck.samoe.folder import WEIGHTS
from factcheck.samoe.mixture import SaMoE
from factcheck.samoe.schema import validated
from factcheck.samoe.weights import load_weights, read_tensors
from factcheck.training.config import TrainConfig
from factcheck.training.dataset import Dataset
from factcheck.training.features import Encoding, Example
from factcheck.training.fingerprint import digest


class Family(Protocol):
    network: Any  # a dataclass of settings
    classes: int
    encoding: Encoding
    collate: Callable[[Sequence[Example]], Example]

    def build(self, n_experts: int) -> SaMoE:
        """The model in `folder`, or without one an untrained model."""

    def publish(self, model: SaMoE, folder: Path, val: Dataset) -> None:
        """Write what the family's checker needs besides the config and the weights."""


def open_family(config: TrainConfig, folder: Path | None) -> Family:
    return _Grounded(config, folder) if config.family == "grounded" else _Transformer(config, folder)


class _Grounded:
    classes = 3

    def __init__(self, config: TrainConfig, folder: Path | None) -> None:
        from factcheck.grounded.config import GroundedConfig
        from factcheck.grounded.encode import collate, encode, size

        if "backbone" in config.network:
            raise FactcheckError("the grounded preset has no backbone; use --backbone with --preset paper or small")
        self.network = validated(GroundedConfig, config.network, "settings: network")
        self.encoding, self._folder = Encoding(encode, size), folder
        self.collate: Callable[[Sequence[Example]], Example] = collate

    def build(self, n_experts: int) -> SaMoE:
        from factcheck.grounded.network import build

        model = build(self.network, n_experts)
        if self._folder:
            load_weights(model, read_tensors(self._folder / WEIGHTS), self._folder / WEIGHTS)
        return model

    def publish(self, model: SaMoE, folder: Path, val: Dataset) -> None:
        from factcheck.grounded.export import export

        export(model, folder, [(val[index], label) for index, label in enumerate(val.labels.tolist())])


class _Transformer:
    classes = 2

    def __init__(self, config: TrainConfig, folder: Path | None) -> None:
        from factcheck.samoe.transformer.backbone import Backbone
        from factcheck.samoe.transformer.config import TransformerConfig
        from factcheck.samoe.transformer.encode import Encoder, collate, size

        network = self.network = validated(TransformerConfig, config.network, "settings: network")
        self._folder, self._checkpointing = folder, config.gradient_checkpointing
        self._backbone = Backbone.read(folder) if folder else Backbone.fetch(network.backbone)
        if network.max_tokens > self._backbone.max_tokens:
            raise FactcheckError(f"this backbone is shorter: use --set network.max_tokens={self._backbone.max_tokens}")
        encoder = Encoder(network, self._backbone.tokenizer.to_str())
        identity = digest([encoder.vocabulary, network.max_tokens, network.lemmatize, network.authors_template])
        self.encoding = Encoding(encoder, size, identity)
        self.collate: Callable[[Sequence[Example]], Example] = collate

    def build(self, n_experts: int) -> SaMoE:
        from factcheck.samoe.transformer.network import pretrained, restored, use_checkpointing

        if self._folder:
            path = self._folder / WEIGHTS
            model = restored(self.network, self._backbone, n_experts, read_tensors(path), path)
        else:
            model = pretrained(self.network, self._backbone, n_experts)
        if self._checkpointing:
            use_checkpointing(model)
        return model

    def publish(self, model: SaMoE, folder: Path, val: Dataset) -> None:
        self._backbone.write(folder)
