"""One pass over `verify`'s records, to the object that `analyze --json` prints."""

import heapq
from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import Any

from factcheck.analysis.accuracy import Accuracy
from factcheck.analysis.calibration import Calibration
from factcheck.analysis.experts import Experts
from factcheck.analysis.fever import fever_metrics
from factcheck.analysis.judged import Judged, judged
from factcheck.records import Fields, Record, placed
from factcheck.samoe.pool import Pool
from factcheck.samoe.prior import assess
from factcheck.verdict import LABELS

Report = dict[str, Any]

GROUPINGS = ("subset", "kind", "type")


def build_report(records: Iterable[Record], pool: Pool, mistakes: int = 10) -> Report:
    """`pool` decides each statement's reasoning type, and `mistakes` is how many wrong verdicts are listed."""
    tally = _Tally(pool, mistakes)
    for record in records:
        with placed(record.place):
            tally.add(record)
    return tally.report()


class _Tally:
    def __init__(self, pool: Pool, mistakes: int) -> None:
        self._pool = pool
        self._mistakes_kept = mistakes
        self._records = self._errors = 0
        self._verdicts: Counter[str] = Counter()
        self._accuracy = Accuracy()
        self._groups = {grouping: defaultdict[str, Accuracy](Accuracy) for grouping in GROUPINGS}
        self._calibration = Calibration()
        self._experts = Experts()
        self._mistakes: list[tuple[float, int, Fields]] = []  # a heap, least confident first
        self._with_gold: list[Fields] = []

    def add(self, record: Record) -> None:
        self._records += 1
        if "error" in record.fields and "verdict" not in record.fields:
            self._errors += 1
            return
        if "gold_evidence" in record.fields and record.label:
            self._with_gold.append(record.fields | {"label": record.label})
            fever_metrics(self._with_gold[-1:])  # fails here, where the record's place is known
        if "verdict" in record.fields or "evidence" not in record.fields:  # `retrieve` gives evidence alone
            self._add_verdict(record, judged(record))

    def _add_verdict(self, record: Record, one: Judged) -> None:
        self._verdicts[one.verdict] += 1
        reasoning_type = self._reasoning_type(record, one) if one.label else None
        if one.experts:
            self._experts.add(one, reasoning_type or self._pool.names[-1])
        if not one.label:
            return
        self._accuracy.add(one)
        groups = record.fields | {"type": reasoning_type}
        for grouping in GROUPINGS:
            if groups.get(grouping) is not None:
                self._groups[grouping][str(groups[grouping])].add(one)
        if one.decidable:
            self._calibration.add(one)
        if one.definite and one.verdict != one.label:
            self._add_mistake(record, one)

    def _reasoning_type(self, record: Record, one: Judged) -> str | None:
        """The type to which the prior gives most; claims about text have none."""
        if not record.has_statement or not (one.experts or "table" in record.fields):
            return None
        prior = assess(self._pool, record.statement).probabilities
        return max(prior, key=prior.__getitem__)

    def _add_mistake(self, record: Record, one: Judged) -> None:
        mistake = {
            "place": record.place,
            "statement": record.statement if record.has_statement else "",
            "label": one.label,
            "verdict": one.verdict,
            "confidence": one.confidence,
            "explanation": str(record.fields.get("explanation", "")),
        }
        push = heapq.heappush if len(self._mistakes) < self._mistakes_kept else heapq.heappushpop
        push(self._mistakes, (one.confidence, -self._records, mistake))

    def report(self) -> Report:
        three_way = self._accuracy.has_unverifiable_labels
        return {
            "records": self._records,
            "errors": self._errors,
            "verdicts": {label: self._verdicts[label] for label in LABELS},
            "accuracy_basis": "three-way" if three_way else "two-way",
            **self._accuracy.figures(three_way),
            "calibration_error": self._calibration.error(),
            "confusion": self._accuracy.confusion(),
            **{
                f"by_{grouping}": {name: group.figures(three_way) for name, group in sorted(groups.items())}
                for grouping, groups in self._groups.items()
            },
            "evidence": fever_metrics(self._with_gold) if self._with_gold else None,
            "experts": self._experts.figures(),
            "calibration": self._calibration.bins(),
            "coverage": self._calibration.coverage(),
            "mistakes": [mistake for *_, mistake in sorted(self._mistakes, reverse=True)],
        }
