"""Records to cases: each record's table is found, read once and kept for the records that follow."""

import json
from collections import OrderedDict
from collections.abc import Hashable, Mapping
from pathlib import Path
from typing import Any

from factcheck.errors import FactcheckError
from factcheck.records import Record
from factcheck.tables.case import DEFAULT_TOLERANCE, Case
from factcheck.tables.options import ReadOptions
from factcheck.tables.read import read_table
from factcheck.tables.table import Table

MAX_TABLES_KEPT = 256
MAX_CELLS_KEPT = 20_000_000


class TableCache:
    """The tables used last. A file that has changed since is read again."""

    def __init__(self) -> None:
        self._tables: OrderedDict[Hashable, Table] = OrderedDict()
        self._cells = 0

    def __reduce__(self) -> tuple[Any, ...]:
        return TableCache, ()

    def get(self, source: Any, reading: ReadOptions | None = None) -> Table:
        """Read a path, an inline table or a data frame."""
        if isinstance(source, Table):
            return source
        reading = reading or ReadOptions()
        if (identity := _identity(source)) is None:
            return read_table(source, reading)
        key = identity, reading
        if key not in self._tables:
            self._tables[key] = read_table(source, reading)
            self._cells += _cells(self._tables[key])
        self._tables.move_to_end(key)
        while len(self._tables) > MAX_TABLES_KEPT or (self._cells > MAX_CELLS_KEPT and len(self._tables) > 1):
            self._cells -= _cells(self._tables.popitem(last=False)[1])
        return self._tables[key]


def _cells(table: Table) -> int:
    return len(table) * len(table.columns)


def _identity(source: Any) -> Hashable | None:
    """What tells this source from any other, or None for one that can change unseen, such as a data frame."""
    try:
        if isinstance(source, str | Path):
            status = Path(source).stat()
            return str(source), status.st_ino, status.st_size, status.st_mtime_ns
        return json.dumps(source) if isinstance(source, dict) else None
    except (OSError, TypeError, ValueError):
        return None


class Cases:
    """Makes a case of each record. `source` and `caption` serve the records that have none of their own."""

    def __init__(
        self,
        source: Any = None,
        *,
        caption: str | None = None,
        reading: ReadOptions | None = None,
        meanings: Mapping[str, str] | None = None,
        tolerance: float = DEFAULT_TOLERANCE,
    ) -> None:
        self._tables = TableCache()
        self._reading = reading
        self.source = None if source is None else self._tables.get(source, reading)
        self._caption = caption
        self._meanings = dict(meanings or {})
        self._tolerance = checked_tolerance(tolerance)

    def table(self, record: Record) -> Table:
        if (own := record.table) is not None:
            return self._tables.get(own, self._reading)
        if self.source is None:
            raise FactcheckError("the record has no `table`, and none was given as an argument")
        return self.source

    def __call__(self, record: Record) -> Case:
        statement, table = record.statement, self.table(record)
        caption = next(text for text in (record.caption, self._caption, table.caption) if text is not None)
        return Case(table, statement, caption, self._meanings, self._tolerance)


def checked_tolerance(tolerance: float) -> float:
    if not 0 <= tolerance < 1:
        raise FactcheckError(f"the tolerance is a share below 1, such as 0.05 for 5%, not {tolerance:g}")
    return tolerance
