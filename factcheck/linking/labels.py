"""Guesses which of a column's few labels a statement means when it does not spell it: "full-time" for FT."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from factcheck.language.tokens import Token, keys, spaced
from factcheck.language.vectors import vectors
from factcheck.linking.headers import content_words, likeness
from factcheck.tables.table import Column

GUESSES = ("code", "initial", "akin", "related")  # the ways to guess
_FEW = 15  # labels in a column
_RELATED = 0.42  # the least cosine of a word and a label, which must also beat the column's other labels by _CLEAR
_CLEAR = 0.05


class Guess(NamedTuple):
    start: int
    end: int
    column: int
    value: int
    how: str


class Labels:
    def __init__(self, columns: Sequence[Column]) -> None:
        self._codes: dict[str, list[tuple[str, int, int]]] = defaultdict(list)  # by first letter
        self._columns: list[tuple[int, slice]] = []
        words: list[tuple[str, ...]] = []
        for index, column in enumerate(columns):
            if column.kind == "text" and 1 < len(column.values) <= _FEW:
                self._columns.append((index, slice(len(words), len(words) + len(column.values))))
                words += [keys(spaced(text))[:6] for text in column.values]
                for value, code in enumerate(text.strip().lower() for text in column.values):
                    if code.isalpha() and len(code) < 7:
                        self._codes[code[0]].append((code, index, value))
        sums = np.array([vectors().of(label).sum(0) for label in (*words, ())])
        self._vectors = sums / np.linalg.norm(sums, axis=1, keepdims=True).clip(1e-6)

    def guesses(self, tokens: Sequence[Token], free: Sequence[bool]) -> Iterator[Guess]:
        """`free` marks the tokens that nothing else explains."""
        words = [word * is_free for word, is_free in zip(content_words(tokens), free, strict=True)]
        for at, word in enumerate(words):
            for code, column, value in self._codes.get(word[:1], ()):
                if end := _abbreviated(code, tokens, at):
                    yield Guess(at, end, column, value, "code" if len(code) > 1 else "initial")
        # A name that the table lacks is close to the names that it has, so only everyday words count.
        cosines = vectors().of(word * vectors().is_common(word) for word in words) @ self._vectors.T
        for column, labels in self._columns if cosines.max() >= _RELATED else ():
            own = cosines[:, labels]
            for at in np.flatnonzero(own.max(1) >= _RELATED).tolist():
                runner_up, best = np.sort(own[at])[-2:]
                if best - runner_up >= _CLEAR:
                    yield Guess(at, at + 1, column, int(own[at].argmax()), "akin" if best > 0.58 else "related")


def _abbreviated(code: str, tokens: Sequence[Token], at: int) -> int:
    """Where the words that a code stands for end, or 0 if none start here."""
    word, known = tokens[at].word, vectors().rows
    following = [place for place in range(at, min(at + 2 * len(code), len(tokens))) if tokens[place].key][: len(code)]
    if "".join(tokens[place].word[0] for place in following) == code:
        return following[-1] + 1 if len(code) > 1 or vectors().is_common(word) else 0
    halves = ((word[:cut], word[cut:]) for cut in range(3, len(word) - 2))
    glued = any(a[0] + b[0] == code and a in known and b in known for a, b in halves)  # "southwest"
    return at + 1 if glued or (len(code) < len(word) and likeness(word, code) >= 0.6) else 0
