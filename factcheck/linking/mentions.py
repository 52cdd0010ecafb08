"""Finds the spans of a statement that name cells."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from factcheck.language.cues import COMPARATIVES, SUPERLATIVES, Cues, words_of
from factcheck.language.periods import MONTHS
from factcheck.language.short_forms import short_forms
from factcheck.language.tokens import Token
from factcheck.language.vectors import vectors
from factcheck.linking.cell_index import CellIndex, Posting
from factcheck.linking.rowsets import RowSet
from factcheck.linking.sheet import Sheet

_FEW_CELLS = 40

_Place = tuple[int, int, int, str]  # first token, end token, column, how the words were matched
_Hits = dict[_Place, dict[int, float]]  # each distinct value that matched there, and the share of it that did


@dataclass(frozen=True, slots=True, eq=False)
class Mention:
    start: int
    end: int
    column: int
    values: tuple[int, ...]  # the distinct cells that match
    rows: RowSet
    coverage: float  # 1 when the words are the whole cell
    how: str  # spelt, misspelt, short form, synonym, close synonym, absent, or the way it was guessed


def find_mentions(sheet: Sheet, tokens: Sequence[Token], cues: Cues, names_column: Sequence[bool]) -> list[Mention]:
    places = [position for position, token in enumerate(tokens) if token.key]
    words = [tokens[position].key for position in places]
    hows = ["spelt"] * len(words)
    hits: _Hits = defaultdict(dict)
    _match_short_forms(sheet.cells, words, places, hits)
    for at, position in enumerate(places):
        if words[at].isalpha() and words[at] not in sheet.cells.postings and not names_column[position]:
            if not cues.at(position) and (respelt := sheet.cells.respelt(words[at])):
                words[at], hows[at] = respelt, "misspelt"
            elif not cues.at(position) - {"win", "lose", "draw", "rise", "fall"} and (
                synonym := sheet.cells.synonym(words[at])
            ):
                words[at], hows[at] = synonym[0], "close synonym" if synonym[1] > 0.78 else "synonym"
    _match_runs(sheet.cells, words, hows, places, hits)
    for long in sheet.long_columns:
        _match_long_column(long.cells_with([t.key for t in tokens if t.key]), tokens, places, hits)
    runs = number_runs(tokens)
    mentions = [m for place in _longest(hits) for m in _mentions(sheet, place, hits[place]) if not _cuts(m, runs)]
    mentions = [m for m in mentions if not _far_fetched(sheet, tokens, m)]
    mentions += _guessed(sheet, tokens, mentions, cues, names_column)
    return mentions + [m for run in runs for m in _absent(sheet, tokens[run[0]].number or 0, run, mentions)]


def _guessed(
    sheet: Sheet, tokens: Sequence[Token], mentions: Sequence[Mention], cues: Cues, names_column: Sequence[bool]
) -> list[Mention]:
    taken = {at for mention in mentions for at in range(mention.start, mention.end)}
    taken |= {cue.start for cue in cues.of(*SUPERLATIVES, *COMPARATIVES, "sum", "mean", "negation", "all")}
    taken |= {at for at, token in enumerate(tokens) if token.number is not None or token.word in MONTHS}
    free = [at not in taken and not is_header for at, is_header in enumerate(names_column)]
    found = {(mention.column, mention.values) for mention in mentions}
    guesses = {(g.start, g.column, g.value): g for g in reversed(list(sheet.labels.guesses(tokens, free)))}
    return [
        Mention(start, end, column, (value,), sheet.rows_with(column, [value]), 1, how)
        for start, end, column, value, how in guesses.values()
        if (column, (value,)) not in found
    ]


def _far_fetched(sheet: Sheet, tokens: Sequence[Token], mention: Mention) -> bool:
    """Among many cells, an everyday word will always be like some word of one."""
    loose = mention.how not in ("spelt", "short form") and vectors().is_common(tokens[mention.start].word)
    return loose and mention.end - mention.start == 1 and len(sheet.columns[mention.column].values) > _FEW_CELLS


def number_runs(tokens: Sequence[Token]) -> list[tuple[int, int]]:
    """Numbers that punctuation makes into one value, such as "24 - 17" or "11.15 (81)"."""
    runs: list[tuple[int, int]] = []
    for at in range(len(tokens) - 2):
        if tokens[at + 1].word in ("-", ":", "/", "(") and not any(
            t.number is None or t.word.isalpha() for t in tokens[at : at + 3 : 2]
        ):
            runs.append((runs.pop()[0] if runs and runs[-1][1] == at + 1 else at, at + 3))
    return runs


def _match_runs(index: CellIndex, words: list[str], hows: list[str], places: list[int], hits: _Hits) -> None:
    """Record each longest run of words that the statement shares with a cell."""
    stop = words_of("stop")
    for first, word in enumerate(words):
        for column, value, offset, cell in index.postings.get(word, ()):
            if first and offset and words[first - 1] == cell[offset - 1]:
                continue
            start, end = first, first + 1
            while end < len(words) and offset + end - first < len(cell) and words[end] == cell[offset + end - first]:
                end += 1
            if end - start < len(cell):
                while start < end and words[start] in stop:
                    start += 1
                while start < end and words[end - 1] in stop:
                    end -= 1
            if start < end:
                how = "spelt" if end - start > 2 else min(hows[start:end], key=lambda how: how == "spelt")
                hits[places[start], places[end - 1] + 1, column, how][value] = (end - start) / len(cell)


def _match_long_column(
    found: tuple[list[tuple[int, int, str]], set[str]], tokens: Sequence[Token], places: list[int], hits: _Hits
) -> None:
    """Only a run with a rare word has had all its cells looked up, so only those runs count."""
    cells, rare = found
    matched: _Hits = defaultdict(dict)
    _match_runs(CellIndex(cells), [tokens[at].key for at in places], ["spelt"] * len(places), places, matched)
    hits.update({p: values for p, values in matched.items() if any(t.key in rare for t in tokens[p[0] : p[1]])})


def _match_short_forms(index: CellIndex, words: list[str], places: list[int], hits: _Hits) -> None:
    def record(at: int, length: int, posting: Posting, coverage: float) -> None:
        hits[places[at], places[at + length - 1] + 1, posting[0], "short form"][posting[1]] = coverage

    for at, word in enumerate(words):
        if 1 < len(word) < 6 and word.isalpha() and word not in index.postings and word not in words_of("stop"):
            for posting in index.initials.get(word, ()):
                record(at, 1, posting, 1)
        for form, others in short_forms().get(word, ()):
            if tuple(words[at : at + len(form)]) != form:
                continue
            for other in others:
                for posting in index.postings.get(other[0], ()):
                    offset, cell = posting[2:]
                    at_an_end = offset in (0, len(cell) - len(other))
                    alone = len(other[0]) > 1 or not any(w.isalpha() and len(w) > 2 for w in cell)
                    if cell[offset : offset + len(other)] == other and at_an_end and alone:
                        record(at, len(form), posting, len(other) / len(cell))


def _longest(hits: _Hits) -> list[_Place]:
    """Drop a match that lies inside a longer one, unless it is a whole cell of another column."""

    def inside(place: _Place, other: _Place) -> bool:
        if not (other[0] <= place[0] and place[1] <= other[1] and other[1] - other[0] > place[1] - place[0]):
            return False
        return place[2] == other[2] or max(hits[place].values()) < 1

    return [place for place in hits if not any(inside(place, other) for other in hits)]


def _mentions(sheet: Sheet, place: _Place, matched: dict[int, float]) -> Iterator[Mention]:
    """One mention for the cells that are exactly these words, and one for all that contain them."""
    start, end, column, how = place
    whole = [value for value, coverage in matched.items() if coverage == 1]
    if whole:
        yield Mention(start, end, column, tuple(whole), sheet.rows_with(column, whole), 1, how)
    if len(whole) < len(matched):
        coverage = max(coverage for coverage in matched.values() if coverage < 1)
        yield Mention(start, end, column, tuple(matched), sheet.rows_with(column, list(matched)), coverage, how)


def _cuts(mention: Mention, runs: list[tuple[int, int]]) -> bool:
    return any(start < mention.start < end or start < mention.end < end for start, end in runs)


def _absent(sheet: Sheet, first: float, run: tuple[int, int], mentions: list[Mention]) -> Iterator[Mention]:
    """A value such as "24 - 20" that no cell holds, set against each column of values like it."""
    taken = {m.column for m in mentions if m.start <= run[0] and run[1] <= m.end}
    paired = {m.columns for m in sheet.measures if m.part in ("second", "bracketed") or m.kind == "duration"}
    for measure in (m for m in sheet.measures if m.columns in paired and m.part in ("first", "whole")):
        low, high = measure.extent
        if measure.columns[0] not in taken and (measure.kind == "duration" or low / 2 - 3 <= first <= 2 * high + 3):
            yield Mention(*run, measure.columns[0], (), 0, 1, "absent")
