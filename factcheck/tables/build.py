"""A grid to a table."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import zip_longest
from typing import TYPE_CHECKING

import numpy as np

from factcheck.errors import FactcheckError
from factcheck.tables.columns import Cells, build_columns
from factcheck.tables.grid import Grid, Row
from factcheck.tables.header import unique_names
from factcheck.tables.layout import Layout, find_layout
from factcheck.tables.limits import check_shape
from factcheck.tables.options import ReadOptions
from factcheck.tables.table import Table
from factcheck.tables.totals import find_totals

if TYPE_CHECKING:
    from factcheck.tables.bulk import BulkCells

_BULK_CELLS = 200_000  # from here on, Arrow repays its import


def build_table(grid: Grid, options: ReadOptions, caption: str = "") -> Table:
    layout = find_layout(grid, options)
    rows = layout.above + layout.below
    width = max([len(layout.names), *map(len, rows)])
    check_shape(len(rows) + (0 if grid.middle is None else len(grid.middle)), width)
    cells: Sequence[Cells | BulkCells]
    if grid.middle is None and len(rows) * width < _BULK_CELLS:
        cells = [Cells(column) for column in _transpose(rows, width)]
    else:
        cells = _bulk_cells(grid, layout, width)
    if not cells or not (height := len(cells[0].codes)):
        raise FactcheckError("the table has no rows of data")
    names = layout.names + [""] * (width - len(layout.names))
    kept = [place for place in range(width) if names[place] or any(cells[place].values)]
    names = unique_names([names[place] for place in kept])
    columns, shown = build_columns(names, [cells[place] for place in kept], grid, options)
    if not columns:
        raise FactcheckError("the table has no rows of data")
    read_as = replace(
        shown,
        delimiter=grid.delimiter,
        encoding=grid.encoding,
        skip_rows=layout.skip_rows,
        header_rows=layout.header_rows,
    )
    totals = find_totals(columns, height)
    return Table(
        columns, np.arange(1, height + 1), totals, caption, aside=tuple(layout.aside), name=grid.name, read_as=read_as
    )


def _transpose(rows: list[Row], width: int) -> list[tuple[str, ...]]:
    columns = list(zip_longest(*rows, fillvalue=""))
    return columns + [("",) * len(rows)] * (width - len(columns))


def _bulk_cells(grid: Grid, layout: Layout, width: int) -> "list[BulkCells]":
    from concurrent.futures import ThreadPoolExecutor

    from factcheck.tables.bulk import BulkCells, to_arrow, without

    middles = [None] * width
    if (middle := grid.middle) is not None:
        if not grid.typed:
            middle = without(without(middle, [""] * middle.num_columns), layout.header if width > 1 else [])
        while middle.num_columns < width:
            middle = middle.append_column("", to_arrow([""] * len(middle)))
        middles = middle.columns
    with ThreadPoolExecutor(4) as pool:
        return list(pool.map(BulkCells, _transpose(layout.above, width), middles, _transpose(layout.below, width)))
