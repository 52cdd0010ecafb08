"""Any source to a table."""

import os
import re
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

from factcheck.errors import FactcheckError
from factcheck.tables.build import build_table
from factcheck.tables.formats import read_grids
from factcheck.tables.formats.records import read_records
from factcheck.tables.grid import Grid
from factcheck.tables.inline import inline_options, restore
from factcheck.tables.layout import find_layout, split_stacked
from factcheck.tables.limits import MAX_BYTES, check_bytes
from factcheck.tables.options import ReadOptions
from factcheck.tables.table import Aside, Table

__all__ = ["ReadOptions", "read_bytes", "read_table", "read_tables"]

STDIN = "-"
DEFAULTS = ReadOptions()

_UNNAMED = re.compile(r"(?i)(?:sheet|table|tabelle|feuil|hoja) ?\d*")


def read_table(source: Any, options: ReadOptions = DEFAULTS) -> Table:
    """Read a path, "-" for standard input, {"header": [...], "rows": [[...]]}, a list of records, or a data frame."""
    if isinstance(source, str | os.PathLike):
        with naming(source):
            family, grids = _grids(read_bytes(source), source, options)
            chosen = _choose(grids, options)
            others = tuple(Aside("other table", grid.name) for grid in grids if grid is not chosen)
            table = _build(chosen, family, source, options)
            return replace(table, aside=table.aside + others) if others else table
    if isinstance(source, Mapping) and "header" in source:
        written = inline_options(source, options)
        return restore(build_table(read_records(source, written), written), source, options)
    cells = ReadOptions(date_order=options.date_order)
    if isinstance(source, Mapping | list):
        return build_table(read_records(source, cells), cells)
    if hasattr(source, "iloc") or hasattr(source, "__arrow_c_stream__"):
        from factcheck.tables.formats.frames import read_frame

        return build_table(read_frame(source), cells)
    raise FactcheckError(f"a table must be a path, a data frame or a header with rows, not {type(source).__name__}")


def read_tables(source: str | Path, options: ReadOptions = DEFAULTS, data: bytes | None = None) -> list[Table]:
    """Every table in a file, which may be none; or the one that `options.sheet` names, if the file has several."""
    with naming(source):
        family, grids = _grids(read_bytes(source) if data is None else data, source, options)
        if options.sheet and len(grids) > 1:
            grids = [_choose(grids, options)]
        return [_build(grid, family, source, options) for grid in grids if _has_data(grid)]


def read_bytes(source: str | os.PathLike[str], limit: int = MAX_BYTES) -> bytes:
    piped = str(source) == STDIN
    try:
        with open(sys.stdin.fileno() if piped else source, "rb", closefd=not piped) as file:  # noqa: PTH123
            size = os.fstat(file.fileno()).st_size
            check_bytes(size, limit=limit)
            data = file.read() if size else file.read(limit + 1)
    except (OSError, ValueError) as error:
        raise FactcheckError(getattr(error, "strerror", None) or "not a valid path") from None
    check_bytes(len(data), limit=limit)
    return data


@contextmanager
def naming(source: object) -> Iterator[None]:
    """Start any error with the name of the file."""
    try:
        yield
    except FactcheckError as error:
        raise FactcheckError(f"{'standard input' if str(source) == STDIN else source}: {error}") from None


def _grids(data: bytes, source: Any, options: ReadOptions) -> tuple[str, list[Grid]]:
    family, found = read_grids(data, Path(source).suffix[1:], options)
    grids = [part for grid in found for part in split_stacked(grid, options)]
    if len(grids) > 1:
        names = [grid.name for grid in grids]
        for place, name in enumerate(names):
            if not name or name in names[:place]:
                grids[place] = replace(grids[place], name=f"{name} table {place + 1}".lstrip())
    return family, grids


def _has_data(grid: Grid) -> bool:
    return grid.middle is not None or sum(any(map(str.strip, row)) for row in grid.rows[:1000]) > 1


def _choose(grids: list[Grid], options: ReadOptions) -> Grid:
    """The one asked for, or the first real table, unless another one could as well be meant."""
    if not grids:
        raise FactcheckError("the file holds no table")
    listed = ", ".join(repr(grid.name) for grid in grids[:20])
    if options.sheet is not None and (len(grids) > 1 or grids[0].name):
        wanted = str(options.sheet).strip().casefold()
        named = [grid for grid in grids if grid.name.strip().casefold() == wanted]
        if not (named := named or [grid for place, grid in enumerate(grids, 1) if str(place) == wanted]):
            raise FactcheckError(f"there is no sheet or table {options.sheet!r}, only {listed}")
        return named[0]
    if len(grids) == 1:
        return grids[0]
    headers = [(grid, _header(grid, options)) for grid in grids if _has_data(grid)]
    (first, header), *others = (
        [(grid, names) for grid, names in headers if len(names) > 1] or headers or [(grids[0], set())]
    )
    if any(len(header & names) > len(header) / 2 for _, names in others):
        raise FactcheckError(f"several tables have the same columns; choose with --sheet from {listed}")
    return first


def _header(grid: Grid, options: ReadOptions) -> set[str]:
    return {name.casefold() for name in find_layout(replace(grid, rows=grid.rows[:100]), options).names if name}


def _build(grid: Grid, family: str, source: Any, options: ReadOptions) -> Table:
    if family == "parquet":
        options = ReadOptions(date_order=options.date_order)
    file_name = "" if str(source) == STDIN else Path(source).stem
    caption = f"{file_name} {'' if _UNNAMED.fullmatch(grid.name) else grid.name}"
    table = build_table(grid, options, re.sub(r"[\s_.-]+", " ", caption).strip())
    return replace(table, read_as=replace(table.read_as, format=family))
