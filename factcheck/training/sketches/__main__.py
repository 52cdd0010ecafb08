"""Write claims and their tables from files of sketches, and name each line that gave none."""

import argparse
import csv
from collections.abc import Iterator, Sequence
from pathlib import Path
from random import Random

from factcheck.records import Fields, write_records
from factcheck.terminal import print_error, run_tool
from factcheck.training.sketches.claims import statements
from factcheck.training.sketches.invent import InventedTable
from factcheck.training.sketches.sketch import Sketch, read_sketches

_TABLES = 6  # made from each sketch
_MISTAKES = (ValueError, KeyError, SyntaxError, TypeError, IndexError)  # that a faulty sketch brings


def main() -> None:
    parser = argparse.ArgumentParser("python -m factcheck.training.sketches", description=__doc__)
    parser.add_argument("sketches", type=Path, nargs="+", metavar="FILE")
    parser.add_argument("--output", type=Path, required=True, metavar="FILE", help="tables go in a folder beside it")
    parser.add_argument("--pairs", type=int, default=1, help="of a true and a false statement, for each claim")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    sketches = [sketch for path in options.sketches for sketch in read_sketches(path)]
    folder = options.output.with_suffix("")
    folder.mkdir(parents=True, exist_ok=True)
    write_records(options.output, _records(sketches, folder, options.pairs, options.seed), options.sketches)


def _records(sketches: Sequence[Sketch], folder: Path, pairs: int, seed: int) -> Iterator[Fields]:
    for sketch in sketches:
        rng = Random(f"{seed} {sketch.name}")
        try:
            tables = {f"{folder.name}/{sketch.name}_{n}.csv": InventedTable(sketch, n, rng) for n in range(_TABLES)}
        except _MISTAKES as error:
            print_error(f"{sketch.place}: {error!r}")
            continue
        for path, table in tables.items():
            with (folder.parent / path).open("w", encoding="utf-8", newline="") as file:
                csv.writer(file).writerows(table.rows())
        records: list[Fields] = []
        for claim in sketch.claims:
            try:
                if not (made := list(statements(claim, tables, pairs, rng))):
                    print_error(f"{claim.place}: never came out both true and false")
                records += [record | {"formula": claim.formula} for record in made]
            except _MISTAKES as error:
                print_error(f"{claim.place}: {error!r}")
        yield from sorted(records, key=lambda record: record["table"])


if __name__ == "__main__":
    run_tool(main)
