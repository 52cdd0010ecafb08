"""A file of training records, grouped by table, and the part of it that is held out when there is no other."""

from dataclasses import replace
from pathlib import Path
from typing import Literal

import numpy as np

from factcheck.errors import FactcheckError
from factcheck.records import Record, placed, read_records

HELD_OUT = 10  # without a validation file, one table in this many validates

# "train" and "val" are a whole file; "kept" and "held" are its two parts when there is no validation file.
Part = Literal["train", "val", "kept", "held"]


def by_table(path: Path) -> list[list[Record]]:
    tables: dict[str, list[Record]] = {}
    for record in read_records(path):
        if original := record.fields.get("original"):
            record = replace(record, fields=record.fields | {"statement": original})
        with placed(record.place):
            if record.statement and record.label is None:
                raise FactcheckError("the record has no `label`")
        tables.setdefault(repr(record.fields.get("table")), []).append(record)
    if not tables:
        raise FactcheckError(f"{path}: holds no records")
    return list(tables.values())


def select(tables: list[list[Record]], part: Part) -> list[list[Record]]:
    """Hold out whole tables if there are enough of them, and otherwise single records."""
    if part in ("train", "val"):
        return tables
    groups = tables if len(tables) >= HELD_OUT else [[record] for records in tables for record in records]
    drawn = np.random.default_rng(0).permutation(len(groups))[: max(len(groups) // HELD_OUT, len(groups) > 1)]
    held = set(drawn.tolist())
    return [group for place, group in enumerate(groups) if (place in held) == (part == "held")]
