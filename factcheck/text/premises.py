"""Turning ranked sentences into what the verdict model reads: one premise for each document."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby

from factcheck.text.document import Sentence
from factcheck.text.fever import EVIDENCE_COUNTED
from factcheck.text.ranker import Ranked
from factcheck.text.terms import names, opens_with_plain_word, stems, title_key

MIN_SHARED_WORDS = 0.5


@dataclass(frozen=True)
class Premise:
    sentences: tuple[Sentence, ...]  # the most relevant first

    @cached_property
    def passages(self) -> list[list[Sentence]]:
        """Each document's sentences in reading order, with those that their pronouns lean on."""
        read = {sentence for one in self.sentences for sentence in (one, one.antecedent) if sentence}
        return [list(group) for _, group in groupby(sorted(read), lambda one: one.document)]

    @property
    def text(self) -> str:
        sections = (section for group in self.passages for section in groupby(group, lambda one: one.heading))
        return " ".join(heading + " ".join(one.text for one in group) for heading, group in sections)

    @cached_property
    def words(self) -> set[str]:
        return stems(" ".join([self.text, *(sentence.title for sentence in self.sentences)]))

    def is_named_by(self, claim: str) -> bool:
        title = title_key(self.sentences[0].title)
        return bool(stems(title)) and f" {title} " in f" {title_key(claim + '.')} "

    def is_about(self, claim: str) -> bool:
        words = stems(claim)
        return self.is_named_by(claim) or len(words & self.words) >= MIN_SHARED_WORDS * len(words)

    def can_refute(self, claim: str) -> bool:
        """Entailment models take a like fact about someone else for a contradiction, so it must name who is meant.

        A lone capital at the start of a claim may be no name: it counts only against a page on a named subject.
        """
        if opens_with_plain_word(claim) and not self.sentences[0].heading:
            return True
        meant = names(claim)
        return not meant or self.is_named_by(claim) or any(name <= self.words for name in meant)

    def is_namesake_of(self, other: "Premise") -> bool:
        """As "Mercury (planet)" is of "Mercury (element)"."""
        mine, theirs = self.sentences[0].title, other.sentences[0].title
        return mine != theirs and title_key(mine) == title_key(theirs)


def shortlist(ranked: Sequence[Ranked]) -> list[Ranked]:
    """The top five, and the best sentence of each other document: rankers score a sentence that disagrees low."""
    kept = list(ranked[:EVIDENCE_COUNTED])
    for one in ranked[EVIDENCE_COUNTED:]:
        if all(one.sentence.document != other.sentence.document for other in kept):
            kept.append(one)
    return kept


def by_document(sentences: Iterable[Sentence]) -> list[Premise]:
    documents: dict[str, list[Sentence]] = {}
    for sentence in sentences:
        documents.setdefault(sentence.document, []).append(sentence)
    return [Premise(tuple(group)) for group in documents.values()]


def joined(premises: Sequence[Premise]) -> Premise:
    return Premise(tuple(sentence for premise in premises for sentence in premise.sentences))
