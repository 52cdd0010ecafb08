"""`factcheck inspect`"""

import calendar
from typing import Annotated

import typer

from factcheck.cli import options
from factcheck.cli.pipeline import print_json
from factcheck.cli.reading import with_reading
from factcheck.records import Fields
from factcheck.tables.options import ReadOptions
from factcheck.terminal import console, plain

MAX_SHOWN = 8


@with_reading
def inspect(
    table: Annotated[str, typer.Argument(metavar="TABLE", help="A table file, or - for standard input.")],
    as_json: options.Json = False,
    reading: ReadOptions = ReadOptions(),
) -> None:
    """Show how a table is read: its header, its column types and the rows set aside.

    \b
    Examples:
      factcheck inspect sales.csv
      factcheck inspect budget.xlsx --sheet 2024 --header-rows 2
    """
    from factcheck.tables.describe import describe
    from factcheck.tables.read import read_table

    (print_json if as_json else _show)(describe(read_table(table, reading)))


def _show(table: Fields) -> None:
    from factcheck.cli.layout import grid, titled

    columns = table["columns"]
    console().print(plain(f"{table['caption'] or 'table'}: {table['rows']:,} rows, {len(columns):,} columns", "bold"))
    settings = (f"--{name.replace('_', '-')} {_setting(name, value)}" for name, value in table["read_as"].items())
    console().print(plain(f"Read as with {' '.join(settings)}", "dim"))

    layout = grid()
    for title in "Name", "Type", "Blank", "Values":
        layout.add_column(title, justify="right" if title == "Blank" else "left", overflow="fold")
    for column in columns:
        kind = f"{column['kind']} ({column['unit']})" if column["unit"] not in ("", "%") else column["kind"]
        layout.add_row(plain(column["name"]), plain(kind, "cyan"), f"{column['blank']:,}", plain(_values(column)))
    console().print(titled("Columns", layout))

    aside = [(part["role"], part["text"]) for part in table["aside"]]
    aside += [(f"totals, row {total['row']:,}", total["text"]) for total in table["totals"][:MAX_SHOWN]]
    if table["total_rows"] > MAX_SHOWN:
        aside.append(("totals", f"and {table['total_rows'] - MAX_SHOWN:,} more rows"))
    doubts = [(column["name"], column["doubt"]) for column in columns if column["doubt"]]
    for title, lines in ("Set aside", aside), ("In doubt", doubts):
        if lines:
            layout = grid()
            layout.show_header = False
            for label, text in lines:
                layout.add_row(plain(label, "yellow"), plain(text[:200]))
            console().print(titled(title, layout))


def _setting(name: str, value: object) -> object:
    return ("tab" if value == "\t" else repr(value)) if name == "delimiter" else value


def _values(column: Fields) -> str:
    if "lowest" not in column:
        return f"{column['distinct']:,} distinct, such as {column['example'][:40]}" if column["distinct"] else ""
    span = " to ".join(map(_end, dict.fromkeys([column["lowest"], column["highest"]])))
    span += " seconds" * (column["kind"] == "duration")
    return f"{span}; {column['unread']:,} not read" if column["unread"] else span


def _end(value: object) -> str:
    if isinstance(value, str) and value.startswith("--"):  # a date without a year
        return f"{value[5:].lstrip('0')} {calendar.month_name[int(value[2:4])]}".lstrip()
    return f"{value:,.12g}" if isinstance(value, float) else str(value).lower()
