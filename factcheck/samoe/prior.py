"""The prior assumption a_P: which reasoning types a statement's words suggest."""

import math
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import TYPE_CHECKING, Any

from factcheck.errors import FactcheckError
from factcheck.samoe.pool import START, Pattern, Pool, ReasoningType, tokenize

if TYPE_CHECKING:
    from factcheck.tables.table import Table

Symbols = Sequence[frozenset[str]]  # for each word, everything in a pattern that matches it


@dataclass(frozen=True)
class Fired:
    type: str
    trigger: str
    words: str
    weight: float


@dataclass(frozen=True)
class Prior:
    probabilities: dict[str, float]
    fired: tuple[Fired, ...]


def assess(pool: Pool, statement: str, table_words: Collection[str] = frozenset()) -> Prior:
    words = ["", *tokenize(statement)]
    symbols = [frozenset({START}), *(pool.symbols(word) - {START} for word in words[1:])]
    if pool.tagger == "perceptron":
        symbols[1:] = [
            known | {f"[{tag}]"} for known, (_, tag) in zip(symbols[1:], _perceptron().tag(words[1:]), strict=True)
        ]
    present = frozenset[str]().union(*symbols)
    scores, fired = [], []
    for kind in pool.types:
        found = list(_fire(kind, words, symbols, present, table_words))
        if kind.once and found:
            found = [max(found, key=lambda one: one.weight)]
        scores.append(kind.base + sum(one.weight for one in found))
        fired += found
    top = max(scores)
    powers = [math.exp(score - top) for score in scores]
    total = sum(powers)
    return Prior({name: power / total for name, power in zip(pool.names, powers, strict=True)}, tuple(fired))


@lru_cache(8)
def words_of(table: "Table") -> frozenset[str]:
    """The words of the headers and of the cells that hold text."""
    texts = (
        text for column in table.columns for text in (column.name, *(column.values if column.kind == "text" else ()))
    )
    return frozenset(tokenize(" ".join(set(" ".join(texts).split()))))


def _fire(
    kind: ReasoningType, words: Sequence[str], symbols: Symbols, present: frozenset[str], table_words: Collection[str]
) -> Iterator[Fired]:
    """Each trigger fires once at most."""
    for trigger in kind.triggers:
        if not present.issuperset(trigger.pattern):
            continue
        ignored = {place for pattern in kind.ignore for span in _spans(pattern, symbols) for place in span}
        for span in _spans(trigger.pattern, symbols):
            matched = [words[place] for place in span if place]
            if ignored.isdisjoint(span) and not (
                kind.skip_table_words and all(word in table_words for word in matched)
            ):
                yield Fired(kind.name, trigger.text, " ".join(matched), trigger.weight)
                break


def _spans(pattern: Pattern, symbols: Symbols) -> Iterator[range]:
    for start in range(len(symbols) - len(pattern) + 1):
        if pattern[0] in symbols[start] and all(map(frozenset.__contains__, symbols[start:], pattern)):
            yield range(start, start + len(pattern))


@lru_cache(1)
def _perceptron() -> Any:
    from nltk.tag import PerceptronTagger

    try:
        return PerceptronTagger()
    except LookupError:
        raise FactcheckError(
            "`tagger: perceptron` needs NLTK's model: run `python -m nltk.downloader averaged_perceptron_tagger_eng`"
        ) from None
