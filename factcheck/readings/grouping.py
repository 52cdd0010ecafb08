"""Ways to put rows into groups."""

import re
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from factcheck.language.tokens import keys
from factcheck.linking.cell_index import MAX_INDEXED
from factcheck.linking.measure import Measure
from factcheck.linking.sheet import Sheet
from factcheck.readings import wording

_TRIMMINGS = re.compile(r"\(.*?\)|[\d.,:-]*\d[\d.,:-]*")


@dataclass(frozen=True, eq=False)
class Grouping:
    name: str
    codes: NDArray[np.intp]  # each row's group, or -1
    label: Callable[[int], str]
    columns: tuple[int, ...]


def by_text(sheet: Sheet, index: int, names_only: bool = False) -> Grouping:
    """Cells that differ only in case or punctuation group together; with `names_only`, also "Li (8)" and "Li (9)"."""

    def work_out() -> Grouping:
        column = sheet.columns[index]
        texts, groups = column.values, np.arange(len(column.values))
        if len(texts) <= MAX_INDEXED:
            texts = [_TRIMMINGS.sub("", text).strip() or text for text in texts] if names_only else texts
            first: dict[object, int] = {}
            groups = np.array([first.setdefault(keys(text) or text, at) for at, text in enumerate(texts)], np.intp)
        return Grouping(column.name, np.where(column.blank, -1, groups[column.codes]), texts.__getitem__, (index,))

    return sheet.remember(("by text", index, names_only), work_out)


def by_value(sheet: Sheet, measure: Measure, grain: str = "") -> Grouping:
    """Group by a measure's value or, for dates, by month, quarter, year or decade. Groups are in rising order."""

    def work_out() -> Grouping:
        values = measure.values
        if grain == "quarter":
            values = values // 10000 * 10000 + ((values // 100 % 100 - 1) // 3 * 3 + 1) * 100
        elif size := {"month": 100, "year": 10000, "decade": 100000}.get(grain):
            values = values // size * size
        distinct, codes = np.unique(values, return_inverse=True)
        name = f"{grain} of {measure.name}" if grain in ("month", "quarter", "year", "decade") else measure.name
        codes[np.isnan(values)] = -1
        return Grouping(name, codes, lambda code: wording.amount(distinct[code], measure), measure.columns)

    return sheet.remember(("by value", measure, grain), work_out)
