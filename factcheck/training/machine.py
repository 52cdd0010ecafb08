"""Where training runs: the device, its precision, and the other processes under torchrun."""

import math
import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

import numpy as np
import torch
from torch import Tensor, distributed

from factcheck.errors import FactcheckError
from factcheck.samoe.device import autocast_type, pick_device
from factcheck.training.config import TrainConfig
from factcheck.training.progress import progress_bar

PREDICTION_BATCH = 32
PATIENCE = timedelta(hours=6)  # the others wait while one process encodes the data


@dataclass(frozen=True)
class Machine:
    device: torch.device
    dtype: torch.dtype | None = None  # of autocast
    micro_batch: int | None = None
    rank: int = 0
    world: int = 1

    @property
    def is_main(self) -> bool:
        return self.rank == 0

    def autocast(self) -> torch.autocast:
        return torch.autocast(self.device.type, self.dtype, enabled=self.dtype is not None)

    def tensors(self, arrays: Mapping[str, Any]) -> dict[str, Tensor]:
        return {name: torch.as_tensor(array).to(self.device, non_blocking=True) for name, array in arrays.items()}

    def predict(
        self, compute: Callable[[list[int]], Tensor], sizes: Sequence[int], title: str = "evaluating"
    ) -> Tensor:
        """Join `compute(indices)` over batches of like size, which the processes share, in the order of `sizes`."""
        order, length = np.argsort(sizes, kind="stable").tolist(), self.micro_batch or PREDICTION_BATCH
        batches = [order[start : start + length] for start in range(0, len(order), length)][self.rank :: self.world]
        done = []
        with torch.no_grad(), self.autocast(), progress_bar(title, len(batches)) as advance:
            for batch in batches:
                done.append((batch, compute(batch).float().cpu().numpy()))
                advance()
        done = [pair for share in self.gather(done) for pair in share]
        places = np.concatenate([batch for batch, _ in done])
        return torch.from_numpy(np.concatenate([output for _, output in done])[places.argsort()])

    def require(self, size: int) -> None:
        """Refuse now what cannot fit at any batch size: on a CPU, the system would end the process without a word."""
        if size > (memory := _memory(self.device)):
            raise FactcheckError(
                f"out of memory: the weights and the optimiser need {size / 1e9:.1f} GB, and the {self.device.type} "
                f"has {memory / 1e9:.1f} GB; choose a smaller --preset or --backbone, or lower network.expert_layers"
            )

    def gather(self, value: Any) -> list[Any]:
        values = [value] * self.world
        if self.world > 1:
            distributed.all_gather_object(values, value)
        return values

    def wait(self) -> None:
        if self.world > 1:
            distributed.barrier()

    @contextmanager
    def one_first(self) -> Iterator[None]:
        """One process on each machine runs the block, and then the others, which find its cache filled."""
        first = os.environ.get("LOCAL_RANK", "0") == "0"
        if not first:
            self.wait()
        yield
        if first:
            self.wait()


@contextmanager
def open_machine(config: TrainConfig) -> Iterator[Machine]:
    device, world = pick_device(config.device), int(os.environ.get("WORLD_SIZE", 1))
    if device.type == "cuda":
        device = torch.device("cuda", int(os.environ.get("LOCAL_RANK", 0)))
        torch.cuda.set_device(device)
    if config.threads:
        torch.set_num_threads(config.threads)
    dtype = autocast_type(config.precision, device)
    if world > 1:
        distributed.init_process_group("nccl" if device.type == "cuda" else "gloo", timeout=PATIENCE)
    try:
        yield Machine(device, dtype, config.micro_batch, int(os.environ.get("RANK", 0)), world)
    except (RuntimeError, MemoryError) as error:
        if not isinstance(error, torch.OutOfMemoryError | MemoryError) and "allocate memory" not in str(error):
            raise
        raise FactcheckError(f"out of memory on {device.type}; {_advice(config)}") from None
    if world > 1:
        distributed.destroy_process_group()


def _memory(device: torch.device) -> float:
    if device.type == "cuda":
        return torch.cuda.get_device_properties(device).total_memory
    return os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") if hasattr(os, "sysconf") else math.inf


def _advice(config: TrainConfig) -> str:
    at_once = config.micro_batch or config.stage1.batch_size
    if at_once > 1:
        return f"lower micro_batch from {at_once}, as in --set micro_batch={at_once // 2}"
    if not config.gradient_checkpointing:
        return "try --set gradient_checkpointing=true"
    return "lower network.max_tokens, or choose a smaller --preset or --backbone"
