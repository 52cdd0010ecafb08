"""The verdict: what each document says about a claim, and what they say together."""

from collections.abc import Collection, Sequence
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

import torch

from factcheck.errors import FactcheckError
from factcheck.text.document import Sentence
from factcheck.text.encoder import CrossEncoder, load_trained, read_labels
from factcheck.text.fever import EVIDENCE_COUNTED
from factcheck.text.premises import Premise, by_document, joined, shortlist
from factcheck.text.ranker import Ranked
from factcheck.verdict import LABELS, Label, Passage, Verdict

MAX_TOKENS = 384
MIN_DISSENT = 0.9  # the confidence that a less relevant document needs to dispute a verdict
LACKS, CONFLICT = "the source lacks it", "the sources conflict"

_LABEL_STARTS: dict[Label, tuple[str, ...]] = {
    "refuted": ("refut", "contradict"),
    "entailed": ("entail", "support"),
    "unverifiable": ("unverif", "neutral", "not enough", "not_enough", "nei"),
}


class Opinion(NamedTuple):
    premise: Premise
    label: Label
    confidence: float  # in the label, among the three
    probability: float  # of entailed rather than refuted


class Judge:
    def __init__(self, encoder: CrossEncoder, order: Sequence[int]) -> None:
        self.encoder, self._order = encoder, list(order)

    @classmethod
    def load(cls, name: str | Path, device: torch.device) -> "Judge":
        if (order := label_order(name)) is None:
            raise FactcheckError(
                f"{name}: not a verdict model, whose config names three labels: entailment, contradiction and neutral; "
                "`train --preset verdict` makes one"
            )
        return cls(load_trained(name, device), order)

    def refuse_if_long(self, claim: str) -> None:
        """Past half of what the model reads, the claim would be cut, and only its beginning judged."""
        length, limit = len(self.encoder.tokenizer.tokenize(claim)), self.encoder.room(MAX_TOKENS) // 2 - 2
        if length > limit:
            raise FactcheckError(f"the claim has {length} tokens and the verdict model reads {limit}; split it")

    def logits(self, pairs: Sequence[tuple[str, Premise]]) -> torch.Tensor:
        """[pairs, LABELS], for pairs of a claim and a premise."""
        return self.encoder.logits([(premise.text, claim) for claim, premise in pairs], MAX_TOKENS)[:, self._order]

    @torch.no_grad()
    def verdict(self, claim: str, ranked: Sequence[Ranked]) -> Verdict:
        ranked = shortlist(ranked)
        premises = [premise for premise in by_document(one.sentence for one in ranked) if premise.is_about(claim)]
        opinions = [self._narrowed(claim, opinion) for opinion in self._opinions(claim, premises)]
        named = [premise for premise in premises if premise.is_named_by(claim)]
        if len(named) > 1 and all(opinion.label == "unverifiable" for opinion in opinions):
            opinions += self._opinions(claim, [joined(named)])  # a claim about two subjects may need both their pages
        return decide(opinions, ranked)

    def _narrowed(self, claim: str, opinion: Opinion) -> Opinion:
        """Credit the most relevant sentence alone, if it gives the same label."""
        best = Premise(opinion.premise.sentences[:1])
        if opinion.label == "unverifiable" or best == opinion.premise:
            return opinion
        return opinion._replace(premise=best) if self._opinions(claim, [best])[0].label == opinion.label else opinion

    def _opinions(self, claim: str, premises: Sequence[Premise]) -> list[Opinion]:
        if not premises:
            return []
        opinions = []
        for premise, logits in zip(premises, self.logits([(claim, premise) for premise in premises]), strict=True):
            label = LABELS[int(logits.argmax())]
            if label == "refuted" and not premise.can_refute(claim):
                label = "unverifiable"
            opinions.append(Opinion(premise, label, float(logits.softmax(0).max()), float(logits[:2].softmax(0)[1])))
        return opinions


def label_order(name: str | Path) -> list[int] | None:
    """Which of a model's outputs stands for each of LABELS: models differ. None if its labels are not those."""
    labels = [label.lower() for label in read_labels(name)]
    order = [i for ours in LABELS for i, label in enumerate(labels) if label.startswith(_LABEL_STARTS[ours])]
    return order if len(order) == len(labels) == len(LABELS) else None


def decide(opinions: Sequence[Opinion], ranked: Sequence[Ranked]) -> Verdict:
    """`opinions` come most relevant first."""
    definite = [opinion for opinion in opinions if opinion.label != "unverifiable"]
    counted = [*definite[:1], *(opinion for opinion in definite[1:] if opinion.confidence >= MIN_DISSENT)]
    pro = [opinion for opinion in counted if opinion.label == "entailed"]
    contra = [
        opinion
        for opinion in counted
        if opinion.label == "refuted" and not any(opinion.premise.is_namesake_of(other.premise) for other in pro)
    ]
    said = " ".join(map(_quoted, [*pro[:1], *contra[:1]]))
    evidence = _evidence(ranked, {sentence for one in [*pro[:1], *contra[:1]] for sentence in one.premise.sentences})
    if pro and contra:
        probability = (pro[0].probability + contra[0].probability) / 2
        return Verdict("unverifiable", probability, f"The sources conflict. {said}", CONFLICT, evidence)
    if deciding := pro or contra:
        return Verdict(deciding[0].label, deciding[0].probability, said, None, evidence)
    explanation = "The closest sentences neither support nor refute it." if ranked else "No document matches it."
    return Verdict("unverifiable", opinions[0].probability if opinions else 0.5, explanation, LACKS, evidence)


def _evidence(ranked: Sequence[Ranked], deciding: Collection[Sentence]) -> tuple[Passage, ...]:
    """The best five, where a deciding sentence from further down takes the place of the last."""
    kept = sorted(ranked, key=lambda one: one.sentence not in deciding)[:EVIDENCE_COUNTED]
    return tuple(one.passage for one in ranked if one in kept)


def _quoted(opinion: Opinion) -> str:
    quotes = []
    for group in opinion.premise.passages:
        numbers = ", ".join(str(one.number) for one in group)
        sections = groupby(group, lambda one: one.section and f"[{one.section}] ")
        text = " ".join(name + " ".join(one.text for one in section) for name, section in sections)
        quotes.append(f'{group[0].document} (sentence{"s" * (len(group) > 1)} {numbers}): "{text}"')
    return f"{'Supported' if opinion.label == 'entailed' else 'Contradicted'} by {' with '.join(quotes)}"
