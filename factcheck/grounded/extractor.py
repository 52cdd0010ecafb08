"""The grounded feature extractor: a vector for the statement, and one for each of its readings.

A reading's vector is the sum of its atoms, of how its execution went, and of the tokens that none of its
atoms accounts for. In the shapes, B is the batch, T tokens, A atoms, R readings, S clauses, P parses, C
channels and D the width.
"""

from collections.abc import Mapping
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

from factcheck.grounded.config import BUCKETS, GroundedConfig
from factcheck.grounded.encode import NULL
from factcheck.language.vectors import WIDTH

HIDDEN = -1e4  # a score that softmax turns into zero
_HEADS = 4
_REACH = 8  # tokens further apart than this look alike to attention
_TIES = 7  # features of an atom and a token


class Features(NamedTuple):
    statement: Tensor  # [B, D]
    readings: Tensor  # [B, R, D]
    kinds: Tensor  # [B, R] FALSE, TRUE, NULL or padding
    intended: Tensor  # [B, R] 0 where a training hint rules the reading out
    clauses: Tensor  # [B, S, R] 1 where the reading is the clause's
    parses: Tensor  # [B, P, S] 1 where the parse has the clause


def feed_forward(inputs: int, width: int) -> nn.Module:
    return nn.Sequential(nn.LayerNorm(inputs), nn.Linear(inputs, 2 * width), nn.ReLU(), nn.Linear(2 * width, width))


class Bag(nn.Module):
    """The sum of hashed features' embeddings. Training drops features at random."""

    def __init__(self, config: GroundedConfig) -> None:
        super().__init__()
        self.weight = nn.Parameter(torch.randn(BUCKETS, config.width) * 0.02)
        self.dropout = config.dropout

    def forward(self, *groups: Tensor) -> list[Tensor]:
        if torch.compiler.is_exporting():  # ONNX has no fused form
            return [((ids > 0).unsqueeze(-2).float() @ self.weight[ids]).squeeze(-2) for ids in groups]
        kept = [
            (ids > 0) & (torch.rand(ids.shape, device=ids.device) >= self.dropout * self.training) for ids in groups
        ]
        sizes = [mask.sum(-1).flatten() for mask in kept]
        counts = torch.cat(sizes)
        ids = torch.cat([ids[mask] for ids, mask in zip(groups, kept, strict=True)])
        sums = functional.embedding_bag(ids, self.weight, counts.cumsum(0) - counts, mode="sum")
        parts = (sums / (1 - self.dropout * self.training)).split([len(size) for size in sizes])
        return [part.view(*ids.shape[:-1], -1) for part, ids in zip(parts, groups, strict=True)]


class Block(nn.Module):
    """A transformer layer that knows how far apart tokens are, and not where they stand."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.norm = nn.LayerNorm(width)
        self.qkv = nn.Linear(width, 3 * width)
        self.out = nn.Linear(width, width)
        distances = torch.arange(-_REACH, _REACH + 1.0).abs().unsqueeze(1)
        self.bias = nn.Parameter(-distances * torch.linspace(0, 1, _HEADS))
        self.mlp = feed_forward(width, width)

    def forward(self, x: Tensor, offsets: Tensor, padding: Tensor) -> Tensor:
        q, k, v = self.qkv(self.norm(x)).unflatten(-1, (3, _HEADS, -1)).permute(2, 0, 3, 1, 4).unbind(0)
        scores = q @ k.transpose(-1, -2) * q.shape[-1] ** -0.5 + self.bias[offsets].permute(2, 0, 1) + padding
        x = x + self.out((scores.softmax(-1) @ v).transpose(1, 2).flatten(2))
        return x + self.mlp(x)


class Extractor(nn.Module):
    def __init__(self, config: GroundedConfig) -> None:
        super().__init__()
        width, self.channels, self.blind = config.width, config.channels, config.blind
        self.bag = Bag(config)
        self.word = nn.Linear(WIDTH + 3, width)
        self.neighbours = nn.Linear(3 * width, width)
        self.blocks = nn.ModuleList(Block(width) for _ in range(config.layers))
        self.norm = nn.LayerNorm(width)
        self.header = nn.Linear(WIDTH, width)
        self.grounding = nn.Linear(2 * width, width)
        self.query = nn.Linear(width, width + config.channels * _TIES)
        self.key_value = nn.Linear(width, 2 * width)
        self.atom = feed_forward(2 * width, width)
        self.need = nn.Linear(width, config.channels * width)
        self.reading = feed_forward(width, width)
        self.dropout = nn.Dropout(config.dropout)

    def forward(self, batch: Mapping[str, Tensor]) -> Features:
        outcomes = batch["outcomes"]
        if self.training:  # the first feature of an outcome is the proposer's score, which says nothing of truth
            seeing = torch.rand(len(outcomes), 1, 1, device=outcomes.device) >= self.blind
            outcomes = torch.cat([outcomes[..., :1], outcomes[..., 1:] * seeing], -1)
        tokens, atoms, outcomes = self.bag(batch["tokens"], batch["atoms"], outcomes)
        position = torch.arange(tokens.shape[1], device=tokens.device)
        starts, ends = batch["clauses"].unsqueeze(-1).unbind(2)
        in_clause = ((starts <= position) & (position < ends)).float()  # [B, S, T]; the first is the whole statement
        present = in_clause[:, 0].unsqueeze(-1)  # [B, T, 1]
        tokens = self._tokens(tokens, batch, present, position)  # [B, T, D]
        atoms, accounts = self._atoms(atoms, tokens, batch, in_clause, position)

        clause, kinds, intended = batch["readings"].unbind(-1)
        members = atoms.new_zeros(*kinds.shape, atoms.shape[1]).scatter(2, batch["members"], 1.0)
        members = members * (torch.arange(atoms.shape[1], device=atoms.device) > 0)  # [B, R, A]
        to_explain = _rows(in_clause, clause) * (kinds != NULL).unsqueeze(-1)  # [B, R, T]
        unexplained = (-members @ accounts).exp() * to_explain.repeat(1, 1, self.channels)  # [B, R, C * T]
        needs = self.need(tokens).unflatten(-1, (self.channels, -1)).transpose(1, 2).flatten(1, 2)  # [B, C * T, D]
        readings = 0.5 * members @ atoms + outcomes + 0.1 * unexplained @ needs
        numbers = torch.arange(in_clause.shape[1], device=clause.device).unsqueeze(-1)
        return Features(
            statement=(tokens * present).sum(1) / present.sum(1) ** 0.5,
            readings=readings + self.reading(readings),
            kinds=kinds,
            intended=intended,
            clauses=((clause.unsqueeze(1) == numbers) & (kinds > 0).unsqueeze(1)).float(),
            parses=batch["parses"],
        )

    def _tokens(self, x: Tensor, batch: Mapping[str, Tensor], present: Tensor, position: Tensor) -> Tensor:
        x = self.dropout(x + self.word(torch.cat([3 * batch["words"], batch["likeness"][:, :, 0]], -1))) * present
        padded = functional.pad(x, (0, 0, 1, 1))
        x = x + self.neighbours(torch.cat([padded[:, :-2], x, padded[:, 2:]], -1)).relu()
        offsets = (position - position.unsqueeze(1)).clamp(-_REACH, _REACH) + _REACH
        padding = HIDDEN * (1 - present).transpose(1, 2).unsqueeze(1)  # [B, 1, 1, T]
        for block in self.blocks:
            x = block(x, offsets, padding)
        return self.norm(x)

    def _atoms(
        self, x: Tensor, tokens: Tensor, batch: Mapping[str, Tensor], in_clause: Tensor, position: Tensor
    ) -> tuple[Tensor, Tensor]:
        """Each atom's vector [B, A, D], and how far it accounts for each token [B, A, C * T]."""
        start, end, column, clause = batch["places"].unbind(-1)
        before, after = start.unsqueeze(-1) - position, position - end.unsqueeze(-1) + 1  # [B, A, T]
        anchored = (end > 0).unsqueeze(-1).float()
        on = ((before <= 0) & (after <= 0)).float()
        beside = [anchored * (gap > 0) / gap.clamp(min=1) for gap in (before, after)]
        likeness = _rows(batch["likeness"].permute(0, 2, 3, 1).flatten(2), column).unflatten(-1, (3, -1))
        likeness = likeness * (column > 0)[..., None, None]  # [B, A, 3, T]
        own = _rows(in_clause, clause)
        ties = torch.cat([torch.stack([on, *beside, own], 2), likeness], 2)  # [B, A, _TIES, T]

        naming = (likeness[:, :, 2] * (0.5 + 0.5 * own)) ** 3
        pooled = [weights @ tokens / (weights.sum(-1, keepdim=True) + 0.02) for weights in (on, naming)]
        x = x + _rows(self.header(self.dropout(batch["headers"])), column) + 0.5 * self.grounding(torch.cat(pooled, -1))

        query, gates = self.query(x).split([x.shape[-1], self.channels * _TIES], -1)
        keys, values = self.key_value(tokens).unflatten(-1, (2, self.channels, -1)).permute(2, 0, 3, 1, 4).unbind(0)
        scores = (query.unflatten(-1, (self.channels, -1)).transpose(1, 2) @ keys.transpose(-1, -2)).transpose(1, 2)
        scores = 0.5 * scores + 2 * gates.unflatten(-1, (self.channels, -1)) @ ties  # [B, A, C, T]
        scores = scores + (5 * on + 4 * likeness[:, :, 2] + 2 * own + HIDDEN * (1 - in_clause[:, :1])).unsqueeze(2)
        support = (scores.softmax(-1).transpose(1, 2) @ values).transpose(1, 2).flatten(2)  # [B, A, D]
        return x + self.atom(torch.cat([x, support], -1)), functional.softplus(scores - 5).flatten(2)


def _rows(table: Tensor, rows: Tensor) -> Tensor:
    """[B, N, D] looked up at [B, M]."""
    return table.gather(1, rows.unsqueeze(-1).expand(-1, -1, table.shape[-1]))
