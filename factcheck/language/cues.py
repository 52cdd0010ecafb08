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
        Cue(kind, start, end)
        for start, word in enumerate(words)
        for phrase, kind in phrases.get(word, ())
        if (end := _end_of(phrase, words, start))
    ]
    for idiom in [cue for cue in found if cue.kind in _IDIOMS and cue.end - cue.start > 1]:
        found = [c for c in found if c[1:] == idiom[1:] or not idiom.start <= c.start < c.end <= idiom.end]
    return Cues(sorted([*found, *_unlisted_degrees(words, found)], key=lambda cue: cue.start))


def _end_of(phrase: Sequence[str], words: Sequence[str], start: int) -> int:
    """Where the phrase ends, with or without hyphens between its words; 0 if it is not here."""
    end = start + 1
    for word in phrase[1:]:
        end += words[end : end + 1] == ("-",)
        if words[end : end + 1] != (word,):
            return 0
        end += 1
    return end


def _unlisted_degrees(words: Sequence[str], listed: Sequence[Cue]) -> Iterator[Cue]:
    """Superlatives and comparatives known only by their form, which says nothing of their direction."""
    taken = {at for cue in listed if cue.kind != "stop" for at in range(cue.start, cue.end)}
    bounding = taken - {cue.start for cue in listed if cue.kind == "same"}  # "as high as 5" compares no rows
    # After a listed comparative, an "-er" is only an ending: "fewer orders than".
    compared = min((cue.start for cue in listed if cue.kind in COMPARATIVES[:4]), default=len(words))
    for at, word in enumerate(words):
        if word == "as" and at not in bounding and "as" in words[at + 2 : at + 6]:
            second = words.index("as", at + 2)
            yield from (Cue("comparative", at + 1, at + 2), Cue("than", second, second + 1))
        elif word == "out" and words[at + 1 : at + 2] == ("-",):
            yield Cue("comparative", at, at + 1)
        elif at in taken or len(word) < 5:
            continue
        elif word.endswith(("est", "most")) and words[max(at - 1, 0)] not in ("in", "of", "a"):
            yield Cue("superlative", at, at + 1)
        elif word.startswith("out") or (word.endswith("er") and "than" in words[at + 1 : at + 7] and at <= compared):
            yield Cue("comparative", at, at + 1)
