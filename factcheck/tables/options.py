"""What a user can say about how a file is written."""

from dataclasses import dataclass
from typing import Literal

Decimal = Literal["point", "comma"]
DateOrder = Literal["dmy", "mdy", "ymd"]


@dataclass(frozen=True)
class ReadOptions:
    """Whatever is left as None is worked out from the file."""

    sheet: str | None = None  # a workbook's sheet or a document's table, by name or by number from 1
    format: str | None = None  # a file extension, such as "csv"
    delimiter: str | None = None
    encoding: str | None = None
    skip_rows: int | None = None  # rows above the header
    header_rows: int | None = None
    decimal: Decimal | None = None
    date_order: DateOrder | None = None
