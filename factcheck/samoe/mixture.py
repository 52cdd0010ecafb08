"""The mixture of experts (equations 1 to 9), whatever its extractor encodes."""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

import torch
from torch import Tensor, nn


class Opinions(NamedTuple):
    experts: Tensor  # [batch, experts, classes] log-probabilities, classes in the order of LABELS
    manager: Tensor  # [batch, experts] e_M
    supervisor: Tensor  # [batch, experts] e_S

    @property
    def weights(self) -> Tensor:
        return (self.manager + self.supervisor).softmax(-1)  # [batch, experts]

    @property
    def probabilities(self) -> Tensor:
        return (self.weights.unsqueeze(-1) * self.experts.exp()).sum(1)  # [batch, classes]


class Head(nn.Module):
    def __init__(self, width: int, outputs: int, dropout: float) -> None:
        super().__init__()
        self.dropout = nn.Dropout(dropout)
        self.dense = nn.Linear(width, width)
        self.out_proj = nn.Linear(width, outputs)

    def forward(self, hidden: Tensor) -> Tensor:
        return self.out_proj(self.dropout(self.dense(self.dropout(hidden)).tanh()))


class SaMoE(nn.Module):
    """The extractor turns a batch into features; every other part takes those features as its one argument."""

    def __init__(
        self, extractor: nn.Module, experts: Iterable[nn.Module], manager: nn.Module, supervisor: nn.Module
    ) -> None:
        super().__init__()
        self.extractor = extractor
        self.experts = nn.ModuleList(experts)
        self.manager = manager
        self.supervisor = supervisor

    def forward(self, batch: Mapping[str, Tensor]) -> Opinions:
        features = self.extractor(batch)
        return Opinions(self.consult(features), self.manager(features), self.supervisor(features))

    def consult(self, features: Any) -> Tensor:
        return torch.stack([expert(features) for expert in self.experts], 1)  # [batch, experts, classes]
