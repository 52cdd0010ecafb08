"""The conditions that single spans of a clause may stand for, each with a rough score."""

import math
from collections import defaultdict
from collections.abc import Iterator

from factcheck.language.cues import words_of
from factcheck.language.literals import Literal
from factcheck.language.periods import WEEKDAYS, Period
from factcheck.language.vectors import vectors
from factcheck.linking.measure import Interval, Measure
from factcheck.linking.mentions import Mention
from factcheck.proposer.clause import Clause
from factcheck.readings.conditions import Amounts, AnyColumn, Condition, During, Is, Within
from factcheck.readings.node import Anchor
from factcheck.readings.stated import Stated, stated

_DOUBT = {"spelt": 0, "short form": 0.4, "misspelt": 0.7, "close synonym": 1.0, "synonym": 1.5, "absent": 1.2}
_INNER_DOUBT = {"first": 0.4, "second": 0.7, "total": 1.2, "margin": 1.0}
_PER_LITERAL = 4


def named_pieces(clause: Clause) -> list[Condition]:
    """Conditions for the cells, numbers and dates that the clause names."""
    links = clause.links
    pieces = _cells(clause)
    for literal in links.literals:
        if clause.holds(literal.start) and not literal.whole:
            pieces += _amounts(clause, literal)
    for period in links.periods:
        if clause.holds(period.start):
            pieces += _dates(clause, period)
    return [*pieces, *_weekdays(clause)]


def level(value: float) -> int:
    """A score between 0 and 1 in five steps."""
    return min(int(value * 5), 4)


def _discount(clause: Clause, start: int, end: int) -> float:
    """Words that are also a header's or the caption's may not be meant as a value."""
    links, span = clause.links, [at for at in range(start, end) if clause.links.tokens[at].key]
    captioned = all(links.in_caption[at] for at in span)
    return (1.2 + 0.9 * len(span)) * all(links.names_column[at] for at in span) + captioned * (
        0.5 + 0.9 * len(span) + 0.7 * links.quotes_caption[start]
    )


def aside(clause: Clause, literal: Literal) -> float:
    """How strongly a number seems to be neither a value nor a claim, but part of a name or a remark."""
    links, start, end = clause.links, literal.start, literal.end
    before = links.tokens[start - 1] if start else None
    numbers = [at for at in range(start, end) if links.tokens[at].number is not None]
    score = 4.0 * len(numbers) * all(links.in_header[at] for at in numbers)
    score += 1.2 * links.in_caption[start] + 2.0 * len(numbers) * links.quotes_caption[start]
    score += 2.2 * any(
        m.start <= start and end <= m.end and m.end - m.start > 1 + literal.is_share and m.values
        for m in links.mentions
    )
    score += (
        1.2
        * any(p.start <= start and end <= p.end and p.end - p.start > end - start for p in links.periods)
        * bool(clause.sheet.calendars)
    )
    if before:
        score += 3.0 * (before.word == "per") + 1.5 * (
            before.word.isalpha() and before.end == links.tokens[start].start
        )
        score += 1.5 * (
            before.word in ("the", "these", "other") and literal.counts and literal.value <= clause.sheet.size
        )
    return score


def _cells(clause: Clause) -> list[Condition]:
    """A piece for each mention, and for a name that stands in two columns, such as home and away, one for either."""
    by_span: dict[tuple[int, int], list[Is]] = defaultdict(list)
    for mention in clause.links.mentions:
        if clause.holds(mention.start) and (piece := _cell(clause, mention)).anchor.score > -0.5:
            by_span[mention.start, mention.end].append(piece)
    pieces: list[Condition] = []
    for rivals in by_span.values():
        rivals.sort(key=lambda piece: (-round(piece.anchor.score, 4), piece.column.name))
        rivals = [
            p
            for at, p in enumerate(rivals)
            if p.mention.how == "spelt" or not p.rows or all(p.rows != q.rows for q in rivals[:at])
        ]
        pieces += rivals[:4]
        alike = [p for p in rivals if p.rows and p.anchor.score > max(rivals[0].anchor.score - 1, 1.5)]
        if len({p.columns for p in alike}) > 1 and (either := AnyColumn(alike)).rows != alike[0].rows:
            either.anchor = either.anchor._replace(score=either.anchor.score - 0.7)
            pieces.append(either)
    return pieces


def _cell(clause: Clause, mention: Mention) -> Is:
    links, (start, end) = clause.links, (mention.start, mention.end)
    tokens = [token for token in links.tokens[start:end] if token.key]
    near = clause.nearness(start, end)[mention.column]
    numeric = all(token.number is not None for token in tokens)
    cue = links.cues.at(start) if len(tokens) == 1 and not numeric else set()
    score = 3 if mention.coverage == 1 else 1.2 + 1.6 * mention.coverage
    score += 0.9 * (min(len(tokens), 10) - 1) + 0.9 * near - _DOUBT[mention.how] - _discount(clause, start, end)
    score += 1.5 * (len(tokens) - 1) * numeric - 1.2 * (numeric and len(tokens) == 1)
    score -= 3.6 - 2.2 * near if "stop" in cue else 1.0 * bool(cue - {"win", "lose", "draw"})
    score -= 1.5 * any(
        m.start <= start and end <= m.end and m.end - m.start > end - start and m.coverage == 1 and m.values
        for m in links.mentions
    )
    score -= 2.5 * (numeric and links.in_header[start])
    common = not numeric and len(tokens) == 1 and vectors().is_common(tokens[0].word)
    variety = math.log10(len(clause.sheet.columns[mention.column].values))
    score -= common * (0.9 * (mention.coverage < 1) + 1.1 * max(variety - 1.3, 0))
    traits = (
        f"{mention.how} {common} {int(variety * 1.5)}",
        f"covers {level(mention.coverage)} {min(len(tokens), 3)} {numeric}",
        f"near {level(near)}",
        f"cells {min(len(mention.values), 3)}",
    )
    return Is(clause.sheet, mention, links.text(start, end), Anchor(start, end, score, traits))


def _amounts(clause: Clause, literal: Literal) -> list[Amounts]:
    nearness = clause.nearness(literal.start, literal.end)
    base = (
        1.0 + bool(literal.upper) * (4.2 if literal.kind == "year" else 2.8) + 0.5 * (literal.end - literal.start > 1)
    )
    base -= aside(clause, literal) + 1.5 * (literal.kind == "word")
    base -= 0.6 * (clause.links.tokens[literal.start].word.isalpha() and literal.bounds[0][0] == "=")
    base -= 1.0 * (literal.counts and literal.unit in words_of("occasions"))
    heads = clause.links.in_header[literal.start]
    options = []
    for relevance, measure in [*clause.measures[:24], *clause.worked_out]:
        if (
            measure.kind in ("date", "boolean")
            or (measure.kind == "year" and literal.kind != "year")
            or (literal.kind == "clock" and measure.kind != "duration")
        ):
            continue
        if heads and measure.kind != "year" and literal.kind == "year":
            continue
        near = max(nearness[column] for column in measure.columns)
        near = max(near, 0.4) if measure.kind == "year" else near
        for bound, doubt in literal.bounds:
            said = stated(literal, bound, clause.links.tolerance, measure)
            fit = _fit(said, measure)
            score = base + doubt + 1.8 * near + 0.3 * relevance + _FIT_SCORES[fit] + _agreement(literal, measure)
            score += (
                3.2 * (heads and measure.kind == "year")
                - 0.5 * (near < 0.25)
                - 0.5 * (len(measure.columns) > 1)
                - 1.5 * (fit == "far") * bool(literal.upper)
            )
            score -= 1.3 * (literal.kind == "year" and measure.kind != "year" and bool(clause.sheet.clock))
            score -= _INNER_DOUBT.get(measure.part, 0) + 1.3 * said.guessed
            options.append((score, measure, said, near, fit))
    options.sort(key=lambda option: (-round(option[0], 4), option[1].name))
    pieces = []
    for order, (score, measure, said, near, fit) in enumerate(o for o in options[:_PER_LITERAL] if o[0] > -1):
        traits = (f"{literal.kind} for {measure.kind} {said.conversion}", fit, f"near {level(near)}", f"choice {order}")
        pieces.append(Amounts(measure, said, Anchor(literal.start, literal.end, score, traits)))
    return pieces


_FIT_SCORES = {"present": 1.3, "rounds": 0.9, "inside": 0.6, "close": 0.1, "too fine": -0.7, "far": -2.2}


def _fit(said: Stated, measure: Measure) -> str:
    """How well a number suits a measure's values."""
    low, high = measure.extent
    if not low - (high - low) / 2 - abs(low) / 5 - 1 <= said.value <= high + (high - low) + abs(high) / 5 + 1:
        return "far"
    if said.bound == "=" and measure.integral and not said.conversion and said.value != math.floor(said.value):
        return "too fine"
    if said.bound == "=" and measure.where(said.interval):
        return "present" if measure.equal_to(said.value) else "rounds"
    if 0 < said.value < 1e-3 * high and said.value < 3 * low:
        return "close"
    if said.guessed and measure.part != "whole":
        return "far"
    return "inside" if low <= said.value <= high else "close"


def _agreement(literal: Literal, measure: Measure) -> float:
    if measure.kind == "year":
        return 1.3
    if literal.is_share:
        return 0.6 if measure.kind == "percent" or measure.extent.high <= 1 else -0.3 - (measure.extent.high > 100)
    if literal.kind == "ordinal":
        return 0.5 if measure.kind == "rank" else -0.4 if measure.integral else -2
    return 0.5 * (literal.kind == measure.kind) * (literal.kind != "number") - 0.3 * (measure.unit == "%")


def _dates(clause: Clause, period: Period) -> Iterator[Within]:
    start, end = period.start, period.end
    size = sum(bool(token.key) for token in clause.links.tokens[start:end])
    for calendar in clause.sheet.calendars:
        if not (calendar.has_year and period.first[0]) and not (calendar.has_month and period.first[1]):
            continue
        near = max(clause.nearness(start, end)[column] for column in calendar.dates.columns)
        finer = (period.first[1] and not calendar.has_month) or (period.first[2] and not calendar.has_day)
        for bound, doubt in period.bounds:
            piece = During(calendar, period, bound, Anchor(start, end))
            score = 0.3 + 2.4 * min(size, 4) + doubt + near + 0.6 * bool(piece.rows) - _discount(clause, start, end)
            traits = (
                f"near {level(near)}",
                f"finer {bool(finer)}",
                f"year {bool(period.first[0])} {calendar.has_year}",
            )
            piece.anchor = Anchor(start, end, score - 2.5 * bool(finer) * size, traits)
            yield piece
    if period.grain == "decade":
        for measure in (measure for measure in clause.sheet.measures if measure.kind == "year"):
            years = Interval(period.first[0], period.last[0])
            yield Within(measure, years, "decade", f"in the {period.first[0]}s", Anchor(start, end, 5))


def _weekdays(clause: Clause) -> Iterator[Within]:
    calendars = [calendar for calendar in clause.sheet.calendars if calendar.has_year and calendar.has_day]
    for at in range(clause.start, clause.end) if calendars else ():
        word = clause.links.tokens[at].word
        days = (5, 6) if word == "weekend" else (0, 4) if word == "weekday" else (WEEKDAYS.get(word, -1),) * 2
        if days[0] >= 0:
            words = f"a {clause.links.text(at, at + 1).removesuffix('s')}"
            piece = Within(calendars[0].weekday, Interval(*days), "weekday", words, Anchor(at, at + 1, 2))
            piece.names = True
            yield piece
