"""Claims made from sketches, through the command, and the word vectors that are tuned on them."""

import csv
import json
import re
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest
import torch

from factcheck.language.vectors import WIDTH, vectors
from factcheck.training.vectors import tune
from factcheck.training.vectors.questions import questions

README = Path(__file__).parent.parent / "data/sketches/README.md"
SKETCH = """
TABLE shops
e* shop|Branch = Ashby; Brill; Corfe; Dent; Elgin; Frome
y* year|Year = 2019..2022
g size|Format = S ~ small; L ~ large
t takings|Revenue = 1000..9000
n staff|Headcount = 3..90
{e1} was the [busiest|quietest] in {y1}. :: [hi|lo](t,e1,y1)==1
{e1} took {N} in all after {y1}. :: sum(t,e1,y>y1)
Every {g1} shop had over {n1} workers in {y1}. :: all(n>n1,g1,y1)
{e1} has a car park. :: ?
"""


def expand(folder, text, name="out"):
    (folder / "sketch.txt").write_text(text)
    command = ["-m", "factcheck.training.sketches", "sketch.txt", "--output", f"{name}.jsonl", "--pairs", "12"]
    return subprocess.run([sys.executable, *command], cwd=folder, capture_output=True, text=True)


def records_in(folder, name="out"):
    return [json.loads(line) for line in (folder / f"{name}.jsonl").read_text().splitlines()]


def rows_of(path):
    with path.open(newline="") as file:
        _, *rows = csv.reader(file)
    return [(shop, int(year), size, int(takings), int(staff)) for shop, year, size, takings, staff in rows]


def is_true(statement, rows):
    if said := re.fullmatch(r"(\w+) was the (\w+) in (\d+)\.", statement):
        pick = max if said[2] == "busiest" else min
        return pick((row for row in rows if row[1] == int(said[3])), key=lambda row: row[3])[0] == said[1]
    if said := re.fullmatch(r"(\w+) took (\w+ )?([\d,]+) in all after (\d+)\.", statement):
        total = sum(row[3] for row in rows if row[0] == said[1] and row[1] > int(said[4]))
        return int(said[3].replace(",", "")) == pytest.approx(total, rel=0.05 if said[2] else 0)
    said = re.fullmatch(r"Every (\w+) shop had over (\d+) workers in (\d+)\.", statement)
    return all(row[4] > int(said[2]) for row in rows if (row[2], row[1]) == (said[1][0].upper(), int(said[3])))


def test_labels_are_balanced_and_agree_with_the_written_tables(tmp_path):
    assert expand(tmp_path, SKETCH).stderr == ""
    records = records_in(tmp_path)
    assert Counter(record["label"] for record in records) == {"entailed": 36, "refuted": 36, "unverifiable": 1}
    for record in (record for record in records if record["label"] != "unverifiable"):
        path = tmp_path / record["table"]
        assert is_true(record["statement"], rows_of(path)) == (record["label"] == "entailed"), record
        assert set(record["columns"]) < set(path.read_text().splitlines()[0].split(","))


def test_the_documented_example_works_and_a_seed_repeats_it(tmp_path):
    example = re.search(r"```text\n(.*?)```", README.read_text(), re.S)[1]
    assert expand(tmp_path, example).stderr == ""
    first = records_in(tmp_path)
    expand(tmp_path, example)
    assert first == records_in(tmp_path) and len({record["formula"] for record in first}) == example.count(" :: ")


@pytest.mark.parametrize("formula", ["t(e9)>1", "t>5", "t(e1,y1)>0", "__import__('os')", "t.real", "t(e1"])
def test_a_faulty_claim_is_named_and_the_rest_are_kept(tmp_path, formula):
    done = expand(tmp_path, f"{SKETCH}{{e1}} did well in {{y1}}. :: {formula}\n")
    assert done.stderr.startswith("error: sketch.txt:12: ") and len(records_in(tmp_path)) == 73


def test_a_line_of_no_known_form_is_refused(tmp_path):
    done = expand(tmp_path, f"{SKETCH}Ashby is large.\n")
    assert (done.returncode, done.stderr.split()[:2]) == (2, ["error:", "sketch.txt:12:"])


def test_tuning_brings_words_to_the_headers_they_mean(tmp_path, monkeypatch):
    (tmp_path / "sketch.txt").write_text(SKETCH)
    asked = questions(tmp_path / "sketch.txt")
    assert (" was the busiest in .", ("Revenue", "Headcount"), (True, False)) in [question[:3] for question in asked]
    monkeypatch.setattr(tune, "_EPOCHS", 60)
    torch.manual_seed(0)
    start = torch.nn.functional.normalize(torch.randn(len(vectors().rows), WIDTH))
    tuner, batches = tune.Tuner(start, torch.ones(len(start), dtype=torch.bool)), tune.batched(asked, vectors())
    before = tuner.accuracy(batches)
    tune.tune(tuner, batches)
    assert before < 0.7 < 0.9 < tuner.accuracy(batches)
