"""Conditions for the dates, periods and weekdays that a clause names."""

from collections.abc import Iterator

from factcheck.language.periods import WEEKDAYS, Period
from factcheck.linking.calendar import Calendar
from factcheck.linking.measure import Interval
from factcheck.proposer.clause import Clause
from factcheck.proposer.named_cells import not_a_value
from factcheck.readings.conditions import During, Within
from factcheck.readings.node import Anchor, level

_DAYS = {word: Interval(day, day) for word, day in WEEKDAYS.items()} | {
    "weekday": Interval(0, 4),
    "weekend": Interval(5, 6),
}


def date_pieces(clause: Clause) -> Iterator[Within]:
    for period in clause.links.periods:
        if clause.holds(period.start):
            for calendar in clause.sheet.calendars:
                yield from _during(clause, period, calendar)
            yield from _decades(clause, period)
    yield from _weekdays(clause)


def _during(clause: Clause, period: Period, calendar: Calendar) -> Iterator[During]:
    (year, month, day), start, end = period.first, period.start, period.end
    if not (calendar.has_year and year) and not (calendar.has_month and month):
        return
    size = sum(bool(token.key) for token in clause.links.tokens[start:end])
    near = max(clause.nearness(start, end)[column] for column in calendar.dates.columns)
    finer = bool((month and not calendar.has_month) or (day and not calendar.has_day))  # than the table's dates
    score = 0.3 + 2.4 * min(size, 4) + near - not_a_value(clause.links, start, end) - 2.5 * finer * size
    traits = (f"near {level(near)}", f"finer {finer}", f"year {bool(year)} {calendar.has_year}")
    for bound, doubt in period.bounds:
        piece = During(calendar, period, bound, Anchor(start, end))
        piece.anchor = Anchor(start, end, score + doubt + 0.6 * bool(piece.rows), traits)
        yield piece


def _decades(clause: Clause, period: Period) -> Iterator[Within]:
    years = Interval(period.first[0], period.last[0])
    for measure in clause.sheet.measures:
        if period.grain == "decade" and measure.kind == "year":
            yield Within(measure, years, "decade", f"in the {years.low}s", Anchor(period.start, period.end, 5))


def _weekdays(clause: Clause) -> Iterator[Within]:
    calendar = next((c for c in clause.sheet.calendars if c.has_year and c.has_day), None)
    for at in range(clause.start, clause.end):
        if calendar and (days := _DAYS.get(clause.links.tokens[at].word)):
            words = f"a {clause.links.text(at, at + 1).removesuffix('s')}"
            piece = Within(calendar.weekday, days, "weekday", words, Anchor(at, at + 1, 2))
            piece.names = True
            yield piece
