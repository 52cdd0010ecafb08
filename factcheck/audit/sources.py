"""The tables that a document is checked against, and how well each fits a sentence."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import takewhile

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
    measure: str | None  # the sentence's opening words, if they name a column: "Coal generation fell"


def fit(source: Source, sentence: str, meanings: Mapping[str, str]) -> Fit:
    links = Links(Case(source.table, sentence, source.table.caption, meanings))
    return Fit(source, _score(links), _names(links, source.table), _periods(links), _measure(links))


def _words(links: Links) -> list[int]:
    return [place for place, token in enumerate(links.tokens) if token.key and "stop" not in links.cues.at(place)]


def _score(links: Links) -> float:
    strengths = [strength if strength >= _CLOSE else 0.0 for strength in links.headers.strength.max(1).tolist()]
    for mention in links.mentions:
        if mention.values:
            strength = 1.0 if mention.how == "spelt" and mention.coverage >= 0.5 else 0.5
            for place in range(mention.start, mention.end):
                strengths[place] = max(strengths[place], strength)
    return round(sum(max(strengths[place], 0.5 * links.in_caption[place]) for place in _words(links)), 2)


def _names(links: Links, table: Table) -> tuple[Name, ...]:
    names: list[Name] = []
    for mention in sorted(links.mentions, key=lambda mention: (mention.start, -mention.coverage)):
        start, end = links.tokens[mention.start].start, links.tokens[mention.end - 1].end
        text = re.sub("['’]s$", "", links.statement[start:end])
        is_cell = mention.values and table.columns[mention.column].kind == "text" and "synonym" not in mention.how
        if is_cell and (mention.coverage == 1 or text[:1].isupper()) and not (names and names[-1].end > start):
            names.append(Name(text, mention.column, start, end))
    return tuple(names)


def _periods(links: Links) -> tuple[str, ...]:
    periods = []
    for period in links.periods:
        text = links.text(period.start, period.end)
        lead = _LEAD_IN.search(links.statement[: links.tokens[period.start].start])
        has_own = _LEAD_IN.match(text.split()[0] + " ")
        periods.append(text if has_own else f"{lead[0].lower() if lead else 'in '}{text}")
    return tuple(periods)


def _measure(links: Links) -> str | None:
    in_period = {place for period in links.periods for place in range(period.start, period.end)}
    words = [place for place in _words(links) if place not in in_period]
    opening = list(takewhile(lambda place: links.names_column[place], words))
    return links.text(opening[0], opening[-1] + 1) if opening else None
