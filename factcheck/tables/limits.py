"""How large a table may be."""

from factcheck.errors import FactcheckError

MAX_BYTES = 1_000_000_000  # of a file, and of a workbook once unpacked
MAX_ROWS = 10_000_000
MAX_COLUMNS = 5_000
MAX_CELLS = 100_000_000
MAX_CELL_LENGTH = 1_000_000


def check_bytes(size: int, what: str = "the file", limit: int = MAX_BYTES) -> None:
    if size > limit:
        raise FactcheckError(f"{what} is larger than the limit of {limit // 10**6:,} MB")


def check_shape(rows: int, columns: int) -> None:
    _check(rows, MAX_ROWS, "rows")
    _check(columns, MAX_COLUMNS, "columns")
    check_cells(rows * columns)


def check_cells(cells: int) -> None:
    _check(cells, MAX_CELLS, "cells")


def _check(count: int, limit: int, what: str) -> None:
    if count > limit:
        raise FactcheckError(f"the table has {count:,} {what} and the limit is {limit:,}")
