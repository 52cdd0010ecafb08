import json

import pytest


@pytest.fixture
def download(write):
    names = {"train": ["a"], "val": ["b"], "test": ["c", "d"]}
    for split, tables in names.items():
        examples = {f"{name}.html.csv": [["ash score 3", "ash score 4"], [1, 0], "süper lig"] for name in tables}
        write(f"tabfact/tokenized_data/{split}_examples.json", json.dumps(examples))
        for name in tables:
            write(f"tabfact/data/all_csv/{name}.html.csv", "team#goals\nash#3\n")
    listings = {
        "simple_ids": "a",
        "complex_ids": "b",
        "simple_test_id": "c",
        "complex_test_id": "d",
        "small_test_id": "dc",
    }
    for listing, tables in listings.items():
        write(f"tabfact/data/{listing}.json", json.dumps([f"{name}.html.csv" for name in tables]))


def test_every_split_becomes_records(factcheck, download, tmp_path):
    factcheck("convert", "tabfact", "tabfact", "--output", "out")
    splits = {path.stem: list(map(json.loads, path.read_bytes().splitlines())) for path in (tmp_path / "out").iterdir()}
    assert {split: "".join(record["id"][0] for record in records) for split, records in splits.items()} == {
        "train": "aa",
        "val": "bb",
        "test": "ccdd",
        "simple_test": "cc",
        "complex_test": "dd",
        "small_test": "ccdd",
    }
    assert splits["test"][3] == {
        "id": "d:1",
        "table": "../tabfact/data/all_csv/d.html.csv",
        "statement": "ash score 4",
        "label": "refuted",
        "caption": "süper lig",
        "subset": "complex",
    }
    assert factcheck("serialize", "--input", "out/val.jsonl").records[0]["text"] == "row 1 is: team is ash; goals is 3."


@pytest.mark.parametrize("examples", ['{"a": [["x"], [1, 0], ""]}', '{"a": [["x"], [2], ""]}', "[]", "{"])
def test_a_damaged_split_is_named_and_nothing_is_written(factcheck, download, write, tmp_path, examples):
    write("tabfact/tokenized_data/test_examples.json", examples)
    assert "test_examples.json" in factcheck("convert", "tabfact", "tabfact", "--output", "out", code=2).error
    assert not (tmp_path / "out").exists()


def test_another_folder_is_refused(factcheck):
    assert "not a TabFact download" in factcheck("convert", "tabfact", ".", "--output", "out", code=2).error
