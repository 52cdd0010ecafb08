"""Rewording a statement the way that TabFact's training statements are written."""

import re
from collections.abc import Collection
from functools import cache

import simplemma

from factcheck.samoe.pool import Pool, load_pool, tokenize

_DEGREES = frozenset({"[JJR]", "[JJS]", "[RBR]", "[RBS]"})
_WORD = re.compile(r"(?<![\w'])[a-z]+(?![\w'])")


def without_full_stop(statement: str) -> str:
    """In TabFact's original wording a final full stop gives the label away."""
    return re.sub(r"[\s.]+$", "", statement)


def lemmatized(statement: str, table_words: Collection[str]) -> str:
    """Lower case, lemmas and digits. The table's own words, comparatives and superlatives stay as they are."""
    pool = _english()

    def lemma(match: re.Match[str]) -> str:
        word = match[0]
        form = pool.forms.get(word, "")
        if form == "be" or form.isdigit():
            return form
        if word in table_words or len(word) < 3 or pool.symbols(word) & _DEGREES:
            return word
        return form or simplemma.lemmatize(word, "en").lower()

    spaced = re.sub(r"(?<=\S)([,;:?!](?=\s|$)|'s\b)", r" \1", statement.lower().replace("’", "'"))
    return " ".join(_WORD.sub(lemma, spaced).split())


def without_caption(statement: str, caption: str, table_words: Collection[str]) -> str:
    """Put [UNK] for each run of two or more of the caption's words, unless the table has them all too."""
    words, title = statement.split(), f" {lemmatized(caption, table_words)} "
    kept, start = [], 0
    while start < len(words):
        end = start
        while end < len(words) and f" {' '.join(words[start : end + 1])} " in title:
            end += 1
        masked = end - start > 1 and not all(word in table_words for word in tokenize(" ".join(words[start:end])))
        kept.append("[UNK]" if masked else words[start])
        start = end if masked else start + 1
    return " ".join(kept)


@cache
def _english() -> Pool:
    return load_pool()
