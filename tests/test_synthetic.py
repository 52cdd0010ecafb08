"""The generator of training records, through its command."""

import csv
import json
import re
import subprocess
import sys
from collections import Counter
from random import Random

import pytest

from factcheck.training.synthetic.recipes import RECIPES
from factcheck.training.synthetic.wording import WORDS

TOWNS = ["Ashby", "Brill", "Corfe", "Dent", "Elgin", "Frome", "Goole", "Hove", "Ilkley", "Jarrow", "Keld", "Louth"]
CLAIMS = [
    {"statement": "Hove has the most visitors.", "columns": ["town", "visitors"], "label": "refuted", "caption": "UK"},
    {"statement": "Mean rent is 900.", "columns": ["rent"], "label": "refuted"},
]


def write_table(path, header, rows):
    with path.open("w", newline="") as file:
        csv.writer(file).writerows([header, *rows])


def read_table(path):
    with path.open(newline="") as file:
        return list(csv.DictReader(file))


def generate(folder, name):
    command = [
        "-m",
        "factcheck.training.synthetic",
        "--tables",
        "tables",
        "--claims",
        "claims.jsonl",
        "--count",
        "1500",
    ]
    subprocess.run([sys.executable, *command, "--output", name, "--seed", "3"], cwd=folder, check=True)
    return [(folder / name / file).read_text() for file in ("generated.jsonl", "lacking.jsonl")]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder, rng = tmp_path_factory.mktemp("synthetic"), Random(0)
    (folder / "tables").mkdir()
    rents = rng.sample(range(400, 1500), len(TOWNS))
    towns = [
        [town, rng.choice(["North", "South", "West"]), rng.randrange(100, 9000), rent, 12 * rent]
        for town, rent in zip(TOWNS, rents, strict=True)
    ]
    write_table(folder / "tables/towns.csv", ["town", "region", "visitors", "rent", "yearly_cost"], towns)
    years = [[year, rng.randrange(100, 900)] for year in range(2005, 2020)]
    write_table(folder / "tables/harvest.csv", ["year", "apples"], years)
    (folder / "claims.jsonl").write_text("".join(json.dumps(c | {"table": "tables/towns.csv"}) + "\n" for c in CLAIMS))
    return folder


@pytest.fixture(scope="module")
def written(folder):
    return generate(folder, "out")


@pytest.fixture(scope="module")
def generated(written):
    return [json.loads(line) for line in written[0].splitlines()]


def test_every_recipe_has_wordings():
    assert set(RECIPES) == set(WORDS["readings"])


def test_a_seed_gives_the_same_records(folder, written):
    assert generate(folder, "again") == written


def test_records_are_balanced_finished_and_name_real_columns(folder, generated):
    labels = Counter(record["label"] for record in generated)
    assert labels["entailed"] == labels["refuted"] > 300 and labels["unverifiable"] > 10
    assert len({record["kind"] for record in generated}) == 12
    assert len({(record["table"], record["statement"]) for record in generated}) == len(generated)
    for record in generated:
        assert not re.search(r"[{}<>\[\]|_]", record["statement"])
        assert set(record.get("columns", ())) <= set(read_table(folder / "out" / record["table"])[0])


def test_labels_of_plain_superlatives_agree_with_the_table(folder, generated):
    towns, checked = read_table(folder / "tables/towns.csv"), 0
    for record in generated:
        text = record["statement"].lower()
        if record["kind"] == "superlative" and record.get("operator") == "ranks" and len(record["columns"]) == 2:
            way = re.search("the (highest|lowest)", text)
            if way and record["columns"][0] == "town":
                pick = max if way[1] == "highest" else min
                winner = pick(towns, key=lambda town: int(town[record["columns"][1]]))["town"]
                assert (winner.lower() in text) == (record["label"] == "entailed"), text
                checked += 1
    assert checked > 10


def test_copies_lack_what_the_claim_needs_unless_another_column_gives_it(folder, written):
    records = [json.loads(line) for line in written[1].splitlines()]
    assert [(r["statement"], r["label"], r["caption"]) for r in records] == [
        (CLAIMS[0]["statement"], "unverifiable", "UK")
    ] * 2
    without_column, without_town = (read_table(folder / "out" / record["table"]) for record in records)
    assert list(without_column[0]) == ["town", "region", "rent", "yearly_cost"]
    assert [row["town"] for row in without_town] == [town for town in TOWNS if town != "Hove"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--tables", "tables", "mistyped", "--output", "other"], "mistyped: no such folder"),
        (["--tables", "tables", "--output", "claims.jsonl"], "claims.jsonl"),
    ],
)
def test_a_wrong_path_gets_one_line(folder, arguments, message):
    command = [sys.executable, "-m", "factcheck.training.synthetic", *arguments]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    (line,) = done.stderr.splitlines()
    assert done.returncode == 2 and message in line
