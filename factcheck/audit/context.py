"""What earlier sentences leave in a reader's mind: who is being spoken of, and when and where."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from factcheck.audit import wording
from factcheck.audit.sources import Fit, Name, Source

_OPENING_PHRASE = re.compile("(?:In|At|Among|Across|Within|For|Unlike|After|Behind) ")
_JOINER = re.compile(r",? and (?:the )?|, (?:the )?")


@dataclass(frozen=True)
class Context:
    subject: str | None = None
    period: str | None = None  # the one last named in the section
    # What may still apply unsaid, from the heading or this paragraph: a period, and a name from each column.
    scope_period: str | None = None
    scope_names: Mapping[tuple[Source, int], str] = field(default_factory=dict)

    def resolve(self, sentence: str, best: Fit) -> str | None:
        """The sentence with its pronoun and "that year" filled in, or None if something stays unknown."""
        pronoun = wording.find_pronoun(sentence)
        if pronoun and not any(name.start <= pronoun.start() for name in best.names):
            opens = len(sentence[: pronoun.start()].rpartition(",")[2].split()) <= 1
            if opens and not self.subject:
                return None
            if self.subject and (opens or not (best.names or best.measure)):
                sentence = wording.with_subject(pronoun, self.subject)
        if best.periods:
            return sentence
        if self.period:
            sentence = wording.with_period(sentence, self.period)
        return None if wording.leans_on_a_period(sentence) else sentence

    def scopes(self, sentence: str, fit: Fit) -> list[str]:
        """Phrases such as "in March" that a reader may take as still applying."""
        own, table = {name.column for name in fit.names}, fit.source.table
        groups = [
            f"for {text}"
            for (source, column), text in self.scope_names.items()
            if source is fit.source and column not in own and len(table.columns[column].values) < len(table)
        ]
        timeless = fit.periods or wording.spans_all_time(sentence)
        periods = [self.scope_period] if self.scope_period and not timeless else []
        return periods + groups[-2:] + [f"{period} {group}" for period in periods for group in groups[-1:]]

    def after(self, sentence: str, fits: Sequence[Fit]) -> "Context":
        """`fits` are best first."""
        period = fits[0].periods[-1] if fits[0].periods else None
        names = {(fit.source, name.column): name.text for fit in fits for name in reversed(fit.names)}
        subject = _subject(sentence, fits[0].names) if fits[0].names else fits[0].measure
        return Context(subject, period or self.period, period or self.scope_period, {**self.scope_names, **names})

    def in_new_paragraph(self, heading: "Context") -> "Context":
        return replace(heading, subject=self.subject, period=self.period)


def _subject(sentence: str, names: Sequence[Name]) -> str:
    """The first name or list of names, but in "In Europe, Norway won the most" the one after the opening phrase."""
    comma = sentence.find(", ")
    if _OPENING_PHRASE.match(sentence) and names[0].start < comma < names[-1].start:
        names = [name for name in names if name.start > comma]
    end = 1
    while (
        end < len(names)
        and names[end].column == names[0].column
        and _JOINER.fullmatch(sentence[names[end - 1].end : names[end].start])
    ):
        end += 1
    return " and ".join(name.text for name in names[:end])
