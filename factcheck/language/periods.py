"""The dates and periods that a statement names."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from factcheck.language.cues import Cues
from factcheck.language.literals import Bounds, find_bounds, is_range
from factcheck.language.tokens import Token, stem
from factcheck.language.words import word_list
from factcheck.tables import words as cell_words

MONTHS = {stem(name): month for name, month in cell_words.MONTHS.items()}
WEEKDAYS = {stem(name): day for day, name in enumerate(word_list("words")["weekdays"])}

Day = tuple[int, int, int]  # year, month, day; 0 for a part left out


@dataclass(frozen=True, slots=True, eq=False)
class Period:
    start: int
    end: int
    first: Day
    last: Day
    grain: str  # day, month, quarter, year, decade or range
    bounds: Bounds = (("=", 0),)


def find_periods(tokens: Sequence[Token], cues: Cues) -> list[Period]:
    words = [token.word for token in tokens] + [""] * 6
    found = [period for at in range(len(tokens)) for period in _read(tokens, words, at)]
    found = [p for p in found if not any(q.start <= p.start and p.end <= q.end and _longer(q, p) for q in found)]
    found = [replace(period, bounds=find_bounds(words, cues, period.start, period.end, True)) for period in found]
    dated = list(found)
    for index, (a, b) in enumerate(zip(found, found[1:], strict=False)):
        if not a.first[0] and b.first[1] and b.first[0] and b.start - a.end <= 2:  # "May and June 1966"
            dated[index] = a = _in_year(a, b.first[0])
        elif a.first[0] and a.first[1] and not b.first[0]:  # "higher in April 2019 than in March"
            dated[index + 1] = b = _in_year(b, a.first[0])
        if a.end < b.start and is_range(words, cues, a.start, a.end, b.start) and a.first < b.last:
            dated.append(Period(a.start, b.end, a.first, b.last, "range"))
    return dated


def _longer(a: Period, b: Period) -> bool:
    return a.end - a.start > b.end - b.start


def _in_year(period: Period, year: int) -> Period:
    return replace(period, first=(year, *period.first[1:]), last=(year, *period.last[1:]))


def _whole(tokens: Sequence[Token], at: int, low: int, high: int) -> int:
    """The whole number at a position if it lies between the limits, else 0."""
    number = tokens[at].number if at < len(tokens) and not tokens[at].decimals else None
    return int(number) if number and low <= number <= high else 0


def _year(tokens: Sequence[Token], words: Sequence[str], at: int) -> tuple[int, int]:
    """The year that follows, perhaps after a comma or "of", and where it ends."""
    skip = words[at] in (",", "of", "-")
    year = _whole(tokens, at + skip, 1000, 2100)
    return (year, at + skip + 1) if year and tokens[at + skip].end - tokens[at + skip].start == 4 else (0, at)


def _read(tokens: Sequence[Token], words: Sequence[str], at: int) -> Iterator[Period]:
    day = _whole(tokens, at, 1, 31) if tokens[at].ordinal or not words[at].isalpha() else 0
    if words[at] in MONTHS:
        day = _whole(tokens, at + 1, 1, 31)
        after = at + 1 + bool(day)
        until = _whole(tokens, after + 1, day + 1, 31) if day and words[after] in ("-", "to", "through") else 0
        year, end = _year(tokens, words, after + 2 * bool(until))
        month, grain = MONTHS[words[at]], "range" if until else "day" if day else "month"
        yield Period(at, end, (year, month, day), (year, month, until or day), grain)
    elif day and words[named := at + 1 + (words[at + 1] == "of")] in MONTHS and not _whole(tokens, named + 1, 1, 31):
        year, end = _year(tokens, words, named + 1)
        yield Period(at, end, (year, MONTHS[words[named]], day), (year, MONTHS[words[named]], day), "day")
    elif quarter := _quarter(tokens, words, at):
        year, end = _year(tokens, words, at + 2)
        yield Period(at, end, (year, 3 * quarter - 2, 0), (year, 3 * quarter, 0), "quarter")
    elif tokens[at].ordinal and day in (1, 2) and words[at + 1] == "half":
        year, end = _year(tokens, words, at + 2)
        yield Period(at, end, (year, 6 * day - 5, 0), (year, 6 * day, 0), "range")
    elif words[at + 1] == words[at + 3] and words[at + 1] in ("/", "-"):
        yield from (Period(at, at + 5, date, date, "day") for date in _numeric_dates(tokens, at))
    if words[at] not in (",", "of", "-") and (year := _year(tokens, words, at)[0]):
        if (words[at + 1] == "s" or (words[at - 1], words[at + 1]) == ("the", "'s")) and year % 10 == 0:
            yield Period(at, at + 2, (year, 0, 0), (year + 9, 0, 0), "decade")
        elif words[at + 1] == "-" and year % 100 > 12 and (month := _whole(tokens, at + 2, 1, 12)):
            yield Period(at, at + 3, (year, month, 0), (year, month, 0), "month")
        else:
            yield Period(at, at + 1, (year, 0, 0), (year, 0, 0), "year")


def _quarter(tokens: Sequence[Token], words: Sequence[str], at: int) -> int:
    if words[at] == "q":
        return _whole(tokens, at + 1, 1, 4)
    return _whole(tokens, at, 1, 4) if tokens[at].ordinal and words[at + 1] == "quarter" else 0


def _numeric_dates(tokens: Sequence[Token], at: int) -> Iterator[Day]:
    """2024-03-04 one way; 3/4/24 both ways and in either century."""
    a, b, c = (_whole(tokens, at + offset, 1, 2100) for offset in (0, 2, 4))
    years = (2000 + c, 1900 + c) if c < 100 and tokens[at + 1].word == "/" else (c,)
    dates = [(a, b, c)] if a > 999 else [date for year in years for date in ((year, a, b), (year, b, a))]
    yield from dict.fromkeys(d for d in dates if d[0] > 999 and 1 <= d[1] <= 12 and 1 <= d[2] <= 31)
