"""One function for each sort of reading. Its wordings have the same name in wordings.yaml."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from factcheck.linking.measure import Interval, Measure
from factcheck.readings import derived, wording
from factcheck.readings.claims import Claim, Compares, Every, Exists, Negated, Quantified
from factcheck.readings.conditions import Amounts, AnyOf, Condition, Relative, Top, Versus
from factcheck.readings.quantities import Aggregate, Combined, Count, Distinct, Quantity
from factcheck.readings.rankings import Moves, Ranks
from factcheck.readings.series import ByColumn, ByGroup, ByRow, Series
from factcheck.training.synthetic.draw import Draw, Unfit
from factcheck.training.synthetic.profile import NOWHERE, Facet
from factcheck.training.synthetic.wording import WORDS

Recipe = Callable[[Draw], Claim]
Pair = tuple[Quantity, Quantity]


def _has(d: Draw, entity: Condition, measure: Measure, slot: str = "n") -> Amounts:
    """The entity's value, a near miss or, now and then, another row's."""
    other = d.twist.choice(d.values(measure, d.rows()))
    value = other if d.twist.random() < 0.12 else measure.aggregate("max", d.rows(entity).rows)
    if not d.rows(entity).rows & measure.known:
        raise Unfit
    return Amounts(measure, d.number(value, measure, slot=slot), NOWHERE)


def _threshold(d: Draw) -> Amounts:
    measure = d.amount()
    values = d.values(measure, d.rows())
    return d.bound(measure, values[d.rng.randrange(1, len(values) * 2 // 3 + 1)])


def lookup(d: Draw) -> Claim:
    (entity,) = d.names("e", d.key)
    return Exists(d.rows(entity, _has(d, entity, d.amount())))


def two_amounts(d: Draw) -> Claim:
    (entity,) = d.names("e", d.key)
    return Exists(d.rows(entity, _has(d, entity, d.amount()), _has(d, entity, d.amount("m2"), "n2")))


def two_entities(d: Draw) -> Claim:
    measure, entities = d.amount(), zip(d.names("ef", d.key), ("n", "n2"), strict=True)
    return Every("each", [Exists(d.rows(entity, _has(d, entity, measure, slot))) for entity, slot in entities])


def listed(d: Draw) -> Claim:
    measure, entities = d.amount(), d.names("efh", d.key)
    values = d.values(measure, d.rows(AnyOf(entities)))
    bound = d.bound(measure, values[-1] * d.twist.uniform(0.75, 1.25))
    return Every("each", [Exists(d.rows(entity, bound)) for entity in entities])


def _range(d: Draw) -> Amounts:
    measure = d.amount()
    ends = zip(sorted(d.pick(sorted(set(d.values(measure, d.rows()))), 2)), ("t", "t2"), strict=True)
    low, high = (d.number(end, measure, style=">", slot=slot) for end, slot in ends)
    if low.value >= high.value:
        raise Unfit
    return Amounts(measure, replace(low, bound="between", interval=Interval(low.value, high.value)), NOWHERE)


def _relative(d: Draw) -> Condition:
    return Relative(d.amount(), "<>"[d.up], d.names("e", d.key)[0], d.profile.sheet.body, NOWHERE)


def _unscoped(d: Draw) -> Draw:
    """For a reading whose yardstick is taken from the whole table."""
    if d.scope:
        raise Unfit
    return d


def _versus(d: Draw) -> Condition:
    a, b = _alike(d)
    return Versus(a, "<>"[d.up], b, derived.gap(d.profile.sheet, a, b), NOWHERE)


def _member(d: Draw, timed: bool = False) -> Condition:
    return d.names("g", d.group(timed))[0]


def _count(condition: Callable[[Draw], Condition]) -> Recipe:
    return lambda d: d.matches(Count(d.rows(condition(d))))


def _share(condition: Callable[[Draw], Condition]) -> Recipe:
    return lambda d: d.matches(Combined("share", Count(d.rows(condition(d))), Count(d.rows())), "%")


def share_of_sum(d: Draw) -> Claim:
    measure, (part,) = d.amount(summed=True), d.names("e", d.group() if d.rng.random() < 0.5 else d.key)
    return d.matches(
        Combined("share", Aggregate(d.rows(part), "sum", measure), Aggregate(d.rows(), "sum", measure)), "%"
    )


def _aggregate(function: str) -> Recipe:
    def recipe(d: Draw) -> Claim:
        measure = d.amount(summed=function == "sum")
        d.values(measure, d.rows())
        return d.matches(Aggregate(d.rows(), function, measure))

    return recipe


def _place(d: Draw, series: Series, nth: bool) -> tuple[int, int]:
    """A place that no tie clouds, and the item that is in it, near it or at the other end."""
    place = d.rng.choice([2, 2, 2, 3, 3, 4, 5]) if nth else 1
    order = np.argsort(-series.values if d.up else series.values, kind="stable")
    if len(order) < place + 1 + nth or len(set(series.values[order[: place + 1]])) <= place:
        raise Unfit
    d.slots["nth"] = d.rng.choice([WORDS["ordinals"][place - 1]] * 3 + [wording.ordinal(place)])
    near = [place - 1] * 5 + [place, place, place - 2, place + 1, place + 3, -place]
    return place, int(order[d.twist.choice(near) % len(order)])


def _ranks(d: Draw, facet: Facet, series: Series, nth: bool) -> Ranks:
    place, item = _place(d, series, nth)
    (code,) = d.pick(facet.codes(series.rows_of(np.array([item]))))
    return Ranks(d.rows(d.name("e", facet, code)), series, d.up, place)


def _row_rank(d: Draw, nth: bool = False) -> Ranks:
    return _ranks(d, d.key, ByRow(d.rows(), d.amount()), nth)


def _group_rank(function: str, nth: bool = False) -> Recipe:
    def recipe(d: Draw) -> Claim:
        facet, measure = d.group(), None if function == "count" else d.amount(summed=function == "sum")
        return _ranks(d, facet, ByGroup(d.rows(), facet.grouping, function, measure), nth)

    return recipe


def top_with_value(d: Draw) -> Claim:
    ranks = _row_rank(d)
    assert ranks.series.measure
    top = Aggregate(d.rows(), "max" if d.up else "min", ranks.series.measure)
    return Every("and", [ranks, d.matches(top)])


def of_the_top(d: Draw) -> Claim:
    top = Top(_unscoped(d).amount("m2"), d.up, 1, d.profile.sheet.body, NOWHERE)
    if len(d.rows(top)) > 1:
        raise Unfit
    return Exists(d.rows(top, _has(d, top, d.amount())))


def _alike(d: Draw) -> tuple[Measure, Measure]:
    """Two columns that count the same sort of thing."""
    a, words = d.amount(), d.profile.words
    kin = [m for m in d.profile.sheet.siblings(a) if set(words[m.columns[0]]) & set(words[a.columns[0]])]
    return a, d.amount(
        "m2", among=[m for m in kin if 0.2 < m.extent.high / (a.extent.high or 1) < 5 and m.unit == a.unit]
    )


def _two_rows(d: Draw) -> Pair:
    measure, (a, b) = d.amount(), d.names("ef", d.key)
    return Aggregate(d.rows(a), "value", measure), Aggregate(d.rows(b), "value", measure)


def _two_groups(function: str) -> Callable[[Draw], Pair]:
    def pair(d: Draw) -> Pair:
        a, b = (d.rows(group) for group in d.names("ef", d.group()))
        if function == "count":
            return Count(a), Count(b)
        measure = d.amount(summed=function == "sum")
        return Aggregate(a, function, measure), Aggregate(b, function, measure)

    return pair


def _two_columns(d: Draw) -> Pair:
    (a, b), rows = _alike(d), d.rows(*d.names("e", d.key))
    return Aggregate(rows, "value", a), Aggregate(rows, "value", b)


def _two_times(d: Draw) -> Pair:
    if not d.key.is_time:
        raise Unfit
    measure, (early, late) = d.amount(), sorted(d.pick(d.key.codes(d.rows().rows), 2))
    a, b = d.rows(d.name("y2", d.key, late)), d.rows(d.name("y", d.key, early))
    return Aggregate(a, "value", measure), Aggregate(b, "value", measure)


def _wide(d: Draw, least: int) -> dict[Measure, str]:
    """Columns that differ only in their dates, with those dates."""
    sheet = d.profile.sheet
    measures = sheet.siblings(d.amount(among=list(sheet.dated_headers)))
    headers = [d.profile.words[measure.columns[0]] for measure in measures]
    shared = [word for word in headers[0] if all(word in header for header in headers)]
    if len(measures) < least or not all(measure in d.profile.amounts for measure in measures):
        raise Unfit
    d.slots["m"] = " ".join(shared) or d.rng.choice(WORDS["values"])
    return {
        m: " ".join(w for w in header if w not in shared).title() for m, header in zip(measures, headers, strict=True)
    }


def _two_dated_columns(d: Draw) -> Pair:
    dates, rows = _wide(d, 2), d.rows(*d.names("e", d.key))
    early, late = sorted(d.pick(list(dates), 2), key=list(dates).index)
    d.slots |= {"y": dates[early], "y2": dates[late]}
    return Aggregate(rows, "value", late), Aggregate(rows, "value", early)


def _compare(pair: Callable[[Draw], Pair]) -> Recipe:
    def recipe(d: Draw) -> Claim:
        (a, b), d.up = pair(d), d.twist.random() < 0.5
        return Compares(a, "<>"[d.up], b)

    return recipe


def _gap(pair: Callable[[Draw], Pair], how: str = "") -> Recipe:
    def recipe(d: Draw) -> Claim:
        a, b = pair(d)
        units, d.up = a.units(), a.value() > b.value()
        if (units and d.is_percent(units)) or (how and min(a.value(), b.value()) <= 0):
            raise Unfit  # "5% higher" would have two readings
        if how == "times" and not 1.3 < a.value() / b.value() < 100:
            raise Unfit
        gap = Combined(how if how == "times" else f"{how} {'more' if d.up else 'less'}".strip(), a, b)
        return d.matches(gap, {"percent": "%"}.get(how, how))

    return recipe


def wide_peak(d: Draw) -> Claim:
    dates, rows = _wide(d, 3), d.rows(*d.names("e", d.key))
    series = ByColumn(rows, [measure for measure in dates if measure.known & rows.rows], "sum")
    measure = series.measures[_place(d, series, False)[1]]
    d.slots["y"] = dates[measure]
    return Ranks(measure, series, d.up)


def wide_trend(d: Draw) -> Claim:
    dates, entity = _wide(d, 3), d.name("e", d.key, d.twist.choice(d.key.codes(d.rows().rows)))
    return Moves(ByColumn(d.rows(entity), list(dates), "sum"), d.up, "always")


def trend(d: Draw) -> Claim:
    key, measure, codes = d.key, d.amount(), d.key.codes(d.rows().rows)
    if not key.is_time or d.timed:
        raise Unfit
    start = d.twist.randrange(len(codes) - 2)
    span = codes[start : start + d.rng.randint(3, 6)]
    d.slots |= {"y": key.label(span[0]), "y2": key.label(span[-1])}
    return Moves(ByGroup(d.rows(key.among(span[0], span[-1])), key.grouping, "mean", measure), d.up, "always")


def _edge(d: Draw, share: float) -> Amounts:
    """A bound that about this share of the rows pass."""
    measure = d.amount()
    values = d.values(measure, d.rows())
    at = round((len(values) - 1) * min(max(share + d.twist.uniform(-0.15, 0.15), 0), 1))
    return d.bound(measure, values[at] * d.twist.uniform(0.88, 1.12))


def only(d: Draw) -> Claim:
    series = ByRow(d.rows(), d.amount())
    values, at = d.values(series.measure, d.rows()), d.twist.choice([0, 0, 1])
    bound = d.bound(series.measure, (values[at] + values[at + 1]) / 2)
    (code,) = d.pick(d.key.codes(d.rows(bound).rows & series.measure.equal_to(values[0])))
    return Quantified("only", d.rows(bound), d.rows(d.name("e", d.key, code)))


def _quantified(quantifier: str, share: float) -> Recipe:
    return lambda d: Quantified(quantifier, d.rows(), d.rows(_edge(d, share)))


RECIPES: dict[str, Recipe] = {
    **{recipe.__name__: recipe for recipe in (lookup, two_amounts, two_entities, listed, share_of_sum, only)},
    **{recipe.__name__: recipe for recipe in (top_with_value, of_the_top, wide_peak, wide_trend, trend)},
    **{function: _aggregate(function) for function in ("sum", "mean", "median", "max", "min")},
    **{f"rank_by_{function}": _group_rank(function) for function in ("count", "sum", "mean")},
    **{f"nth_by_{function}": _group_rank(function, nth=True) for function in ("count", "sum", "mean")},
    **{f"compare_{function}s": _compare(_two_groups(function)) for function in ("count", "sum", "mean")},
    **{f"gap_of_{function}s": _gap(_two_groups(function)) for function in ("count", "mean")},
    "count_beyond": _count(_threshold),
    "count_between": _count(_range),
    "count_in_group": _count(_member),
    "count_in_period": _count(lambda d: _member(d, timed=True)),
    "count_relative": _count(lambda d: _relative(_unscoped(d))),
    "count_versus": _count(_versus),
    "distinct": lambda d: d.matches(Distinct(d.rows(), d.group(timed=False).grouping)),
    "share_beyond": _share(_threshold),
    "share_in_group": _share(_member),
    "superlative": _row_rank,
    "nth": lambda d: _row_rank(d, nth=True),
    "compare_rows": _compare(_two_rows),
    "compare_columns": _compare(_two_columns),
    "compare_times": _compare(_two_times),
    "wide_compare": _compare(_two_dated_columns),
    "gap": _gap(_two_rows),
    "ratio": _gap(_two_rows, "times"),
    "percent_gap": _gap(_two_rows, "percent"),
    "change": _gap(_two_times),
    "percent_change": _gap(_two_times, "percent"),
    "wide_change": _gap(_two_dated_columns),
    "wide_percent_change": _gap(_two_dated_columns, "percent"),
    "all": _quantified("all", 1),
    "most": _quantified("most", 0.5),
    "none": lambda d: Negated(Exists(d.rows(_edge(d, 0)))),
}
