"""TabFact's own layout as records."""

import os
from collections.abc import Iterator
from pathlib import Path
from typing import Literal

from factcheck.errors import FactcheckError
from factcheck.files import read_json
from factcheck.records import Fields
from factcheck.samoe.schema import validated
from factcheck.verdict import LABELS

SPLITS = ("train", "val", "test")
TEST_PARTS = ("simple_test", "complex_test", "small_test")
SUBSETS = ("simple", "complex")

_Examples = dict[str, tuple[list[str], list[Literal[0, 1]], str]]  # a table -> its statements, labels and caption


def tabfact_splits(download: Path, output: Path) -> Iterator[tuple[str, list[Fields]]]:
    """Each split that the download holds, with its tables' paths relative to `output`."""
    tables = download / "data" / "all_csv"
    present = {
        split: path for split in SPLITS if (path := download / "tokenized_data" / f"{split}_examples.json").exists()
    }
    if not present or not tables.is_dir():
        raise FactcheckError(
            f"{download}: not a TabFact download: it needs data/all_csv and tokenized_data/*_examples.json"
        )
    subsets = {
        name: subset
        for subset in SUBSETS
        for listing in (f"{subset}_ids", f"{subset}_test_id")
        for name in _listed(download, listing)
    }
    relative = Path(os.path.relpath(tables.resolve(), output.resolve()))
    for split, path in present.items():
        records = {}
        for name, (statements, labels, caption) in validated(_Examples, read_json(path), str(path)).items():
            if len(statements) != len(labels):
                raise FactcheckError(f"{path}: {name} has {len(statements)} statements and {len(labels)} labels")
            shared = {"caption": caption} | ({"subset": subsets[name]} if name in subsets else {})
            records[name] = [
                {
                    "id": f"{name.removesuffix('.html.csv')}:{place}",
                    "table": (relative / name).as_posix(),
                    "statement": statement,
                    "label": LABELS[label],
                    **shared,
                }
                for place, (statement, label) in enumerate(zip(statements, labels, strict=True))
            ]
        yield split, [record for group in records.values() for record in group]
        for part in TEST_PARTS if split == "test" else ():
            if names := _listed(download, f"{part}_id"):
                yield part, [record for name, group in records.items() if name in names for record in group]


def _listed(download: Path, listing: str) -> set[str]:
    path = download / "data" / f"{listing}.json"
    return validated(set[str], read_json(path), str(path)) if path.exists() else set()
