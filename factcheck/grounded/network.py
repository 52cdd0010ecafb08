"""The grounded SaMoE: experts that weigh readings and turn their truth values into a verdict."""

from typing import NamedTuple

import torch
from torch import Tensor, nn

from factcheck.grounded.config import GroundedConfig
from factcheck.grounded.encode import FALSE, NULL, TRUE
from factcheck.grounded.extractor import HIDDEN, Extractor, Features
from factcheck.samoe.mixture import Head, SaMoE

# A guess earns only this share of the credit of a sound reading, so that the model explains wherever it can.
_GUESS_CREDIT = 0.6
_UNINTENDED_CREDIT = 0.1  # of a reading that a training hint rules out; hints can be wrong
_TINY = 1e-6


class Weighing(NamedTuple):
    classes: Tensor  # [B, 3] in the order of LABELS
    backed: Tensor  # [B, 2] the parts of refuted and of entailed that sound readings account for
    readings: Tensor  # [B, R] that the reading is its clause's, and sound
    parses: Tensor  # [B, P]


class Expert(nn.Module):
    """Scores each reading, and doubts it: it may be sound, a near thing that only hints at the answer, or a
    sign that the table lacks what the statement speaks of. The verdict sums over readings and parses.
    """

    def __init__(self, width: int) -> None:
        super().__init__()
        self.head = Head(width, 4, 0)
        self.direct = nn.Linear(width, 4)
        self.direct.bias.data = torch.tensor([0, -2.0, -2, -3])

    def forward(self, features: Features) -> Tensor:
        return (self.weigh(features).classes + _TINY).log()

    def weigh(self, features: Features) -> Weighing:
        kinds, clauses, parses = features.kinds, features.clauses, features.parses
        score, doubts = (self.head(features.readings) + self.direct(features.readings)).float().split([1, 3], -1)
        doubts = torch.cat([HIDDEN * (kinds == NULL).unsqueeze(-1), doubts], -1).softmax(-1)
        sound, guess_false, guess_true, lacking = doubts.unbind(-1)  # each [B, R]
        # Guesses lose credit too, or training could settle on the null reading before any other has been learned.
        credit = _UNINTENDED_CREDIT + (1 - _UNINTENDED_CREDIT) * features.intended
        sound, guessing = sound * credit, _GUESS_CREDIT * credit
        sound_true, sound_false = sound * (kinds == TRUE), sound * (kinds == FALSE)
        true = sound_true + guessing * guess_true
        decided = true + sound_false + guessing * guess_false
        counted = sound + guess_false + guess_true + lacking

        scores = score.transpose(1, 2) + HIDDEN * (1 - clauses)  # [B, S, R]
        choice = scores.softmax(-1)
        with torch.autocast(scores.device.type, enabled=False):
            parse = (parses @ scores.logsumexp(-1, keepdim=True)).squeeze(-1) + HIDDEN * (parses.sum(-1) == 0)
            parse = parse.softmax(-1)  # [B, P]
            by_clause = choice @ torch.stack([true, decided, counted, sound_true, decided - sound_false], -1)
            every_clause = (parses @ by_clause.clamp(min=1e-12).log()).exp()  # [B, P, 5]
        true, decided, counted, sound_true, unrefuted = (parse.unsqueeze(-1) * every_clause).sum(1).unbind(-1)
        return Weighing(
            classes=torch.stack([decided - true, true, counted - decided], -1).clamp(min=0),
            backed=torch.stack([decided - unrefuted, sound_true], -1).clamp(min=0),
            readings=(choice * clauses).sum(1) * sound,
            parses=parse,
        )


class Gate(nn.Module):
    """The manager, or the supervisor."""

    def __init__(self, width: int, n_experts: int, dropout: float) -> None:
        super().__init__()
        self.head = Head(width, n_experts, dropout)

    def forward(self, features: Features) -> Tensor:
        return self.head(0.3 * features.statement)


def build(config: GroundedConfig, n_experts: int) -> SaMoE:
    manager, supervisor = (Gate(config.width, n_experts, config.dropout) for _ in range(2))
    return SaMoE(Extractor(config), [Expert(config.width) for _ in range(n_experts)], manager, supervisor)
