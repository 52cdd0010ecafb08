"""How cells and columns are typed."""

import datetime
import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from factcheck.tables.dates import parse_date, parse_duration
from factcheck.tables.numbers import parse_number
from factcheck.tables.read import ReadOptions, read_table

seeded = settings(derandomize=True, deadline=None, database=None, max_examples=150)


def column(*cells, name="x", **options):
    return read_table({"header": [name], "rows": [[cell] for cell in cells]}, ReadOptions(**options)).columns[0]


def numbers(column):
    return [None if math.isnan(number) else number for number in column.numbers]


@pytest.mark.parametrize(
    ("cells", "kind", "expected"),
    [
        (["7 fur", "6 fur"], "number", [7, 6]),
        (["1st", "22nd", "t3"], "number", [1, 22, 3]),
        (["- 3", "+ 4", "−5", "6.5-", "(1,200)"], "number", [-3, 4, -5, -6.5, -1200]),
        (["40 430", "1'200", "12,34,567", "1,234.5"], "number", [40430, 1200, 1234567, 1234.5]),
        (["1.2 million", "900k", "3 bn", "1e3"], "number", [1.2e6, 9e5, 3e9, 1000]),
        (["5 m", "7m"], "number", [5, 7]),
        (["$5m", "-$7", "$(8.50)", "($9)"], "money", [5e6, -7, -8.5, -9]),
        (["1.234,50 €", "7 €"], "money", [1234.5, 7]),
        (["12%", "-0.5 %", "(3%)"], "percent", [12, -0.5, -3]),
        (["12*", "13[a]", "14 (est.)", "１５"], "number", [12, 13, 14, 15]),
        (["2016", "2018", "2017 (40)"], "number", [2016, 2018, 2017]),
        (["0", "1", "NA", "n/a", "—", "#DIV/0!", "none"], "number", [0, 1, None, None, None, None, None]),
        (["Yes", "no", "", "TRUE"], "boolean", [1, 0, None, 1]),
        (["february 14 , 2008", "14 april 2008", "2008 - 09 - 01"], "date", [20080214, 20080414, 20080901]),
        (["september 1", "Oct"], "date", [901, 1000]),
        (["1962-01", "Q3 2015", "4th quarter 2018(p)", "Jan-20"], "date", [19620100, 20150700, 20181000, 20200100]),
        (["2024-03-10T23:30:00-08:00", "Mon, 3 Jun 2024", "3. März 2024"], "date", [20240310, 20240603, 20240303]),
        (["03/04/2024", "13/04/2024"], "date", [20240403, 20240413]),
        (["03/04/2024", "04/13/2024"], "date", [20240304, 20240413]),
        (["03.04.2024", "05.04.2024"], "date", [20240403, 20240405]),
        (["2:42", "1:23.456", "59.5", "1:00:00", "1h 30m"], "duration", [162, 83.456, 59.5, 3600, 5400]),
    ],
)
def test_a_column_is_typed_from_its_cells(cells, kind, expected):
    read = column(*cells)
    assert (read.kind, numbers(read), read.doubt) == (kind, expected, None)
    assert [read.text(row) for row in range(len(cells))] == cells


@pytest.mark.parametrize(
    "cells",
    [
        ["w 24 - 17", "l 3 - 10"],
        ["11.15 (81)", "9.10 (64)"],
        ["1 - 2 - 10", "2 - 2 - 10"],
        ["10-4-11", "11-4-11"],
        ["2008-09", "2009-10"],
        ["2013FAIL", "2012PASS"],
        ["12 Main", "14 High"],
        ["1999-", "2004-"],
        ["T01", "T02"],
    ],
)
def test_scores_codes_and_seasons_stay_text(cells):
    assert column(*cells).kind == "text"


def test_na_is_blank_except_among_codes():
    assert column("male", "NA", "None").blank.tolist() == [False, True, False]
    assert column("NO", "NA", "ZA", "").blank.tolist() == [False, False, False, True]


def test_counted_days_are_dates_only_under_a_date_header():
    assert numbers(column("45365", "45293", name="Order Date")) == [20240314, 20240102]
    assert column("20240314", "20240102", name="date").kind == "date"
    assert column("45365", "45293", name="Sales to date").kind == "number"


def test_an_ambiguous_date_names_the_option_that_settles_it():
    assert "03/04/2024" in column("03/04/2024", "05/06/2024").doubt
    assert "--date-order dmy" in column("03/04/2024").doubt
    settled = column("03/04/2024", date_order="dmy")
    assert (numbers(settled), settled.doubt) == ([20240403], None)


def test_one_column_settles_the_date_order_of_another():
    table = read_table({"header": ["from", "to"], "rows": [["03/04/2024", "25/04/2024"]]})
    assert (numbers(table.columns[0]), table.columns[0].doubt) == ([20240403], None)


def test_the_first_of_every_month_is_not_twelve_days_of_january():
    assert column(*(f"01/{month:02}/2020" for month in range(1, 13))).doubt
    years = column(*(f"01/{month:02}/{year}" for year in (2020, 2021) for month in range(1, 13)))
    assert (numbers(years)[1], years.doubt) == (20200201, None)


@pytest.mark.parametrize(
    "cells", [["5 km", "800 m"], ["$5", "€6"], ["5m", "900k"], ["1", "2", "3", "4", "<5"], ["1", "2", "3", "4", "inf"]]
)
def test_numbers_that_cannot_be_compared_are_in_doubt(cells):
    assert column(*cells).doubt


@seeded
@given(st.integers(-(10**12), 10**12), st.sampled_from(["", "$", "€ "]), st.sampled_from(["point", "comma"]), st.data())
def test_a_written_number_reads_back(cents, currency, decimal, data):
    group = data.draw(st.sampled_from(["", " ", "'", "," if decimal == "point" else "."]))
    marks = {ord(","): group, ord("."): "." if decimal == "point" else ","}
    text = currency + f"{abs(cents) / 100:,.2f}".translate(marks)
    if cents < 0:
        text = data.draw(st.sampled_from(["-{}", "−{}", "({})", "{}-"])).format(text)
    assert parse_number(text, decimal).value == cents / 100


@seeded
@given(
    st.dates(datetime.date(1000, 1, 1), datetime.date(2999, 12, 31)),
    st.sampled_from(["%Y-%m-%d", "%Y/%m/%d 17:05", "%d %B %Y", "%b %d, %Y", "%A, %d %b %Y", "%d-%b-%Y", "%d/%m/%Y"]),
)
def test_a_written_date_reads_back(date, form):
    assert parse_date(date.strftime(form), "dmy") == int(date.strftime("%Y%m%d"))


PIECES = [*"0123456789.,:-+/()%$ 'eqtkm²٣", "12", "2024", "000", "may", "pm", "th", "million", "e999", "ſ", "İ"]


@seeded
@given(st.lists(st.lists(st.sampled_from(PIECES), max_size=8).map("".join), min_size=1, max_size=5))
def test_any_cells_give_finite_numbers_or_none(cells):
    read = column(*cells)
    assert not any(math.isinf(number) for number in read.numbers)
    assert all(math.isnan(number) for number in read.numbers[read.blank])
    for cell in cells:
        assert (parse_duration(cell) or 0) >= 0
        assert 1 <= (parse_date(cell) or 100) // 100 % 100 <= 12
