"""Find the rows that sum up the others."""

import re
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from factcheck.tables import words
from factcheck.tables.table import Column

Mask = NDArray[np.bool_]
Numbers = NDArray[np.float64]

_LABEL_COLUMNS = 4  # a label stands in one of the first columns
_EDGE = 3  # rows at the foot of a table where summaries gather
_GROUP = 20  # the most categories that a recurring total is taken to sum up
_COUNTRIES = range(20, 400)  # distinct names in a list of countries
_REGION = re.compile(words.WORLD_REGIONS)
_EXACT = words.TOTALS | words.SUMMARIES | words.WHOLES
_HINT = re.compile("|".join(sorted(_EXACT)))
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
        totals |= _world_regions(column)
    if not totals.any() and measures:
        for row in (rows - 1, 0):
            if _sums_the_rest(row, columns, measures):
                totals[row] = True
                break
    return totals if not totals.all() else ~totals


def _world_regions(column: Column) -> Mask:
    """Statistics offices list continents and income groups among the countries that they are made of."""
    regions = np.zeros(len(column.values), dtype=bool)
    if len(regions) in _COUNTRIES and _header_words(column) & words.COUNTRY_HEADERS:
        regions[:] = [bool(_REGION.fullmatch(value.lower())) for value in column.values]
    return regions[column.codes] & (3 * regions.sum() < len(regions))


def _header_words(column: Column) -> set[str]:
    return set(re.findall(r"[a-z]+", column.name.lower()))


def _labels(column: Column) -> list[tuple[int, str]]:
    """The column's texts that could name a totals row, with their codes."""
    codes: Sequence[int] = range(len(column.values))
    if column.kind == "text" and hasattr(column.values, "matching"):
        codes = column.values.matching(_HINT.pattern)
    elif column.kind != "text":
        codes = np.unique(column.codes[np.isnan(column.numbers)]).tolist()
    lowered = ((code, column.values[code].lower()) for code in codes)
    hinted = ((code, text.strip(" :*.")) for code, text in lowered if _HINT.search(text))
    return [(code, text) for code, text in hinted if text in _EXACT or _PHRASE.fullmatch(text)][:100]


def _is_summary(label: str, marked: Mask, column: Column, columns: Sequence[Column], measures: list[Numbers]) -> bool:
    """A label alone is not enough: Total is also a company, and World a section of a newspaper."""
    if column.kind != "text" or _adds_up(marked, ~marked, measures, 0.01 if label in _EXACT else 0.001):
        return True
    header = _header_words(column)
    if label in words.WHOLES and header & words.PLACE_HEADERS:
        return True
    places = np.flatnonzero(marked)
    row = int(places[-1])
    at_edge = len(places) == 1 and (row == 0 or row >= len(marked) - _EDGE)
    others = [other for other in columns if other.kind in ("text", "date") and other is not column]
    bare = all(other.blank[row] or other.text(row).lower().startswith((label[:3], "all ")) for other in others)
    if label in words.TOTALS:
        is_category = not header & words.NAME_HEADERS
        return (at_edge and bare) or (is_category and (_towers(marked, measures) or _one_a_group(marked, column)))
    if label in words.SUMMARIES:
        return at_edge and bare and (bool(others) or _is_summary_like(label, marked, measures))
    return at_edge and bare and _towers(marked, measures) and (label in _EXACT or "total" in label.split())


def _one_a_group(marked: Mask, column: Column) -> bool:
    """Whether the label recurs in step with a few others, as in Men, Women, Total for each year."""
    counts = np.bincount(column.codes)
    return 2 < len(counts) <= _GROUP and bool(marked.sum() > 1 and marked.sum() >= 0.9 * counts.max())


def _towers(marked: Mask, measures: list[Numbers]) -> bool:
    """Whether these rows stand well above the others in most columns, as sums do."""
    above = [np.fmax.reduce(each[marked]) > 1.5 * np.fmax.reduce(each[~marked], initial=0) for each in measures]
    return 2 * sum(above) > len(above)


def _is_summary_like(label: str, marked: Mask, measures: list[Numbers]) -> bool:
    """Average is also a rating, between Good and Poor. The average of the rows comes last, or equals their mean."""
    if label not in ("average", "mean", "avg"):
        return True
    ratios = (
        np.nansum(each[marked]) * np.count_nonzero(~np.isnan(each[~marked])) / (np.nansum(each[~marked]) or 1)
        for each in measures
    )
    return bool(marked[-1]) or any(abs(ratio - 1) < 0.02 for ratio in ratios)


def _adds_up(marked: Mask, rest: Mask, measures: list[Numbers], slack: float) -> bool:
    for numbers in measures:
        whole, parts = np.nansum(numbers[marked]), np.nan_to_num(numbers[rest])
        if whole and np.count_nonzero(parts) >= 2 * marked.sum() and abs(whole - parts.sum()) <= slack * abs(whole):
            return True
    return False


def _sums_the_rest(row: int, columns: Sequence[Column], measures: list[Numbers]) -> bool:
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
