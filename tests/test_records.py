"""Records and output files, below the commands."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from factcheck.cases import TableCache
from factcheck.errors import FactcheckError
from factcheck.files import atomic_file, atomic_folder, read_versioned, read_yaml, write_text
from factcheck.records import merged, read_records, to_line
from factcheck.terminal import printable

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=100)
names = st.sampled_from(["id", "verdict", "input_verdict", "input_input_verdict", "error", "input_error"])
any_text = st.text(st.characters() | st.sampled_from("\x1b\x85\x9b\u2028\u202e\udc80"))


@seeded
@given(st.lists(names, unique=True), st.lists(names, unique=True))
def test_no_input_field_is_lost_to_an_output_field(own, added):
    fields = {name: f"own {name}" for name in own}
    result = merged(fields, dict.fromkeys(added, "added"), ["error"])
    assert list(result.values()) == [*fields.values(), *["added"] * len(added)]
    assert all(result[name] == "added" for name in added)
    assert ("error" in result) == ("error" in added)


@seeded
@given(any_text)
def test_any_text_stays_on_one_inert_line(text):
    line = to_line({"text": text}).encode().decode()
    assert json.loads(line) == {"text": text}
    for shown in line.removesuffix("\n"), printable(text):
        assert len(shown.splitlines()) <= 1 and not {"\x1b", "\x9b", "\u202e"} & set(shown)


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r", "\n\n  \n", "\n\ufeff"])
def test_line_endings_and_byte_order_marks_change_nothing(write, ending):
    path = write("a.jsonl", "\ufeff" + ending.join(['{"claim": "Zoë\u2028won"}', '{"statement": "b"}']))
    assert [record.statement for record in read_records(path)] == ["Zoë\u2028won", "b"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
def test_records_and_settings_are_read_as_windows_saves_them(write, encoding):
    text = '{"statement": "Zoë won"}\r\n'
    assert [record.statement for record in read_records(write("a.jsonl", (text * 2).encode(encoding)))] == [
        "Zoë won"
    ] * 2
    assert read_yaml(write("a.yaml", text.encode(encoding))) == {"statement": "Zoë won"}


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('{}\n\n{"a": ', "a.jsonl:3: not valid JSON"),
        ("[{}]", "a.jsonl:1: each line must be one JSON object"),
        ("[\n  {}\n]", "a.jsonl: a JSON array"),
        ("[" * 100_000, "a.jsonl:1: JSON that is nested too deeply"),
        ('{"a": "é"}'.encode("cp1252"), "a.jsonl:1: not UTF-8"),
        ("{}\n{}".encode("utf-16")[:-1] + b"\xd8", "a.jsonl: not UTF-8"),
        (bytes(range(200)) * 9, "a.jsonl: not UTF-8"),
        ('{\n  "a": 1\n}', "a.jsonl:1: .* a record takes one line"),
    ],
    ids=["cut", "array", "indented", "deep", "cp1252", "cut utf-16", "binary", "spread"],
)
def test_a_broken_line_is_named(write, content, message):
    with pytest.raises(FactcheckError, match=message):
        list(read_records(write("a.jsonl", content)))


def test_a_table_is_read_once_until_its_file_changes(write):
    cache, path = TableCache(), write("t.csv", "a,b\nx,1\n")
    assert cache.get(path) is cache.get(path)
    write("t.csv", "a,b\nx,1\ny,2\n")
    assert len(cache.get(path)) == 2


def test_an_interrupted_write_leaves_the_old_file_and_nothing_else(write, tmp_path):
    path = write("out.jsonl", "old")
    with pytest.raises(KeyboardInterrupt), atomic_file(path) as draft:
        draft.write_text("half")
        raise KeyboardInterrupt
    assert path.read_text() == "old" and list(tmp_path.iterdir()) == [path]


def test_a_replaced_file_stays_private(write):
    path = write("out.jsonl", "old")
    path.chmod(0o600)
    write_text(path, "new")
    assert (path.read_text(), path.stat().st_mode & 0o777) == ("new", 0o600)


def test_an_input_is_not_replaced_under_another_name(write, tmp_path):
    source = write("in.csv", "data")
    (tmp_path / "link.csv").symlink_to(source)
    with pytest.raises(FactcheckError, match="would replace the input"):
        write_text(tmp_path / "link.csv", "new", [source])
    assert source.read_text() == "data"


def test_a_file_within_an_input_folder_is_not_replaced(write, tmp_path):
    with pytest.raises(FactcheckError, match="would replace"):
        write_text(write("model/config.json", "{}"), "new", [tmp_path / "model"])


def test_only_a_folder_of_ours_is_replaced(write, tmp_path):
    write("photos/cat.jpg", "cat")
    with pytest.raises(FactcheckError, match="holds something else"), atomic_folder(tmp_path / "photos", marker="ours"):
        pass
    write("index/ours", "old")
    with atomic_folder(tmp_path / "index", marker="ours") as draft:
        (draft / "ours").write_text("new")
    assert (tmp_path / "index/ours").read_text() == "new"
    assert sorted(path.name for path in tmp_path.iterdir()) == ["index", "photos"]


def test_a_newer_format_is_refused(write):
    with pytest.raises(FactcheckError, match="version 2 is newer than 1"):
        read_versioned(write("config.json", '{"version": 2}'), 1)


def test_yaml_is_read_as_people_mean_it(write):
    assert read_yaml(write("a.yaml", "\ufeffwords: [no, on]\r\nrate: 2e-5\r\n")) == {
        "words": ["no", "on"],
        "rate": 2e-5,
    }
    with pytest.raises(FactcheckError, match="a.yaml:2: .*duplicate key"):
        read_yaml(write("a.yaml", "a: 1\na: 2\n"))
