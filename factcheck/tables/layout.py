"""Tell a grid's header and data from its title, its notes and any table below it."""

import re
from dataclasses import dataclass, field, replace
from statistics import median

from factcheck.errors import FactcheckError
from factcheck.tables import words
from factcheck.tables.grid import Grid, Row, clean
from factcheck.tables.header import has_row_names, header_depth, header_place, join_names
from factcheck.tables.options import ReadOptions
from factcheck.tables.rows import SAMPLE, column_forms, filled, first_text, form_of, is_empty, names_figures
from factcheck.tables.table import Aside, Role

_NEAR = 30  # how many rows from either end can be other than data
_NOTE = re.compile(rf"(?i)(?:{'|'.join(sorted(words.NOTE_OPENERS))})\b[^:]{{0,20}}:|[*†‡¹²³©]|# |```|[(\[]\w[)\]] ")


@dataclass
class Layout:
    names: list[str]
    above: list[Row]  # the data rows before the grid's middle: all of them, when it has none
    below: list[Row]
    header: Row  # as written, to know it when it comes again
    skip_rows: int
    header_rows: int
    aside: list[Aside] = field(default_factory=list)


def split_stacked(grid: Grid, options: ReadOptions) -> list[Grid]:
    """A blank row, perhaps a title, and then another header start another table."""
    if grid.exact or grid.middle is not None or options.skip_rows is not None or options.header_rows is not None:
        return [grid]
    rows, starts = grid.rows, [0]
    for gap in [place for place, row in enumerate(rows) if is_empty(row)]:
        header = next((place for place in range(gap + 1, min(gap + 5, len(rows))) if filled(rows[place]) > 1), None)
        if header is None or gap < starts[-1] + 2 or is_empty(rows[gap + 1]):
            continue
        first, names = header_place(rows[starts[-1] : starts[-1] + 2 * _NEAR]) + starts[-1], rows[header]
        if first + 1 >= gap or (header == gap + 1 and names == rows[first]):
            continue
        if names_figures(rows[header : header + 3]) and filled(names) >= filled(rows[header + 1]) - 1:
            starts.append(gap + 1)
    return [replace(grid, rows=rows[start:end]) for start, end in zip(starts, [*starts[1:], len(rows)], strict=True)]


def find_layout(grid: Grid, options: ReadOptions) -> Layout:
    rows = grid.rows
    skip, depth = options.skip_rows, options.header_rows
    if grid.exact:
        skip, depth = skip or 0, 1 if depth is None else depth
    if skip is None:
        skip = header_place(rows[: 2 * _NEAR])
    if depth is None:
        depth = header_depth([row for row in rows[skip : skip + _NEAR] if not is_empty(row)])
    start = skip + depth
    end = len(rows) if grid.exact else _notes_place(rows, max(start, grid.split))
    header = rows[start - 1] if depth and start <= len(rows) else []
    layout = Layout([], [], [], header, skip, depth, _aside("title", rows[:skip]))
    given = grid.exact and grid.typed
    for place in range(start, end):
        if (row := rows[place]) == header and len(row) > 1 and not given:
            layout.aside += _aside("repeated header", [row])
        elif given or not is_empty(row):
            (layout.below if grid.middle is not None and place >= grid.split else layout.above).append(row)
    layout.aside += _aside("note", rows[end:])
    layout.names = join_names(rows[skip:start], layout.above)
    if grid.delimiter and depth:
        _check_widths(layout)
    return layout


def _aside(role: Role, rows: list[Row]) -> list[Aside]:
    return [Aside(role, clean(" ".join(row))) for row in rows if not is_empty(row)]


def _could_be_note(row: Row, width: int) -> bool:
    """A note has one cell, unless commas split it or a label such as "Source:" has a cell of its own."""
    count, first = filled(row), first_text(row)
    if count == 0 or count == 1 < width:
        return True
    marked = _NOTE.match(first) and (count < width or first[0].isalpha())
    return bool(marked) and (first.endswith(":") or "number" not in map(form_of, row))


def _notes_place(rows: list[Row], start: int) -> int:
    """Where the notes begin. A row with only a name is data unless something marks it as a note."""
    width = max(map(filled, rows[start : start + _NEAR]), default=0)
    end = len(rows)
    while end > max(start + 1, len(rows) - _NEAR) and _could_be_note(rows[end - 1], width):
        end -= 1
    data = [row for row in rows[max(start, end - SAMPLE) : end] if row]
    for place in range(end, len(rows)):
        row, text = rows[place], first_text(rows[place])
        if (
            not text
            or _NOTE.match(text)
            or len(row) == 1 < min(map(len, data), default=0)
            or (0 in column_forms(data) and form_of(text) == "word" and row[0].strip())
            or (len(text.split()) >= 5 and len(text) > 2 * median([len(other[0]) for other in data] or [0]))
        ):
            return place
    return len(rows)


def _check_widths(layout: Layout) -> None:
    """A row longer than the header has lost its quotes, and its cells would land in the wrong columns."""
    width, rows = len(layout.names), layout.above + layout.below
    if has_row_names(rows, width):
        layout.names.insert(0, "")
        return
    for row in rows:
        if len(row) > width and not is_empty(row[width:]):
            raise FactcheckError(
                f"the row that starts {clean(row[0])[:30]!r} has {len(row)} cells and the header has {width}; "
                "put quotes around cells that hold the delimiter, or give --delimiter or --skip-rows"
            )
