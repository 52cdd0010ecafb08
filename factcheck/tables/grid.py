"""Cells as every format hands them over: text in rows, before anything is known about them."""

import datetime
import json
import re
import unicodedata
from dataclasses import dataclass
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import pyarrow

Row = list[str]

_UNSEEN = "\x00\u00ad\u200b\u200e\u200f\u2060\ufeff\ud800-\udfff"
_INVISIBLE = re.compile(f"[{_UNSEEN}]")
_UNTIDY = re.compile(f"[{_UNSEEN}\x85\xa0\u1680\u2000-\u200a\u2028\u2029\u202f\u205f\u3000]")


@dataclass(frozen=True)
class Grid:
    rows: list[Row]
    name: str = ""  # a sheet's name, or a table's own caption
    exact: bool = False  # the first row is the header, and every other row is data
    typed: bool = False  # the format stores numbers as numbers, so their decimal mark is known
    delimiter: str | None = None
    encoding: str | None = None
    # Most rows of a large table never become Python objects. They stand before rows[split].
    middle: "pyarrow.Table | None" = None
    split: int = 0


def clean(text: str) -> str:
    """One line, single spaces, composed accents and nothing invisible."""
    if not text.isascii() or "\0" in text:
        text = unicodedata.normalize("NFC", _INVISIBLE.sub("", text))
    return " ".join(text.split())


def is_tidy(text: str) -> bool:
    """Whether `clean` would leave all the characters beyond ASCII as they are."""
    return not _UNTIDY.search(text) and unicodedata.is_normalized("NFC", text)


def cell_text(value: object, decimal: str | None = None) -> str:
    """A typed value, written as the same table would have it in a CSV file."""
    match value:
        case str():
            return value
        case None:
            return ""
        case bool():
            return str(value).lower()
        case float():
            text = "" if value != value else f"{value:.15g}"
            return text.replace(".", ",") if decimal == "comma" else text
        case datetime.datetime():
            return str(value).removesuffix(" 00:00:00")
        case datetime.timedelta():
            minutes, seconds = divmod(abs(value).total_seconds(), 60)
            clock = f"{minutes // 60:.0f}:{minutes % 60:02.0f}:{seconds:06.3f}".removesuffix(".000")
            return f"-{clock}" if value.days < 0 else clock
        case list() | tuple():
            return ", ".join(map(cell_text, value))
        case dict():
            return json.dumps(value, ensure_ascii=False, default=str)
    return str(value)
