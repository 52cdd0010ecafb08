"""Training the ranker and the verdict model, and using what comes out."""

import json
import shlex
import subprocess

import pytest
import torch
from tiny import call, read_lines, write_lines
from tiny_text import make_encoder, make_scifact

from factcheck import Verifier
from factcheck.analysis.fever import fever_metrics
from factcheck.errors import FactcheckError
from factcheck.training.ranker_task import margin_loss
from factcheck.training.settings import anchored

QUICK = "--set", "stage1.learning_rate=1e-2", "--set", "stage1.epochs=6", "--set", "stage1.eval_every=1000"


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    """Holds data/ as SciFact lays it out, its index and records, and a bare encoder."""
    home, (corpus, claims) = tmp_path_factory.mktemp("text"), make_scifact()
    (home / "data").mkdir()
    call("index", write_lines(home / "data/corpus.jsonl", corpus), "--output", home / "index")
    for split, part in (("train", claims[:80]), ("dev", claims[80:])):
        source = write_lines(home / f"data/claims_{split}.jsonl", part)
        call("convert", "scifact", source, "--output", home / f"{split}.jsonl")
    make_encoder(home / "bare")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_CACHE_HOME", str(home / "cache"))
        yield home


def train(home, preset, run, *options, data="train.jsonl"):
    files = "--data", home / data, "--corpus", home / "index", "--backbone", home / "bare"
    call("train", "--preset", preset, "--run", run, *files, *options)
    return run


@pytest.fixture(scope="module")
def ranker(home):
    return train(home, "ranker", home / "ranker", *QUICK)


@pytest.fixture(scope="module")
def judge(home, ranker):
    return train(
        home, "verdict", home / "judge", *QUICK, "--set", f"network.ranker={ranker}", "--set", "stage1.epochs=20"
    )


def test_margin_loss_is_torchs_over_all_pairs():
    gold, others = torch.tensor([0.9, -0.2]), torch.tensor([0.5, -0.9, 0.0])
    pairs = torch.cartesian_prod(gold, others)
    expected = torch.nn.functional.margin_ranking_loss(pairs[:, 0], pairs[:, 1], torch.ones(6), margin=1)
    assert margin_loss(gold, others, 1).item() == pytest.approx(expected.item())
    assert margin_loss(gold, others[:0], 1).item() == 0


def test_a_run_remembers_its_rankers_folder_from_any_working_folder(tmp_path):
    (tmp_path / "ranker").mkdir()
    assert anchored({"network": {"ranker": "ranker"}}, tmp_path) == {"network": {"ranker": str(tmp_path / "ranker")}}


def test_the_ranker_learns(home, ranker, tmp_path):
    def first_is_gold(model):
        call("retrieve", home / "index", "--ranker", model, "--input", home / "dev.jsonl", "--output", tmp_path / "out")
        records = [record | {"evidence": record["evidence"][:1]} for record in read_lines(tmp_path / "out")]
        return fever_metrics(records)["recall_at_5"]

    assert first_is_gold(make_encoder(tmp_path / "untrained", ["x"])) < 0.5
    assert first_is_gold(ranker) == 1


def test_trained_models_verify_a_stream(home, ranker, judge, factcheck):
    records = [*read_lines(home / "dev.jsonl"), {"statement": " "}]
    models = "--ranker", ranker, "--model", judge
    result = factcheck("verify", home / "index", "--input", "-", *models, stdin=records, code=2)
    *answers, failed = result.records
    assert "empty" in failed["error"] and len(result.err.splitlines()) == 1
    figures = factcheck("analyze", "-", "--json", stdin=answers).json["evidence"]
    assert figures["fever_score"] >= 0.9
    alone = Verifier(judge, ranker=ranker).verify(home / "index", answers[3]["statement"])
    assert alone.probability == pytest.approx(answers[3]["probability"], abs=1e-6)


def test_a_claim_is_never_judged_by_its_beginning_alone(home, ranker, judge):
    with pytest.raises(FactcheckError, match="split it"):
        Verifier(judge, ranker=ranker).verify(home / "index", "Baba is open. " * 10)


def test_displays_show_sentences_as_text(ranker, judge, write, tmp_path, capfd):
    call("index", write("c.txt", "Oslo [red]is[/red] \x1b[2J open."), "--output", tmp_path / "index")
    for command in (["retrieve"], ["verify", "--model", judge]):
        call(*command, tmp_path / "index", "Oslo is open.", "--ranker", ranker)
        shown = capfd.readouterr().out
        assert r"Oslo [red]is[/red] \x1b[2J open." in shown and "c.txt, sentence 0" in shown


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"gold_evidence": [[["absent", 0]]]}, "bad.jsonl:1: .* lacks the gold sentences"),
        ({"gold_evidence": ["0", 1]}, "bad.jsonl:1: `gold_evidence` must be groups"),
        ({}, "too few records have `gold_evidence`"),
    ],
)
def test_unusable_records_are_refused(home, write, tmp_path, fields, message):
    with pytest.raises(FactcheckError, match=message):
        train(home, "ranker", tmp_path / "run", data=write("bad.jsonl", [{"statement": "Baba is open."} | fields]))


@pytest.mark.parametrize("device", ["cpu", "cuda"])
def test_mixed_precision_and_checkpointing(home, tmp_path, device):
    if device == "cuda" and not torch.cuda.is_available():
        pytest.skip("needs a GPU")
    options = "--set", f"precision={'auto' if device == 'cuda' else 'bf16'}", "--set", "gradient_checkpointing=true"
    run = train(home, "ranker", tmp_path / "run", *QUICK, *options, "--device", device, "--max-steps", 20)
    assert read_lines(run / "metrics.jsonl")[-1]["recall_at_5"] == 1


def test_the_notebook_runs(home, ranker, judge, examples, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "data").symlink_to(home / "data")
    for cell in json.loads((examples / "train_text.ipynb").read_text())["cells"]:
        if cell["cell_type"] == "code" and not cell["metadata"].get("tags"):
            for line in cell["source"]:
                program, *arguments = shlex.split(line.removeprefix("!").format(RANKER=ranker, VERDICT=judge))
                call(*arguments) if program == "factcheck" else subprocess.run([program, *arguments], check=True)
    assert fever_metrics(read_lines(tmp_path / "verdicts.jsonl"))["fever_score"] >= 0.9
    assert (tmp_path / "models.tar").is_file()
