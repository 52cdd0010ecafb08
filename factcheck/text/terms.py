"""The words by which a claim finds documents: stems for BM25, and names for titles."""

import re
from collections.abc import Callable, Iterator
from itertools import groupby
from typing import NamedTuple

from tantivy import Filter, TextAnalyzerBuilder, Tokenizer

from factcheck.text.words import STOPWORDS

MAX_NAME_WORDS = 10
MAX_WORD_BYTES = 60


def _folding() -> TextAnalyzerBuilder:
    return TextAnalyzerBuilder(Tokenizer.simple()).filter(Filter.lowercase()).filter(Filter.ascii_fold())


STEMS = (
    _folding()
    .filter(Filter.remove_long(MAX_WORD_BYTES))
    .filter(Filter.custom_stopword(sorted(STOPWORDS)))
    .filter(Filter.stemmer("english"))
    .build()
)
_FOLDED = _folding().build()
WORD = re.compile(r"[^\W_]+")
_QUALIFIER = re.compile(r" \([^()]*\)$")


class Mention(NamedTuple):
    """Words `first` to `last` of a claim, which might be a title."""

    first: int
    last: int
    text: str


def stems(text: str) -> set[str]:
    return set(STEMS.analyze(text))


def title_key(title: str) -> str:
    """What "Amélie (film)" and a claim's "Amelie" have in common."""
    return " ".join(_FOLDED.analyze(_QUALIFIER.sub("", title)))


def mentions(claim: str) -> Iterator[Mention]:
    """Runs of words that begin like a name. In a claim typed without capitals, any word may begin one."""
    words = list(WORD.finditer(claim))
    for first, word in enumerate(words):
        if not word[0].islower() or claim.islower():
            for last in range(first, min(first + MAX_NAME_WORDS, len(words))):
                if not all(word[0].lower() in STOPWORDS for word in words[first : last + 1]):
                    yield Mention(first, last, claim[word.start() : words[last].end()])


def longest_titles(claim: str, is_title: Callable[[str], bool]) -> list[str]:
    """The mentions that are titles and lie inside no longer one, longest first: "Soul Food" hides "Soul"."""
    kept: list[Mention] = []
    for mention in sorted(mentions(claim), key=lambda mention: mention.first - mention.last):
        inside = any(other.first <= mention.first and mention.last <= other.last for other in kept)
        if not inside and is_title(mention.text):
            kept.append(mention)
    return [mention.text for mention in kept]


def names(claim: str) -> list[set[str]]:
    """The stems of each run of capitalised words."""
    runs = groupby(WORD.findall(claim), key=lambda word: word != word.lower())
    return [found for capitalised, run in runs if capitalised and (found := stems(" ".join(run)))]


def opens_with_plain_word(claim: str) -> bool:
    """Whether the first word may owe its capital to its place alone, as in "Aspirin thins the blood"."""
    first, second, *_ = *WORD.findall(claim), "", ""
    return first.istitle() and first.lower() not in STOPWORDS and second == second.lower()
