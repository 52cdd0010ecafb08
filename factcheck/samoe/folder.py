"""The model folder: config.json, the trigger pool and the weights. Reading its config needs no torch."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from factcheck.errors import FactcheckError
from factcheck.files import check_version, read_json, write_text

if TYPE_CHECKING:
    from factcheck.samoe.pool import Pool

VERSION = 1
CONFIG = "config.json"
WEIGHTS = "model.safetensors"
POOL = "triggers.yaml"
FAMILIES = ("grounded", "transformer")
DEFAULT_MODEL = Path(__file__).parent.parent / "default_model"


@dataclass(frozen=True)
class ModelConfig:
    family: str  # which extractor
    experts: tuple[str, ...]  # their names, the general expert last
    network: dict[str, Any]  # the fields of the family's own config
    stage: int  # the last stage trained


def read_config(folder: Path) -> ModelConfig:
    path = folder / CONFIG
    if not folder.is_dir():
        raise FactcheckError(f"{folder}: no such model folder")
    if not path.is_file():
        raise FactcheckError(
            f"{folder}: not a model folder, or a run that has not finished a stage: it has no {CONFIG}"
        )
    stored = read_json(path)
    if isinstance(stored, dict) and "model_type" in stored:
        raise FactcheckError(
            f"{folder}: a model for text, not for tables; give `verify` an index as its SOURCE, "
            "or `train` --preset ranker or verdict"
        )
    check_version(stored, VERSION, path)
    match stored:
        case {"family": family, "experts": [_, *_] as experts, "network": dict(network), "stage": int(stage)}:
            if family not in FAMILIES:
                raise FactcheckError(f"{path}: `family` must be {' or '.join(FAMILIES)}, not {family!r}")
            return ModelConfig(family, tuple(map(str, experts)), network, stage)
    raise FactcheckError(f"{path}: a table model's config needs `family`, `experts`, `network` and `stage`")


def write_config(folder: Path, config: ModelConfig, pool: "Pool") -> None:
    write_text(folder / POOL, pool.text)
    write_text(folder / CONFIG, json.dumps({"version": VERSION, **asdict(config)}, indent=2) + "\n")


def read_pool(folder: Path) -> "Pool":
    from factcheck.samoe.pool import load_pool

    return load_pool(folder / POOL)
