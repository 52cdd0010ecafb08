"""What a run folder holds for the analysis: learning curves, and the names of its validation files."""

from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter

from factcheck.analysis.judged import validated
from factcheck.errors import FactcheckError
from factcheck.records import read_records
from factcheck.training.config import Source
from factcheck.training.run import METRICS, STATE, Run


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
        try:
            curves.append(asdict(validated(shape, record.fields)))
        except FactcheckError as error:
            raise FactcheckError(f"{record.place}: {error}") from None
    return curves


def validation_files(run: Path) -> list[Path]:
    if not (run / STATE).is_file():
        return []
    return [Source.parse(text).path for text in Run(run).state.settings.get("val", ())]
