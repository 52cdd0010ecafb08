"""Ranking sentences by how much they bear on a claim."""

import math
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import torch

from factcheck.errors import FactcheckError
from factcheck.text.candidates import Candidate
from factcheck.text.document import Sentence
from factcheck.text.encoder import CrossEncoder, load_trained, read_labels
from factcheck.verdict import Passage

MAX_TOKENS = 160
DOCUMENT_PRIOR = 8.0  # the logits that a sentence would lose if its document's weight were 0
SCALE = 8.0  # pretrained rankers' logits run from -11 to 11, where a bare tanh is flat and would pass no gradient


class Ranked(NamedTuple):
    sentence: Sentence
    relevance: float  # in logits

    @property
    def passage(self) -> Passage:
        return Passage(
            self.sentence.document, self.sentence.number, self.sentence.text, math.tanh(self.relevance / SCALE)
        )


class Ranker:
    def __init__(self, encoder: CrossEncoder) -> None:
        self.encoder = encoder

    @classmethod
    def load(cls, name: str | Path, device: torch.device) -> "Ranker":
        if not is_ranker(name):
            raise FactcheckError(f"{name}: not a ranker, which has one output; `train --preset ranker` makes one")
        return cls(load_trained(name, device))

    def relevance(self, pairs: Sequence[tuple[str, Candidate]]) -> torch.Tensor:
        """[pairs], for pairs of a claim and a candidate."""
        texts = [(claim, sentence.heading + sentence.text) for claim, (sentence, _) in pairs]
        logits = self.encoder.logits(texts, MAX_TOKENS)[:, 0]
        return logits - DOCUMENT_PRIOR * (1 - logits.new_tensor([candidate.weight for _, candidate in pairs]))

    @torch.no_grad()
    def rank(self, claim: str, candidates: Sequence[Candidate]) -> list[Ranked]:
        """Best first. A claim is run alone, so its scores never depend on its neighbours in a stream."""
        scores = self.relevance([(claim, candidate) for candidate in candidates]).tolist() if candidates else []
        ranked = (Ranked(sentence, score) for (sentence, _), score in zip(candidates, scores, strict=True))
        return sorted(ranked, key=lambda one: -one.relevance)


def is_ranker(name: str | Path) -> bool:
    return len(read_labels(name)) == 1
