"""Written claims made unverifiable, on a copy of their table without a column or an entity that they need."""

import csv
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from random import Random

import numpy as np

from factcheck.linking.measure import Measure
from factcheck.linking.sheet import Sheet, sheet_of
from factcheck.records import Fields, Record
from factcheck.tables.read import read_table
from factcheck.tables.table import Column, Table
from factcheck.training.synthetic.generated import MAX_ROWS

_COPIES = 3  # of each table, for each of the two ways
_CLAIMS = 5  # on each copy
_COUNTING = ("count", "negation", "quantifier")  # kinds that a group with no rows would still settle

_Cut = tuple[
    list[Column], np.ndarray, list[Fields]
]  # the columns and rows that stay, and the claims that need the rest


def lacking(records: Sequence[Record], folder: Path, rng: Random) -> Iterator[Fields]:
    by_table = defaultdict(list)
    for record in records:
        if isinstance(record.table, Path) and record.fields.get("columns") and record.label != "unverifiable":
            by_table[record.table].append(record.fields | {"statement": record.statement})
    for number, (path, claims) in enumerate(by_table.items()):
        table = read_table(path)
        if len(table) > MAX_ROWS:
            continue
        ways = list(_without_column(table, claims)), list(_without_entity(table, claims))
        cuts = (cut for way in ways for cut in rng.sample(way, min(_COPIES, len(way))))
        for copy, (columns, rows, needing) in enumerate(cuts):
            name = f"lacking/{number}_{copy}.csv"
            _write(folder / name, columns, rows)
            for claim in rng.sample(needing, min(_CLAIMS, len(needing))):
                kept: Fields = {field: claim[field] for field in ("statement", "kind") if field in claim}
                yield {"table": name, **kept, "label": "unverifiable", "caption": claim.get("caption") or table.caption}


def _without_column(table: Table, claims: Sequence[Fields]) -> Iterator[_Cut]:
    sheet = sheet_of(table)
    amounts = [measure for measure in sheet.measures if measure.adds_up and measure.part == "whole"]
    for measure in amounts if len(amounts) > 1 else ():
        gone = table.columns[measure.columns[0]]
        # A claim on a whole run of columns would still be about those that stay.
        needing = [claim for claim in claims if gone.name in claim["columns"] and len(claim["columns"]) < 4]
        if needing and not _follows(sheet, measure, [other for other in amounts if other is not measure]):
            yield [column for column in table.columns if column is not gone], np.arange(len(table)), needing


def _follows(sheet: Sheet, measure: Measure, others: Sequence[Measure]) -> bool:
    """Whether another column says nearly the same, or a sum, product or quotient of the others gives it."""

    def explained(by: Sequence[Measure], logs: bool = False) -> float:
        values = np.array([m.values for m in (measure, *by)])
        values = np.log(np.where(values > 0, values, np.nan)) if logs else values
        values = values[:, np.isfinite(values).all(0)]
        if values.shape[1] < len(by) + 3:
            return 0
        target, *rest = values - values.mean(1, keepdims=True)
        basis = np.transpose(rest)
        return 1 - np.var(target - basis @ np.linalg.lstsq(basis, target)[0]) / (np.var(target) or 1)

    words = [set(sheet.headers.words[m.columns[0]]) for m in (measure, *others)]
    if any(words[0] <= other for other in words[1:]):
        return True
    rivals = [] if measure in sheet.dated_headers else others
    positive = [other for other in others if other.extent.low > 0]
    exact = explained(others) > 0.999 or (bool(positive) and explained(positive, logs=True) > 0.999)
    return exact or any(explained([other]) > 0.95 for other in rivals)


def _without_entity(table: Table, claims: Sequence[Fields]) -> Iterator[_Cut]:
    texts = [column for column in table.columns if column.kind == "text"]
    for column in (column for column in texts if len(column.values) > 5):
        about = [claim for claim in claims if column.name in claim["columns"] and claim.get("kind") not in _COUNTING]
        said = " ".join(claim["statement"] for claim in about).lower()
        for code, name in enumerate(value.strip().lower() for value in column.values):
            if len(name) < 4 or name not in said or table.totals[column.codes == code].any():
                continue
            named, rows = (
                re.compile(rf"(?<!\w){re.escape(name)}(?!\w)", re.IGNORECASE),
                np.flatnonzero(column.codes != code),
            )
            needing = [claim for claim in about if named.search(claim["statement"])]
            if needing and not any(named.search(text) for other in texts for text in other.take(rows).values):
                yield list(table.columns), rows, needing


def _write(path: Path, columns: Sequence[Column], rows: np.ndarray) -> None:
    path.parent.mkdir(exist_ok=True)
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(column.name for column in columns)
        writer.writerows([column.text(row) for column in columns] for row in rows)
