"""A table inside a record: {"header": [...], "rows": [[...]]}, and what a pruned one must remember."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from factcheck.errors import FactcheckError
from factcheck.tables.options import ReadOptions
from factcheck.tables.table import Table


def to_inline(table: Table) -> dict[str, Any]:
    doubted = any(column.doubt for column in table.columns)
    fields = {
        "header": [column.name for column in table.columns],
        "rows": [[column.text(row) for column in table.columns] for row in range(len(table))],
        "caption": table.caption,
        "row_numbers": table.row_numbers.tolist(),
        "totals": table.row_numbers[table.totals].tolist(),
        "partial": table.partial,
        "dropped_columns": list(table.dropped_columns),
        "decimal": table.read_as.decimal,
        "date_order": table.read_as.date_order,
        "doubts": doubted and {column.name: column.doubt for column in table.columns if column.doubt},
    }
    return {name: value for name, value in fields.items() if value or name == "totals"}


def inline_options(inline: Mapping[str, Any], options: ReadOptions) -> ReadOptions:
    """Options about files do not apply, and the rows that showed how cells are written may have been dropped."""
    return ReadOptions(
        decimal=options.decimal or inline.get("decimal"), date_order=options.date_order or inline.get("date_order")
    )


def restore(table: Table, inline: Mapping[str, Any], options: ReadOptions) -> Table:
    numbers = _listed(inline, "row_numbers", int) or table.row_numbers.tolist()
    if len(numbers) != len(table) or not all(0 < number < 2**31 for number in numbers):
        raise FactcheckError("`row_numbers` must have one number from 1 for each row")
    totals = set(_listed(inline, "totals", int))
    doubts = inline.get("doubts")
    if isinstance(doubts, Mapping) and not (options.decimal or options.date_order):
        columns = (
            replace(column, doubt=str(doubts[column.name])) if column.name in doubts else column
            for column in table.columns
        )
        table = replace(table, columns=tuple(columns))
    return replace(
        table,
        caption=str(inline.get("caption") or ""),
        row_numbers=np.array(numbers),
        totals=np.array([number in totals for number in numbers]) if "totals" in inline else table.totals,
        partial=bool(inline.get("partial")),
        dropped_columns=tuple(_listed(inline, "dropped_columns", str)),
    )


def _listed(inline: Mapping[str, Any], name: str, kind: type) -> list[Any]:
    values = inline.get(name) or []
    if not isinstance(values, list) or not all(isinstance(value, kind) for value in values):
        raise FactcheckError(f"`{name}` must be a list of {'whole numbers' if kind is int else 'names'}")
    return values
