"""Whether confidence can be trusted: calibration, and accuracy against coverage."""

import math
from collections import defaultdict
from dataclasses import dataclass
from typing import Any

from factcheck.analysis.accuracy import share
from factcheck.analysis.judged import Judged

BINS = 10  # of equal width, over confidences from 0.5 to 1
COVERAGE_STEPS = 20
LEVELS_A_LOGIT = 200  # confidences closer than this count as equal, which bounds the memory


@dataclass
class _Bin:
    records: int = 0
    right: int = 0
    confidence: float = 0.0  # summed


class Calibration:
    """Counts over decidable records."""

    def __init__(self) -> None:
        self._bins: defaultdict[int, _Bin] = defaultdict(_Bin)
        self._levels: defaultdict[int, _Bin] = defaultdict(_Bin)

    def add(self, one: Judged) -> None:
        confidence, right = one.confidence, one.is_right(one.probability)
        place = min(BINS - 1, int(round((confidence - 0.5) * 2 * BINS, 9)))
        level = round(LEVELS_A_LOGIT * math.log(confidence / max(1 - confidence, 1e-9)))
        for bin_ in self._bins[place], self._levels[level]:
            bin_.records += 1
            bin_.right += right
            bin_.confidence += confidence

    @property
    def _records(self) -> int:
        return sum(bin_.records for bin_ in self._bins.values())

    def error(self) -> float | None:
        """The expected calibration error: the gap between confidence and accuracy, averaged over records by bin."""
        return share(sum(abs(bin_.confidence - bin_.right) for bin_ in self._bins.values()), self._records)

    def bins(self) -> list[dict[str, Any]]:
        return [
            {
                "from": (BINS + place) / (2 * BINS),
                "to": (BINS + place + 1) / (2 * BINS),
                "records": bin_.records,
                "confidence": bin_.confidence / bin_.records,
                "accuracy": bin_.right / bin_.records,
            }
            for place, bin_ in sorted(self._bins.items())
        ]

    def coverage(self) -> list[dict[str, float]]:
        """The accuracy on the most confident 5%, 10% and so on. Records of equal confidence are never split."""
        points, total, records, right, reached = [], self._records, 0, 0, 0
        for _, level in sorted(self._levels.items(), reverse=True):
            records += level.records
            right += level.right
            if (step := records * COVERAGE_STEPS // total) > reached:
                reached = step
                confidence = level.confidence / level.records
                points.append({"coverage": records / total, "accuracy": right / records, "confidence": confidence})
        return points
