"""How a table was read, as plain data."""

from dataclasses import asdict
from typing import Any

import numpy as np

from factcheck.tables.table import Column, Table

MAX_LISTED = 100


def describe(table: Table) -> dict[str, Any]:
    totals = np.flatnonzero(table.totals)
    return {
        "caption": table.caption,
        "name": table.name,
        "rows": len(table),
        "read_as": {name: value for name, value in asdict(table.read_as).items() if value is not None},
        "columns": [_column(column, ~table.totals) for column in table.columns],
        "total_rows": len(totals),
        "totals": [
            {"row": int(table.row_numbers[row]), "text": " ".join(filter(None, (c.text(row) for c in table.columns)))}
            for row in totals[:MAX_LISTED]
        ],
        "aside": [asdict(part) for part in table.aside[:MAX_LISTED]],
    }


def _column(column: Column, counted: np.ndarray) -> dict[str, Any]:
    described: dict[str, Any] = {
        "name": column.name,
        "kind": column.kind,
        "unit": column.unit,
        "doubt": column.doubt,
        "blank": int(column.blank.sum()),
        "distinct": int(np.count_nonzero(np.bincount(column.codes[~column.blank]))),
        "example": column.text(int(column.blank.argmin())),
    }
    read = ~np.isnan(column.numbers)
    if column.kind != "text":
        described["unread"] = int((~read & ~column.blank).sum())
        if len(numbers := column.numbers[read & counted]):
            described |= {"lowest": _written(numbers.min(), column), "highest": _written(numbers.max(), column)}
    return described


def _written(number: float, column: Column) -> str | float | bool:
    if column.kind == "date":
        year, month, day = int(number) // 10000, int(number) // 100 % 100, int(number) % 100
        return "-".join([f"{year or '-'}", *(f"{part:02}" for part in (month, day) if part)])
    return bool(number) if column.kind == "boolean" else float(number)
