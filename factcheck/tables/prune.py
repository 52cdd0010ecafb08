"""Cut a table down to a token budget, keeping what a statement is about."""

import re
from bisect import bisect_left
from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from itertools import chain, islice

import numpy as np

from factcheck.tables.serialize import serialize
from factcheck.tables.table import Table

_PIECE = re.compile(r"[A-Za-z]{1,7}|\d{1,3}|\S")


def estimate_tokens(text: str) -> int:
    """Roughly what a subword tokenizer would count."""
    return len(_PIECE.findall(text))


def prune(
    table: Table,
    linked_columns: Collection[int],
    linked_rows: Collection[int],
    budget: int,
    count: Callable[[str], int] = estimate_tokens,
    spaced: bool = False,
) -> Table:
    """Keep the linked columns, then each other one that fits, from the left. If rows must go, linked rows stay.

    `count(serialize(result, spaced))` is within the budget, unless the result is a single cell.
    """

    def fits(columns: Sequence[int], rows: Sequence[int]) -> bool:
        cells = len(columns) * len(rows)
        return cells <= budget and count(serialize(table, spaced, sorted(columns), sorted(rows))) <= budget

    every_column = range(len(table.columns))
    rows: Sequence[int] = range(len(table))
    if fits(every_column, rows):
        return table
    columns = sorted(linked_columns) or [0]
    if not fits(columns, rows):
        unlinked = (row for row in rows if row not in linked_rows)
        ranked = list(islice(chain(sorted(linked_rows), unlinked), max(budget, 1)))
        columns = _longest_start(sorted(linked_columns) or every_column, lambda start: fits(start, ranked[:1]))
        rows = _longest_start(ranked, lambda start: fits(columns, start))
    for index in every_column:
        if index not in columns and fits([*columns, index], rows):
            columns.append(index)
    return _select(table, set(columns), sorted(rows))


def _longest_start(items: Sequence[int], fits: Callable[[Sequence[int]], bool]) -> list[int]:
    """As many of the first items as fit, and at least one."""
    length = bisect_left(range(1, len(items) + 1), True, key=lambda length: not fits(items[:length]))
    return list(items[: max(length, 1)])


def _select(table: Table, columns: set[int], rows: list[int]) -> Table:
    places = np.array(rows)
    dropped = tuple(column.name for index, column in enumerate(table.columns) if index not in columns)
    return replace(
        table,
        columns=tuple(table.columns[index].take(places) for index in sorted(columns)),
        row_numbers=table.row_numbers[places],
        totals=table.totals[places],
        partial=table.partial or len(rows) < len(table),
        dropped_columns=table.dropped_columns + dropped,
    )
