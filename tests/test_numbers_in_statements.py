"""When a written number holds: rounding, hedges, scales and units. And that no text or table breaks the reading."""

from decimal import ROUND_HALF_UP, Decimal
from random import Random

import pytest

from factcheck.language.cues import find_cues
from factcheck.language.literals import find_literals
from factcheck.language.periods import find_periods
from factcheck.language.tokens import tokenize
from factcheck.linking.link import Links
from factcheck.linking.sheet import sheet_of
from factcheck.proposer.propose import propose
from factcheck.readings.stated import stated
from factcheck.tables.case import DEFAULT_TOLERANCE, Case
from factcheck.tables.read import read_table


def holds(words, value, measure=None, tolerance=DEFAULT_TOLERANCE):
    """Whether the longest number in the words, with its likeliest bound, holds for the value."""
    tokens = tokenize(f"it is {words}")
    literal = max(reversed(find_literals(tokens, find_cues(tokens))), key=lambda found: found.end - found.start)
    return stated(literal, literal.bounds[0][0], tolerance, measure).interval.holds(value)


def column(header, cells):
    rows = [[name, str(cell)] for name, cell in zip(["Ada", "Bram", "Cleo", "Dirk"], cells, strict=False)]
    return sheet_of(read_table({"header": ["name", header], "rows": rows})).measures[0]


@pytest.mark.parametrize(
    ("words", "true", "false"),
    [
        ("1.2 million", [1_234_000, 1_150_000], [1_250_000, 1_149_999, 1.2]),
        ("1.20 million", [1_204_000], [1_234_000]),
        ("100", [100, 100.4, 99.5], [104, 100.5, 99]),
        ("1,200", [1200], [1234]),
        ("2.50", [2.504], [2.51, 2.54]),
        (".5", [0.54], [5]),
        ("0", [0, 0.4, -0.4], [1, -1]),
        ("-3.5", [-3.5, -3.45], [3.5, -3.55]),
        ("−3.5", [-3.5], [3.5]),
        ("minus 3", [-3], [3]),
        ("-$5", [-5], [5]),
        ("$4.5bn", [4.54e9], [4.5, 4.5e6]),
        ("£3m", [3.2e6], [3]),
        ("12k", [12_400], [12, 13_000]),
        ("two dozen", [24], [2, 20, 28]),
        ("twenty-three", [23], [20, 3]),
        ("two hundred", [200], [2, 260]),
        ("two hundred and fifty", [250], [200, 50]),
        ("three hundred thousand", [300_000], [300]),
        ("a million", [1e6], [1, 2e6]),
        ("half a million", [500_000], [50, 1e6]),
        ("about 100", [95, 105, 100], [94.9, 105.1]),
        ("roughly 2 million", [1.9e6, 2.1e6], [2.6e6]),
        ("around -40", [-42, -38], [-43, 40]),
        ("nearly 100", [95, 99.9], [100.1, 104, 94]),
        ("almost $3.0 million", [2.9e6], [3.01e6]),
        ("just under 50", [49], [51, 40]),
        ("just over 100", [100.1, 105], [100, 99, 106]),
        ("more than 5", [5.01], [5, 4]),
        ("fewer than 5", [4], [5]),
        ("at least 5", [5, 6], [4.9]),
        ("no more than 5", [5, 4], [5.1]),
        ("no fewer than 5", [5, 6], [4]),
        ("5 or more", [5, 6], [4]),
        ("more than -2", [-1], [-2, -3]),
        ("between 3 and 7", [3, 7], [2.9, 7.1]),
        ("between -5 and -2", [-5, -2], [-1, 3]),
        ("between 2 and 3 million", [2e6, 3e6], [2.5, 1e6]),
    ],
)
def test_written_numbers(words, true, false):
    assert [value for value in true + false if holds(words, value)] == true


@pytest.mark.parametrize(
    ("header", "cells", "words", "true", "false"),
    [
        ("GDP (millions)", [1234, 80, 15], "1.2 billion", 1234, 1.2),
        ("GDP (millions)", [1234, 80, 15], "80 million", 80, 81),
        ("GDP (millions)", [1234, 80, 15], "80", 80, 81),
        ("GDP ($bn)", [1234, 80, 15], "$1.2 trillion", 1234, 1.2),
        ("Pop (m)", [67.3, 5.4, 83.2], "67.3 million", 67.3, 68),
        ("users_000s", [120, 45, 300], "45,000", 45, 46),
        ("cases per million", [120, 45, 300], "45", 45, 46),
        ("body_mass_g", [3750, 4200, 5100], "4.2 kg", 4200, 4.2),
        ("length (km)", [16.1, 3, 8], "10 miles", 16.1, 10),
        ("length (km)", [16.1, 3, 8], "about 3,000 metres", 3, 3000),
        ("Time (min)", [120, 45, 30], "2 hours", 120, 2),
        ("share", [0.123, 0.5, 0.377], "12%", 0.123, 0.13),
        ("share", [0.123, 0.5, 0.377], "half", 0.5, 0.4),
        ("share", ["12.3%", "33.3%", "54.4%"], "12 per cent", 12.3, 0.12),
        ("share", ["12.3%", "33.3%", "54.4%"], "a third", 33.3, 30),
        ("growth", ["0.5%", "1.2%", "0.9%"], "0.5%", 0.5, 0.005),
        ("growth_pct", [0.5, 1.2, 0.9], "1.2%", 1.2, 0.012),
        ("year", [1990, 2000, 2010], "about 2000", 2000, 2010),
        ("rank", [20, 40, 41], "about 40", 40, 41),
        ("id", [1000, 4000, 4100], "roughly 4000", 4000, 4100),
    ],
)
def test_numbers_in_a_columns_terms(header, cells, words, true, false):
    measure = column(header, cells)
    assert holds(words, true, measure) and not holds(words, false, measure)


def test_the_margin_of_about_is_an_option():
    assert holds("about 100", 109, tolerance=0.1) and not holds("about 100", 102, tolerance=0.01)


def test_a_plain_number_holds_exactly_when_the_value_rounds_to_it():
    rng = Random(0)
    for _ in range(2000):
        word, scale = rng.choice([("", 1), ("", 1), ("thousand", 10**3), ("million", 10**6), ("billion", 10**9)])
        step, value = Decimal(10) ** -rng.randrange(4), Decimal(rng.randint(-(10**5), 10**5)).scaleb(-rng.randrange(5))
        off = rng.choice([-1, 0, 1])
        words = f"{value.quantize(step, ROUND_HALF_UP) + off * step:,f} {word}"
        assert holds(words, float(value * scale)) == (not off), (words, value)


def test_hedges_hold_within_five_percent_on_their_own_side():
    rng = Random(0)
    for _ in range(1000):
        number, off = rng.randrange(100, 10**7), rng.choice([-6, -4.9, -1, 1, 4.9, 6])
        value = number * (1 + off / 100)
        for hedge, expected in {"about": abs(off) < 5, "nearly": -5 < off < 0, "just over": 0 < off < 5}.items():
            assert holds(f"{hedge} {number:,}", value) == expected


COMMON_TEXT = """
    Ada Bram Total Otters name team score date year gain loss 2019 2020 the highest lowest second more less than not
    no only all most every and or but while of in to between average median total share same different rose fell
    steadily after before top twice times half about nearly per cent million dozen third quarter March Q1 Monday days
    consecutive difference ranked 0 1 2 3 -1 0.0 1e308 0th 1st 99:99:99 31/02/2020 2020-13-45 24-17 1,00,000 1990s 5%
    $ % - : / ( ) , ; < ~
"""
ODD_TEXT = [
    *COMMON_TEXT.split(),
    *["9" * 400, "0." + "0" * 29 + "1", "9" * 30 + " trillion", "1" + ",000" * 120, "1:" * 200 + "1"],
    *[
        "Ελλάδα",
        "東京",
        "٣٤٥",
        "१२",
        "²",
        "½",
        "Ⅳ",
        "😀",
        "İ",
        "ß",
        "ǅ",
        "\u0301",
        "\u200b",
        "\0",
        "\n",
        "'s",
        "n't",
        "{0}",
    ],
]
ODD_TABLES = {
    "one row": (["name", "score", "year"], [["Ada", "3", "2020"]]),
    "one column of numbers": (["score"], [["1"], ["2"], ["2"]]),
    "one column of names": (["name"], [["Ada"], ["Bram"]]),
    "all blank": (["name", "score"], [["", ""], ["", ""]]),
    "a blank column": (["name", "score", "date"], [["Ada", "", "2020-03-01"], ["Bram", "", ""]]),
    "zeros": (["name", "gain", "loss", "year"], [[n, "0", "0", y] for n in ("Ada", "Bram") for y in ("2019", "2020")]),
    "huge and tiny": (
        ["name", "gain", "loss"],
        [["Ada", "1e308", "1e-300"], ["Bram", "1e308", "9" * 40], ["x", "0", "1"]],
    ),
    "odd headers": (["%", "東京", "2019", "2020", "%"], [["Ada", "😀", "1", "", "24-17"], ["-", "٣", "2", "3", "1-1"]]),
    "ordinary": (
        ["name", "team", "date", "gain", "loss"],
        [
            ["Ada", "Otters", "2019-03-01", "3", "-1"],
            ["Bram", "Otters", "2020-03-02", "", "2"],
            ["Cleo", "", "2020-05-02", "1", "2"],
            ["Total", "", "", "4", "3"],
        ],
    ),
}


def odd_statements(seed, count):
    rng = Random(seed)
    yield from ["", " ", "?!", "$%-:/", "less per date"]
    for _ in range(count):
        yield rng.choice([" "] * 9 + [""]).join(rng.choices(ODD_TEXT, k=rng.randint(1, 12)))


def test_spans_of_odd_text_lie_inside_it():
    for text in odd_statements(0, 2000):
        tokens = tokenize(text)
        cues = find_cues(tokens)
        assert all(0 <= token.start < token.end <= len(text) for token in tokens), text
        found = [*find_literals(tokens, cues), *find_periods(tokens, cues)]
        assert all(0 <= span.start < span.end <= len(tokens) for span in found), text


@pytest.mark.parametrize("name", ODD_TABLES)
def test_every_reading_of_odd_text_on_an_odd_table_can_be_explained(name):
    header, rows = ODD_TABLES[name]
    table = read_table({"header": header, "rows": rows})
    for text in odd_statements(name, 250):
        for _, readings in propose(Links(Case(table, text))).clauses:
            for reading in readings:
                claim = reading.claim
                assert claim.explain().endswith(".") and claim.holds() == reading.holds, text
                assert 0 <= claim.evidence() < 1 << len(table), text
                assert all(isinstance(trait, str) for trait in claim.traits()), text
