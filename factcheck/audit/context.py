"""What earlier sentences leave in a reader's mind: who is being spoken of, and when and where."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from factcheck.audit import wording
from factcheck.audit.sources import Fit, Source

_JOINER = re.compile(r",? and (?:the )?|, (?:the )?")


@dataclass
class Context:
    subject: str | None = None
    period: str | None = None
    last_named: dict[tuple[Source, int], str] = field(default_factory=dict)  # in each column of each table

    def resolve(self, sentence: str, best: Fit | None) -> str | None:
        """The sentence with its pronoun and "that year" filled in, or None if something stays unknown."""
        pronoun = wording.find_pronoun(sentence)
        if pronoun and not any(name.start <= pronoun.start() for name in (best.names if best else ())):
            opens = len(sentence[: pronoun.start()].rpartition(",")[2].split()) <= 1
            if opens and not self.subject:
                return None
            if self.subject and (opens or not (best and best.names)):
                sentence = wording.with_subject(pronoun, self.subject)
        if best and best.periods:
            return sentence
        if self.period:
            sentence = wording.with_period(sentence, self.period)
        return None if wording.leans_on_a_period(sentence) else sentence

    def scopes(self, fit: Fit) -> list[str]:
        """Phrases such as "in March" that a reader may take as still applying."""
        own = {name.column for name in fit.names}
        groups = [
            f"for {text}"
            for (source, column), text in self.last_named.items()
            if source is fit.source
            and column not in own
            and len(source.table.columns[column].values) < len(source.table)
        ]
        periods = [self.period] if self.period and not fit.periods else []
        return periods + groups[-2:] + [f"{period} {group}" for period in periods for group in groups[-1:]]

    def hear(self, sentence: str, fits: Sequence[Fit]) -> None:
        """`fits` are best first."""
        self.subject = None
        if not fits:
            return
        names = fits[0].names
        if names:
            end = 1
            while end < len(names) and _JOINER.fullmatch(sentence[names[end - 1].end : names[end].start]):
                end += 1
            # In "In Europe, Norway won the most", the subject is what follows the opening phrase.
            after = [name for name in names if name.start > sentence.find(", ") > names[0].start]
            opens_with_place = re.match(r"(?:In|At|Among|Across|Within|For|Unlike|After|Behind) ", sentence) and after
            self.subject = after[0].text if opens_with_place else " and ".join(name.text for name in names[:end])
        self.period = fits[0].periods[-1] if fits[0].periods else self.period
        for fit in fits:
            self.last_named |= {(fit.source, name.column): name.text for name in reversed(fit.names)}
