"""What the training loop needs to know of a model and its data."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from torch import Tensor, nn

from factcheck.training.machine import Machine


class Task(ABC):
    machine: Machine
    model: nn.Module  # its parameters that require gradients are trained
    sizes: Sequence[int]  # one for each training example: those of like size are batched together
    weights: Sequence[float] | None = None  # how often an epoch shows each; by default once
    keep_start: bool = False  # whether the weights before the first step can be kept as the best

    @abstractmethod
    def loss(self, indices: Sequence[int]) -> Tensor:
        """The mean loss of these training examples."""

    @abstractmethod
    def evaluate(self) -> dict[str, Any]:
        """Figures for the metrics log. The weights with the highest `score` are kept."""

    @abstractmethod
    def publish(self, folder: Path) -> None:
        """Write the model, which is on the CPU by now, into an empty folder."""

    def resume_training(self) -> None:
        self.model.train()
