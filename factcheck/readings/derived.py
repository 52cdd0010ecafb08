"""Measures worked out from others, row by row."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from factcheck.linking.measure import Measure, Numbers
from factcheck.linking.rowsets import indices
from factcheck.linking.sheet import Sheet
from factcheck.readings import wording


def gap(sheet: Sheet, a: Measure, b: Measure, relative_to: Measure | None = None) -> Measure:
    """`a` minus `b`, in their units or as a percentage of one of them."""
    name = f"{a.name} minus {b.name}" + (f", as a percentage of {relative_to.name}," if relative_to else "")
    base = relative_to.values if relative_to else None
    return sheet.remember(name, lambda: _difference(name, a.values - b.values, base, a, a.columns + b.columns, "gap"))


def quotient(sheet: Sheet, a: Measure, b: Measure) -> Measure:
    name = f"{a.name} divided by {b.name}"
    columns = a.columns + b.columns
    return sheet.remember(name, lambda: Measure(name, _divide(a.values, b.values), columns, "number", "quotient"))


def negated(sheet: Sheet, measure: Measure) -> Measure:
    name = f"the fall that {measure.name} shows"
    return sheet.remember(name, lambda: replace(measure, name=name, values=-measure.values, part="negated"))


def across(sheet: Sheet, function: str, measures: Sequence[Measure]) -> Measure:
    """Each row's sum, mean, least or greatest value over several columns, skipping blanks."""
    word = {"min": "least", "max": "greatest"}.get(function, function)
    name = f"the {word} of {wording.listed([measure.name for measure in measures])}"

    def work_out() -> Measure:
        stacked = np.ma.masked_invalid([measure.values for measure in measures])
        values = getattr(stacked, function)(0).filled(np.nan)
        columns, like = tuple(measure.columns[0] for measure in measures), measures[0]
        return Measure(name, values, columns, like.kind, f"{function} across", like.scale, like.unit)

    return sheet.remember((function, *measures), work_out)


def change(sheet: Sheet, measure: Measure, rising: bool, relative: bool) -> Measure | None:
    """The rise or the fall since the time before, within each row's own series."""
    before = sheet.remember("rows before", lambda: _rows_before(sheet))
    if before is None:
        return None
    direction = "rise" if rising else "fall"
    name = f"the {'percentage ' * relative}{direction} in {measure.name} since the time before"

    def work_out() -> Measure:
        earlier = np.where(before >= 0, measure.values[before], np.nan)
        values = measure.values - earlier if rising else earlier - measure.values
        return _difference(name, values, earlier if relative else None, measure, measure.columns, direction)

    return sheet.remember(name, work_out)


def _difference(
    name: str, values: Numbers, base: Numbers | None, like: Measure, columns: tuple[int, ...], part: str
) -> Measure:
    if base is None:
        return Measure(name, values.round(10), columns, "number", part, like.scale, like.unit)
    return Measure(name, 100 * _divide(values, abs(base)), columns, "percent", f"relative {part}", unit="%")


def _divide(a: Numbers, b: Numbers) -> Numbers:
    return a / np.where(b == 0, np.nan, b)


def _rows_before(sheet: Sheet) -> np.ndarray | None:
    """For each row, the row one step earlier in time, or -1. A text column may tell several series apart."""
    if not sheet.clock:
        return None
    rows = indices(sheet.body & sheet.clock.known)
    times = sheet.clock.values[rows]
    texts = sorted((c for c in sheet.columns if c.kind == "text"), key=lambda c: (len(c.values), c.name))
    for series in [np.zeros(len(rows)), *(c.codes[rows] for c in texts[:4] if 2 * len(c.values) <= len(rows) + 2)]:
        order = np.lexsort((times, series))
        same = series[order[1:]] == series[order[:-1]]
        if not (same & (times[order[1:]] == times[order[:-1]])).any():
            before = np.full(sheet.size, -1)
            before[rows[order[1:][same]]] = rows[order[:-1][same]]
            return before
    return None
