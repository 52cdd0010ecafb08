"""Training the verdict model on premises like those that it will be shown."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import torch
from torch import Tensor

from factcheck.errors import FactcheckError
from factcheck.samoe.schema import validated
from factcheck.text.candidates import candidates
from factcheck.text.encoder import load_for_training
from factcheck.text.hub import DEFAULT_JUDGE, DEFAULT_RANKER
from factcheck.text.judge import Judge, label_order
from factcheck.text.premises import Premise, by_document, shortlist
from factcheck.text.ranker import Ranked, Ranker
from factcheck.training.config import TrainConfig
from factcheck.training.machine import Machine
from factcheck.training.progress import progress_bar
from factcheck.training.text_task import Claim, TextTask
from factcheck.verdict import LABELS


@dataclass(frozen=True)
class VerdictSettings:
    backbone: str = DEFAULT_JUDGE
    ranker: str = DEFAULT_RANKER  # picks the premises, and is not trained


def training_premise(claim: Claim, ranked: Sequence[Ranked]) -> Premise | None:
    """What was retrieved, so that an unverifiable claim is not given away by an empty or shorter premise.

    A gold group takes the place of its documents' least relevant sentences.
    """
    found = [one.sentence for one in ranked]
    if not claim.gold:
        return next(iter(by_document(found)), None)
    group = max(claim.gold, key=lambda group: sum(sentence in found for sentence in group) / len(group))
    beside = [one for one in found if one.document in {sentence.document for sentence in group}]
    return Premise(tuple(dict.fromkeys([*group, *beside]))[: max(len(group), len(beside))])


class VerdictTask(TextTask):
    def __init__(self, config: TrainConfig, machine: Machine) -> None:
        settings = validated(VerdictSettings, config.network, "network")
        super().__init__(config, machine, "a `label`", lambda claim: claim.label is not None)
        start = config.start or settings.backbone
        with machine.one_first():
            order = label_order(start)
            encoder, self.keep_start = load_for_training(start, None if order else LABELS)
            ranker = Ranker.load(settings.ranker, machine.device)
        self.adopt(encoder, config)
        self._judge = Judge(encoder, order or range(len(LABELS)))
        self._ranked = self._retrieve(ranker)
        premises = ((claim, training_premise(claim, self._ranked[claim.text])) for claim in self.claims)
        self._examples = [(claim, premise) for claim, premise in premises if premise]
        if not self._examples:
            raise FactcheckError(f"{config.corpus}: has no document that matches any of the claims")
        self.sizes = [len(claim.text) + len(premise.text) for claim, premise in self._examples]
        self.weights = [claim.weight for claim, _ in self._examples]

    def loss(self, indices: Sequence[int]) -> Tensor:
        examples = [self._examples[index] for index in indices]
        logits = self._judge.logits([(claim.text, premise) for claim, premise in examples])
        labels = torch.tensor([LABELS.index(claim.label) for claim, _ in examples], device=logits.device)
        return torch.nn.functional.cross_entropy(logits, labels)

    def evaluate(self) -> dict[str, Any]:
        def right(claim: Claim) -> bool:
            return self._judge.verdict(claim.text, self._ranked[claim.text]).verdict == claim.label

        accuracy = self.share_of_held(right)
        return {"score": accuracy, "label_accuracy": accuracy}

    def _retrieve(self, ranker: Ranker) -> dict[str, list[Ranked]]:
        texts = sorted({claim.text for claim in [*self.claims, *self.held]})[self.machine.rank :: self.machine.world]
        ranked = {}
        with progress_bar("retrieving", len(texts)) as advance:
            for text in texts:
                ranked[text] = shortlist(ranker.rank(text, candidates(text, self.index.search(text))))
                advance()
        return {text: top for share in self.machine.gather(ranked) for text, top in share.items()}
