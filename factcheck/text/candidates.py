"""Narrowing the documents found to the sentences that are worth the ranker's time."""

import math
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from factcheck.text.document import Hit, Sentence
from factcheck.text.terms import stems

MAX_CANDIDATES = 24


class Candidate(NamedTuple):
    sentence: Sentence
    weight: float  # its document's


def candidates(claim: str, hits: Sequence[Hit]) -> list[Candidate]:
    """All the sentences or, of too many, those that introduce a subject or share the claim's rarest words."""
    found = [Candidate(sentence, hit.weight) for hit in hits for sentence in hit.document.sentences()]
    if len(found) <= MAX_CANDIDATES:
        return found
    words = stems(claim)
    shared = [words & stems(sentence.heading + sentence.text) for sentence, _ in found]
    counts = Counter(word for each in shared for word in each)

    def promise(index: int) -> tuple[bool, float]:
        sentence, weight = found[index]
        introduces = sentence.number == 0 and bool(sentence.heading)
        return introduces, weight * math.fsum(math.log(1 + len(found) / counts[w]) for w in shared[index])

    best = sorted(range(len(found)), key=promise, reverse=True)[:MAX_CANDIDATES]
    return [found[index] for index in sorted(best)]
