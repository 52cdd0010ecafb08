"""Tell a grid's header and data from its title, its notes and any table below it."""

import re
from collections import Counter
from dataclasses import dataclass, field, replace
from itertools import zip_longest
from statistics import median

from factcheck.errors import FactcheckError
from factcheck.tables import words
from factcheck.tables.dates import parse_date, parse_duration
from factcheck.tables.grid import Grid, Row, clean
from factcheck.tables.numbers import is_year, parse_number
from factcheck.tables.options import ReadOptions
from factcheck.tables.table import Aside, Role

_NEAR = 30  # how many rows from either end can be other than data
_SAMPLE = 12  # rows that show what a column holds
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
    for gap in [place for place, row in enumerate(rows) if _is_empty(row)]:
        header = next((place for place in range(gap + 1, min(gap + 5, len(rows))) if _filled(rows[place]) > 1), None)
        if header is None or gap < starts[-1] + 2 or _is_empty(rows[gap + 1]):
            continue
        first, names = _header_place(rows[starts[-1] : starts[-1] + 2 * _NEAR]) + starts[-1], rows[header]
        if first + 1 >= gap or (header == gap + 1 and names == rows[first]):
            continue
        if _names_figures(rows[header : header + 3]) and _filled(names) >= _filled(rows[header + 1]) - 1:
            starts.append(gap + 1)
    return [replace(grid, rows=rows[start:end]) for start, end in zip(starts, [*starts[1:], len(rows)], strict=True)]


def find_layout(grid: Grid, options: ReadOptions) -> Layout:
    rows = grid.rows
    skip, depth = options.skip_rows, options.header_rows
    if grid.exact:
        skip, depth = skip or 0, 1 if depth is None else depth
    if skip is None:
        skip = _header_place(rows[: 2 * _NEAR])
    if depth is None:
        depth = _header_depth([row for row in rows[skip : skip + _NEAR] if not _is_empty(row)])
    start = skip + depth
    end = len(rows) if grid.exact else _notes_place(rows, max(start, grid.split))
    header = rows[start - 1] if depth and start <= len(rows) else []
    layout = Layout([], [], [], header, skip, depth, _aside("title", rows[:skip]))
    given = grid.exact and grid.typed
    for place in range(start, end):
        if (row := rows[place]) == header and len(row) > 1 and not given:
            layout.aside += _aside("repeated header", [row])
        elif given or not _is_empty(row):
            (layout.below if grid.middle is not None and place >= grid.split else layout.above).append(row)
    layout.aside += _aside("note", rows[end:])
    layout.names = _join(rows[skip:start], layout.above)
    if grid.delimiter and depth:
        _check_widths(layout)
    return layout


def unique_names(names: list[str]) -> list[str]:
    taken: set[str] = set()
    unique = []
    for place, written in enumerate(names, 1):
        name, copy = written or f"column {place}", 1
        while name in taken:
            copy += 1
            name = f"{written or 'column'} ({copy})"
        taken.add(name)
        unique.append(name)
    return unique


def _is_empty(row: Row) -> bool:
    return not (row and row[0].strip()) and not "".join(row).strip()


def _filled(row: Row) -> int:
    return sum(bool(cell.strip()) for cell in row)


def _first(row: Row) -> str:
    return next((cell.strip() for cell in row if cell.strip()), "")


def _aside(role: Role, rows: list[Row]) -> list[Aside]:
    return [Aside(role, clean(" ".join(row))) for row in rows if not _is_empty(row)]


def _form(cell: str) -> str:
    cell = clean(cell)
    if cell.lower() in words.BLANK or cell.lower() in words.BLANK_AMONG_NUMBERS:
        return "blank"
    if is_year(cell):
        return "year"
    if not any(map(str.isdigit, cell)):
        return "word"
    if parse_date(cell) or parse_date(cell, "dmy"):
        return "date"
    return "number" if parse_number(cell) or parse_number(cell, "comma") or parse_duration(cell) else "word"


def _column_forms(rows: list[Row]) -> dict[int, str]:
    """The columns that hold figures, and of which form."""
    forms = {}
    for place, cells in enumerate(zip_longest(*rows[:_SAMPLE], fillvalue="")):
        counts = Counter(map(_form, cells))
        if counts["number"] + counts["year"] + counts["date"] > counts["word"]:
            forms[place] = "date" if counts["date"] > counts["number"] else "number" if counts["number"] else "year"
    return forms


def _header_place(rows: list[Row]) -> int:
    counts = [_filled(row) for row in rows]
    widest = max(counts, default=0)
    places = [place for place, count in enumerate(counts) if count]
    if widest <= 1:
        return next((place for place in places if not rows[place][0].startswith("```")), 0)
    for place, following in zip(places, places[1:], strict=False):
        row, count = rows[place], counts[place]
        remark = _first(row).endswith(":") or _first(row).startswith("# ")
        above_a_header = following > place + 1 and _names_figures(rows[following:])
        if count == widest and not (remark and count <= 2) and not above_a_header:
            return place
        later = next((other for other in places if other > place and counts[other] > max(count, widest // 2)), None)
        set_apart = later is not None and 0 in counts[place:later] and "number" not in map(_form, rows[later])
        if set_apart or above_a_header or (remark and count <= 2) or (count <= 2 and len(row) * 2 <= widest):
            continue
        margin = min(next(i for i, cell in enumerate(rows[other]) if cell.strip()) for other in places)
        alone = count == 1 and len(row) > margin and row[margin].strip()
        if not alone or (len(row) >= widest and counts[following] > 1 and _is_data(rows[following:])):
            return place
    return places[0]


def _names_figures(rows: list[Row]) -> bool:
    """Whether the first row has a word above each column of figures."""
    forms, cells = _column_forms(rows[1:4]), [_form(cell) for cell in rows[0]]
    return bool(forms) and all(cells[place : place + 1] == ["word"] for place in forms)


def _is_data(rows: list[Row]) -> bool:
    """Whether the first row has figures wherever the next rows do, and not a rising series such as ages or years."""
    forms = _column_forms(rows[1:])
    cells = {place: rows[0][place] for place in forms if place < len(rows[0]) and _form(rows[0][place]) != "blank"}
    if not cells or any(_form(cell) != forms[place] for place, cell in cells.items()):
        return False
    series = [number.value for cell in cells.values() if (number := parse_number(cell.strip()))]
    rising = series == sorted(set(series)) and all(value.is_integer() for value in series)
    return not (rising and (len(series) >= 3 or series == [0, 1]))


def _header_depth(rows: list[Row]) -> int:
    if len(rows) < 3:
        return 1
    if rows[0][0].strip() and "word" not in map(_form, rows[0][1:]) and _is_data(rows):
        return 0
    first, second = rows[:2]
    if all(cell.strip() in ("", "-", "---") for cell in second):
        return 2
    names = [cell.strip() for cell in first] + [""] * (len(second) - len(first))
    spans = any(
        left and right in ("", left) and under.strip()
        for left, right, under in zip(names, names[1:], second[1:], strict=False)
    )
    if not spans and any(_form(cell) == "number" for cell in second):
        return 1
    forms = _column_forms(rows[2:])
    if not forms:
        return 2 if spans and 2 * _filled(first) <= _filled(second) > 2 else 1
    under = [(form, _form(second[place])) for place, form in forms.items() if place < len(second)]
    if any(found in (form, "number") for form, found in under) or all(found == "blank" for _, found in under):
        return 1
    labels = [
        (name, cell.strip())
        for place, (name, cell) in enumerate(zip(names, second, strict=False))
        if place not in forms
    ]
    unlabelled = all(cell in ("", "-", name) or cell[0] in "([" or not name for name, cell in labels)
    return 2 if spans or (unlabelled and any(found == "word" for _, found in under)) else 1


def _join(rows: list[Row], data: list[Row]) -> list[str]:
    """Column names from the header's rows. A name in an upper row reaches over the blanks to its right."""
    if len(rows) == 1:
        return [clean(name) for name in rows[0]]
    names, reaching = [], [""] * len(rows)
    figures = _column_forms(data)
    for place, cells in enumerate(zip_longest(*rows, fillvalue="")):
        parts = ["" if cell.strip() in words.BLANK else clean(cell) for cell in cells]
        for level, part in enumerate(parts[:-1]):
            if part:
                reaching[level:] = [part if any(parts[level + 1 :]) else ""] + [""] * (len(rows) - level - 1)
            elif any(parts[level + 1 :]):
                parts[level] = reaching[level]
        stands_alone = place not in figures and parts[-1] and rows[-1].count(cells[-1]) == 1
        names.append(parts[-1] if stands_alone else " ".join(dict.fromkeys(filter(None, parts))))
    return names


def _could_be_note(row: Row, width: int) -> bool:
    """A note has one cell, unless commas split it or a label such as "Source:" has a cell of its own."""
    count, first = _filled(row), _first(row)
    if count == 0 or count == 1 < width:
        return True
    marked = _NOTE.match(first) and (count < width or first[0].isalpha())
    return bool(marked) and (first.endswith(":") or "number" not in map(_form, row))


def _notes_place(rows: list[Row], start: int) -> int:
    """Where the notes begin. A row with only a name is data unless something marks it as a note."""
    width = max(map(_filled, rows[start : start + _NEAR]), default=0)
    end = len(rows)
    while end > max(start + 1, len(rows) - _NEAR) and _could_be_note(rows[end - 1], width):
        end -= 1
    data = [row for row in rows[max(start, end - _SAMPLE) : end] if row]
    for place in range(end, len(rows)):
        row, text = rows[place], _first(rows[place])
        if (
            not text
            or _NOTE.match(text)
            or len(row) == 1 < min(map(len, data), default=0)
            or (0 in _column_forms(data) and _form(text) == "word" and row[0].strip())
            or (len(text.split()) >= 5 and len(text) > 2 * median([len(other[0]) for other in data] or [0]))
        ):
            return place
    return len(rows)


def _has_row_names(rows: list[Row], width: int) -> bool:
    """R and pandas may leave the first column out of the header. An unquoted 1,234 in every row looks much the same."""
    if (
        width < 2
        or len(rows) < 2
        or any(len(row) != width + 1 for row in rows)
        or not any(row[-1].strip() for row in rows)
    ):
        return False
    if any(
        all(re.fullmatch(r"\d{3}(\.\d+)?", row[place]) and len(row[place - 1]) <= 4 for row in rows)
        for place in range(2, width + 1)
    ):
        return False
    forms = _column_forms(rows)
    counted = all(row[0] == str(number) for number, row in enumerate(rows, 1))
    return (counted and 1 not in forms) or set(forms) == set(range(1, width + 1))


def _check_widths(layout: Layout) -> None:
    """A row longer than the header has lost its quotes, and its cells would land in the wrong columns."""
    width, rows = len(layout.names), layout.above + layout.below
    if _has_row_names(rows, width):
        layout.names.insert(0, "")
        return
    for row in rows:
        if len(row) > width and not _is_empty(row[width:]):
            raise FactcheckError(
                f"the row that starts {clean(row[0])[:30]!r} has {len(row)} cells and the header has {width}; "
                "put quotes around cells that hold the delimiter, or give --delimiter or --skip-rows"
            )
