"""The measures that a column offers, going by its kind, its header and the numbers inside its cells."""

import re
from collections.abc import Iterator

import numpy as np

from factcheck.language.cues import words_of
from factcheck.language.literals import SCALES, UNITS
from factcheck.language.tokens import spaced, stem, tokenize
from factcheck.linking.measure import Measure, Numbers
from factcheck.tables.table import Column

_NUMBER = re.compile(r"(?:^[-−] ?|(?<![^\W_][^\W\d_])(?<!\d))\d{1,15}(?:,\d{3}){0,5}(?:\.\d+)?")
_BRACKETED = re.compile(r"\( ?(\d{1,15}(?:\.\d+)?)[^\d()]*\)")
_LABEL = re.compile(r"[^\W\d_]+[ -]?\d+")  # "HB 399"
_SCORE = re.compile(r"\d ?[-–:] ?\d")
_ZEROS = re.compile(r"(?<![\d,.])(?:1,?|')?000s?\b")
_MAX_DISTINCT = 20_000  # a text column with more distinct cells than this is not searched for numbers
_USUAL = 0.6  # the share of cells that makes a pattern the column's own


def header_scale(name: str) -> float:
    """1e6 for "Sales (millions)" and "Sales ($M)"; 1 for "Deaths per million"."""
    words = [token.word for token in tokenize(spaced(name))]
    counted = words[: words.index("per")] if "per" in words else words
    scales = [SCALES[word] for word in counted if _is_scale(word, words)]
    return scales[0] if scales else 1000 if _ZEROS.search(name) and "per" not in words and "/" not in words else 1


def column_measures(index: int, column: Column) -> list[Measure]:
    if column.kind == "text":
        return list(_inside_cells(index, column)) if len(column.values) <= _MAX_DISTINCT else []
    words = [token.word for token in tokenize(spaced(column.name))]
    rate = "per" in words or "/" in words
    unit = next((word for word in reversed(words) if word in UNITS and not rate and not _is_scale(word, words)), "")
    if column.unit == "%" or column.kind == "money":
        unit = column.unit if len(column.unit) == 1 else ""
    elif stem(column.unit) in UNITS:
        unit = stem(column.unit)
    measure = Measure(column.name, column.numbers, (index,), column.kind, scale=header_scale(column.name), unit=unit)
    if column.kind == "number":
        measure.kind = _number_kind(measure, set(words))
    return [measure] if measure.known else []


def _is_scale(word: str, header: list[str]) -> bool:
    """A lone "m" is millions only of money; otherwise it is metres."""
    priced = not {"$", "usd", "eur", "gbp"}.isdisjoint(header)
    return SCALES.get(word, 0) >= 1000 and (len(word) > 1 or priced or (word == "k" and len(header) > 1))


def _number_kind(measure: Measure, words: set[str]) -> str:
    low, high = measure.extent
    if words & words_of("percent_header"):
        return "percent"
    if not measure.integral:
        return "number"
    named = any(word.endswith("year") for word in words) or words & words_of("time_header")
    if (low >= 1000 and high <= 2100 and named) or (low >= 1750 and high <= 2040):
        return "year"
    if words & words_of("identifier_header"):
        return "identifier"
    return "rank" if words & words_of("ranking_header") and low >= 0 else "number"


def _inside_cells(index: int, column: Column) -> Iterator[Measure]:
    """The 24 and 17 of "w 24 - 17", with their total and margin; the 20 of "smith (20)"."""
    found = [[_value(text) for text in _NUMBER.findall(cell)[:2]] for cell in column.values]
    enough = max(_USUAL * (len(column.blank) - np.count_nonzero(column.blank)), 2)
    if not any(found):
        return

    def per_row(numbers: list[float]) -> Numbers:
        return np.array(numbers, np.float64)[column.codes]

    def usual(values: Numbers) -> bool:
        return bool(np.count_nonzero(~np.isnan(values)) >= enough)

    first = per_row([numbers[0] if numbers else np.nan for numbers in found])
    if not usual(first):
        return
    second = per_row([numbers[1] if numbers[1:] else np.nan for numbers in found])
    leading = Measure(f"the {'first ' * usual(second)}number in {column.name}", first, (index,), "number", "first")
    if leading.integral and leading.extent.low >= 1750 and leading.extent.high <= 2040:
        leading.kind = "year"
    elif len(found) > 8 and all(_LABEL.fullmatch(cell) for cell in column.values) and len(found) > 0.8 * len(first):
        leading.kind = "identifier"
    yield leading
    if not usual(second) or leading.kind == "year":
        return
    bracketed = per_row([float(m[1]) if (m := _BRACKETED.search(cell)) else np.nan for cell in column.values])
    parts = {"bracketed": bracketed} if usual(bracketed) else {"second": second}
    for part, values in parts.items():
        yield Measure(f"the {part} number in {column.name}", values, (index,), "number", part)
    if "second" in parts and sum(bool(_SCORE.search(cell)) for cell in column.values) >= _USUAL * len(column.values):
        yield Measure(f"the total of {column.name}", first + second, (index,), "number", "total")
        yield Measure(f"the margin in {column.name}", abs(first - second), (index,), "number", "margin")


def _value(text: str) -> float:
    return float(text.replace(",", "").replace(" ", "").replace("−", "-"))
