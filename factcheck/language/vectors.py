"""Word vectors by stem, which `factcheck.training.vectors` makes."""

from bisect import bisect
from collections.abc import Iterable
from functools import cache, cached_property
from itertools import compress
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from safetensors.numpy import load_file

VECTORS_FILE = Path(__file__).with_name("vectors.safetensors")
WIDTH = 160


class Vectors:
    """Unit vectors. Row 0 is all zeros and stands for every unknown word. Commoner words come first."""

    def __init__(self) -> None:
        stored = load_file(VECTORS_FILE)
        self.rows = {stem: row for row, stem in enumerate(stored["stems"].tobytes().decode().split("\n"))}
        self._quantised, self._scales = stored["vectors"], stored["scales"]
        self._common = stored["common"].tolist()

    def is_common(self, stem: str) -> bool:
        """An everyday word, as opposed to a name or a word that is not known."""
        return self._common[self.rows.get(stem, 0)]

    def row(self, stem: str) -> int:
        """The stem's row; for a rare comparative or superlative, its adjective's."""
        if stem in self.rows:
            return self.rows[stem]
        root = stem.removesuffix("est") if stem.endswith("est") else stem.removesuffix("er")
        return next((self.rows[s] for s in (root, root + "e", root[:-1]) if len(s) > 2 and s in self.rows), 0)

    def completion(self, short: str) -> int:
        """The row of the commonest everyday word that starts with these letters, as "gestation" does with "gesta"."""
        if len(short) < 3:
            return 0
        longer = self._sorted[bisect(self._sorted, short) : bisect(self._sorted, short + "~")]
        return min((self.rows[stem] for stem in longer), default=0)

    @cached_property
    def _sorted(self) -> list[str]:
        return sorted(compress(self.rows, self._common))

    def at(self, rows: NDArray[np.integer]) -> NDArray[np.float32]:
        return self._quantised[rows] * self._scales[rows][..., None]

    def of(self, stems: Iterable[str]) -> NDArray[np.float32]:
        return self.at(np.array([self.row(stem) for stem in stems], dtype=np.int64))


@cache
def vectors() -> Vectors:
    return Vectors()
