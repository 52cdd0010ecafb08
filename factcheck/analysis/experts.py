"""How the experts differ, and how well the weights pick among them."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import Any

from factcheck.analysis.judged import Judged
from factcheck.errors import FactcheckError

TOP_K = 3

Pattern = tuple[bool, ...]  # an entry for each expert


class Experts:
    def __init__(self) -> None:
        self._names: tuple[str, ...] = ()
        self._weights: defaultdict[str, float] = defaultdict(float)
        self._votes: Counter[Pattern] = Counter()
        self._right: defaultdict[str, Counter[Pattern]] = defaultdict(Counter)  # by reasoning type
        self._ranks: defaultdict[str, Counter[int]] = defaultdict(Counter)  # where the weights put the best expert

    def add(self, one: Judged, reasoning_type: str) -> None:
        names = tuple(expert.name for expert in one.experts)
        self._names = self._names or names
        if names != self._names:
            raise FactcheckError("its experts differ from the earlier records'; analyze one model's output at a time")
        self._votes[tuple(expert.probability >= 0.5 for expert in one.experts)] += 1
        for expert in one.experts:
            self._weights[expert.name] += expert.weight
        if not one.decidable:
            return
        self._right[reasoning_type][tuple(one.is_right(expert.probability) for expert in one.experts)] += 1
        merits = [expert.probability if one.label == "entailed" else -expert.probability for expert in one.experts]
        self._ranks["with_supervisor"][_rank_of_best(merits, [expert.weight for expert in one.experts])] += 1
        manager = [expert.manager_weight for expert in one.experts if expert.manager_weight is not None]
        if len(manager) == len(names):
            self._ranks["without_supervisor"][_rank_of_best(merits, manager)] += 1

    def figures(self) -> dict[str, Any] | None:
        if not self._names:
            return None
        places, records = range(len(self._names)), self._votes.total()
        right = sum(self._right.values(), Counter[Pattern]())
        return {
            "names": list(self._names),
            "mean_weight": {name: weight / records for name, weight in self._weights.items()},
            "agreement": [
                [sum(n for votes, n in self._votes.items() if votes[a] == votes[b]) / records for b in places]
                for a in places
            ],
            "unanimous": sum(n for votes, n in self._votes.items() if len(set(votes)) == 1) / records,
            "accuracy": self._accuracies(right),
            "accuracy_by_type": {name: self._accuracies(counts) for name, counts in sorted(self._right.items())},
            "at_least_k_right": [
                sum(n for pattern, n in right.items() if sum(pattern) > k) / right.total() for k in places if right
            ],
            "top_k": {
                name: [sum(ranks[rank] for rank in range(k + 1)) / ranks.total() for k in places[:TOP_K]]
                for name, ranks in self._ranks.items()
            },
        }

    def _accuracies(self, right: Counter[Pattern]) -> dict[str, float]:
        return {
            name: sum(n for pattern, n in right.items() if pattern[place]) / right.total()
            for place, name in enumerate(self._names)
            if right
        }


def _rank_of_best(merits: Sequence[float], weights: Sequence[float]) -> int:
    """From 0. The best expert has the least cross-entropy; of several that tie, the first by weight counts."""
    ranked = [merits[place] for place in sorted(range(len(weights)), key=lambda place: -weights[place])]
    return ranked.index(max(ranked))
