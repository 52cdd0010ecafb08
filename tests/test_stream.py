"""`verify` on records: order, pass-through, errors, pipes, workers and torchrun."""

import json
import os
import signal
import subprocess
import sys
from contextlib import contextmanager

import psutil
import pytest

from factcheck.cli.job import Job, each
from factcheck.errors import FactcheckError
from factcheck.records import Line
from factcheck.workers import worker_pool

VERIFY = [sys.executable, "-m", "factcheck", "verify"]
TRUE, FALSE = "Ada has an age of 36.", "Ada has an age of 41."
TABLE = "Name,Age\nAda,36\nBob,41\n"
PATIENCE = 120


@pytest.fixture(scope="module")
def long_stream(run, examples, tmp_path_factory):
    """A file of several batches, and what one process makes of it."""
    path = tmp_path_factory.mktemp("stream") / "claims.jsonl"
    claims = [json.loads(line) for line in (examples / "claims.jsonl").read_text().splitlines()] * 25
    records = [claim | {"id": place, "table": str(examples / claim["table"])} for place, claim in enumerate(claims)]
    path.write_text("".join(json.dumps(record) + "\n" for record in records))
    alone = run("verify", "--input", path, "--jobs", 1)
    assert [record["id"] for record in alone.records] == list(range(300))
    return path, alone.out


@contextmanager
def started(*arguments):
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen([*VERIFY, *map(str, arguments)], **pipes, text=True, start_new_session=True) as process:
        try:
            yield process
        finally:
            process.kill()


def send(process, record):
    print(json.dumps(record), file=process.stdin, flush=True)


def test_tables_are_found_beside_the_file_inline_or_as_the_argument(factcheck, write):
    write("data/people.csv", TABLE)
    write("people.csv", TABLE.replace("36", "50"))
    inline = {"header": ["Name", "Age"], "rows": [["Ada", 36], ["Bob", 41]]}
    records = [{"statement": TRUE, "table": "people.csv"}, {"claim": TRUE, "table": inline}, {"statement": TRUE}]
    from_file = factcheck("verify", "people.csv", "--input", write("data/claims.jsonl", records)).records
    assert [record["verdict"] for record in from_file] == ["entailed", "entailed", "refuted"]
    assert factcheck("verify", stdin=records[:1]).json["verdict"] == "refuted"


def test_a_pipe_given_by_name_finds_tables_in_the_working_folder(factcheck, write):
    write("t.csv", TABLE)
    answer = factcheck("verify", "--input", "/dev/stdin", stdin=[{"statement": TRUE, "table": "t.csv"}])
    assert answer.json["verdict"] == "entailed"


def test_a_record_cannot_take_standard_input_for_its_table(factcheck, write):
    records = write("c.jsonl", [{"statement": TRUE, "table": "-"}])
    assert "`table` must be a path" in factcheck("verify", "--input", records.name, stdin=TABLE, code=2).json["error"]


def test_prune_asks_for_the_statement_that_it_lacks(factcheck, write):
    assert "STATEMENT in quotes" in factcheck("prune", write("t.csv", TABLE), code=2).error


def test_input_fields_pass_through_and_never_sway_the_verdict(factcheck, write):
    own = {"id": 10**30, "note": {"é": [None]}, "statement": TRUE, "label": "refuted"}
    clashing = {"verdict": "refuted", "reason": "mine", "evidence": [1], "error": "old"}
    plain, dressed = factcheck(
        "verify", write("t.csv", TABLE), "--input", "-", stdin=[{"statement": TRUE}, own | clashing]
    ).records
    assert dressed == own | {f"input_{name}": value for name, value in clashing.items()} | plain


def test_a_bad_record_comes_back_with_an_error_and_the_run_goes_on(factcheck, write):
    write("t.csv", TABLE)
    good = json.dumps({"table": "t.csv", "statement": FALSE})
    bad = [
        "{",
        '{"table": "gone.csv", "statement": "a", "verdict": "entailed"}',
        '{"table": "t.csv"}',
        '{"table": 3, "claim": "a"}',
    ]
    result = factcheck(
        "verify", "--input", write("c.jsonl", "\r\n".join([good, *bad, "", good])).name, "--exit-status", code=2
    )
    assert [record.get("verdict") for record in result.records] == ["refuted", None, None, None, None, "refuted"]
    assert [record["error"][:10] for record in result.records[1:5]] == [f"c.jsonl:{line}:" for line in range(2, 6)]
    assert len(result.err.splitlines()) == 4


def test_a_crash_on_one_record_spares_the_others():
    lines = [Line("c.jsonl", number, json.dumps({"n": n})) for number, n in enumerate([1, 0, 2], 1)]
    done = Job(each(lambda record: {"inverse": 1 / record.fields["n"]})).batch(None, lines)
    assert [json.loads(line).get("inverse") for line in done.text.splitlines()] == [1, None, 0.5]
    assert len(done.errors) == 1 and "c.jsonl:2" in done.errors[0] and "ZeroDivisionError" in done.errors[0]


def test_output_replaces_neither_the_records_nor_a_table_they_name(factcheck, write):
    table, claims = write("t.csv", TABLE), write("c.jsonl", [{"table": "t.csv", "statement": TRUE}])
    before = table.read_text(), claims.read_text()
    for target in table, claims:
        assert "would replace the input" in factcheck("verify", "--input", claims, "--output", target, code=2).error
    with claims.open() as redirected:
        assert subprocess.run([*VERIFY, "--output", claims], stdin=redirected, capture_output=True).returncode == 2
    assert (table.read_text(), claims.read_text()) == before


def test_workers_give_the_same_output(factcheck, long_stream):
    path, alone = long_stream
    assert factcheck("verify", "--input", path, "--jobs", 2).out == alone


def test_torchrun_gives_the_same_output(long_stream, tmp_path):
    path, alone = long_stream
    torchrun = [
        sys.executable,
        "-m",
        "torch.distributed.run",
        "--standalone",
        "--local-addr=127.0.0.1",
        "--nproc-per-node=2",
    ]
    subprocess.run(
        [*torchrun, *VERIFY[1:], "--input", path, "--output", tmp_path / "out.jsonl"], check=True, timeout=PATIENCE
    )
    assert (tmp_path / "out.jsonl").read_text(encoding="utf-8") == alone


@pytest.mark.parametrize("jobs", [[], ["--jobs", 2]], ids=["alone", "workers"])
def test_a_slow_pipe_is_answered_line_by_line_and_ctrl_c_is_quiet(write, jobs):
    with started(write("t.csv", TABLE), "--input", "-", *jobs) as process:
        for statement, verdict in (TRUE, "entailed"), (FALSE, "refuted"):
            send(process, {"statement": statement})
            assert json.loads(process.stdout.readline())["verdict"] == verdict
        os.killpg(process.pid, signal.SIGINT)
        assert (process.wait(PATIENCE), process.stderr.read()) == (130, "")


def test_a_worker_that_dies_is_reported_in_one_line():
    with pytest.raises(FactcheckError, match="try --jobs 1"), worker_pool(1, "--jobs 1") as pool:
        pool.submit(os._exit, 9).result()


def test_a_closed_pipe_ends_quietly(long_stream):
    with started("--input", long_stream[0]) as process:
        process.stdout.readline()
        process.stdout.close()
        assert (process.wait(PATIENCE), process.stderr.read()) == (141, "")


def test_a_terminated_run_leaves_the_old_output_and_no_worker(write, tmp_path):
    output = write("out.jsonl", "old")
    with started(write("t.csv", TABLE), "--input", "-", "--output", output, "--jobs", 2) as process:
        send(process, {})
        assert "statement" in process.stderr.readline()
        workers = psutil.Process(process.pid).children()
        process.terminate()
        assert process.wait(PATIENCE) == 143
        assert workers and process.stderr.read() == ""  # the pipe ends only when every worker has gone
    assert output.read_text() == "old" and sorted(path.name for path in tmp_path.iterdir()) == ["out.jsonl", "t.csv"]
