"""The shipped model on a table that it has not seen: what changes a verdict, and what must not."""

import random

import pytest

from factcheck import Verifier

HEADER = ["farm", "county", "acres", "cows", "milk_litres"]
FARMS = ["Ashcombe", "Birchley", "Cragside", "Dunmore", "Elmhurst", "Fernleigh", "Glenholm", "Hawkridge", "Inglewood"]
COUNTIES = ["Devon", "Kent", "Cumbria"]
SEEDS = range(4)


@pytest.fixture(scope="module")
def verifier():
    return Verifier()


def farms(seed):
    rng = random.Random(seed)
    acres, cows, milk = (rng.sample(range(*limits), len(FARMS)) for limits in ((300, 900), (20, 200), (5000, 9000)))
    return [[farm, COUNTIES[at % 3], acres[at], cows[at], milk[at]] for at, farm in enumerate(FARMS)]


def facts(rows):
    """Statements, each with a function that says from the rows whether it is true."""

    def cell(rows, farm, column):
        return next(row[column] for row in rows if row[0] == farm)

    def devon_cows(rows):
        return sum(row[3] for row in rows if row[1] == "Devon")

    def large(rows):
        return sum(row[2] > 600 for row in rows)

    cows, top, total, count = cell(rows, "Cragside", 3), max(rows, key=lambda r: r[2])[0], devon_cows(rows), large(rows)
    return {
        f"Cragside has {cows} cows.": lambda t: cell(t, "Cragside", 3) == cows,
        f"{top} has the most acres.": lambda t: max(t, key=lambda row: row[2])[0] == top,
        "Dunmore has more cows than Elmhurst.": lambda t: cell(t, "Dunmore", 3) > cell(t, "Elmhurst", 3),
        "Birchley produces less milk than Glenholm.": lambda t: cell(t, "Birchley", 4) < cell(t, "Glenholm", 4),
        f"The farms in Devon have {total} cows in total.": lambda t: devon_cows(t) == total,
        f"{count} farms have more than 600 acres.": lambda t: large(t) == count,
        "No farm in Kent has more than 150 cows.": lambda t: all(row[3] <= 150 for row in t if row[1] == "Kent"),
    }


def check(verifier, rows, statements, header=HEADER, **options):
    return verifier.verify_many({"header": header, "rows": rows}, list(statements), **options)


def verdicts(*arguments, **options):
    return [result.verdict for result in check(*arguments, **options)]


@pytest.mark.parametrize("seed", SEEDS)
def test_the_verdict_follows_the_table_and_the_reading_stays(verifier, seed):
    statements = facts(farms(seed))
    readings = set()
    for rows in (farms(seed), farms(seed + 100), farms(seed + 200)):
        results = check(verifier, rows, statements)
        assert [r.verdict for r in results] == [
            "entailed" if holds(rows) else "refuted" for holds in statements.values()
        ]
        readings.add(tuple(result.mapped for result in results))
    assert len(readings) == 1


@pytest.mark.parametrize("seed", SEEDS)
def test_layout_and_spelling_do_not_matter(verifier, seed):
    rng, rows = random.Random(seed), farms(seed + 50)
    statements = list(facts(farms(seed))) + list(facts(rows))
    expected = verdicts(verifier, rows, statements)
    assert {"entailed", "refuted"} == set(expected)

    assert verdicts(verifier, rng.sample(rows, len(rows)), statements) == expected
    order = rng.sample(range(len(HEADER)), len(HEADER))
    assert (
        verdicts(verifier, [[row[at] for at in order] for row in rows], statements, [HEADER[at] for at in order])
        == expected
    )
    wider = [[*row, rng.randrange(10_000, 99_999)] for row in rows]
    assert verdicts(verifier, wider, statements, [*HEADER, "zip"]) == expected
    for respell in (str.upper, str.lower, lambda text: text[:-1], lambda text: text[:-1] + "!"):
        assert verdicts(verifier, rows, map(respell, statements)) == expected


@pytest.mark.parametrize("seed", SEEDS)
def test_the_explanation_agrees_with_the_verdict(verifier, seed):
    rows = farms(seed)
    total = sum(row[3] for row in rows)
    right, wrong = check(verifier, rows, [f"The farms have {n:,} cows in total." for n in (total, total + 37)])
    assert (right.verdict, right.explanation) == ("entailed", f"The sum of cows is {total:,}.")
    assert (wrong.verdict, wrong.explanation) == ("refuted", f"The sum of cows is {total:,}, not {total + 37:,}.")
    for result in check(verifier, rows, facts(farms(seed + 7))):
        assert (result.probability >= 0.5) == (result.verdict == "entailed")


def test_each_clause_has_its_own_verdict(verifier):
    rows = farms(0)
    most, fewest = max(rows, key=lambda row: row[2])[0], min(rows, key=lambda row: row[3])[0]
    (result,) = check(verifier, rows, [f"{most} has the most acres, while {fewest} has the most cows."])
    assert result.verdict == "refuted"
    assert [(c.text, c.holds) for c in result.clauses] == [
        (f"{most} has the most acres", True),
        (f"{fewest} has the most cows", False),
    ]


@pytest.mark.parametrize(
    "statement",
    [
        "Cragside employs 12 people.",
        "Zanthorpe has 85 cows.",
        "Zanthorpe has more cows than Dunmore.",
        "Dunmore has the oldest tractor.",
        "Does Dunmore have more cows than Elmhurst?",
        "Dairy farming is a rewarding way of life.",
        "Vitamin D reduces the risk of bone fractures in older adults.",
        "Die Landwirtschaft steht vor großen Veränderungen.",
        "Cragside has 5 cows and " * 20 + "no more.",
    ],
)
def test_what_the_table_cannot_settle_is_unverifiable(verifier, statement):
    (result,) = check(verifier, farms(0), [statement])
    assert result.verdict == "unverifiable"
    assert result.reason in ("the table lacks it", "the statement was not understood")


def test_a_blank_cell_refutes_nothing_and_a_totals_row_is_not_counted_twice(verifier):
    rows = farms(1)
    rows[2][3] = ""
    total = sum(row[3] for row in rows if row[3])
    rows.append(["Total", "", sum(row[2] for row in rows), total, sum(row[4] for row in rows)])
    largest = max(rows[:-1], key=lambda row: row[2])[0]
    statements = ["Cragside has 85 cows.", f"The farms have {total} cows altogether.", f"{largest} has the most acres."]
    assert verdicts(verifier, rows, statements) == ["unverifiable", "entailed", "entailed"]


def test_a_user_can_say_what_a_word_means(verifier):
    rows = farms(2)
    statement = f"{max(rows, key=lambda row: row[3])[0]} has the most moolies."
    (result,) = check(verifier, rows, [statement], meanings={"moolies": "cows"})
    assert result.verdict == "entailed"
    assert ("moolies", "the column cows") in [(mapped.words, mapped.meaning) for mapped in result.mapped]


def test_an_explanation_gives_the_true_figure_in_the_columns_own_unit(verifier):
    rows = [["Alba", "$1,234,000"], ["Brora", "$2,870,500"], ["Cullen", "$640,250"], ["Dunbar", "$905,100"]]
    statements = ["Alba has a budget of $1.2 million.", "Brora has the highest budget."]
    rounded, ranked = check(verifier, rows, statements, ["town", "budget"])
    assert rounded.explanation == "In row 1, town is Alba and budget is $1,234,000 (which comes to 1,200,000)."
    assert ranked.explanation.startswith("The highest budget is $2,870,500")


def test_scales_come_from_headers_and_a_units_prefix_is_none(verifier):
    rows = [["Alba", 412, 388], ["Brora", 290, 351], ["Cullen", 175, 140], ["Dunbar", 96, 122]]
    wide = ["Visitors (thousands)", "2022", "2023"]
    statements = ["Alba had 412,000 visitors in 2022.", "Alba had 450,000 visitors in 2022."]
    assert verdicts(verifier, rows, statements, wide) == ["entailed", "refuted"]
    assert verdicts(verifier, rows, ["Alba's use was 412,000 kWh."], ["town", "use_kWh", "homes"]) != ["entailed"]


def test_the_subject_of_a_superlative_is_told_from_its_scope(verifier):
    rows = [["North", 2021, 50], ["South", 2021, 40], ["West", 2021, 30]]
    rows += [["North", 2022, 60], ["South", 2022, 75], ["West", 2022, 20]]
    statements = ["North had the most orders in 2021.", "In 2022, North had the most orders."]
    statements.append("North had fewer orders than South in 2021.")  # "orders" only ends like a comparative
    assert verdicts(verifier, rows, statements, ["shop", "year", "orders"]) == ["entailed", "refuted", "refuted"]
