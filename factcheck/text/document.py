"""Documents and their sentences."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from factcheck.text.words import PRONOUNS

MAX_SUBJECT_WORDS = 8

SentenceId = tuple[str, int]

_SURROGATES = re.compile("[\ud800-\udfff]")


class Sentence(NamedTuple):
    document: str
    number: int
    title: str
    text: str
    section: str = ""
    antecedent: "Sentence | None" = None  # for one that opens with a pronoun, the last before it that does not

    @property
    def id(self) -> SentenceId:
        return sentence_id(self.document, self.number)

    @property
    def heading(self) -> str:
        """What a model reads first, so that "She" has a meaning. A long title is no name, and only distracts."""
        names = [self.title] * (0 < len(self.title.split()) <= MAX_SUBJECT_WORDS) + [self.section] * bool(self.section)
        return f"{', '.join(names)}: " if names else ""


@dataclass(frozen=True)
class Document:
    """A document, or the part of one that begins at sentence `start`.

    Each of `texts` is a sentence, or a section's name, a tab and a sentence. An empty one only keeps its number.
    """

    id: str
    title: str
    texts: tuple[str, ...]
    start: int = 0

    def sentences(self) -> Iterator[Sentence]:
        antecedent: Sentence | None = None
        for number, line in enumerate(self.texts, self.start):
            section, _, text = line.rpartition("\t")
            if antecedent and antecedent.section == section and text.partition(" ")[0].lower() in PRONOUNS:
                yield Sentence(self.id, number, self.title, text, section, antecedent)
            elif text:
                yield (antecedent := Sentence(self.id, number, self.title, text, section))


class Hit(NamedTuple):
    document: Document
    weight: float  # 1 for the best match, less for the others


def sentence_id(document: str | int, number: int) -> SentenceId:
    """FEVER's claims and pages spell the same accented title in different Unicode forms."""
    return unicodedata.normalize("NFC", str(document)), number


def tidy(text: str) -> str:
    """On one line, with single spaces and composed accents."""
    text = " ".join(text.split())
    return text if text.isascii() else unicodedata.normalize("NFC", _SURROGATES.sub("\ufffd", text))
