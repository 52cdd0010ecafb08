"""Training the sentence ranker: each gold sentence must outscore the others that retrieval finds."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import torch
from pydantic import PositiveInt
from torch import Tensor

from factcheck.samoe.schema import validated
from factcheck.text.candidates import Candidate, candidates
from factcheck.text.encoder import load_for_training
from factcheck.text.fever import EVIDENCE_COUNTED, has_a_group
from factcheck.text.hub import DEFAULT_RANKER
from factcheck.text.ranker import SCALE, Ranker, is_ranker
from factcheck.training.config import Positive, TrainConfig
from factcheck.training.machine import Machine
from factcheck.training.text_task import Claim, TextTask


@dataclass(frozen=True)
class RankerSettings:
    backbone: str = DEFAULT_RANKER
    margin: Positive = 1.0
    positives: PositiveInt = 4  # at most so many of a claim's gold sentences in a step, drawn anew each time
    negatives: PositiveInt = 8  # and of its other candidates


def margin_loss(gold: Tensor, others: Tensor, margin: float) -> Tensor:
    """The mean of max(0, margin - gold + other) over all pairs of scores; 0 if there are none."""
    losses = (margin - gold[:, None] + others[None, :]).relu()
    return losses.sum() / max(1, losses.numel())


class RankerTask(TextTask):
    """An example is a claim. Its negatives are retrieved when it comes up, so memory does not grow with them."""

    def __init__(self, config: TrainConfig, machine: Machine) -> None:
        self._settings = validated(RankerSettings, config.network, "network")
        super().__init__(config, machine, "`gold_evidence`", lambda claim: bool(claim.gold))
        start = config.start or self._settings.backbone
        with machine.one_first():
            encoder, self.keep_start = load_for_training(start, None if is_ranker(start) else ["relevance"])
        self.adopt(encoder, config)
        self._ranker = Ranker(encoder)
        self.sizes = [0] * len(self.claims)  # the encoder sorts each batch's pairs by length itself
        self.weights = [claim.weight for claim in self.claims]

    def loss(self, indices: Sequence[int]) -> Tensor:
        claims = [self.claims[index] for index in indices]
        sides = [(claim.text, side) for claim in claims for side in self._sides(claim)]
        relevance = self._ranker.relevance([(text, candidate) for text, side in sides for candidate in side])
        scores = (relevance / SCALE).tanh().split([len(side) for _, side in sides])
        pairs = zip(scores[::2], scores[1::2], strict=True)
        return torch.stack([margin_loss(gold, others, self._settings.margin) for gold, others in pairs]).mean()

    def evaluate(self) -> dict[str, Any]:
        def recalled(claim: Claim) -> bool:
            top = self._ranker.rank(claim.text, self._candidates(claim))[:EVIDENCE_COUNTED]
            return has_a_group(claim.gold_ids, {ranked.sentence.id for ranked in top})

        recall = self.share_of_held(recalled)
        return {"score": recall, "recall_at_5": recall}

    def _candidates(self, claim: Claim) -> list[Candidate]:
        return candidates(claim.text, self.index.search(claim.text))

    def _sides(self, claim: Claim) -> tuple[list[Candidate], list[Candidate]]:
        found = {candidate.sentence.id: candidate for candidate in self._candidates(claim)}
        gold = {one.id: found.get(one.id, Candidate(one, 1.0)) for group in claim.gold for one in group}
        others = [candidate for place, candidate in found.items() if place not in gold]
        return _drawn(list(gold.values()), self._settings.positives), _drawn(others, self._settings.negatives)


def _drawn(found: Sequence[Candidate], count: int) -> list[Candidate]:
    return [found[index] for index in torch.randperm(len(found))[:count].tolist()]
