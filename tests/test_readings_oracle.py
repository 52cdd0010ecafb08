"""The executor against plain Python in exact arithmetic, on tables with blanks, ties, negatives and a totals row."""

import math
import operator
import statistics
from collections import defaultdict
from datetime import date, timedelta
from fractions import Fraction
from itertools import groupby, pairwise, product
from random import Random

import pytest

from factcheck.language.literals import Literal
from factcheck.language.periods import Period
from factcheck.linking.link import Links
from factcheck.linking.rowsets import indices
from factcheck.linking.sheet import sheet_of
from factcheck.readings import conditions, derived
from factcheck.readings.claims import Compares, Every, Exists, Matches, Negated, Quantified, Shares
from factcheck.readings.conditions import Rows
from factcheck.readings.grouping import by_text, by_value
from factcheck.readings.node import Anchor
from factcheck.readings.quantities import Aggregate, Combined, Count, Distinct, PerGroup, Streak
from factcheck.readings.rankings import Moves, Ranks
from factcheck.readings.series import ByColumn, ByGroup, ByRow
from factcheck.readings.stated import stated
from factcheck.tables.case import Case
from factcheck.tables.read import read_table

HERE = Anchor(0, 1)
HEADER = ["name", "team", "date", "gain", "loss", "cost"]
AMOUNTS = HEADER[3:]
NAMES = ["Ada", "Bram", "Cleo", "Dirk", "Enid", "Fritz", "Gwen", "Hugo", "Iris", "Joost", "Kira", "Lars", "Mona"]
TEAMS = ["Otters", "Herons", "Badgers"]
SIGNS = {">": operator.gt, "<": operator.lt, "=": operator.eq, ">=": operator.ge, "<=": operator.le}
FUNCTIONS = {
    "sum": sum,
    "mean": statistics.mean,
    "median": statistics.median,
    "max": max,
    "min": min,
    "spread": lambda values: max(values) - min(values),
    "value": lambda values: values[0] if len(set(values)) == 1 else None,
}


class World:
    """One table twice: as `rows`, plain dicts without the totals row, and as the executor's `sheet`."""

    def __init__(self, seed):
        self.rng = rng = Random(seed)
        size = rng.randint(4, len(NAMES))
        days = rng.sample(range(0, 900, 7 if seed % 2 else 11), size)
        self.rows = [
            {
                "at": at,
                "name": NAMES[at],
                "team": self._or_blank(at, rng.choice(TEAMS)),
                "date": date(2019, 1, 1) + timedelta(days[at]),
                "gain": self._or_blank(at, Fraction(rng.randint(-3, 4))),
                "loss": self._or_blank(at, Fraction(rng.randint(-4, 6), 10)),
                "cost": self._or_blank(at, Fraction(rng.randint(2, 9), 10)),
            }
            for at in range(size)
        ]
        totals = {"name": "Total"} | {name: sum(known(self.rows, name)) for name in AMOUNTS}
        cells = [[cell(row.get(name)) for name in HEADER] for row in [*self.rows, *[totals] * (seed % 3 > 0)]]
        self.table = read_table({"header": HEADER, "rows": cells})
        self.sheet = sheet_of(self.table)
        self.measures = {measure.name: measure for measure in self.sheet.measures}

    def _or_blank(self, at, value):
        return None if at > 1 and self.rng.random() < 0.2 else value

    def named(self, words):
        mention = Links(Case(self.table, words)).mentions[0]
        return conditions.Is(self.sheet, mention, words, HERE)

    def select(self, *tests):
        return Rows(self.sheet, tests)

    def teams(self):
        return [
            (self.named(team), where(self.rows, "team", "=", team)) for team in sorted(set(known(self.rows, "team")))
        ]

    def people(self):
        return [(self.named(row["name"]), [row]) for row in self.rows]

    def scopes(self):
        """Every row, each team, one row and no row."""
        none = conditions.Amounts(self.measures["gain"], said(99, ">"), HERE)
        tests = [*self.teams(), self.rng.choice(self.people()), (none, [])]
        return [(self.select(), self.rows), *((self.select(test), rows) for test, rows in tests)]

    def picks(self, condition, rows):
        assert indices(self.select(condition).rows).tolist() == [row["at"] for row in rows], condition.say()
        assert_claim(Exists(self.select(condition)), bool(rows))


@pytest.fixture(scope="module", params=range(30))
def world(request):
    return World(request.param)


def cell(value):
    return "" if value is None else f"{float(value):g}" if isinstance(value, Fraction) else str(value)


def said(value, bound="=", step=1e-6):
    return stated(Literal(0, 1, float(value), step), bound, 0.05)


def known(rows, name):
    return [row[name] for row in rows if row[name] is not None]


def where(rows, name, sign, value):
    return [row for row in rows if value is not None and row[name] is not None and SIGNS[sign](row[name], value)]


def aggregate(function, values):
    return FUNCTIONS[function](values) if values else None


def grouped(rows, key):
    groups = defaultdict(list)
    for row in rows:
        groups[key(row)].append(row)
    groups.pop(None, None)
    return groups


def close_to(expected):
    return pytest.approx([math.nan if value is None else float(value) for value in expected], abs=1e-8, nan_ok=True)


def assert_quantity(quantity, expected):
    assert [quantity.value()] == close_to([expected])
    assert_claim(Matches(quantity, said(expected or 0)), None if expected is None else True)
    assert_claim(Matches(quantity, said((expected or 0) + 1)), None if expected is None else False)


def assert_claim(claim, expected):
    """It has the expected truth, its negation has the other, and it can say why."""
    assert claim.holds() == expected
    assert Negated(claim).holds() == (None if expected is None else not expected)
    if expected is not None:
        assert claim.explain().endswith(".") and "nan" not in claim.explain().split()
        assert claim.evidence() >= 0 and all(isinstance(trait, str) for trait in claim.traits())


def test_names_lists_blanks_and_their_negations(world):
    for test, rows in world.teams() + world.people():
        world.picks(test, rows)
    world.picks(conditions.AnyOf([test for test, _ in world.people()[1:3]]), world.rows[1:3])
    world.picks(conditions.Not(world.named("Bram"), world.sheet.everything), world.rows[:1] + world.rows[2:])
    for index, name in enumerate(HEADER):
        world.picks(conditions.Filled(world.sheet, index, HERE), [row for row in world.rows if row[name] is not None])


def test_a_totals_row_is_found_only_by_name(world):
    has_totals = world.sheet.size > len(world.rows)
    assert world.table.totals.tolist() == [False] * len(world.rows) + [True] * has_totals
    if has_totals:
        total = Aggregate(world.select(world.named("Total")), "value", world.measures["cost"])
        assert_quantity(total, sum(known(world.rows, "cost")))


def test_bounds_pass_over_blanks_even_when_negated(world):
    for name, sign in product(AMOUNTS, SIGNS):
        measure, value = world.measures[name], world.rng.choice(known(world.rows, name))
        bound, passing = conditions.Amounts(measure, said(value, sign), HERE), where(world.rows, name, sign, value)
        world.picks(bound, passing)
        failing = [row for row in world.rows if row[name] is not None and row not in passing]
        world.picks(conditions.Not(bound, world.sheet.everything), failing)
        world.picks(conditions.signed(measure, sign, HERE), where(world.rows, name, sign, 0))


def test_periods(world):
    day, (calendar,) = world.rng.choice(world.rows)["date"], world.sheet.calendars
    parts = {
        "year": lambda d: (d.year, 0, 0),
        "month": lambda d: (d.year, d.month, 0),
        "day": lambda d: (d.year, d.month, d.day),
    }
    for (grain, part), sign in product([*parts.items(), ("month", lambda d: (0, d.month, 0))], SIGNS):
        during = conditions.During(calendar, Period(0, 1, part(day), part(day), grain), sign, HERE)
        world.picks(during, [row for row in world.rows if SIGNS[sign](part(row["date"]), part(day))])
    spring = conditions.During(calendar, Period(0, 1, (2019, 11, 0), (2020, 4, 0), "range"), "=", HERE)
    world.picks(spring, [row for row in world.rows if date(2019, 11, 1) <= row["date"] <= date(2020, 4, 30)])
    assert calendar.weekday.values[: len(world.rows)].tolist() == [row["date"].weekday() for row in world.rows]


def test_column_against_column(world):
    a, b = world.measures["loss"], world.measures["cost"]
    for sign in "<=>":
        versus = conditions.Versus(a, sign, b, derived.gap(world.sheet, a, b), HERE)
        world.picks(versus, [row for row in world.rows if where([row], "loss", sign, row["cost"])])


def test_rows_against_a_yardstick(world):
    for name, sign in product(AMOUNTS, "<>"):
        measure, body = world.measures[name], world.sheet.body
        mean = aggregate("mean", known(world.rows, name))
        world.picks(conditions.Relative(measure, sign, None, body, HERE), where(world.rows, name, sign, mean))
        for other, rows in world.teams() + world.people():
            if (limit := aggregate("max" if sign == ">" else "min", known(rows, name))) is not None:
                world.picks(conditions.Relative(measure, sign, other, body, HERE), where(world.rows, name, sign, limit))


def test_alike_and_beside(world):
    in_time = sorted(world.rows, key=lambda row: row["date"])
    for other, (row,) in world.people():
        mates = [mate for mate in where(world.rows, "team", "=", row["team"]) if mate is not row]
        world.picks(conditions.Alike(world.sheet, 1, other, HERE), mates)
        world.picks(conditions.Beside(world.sheet, other, True, HERE), [b for a, b in pairwise(in_time) if a is row])
        world.picks(conditions.Beside(world.sheet, other, False, HERE), [a for a, b in pairwise(in_time) if b is row])


def test_top_rows_include_ties(world):
    for name, highest, count in product(AMOUNTS, (True, False), (1, 2, 3, 50)):
        limit = sorted(known(world.rows, name), reverse=highest)[:count][-1]
        top = conditions.Top(world.measures[name], highest, count, world.sheet.body, HERE)
        world.picks(top, where(world.rows, name, ">=" if highest else "<=", limit))


def test_the_top_within_a_group(world):
    for (team, rows), name, highest in product(world.teams(), AMOUNTS, (True, False)):
        top = conditions.Top(world.measures[name], highest, 1, world.sheet.body, HERE)
        limit = aggregate("max" if highest else "min", known(rows, name))
        world.picks(conditions.TopAmong(top, world.select(team)), where(rows, name, "=", limit))


def test_counts_and_aggregates(world):
    teams = by_text(world.sheet, 1)
    for scope, rows in world.scopes():
        groups = len(set(known(rows, "team")))
        runs = [len(list(run)) for inside, run in groupby(world.rows, rows.__contains__) if inside]
        assert_quantity(Count(scope), len(rows))
        assert_quantity(Streak(scope), max(runs, default=0))
        assert_quantity(Distinct(scope, teams), groups)
        years = len({row["date"].year for row in rows})
        by_year = by_value(world.sheet, world.measures["date"], "year")
        assert_quantity(PerGroup(Count(scope), by_year), Fraction(len(rows), years) if years else None)
        for name, function in product(AMOUNTS, FUNCTIONS):
            assert_quantity(Aggregate(scope, function, world.measures[name]), aggregate(function, known(rows, name)))


def test_two_quantities_compared_and_combined(world):
    scopes = world.scopes()
    for name, function in product(AMOUNTS, ("sum", "mean")):
        for sides in zip(scopes, world.rng.sample(scopes, len(scopes)), strict=True):
            first, second = (Aggregate(scope, function, world.measures[name]) for scope, _ in sides)
            a, b = (aggregate(function, known(rows, name)) for _, rows in sides)
            both = a is not None and b is not None
            for sign in "<=>":
                assert_claim(Compares(first, sign, second), SIGNS[sign](a, b) if both else None)
            results = {"more": a - b, "less": b - a, "apart": abs(a - b)} if both else {}
            if both and b:
                rise = 100 * (a - b) / abs(b)
                results |= {"times": a / b, "share": 100 * a / b, "percent more": rise, "percent less": -rise}
            for how in ("more", "less", "apart", "times", "share", "percent more", "percent less"):
                assert_quantity(Combined(how, first, second), results.get(how))


def test_days_between_dates(world):
    (a, (first,)), (b, (second,)) = world.rng.sample(world.people(), 2)
    dates = [Aggregate(world.select(test), "min", world.measures["date"]) for test in (a, b)]
    assert_quantity(Combined("more", *dates), (first["date"] - second["date"]).days)
    assert_quantity(Combined("apart", *dates, "week"), Fraction(abs((first["date"] - second["date"]).days), 7))
    assert_claim(Compares(dates[0], ">", dates[1]), first["date"] > second["date"])


def test_quantifiers_range_over_filled_cells(world):
    for (scope, rows), name, limit in product(world.scopes(), AMOUNTS, (-1, 0, Fraction(3, 10))):
        test = world.select(conditions.Amounts(world.measures[name], said(limit, ">"), HERE))
        passes = [value > limit for value in known(rows, name)]
        for quantifier in ("all", "only"):
            assert_claim(Quantified(quantifier, scope, test), bool(passes) and all(passes))
        assert_claim(Quantified("most", scope, test), passes.count(True) > passes.count(False))


def test_sharing_a_value(world):
    teams, people = by_text(world.sheet, 1), world.people()
    for ((a, (first,)), (b, (second,))), same in product(pairwise(people), (True, False)):
        expected = (first["team"] == second["team"]) == same if first["team"] and second["team"] else None
        assert_claim(Shares([world.select(a), world.select(b)], teams, same), expected)
    scope, values = world.select(conditions.AnyOf([test for test, _ in people[:3]])), known(world.rows[:3], "team")
    assert_claim(Shares([scope], teams, True), len(set(values)) == 1)
    assert_claim(Shares([scope], teams, False), len(set(values)) == len(values))


def test_every(world):
    scope, size = world.select(), len(world.rows)
    unanswered = Matches(Aggregate(world.scopes()[-1][0], "mean", world.measures["gain"]), said(1))
    true, false = Matches(Count(scope), said(size)), Matches(Count(scope), said(size + 1))
    for claims, expected in ([true, true], True), ([true, false], False), ([true, unanswered], None):
        assert_claim(Every("each", claims), expected)


def assert_ranks(series, values, subjects):
    """`values` has each item's number by its key, and `subjects` each item's subject."""
    assert sorted(series.values.tolist()) == close_to(sorted(values.values()))
    for (key, subject), highest, place in product(subjects.items(), (True, False), (1, 2, 3)):
        ahead = [value for value in values.values() if key in values and SIGNS["<>"[highest]](value, values[key])]
        answered = len(values) >= max(place, 2)
        exactly = key in values and place - 1 in (len(ahead), len(set(ahead)))
        assert_claim(Ranks(subject, series, highest, place), exactly if answered else None)
        if place > 1:
            within = key in values and len(ahead) < place
            assert_claim(Ranks(subject, series, highest, place, True), within if answered else None)


def assert_moves(series, values):
    assert series.values.tolist() == close_to(values)
    for rising in (True, False):
        steps = [(b - a) * (1 if rising else -1) for a, b in pairwise(values)]
        assert_claim(Moves(series, rising, "always"), min(steps) > 0 if len(steps) > 1 else None)
        assert_claim(Moves(series, rising, "never back"), min(steps) >= 0 if len(steps) > 1 else None)
        assert_claim(Moves(series, rising, "overall"), sum(steps) > 0 if steps else None)


def test_series_of_rows(world):
    subjects = {row["name"]: world.select(test) for test, (row,) in world.people()[:5]}
    for (scope, rows), name in product(world.scopes(), ("gain", "loss")):
        series = ByRow(scope, world.measures[name])
        assert_ranks(series, {row["name"]: row[name] for row in rows if row[name] is not None}, subjects)
        assert_moves(series, known(rows, name))


def test_series_of_groups(world):
    groups, teams, scope = grouped(world.rows, lambda row: row["team"]), by_text(world.sheet, 1), world.select()
    subjects = {team: world.select(world.named(team)) for team in groups}
    assert_ranks(ByGroup(scope, teams, "count"), {team: len(rows) for team, rows in groups.items()}, subjects)
    for name, function in product(AMOUNTS, ("sum", "mean")):
        values = {team: aggregate(function, known(rows, name)) for team, rows in groups.items() if known(rows, name)}
        assert_ranks(ByGroup(scope, teams, function, world.measures[name]), values, subjects)


def test_series_of_periods(world):
    for (grain, months), function in product(
        {"month": 1, "quarter": 3, "year": 12, "decade": 120}.items(), ("sum", "mean")
    ):
        periods = grouped(
            world.rows, lambda row, months=months: (12 * row["date"].year + row["date"].month - 1) // months
        )
        values = [
            aggregate(function, known(rows, "loss")) for _, rows in sorted(periods.items()) if known(rows, "loss")
        ]
        grouping = by_value(world.sheet, world.measures["date"], grain)
        assert_moves(ByGroup(world.select(), grouping, function, world.measures["loss"]), values)


def test_series_of_columns(world):
    subjects = {name: world.measures[name] for name in AMOUNTS}
    for (scope, rows), function in product(world.scopes(), ("sum", "mean")):
        values = {name: aggregate(function, known(rows, name)) for name in AMOUNTS if known(rows, name)}
        series = ByColumn(scope, list(subjects.values()), function)
        assert_ranks(series, values, subjects)
        assert_moves(series, list(values.values()))


def test_derived_measures(world):
    def assert_values(measure, expected):
        assert measure.values[: len(world.rows)].tolist() == close_to(expected)

    sheet, (a, b, c) = world.sheet, (world.measures[name] for name in AMOUNTS)
    pairs = [
        (row["gain"], row["loss"]) if None not in (row["gain"], row["loss"]) else (None, None) for row in world.rows
    ]
    assert_values(derived.gap(sheet, a, b), [None if x is None else x - y for x, y in pairs])
    assert_values(derived.gap(sheet, a, b, b), [100 * (x - y) / abs(y) if y else None for x, y in pairs])
    assert_values(derived.quotient(sheet, a, b), [x / y if y else None for x, y in pairs])
    for function in ("sum", "mean", "min", "max"):
        filled = [[row[name] for name in AMOUNTS if row[name] is not None] for row in world.rows]
        assert_values(derived.across(sheet, function, [a, b, c]), [aggregate(function, values) for values in filled])
    before = {late["at"]: early["loss"] for early, late in pairwise(sorted(world.rows, key=lambda row: row["date"]))}
    steps = [(row["loss"], before.get(row["at"])) for row in world.rows]
    for rising, way in ((True, 1), (False, -1)):
        changes = [None if None in (now, then) else way * (now - then) for now, then in steps]
        assert_values(derived.change(sheet, b, rising, False), changes)
        shares = [
            100 * x / abs(then) if x is not None and then else None for x, (_, then) in zip(changes, steps, strict=True)
        ]
        assert_values(derived.change(sheet, b, rising, True), shares)


def test_change_stays_within_each_series_of_a_panel():
    rng = Random(0)
    sales = {(team, year): rng.randrange(50) for team in TEAMS for year in range(2018, 2023)}
    order = rng.sample(list(sales), len(sales))
    sheet = sheet_of(read_table({"header": ["team", "year", "sales"], "rows": [[*key, sales[key]] for key in order]}))
    expected = [sales[team, year] - sales[team, year - 1] if year > 2018 else None for team, year in order]
    assert derived.change(sheet, sheet.measures[-1], True, False).values.tolist() == close_to(expected)


@pytest.mark.parametrize("cells", [["0.1", "0.2", "-0.3"], ["1.1", "2.2", "-3.3"]])
def test_decimals_that_cancel_add_up_to_zero(cells):
    sheet = sheet_of(read_table({"header": ["name", "net"], "rows": list(map(list, zip(NAMES, cells, strict=False)))}))
    rows, (net,) = Rows(sheet, ()), sheet.measures
    assert_claim(Matches(Aggregate(rows, "sum", net), said(0, ">")), False)
    assert_quantity(Combined("share", Aggregate(rows, "max", net), Aggregate(rows, "sum", net)), None)
