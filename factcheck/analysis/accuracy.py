"""How often verdicts are right."""

import math
from collections import Counter
from typing import Any

from factcheck.analysis.judged import Judged
from factcheck.verdict import LABELS, Label

Z_95 = 1.959964


def share(part: float, whole: float) -> float | None:
    return part / whole if whole else None


def wilson_interval(right: int, total: int) -> list[float] | None:
    """The 95% interval of a share, which stays sound near 0 and 1 and for few records."""
    if not total:
        return None
    centre = right + Z_95**2 / 2
    margin = Z_95 * math.sqrt(right * (total - right) / total + Z_95**2 / 4)
    return [max(0.0, (centre - margin) / (total + Z_95**2)), min(1.0, (centre + margin) / (total + Z_95**2))]


class Accuracy:
    """Counts over labelled records."""

    def __init__(self) -> None:
        self._pairs: Counter[tuple[Label | None, Label]] = Counter()  # (label, verdict)
        self._right_two_way = 0

    def add(self, one: Judged) -> None:
        self._pairs[one.label, one.verdict] += 1
        self._right_two_way += one.is_right(one.probability)

    @property
    def has_unverifiable_labels(self) -> bool:
        return any(label == "unverifiable" for label, _ in self._pairs)

    def confusion(self) -> dict[str, dict[str, int]]:
        return {label: {verdict: self._pairs[label, verdict] for verdict in LABELS} for label in LABELS}

    def figures(self, three_way: bool) -> dict[str, Any]:
        definite = ("entailed", "refuted")

        def count(labels: tuple[str, ...], verdicts: tuple[str, ...]) -> int:
            return sum(n for (label, verdict), n in self._pairs.items() if label in labels and verdict in verdicts)

        labelled, decidable = self._pairs.total(), count(definite, LABELS)
        matching = sum(self._pairs[label, label] for label in LABELS)
        right = matching if three_way else self._right_two_way
        return {
            "labelled": labelled,
            "accuracy": share(right, labelled),
            "interval": wilson_interval(right, labelled),
            "two_way_accuracy": share(self._right_two_way, decidable),
            "three_way_accuracy": share(matching, labelled),
            "definite_precision": share(
                matching - self._pairs["unverifiable", "unverifiable"], count(LABELS, definite)
            ),
            "decided_share": share(count(definite, definite), decidable),
        }
