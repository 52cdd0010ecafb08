"""The one training loop: both stages of SaMoE, the sentence ranker and the text verdict model."""

import json
import math
import time
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
import torch
from safetensors import safe_open

from factcheck.errors import FactcheckError
from factcheck.samoe.weights import read_tensors, write_tensors
from factcheck.training.batches import Batches
from factcheck.training.config import Schedule
from factcheck.training.learner import Learner
from factcheck.training.progress import progress_bar, say
from factcheck.training.run import Run
from factcheck.training.task import Task


@dataclass
class Position:
    """How far a stage has come."""

    step: int = 0
    seconds: float = 0.0
    losses: list[float] = field(default_factory=list)  # since the last evaluation
    evaluations: list[dict[str, Any]] = field(default_factory=list)
    scaler: dict[str, Any] = field(default_factory=dict)

    @property
    def best(self) -> dict[str, Any]:
        return max(reversed(self.evaluations), key=lambda evaluation: evaluation["score"])


def fit(task: Task, schedule: Schedule, run: Run, stage: int, seed: int) -> dict[str, Any]:
    """Train from the stage's checkpoint, if it has one. Leave the best weights in the model; return their figures."""
    machine, learner = task.machine, Learner(task, schedule)
    batches = Batches(task.sizes, task.weights, schedule.batch_size, seed)
    total = schedule.total_steps(batches.in_epoch)
    checkpoint = run.checkpoint(stage)
    at = _restore(checkpoint, learner) if checkpoint.exists() else Position()
    resuming = f", resuming after step {at.step:,}" if at.step else ""
    say(f"stage {stage}: {total:,} steps on {len(task.sizes):,} examples{resuming}")
    started = time.monotonic() - at.seconds

    def evaluate() -> None:
        task.model.eval()
        with learner.averaged(), torch.no_grad(), machine.autocast():
            figures = {
                "stage": stage,
                "step": at.step,
                "epoch": round(at.step / batches.in_epoch, 3),
                "loss": float(np.mean(at.losses)) if at.losses else None,
                "learning_rate": schedule.rate(max(at.step - 1, 0), total),
                "seconds": round(time.monotonic() - started, 1),
            } | machine.gather(task.evaluate())[0]
            at.evaluations.append(figures)
            at.losses = []
            if machine.is_main and at.best is figures:
                write_tensors(run.best(stage, at.step), learner.weights)
        loss = "" if figures["loss"] is None else f"loss {figures['loss']:.4f}, "
        say(f"  step {at.step:,}: {loss}validation {figures['score']:.2%}" + " (best)" * (at.best is figures))

    def save() -> None:
        at.seconds, at.scaler = time.monotonic() - started, learner.scaler.state_dict()
        if machine.is_main:
            write_tensors(checkpoint, learner.state(), {"position": json.dumps(asdict(at))})
            run.log(stage, at.evaluations)
            run.keep_only(stage, at.best["step"] if at.evaluations else None)

    if task.keep_start and not at.step:
        evaluate()
    task.resume_training()
    with progress_bar(f"stage {stage}", total, at.step) as advance:
        for batch, _ in zip(batches.after(at.step), range(at.step, total), strict=False):
            _seed(machine.device, seed, stage, at.step, machine.rank)
            loss = learner.step(batch, schedule.rate(at.step, total), at.step)
            at.step += 1
            if math.isfinite(loss):
                at.losses.append(loss)
            elif not learner.scaler.is_enabled():
                raise FactcheckError(f"the loss became {loss} at step {at.step:,}; lower stage{stage}.learning_rate")
            advance(note=f"loss {np.mean(at.losses[-50:] or [loss]):.4f}")
            due = at.step % (schedule.eval_every or batches.in_epoch) == 0 or at.step == total
            if due:
                evaluate()
                task.resume_training()
            if due or at.step % (schedule.checkpoint_every or total) == 0:
                save()
    machine.wait()
    if machine.is_main:
        run.log(stage, at.evaluations)
        task.model.load_state_dict(read_tensors(run.best(stage, at.best["step"])), strict=False)
    return at.best


def _seed(device: torch.device, *numbers: int) -> None:
    """Dropout depends on the step alone, not on the steps that this process ran before it."""
    seed = int(np.random.SeedSequence(numbers).generate_state(1)[0])
    torch.default_generator.manual_seed(seed)
    if device.type == "cuda":
        torch.cuda.manual_seed(seed)


def _restore(checkpoint: Path, learner: Learner) -> Position:
    try:
        learner.restore(read_tensors(checkpoint))
    except (KeyError, RuntimeError) as error:
        if isinstance(error, torch.OutOfMemoryError):
            raise
        raise FactcheckError(f"{checkpoint}: not a checkpoint of this network; start again with --overwrite") from None
    with safe_open(checkpoint, "pt") as file:
        at = Position(**json.loads(file.metadata()["position"]))
    if at.scaler:
        learner.scaler.load_state_dict(at.scaler)
    return at
