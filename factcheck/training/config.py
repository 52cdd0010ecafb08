"""The settings of a training run."""

import math
import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import BeforeValidator, Field, NonNegativeInt, PositiveInt

from factcheck.choices import Device

Positive = Annotated[float, Field(gt=0, allow_inf_nan=False)]
NonNegative = Annotated[float, Field(ge=0, allow_inf_nan=False)]
Share = Annotated[float, Field(ge=0, lt=1)]


class Source(NamedTuple):
    """A file of records, written `PATH` or `PATH:WEIGHT`."""

    path: Path
    weight: Positive = 1.0  # how often an epoch shows each record; in validation, how much each counts

    @classmethod
    def parse(cls, text: Any) -> "Source":
        match = re.fullmatch(r"(.+):(\d*\.?\d+)", str(text))
        return cls(Path(match[1]), float(match[2])) if match else cls(Path(str(text)))

    def __str__(self) -> str:
        return str(self.path) if self.weight == 1 else f"{self.path}:{self.weight}"


Sources = tuple[Annotated[Source, BeforeValidator(Source.parse)], ...]


@dataclass(frozen=True)
class Schedule:
    """One stage."""

    learning_rate: Positive
    batch_size: PositiveInt  # examples in a step, over all processes
    epochs: Positive = 1
    steps: PositiveInt | None = None  # in place of epochs
    max_steps: PositiveInt | None = None
    warmup: Share = 0.1  # of the steps; then the learning rate falls linearly to zero
    optimizer: Literal["adamw", "muon"] = "adamw"  # Muon takes the layers' matrices, and leaves the rest to AdamW
    weight_decay: NonNegative = 0.01
    clip: Positive = 1.0
    average: Share | None = None  # the decay of a moving average of the weights, which is what is evaluated and kept
    eval_every: PositiveInt | None = None  # steps; by default an epoch
    checkpoint_every: PositiveInt | None = None  # steps, besides each evaluation

    def total_steps(self, steps_in_epoch: int) -> int:
        planned = self.steps or math.ceil(self.epochs * steps_in_epoch)
        return min(planned, self.max_steps or planned)

    def rate(self, done: int, total: int) -> float:
        """The learning rate of the step that follows `done` steps."""
        rising = round(self.warmup * total)
        share = (done + 1) / rising if done < rising else (total - done) / (total - rising)
        return self.learning_rate * share


@dataclass(frozen=True)
class TrainConfig:
    preset: str
    family: str
    stage1: Schedule
    stage2: Schedule | None = None
    data: Sources = ()
    val: Sources = ()
    corpus: Path | None = None  # the index that text tasks retrieve from
    start: str | None = None  # the model to fine-tune
    triggers: str | None = None  # by default the pool of `start`, or TabFact's
    network: dict[str, Any] = field(default_factory=dict)  # the family's own settings
    manager_loss: NonNegative = 0.1  # λ
    ability_variance: Positive = 0.1  # β
    seed: Annotated[int, Field(ge=0, lt=2**63)] = 0

    device: Device = "auto"
    precision: Literal["auto", "fp32", "bf16", "fp16"] = "auto"
    micro_batch: PositiveInt | None = None  # examples in a forward pass; gradients add up over a step
    gradient_checkpointing: bool = False
    threads: PositiveInt | None = None
    workers: NonNegativeInt | None = None  # processes that encode records

    def schedule(self, stage: int) -> Schedule:
        schedule = self.stage1 if stage == 1 else self.stage2
        assert schedule is not None
        return schedule


# These say how the work is done, not what is learned, so a run may go on with others.
MACHINE_SETTINGS = ("device", "precision", "micro_batch", "gradient_checkpointing", "threads", "workers")
