"""The first verdict on a large CSV file, beside one pass of Python's csv reader."""

import csv

from benchmarks.data import HEADER, write_table
from benchmarks.measure import Row, factcheck, in_turns, python
from factcheck.records import read_records

ONE_PASS = "import csv, sys\nfor row in csv.reader(open(sys.argv[1], newline='')): pass"


def measure(setting):
    rows = setting.pick(20_000, 1_000_000, 1_000_000)
    table, output = write_table(setting.folder / "orders.csv", rows), setting.folder / "verdict.jsonl"
    with table.open(newline="") as file:
        total = sum(int(row["Units"]) for row in csv.DictReader(file) if row["Region"] == "North")

    def verify(claimed):
        return factcheck("verify", table, f"The total of units in the North region is {claimed}.", "--output", output)

    def verdict():
        return next(read_records(output)).fields["verdict"]

    ours, peer = in_turns([verify(total), python(ONE_PASS, table)], setting.pick(1, 3, 7))
    on_truth = verdict()
    in_turns([verify(total + 1)], 1)
    exact = (on_truth, verdict()) == ("entailed", "refuted")
    yield Row(
        f"First verdict on {rows:,} rows × {len(HEADER)} columns",
        f"{ours}, "
        + ("exact to the unit" if exact else f"NOT EXACT: {on_truth} on the total, {verdict()} on one more"),
        f"one pass of `csv.reader`: {peer.seconds:.2f} s",
        f"{ours.seconds / peer.seconds:.1f}× the time",
    )
