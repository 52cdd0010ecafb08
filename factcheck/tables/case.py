"""One statement to check against one table."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from factcheck.tables.table import Table

DEFAULT_TOLERANCE = 0.05


@dataclass(frozen=True)
class Case:
    table: Table
    statement: str
    caption: str = ""
    meanings: Mapping[str, str] = field(default_factory=dict)  # the user's words -> a column's name or a cell's text
    tolerance: float = DEFAULT_TOLERANCE  # how far "about" stretches, as a share of the stated number
