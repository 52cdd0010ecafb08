"""Columns of many rows, in Arrow arrays.

The rules of `infer` still decide everything. They are shown one cell of each pattern, such as $1,111.11, and what they
make of it is applied to the pattern's other cells at once.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import ArrayLike, NDArray

from factcheck.tables import words
from factcheck.tables.grid import Row, clean, is_tidy
from factcheck.tables.infer import Parsed, blank_texts, parse_column
from factcheck.tables.numbers import leading_number, parse_number
from factcheck.tables.options import Decimal, ReadOptions

_SAMPLE = 2_000
_BLANKS = sorted(words.BLANK | words.BLANK_AMONG_NUMBERS)
_PATTERN_OF_BYTE = np.frombuffer(bytes.maketrans(b"023456789", b"111111111"), np.uint8)
_DECIMAL = re.compile(r"-?1+(?:\.1+)?(?:[eE][-+]?11?)?")


# Arrow's own conversions import pandas wherever it is installed, which takes longer than reading a million rows.
def to_arrow(texts: Sequence[str]) -> pa.Array:
    encoded = [text.encode(errors="ignore") for text in texts]
    return _from_bytes(np.cumsum([0, *map(len, encoded)]), np.frombuffer(b"".join(encoded), np.uint8))


def _from_bytes(offsets: NDArray[np.integer], data: NDArray[np.uint8]) -> pa.Array:
    return pa.LargeStringArray.from_buffers(
        len(offsets) - 1, pa.py_buffer(offsets.astype(np.int64, copy=False)), pa.py_buffer(data)
    )


def _to_bytes(array: pa.Array) -> tuple[NDArray[np.int64], NDArray[np.uint8]]:
    _, offsets, data = array.buffers()
    return np.frombuffer(offsets, np.int64)[array.offset :][: len(array) + 1], np.frombuffer(data or b"", np.uint8)


def _to_numpy(array: pa.Array) -> NDArray[Any]:
    return np.from_dlpack(array.cast(pa.uint8())).view(bool) if array.type == pa.bool_() else np.from_dlpack(array)


def _take(array: pa.Array, places: NDArray[np.integer]) -> pa.Array:
    return array.take(pa.Array.from_buffers(pa.int64(), len(places), [None, pa.py_buffer(places.astype(np.int64))]))


def _encode(array: pa.Array) -> tuple[pa.Array, NDArray[np.int32]]:
    encoded = array.dictionary_encode()
    return encoded.dictionary, _to_numpy(encoded.indices)


class Texts(Sequence[str]):
    """Distinct texts, which become Python strings only when asked for."""

    def __init__(self, array: pa.Array) -> None:
        self.array = array

    def __len__(self) -> int:
        return len(self.array)

    def __getitem__(self, index: Any) -> Any:
        return self.array[index].to_pylist() if isinstance(index, slice) else self.array[int(index)].as_py()

    def __iter__(self) -> Iterator[str]:
        for start in range(0, len(self), 65_536):
            yield from self[start : start + 65_536]

    def matching(self, pattern: str) -> list[int]:
        """The places of the texts in which a regular expression finds something, whatever their case."""
        return np.flatnonzero(_to_numpy(pc.match_substring_regex(self.array, pattern, ignore_case=True))).tolist()


def without(table: pa.Table, row: Row) -> pa.Table:
    """The table less every row with just these cells."""
    same = None
    for column, cell in zip(table.columns, to_arrow(row), strict=False):
        equal = pc.equal(pc.ascii_trim_whitespace(column), cell)
        same = equal if same is None else pc.and_(same, equal)
        if not pc.any(same).as_py():
            return table
    return table if same is None else table.filter(pc.invert(same))


class BulkCells:
    """Does what `columns.Cells` does."""

    def __init__(self, above: Sequence[str], middle: pa.ChunkedArray | None, below: Sequence[str]) -> None:
        chunks = [] if middle is None else middle.cast(pa.large_string()).chunks
        array, self.codes = _encode(pa.concat_arrays([to_arrow(above), *chunks, to_arrow(below)]))
        if len(untidy := _untidy(array)):
            places = np.arange(len(array))
            places[untidy] = len(array) + np.arange(len(untidy))
            tidied = to_arrow([clean(text) for text in _take(array, untidy).to_pylist()])
            array, merged = _encode(_take(pa.concat_arrays([array, tidied]), places))
            self.codes = merged[self.codes]
        self._array = array
        self.values: Sequence[str] = Texts(array) if len(array) > _SAMPLE else array.to_pylist()

    def parse(self, name: str, options: ReadOptions) -> list[Parsed]:
        counts = np.bincount(self.codes)
        if len(self.values) <= _SAMPLE:
            return parse_column(name, self.values, counts.tolist(), options)
        present = self.codes[~self.blank(as_text=False)[self.codes]]
        sample, times = np.unique(
            present[np.random.default_rng(0).integers(len(present), size=_SAMPLE)], return_counts=True
        )
        guesses = parse_column(name, _take(self._array, sample).to_pylist(), times.tolist(), options)
        if not guesses:
            return []
        timed = guesses[0].kind in ("date", "duration")
        offsets, data = _to_bytes(self._array)
        if guesses[0].kind == "date":
            keys = pc.replace_substring_regex(self._array, r"\d\d:\d\d(:\d\d(\.\d+)?)?", "", max_replacements=1)
        else:
            keys = self._array if timed else _from_bytes(offsets, _PATTERN_OF_BYTE[data])
        patterns, pattern_of = _encode(keys)
        examples = np.zeros(len(patterns), dtype=np.int64)
        examples[pattern_of] = np.arange(len(pattern_of))
        weights = np.bincount(pattern_of, counts).astype(int).tolist()
        found = parse_column(name, _take(self._array, examples).to_pylist(), weights, options)
        if timed:
            return [replace(way, numbers=np.array(way.numbers)[pattern_of]) for way in found]
        return [
            replace(
                way,
                numbers=self._numbers(
                    patterns.to_pylist(), pattern_of, way.numbers, way.decimal or options.decimal or "point"
                ),
            )
            for way in found
        ]

    def _numbers(
        self, patterns: list[str], pattern_of: NDArray[np.int32], examples: ArrayLike, decimal: Decimal
    ) -> NDArray[np.float64]:
        read = ~np.isnan(examples)
        direct = np.array([decimal == "point" and bool(_DECIMAL.fullmatch(pattern)) for pattern in patterns])
        factors = np.array([_factor(pattern, decimal) for pattern in patterns])
        numbers = np.full(len(pattern_of), np.nan)
        places = np.flatnonzero(direct[pattern_of])
        numbers[places] = _to_numpy(_take(self._array, places).cast(pa.float64()))
        places = np.flatnonzero((read & ~direct & (np.abs(factors) == 1))[pattern_of])
        numbers[places] = _bare_numbers(_take(self._array, places), decimal) * factors[pattern_of[places]]
        places = np.flatnonzero((read & ~direct & (np.abs(factors) != 1))[pattern_of])
        numbers[places] = [
            number.value if (number := leading_number(text, decimal)) else np.nan
            for text in _take(self._array, places).to_pylist()
        ]
        return numbers

    def blank(self, as_text: bool) -> NDArray[np.bool_]:
        blank = _to_numpy(pc.is_in(pc.ascii_lower(self._array), to_arrow(_BLANKS))).copy()
        if as_text:
            places = np.flatnonzero(blank)
            texts = _take(self._array, places).to_pylist()
            blanks = blank_texts([*self.values[:_SAMPLE], *texts])
            blank[places] = [text in blanks for text in texts]
        return blank


def _untidy(array: pa.Array) -> NDArray[np.int64]:
    """The places of the texts that `clean` might change."""
    offsets, data = _to_bytes(array)
    data = data[: offsets[-1]]
    low = np.flatnonzero(data <= ord(" "))
    spots = [low[data[low] < ord(" ")], low[1:][np.diff(low) == 1]]
    if len(low):
        ends = np.concatenate((offsets[:-1], offsets[1:] - 1)).clip(0, len(data) - 1)
        spots.append(ends[data[ends] == ord(" ")])
    if data.max(initial=0) > 127 and not is_tidy(data.tobytes().decode()):
        spots.append(np.flatnonzero(data > 127))
    untidy = np.zeros(len(array), dtype=bool)
    untidy[np.searchsorted(offsets, np.concatenate(spots), side="right") - 1] = True
    return np.flatnonzero(untidy)


def _factor(pattern: str, decimal: Decimal) -> float:
    """1 or -1 if the pattern's digits and decimal mark alone give its number, and 0 otherwise."""
    number = parse_number(pattern, decimal)
    bare = re.sub("[^1,]" if decimal == "comma" else "[^1.]", "", pattern).replace(",", ".")
    return number.value / float(bare) if number and _DECIMAL.fullmatch(bare) and abs(number.value) == float(bare) else 0


def _bare_numbers(array: pa.Array, decimal: Decimal) -> NDArray[np.float64]:
    offsets, data = _to_bytes(array)
    digit = _PATTERN_OF_BYTE[data] == ord("1")
    kept = digit | (data == ord("," if decimal == "comma" else "."))
    bare = np.where(digit, data, np.uint8(ord(".")))[kept]
    return _to_numpy(_from_bytes(offsets - np.searchsorted(np.flatnonzero(~kept), offsets), bare).cast(pa.float64()))
