"""How well each word of a statement names each column, by spelling and by meaning."""

from collections import Counter, defaultdict
from collections.abc import Sequence

import numpy as np
from rapidfuzz.distance import LCSseq, Levenshtein

from factcheck.language.cues import words_of
from factcheck.language.periods import MONTHS
from factcheck.language.short_forms import short_forms
from factcheck.language.tokens import Token, spaced, stem, tokenize
from factcheck.language.vectors import vectors

_LONGEST_GLUED = 40  # letters
UNRELATED = 0.2  # cosines up to this are noise


class Headers:
    """The words of a table's headers. A word counts for less the more headers share it."""

    def __init__(self, names: Sequence[str]) -> None:
        self.words = [_header_words(name) for name in names]
        spread = Counter(word for words in self.words for word in words)
        self.vocabulary = {word: index for index, word in enumerate(sorted(spread))}
        self.weights = np.zeros((len(spread) + 1, len(names)), np.float32)  # [words, columns]; a spare row for none
        for column, words in enumerate(self.words):
            for word in words:
                self.weights[self.vocabulary[word], column] = spread[word] ** -0.4
        self.rows = [vectors().row(word) or vectors().completion(word) for word in (*self.vocabulary, "")]
        self.vectors = vectors().at(np.array(self.rows))
        self._other_forms: dict[str, set[int]] = defaultdict(set)  # "uk" for the words of "United Kingdom"
        for words in self.words:
            for at, word in enumerate(words):
                for form, others in short_forms().get(word, ()):
                    for other in others if tuple(words[at : at + len(form)]) == form else ():
                        if len(other) == 1:
                            self._other_forms[other[0]].update(self.vocabulary[part] for part in form)
        self._by_initial = defaultdict(list)
        for word in self.vocabulary:
            self._by_initial[word[0]].append(word)

    def spelling(self, tokens: Sequence[Token]) -> np.ndarray:
        """How alike each token and each header word are spelt."""
        spelling, stop = np.zeros((len(tokens), len(self.rows)), np.float32), words_of("stop")
        for position, token in enumerate(tokens):
            for word, alike in self._spelt_like(token.key) if token.key and token.key not in stop else ():
                spelling[position, word] = alike
        return spelling

    def _spelt_like(self, key: str) -> list[tuple[int, float]]:
        """Header words that are this word, abbreviate it or misspell it."""
        if not key.isalpha():
            short = key[2:].lstrip("0") or "0" if len(key) == 4 and key[:2] in ("19", "20") else ""
            return [(self.vocabulary[w], s) for w, s in ((key, 1.0), (short, 0.8)) if w in self.vocabulary]
        alike = {self.vocabulary[w]: s for w in self._by_initial.get(key[0], ()) if (s := likeness(key, w))}
        return [(word, max(alike.pop(word, 0), 0.85)) for word in self._other_forms.get(key, ())] + list(alike.items())


class HeaderMatch:
    """One statement against the headers."""

    def __init__(self, headers: Headers, tokens: Sequence[Token]) -> None:
        self.headers = headers
        meaning = vectors().of(content_words(tokens)) @ headers.vectors.T
        spelling = headers.spelling(tokens)  # both [tokens, words]
        self._similarity = np.maximum(spelling, (meaning - UNRELATED).clip(0))
        belongs = headers.weights > 0
        self.spelling = _best_by_column(spelling, belongs)  # [tokens, columns]
        self.meaning = _best_by_column(meaning.clip(0), belongs)  # [tokens, columns]
        self.strength = _best_by_column(self._similarity, headers.weights)  # [tokens, columns]

    def relevance(self, attention: np.ndarray) -> tuple[list[float], list[float]]:
        """For each column, how strongly the attended tokens name it, and the share of its header that they cover."""
        weights = self.headers.weights
        matched = (self._similarity * attention[:, None]).max(0) @ weights
        total = weights.sum(0).clip(1e-6)
        return (matched / total.clip(1) ** 0.5).tolist(), (matched / total).tolist()


def content_words(tokens: Sequence[Token]) -> list[str]:
    """Each token's word, or nothing for one that cannot name a column by its meaning."""
    stop = words_of("stop")
    return [token.word if token.word.isalpha() and token.word not in stop else "" for token in tokens]


def _best_by_column(scores: np.ndarray, weights: np.ndarray) -> np.ndarray:
    words, columns = np.nonzero(weights.T)[::-1]
    best = np.zeros((weights.shape[1], len(scores)), np.float32)
    np.maximum.at(best, columns, (scores[:, words] * weights[words, columns]).T)
    return best.T


def _header_words(name: str) -> list[str]:
    found = [token.key for token in tokenize(spaced(name)) if token.key]
    content = [key for key in found if key not in words_of("stop") and key] or found
    return list(dict.fromkeys(part for key in content for part in _unglued(key)))


def _unglued(word: str) -> list[str]:
    """ "domgross" as "dom" and "gross", when the whole is unknown and most of it is known words."""
    known = vectors().rows
    if not word.isalpha() or word in known or len(word) > _LONGEST_GLUED:
        return [word]
    splits = [
        [part for part in (word[:cut], stem(word[cut:])) if len(part) > 2 and part in known]
        for cut in range(1, len(word))
    ]
    parts = max(splits, key=lambda parts: sum(len(part) ** 1.1 for part in parts), default=[])
    return [word, *parts] if len("".join(parts)) >= max(len(word) - 3, 0.6 * len(word)) else [word]


def likeness(key: str, word: str) -> float:
    """How likely a word of the table is to spell, shorten or misspell a word of the statement."""
    if key == word or MONTHS.get(key, 0) == MONTHS.get(word):
        return 1.0
    short, long = sorted((key, word), key=len)
    if len(short) > 2 and long.startswith(short):
        return 0.75
    if len(short) > 4 and Levenshtein.distance(key, word, score_cutoff=1) <= 1:
        return 0.7
    if len(word) == 1:
        return 0.3
    consonants = len(word) < 5 and not set(word[1:]) & set("aeiou")
    return 0.6 if consonants and LCSseq.similarity(key, word.removesuffix("s")) >= max(len(word) - 1, 2) else 0.0
