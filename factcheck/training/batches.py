"""The order of the examples: a function of the seed alone, so that a run can resume at any step."""

import math
from collections.abc import Iterator, Sequence
from itertools import count

import numpy as np

BUCKET = 50  # batches whose examples are sorted by size together


class Batches:
    def __init__(self, sizes: Sequence[int], weights: Sequence[float] | None, batch_size: int, seed: int) -> None:
        self._sizes, self._batch_size, self._seed = np.asarray(sizes), batch_size, seed
        self._weights = np.ones(len(sizes)) if weights is None else np.asarray(weights, float)
        self._length = max(1, round(self._weights.sum()))
        self.in_epoch = math.ceil(self._length / batch_size)

    def after(self, steps: int) -> Iterator[list[int]]:
        first, skipped = divmod(steps, self.in_epoch)
        for epoch in count(first):
            yield from self._epoch(epoch)[skipped if epoch == first else 0 :]

    def _epoch(self, epoch: int) -> list[list[int]]:
        random = np.random.default_rng([self._seed, epoch])
        # Evenly spaced points along the weights: a weight of 2.5 is hit two or three times.
        order = random.permutation(len(self._sizes))
        ends = self._weights[order].cumsum()
        points = (np.arange(self._length) + 0.5) * ends[-1] / self._length
        examples = random.permutation(order[ends.searchsorted(points)])
        buckets = np.arange(self._length) // (BUCKET * self._batch_size)
        ranked = examples[np.lexsort((self._sizes[examples], buckets))].tolist()
        starts = random.permutation(self.in_epoch) * self._batch_size
        return [ranked[start : start + self._batch_size] for start in starts]
