"""An index of the words in a table's text cells."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property

import numpy as np
from rapidfuzz import fuzz, process

from factcheck.language.cues import words_of
from factcheck.language.tokens import keys, plain
from factcheck.language.vectors import vectors
from factcheck.tables.table import Column

MAX_INDEXED = 20_000  # a column with more distinct cells is searched afresh for each statement
_MAX_WORDS = 40  # of one cell

Posting = tuple[int, int, int, tuple[str, ...]]  # column, distinct value, the word's place, the cell's words


class CellIndex:
    def __init__(self, cells: Iterable[tuple[int, int, str]]) -> None:
        self.postings: dict[str, list[Posting]] = defaultdict(list)
        self.initials: dict[str, list[Posting]] = defaultdict(list)
        stop = words_of("stop")
        for column, value, text in cells:
            words = keys(text)[:_MAX_WORDS]
            for place, word in enumerate(words):
                self.postings[word].append((column, value, place, words))
            if 1 < len(words) < 7:
                self.initials["".join(word[0] for word in words if word not in stop)].append((column, value, 0, words))

    @cached_property
    def _words(self) -> list[str]:
        return sorted(word for word in self.postings if word.isalpha() and len(word) > 2)

    @cached_property
    def _vectors(self) -> np.ndarray:
        return vectors().of(self._words)

    def respelt(self, word: str) -> str | None:
        """The cell word that this one misspells. A real word must come closer than an unknown one."""
        cutoff = 90 if word in vectors().rows else 79
        match = process.extractOne(word, self._words, scorer=fuzz.ratio, score_cutoff=cutoff) if len(word) > 3 else None
        return match[0] if match else None

    def synonym(self, word: str) -> tuple[str, float] | None:
        """The cell word that means the same, such as "italy" for "italian".

        A word as close to several cell words is their sibling, like a country that the table lacks, and has none.
        """
        if len(self._words) < 2 or not (row := vectors().row(word)):
            return None
        cosines = self._vectors @ vectors().at(np.array(row))
        runner_up, best = np.argpartition(cosines, -2)[-2:]
        akin = word[:3] == self._words[best][:3]
        if cosines[best] >= (0.5 if akin else 0.68) and cosines[best] - cosines[runner_up] >= (0.02 if akin else 0.08):
            return self._words[best], float(cosines[best])
        return None


def text_cells(index: int, column: Column) -> Iterable[tuple[int, int, str]]:
    """The cells that are matched as words: all of a text column, and elsewhere those that hold no number."""
    if column.kind in ("text", "duration", "boolean"):
        values: Iterable[int] = range(len(column.values))
    else:
        values = np.unique(column.codes[np.isnan(column.numbers)])[:MAX_INDEXED].tolist()
    return ((index, value, column.values[value]) for value in values)


class LongColumn:
    """A text column too varied to index whole. A statement's rarer words pick the cells to index."""

    def __init__(self, index: int, column: Column) -> None:
        self.index, self.column = index, column
        cells = [cell.lower() if cell.isascii() else plain.__wrapped__(cell) for cell in column.values]
        self._text = "\n".join(cells)
        self._ends = np.cumsum(np.fromiter(map(len, cells), np.int64, len(cells)) + 1)

    def cells_with(self, words: Sequence[str]) -> tuple[list[tuple[int, int, str]], set[str]]:
        """The cells that hold any word rare enough to look up, and those words."""
        rare = {word for word in set(words) if self._text.count(word) <= MAX_INDEXED}
        places = []
        for word in rare:
            at = -1
            while (at := self._text.find(word, at + 1)) >= 0:
                places.append(at)
        values = np.unique(np.searchsorted(self._ends, places, "right")).tolist()
        return [(self.index, value, self.column.values[value]) for value in values], rare
