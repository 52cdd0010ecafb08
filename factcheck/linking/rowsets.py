"""Sets of rows as the bits of an integer: quick to intersect, count and hash, at ten rows or a million."""

import numpy as np
from numpy.typing import NDArray

RowSet = int


def from_mask(mask: NDArray[np.bool_]) -> RowSet:
    return int.from_bytes(np.packbits(mask, bitorder="little").tobytes(), "little")


def indices(rows: RowSet) -> NDArray[np.intp]:
    packed = np.frombuffer(rows.to_bytes((rows.bit_length() + 7) // 8, "little"), np.uint8)
    return np.unpackbits(packed, bitorder="little").view(np.bool_).nonzero()[0]


def from_indices(rows: NDArray[np.intp], size: int) -> RowSet:
    mask = np.zeros(size, np.bool_)
    mask[rows] = True
    return from_mask(mask)


def first_row(rows: RowSet) -> int:
    return (rows & -rows).bit_length() - 1
