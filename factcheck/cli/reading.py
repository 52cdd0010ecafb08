"""The options that say how to read a table, for every command that reads one."""

from collections.abc import Callable
from functools import wraps
from inspect import Parameter, signature
from typing import Annotated, Any

from typer import Option

from factcheck.tables.options import DateOrder, Decimal, ReadOptions

_OPTIONS = {
    "sheet": Annotated[
        str | None, Option(metavar="NAME", help="A workbook's sheet or a page's table, by name or by number from 1.")
    ],
    "format": Annotated[
        str | None, Option(metavar="EXT", help="The table's format, such as csv or xlsx. Default: its extension.")
    ],
    "delimiter": Annotated[str | None, Option(metavar="CHAR", help="What separates cells: one character, or `tab`.")],
    "encoding": Annotated[str | None, Option(metavar="NAME", help="The file's encoding, such as cp1252 or utf-16.")],
    "skip_rows": Annotated[int | None, Option(metavar="N", help="How many rows stand above the header.")],
    "header_rows": Annotated[int | None, Option(metavar="N", help="How many rows the header has; 0 if there is none.")],
    "decimal": Annotated[Decimal | None, Option(help="The decimal mark in the table's numbers.")],
    "date_order": Annotated[DateOrder | None, Option(help="How to read dates such as 03/04/2024.")],
}


def with_reading(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command these options, which it receives together as its `reading` parameter."""

    @wraps(command)
    def wrapped(**arguments: Any) -> None:
        reading = ReadOptions(**{name: arguments.pop(name) for name in _OPTIONS})
        command(**arguments, reading=reading)

    own = [parameter for name, parameter in signature(command).parameters.items() if name != "reading"]
    added = [Parameter(name, Parameter.KEYWORD_ONLY, default=None, annotation=kind) for name, kind in _OPTIONS.items()]
    wrapped.__signature__ = signature(command).replace(parameters=own + added)  # type: ignore[attr-defined]
    wrapped.__annotations__ = {parameter.name: parameter.annotation for parameter in own + added}
    return wrapped
