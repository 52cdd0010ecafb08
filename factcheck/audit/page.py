"""An audit as one self-contained HTML page."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from factcheck.audit.auditor import Finding
from factcheck.audit.document import Block
from factcheck.verdict import Cell

MAX_ROWS, MAX_COLUMNS = 8, 6


def render_page(name: str, blocks: Sequence[Block], findings: Sequence[Sequence[Finding]]) -> str:
    environment = Environment(
        loader=FileSystemLoader(Path(__file__).parent), autoescape=True, undefined=StrictUndefined
    )
    every = [finding for found in findings for finding in found]
    return environment.get_template("page.html").render(
        name=name,
        blocks=zip(blocks, findings, strict=True),
        findings=every,
        number={id(finding): place for place, finding in enumerate(every, 1)},
        anchor=id,
        counts=Counter(finding.verdict.verdict for finding in every),
        evidence=_evidence,
    )


def _evidence(finding: Finding) -> dict[str, Any] | None:
    """The deciding rows, each with its label and with its deciding cells marked."""
    cells = [cell for cell in finding.verdict.evidence if isinstance(cell, Cell)]
    if not cells or not finding.source:
        return None
    table, marked = finding.source.table, {(cell.row, cell.column) for cell in cells}
    deciding = {cell.column for cell in cells}
    label = next((column for column in table.columns if column.kind == "text"), table.columns[0])
    columns = [column for column in table.columns if column.name in deciding or column is label][:MAX_COLUMNS]
    numbers = list(dict.fromkeys(cell.row for cell in cells))[:MAX_ROWS]
    places = table.row_numbers.searchsorted(numbers).tolist()
    rows = [
        (number, [(column.text(place), (number, column.name) in marked) for column in columns])
        for number, place in zip(numbers, places, strict=True)
    ]
    return {"header": [column.name for column in columns], "rows": rows, "height": len(table)}
