"""Decide what a column holds, and read its distinct texts as numbers."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from datetime import date, timedelta
from math import nan

import numpy as np
from numpy.typing import NDArray

from factcheck.tables import words
from factcheck.tables.dates import parse_date, parse_duration
from factcheck.tables.numbers import Number, is_currency, is_year, leading_number, parse_number
from factcheck.tables.options import DateOrder, Decimal, ReadOptions
from factcheck.tables.table import Kind

_STRAYS = 0.2  # the share of cells that may hold a figure in another form, in a column that is not text
_SERIAL_DAYS = range(20_000, 60_000)  # 1954 to 2064, as spreadsheets count days
_FIGURE = re.compile(r"(?i)^\W*+(?:[^\W\d]++\W*+){0,2}\d|^[-+]?(?:∞|inf|infinity)$")
_PLAIN = re.compile(r"(?:-?[0-9]{1,20}(?:\.(?![0-9]{3}\n)[0-9]+)?\n)*")  # the same number under either decimal mark
_T_CODES = re.compile(r"(?:[Tt]-?[0-9]+\n)+")  # T2 is a tied place only among plain ones
_SECONDS = re.compile(r"\d+\.\d+")
_SEASON = re.compile(r"\d\d(\d\d)[-/](\d\d)")
_TRIPLE = re.compile(r"\b\d\d? ?([-/.]) ?\d\d? ?\1 ?(\d\d|\d{4})(?!\d)")
_LIKE_A_SCORE = re.compile(r"(?!\d\d[-.]\d\d[-.])\d\d?[-.]\d\d?[-.]\d\d")


@dataclass(frozen=True)
class Parsed:
    """One way to read a column's distinct texts."""

    kind: Kind
    numbers: list[float] | NDArray[np.float64]
    unit: str = ""
    doubt: str | None = None
    decimal: Decimal | None = None  # set only where the other mark would read differently
    date_order: DateOrder | None = None  # likewise


def is_missing(text: str) -> bool:
    """Whether this stands for no value in a column that is not text."""
    text = text.lower()
    return text in words.BLANK or text in words.BLANK_AMONG_NUMBERS


def blank_texts(values: Sequence[str]) -> set[str]:
    """Which of a text column's values stand for no value. Among codes such as NO and ZA, NA is one more code."""
    blanks = {value for value in values if value.lower() in words.BLANK or value in words.BLANK_AS_WRITTEN}
    if "NA" in blanks:
        others = [value for value in values if value not in blanks]
        codes = [value for value in others if value.isalpha() and value.isupper() and 2 <= len(value) <= 5]
        if len(codes) > 0.6 * len(others):
            blanks.remove("NA")
    return blanks


def parse_column(name: str, values: Sequence[str], counts: Sequence[int], options: ReadOptions) -> list[Parsed]:
    """The ways to read a column, likeliest first: none if it is text, and several if its cells cannot tell."""
    cells = _Cells(values, [0 if is_missing(value) else count for value, count in zip(values, counts, strict=True)])
    present = cells.present
    if not present:
        return []
    if all(value.lower() in words.BOOLEANS for value in present):
        return [Parsed("boolean", [words.BOOLEANS.get(value.lower(), nan) for value in values])]
    lines = "\n".join(present) + "\n"
    if _T_CODES.fullmatch(lines):
        return []
    if _PLAIN.fullmatch(lines) and not (options.decimal == "comma" and "." in lines):
        numbers = [float(value) if weight else nan for value, weight in zip(values, cells.weights, strict=True)]
        return _counted_days(name, cells, numbers) or [
            Parsed("number", numbers, decimal="point" if "." in lines else None)
        ]
    found = _durations(cells) or _dates(name, cells, lines, options) or _numbers(cells, lines, options)
    return [replace(parsed, doubt=parsed.doubt or cells.stray(name, parsed)) for parsed in found]


class _Cells:
    def __init__(self, values: Sequence[str], weights: list[int]) -> None:
        self.values, self.weights = values, weights
        self.present = [value for value, weight in zip(values, weights, strict=True) if weight]

    def read(self, parse: Callable[[str], float | None], rescue: Callable[[str], float | None]) -> list[float] | None:
        """The numbers, if `parse` reads most of the cells. `rescue` may read some of the others."""
        numbers, total, unread, strays = [], sum(self.weights), 0, 0
        for value, weight in zip(self.values, self.weights, strict=True):
            number = parse(value) if weight else nan
            if number is None:
                unread += weight
                if unread * 2 >= total:
                    return None
                if (number := rescue(value)) is None and _FIGURE.search(value):
                    strays += weight
            numbers.append(nan if number is None else number)
        return numbers if strays <= _STRAYS * total else None

    def stray(self, name: str, parsed: Parsed) -> str | None:
        for value, weight, number in zip(self.values, self.weights, parsed.numbers, strict=True):
            if number != number and weight and _FIGURE.search(value):
                what = parsed.kind if parsed.kind in ("date", "duration") else "number"
                return f"{name} holds {value[:40]!r}, which is not one {what}; correct that cell"
        return None


def _fullest(found: list[Parsed]) -> list[Parsed]:
    """Those that read the most cells. If they all agree, the column shows nothing of how the table is written."""
    unread = [sum(number != number for number in parsed.numbers) for parsed in found]
    best = [parsed for parsed, count in zip(found, unread, strict=True) if count == min(unread)]
    if len(best) > 1 and all(parsed.numbers == best[0].numbers for parsed in best):
        return [replace(best[0], decimal=None, date_order=None)]
    return best


def _durations(cells: _Cells) -> list[Parsed]:
    def parse(text: str) -> float | None:
        return float(text) if len(text) < 20 and _SECONDS.fullmatch(text) else parse_duration(text)

    seconds = cells.read(parse, lambda text: None)
    return [Parsed("duration", seconds)] if seconds and any(map(parse_duration, cells.present)) else []


def _names_dates(name: str) -> bool:
    parts = re.findall(r"[A-Z]?[a-z]+|[A-Z]+", name)
    return any(part.lower() in words.DATE_HEADERS for part in parts[:1] + parts[-1:]) and "to" not in map(
        str.lower, parts
    )


def _counted_days(name: str, cells: _Cells, numbers: list[float]) -> list[Parsed]:
    """Dates written as 20240314, or as a spreadsheet's count of days, under a header that says they are dates."""
    if "date" not in name.lower() or not _names_dates(name):
        return []
    if all(len(value) == 8 and parse_date(f"{value[:4]}-{value[4:6]}-{value[6:]}") for value in cells.present):
        return [Parsed("date", numbers)]
    if all(int(float(value)) in _SERIAL_DAYS for value in cells.present):
        origin = date(1899, 12, 30)
        return [Parsed("date", [float(f"{origin + timedelta(days):%Y%m%d}") if days > 0 else nan for days in numbers])]
    return []


def _dates(name: str, cells: _Cells, lines: str, options: ReadOptions) -> list[Parsed]:
    def read(order: DateOrder) -> list[float] | None:
        return cells.read(lambda text: parse_date(text, order), lambda text: int(text) * 1e4 if is_year(text) else None)

    triple = _TRIPLE.search(lines)
    if not triple:
        seasons = (_SEASON.fullmatch(value) for value in cells.present)
        if all(season and (int(season[1]) + 1) % 100 == int(season[2]) for season in seasons):
            return []
        return [Parsed("date", dates)] if (dates := read("mdy")) else []
    mark, year = triple.groups()
    if not _names_dates(name) and any(map(_LIKE_A_SCORE.fullmatch, cells.present)):
        return []
    orders: list[DateOrder] = ["dmy", "mdy"] if mark == "." else ["mdy", "dmy"]
    if options.date_order and (len(year) == 2 or options.date_order != "ymd"):
        orders = [options.date_order]
    elif mark == "-" and len(year) == 2:
        orders.append("ymd")
    found = _fullest([Parsed("date", dates, date_order=order) for order in orders if (dates := read(order))])
    if mark == ".":  # those who write dates with points put the day first
        return found[:1]
    return [parsed for parsed in found if _is_monthly(parsed, found)] or found


def _is_monthly(parsed: Parsed, ways: list[Parsed]) -> bool:
    """The first of many months, and not the days of a single month when read another way."""
    dates = {number for number in parsed.numbers if number > 0}
    months = min(len({number // 100 for number in way.numbers if number > 0}) for way in ways)
    return len(dates) >= 12 and months > 1 and all(number % 100 == 1 for number in dates)


def _numbers(cells: _Cells, lines: str, options: ReadOptions) -> list[Parsed]:
    marks: list[Decimal] = [options.decimal] if options.decimal else ["point", "comma"]
    if "," not in lines and "." not in lines:
        return [replace(parsed, decimal=None) for parsed in _numbers_with(cells, marks[0])]
    found = [parsed for mark in marks for parsed in _numbers_with(cells, mark)]
    best = _fullest(found)
    if len(best) > 1 and any(number != number for number in best[0].numbers) and _mixes_marks(*best):
        return [replace(best[0], decimal=None)]
    return best


def _mixes_marks(point: Parsed, comma: Parsed) -> bool:
    return any((one != one) != (other != other) for one, other in zip(point.numbers, comma.numbers, strict=True))


def _numbers_with(cells: _Cells, decimal: Decimal) -> list[Parsed]:
    units: Counter[str] = Counter()

    def value(number: Number | None) -> float | None:
        if not number:
            return None
        units[number.unit[:-1] if len(number.unit) > 2 and number.unit[-1] == "s" else number.unit] += 1
        return number.value

    numbers = cells.read(
        lambda text: value(parse_number(text, decimal)), lambda text: value(leading_number(text, decimal))
    )
    del units[""]
    if not numbers or sum(unit not in words.UNITS and unit != "%" and not is_currency(unit) for unit in units) > 1:
        return []
    unit, *others = [unit for unit, _ in units.most_common()] or [""]
    if unit == "m" and any(value.lower().endswith(("k", "b", "bn")) for value in cells.present):
        others.append("k or bn")
    kind: Kind = "percent" if unit == "%" else "money" if is_currency(unit) else "number"
    doubt = f"the cells mix {unit} and {others[0]}; write them in one unit" if others else None
    return [Parsed(kind, numbers, unit, doubt, decimal)]
