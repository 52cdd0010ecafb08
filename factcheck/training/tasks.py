"""The task that each family trains."""

from pathlib import Path

from factcheck.errors import FactcheckError
from factcheck.training.config import TrainConfig
from factcheck.training.machine import Machine
from factcheck.training.task import Task


def make_task(config: TrainConfig, machine: Machine, stage: int, stage1_model: Path | None) -> Task:
    match config.family:
        case "grounded" | "transformer":
            from factcheck.training.table_tasks import MultiExpertTask, SelfAdaptiveTask

            return MultiExpertTask(config, machine) if stage == 1 else SelfAdaptiveTask(config, machine, stage1_model)
        case "ranker":
            from factcheck.training.ranker_task import RankerTask

            return RankerTask(config, machine)
        case "verdict":
            from factcheck.training.verdict_task import VerdictTask

            return VerdictTask(config, machine)
    raise FactcheckError(f"settings: family: there is none called {config.family!r}; choose a --preset")
