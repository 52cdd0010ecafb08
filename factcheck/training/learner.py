"""Everything that a step changes: the weights, their moving average, the optimiser and the gradient scaler."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, nullcontext
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn.parallel import DistributedDataParallel

from factcheck.training.config import Schedule
from factcheck.training.task import Task

_NARROW = 16  # a layer with fewer outputs is a classifier, which Muon does not suit
_STATE = ("step", "exp_avg", "exp_avg_sq", "momentum_buffer")


class _Objective(nn.Module):
    """The task's loss as a module, which is what DistributedDataParallel wraps."""

    def __init__(self, task: Task) -> None:
        super().__init__()
        self.model, self.loss = task.model, task.loss

    def forward(self, indices: Sequence[int]) -> Tensor:
        return self.loss(indices)


def _optimizers(model: nn.Module, weights: list[nn.Parameter], schedule: Schedule) -> list[torch.optim.Optimizer]:
    layers = {part.weight for part in model.modules() if isinstance(part, nn.Linear) and part.out_features >= _NARROW}
    matrices = layers.intersection(weights) if schedule.optimizer == "muon" else set()
    groups = [
        {"params": [w for w in weights if w.ndim > 1 and w not in matrices], "weight_decay": schedule.weight_decay},
        {"params": [w for w in weights if w.ndim <= 1], "weight_decay": 0.0},
    ]
    optimizers: list[torch.optim.Optimizer] = [torch.optim.AdamW(groups, fused=True)]
    if matrices:
        ordered = [weight for weight in weights if weight in matrices]
        optimizers.append(torch.optim.Muon(ordered, weight_decay=schedule.weight_decay, adjust_lr_fn="match_rms_adamw"))
    return optimizers


class Learner:
    def __init__(self, task: Task, schedule: Schedule) -> None:
        self._machine, self._schedule = task.machine, schedule
        copies = 5 if schedule.average else 4  # with the gradient and Adam's two moments
        task.machine.require(sum(p.nbytes * (copies if p.requires_grad else 1) for p in task.model.parameters()))
        task.model.to(self._machine.device)
        self._objective: Any = _Objective(task)
        if self._machine.world > 1:
            self._objective = DistributedDataParallel(
                self._objective, find_unused_parameters=True, gradient_as_bucket_view=True
            )
        self.weights = {name: weight for name, weight in task.model.named_parameters() if weight.requires_grad}
        self._listed = list(self.weights.values())
        self._average = [weight.detach().clone() for weight in self._listed] if schedule.average else []
        self._optimizers = _optimizers(task.model, self._listed, schedule)
        self._states = {
            weight: each.state for each in self._optimizers for group in each.param_groups for weight in group["params"]
        }
        self.scaler = torch.amp.GradScaler(self._machine.device.type, enabled=self._machine.dtype == torch.float16)

    def step(self, batch: list[int], rate: float, done: int) -> float:
        """Learn from one batch, of which this process takes its share, and return the batch's mean loss."""
        machine = self._machine
        share = batch[machine.rank :: machine.world]
        length = machine.micro_batch or len(batch)
        parts = [share[start : start + length] for start in range(0, len(share), length)]
        total = torch.zeros((), device=machine.device)
        for part in parts or [[]]:  # a process with no share still has to join in the exchange of gradients
            waiting = machine.world > 1 and parts and part is not parts[-1]
            with self._objective.no_sync() if waiting else nullcontext():
                with machine.autocast():
                    loss = self._objective(part or batch[:1]) * (len(part) / len(batch))
                self.scaler.scale(loss * machine.world).backward()
            total += loss.detach()
        for optimizer in self._optimizers:
            self.scaler.unscale_(optimizer)
        nn.utils.clip_grad_norm_(self._listed, self._schedule.clip, foreach=True)
        for optimizer in self._optimizers:
            for group in optimizer.param_groups:
                group["lr"] = rate
            self.scaler.step(optimizer)
            optimizer.zero_grad()
        self.scaler.update()
        if self._schedule.average:
            decay = min(self._schedule.average, (1 + done) / (10 + done))  # forgets the first weights quickly
            with torch.no_grad():
                torch._foreach_lerp_(self._average, list[Tensor](self._listed), 1 - decay)
        if machine.world > 1:
            torch.distributed.all_reduce(total)
        return total.item()

    @contextmanager
    def averaged(self) -> Iterator[None]:
        """Within the block, the model has the moving average of its weights, if one is kept."""
        self._swap()
        yield
        self._swap()

    def _swap(self) -> None:
        for weight, average in zip(self._listed, self._average, strict=False):
            weight.data, average.data = average.data, weight.data

    def state(self) -> dict[str, Tensor]:
        tensors: dict[str, Tensor] = {}
        for place, (name, weight) in enumerate(self.weights.items()):
            parts = {"weight": weight, **self._states[weight].get(weight, {})}
            if self._average:
                parts["average"] = self._average[place]
            tensors |= {f"{part}/{name}": tensor for part, tensor in parts.items()}
        return tensors

    @torch.no_grad()
    def restore(self, tensors: Mapping[str, Tensor]) -> None:
        for place, (name, weight) in enumerate(self.weights.items()):
            weight.copy_(tensors[f"weight/{name}"])
            if self._average:
                self._average[place].copy_(tensors[f"average/{name}"])
            for part in (part for part in _STATE if f"{part}/{name}" in tensors):
                self._states[weight][weight][part] = tensors[f"{part}/{name}"].to(weight.device, copy=True)
