"""Any source to a table."""

import csv
import io
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np

from factcheck.errors import FactcheckError
from factcheck.tables.infer import build_column
from factcheck.tables.options import ReadOptions
from factcheck.tables.table import Table
from factcheck.tables.totals import find_totals

__all__ = ["ReadOptions", "read_table"]


def read_table(source: Any, options: ReadOptions = ReadOptions()) -> Table:
    if isinstance(source, Mapping):
        rows = [["" if cell is None else str(cell) for cell in row] for row in [source["header"], *source["rows"]]]
        caption = source.get("caption", "")
    else:
        path = Path(source)
        try:
            text = path.read_text(encoding="utf-8-sig")
        except (OSError, UnicodeError) as error:
            raise FactcheckError(f"{path}: {error}") from error
        first = text.partition("\n")[0]
        delimiter = "#" if path.name.endswith(".html.csv") else max(",\t;#", key=first.count)
        quoting = csv.QUOTE_NONE if delimiter == "#" else csv.QUOTE_MINIMAL
        rows = [row for row in csv.reader(io.StringIO(text), delimiter=delimiter, quoting=quoting) if any(row)]
        caption = re.sub(r"[\W_]+", " ", path.stem).strip()
    if len(rows) < 2:
        raise FactcheckError("the table has no rows")
    header, *body = rows
    columns = []
    for place, name in enumerate(header):
        index: dict[str, int] = {}
        cells = (" ".join(row[place].split()) if place < len(row) else "" for row in body)
        codes = np.array([index.setdefault(cell, len(index)) for cell in cells], dtype=np.int32)
        columns.append(build_column(name.strip() or f"column {place + 1}", list(index), codes, options))
    return Table(tuple(columns), np.arange(1, len(body) + 1), find_totals(columns, len(body)), caption)
