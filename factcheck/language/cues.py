"""Finds the cue phrases of `cues.yaml` in a statement."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from factcheck.language.tokens import Token, tokenize
from factcheck.language.words import entries, word_list

COMPARATIVES = ("more", "less", "better", "worse", "comparative", "later", "earlier", "than")
SUPERLATIVES = ("most", "least", "best", "worst", "superlative", "first", "last", "runner_up")
# A phrase of these classes owns its words: "at least" is no superlative, and "no more than" no negation.
_IDIOMS = frozenset(
    {"idiom", "at_least", "at_most", "or_more", "or_less", "nearly", "just_over", "last", "except", "all", "share"}
)


class Cue(NamedTuple):
    kind: str
    start: int
    end: int


@cache
def _phrases() -> dict[str, list[tuple[tuple[str, ...], str]]]:
    by_first_word = defaultdict(list)
    for kind, line in word_list("cues").items():
        for words in {tuple(token.word for token in tokenize(entry)) for entry in entries(line)}:
            by_first_word[words[0]].append((words, kind))
    return {word: sorted(phrases) for word, phrases in by_first_word.items()}


@cache
def words_of(kind: str) -> frozenset[str]:
    """The one-word cues of a class."""
    return frozenset(word for word, phrases in _phrases().items() if ((word,), kind) in phrases)


class Cues:
    """The cues of a run of tokens, by class and by position."""

    def __init__(self, found: Sequence[Cue]) -> None:
        self.found = found
        self.kinds = frozenset(cue.kind for cue in found)
        self._at: dict[int, set[str]] = {}
        for cue in found:
            for position in range(cue.start, cue.end):
                self._at.setdefault(position, set()).add(cue.kind)

    def __contains__(self, kind: str) -> bool:
        return kind in self.kinds

    def any(self, *kinds: str) -> bool:
        return not self.kinds.isdisjoint(kinds)

    def of(self, *kinds: str) -> list[Cue]:
        return [cue for cue in self.found if cue.kind in kinds]

    def at(self, position: int) -> set[str]:
        return self._at.get(position) or set()

    def within(self, start: int, end: int) -> "Cues":
        return Cues([cue for cue in self.found if start <= cue.start < end])


def find_cues(tokens: Sequence[Token]) -> Cues:
    words = tuple(token.word for token in tokens)
    phrases = _phrases()
    found = [
        Cue(kind, start, start + len(phrase))
        for start, word in enumerate(words)
        for phrase, kind in phrases.get(word, ())
        if words[start : start + len(phrase)] == phrase
    ]
    for idiom in [cue for cue in found if cue.kind in _IDIOMS and cue.end - cue.start > 1]:
        found = [c for c in found if c[1:] == idiom[1:] or not idiom.start <= c.start < c.end <= idiom.end]
    return Cues(sorted([*found, *_unlisted_degrees(words)], key=lambda cue: cue.start))


def _unlisted_degrees(words: Sequence[str]) -> Iterator[Cue]:
    """Superlatives and comparatives known only by their ending, which says nothing of their direction."""
    for position, word in enumerate(words):
        if word in _phrases() or len(word) < 5:
            continue
        if word.endswith("est") and words[max(position - 1, 0)] not in ("in", "of", "a"):
            yield Cue("superlative", position, position + 1)
        elif word.endswith("er") and "than" in words[position + 1 : position + 3]:
            yield Cue("comparative", position, position + 1)
