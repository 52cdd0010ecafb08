"""Decide what a column holds, and read its distinct texts as numbers."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import nan

import numpy as np
from numpy.typing import NDArray

from factcheck.tables import words
from factcheck.tables.dates import parse_date, parse_duration
from factcheck.tables.numbers import is_currency, parse_number
from factcheck.tables.options import DateOrder, Decimal, ReadOptions
from factcheck.tables.table import Column, Kind

_DIGIT = re.compile(r"\d")
_SEASON = re.compile(r"\d\d(\d\d)[-/](\d\d)")
_SHORT_TRIPLE = re.compile(r"\d\d?(?:[-.]| / )\d\d?(?:[-.]| / )\d\d")
_STRAYS = 0.2  # the share of cells that may hold digits in another form, in a column that is not text


@dataclass(frozen=True)
class Parsed:
    kind: Kind
    numbers: Sequence[float]
    unit: str = ""
    doubt: str | None = None


def build_column(name: str, values: Sequence[str], codes: NDArray[np.integer], options: ReadOptions) -> Column:
    lowered = [value.lower() for value in values]
    missing = [low in words.BLANK or low in words.BLANK_AMONG_NUMBERS or low == "nat" for low in lowered]
    counts = np.bincount(codes, minlength=len(values)).tolist()
    weights = [0 if gone else count for gone, count in zip(missing, counts, strict=True)]
    parsed = _parse(name, values, weights, options) if any(weights) else None
    if parsed is None:
        coded = sum(value.isupper() and len(value) <= 5 for value in values) > max(1, 0.8 * len(values))
        missing = [
            low in words.BLANK or (value in words.BLANK_AS_WRITTEN and not (coded and value == "NA"))
            for value, low in zip(values, lowered, strict=True)
        ]
        parsed = Parsed("text", [nan] * len(values))
    blank, numbers = np.array(missing, dtype=bool)[codes], np.array(parsed.numbers, dtype=float)[codes]
    return Column(name, parsed.kind, values, codes, blank, numbers, parsed.doubt, parsed.unit)


def _parse(name: str, values: Sequence[str], weights: list[int], options: ReadOptions) -> Parsed | None:
    if all(value.lower() in words.BOOLEANS for value, weight in zip(values, weights, strict=True) if weight):
        return Parsed("boolean", [words.BOOLEANS.get(value.lower(), nan) for value in values])

    def read(parse: Callable[[str], float | None]) -> list[float] | None:
        numbers, total, unread, strays = [], sum(weights), 0, 0
        for value, weight in zip(values, weights, strict=True):
            number = parse(value) if weight else nan
            if number is None:
                unread += weight
                strays += weight if _DIGIT.search(value) else 0
                if unread * 2 >= total or strays > _STRAYS * total:
                    return None
            numbers.append(nan if number is None else number)
        return numbers

    if any(":" in value or "h" in value for value in values) and any(map(parse_duration, values)):
        if seconds := read(lambda text: float(text) if re.fullmatch(r"\d+\.\d+", text) else parse_duration(text)):
            return Parsed("duration", seconds)
    orders: tuple[DateOrder, ...] = (options.date_order,) if options.date_order else ("mdy", "dmy")
    if not all(value.isdigit() for value in values):
        found = [dates for order in orders if (dates := read(lambda text: parse_date(text, order)))]
        seasons = all((m := _SEASON.fullmatch(v)) and (int(m[1]) + 1) % 100 == int(m[2]) for v in values)
        if found and not seasons:
            return Parsed("date", min(found, key=lambda dates: sum(date != date for date in dates)))
    decimals: tuple[Decimal, ...] = (options.decimal,) if options.decimal else ("point", "comma")
    for decimal in decimals:
        units: Counter[str] = Counter()

        def number(text: str) -> float | None:
            if found := parse_number(text, decimal):
                units[found.unit.removesuffix("s") or found.unit] += 1
                return found.value
            return None

        if numbers := read(number):
            del units[""]
            if len(units) > 1 and sum(u not in words.UNITS and not is_currency(u) for u in units) > 1:
                return None
            unit = units.most_common(1)[0][0] if units else ""
            return Parsed("percent" if unit == "%" else "money" if is_currency(unit) else "number", numbers, unit)
    return None
