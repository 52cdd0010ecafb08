"""`factcheck train`, on a tiny transformer."""

import json
import shutil
import signal
import socket
import subprocess
import sys
import time
from collections import Counter
from itertools import count, islice

import pytest
import torch
from tiny import call, changed_parts, make_backbone, make_records, read_lines, weights, write_lines

from factcheck.errors import FactcheckError
from factcheck.grounded import network
from factcheck.grounded.config import GroundedConfig
from factcheck.grounded.encode import collate, encode
from factcheck.samoe.folder import DEFAULT_MODEL
from factcheck.samoe.transformer.encode import Encoder
from factcheck.tables.case import Case
from factcheck.tables.read import read_table
from factcheck.training import fingerprint, learner, run
from factcheck.training.batches import Batches
from factcheck.training.config import Schedule
from factcheck.training.plan import make_plan

SETTINGS = """
preset: small
data: train.jsonl
val: [val.jsonl]
device: cpu
threads: 1
network: {backbone: backbone, expert_layers: 1, max_tokens: 64}
stage1: {learning_rate: 5e-3, batch_size: 8, steps: 6, eval_every: 3}
stage2: {learning_rate: 5e-3, batch_size: 8, steps: 4, eval_every: 2}
"""
NO_DROPOUT = ("--set", "network.dropout=0")


@pytest.fixture(scope="module")
def config(tmp_path_factory):
    folder = tmp_path_factory.mktemp("project")
    make_backbone(folder / "backbone", layers=2)
    write_lines(folder / "train.jsonl", make_records(97))
    write_lines(folder / "val.jsonl", make_records(24, seed=1))
    (folder / "config.yaml").write_text(SETTINGS)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_CACHE_HOME", str(folder / "cache"))
        yield folder / "config.yaml"


@pytest.fixture
def train(config, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def train(*arguments, run="run"):
        call("train", "--config", config, "--run", run, *arguments)
        return tmp_path / run

    return train


@pytest.fixture(scope="module")
def finished(config, tmp_path_factory):
    folder = tmp_path_factory.mktemp("finished")
    call("train", "--config", config, "--run", folder, "--set", "stage1.average=0.9")
    return folder


def curve(folder):
    return [line | {"seconds": None} for line in read_lines(folder / "metrics.jsonl")]


def losses(folder):
    return [line["loss"] for line in curve(folder) if line["loss"] is not None]


def assert_same_run(folder, other):
    assert curve(folder) == curve(other)
    assert not changed_parts(weights(folder), weights(other))


def fail_at(monkeypatch, owner, name, number, error):
    real, calls = getattr(owner, name), count(1)

    def failing(*arguments):
        if next(calls) == number:
            raise error
        return real(*arguments)

    monkeypatch.setattr(owner, name, failing)


class Killed(Exception):
    pass


def test_it_learns_in_stage_1_and_a_bare_stage_2_trains_only_the_supervisor(train, config):
    folder = train("--stage", 1, "--set", "stage1={steps: 150, eval_every: 50}", "--set", "stage2.steps=20")
    first = {name: weight.clone() for name, weight in weights(folder).items()}
    assert not first["supervisor.head.out_proj.weight"].any()
    assert losses(folder)[-1] < losses(folder)[0]
    assert min(curve(folder)[-1]["experts"].values()) > 0.9

    call("train", "--stage", 2)
    assert changed_parts(first, weights(folder)) == {"supervisor"}
    assert json.loads((folder / "config.json").read_text())["stage"] == 2
    assert not list(folder.glob("stage*"))
    call("verify", "--input", config.parent / "val.jsonl", "--model", folder, "--output", "out.jsonl")
    records = read_lines(folder.parent / "out.jsonl")
    accuracy = sum(record["verdict"] == record["label"] for record in records) / len(records)
    assert accuracy == max(line["accuracy"] for line in curve(folder)) > 0.9


def test_stage_2_never_ends_worse_than_stage_1(train, monkeypatch):
    folder = train("--stage", 1)
    scores = iter([0.8, 0.7, 0.6])
    monkeypatch.setattr("factcheck.training.table_tasks.SelfAdaptiveTask.evaluate", lambda _: {"score": next(scores)})
    before = {name: weight.clone() for name, weight in weights(folder).items()}
    assert not changed_parts(before, weights(train("--stage", 2)))


def test_a_run_stopped_at_any_write_resumes_to_the_same_result(train, finished, monkeypatch, tmp_path):
    """Each attempt may make one write more than the last."""
    real, stops = type(tmp_path).replace, 0
    for allowed in count():
        calls = count()

        def replace(path, target, calls=calls, allowed=allowed):
            if next(calls) == allowed:
                raise Killed
            return real(path, target)

        with monkeypatch.context() as patch:
            patch.setattr(type(tmp_path), "replace", replace)
            try:
                train("--set", "stage1.average=0.9")
                break
            except Killed:
                stops += 1
    assert stops > 10
    assert_same_run(tmp_path / "run", finished)


def test_muon_differs_from_adamw_and_resumes_to_the_same_result(train, monkeypatch):
    muon = ("--set", "stage1.optimizer=muon", "--stage", 1)
    with monkeypatch.context() as patch, pytest.raises(Killed):
        fail_at(patch, learner.Learner, "step", 5, Killed)
        train(*muon)
    unbroken = train(*muon, run="unbroken")
    assert_same_run(train(*muon), unbroken)
    assert losses(unbroken) != losses(train("--stage", 1, run="adamw"))


def test_a_hint_rules_out_the_null_reading_so_that_training_cannot_settle_on_guessing():
    table = read_table(
        {"header": ["town", "rent", "shops"], "rows": [["Ashby", 5, 1], ["Brill", 7, 9], ["Corfe", 6, 4]]}
    )
    case, model = Case(table, "Brill has the highest rent."), network.build(GroundedConfig(), 1).eval()
    model.experts[0].direct.bias.data = torch.tensor([0, -30.0, 30, -30])  # every reading guesses "entailed"

    def credit(hints):
        batch = {name: torch.from_numpy(array) for name, array in collate([encode(case, hints)]).items()}
        batch["readings"][:, 1:] = 0  # and only the null one is left
        return model(batch).probabilities[0, 1].item()

    assert credit({"columns": ["town", "rent"], "label": "entailed"}) == pytest.approx(credit(None) / 10, rel=0.01)


def test_a_killed_process_resumes_to_the_same_result(train, config, tmp_path):
    options = ["--stage", "1", "--set", "stage1={steps: 30, eval_every: 10, checkpoint_every: 2}"]
    command = [sys.executable, "-m", "factcheck", "train", "--config", config, "--run", "run", *options]
    with subprocess.Popen(command, stderr=subprocess.DEVNULL) as process:
        while process.poll() is None and not (tmp_path / "run/stage1/checkpoint.safetensors").exists():
            time.sleep(0.005)
        process.kill()
    assert process.returncode == -signal.SIGKILL
    call("train", "--stage", 1)
    assert_same_run(tmp_path / "run", train(*options, run="whole"))
    assert not list((tmp_path / "run").glob(".draft*"))


def test_two_processes_give_what_one_does(train, config, tmp_path):
    # The last batch of an epoch has one example, so the second process has no share in it.
    options = [*NO_DROPOUT, "--set", "stage1={steps: 13, eval_every: 7}", "--set", "micro_batch=3"]
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    torchrun = [sys.executable, "-m", "torch.distributed.run", "--nproc-per-node=2", "--master-addr=127.0.0.1"]
    command = [*torchrun, f"--master-port={port}", "-m", "--", "factcheck", "train", "--config", config, "--run", "two"]
    subprocess.run([*command, *options], check=True, timeout=300)
    one = train(*options)
    assert losses(tmp_path / "two") == pytest.approx(losses(one), abs=1e-4)
    assert [line["experts"] for line in curve(tmp_path / "two")] == [line["experts"] for line in curve(one)]


def test_accumulating_and_recomputing_change_nothing(train):
    plain = losses(train(*NO_DROPOUT, run="plain"))
    assert losses(train(*NO_DROPOUT, "--set", "micro_batch=3", run="parts")) == pytest.approx(plain, abs=1e-4)
    assert_same_run(train(run="kept"), train("--set", "gradient_checkpointing=true", run="recomputed"))


def test_the_seed_matters(train):
    assert losses(train("--stage", 1, "--seed", 1)) != losses(train("--stage", 1, run="other"))


@pytest.mark.parametrize("precision", ["bf16", "fp16"])
@pytest.mark.parametrize("device", ["cpu", "cuda"])
def test_mixed_precision(train, device, precision):
    if device == "cuda" and not torch.cuda.is_available():
        pytest.skip("needs a GPU")
    options = [*NO_DROPOUT, "--device", device, "--max-steps", 2]
    exact = losses(train(*options, "--set", "precision=fp32", run="exact"))
    rough = losses(train(*options, "--set", f"precision={precision}"))
    assert rough != exact
    assert rough[0] == pytest.approx(exact[0], abs=0.05)


def test_a_finished_run_is_replaced_only_when_asked(train, finished, tmp_path):
    folder = shutil.copytree(finished, tmp_path / "run")
    (folder / "notes.txt").write_text("mine")
    for stage in ([], ["--stage", 1], ["--stage", 2]):
        with pytest.raises(FactcheckError, match="finished.*--overwrite"):
            train(*stage)
    with pytest.raises(FactcheckError, match="nope.jsonl"):
        train("--overwrite", "--data", "nope.jsonl")
    with pytest.raises(FactcheckError, match="the model it starts from"):
        train("--overwrite", "--from", "run")
    assert_same_run(folder, finished)
    train("--overwrite", "--stage", 1, "--max-steps", 2)
    assert [(line["stage"], line["step"]) for line in curve(folder)] == [(1, 2)]
    assert (folder / "notes.txt").read_text() == "mine"


def test_a_folder_of_other_files_is_not_used(train, write):
    write("run/thesis.tex", "")
    with pytest.raises(FactcheckError, match="not a run folder"):
        train("--overwrite")


def test_two_trainings_cannot_share_a_run(train, tmp_path):
    with run.Run(tmp_path / "run").held(), pytest.raises(FactcheckError, match="another training"):
        train()


def test_a_run_goes_on_only_with_its_own_data_and_settings(train, monkeypatch, tmp_path):
    data = write_lines(tmp_path / "mine.jsonl", make_records(20))
    fail_at(monkeypatch, learner.Learner, "step", 5, torch.OutOfMemoryError("CUDA out of memory"))
    with pytest.raises(FactcheckError, match="out of memory.*--set micro_batch=4"):
        train("--data", data)
    with pytest.raises(FactcheckError, match="stage 1 has not finished"):
        call("train", "--stage", 2)
    with pytest.raises(FactcheckError, match="another stage1.learning_rate"):
        call("train", "--set", "stage1.learning_rate=1")
    write_lines(data, make_records(21))
    with pytest.raises(FactcheckError, match="mine.jsonl: has changed"):
        call("train")
    write_lines(data, make_records(20))
    call("train", "--set", "micro_batch=4")
    assert [line["step"] for line in curve(tmp_path / "run")] == [3, 6, 0, 2, 4]


def test_fine_tuning_with_another_pool_keeps_namesakes_and_copies_the_general_expert(train, finished, config, tmp_path):
    still = ["--set", "stage1={learning_rate: 1e-12, steps: 1}", "--stage", 1]
    call(
        "train",
        "--from",
        finished,
        "--data",
        config.parent / "val.jsonl",
        "--triggers",
        "finance",
        "--run",
        "run",
        *still,
    )
    folder = tmp_path / "run"
    names = json.loads((folder / "config.json").read_text())["experts"]
    assert names == ["change", "share", "total", "superlative", "comparative", "other"]
    assert "year on year" in (folder / "triggers.yaml").read_text()
    for new, old in enumerate([4, 4, 4, 1, 2, 4]):
        key = "experts.{}.head.dense.weight"
        assert torch.allclose(weights(folder)[key.format(new)], weights(finished)[key.format(old)], atol=1e-8)


def test_a_model_to_fine_tune_keeps_its_backbone(train, finished):
    with pytest.raises(FactcheckError, match="--from or --backbone"):
        train("--from", finished)


def test_the_grounded_preset_ends_as_a_model(config, tmp_path, factcheck):
    records = [*make_records(40), next(make_records(1)) | {"statement": "ash is tall", "label": "unverifiable"}]
    data = write_lines(tmp_path / "data.jsonl", records)
    call(
        "train", "--data", data, "--val", data, "--run", tmp_path / "run", "--set", "stage1={epochs: 6, batch_size: 8}"
    )
    *decidable, _ = factcheck("verify", "--input", data, "--model", "run").records
    accuracy = sum((one["probability"] >= 0.5) == (one["label"] == "entailed") for one in decidable) / len(decidable)
    assert accuracy == max(line["accuracy"] for line in curve(tmp_path / "run") if line["stage"] == 2) > 0.8


def test_the_shipped_model_can_be_fine_tuned(config, tmp_path, monkeypatch):
    monkeypatch.setattr("factcheck.grounded.export.export", lambda *_: None)  # slow, and covered above
    data = config.parent / "val.jsonl"
    call("train", "--from", "default", "--data", data, "--triggers", "finance", "--run", tmp_path, "--stage", 1)
    shipped, tuned = weights(DEFAULT_MODEL), weights(tmp_path)
    moved = tuned["experts.0.head.dense.weight"] - shipped["experts.4.head.dense.weight"]
    assert 0 < moved.abs().max() < 0.01


def test_stage_2_can_start_from_a_model(train, finished, config, tmp_path):
    call("train", "--from", finished, "--stage", 2, "--data", config.parent / "val.jsonl", "--run", "run")
    assert changed_parts(weights(finished), weights(tmp_path / "run")) <= {"supervisor"}
    assert {line["stage"] for line in curve(tmp_path / "run")} == {2}


@pytest.mark.parametrize(
    ("setting", "experts", "stages"),
    [("triggers=single", 1, {1}), ("stage2=null", 5, {1}), ("manager_loss=0", 5, {1, 2})],
)
def test_the_ablations_are_settings(train, finished, setting, experts, stages):
    lines = curve(train("--set", setting))
    assert (len(lines[0]["experts"]), {line["stage"] for line in lines}) == (experts, stages)
    assert (lines[0]["loss"] == curve(finished)[0]["loss"]) == (setting == "stage2=null")


@pytest.fixture
def encoded(monkeypatch):
    """The statements that get encoded, each with whether it had hints."""
    seen, real = [], Encoder.__call__

    def encode(self, case, hints):
        seen.append((case.statement, hints is not None))
        return real(self, case, hints)

    monkeypatch.setattr(Encoder, "__call__", encode)
    return seen


def test_features_are_cached_until_a_table_changes(train, write, encoded):
    write("table.csv", "team,goals\nash,3\n")
    record = {"table": "table.csv", "statement": "ash score 3", "original": "ash scored 3", "label": "entailed"}
    write("one.jsonl", [record])
    options = ["--data", "one.jsonl", "--val", "one.jsonl", "--stage", 1, "--max-steps", 1, "--overwrite"]
    train(*options)
    train(*options, "--triggers", "finance")
    assert encoded == [("ash scored 3", False), ("ash scored 3", True)]
    write("table.csv", "team,goals\nash,4\n")
    train(*options)
    assert len(encoded) == 4


def test_the_cache_key_follows_imports_and_data_files(tmp_path, write, monkeypatch):
    monkeypatch.setattr(fingerprint, "_ROOT", tmp_path)
    write("factcheck/a/top.py", "def f():\n    from factcheck.b.low import g")
    keys = []
    for name, text in [("b/low.py", ""), ("b/other.py", ""), ("b/low.py", "g = 1"), ("b/words.yaml", "")]:
        write(f"factcheck/{name}", text)
        keys.append(fingerprint.code_digest.__wrapped__("factcheck.a.top"))
    assert [keys.index(key) for key in keys] == [0, 0, 2, 3]


def test_without_val_a_tenth_is_held_out_with_no_hints(train, write, encoded, capsys):
    records = [
        {"table": {"header": ["team", "goals"], "rows": [["ash", place // 2]]}, "statement": f"ash {place}", "label": 1}
        for place in range(40)
    ]
    write("mine.jsonl", records)
    train("--data", "mine.jsonl", "--set", "val=[]", "--stage", 1, "--max-steps", 1)
    held = [int(statement.split()[1]) // 2 for statement, hinted in encoded if not hinted]
    assert sorted(Counter(held).values()) == [2, 2]
    assert len(encoded) == len(set(encoded)) == 40
    assert "on 36 examples" in capsys.readouterr().err


def test_files_are_weighted_and_unverifiable_records_skipped(train, write, capsys):
    write("a.jsonl", [*make_records(8), next(make_records(1)) | {"label": "unverifiable"}])
    write("b.jsonl", list(make_records(16, seed=2)))
    files = ["--data", "a.jsonl:3", "--data", "b.jsonl:0.5", "--val", "a.jsonl", "--val", "b.jsonl:2"]
    (line, *_) = curve(train(*files, "--stage", 1, "--set", "stage1.epochs=1"))
    assert "4 steps on 24 examples" in capsys.readouterr().err
    assert line["score"] == pytest.approx((8 * line["files"]["a.jsonl"] + 32 * line["files"]["b.jsonl"]) / 40)


def test_workers_encode_what_one_process_does(train, config, finished, tmp_path):
    shutil.copy(config.parent / "train.jsonl", tmp_path)
    assert_same_run(train("--data", "train.jsonl", "--set", "workers=2", "--set", "stage1.average=0.9"), finished)


@pytest.mark.parametrize(
    ("records", "message"),
    [
        ("", "bad.jsonl: holds no records"),
        ("{\n", "bad.jsonl:1: not valid JSON"),
        ([{"statement": "x", "table": "t.csv"}], "bad.jsonl:1: the record has no `label`"),
        ([{"statement": "x", "label": 1}], "bad.jsonl:1: the record has no `table`"),
        ([{"statement": "x", "label": 1, "table": "t.csv"}], "bad.jsonl:1: .*t.csv: No such file"),
        ([next(make_records(1)) | {"label": "unverifiable"}], "too few records are labelled entailed or refuted"),
    ],
)
def test_bad_data_is_refused_and_leaves_no_run(train, write, tmp_path, records, message):
    with pytest.raises(FactcheckError, match=message):
        train("--data", write("bad.jsonl", records))
    assert not (tmp_path / "run").exists()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--preset", "huge"], "no preset 'huge'; choose from grounded"),
        (["--set", "stage1.epoch=3"], "stage1.epoch: no such setting"),
        (["--set", "stage1.batch_size=0"], "stage1.batch_size: should be greater than 0"),
        (["--set", "network.width=3"], "width: no such setting"),
        (["--set", "seed"], "NAME=VALUE"),
        (["--set", "network.max_tokens=512"], "max_tokens=64"),
        (["--set", "network.expert_layers=3"], "more than the backbone's 2 layers"),
        (["--set", "stage1.learning_rate=1e30"], "lower stage1.learning_rate"),
        (["--backbone", "."], "cannot load this backbone"),
        (["--from", "nowhere"], "no such model folder"),
        (["--stage", 2], "stage 1 has not finished"),
    ],
)
def test_bad_settings_are_refused(train, arguments, message):
    with pytest.raises(FactcheckError, match=message):
        train(*arguments)


def test_a_model_too_large_for_the_machine_is_refused_at_once(train, monkeypatch):
    monkeypatch.setattr("factcheck.training.machine._memory", lambda _: 1000)
    with pytest.raises(FactcheckError, match="out of memory.*smaller --preset"):
        train()


def test_train_needs_data(factcheck):
    assert "--data" in factcheck("train", code=2).error


def test_the_paper_preset_has_the_published_settings(tmp_path):
    config = make_plan({"preset": "paper", "data": ["x"]}, tmp_path, None, None, False).config
    first, second = config.stage1, config.stage2
    assert (first.total_steps(2884), second.total_steps(2884), first.batch_size) == (57_680, 5000, 32)
    assert first.rate(17_302, 57_680) < first.rate(17_303, 57_680) == 2e-5 > first.rate(17_305, 57_680)
    assert (config.manager_loss, config.ability_variance, first.eval_every) == (0.1, 0.1, 1000)


def test_the_rate_rises_and_then_falls():
    assert [Schedule(4, 1, warmup=1 / 3).rate(done, 6) for done in range(6)] == [2, 4, 4, 3, 2, 1]


@pytest.mark.parametrize("seed", range(5))
def test_batches_follow_the_weights_waste_little_and_resume_anywhere(seed):
    sizes = torch.randint(20, 512, (3000,), generator=torch.Generator().manual_seed(seed)).tolist()
    batches = Batches(sizes, [1, 3, 0.5] * 1000, 32, seed)
    both = list(islice(batches.after(0), 2 * batches.in_epoch))
    first = both[: batches.in_epoch]
    shown = Counter(index for batch in first for index in batch)
    assert [{shown[index] for index in range(kind, 3000, 3)} for kind in range(3)] == [{1}, {3}, {0, 1}]
    padded = sum(len(batch) * max(sizes[index] for index in batch) for batch in first)
    assert padded < 1.03 * sum(sizes[index] for index in shown.elements())
    assert first != both[batches.in_epoch :]
    assert list(islice(batches.after(100), 100)) == both[100:200]
