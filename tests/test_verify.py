"""`verify` on one statement, and the Python API, with the shipped model."""

import re
import shutil
import subprocess
import sys

import pandas
import pytest

from factcheck import FactcheckError, ReadOptions, Verifier
from factcheck.samoe.folder import DEFAULT_MODEL

TRUE, FALSE = "Norway won the most gold medals.", "Japan won 9 silver medals."
UNKNOWN = "Penguins enjoy opera."


@pytest.fixture(scope="module")
def medals(examples):
    return examples / "medals.csv"


@pytest.fixture(scope="module")
def verifier():
    return Verifier()


def test_a_record_has_the_documented_fields(factcheck, medals):
    record = factcheck("verify", medals, FALSE, "--json").json
    assert (record["statement"], record["verdict"]) == (FALSE, "refuted")
    assert record["probability"] < 0.5 and "reason" not in record
    assert "8" in record["explanation"]
    assert {"row": 4, "column": "Silver", "value": "8"} in record["evidence"]
    assert [expert["name"] for expert in record["experts"]] == [
        "count",
        "superlative",
        "comparative",
        "negation",
        "other",
    ]
    assert sum(expert["weight"] for expert in record["experts"]) == pytest.approx(1, abs=1e-4)


@pytest.mark.parametrize(("statement", "code"), [(TRUE, 0), (FALSE, 1), (UNKNOWN, 3)])
def test_exit_status_follows_the_verdict(factcheck, medals, statement, code):
    record = factcheck("verify", medals, statement, "--json", "--exit-status", code=code).json
    assert ("reason" in record) == (code == 3)


@pytest.mark.parametrize("width", [120, 40])
def test_the_display_shows_why_and_fits(factcheck, medals, width):
    shown = factcheck("verify", medals, FALSE, env={"COLUMNS": str(width)}).out
    assert re.search(r"REFUTED +>?\d+% confident", shown)
    assert re.search(r"4 .*Japan.*\[8\]", shown)
    assert re.search(r"superlative +(refuted|entailed) +[<>]?\d+% +\d+%", shown) and "of 5 agree" in shown
    assert max(map(len, shown.splitlines())) <= width


def test_the_display_suits_a_terminal_without_unicode(factcheck, medals):
    shown = factcheck("verify", medals, FALSE, env={"PYTHONIOENCODING": "ascii"}).out
    assert "->" in shown and "\\u" not in shown


def test_users_text_stays_text_in_the_display(factcheck, write):
    table = write("t.csv", "Name,[red]Note,Age\nAda,[bold]hi[/bold] :smile: \x1b[2J,36\nBob,[/oops],41\n")
    shown = "".join(factcheck("verify", table, text).out for text in ("Ada has an age of 36.", "[/]\x1b]0;x\x07"))
    assert "[red]Note" in shown and "[bold]hi[/bold] :smile:" in shown
    assert "\x1b" not in shown and "\x07" not in shown


def test_map_ties_words_to_a_column(factcheck, medals):
    record = factcheck("verify", medals, "Japan won 8 zorbles.", "--map", "zorbles=Silver", "--json").json
    assert record["verdict"] == "entailed"
    assert any("zorbles" in one["words"] and "Silver" in one["meaning"] for one in record["mapped"])


def test_tolerance_sets_how_far_about_stretches(factcheck, examples, verifier):
    sales, statement = examples / "sales.csv", "The Harbour shop had about 520 orders in March."  # it had 475
    assert verifier.verify(sales, statement).verdict == "refuted"
    assert factcheck("verify", sales, statement, "--tolerance", 0.15, "--json").json["verdict"] == "entailed"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["missing.csv", TRUE], "missing.csv"),
        (["empty.csv", TRUE], "empty.csv"),
        (["binary.csv", TRUE], "binary.csv"),
        (["t.csv", "  "], "statement is empty"),
        (["t.csv", "long " * 500], "limit is 2,000"),
        (["t.csv"], "STATEMENT"),
        ([], "nothing to do"),
        (["t.csv", "Ada", "is", "36"], "needs quotes"),
        (["t.csv", "-5 is the age of Ada."], "put -- before"),
        (["t.csv", TRUE, "--device", "gpu"], "'--device': 'gpu' is not one of"),
        (["t.csv", TRUE, "--ranker", "ranker"], "--ranker is for text"),
        (["ranker", TRUE, "--map", "a=b"], "--map is for tables"),
        (["t.csv", TRUE, "--model", "ranker"], "ranker: a model for text"),
        (["--input", "t.csv"], "t.csv: a table, not JSON Lines"),
        (["t.csv", TRUE, "--input", "c.jsonl"], "not both"),
        (["--input", "missing.jsonl"], "missing.jsonl: No such file"),
        (["t.csv", "--input", "empty.csv"], "holds no records"),
        (["t.csv", TRUE, "--map", "gold"], "words=Column"),
        (["t.csv", TRUE, "--map", "gold=Platinum"], "Platinum"),
        (["t.csv", TRUE, "--tolerance", "5"], "0.05 for 5%"),
        (["t.csv", TRUE, "--model", "nowhere"], "nowhere"),
        (["t.csv", TRUE, "--output", "t.csv"], "would replace the input"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_input_gets_one_line(factcheck, write, arguments, message):
    write("t.csv", "Name,Age\nAda,36\n"), write("empty.csv", ""), write("binary.csv", bytes(range(256)) * 9)
    write("ranker/config.json", '{"model_type": "bert"}')
    assert message in factcheck("verify", *arguments, code=2).error


def test_a_damaged_model_stops_a_stream_before_it_starts(factcheck, examples, tmp_path):
    shutil.copytree(DEFAULT_MODEL, tmp_path / "model")
    for path in (tmp_path / "model").iterdir():
        if path.stat().st_size > 100_000:
            path.write_bytes(b"cut short")
    result = factcheck("verify", "--input", examples / "claims.jsonl", "--model", "model", code=2)
    assert "model" in result.error and not result.out


@pytest.mark.parametrize("arguments", [["--help"], ["verify", "medals.csv", TRUE]], ids=["help", "verify"])
def test_heavy_libraries_are_not_loaded(run, examples, arguments):
    imported = run(*arguments, cwd=examples, env={"PYTHONPROFILEIMPORTTIME": "1"}).err
    modules = {line.rpartition("|")[2].strip() for line in imported.splitlines()}
    assert "typer" in modules and not modules & {"torch", "transformers", "nltk", "pandas"}


@pytest.mark.parametrize("fault", ["ZeroDivisionError", "EOFError", "SystemExit(1)"])
def test_a_crash_is_not_mistaken_for_a_refutation(medals, fault):
    program = f"""
from factcheck import cases
from factcheck.cli.app import main
def crash(*_): raise {fault}
cases.read_table = crash
main()"""
    done = subprocess.run([sys.executable, "-c", program, "verify", medals, TRUE, "--exit-status"], capture_output=True)
    assert done.returncode == 70 and b"fault in the program" in done.stderr


def test_the_api_takes_a_path_a_frame_or_an_inline_table(verifier, medals):
    frame = pandas.read_csv(medals)
    inline = {"header": list(frame.columns), "rows": frame.to_numpy().tolist()}
    for source in medals, str(medals), frame, inline:
        assert [one.verdict for one in verifier.verify_many(source, [TRUE, FALSE])] == ["entailed", "refuted"]


def test_the_api_sees_a_frame_that_was_edited(verifier, medals):
    frame = pandas.read_csv(medals)
    assert verifier.verify(frame, FALSE).verdict == "refuted"
    frame.loc[frame.Country == "Japan", "Silver"] = 9
    assert verifier.verify(frame, FALSE).verdict == "entailed"


def test_the_api_follows_reading_options(verifier, write):
    table = write("t.csv", "Name;Price\nLamp;1,250\nRug;2,500\n")
    for decimal, price in ("point", 1250), ("comma", 1.25):
        verdict = verifier.verify(table, f"The lamp has a price of {price}.", reading=ReadOptions(decimal=decimal))
        assert verdict.verdict == "entailed"


def test_each_clause_is_shown_with_its_own_truth(factcheck, medals):
    shown = factcheck("verify", medals, "Japan won 8 silver medals, while Italy won 5 gold medals.").out
    assert re.search(r"true +Japan won 8 silver medals.*false .*Italy won 5 gold medals", shown, re.S)


@pytest.mark.parametrize(("source", "statement"), [("missing.csv", TRUE), (7, TRUE), (None, TRUE), ("medals", None)])
def test_the_api_raises_one_kind_of_error(verifier, medals, source, statement):
    with pytest.raises(FactcheckError):
        verifier.verify(medals if source == "medals" else source, statement)
