"""The tables that a document is checked against, and how well each fits a sentence."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from factcheck.linking.link import Links
from factcheck.tables.case import Case
from factcheck.tables.table import Table

_CLOSE = 0.6  # how like a header a word must be to count as naming it
_LEAD_IN = re.compile(r"(?i)\b(?:in|on|from|between|during)\s+$")


@dataclass(frozen=True, eq=False)
class Source:
    path: str
    table: Table


@dataclass(frozen=True)
class Name:
    """Words of a sentence that name a text cell."""

    text: str
    column: int
    start: int
    end: int


@dataclass(frozen=True)
class Fit:
    source: Source
    score: float  # about how many of the sentence's words the table accounts for
    names: tuple[Name, ...]
    periods: tuple[str, ...]  # each with its preposition: "in 2013", "from 1990 to 2014"


def fit(source: Source, sentence: str, meanings: Mapping[str, str]) -> Fit:
    links = Links(Case(source.table, sentence, source.table.caption, meanings))
    strengths = [strength if strength >= _CLOSE else 0.0 for strength in links.headers.strength.max(1).tolist()]
    names: list[Name] = []
    for mention in sorted(links.mentions, key=lambda mention: (mention.start, -mention.coverage)):
        if mention.values:
            strength = 1.0 if mention.how == "spelt" and mention.coverage >= 0.5 else 0.5
            for place in range(mention.start, mention.end):
                strengths[place] = max(strengths[place], strength)
            start, end = links.tokens[mention.start].start, links.tokens[mention.end - 1].end
            is_name = source.table.columns[mention.column].kind == "text" and "synonym" not in mention.how
            if (
                is_name
                and (mention.coverage == 1 or sentence[start].isupper())
                and not (names and names[-1].end > start)
            ):
                names.append(Name(re.sub("['’]s$", "", sentence[start:end]), mention.column, start, end))
    words = [place for place, token in enumerate(links.tokens) if token.key and "stop" not in links.cues.at(place)]
    score = sum(max(strengths[place], 0.5 * links.in_caption[place]) for place in words)
    periods = []
    for period in links.periods:
        text, lead = links.text(period.start, period.end), _LEAD_IN.search(sentence[: links.tokens[period.start].start])
        periods.append(text if _LEAD_IN.match(text.split()[0] + " ") else f"{lead[0].lower() if lead else 'in '}{text}")
    return Fit(source, round(score, 2), tuple(names), tuple(periods))
