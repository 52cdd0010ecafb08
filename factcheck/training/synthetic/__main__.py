"""Write generated.jsonl and lacking.jsonl, with the tables that the second needs."""

import argparse
from pathlib import Path
from random import Random

from factcheck.errors import FactcheckError
from factcheck.records import read_records, write_records
from factcheck.terminal import run_tool
from factcheck.training.synthetic.generated import generated
from factcheck.training.synthetic.lacking import lacking


def main() -> None:
    parser = argparse.ArgumentParser("python -m factcheck.training.synthetic", description=__doc__)
    parser.add_argument("--tables", type=Path, nargs="+", required=True, metavar="DIR", help="folders of CSV files")
    parser.add_argument("--claims", type=Path, nargs="+", default=[], metavar="FILE", help="records with `columns`")
    parser.add_argument("--output", type=Path, required=True, metavar="DIR")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--count", type=int, default=10_000, help="about how many statements to generate")
    options = parser.parse_args()
    for folder in options.tables:
        if not folder.is_dir():
            raise FactcheckError(f"{folder}: no such folder of tables")
    paths = [path for folder in options.tables for path in sorted(folder.glob("*.csv"))]
    claims = [record for path in options.claims for record in read_records(path)]
    output = options.output
    output.mkdir(parents=True, exist_ok=True)
    write_records(output / "generated.jsonl", generated(paths, output, options.count, Random(options.seed)))
    write_records(output / "lacking.jsonl", lacking(claims, output, Random(options.seed)), options.claims)


if __name__ == "__main__":
    run_tool(main)
