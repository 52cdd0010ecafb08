"""Fills a sketch's columns with random values."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import date
from itertools import product
from random import Random

import numpy as np

from factcheck.training.sketches.formulas import evaluate, names_in, parsed
from factcheck.training.sketches.sketch import ColumnSketch, Sketch

_NUMBER = r"([$£€]?)(-?[\d,]*\d(?:\.(\d+))?)(%?)"
_RANGE = re.compile(rf"{_NUMBER}\.\.{_NUMBER}")
_DATES = re.compile(r"(\d{4}-\d\d(?:-\d\d)?)\.\.(\d{4}-\d\d(?:-\d\d)?)")
_LIKE = re.compile(r"([a-z]+) \* ([\d.]+?)\.\.([\d.]+)")
_MAX_ROWS = 400
_SPOKEN_DAYS = ("{0:%B} {0.day}, {0.year}", "{0.day} {0:%B} {0.year}", "{0:%b} {0.day}, {0.year}")


@dataclass
class Invented:
    """A column. One with `said` has labels or times; the others have amounts."""

    values: np.ndarray
    cell: Callable[[float], str]
    said: Callable[[float, Random], str] | None = None
    is_ordered: bool = True
    decimals: int = 0
    parts: dict[str, "Invented"] = field(default_factory=dict)  # of a date, by the suffix of their names


class InventedTable:
    def __init__(self, sketch: Sketch, style: int, rng: Random) -> None:
        self._rng, self._random = rng, np.random.default_rng(rng.getrandbits(32))
        self._texts: dict[str, int] = {}
        self.headers = {column.name: column.header(style) for column in sketch.columns}
        self.columns = {column.name: self._domain(column) for column in sketch.columns if column.is_key}
        keys = list(self.columns.values())
        grid = np.array(list(product(*(key.values for key in keys)))) if keys else np.zeros((sketch.rows, 0))
        if len(grid) > _MAX_ROWS or len(self.headers) < len(sketch.columns):
            raise ValueError(f"a table may have at most {_MAX_ROWS} rows, and no two columns of one name")
        for key, values in zip(keys, grid.T, strict=True):
            key.values = values
        # Rows with one value of the first key share their labels, and their amounts drift from row to row.
        is_series = len(keys) == 1 and keys[0].is_ordered
        subjects = grid[:, 0] if len(keys) > 1 else np.arange(len(grid))
        self._subjects = np.unique(subjects, return_inverse=True)[1]
        self._series = np.zeros(len(grid), int) if is_series else self._subjects
        for column in sketch.columns:
            if not column.is_key:
                self.columns[column.name] = self._filled(column)
        for name, dates in list(self.columns.items()):
            for suffix, part in dates.parts.items():
                part.values = dates.values // {"y": 10_000, "m": 100}[suffix]
                self.columns.setdefault(name + suffix, part)
        self.names = {name: column.values for name, column in self.columns.items()} | self._texts

    def header_of(self, name: str) -> str:
        return self.headers.get(name) or self.headers[name[:-1]]

    def rows(self) -> list[list[str]]:
        cells = (map(self.columns[name].cell, self.columns[name].values) for name in self.headers)
        return [list(self.headers.values()), *map(list, zip(*cells, strict=True))]

    def _domain(self, column: ColumnSketch) -> Invented:
        """Each label or time once."""
        if span := _DATES.fullmatch(column.content):
            return _dates(span[1], span[2], self._rng)
        if span := re.fullmatch(r"(\d+)\.\.(\d+)", column.content):
            return Invented(np.arange(int(span[1]), int(span[2]) + 1.0), "{:.0f}".format, lambda n, _: f"{n:.0f}")
        labels = {
            float(self._texts.setdefault(repr(text), len(self._texts))): (text, others)
            for text, others in labels_of(column.content).items()
        }
        return Invented(np.array(list(labels)), lambda n: labels[n][0], lambda n, rng: rng.choice(labels[n][1]), False)

    def _filled(self, column: ColumnSketch) -> Invented:
        content = column.content
        if ";" in content or re.fullmatch(r"(1[5-9]|20)\d\d(-[\d-]+)?\.\.(19|20)\d\d(-[\d-]+)?", content):
            made = self._domain(column)
            weights = self._random.dirichlet(np.full(len(made.values), 4))
            made.values = self._random.choice(made.values, self._subjects.max() + 1, p=weights)[self._subjects]
            return made
        if span := _RANGE.fullmatch(content):
            low, high = (float(span[at].replace(",", "")) for at in (2, 6))
            decimals = max(len(span[at] or "") for at in (3, 7))
            form = f"{span[1] or span[5]}{{:{',' * (',' in content)}.{decimals}f}}{span[8]}"
            shares = self._shares() ** (2 if high > 20 * low >= 0 else 1)
            return Invented((low + shares * (high - low)).round(decimals) + 0, form.format, decimals=decimals)
        like = _LIKE.fullmatch(content)
        formula = parsed(like[1] if like else content)
        values = evaluate(formula, {name: made.values for name, made in self.columns.items()})
        if like:
            values = values * self._random.uniform(float(like[2]), float(like[3]), len(values))
        model = self.columns[min(names_in(formula) & self.columns.keys())]
        cell, decimals = ("{:.2f}".format, 2) if "/" in content else (model.cell, model.decimals)
        return Invented(np.nan_to_num(values, posinf=0, neginf=0).round(decimals) + 0, cell, decimals=decimals)

    def _shares(self) -> np.ndarray:
        """Where in its range each row's amount lies."""
        shares = self._random.random(len(self._series))
        for series in np.flatnonzero(np.bincount(self._series) > 1):
            rows = self._series == series
            walk = self._random.normal(self._rng.choice([-2, 0, 0, 0, 2, 2]), 1, rows.sum()).cumsum()
            reach = 1 if rows.all() else 0.35
            shares[rows] = (1 - reach) * self._rng.random() + reach * (walk - walk.min()) / np.ptp(walk)
        return shares


def labels_of(content: str) -> dict[str, list[str]]:
    """Each cell's text, with what sentences call it."""
    entries = (entry.strip().partition(" ~ ") for entry in content.split(";"))
    return {text: (others or text).split(" / ") for text, _, others in entries}


def _dates(first: str, last: str, rng: Random) -> Invented:
    """Days, or months if the ends name no day. A date is the number YYYYMMDD."""

    def day(number: float) -> date:
        return date(int(number) // 10_000, int(number) // 100 % 100, int(number) % 100)

    def month(number: float, _: Random) -> str:
        return f"{day(number * 100 + 1):%B %Y}"

    days = np.arange(np.datetime64(first), np.datetime64(last) + 1).astype("datetime64[D]").tolist()
    values = np.array([float(f"{each:%Y%m%d}") for each in days])
    parts = {"y": Invented(values, str, lambda n, _: f"{n:.0f}"), "m": Invented(values, str, month)}
    if len(first) < len("2000-01-01"):
        form = rng.choice(["%Y-%m", "%Y-%m-%d", "%b %Y"])
        return Invented(values, lambda n: day(n).strftime(form), lambda n, r: month(n // 100, r), parts=parts)
    return Invented(values, lambda n: str(day(n)), lambda n, r: r.choice(_SPOKEN_DAYS).format(day(n)), parts=parts)
