"""Rewording a statement the way that TabFact's training statements are written."""

import re
from collections.abc import Collection

import simplemma

from factcheck.samoe.pool import tokenize
from factcheck.tables.words import CARDINALS

_DEGREE = re.compile(r"\w+(er|est)|least|worse|worst")
_WORD = re.compile(r"(?<![\w'])[a-z]+(?![\w'])")


def without_full_stop(statement: str) -> str:
    """In TabFact's original wording a final full stop gives the label away."""
    return re.sub(r"[\s.]+$", "", statement)


def lemmatized(statement: str, cell_words: Collection[str]) -> str:
    """Lower case, lemmas and digits. The cells' own words, comparatives and superlatives stay as they are."""

    def lemma(match: re.Match[str]) -> str:
        word = match[0]
        if word in CARDINALS:
            return str(CARDINALS[word])
        if word in cell_words or len(word) < 3 or _DEGREE.fullmatch(word):
            return "be" if word == "is" else word
        return "win" if word == "won" else simplemma.lemmatize(word, "en").lower()  # which takes it for the currency

    spaced = re.sub(r"(?<=\S)([,;:?!](?=\s|$)|'s\b)", r" \1", statement.lower().replace("’", "'"))
    return " ".join(_WORD.sub(lemma, spaced).split())


def without_caption(statement: str, caption: str, cell_words: Collection[str]) -> str:
    """Put [UNK] for each run of two or more of the caption's words, unless the cells have them all too."""
    words, title = statement.split(), f" {lemmatized(caption, cell_words)} "
    kept, start = [], 0
    while start < len(words):
        end = start
        while end < len(words) and f" {' '.join(words[start : end + 1])} " in title:
            end += 1
        masked = end - start > 1 and not all(word in cell_words for word in tokenize(" ".join(words[start:end])))
        kept.append("[UNK]" if masked else words[start])
        start = end if masked else start + 1
    return " ".join(kept)
