"""Tunes distilled vectors so that a statement's words come close to the header that they mean."""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from random import Random

import numpy as np
import torch
from rich.progress import track
from torch import Tensor, nn
from torch.nn import functional

from factcheck.grounded.encode import stacked
from factcheck.language.tokens import spaced, tokenize
from factcheck.language.vectors import WIDTH, Vectors
from factcheck.linking.headers import UNRELATED, Headers, content_words
from factcheck.training.vectors.questions import Question

_BATCH, _EPOCHS = 256, 2
_RATE, _OWN_RATE = 2e-3, 5e-3
_SOURCES = 3  # a word gets a correction of its own only if this many tables use it
_STEADY = 1.0  # the weight of keeping other words where they were
_WRONG, _MEANT = 1, 2  # 0 is padding

Batch = list[Tensor]


class Tuner(nn.Module):
    def __init__(self, distilled: Tensor, adjustable: Tensor) -> None:
        super().__init__()
        self.distilled, self.adjustable = distilled, adjustable
        last = nn.Linear(512, WIDTH)
        self.shared = nn.Sequential(nn.Dropout(0.1), nn.Linear(distilled.shape[1], 512), nn.GELU(), last)
        self.own = nn.Embedding(len(distilled), WIDTH, sparse=True)
        self.sharpness = nn.Parameter(torch.tensor(2.0))
        for weight in (last.weight, last.bias, self.own.weight):
            nn.init.zeros_(weight)

    def vectors(self, rows: Tensor) -> Tensor:
        distinct, places = rows.unique(return_inverse=True)
        start, kept = (
            self.distilled[distinct],
            self.adjustable[distinct] & (torch.rand(len(distinct)) >= 0.3 * self.training),
        )
        moved = start[:, :WIDTH] + 0.3 * self.shared(8 * start) + self.own(distinct) * kept.unsqueeze(1)
        return (functional.normalize(moved) * (distinct > 0).unsqueeze(1))[places]

    def forward(self, tokens: Tensor, words: Tensor, spelling: Tensor, weights: Tensor) -> Tensor:
        """`HeaderMatch.relevance`, for a batch and with gradients."""
        meaning = self.vectors(tokens) @ self.vectors(words).transpose(1, 2)
        similarity = torch.maximum(spelling, functional.softplus(meaning - UNRELATED, 15 if self.training else 200))
        return (similarity.amax(1, keepdim=True) @ weights)[:, 0] / weights.sum(1).clamp(min=1) ** 0.5

    def loss(self, batch: Batch) -> Tensor:
        scores, answers = self(*batch[:-1]) * self.sharpness.exp(), batch[-1]
        rivals, meant = scores.masked_fill(answers != _WRONG, -99).logsumexp(1, keepdim=True), answers == _MEANT
        others = torch.randint(1, len(self.distilled), (_BATCH,))
        stayed = (self.vectors(others) * functional.normalize(self.distilled[others, :WIDTH])).sum(1)
        return ((functional.softplus(rivals - scores) * meant).sum(1) / meant.sum(1)).mean() - _STEADY * stayed.mean()

    @torch.no_grad()
    def accuracy(self, batches: Sequence[Batch]) -> float:
        """The share of questions in which every name that is meant comes before all the others."""
        self.eval()
        right = []
        for *inputs, answers in batches:
            scores = self(*inputs)
            last, rival = scores.masked_fill(answers != _MEANT, 9), scores.masked_fill(answers != _WRONG, -9)
            right.append(last.amin(1) > rival.amax(1))
        return torch.cat(right).float().mean().item()


def batched(questions: Sequence[Question], vectors: Vectors) -> list[Batch]:
    headers_of = lru_cache(maxsize=16)(Headers)
    examples = []
    for question in questions:
        headers, tokens = headers_of(question.names), tokenize(spaced(question.text))
        rows = [vectors.row(word) for word in content_words(tokens)]
        answers = np.where(question.meant, _MEANT, _WRONG)
        examples.append(
            (np.array(rows, int), np.array(headers.rows), headers.spelling(tokens), headers.weights, answers)
        )
    Random(0).shuffle(examples)
    examples.sort(key=lambda example: len(example[1]) // 12)
    return [
        [torch.from_numpy(stacked(arrays, arrays[0].dtype)) for arrays in zip(*examples[at : at + _BATCH], strict=True)]
        for at in range(0, len(examples), _BATCH)
    ]


def adjustable(questions: Sequence[Question], vectors: Vectors) -> Tensor:
    sources = defaultdict(set)
    for text, source in {(text, q.source) for q in questions for text in (q.text, *q.names)}:
        for token in tokenize(spaced(text)):
            sources[vectors.row(token.word)].add(source)
    return torch.tensor([len(sources[row]) >= _SOURCES for row in range(len(vectors.rows))])


def tune(tuner: Tuner, batches: Sequence[Batch]) -> None:
    shared = torch.optim.AdamW([*tuner.shared.parameters(), tuner.sharpness], _RATE, weight_decay=0.05)
    own = torch.optim.SparseAdam(tuner.own.parameters(), _OWN_RATE)
    steps = [batch for epoch in range(_EPOCHS) for batch in Random(epoch).sample(batches, len(batches))]
    schedules = [torch.optim.lr_scheduler.LinearLR(optimizer, 1, 0, len(steps)) for optimizer in (shared, own)]
    tuner.train()
    for batch in track(steps, "tuning"):
        tuner.zero_grad()
        tuner.loss(batch).backward()
        for schedule in schedules:
            schedule.optimizer.step()
            schedule.step()
    tuner.eval()
