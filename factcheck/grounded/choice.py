"""Picks the readings to show: the likeliest that give the verdict."""

import math
from collections.abc import Iterator
from itertools import product

from factcheck.grounded.runtime import Outputs
from factcheck.proposer.clause import Clause
from factcheck.proposer.propose import Proposal, Reading

Choice = list[tuple[Clause, Reading]]  # a reading for each clause of a parse


def choose(proposal: Proposal, outputs: Outputs, holds: bool) -> Choice:
    """Empty if no reading has that truth value."""
    return max(_choices(proposal, outputs, holds), key=lambda pair: pair[0], default=(0, []))[1]


def _choices(proposal: Proposal, outputs: Outputs, holds: bool) -> Iterator[tuple[float, Choice]]:
    weights = iter(outputs.readings[1:].tolist())
    best: list[dict[bool, tuple[float, Reading]]] = []  # for each clause, its likeliest true and false readings
    for _, readings in proposal.clauses:
        weighed = sorted(((next(weights), reading) for reading in readings), key=lambda pair: -pair[0])
        best.append({reading.holds: (weight, reading) for weight, reading in reversed(weighed)})
    for parse, weight in zip(proposal.parses, outputs.parses.tolist(), strict=False):
        for picked in product(*(best[number].values() for number in parse)):
            if all(reading.holds for _, reading in picked) == holds:
                clauses = (proposal.clauses[number][0] for number in parse)
                choice = list(zip(clauses, (reading for _, reading in picked), strict=True))
                yield weight * math.prod(share for share, _ in picked), choice
