"""Word vectors by stem, which `factcheck.training.distil` makes."""

from collections.abc import Iterable
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from safetensors.numpy import load_file

VECTORS_FILE = Path(__file__).with_name("vectors.safetensors")
WIDTH = 160


class Vectors:
    """Unit vectors. Row 0 is all zeros and stands for every unknown word."""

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

    def at(self, rows: NDArray[np.integer]) -> NDArray[np.float32]:
        return self._quantised[rows] * self._scales[rows][..., None]

    def of(self, stems: Iterable[str]) -> NDArray[np.float32]:
        return self.at(np.array([self.row(stem) for stem in stems], dtype=np.int64))


@cache
def vectors() -> Vectors:
    return Vectors()
