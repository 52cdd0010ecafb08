"""A table as the text that a language model reads."""

from collections.abc import Iterable, Sequence

from factcheck.tables.table import Table


def serialize(
    table: Table, spaced: bool = False, columns: Sequence[int] | None = None, rows: Iterable[int] | None = None
) -> str:
    """Write `row 1 is: h is v; h is v.`, or with `spaced` the authors' `row 1 is : h is v ; h is v .`"""
    gap = " " if spaced else ""
    chosen = table.columns if columns is None else [table.columns[index] for index in columns]
    return " ".join(
        f"row {table.row_numbers[row]} is{gap}: "
        + f"{gap}; ".join(f"{column.name} is {column.text(row)}" for column in chosen)
        + f"{gap}."
        for row in (range(len(table)) if rows is None else rows)
    )
