"""What a run folder holds for the analysis: learning curves, and its validation records."""

from collections.abc import Iterator
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter

from factcheck.analysis.judged import validated
from factcheck.errors import FactcheckError
from factcheck.records import Record, placed, read_records
from factcheck.terminal import print_warning
from factcheck.training.config import Source
from factcheck.training.run import METRICS, STATE, Run
from factcheck.training.splits import by_table, select


@dataclass(frozen=True)
class Evaluation:
    stage: int
    step: int
    score: float | None = None
    loss: float | None = None
    experts: dict[str, float] = field(default_factory=dict)


def read_curves(run: Path) -> list[dict[str, Any]]:
    if not (run / METRICS).is_file():
        raise FactcheckError(f"{run}: not a run folder that has been evaluated: it has no {METRICS}")
    shape, curves = TypeAdapter(Evaluation), []
    for record in read_records(run / METRICS):
        with placed(record.place):
            curves.append(asdict(validated(shape, record.fields)))
    return curves


def data_files(run: Path, setting: str) -> list[Path]:
    """The files of the run's `data` or `val`."""
    return (
        [Source.parse(text).path for text in Run(run).state.settings.get(setting, ())]
        if (run / STATE).is_file()
        else []
    )


def validation_records(run: Path) -> Iterator[Record]:
    """The records that chose the run's checkpoint: its `val` files or, with none, what it held out of its `data`."""
    val = data_files(run, "val")
    for path in val or data_files(run, "data"):
        if not path.is_file():
            print_warning(f"{path}: this file of the run's is gone, so its records are left out")
            continue
        for group in select(by_table(path), "val" if val else "held"):
            yield from group
