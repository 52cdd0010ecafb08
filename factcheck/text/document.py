"""Documents and their sentences."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from factcheck.text.words import PRONOUNS

MAX_SUBJECT_WORDS = 8
MAX_SENTENCE_LENGTH = 1_000

SentenceId = tuple[str, int]

_SURROGATES = re.compile("[\ud800-\udfff]")


class Sentence(NamedTuple):
    document: str
    number: int
    title: str
    text: str
    antecedent: "Sentence | None" = None  # for one that opens with a pronoun, the last before it that does not

    @property
    def id(self) -> SentenceId:
        return sentence_id(self.document, self.number)

    @property
    def heading(self) -> str:
        """What a model reads first, so that "She" has a meaning. A long title is no name, and only distracts."""
        return f"{self.title}: " if 0 < len(self.title.split()) <= MAX_SUBJECT_WORDS else ""


@dataclass(frozen=True)
class Document:
    """A document, or the part of one that begins at sentence `start`. An empty sentence only keeps its number."""

    id: str
    title: str
    texts: tuple[str, ...]
    start: int = 0

    def sentences(self) -> Iterator[Sentence]:
        antecedent = None
        for number, text in enumerate(self.texts, self.start):
            if text.partition(" ")[0].lower() in PRONOUNS:
                yield Sentence(self.id, number, self.title, text, antecedent)
            elif text:
                yield (antecedent := Sentence(self.id, number, self.title, text))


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
