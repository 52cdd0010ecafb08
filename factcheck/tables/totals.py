"""Find the rows that sum up the others."""

import re
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from factcheck.tables import words
from factcheck.tables.table import Column

Mask = NDArray[np.bool_]

_LABEL_COLUMNS = 4  # a label stands in one of the first columns
_EDGE = 3  # rows at the foot of a table where summaries gather
_EXACT = words.TOTALS | words.SUMMARIES | words.WHOLES
_HINT = re.compile("|".join(sorted(map(re.escape, _EXACT))))
_PHRASE = re.compile(r"(?:(?:grand |sub-?)?totals?|all)\b.{1,40}|.{1,40}\b(?:sub)?totals?\)?")


def find_totals(columns: Sequence[Column], rows: int) -> Mask:
    totals = np.zeros(rows, dtype=bool)
    if rows < 3:
        return totals
    measures = [column.numbers for column in columns if column.kind in ("number", "money", "percent")]
    for column in columns[:_LABEL_COLUMNS]:
        phrases = np.zeros(rows, dtype=bool)
        for code, label in _labels(column):
            marked = column.codes == code
            if _is_summary(label, marked, column, columns, measures):
                totals |= marked
            elif label not in _EXACT:
                phrases |= marked
        if phrases.any() and _adds_up(phrases & ~totals, ~phrases & ~totals, measures, 0.001):
            totals |= phrases
    if not totals.any() and measures:
        for row in (rows - 1, 0):
            if _sums_the_rest(row, columns, measures):
                totals[row] = True
                break
    return totals if not totals.all() else ~totals


def _labels(column: Column) -> list[tuple[int, str]]:
    """The column's texts that could name a totals row, with their codes."""
    codes: Sequence[int] = range(len(column.values))
    if column.kind != "text":
        codes = np.unique(column.codes[np.isnan(column.numbers)]).tolist()
    lowered = ((code, column.values[code].lower()) for code in codes)
    hinted = ((code, text.strip(" :*.")) for code, text in lowered if _HINT.search(text))
    return [(code, text) for code, text in hinted if text in _EXACT or _PHRASE.fullmatch(text)][:100]


def _is_summary(
    label: str, marked: Mask, column: Column, columns: Sequence[Column], measures: list[NDArray[np.float64]]
) -> bool:
    """A label alone is not enough: Total is also a company, and World a section of a newspaper."""
    places = np.flatnonzero(marked)
    row = int(places[-1])
    if column.kind != "text":
        return True
    if _adds_up(marked, ~marked, measures, 0.02 if label in _EXACT else 0.001):
        return True
    at_edge = len(places) == 1 and (row == 0 or row >= len(marked) - _EDGE)
    others = [other for other in columns if other.kind in ("text", "date") and other is not column]
    bare = all(other.blank[row] or other.text(row).lower().startswith(label[:3]) for other in others)
    if label in words.TOTALS or label in words.SUMMARIES:
        if label in words.TOTALS and (len(places) > 1 or row == len(marked) - 1) and _dominates(marked, measures):
            return True
        return bare and (at_edge or bool(others)) and (label in words.TOTALS or _is_unique(column))
    if label in words.WHOLES:
        return not words.PLACE_HEADERS.isdisjoint(re.findall(r"[a-z]+", column.name.lower()))
    return at_edge and bare and "total" in label and _dominates(marked, measures) and bool(others)


def _is_unique(column: Column) -> bool:
    return len(column.values) == len(column.codes) and column.text(0).lower() not in words.SUMMARIES


def _dominates(marked: Mask, measures: list[NDArray[np.float64]]) -> bool:
    return any(np.fmax.reduce(numbers[marked]) > np.fmax.reduce(numbers[~marked], initial=0) for numbers in measures)


def _adds_up(marked: Mask, rest: Mask, measures: list[NDArray[np.float64]], slack: float) -> bool:
    for numbers in measures:
        whole, parts = np.nansum(numbers[marked]), np.nan_to_num(numbers[rest])
        if whole and np.count_nonzero(parts) >= 2 * marked.sum() and abs(whole - parts.sum()) <= slack * abs(whole):
            return True
    return False


def _sums_the_rest(row: int, columns: Sequence[Column], measures: list[NDArray[np.float64]]) -> bool:
    """With no label, the sums must be too exact to be chance."""
    matrix = np.array(measures)
    wholes = matrix[:, row]
    matches = (np.abs(np.nansum(matrix, axis=1) - 2 * wholes) <= 2e-5 * np.abs(wholes)) & (wholes != 0)
    if not matches.any():
        return False
    parts = np.count_nonzero(np.nan_to_num(matrix), axis=1) - 1
    unnamed = bool(columns[0].blank[row]) and columns[0].blank.sum() == 1
    if unnamed and (matches & (parts >= 2)).any():
        return True
    sums = np.unique(np.abs(wholes[matches & (parts >= 3)]))
    return 2 * matches.sum() >= np.count_nonzero(np.nan_to_num(wholes)) and np.log10(sums + 1).sum() >= 3.5
