"""What a user can say about how a file is written."""

from dataclasses import dataclass
from typing import Literal, get_args

from factcheck.errors import FactcheckError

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

    def __post_init__(self) -> None:
        if self.decimal not in (None, *get_args(Decimal)):
            raise FactcheckError("the decimal mark must be point or comma")
        if self.date_order not in (None, *get_args(DateOrder)):
            raise FactcheckError("the date order must be dmy, mdy or ymd")
        if (self.skip_rows or 0) < 0 or (self.header_rows or 0) < 0:
            raise FactcheckError("--skip-rows and --header-rows cannot be negative")
