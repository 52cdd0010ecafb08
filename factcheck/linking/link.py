"""Everything that ties one statement to one table."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import pairwise

import numpy as np

from factcheck.errors import FactcheckError
from factcheck.language.cues import Cue, Cues, find_cues
from factcheck.language.literals import find_literals
from factcheck.language.periods import find_periods
from factcheck.language.tokens import Token, keys, spaced, tokenize
from factcheck.linking.headers import HeaderMatch
from factcheck.linking.labels import GUESSES
from factcheck.linking.measure import Interval
from factcheck.linking.mentions import find_mentions
from factcheck.linking.rowsets import indices
from factcheck.linking.sheet import Sheet, sheet_of
from factcheck.tables.case import Case

MAX_TOKENS = 80  # a longer statement is not read


class Links:
    def __init__(self, case: Case) -> None:
        self.statement, self.tolerance = case.statement, case.tolerance
        self.sheet = sheet = sheet_of(case.table)
        tokens = _with_meanings(tokenize(case.statement), case.meanings, sheet)
        self.too_long = len(tokens) > MAX_TOKENS
        self.tokens = tokens = tokens[:MAX_TOKENS] or [Token("", "", 0, 0)]
        caption = set(keys(case.caption or case.table.caption))
        self.in_caption = [token.key in caption for token in tokens]
        self.quotes_caption = _quotes(tokens, keys(case.caption or case.table.caption))
        self.headers = HeaderMatch(sheet.headers, tokens)
        self.names_column: list[bool] = (self.headers.spelling.max(1) == 1).tolist()
        cues = find_cues(tokens)
        self.mentions = find_mentions(sheet, tokens, cues, self.names_column)
        # The words of a name, such as the title "The Last Emperor", are no cues and say little of columns.
        self.in_name = np.zeros(len(tokens), np.bool_)
        for mention in self.mentions:
            if mention.coverage == 1 and mention.values and mention.how != "code" and mention.end - mention.start > 1:
                self.in_name[mention.start : mention.end] = True
        self.cues = Cues([cue for cue in cues.found if cue.kind == "stop" or not self.in_name[cue.start]])
        # Where each token starts, on a scale on which small words are short and values are long.
        lengths = [
            2 if t.number is not None or t.word in (",", "and") else 0.3 if "stop" in cues.at(at) else 1
            for at, t in enumerate(tokens)
        ]
        self.distance = np.cumsum([0, *lengths])
        self.literals = find_literals(tokens, self.cues)
        self.periods = find_periods(tokens, self.cues)
        self.in_header = [self._in_header(at) for at in range(len(tokens))]
        spent = self._bound_cues() | {cue for cue in self.cues.of("negation") if self._is_named(cue)}
        spent |= {cue for cue in self.cues.of("first", "last") if self._is_verb_of_header(cue)}
        self.cues = Cues([cue._replace(kind="spent") if cue in spent else cue for cue in self.cues.found])

    def _in_header(self, at: int) -> bool:
        """Whether a number is part of a column's name: the 2013 of "Circulation, 2013", the 3 of "Q3"."""
        token, spelling = self.tokens[at], self.headers.spelling
        if token.number is None or spelling[at].max() < 0.8:
            return False
        beside = spelling[
            [near for near in range(max(at - 3, 0), min(at + 4, len(spelling))) if self._is_beside(at, near)]
        ]
        return token.number > 999 or bool(((beside > 0.25).any(0) & (spelling[at] >= 0.8)).any())

    def _is_beside(self, at: int, near: int) -> bool:
        """The other end of a range, such as "15- to 24", may stand further off than a word."""
        return near - at in (-2, -1, 1) or (near != at and self.tokens[near].number is not None)

    def _is_named(self, cue: Cue) -> bool:
        """ "No. 3" and a cell that says FAIL deny nothing."""
        word, following = self.tokens[cue.start].word, self.tokens[cue.end : cue.end + 1]
        if word == "no":
            return (
                bool(following) and following[0].word[:1].isdecimal() and following[0].number not in range(1000, 2100)
            )
        return word == "fail" and any(m.start == cue.start and m.how == "spelt" for m in self.mentions)

    def _is_verb_of_header(self, cue: Cue) -> bool:
        """The "closed" of "closed more stores" only names its column."""
        return self.names_column[cue.start] and self.text(cue.start, cue.end).lower().endswith(("ed", "s"))

    def _bound_cues(self) -> set[Cue]:
        """Cues that only bound a number, and so compare nothing: "more than 5", "fell below 5"."""
        spent = set()
        for literal in self.literals:
            if literal.bounds[0][0] in (">", "<", "just over", "nearly") and literal.kind != "year":
                start = literal.start
                while start and self.tokens[start - 1].word in ("$", "a", "-"):
                    start -= 1
                than = start and self.tokens[start - 1].word == "than"
                kinds = ("more", "less", "than") if than else ("more", "less", "rise", "fall")
                spent |= {cue for cue in self.cues.of(*kinds) if start - 2 < cue.end <= start}
        return spent

    def text(self, start: int, end: int) -> str:
        """The statement's own words for a span of tokens."""
        return self.statement[self.tokens[start].start : self.tokens[end - 1].end]


def linked_cells(case: Case) -> tuple[set[int], set[int]]:
    """The columns and the rows that a statement names, by index."""
    links = Links(case)
    found = [
        (mention.column, mention.rows) for mention in links.mentions if mention.values and mention.how not in GUESSES
    ]
    for measure in links.sheet.measures:
        if measure.kind == "date":
            days = (p.first[0] * 10000 + p.first[1] * 100 + p.first[2] for p in links.periods)
            stated = [Interval(day, day) for day in days]
        else:
            stated = [Interval(n.value, n.value) for n in links.literals if measure.part == "whole"]
        found += [(measure.columns[0], rows) for interval in stated if (rows := measure.where(interval))]
    named = np.flatnonzero(links.headers.strength.max(0) >= 0.6).tolist()
    return {column for column, _ in found}.union(named), {row for _, rows in found for row in indices(rows).tolist()}


def _quotes(tokens: Sequence[Token], caption: Sequence[str]) -> list[bool]:
    """Which tokens repeat two or more words of the caption in a row."""
    pairs, quoted = set(pairwise(caption)), [False] * len(tokens)
    for a, b in pairwise(at for at, token in enumerate(tokens) if token.key):
        if (tokens[a].key, tokens[b].key) in pairs:
            quoted[a : b + 1] = [True] * (b + 1 - a)
    return quoted


def _with_meanings(tokens: list[Token], meanings: Mapping[str, str], sheet: Sheet) -> list[Token]:
    """Put the column's or cell's own words in the place of the words that the user says mean it."""
    for words, meaning in meanings.items():
        name = next((c.name for c in sheet.columns if keys(spaced(c.name)) == keys(spaced(meaning))), None)
        if name is None and not _is_cell(meaning, sheet):
            raise FactcheckError(f'"{words}" cannot mean "{meaning}": the table has no such column or cell')
        wanted, replacement = [token.word for token in tokenize(words)], tokenize(spaced(name) if name else meaning)
        for at in reversed(range(len(tokens))):
            span = tokens[at : at + len(wanted)]
            if wanted and [token.word for token in span] == wanted:
                placed = [replace(token, start=span[0].start, end=span[-1].end) for token in replacement]
                tokens[at : at + len(wanted)] = _kept_cues(span) + placed
    return tokens


def _kept_cues(span: Sequence[Token]) -> list[Token]:
    """ "Heaviest" may be said to mean a column, and still means its greatest value."""
    degrees = find_cues(span).of("more", "less", "most", "least", "best", "worst", "better", "worse", "superlative")
    return [span[position] for position in sorted({cue.start for cue in degrees})]


def _is_cell(text: str, sheet: Sheet) -> bool:
    wanted = text.strip().casefold()
    return any(wanted == value.strip().casefold() for column in sheet.columns for value in column.values)
