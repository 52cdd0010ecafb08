"""Files as people save them give the clean file's table, or a message that names the cause."""

import datetime
import io
import json
import math
import pickle
import random
import zipfile

import openpyxl
import pandas as pd
import polars as pl
import pytest

from factcheck.errors import FactcheckError
from factcheck.tables import limits
from factcheck.tables.read import ReadOptions, read_table

CLEAN = """\
Country,Code,Date,Revenue
Côte d'Ivoire,CI,2024-03-14,1234.5
Namibia,NA,2024-01-02,-20.25
Peru,PE,2023-12-25,
España,ES,2024-07-04,300
"""
HEADER, *ROWS = [line.split(",") for line in CLEAN.splitlines()]
RECORDS = [dict(zip(HEADER, [*row[:3], float(row[3]) if row[3] else None], strict=True)) for row in ROWS]
EUROPEAN = """\
Country;Code;Date;Revenue
Côte d'Ivoire;CI;14.03.2024;1.234,50
Namibia;NA;02.01.2024;(20,25)
Peru;PE;25.12.2023;n/a
España;ES;04.07.2024;300
"""


def content(table):
    def cell(column, row):
        if column.blank[row]:
            return None
        return column.text(row) if math.isnan(column.numbers[row]) else column.numbers[row]

    rows = [row for row in range(len(table)) if not table.totals[row]]
    return {column.name: [cell(column, row) for row in rows] for column in table.columns}


EXPECTED = {
    "Country": ["Côte d'Ivoire", "Namibia", "Peru", "España"],
    "Code": ["CI", "NA", "PE", "ES"],
    "Date": [20240314, 20240102, 20231225, 20240704],
    "Revenue": [1234.5, -20.25, None, 300],
}


def cells(tag, row):
    return "<tr>" + "".join(f"<{tag}>{cell}</{tag}>" for cell in row)


VARIANTS = {
    "clean.csv": CLEAN,
    "bom.csv": CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
    "mac.csv": CLEAN.replace("\n", "\r"),
    "ansi.CSV": CLEAN.encode("cp1252"),
    "unicode.txt": CLEAN.replace(",", "\t").encode("utf-16"),
    "decomposed.csv": CLEAN.replace("ô", "o\u0302").replace("Peru", "\u200bPeru\u00a0"),
    "european.csv": EUROPEAN,
    "pipes.psv": CLEAN.replace(",", "|"),
    "tabfact.html.csv": CLEAN.replace(",", "#"),
    "declared.csv": "sep=;\n" + CLEAN.replace(",", ";"),
    "spaced.csv": CLEAN.replace(",", ", ").replace("1234.5", '"$1,234.50"'),
    "line-break.csv": CLEAN.replace("Côte d'Ivoire", '"Côte\nd\'Ivoire"'),
    "title.csv": "Revenue by country,,,\n,,,\n" + CLEAN,
    "bare-title.csv": "Revenue, by country\n" + CLEAN,
    "details.csv": "Report:,Revenue\nExported:,2024-08-01\n\n" + CLEAN,
    "notes.csv": CLEAN + "Source: our books,,,\n* in dollars,,,\n",
    "note-apart.csv": CLEAN + ",,,\nProvisional,,,\n",
    "gaps.csv": CLEAN.replace("\nPeru", "\n\n,,,\nPeru").replace("\n", ",\n"),
    "repeated.csv": CLEAN.replace("Peru", "Country,Code,Date,Revenue\nPeru"),
    "total.csv": CLEAN + "Total,,,1514.25\n",
    "fence.csv": f"```csv\n{CLEAN}```\n",
    "records.json": json.dumps(RECORDS),
    "wrapped.json": json.dumps({"count": 4, "data": RECORDS}),
    "columns.json": pd.DataFrame(RECORDS).to_json(),
    "lines.jsonl": "\n".join(map(json.dumps, RECORDS)),
    "page.md": "# Title\n\nText.\n\n" + "".join(f"|{'|'.join(row)}|\n" for row in [HEADER, ["-"] * 4, *ROWS]),
    "page.html": "<table>"
    + cells("th", HEADER)
    + "".join(cells("td", row) for row in ROWS).replace("300", "300<sup>1</sup>"),
}


@pytest.mark.parametrize("name", VARIANTS)
def test_a_variant_gives_the_clean_table(write, name):
    table = read_table(write(name, VARIANTS[name]))
    assert content(table) == EXPECTED
    assert not any(column.doubt for column in table.columns)


@pytest.mark.parametrize(
    "make", [pd.DataFrame, pl.DataFrame, list, lambda records: pd.DataFrame(records).set_index("Country")]
)
def test_frames_give_the_clean_table(make):
    assert content(read_table(make(RECORDS))) == EXPECTED


def test_polars_categories_and_series():
    assert content(read_table(pl.Series("Code", ["a", "b"], dtype=pl.Categorical))) == {"Code": ["a", "b"]}


def test_parquet_keeps_local_dates_categories_and_durations(tmp_path):
    frame = pd.DataFrame(RECORDS).astype({"Code": "category"})
    frame["Date"] = (pd.to_datetime(frame["Date"]) + pd.Timedelta(hours=23)).dt.tz_localize("America/Lima")
    frame["Lap"] = pd.to_timedelta([61.5, 3600, None, 5], unit="s")
    frame.to_parquet(tmp_path / "t.parquet")
    assert content(read_table(tmp_path / "t.parquet")) == EXPECTED | {"Lap": [61.5, 3600, None, 5]}


def workbook(path, **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(path)
    return book


def test_a_workbook_is_read_as_it_is_shown(tmp_path):
    rows = [["Team", "Day", "Share", "Cost"], ["A", datetime.date(2024, 3, 4), 0.07, 1.234], [None, None, 0.5, 2]]
    book = workbook(tmp_path / "b.xlsx", Cover=[["About"], ["Read me"]], Data=[["Our title"], [], *rows])
    book["Data"].merge_cells("A4:A5")
    for row in (4, 5):
        book["Data"][f"C{row}"].number_format = "0%"
        book["Data"][f"D{row}"].number_format = "[$€-407]#,##0.00"
    book.save(tmp_path / "b.xlsx")
    table = read_table(tmp_path / "b.xlsx")
    assert content(table) == {"Team": ["A", "A"], "Day": [20240304, None], "Share": [7, 50], "Cost": [1.234, 2]}
    assert [column.unit for column in table.columns] == ["", "", "%", "€"]


def test_sheets_with_the_same_columns_must_be_chosen_between(tmp_path, factcheck):
    workbook(tmp_path / "b.xlsx", North=[["Shop", "Sales"], ["A", 1]], South=[["Shop", "Sales"], ["A", 2]])
    assert "--sheet from 'North', 'South'" in factcheck("inspect", "b.xlsx", code=2).error
    assert factcheck("serialize", "b.xlsx", "--sheet", "south").out == "row 1 is: Shop is A; Sales is 2.\n"
    assert content(read_table(tmp_path / "b.xlsx", ReadOptions(sheet="1")))["Sales"] == [1]


@pytest.mark.parametrize(
    ("text", "names", "height"),
    [
        (
            "Shop,Sales,,Costs,\n,2023,2024,2023,2024\nA,1,2,3,4\nB,5,6,7,9",
            ["Shop", "Sales 2023", "Sales 2024", "Costs 2023", "Costs 2024"],
            2,
        ),
        (",Sales,\nShop,Web,Till\nA,1,2\nB,3,4", ["Shop", "Sales Web", "Sales Till"], 2),
        ("Name,Mass\n,(kg)\nA,1\nB,2", ["Name", "Mass (kg)"], 2),
        ("Name,Games\nA,Indef.\nB,2\nC,3", ["Name", "Games"], 3),
        (",a,a,\n0,1,2,x\n1,3,4,y", ["column 1", "a", "a (2)", "column 4"], 2),
        ("Shop,2022,2023\nA,1950,2010\nB,5,6\nC,7,9", ["Shop", "2022", "2023"], 3),
        ("Shop,1,2,3\nA,5,1,7\nB,5,6,2", ["Shop", "1", "2", "3"], 2),
        ("Oslo,12.5\nRome,20\nLima,18", ["column 1", "column 2"], 3),
        ("Ad,Mail\nVisit,9806,1310\nBuy,3065,6096", ["column 1", "Ad", "Mail"], 2),
        ("Name,10,25,50\nA,5,1,7\nB,5,6,2", ["Name", "10", "25", "50"], 2),
        ("Scores, 2024\n\nName,Score\nAnn,1\nBob,2\nSource: us, them, others", ["Name", "Score"], 2),
        ('"Origin","Bank",\n\n"Updated","2024-06-28",\n\nLand,Code,1960,\nA,x,5,\nB,y,6,', ["Land", "Code", "1960"], 2),
        ("Name,Score\nAnn,1\nBob,2\nCy,", ["Name", "Score"], 3),
        ("Name\nAnn\n\nBob", ["Name"], 2),
        ("Name,Score\nAnn,1\nBob,2\n\nCity,Size\nOslo,5\nRome,6", ["Name", "Score"], 2),
    ],
)
def test_the_header_is_told_from_the_data(write, text, names, height):
    table = read_table(write("t.csv", text))
    assert ([column.name for column in table.columns], len(table)) == (names, height)


def test_html_spans_and_hidden_text(write):
    page = """<table><tr><th rowspan=2>Shop<th colspan=2>Sales<tr><th>Web<th>Till
    <tr><td rowspan=2>A<td><span style="display:none">000</span>1<td>2<tr><td>3<td>4</table>"""
    assert content(read_table(write("t.html", page))) == {"Shop": ["A", "A"], "Sales Web": [1, 3], "Sales Till": [2, 4]}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Shop,Sales\nA,1\nB,2\nTotal,3", [2]),
        ("Shop,Rate\nOverall,15\nA,10\nB,20", [0]),
        ("Year,Sales\n2023,1\n2024,2\nTotal,3", [2]),
        ("Country,Year,People\nA,1,5\nWorld,1,70\nA,2,6\nWorld,2,80", [1, 3]),
        ("Part,Cost,Hours\nA,120,31\nB,340,12\nC,95,40\nEverything,555,83", [3]),
        ("Shop,Item,Sales\nA,x,1\nA,y,2\nA total,,3\nB,x,4\nB,y,5\nB total,,9\nGrand total,,12", [2, 5, 6]),
        ("Company,Country,Sales\nBP,UK,5\nShell,UK,7\nTotal,France,9", []),
        ("Buyer,Item,Sum\nA,x,5\nTotale,y,6\nB,x,9\nA,y,4\nTotale,x,3\nA,x,8\nTotale,y,2\nA,x,7", []),
        ("Sex,Year,Rate\nMen,1,5\nWomen,1,8\nTotal,1,6\nMen,2,4\nWomen,2,9\nTotal,2,7", [2, 5]),
        ("Section,Stories\nSport,5\nArts,9\nWorld,11", []),
        ("Film,Gross\nAlien,5\nUp,7\nTotal Recall,9", []),
        ("Rating,Votes\nGood,5\nAverage,20\nPoor,9", []),
        ("Team,Wins\nA,6\nB,3\nC,2\nD,1", []),
    ],
)
def test_totals_rows(write, text, expected):
    assert read_table(write("t.csv", text)).totals.nonzero()[0].tolist() == expected


def test_regions_among_countries_are_totals():
    names = [
        "South Africa (RSA)",
        "Sub-Saharan Africa",
        "High income",
        "American Samoa",
        *(f"Land{n}" for n in range(20)),
    ]
    table = read_table({"header": ["Country"], "rows": [[name] for name in names]})
    assert table.totals.nonzero()[0].tolist() == [1, 2]


def test_a_point_among_semicolons_is_in_doubt_until_something_settles_it(write):
    path = write("t.csv", "a;b\nx;1.234\ny;2.500")
    assert "--decimal comma" in read_table(path).columns[1].doubt
    assert content(read_table(path, ReadOptions(decimal="comma")))["b"] == [1234, 2500]
    assert content(read_table(write("t.csv", "a;b\n0,5;1.234\n1,5;2.500")))["b"] == [1234, 2500]


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("t.csv", "", "empty"),
        ("t.csv", "a,b\n", "no rows"),
        ("t.csv", bytes(range(256)), "binary"),
        ("t.csv", "名前,点\n、,1".encode("shift_jis"), "--encoding"),
        ("t.csv", 'a,b\n1,"x\n2,y\n3,z\n', "line 2 has a quote"),
        ("t.csv", "a,b\nx,1\nSmith, J,2\n", "'Smith' has 3 cells"),
        ("t.csv", "a,b\nx,1,234\ny,2,500\n", "3 cells"),
        ("t.csv", "a," * 6000 + "\n" + "1," * 6000, "limit is 5,000"),
        ("t.json", '[{"a": 1},\n', "line 2"),
        ("t.json", "[1, 2]", "not a table"),
        ("t.xlsx", b"PK\x03\x04 cut short", "not a workbook"),
        ("t.parquet", b"PAR1 cut short", "not a Parquet"),
        ("t.md", "Only prose.", "no table"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_bad_files_are_refused_by_name(write, name, data, cause):
    with pytest.raises(FactcheckError, match=f"{name}: .*{cause}"):
        read_table(write(name, data))


def test_sizes_past_the_limit_are_refused_unread(tmp_path, write):
    with (tmp_path / "big.csv").open("wb") as file:
        file.truncate(limits.MAX_BYTES + 1)
    with pytest.raises(FactcheckError, match="limit of 1,000 MB"):
        read_table(tmp_path / "big.csv")
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        archive.writestr("xl/workbook.xml", "x")
        archive.infolist()[0].file_size = limits.MAX_BYTES + 1
    with pytest.raises(FactcheckError, match="unpacked"):
        read_table(write("big.xlsx", packed.getvalue()))


@pytest.mark.parametrize("delimiter", [",", ";"])
def test_a_large_file_is_read_as_a_small_one_is(write, monkeypatch, delimiter):
    chance = random.Random(1)
    marks = str.maketrans(",.", ".,") if delimiter == ";" else {}

    def row(number):
        amount = chance.uniform(-1e5, 1e6)
        figures = [
            f"{amount:.2f}",
            f"${amount:,.2f}",
            f"({abs(amount):,.1f})",
            f"{amount / 1e4:.3f}%",
            f"{amount / 1e3:.2f} million",
        ]
        stamp = (
            f"{chance.randint(1, 28)}/{chance.randint(1, 12)}/2024 {chance.randrange(24):02}:{chance.randrange(60):02}"
        )
        name = chance.choice([f"Zoe\u0308 {number}", f" two\nlines  {number}", "NA"])
        row = [
            str(number),
            name,
            stamp,
            *(chance.choice([figure.translate(marks)] * 9 + ["n/a"]) for figure in figures),
        ]
        return delimiter.join(f'"{cell}"' for cell in row)

    header = delimiter.join("abcdefgh")
    lines = [
        "A title",
        "",
        header,
        *map(row, range(5000)),
        delimiter * 7,
        header,
        *map(row, range(5000, 10_000)),
        "",
        "Source: us",
    ]
    path = write("t.csv", "\r\n".join(lines))
    large = pickle.loads(pickle.dumps(read_table(path)))
    monkeypatch.setattr("factcheck.tables.formats.delimited._LARGE", math.inf)
    small = read_table(path)
    assert type(large.columns[0].values) is not type(small.columns[0].values)
    assert len(large) == 10_000
    assert content(large) == content(small)
    assert [(column.kind, column.unit, column.doubt) for column in large.columns] == [
        (column.kind, column.unit, None) for column in small.columns
    ]


def test_inspect_shows_the_reading_of_standard_input(factcheck):
    text = "My \x1b[31m[bold]title\n\nShop;Day;Sales\nA;03/04/2024;1,5\nB;05/04/2024;2\nTotal;;3,5\n"
    shown = factcheck("inspect", "-", stdin=text).out
    assert "My \\x1b[31m[bold]title" in shown
    assert "totals, row 3" in shown
    assert "--date-order dmy" in shown
    described = factcheck("inspect", "-", "--json", "--date-order", "dmy", stdin=text).json
    assert [(column["kind"], column.get("lowest")) for column in described["columns"]] == [
        ("text", None),
        ("date", "2024-04-03"),
        ("number", 1.5),
    ]
    assert described["read_as"]["decimal"] == "comma"
