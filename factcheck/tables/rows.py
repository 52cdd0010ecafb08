"""What rows of cells look like, before any column has a type."""

from collections import Counter
from itertools import zip_longest

from factcheck.tables import words
from factcheck.tables.dates import parse_date, parse_duration
from factcheck.tables.grid import Row, clean
from factcheck.tables.numbers import is_year, parse_number

SAMPLE = 12  # rows that show what a column holds


def is_empty(row: Row) -> bool:
    return not (row and row[0].strip()) and not "".join(row).strip()


def filled(row: Row) -> int:
    return sum(bool(cell.strip()) for cell in row)


def first_text(row: Row) -> str:
    return next((cell.strip() for cell in row if cell.strip()), "")


def form_of(cell: str) -> str:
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


def column_forms(rows: list[Row]) -> dict[int, str]:
    """The columns that hold figures, and of which form."""
    forms = {}
    for place, cells in enumerate(zip_longest(*rows[:SAMPLE], fillvalue="")):
        counts = Counter(map(form_of, cells))
        if counts["number"] + counts["year"] + counts["date"] > counts["word"]:
            forms[place] = "date" if counts["date"] > counts["number"] else "number" if counts["number"] else "year"
    return forms


def names_figures(rows: list[Row]) -> bool:
    """Whether the first row has a word above each column of figures."""
    forms, cells = column_forms(rows[1:4]), [form_of(cell) for cell in rows[0]]
    return bool(forms) and all(cells[place : place + 1] == ["word"] for place in forms)
