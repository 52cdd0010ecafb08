"""`analyze`, against figures worked out by hand or by another method."""

import json
import random
import re
import shutil

import numpy as np
import pytest
from pytest import approx

from factcheck.analysis.accuracy import wilson_interval
from factcheck.samoe.folder import DEFAULT_MODEL


def record(label, verdict, probability, statement="Norway is in Europe.", **more):
    return {
        "statement": statement,
        "table": "t.csv",
        "label": label,
        "verdict": verdict,
        "probability": probability,
    } | more


def experts(probabilities, weights, manager=None):
    return [
        {"name": name, "probability": probability, "weight": weight}
        | ({"manager_weight": manager[place]} if manager else {})
        for place, (name, probability, weight) in enumerate(zip("abc", probabilities, weights, strict=True))
    ]


TWO_WAY = [
    record("entailed", "entailed", 0.92, "Norway won the most medals.", subset="simple"),
    record("refuted", "entailed", 0.94, "Chile never won.", subset="simple"),
    record("refuted", "refuted", 0.28, subset="complex"),
    record("entailed", "unverifiable", 0.56, subset="complex"),
]


def test_two_way_labels_are_scored_by_probability(factcheck):
    report = factcheck("analyze", "-", "--json", stdin=TWO_WAY).json
    assert (report["accuracy_basis"], report["accuracy"], report["three_way_accuracy"]) == ("two-way", 0.75, 0.5)
    assert (report["definite_precision"], report["decided_share"]) == (approx(2 / 3), 0.75)
    assert report["calibration_error"] == approx((abs(0.92 + 0.94 - 1) + 0.28 + 0.44) / 4)
    assert {name: group["accuracy"] for name, group in report["by_subset"].items()} == {"simple": 0.5, "complex": 1}
    by_type = {name: group["accuracy"] for name, group in report["by_type"].items()}
    assert by_type == {"superlative": 1, "negation": 0, "other": 1}
    assert [(point["coverage"], point["accuracy"]) for point in report["coverage"]] == [
        (0.25, 0),
        (0.5, 0.5),
        (0.75, 2 / 3),
        (1, 0.75),
    ]


def test_a_definite_verdict_on_an_unverifiable_claim_is_wrong(factcheck):
    more = [record("NOT ENOUGH INFO", "refuted", 0.01, kind="x"), record("unverifiable", "unverifiable", 0.5, kind="x")]
    report = factcheck("analyze", "--json", stdin=TWO_WAY + more).json
    assert (report["accuracy_basis"], report["accuracy"], report["two_way_accuracy"]) == ("three-way", 0.5, 0.75)
    assert (report["definite_precision"], report["decided_share"]) == (0.5, 0.75)
    assert report["by_kind"]["x"]["two_way_accuracy"] is None
    assert [mistake["place"] for mistake in report["mistakes"]] == ["standard input:5", "standard input:2"]


def test_the_interval_is_wilsons():
    assert wilson_interval(81, 263) == approx([0.2553, 0.3662], abs=1e-4)  # Newcombe (1998), Table II
    assert wilson_interval(0, 20) == approx([0, 0.1611], abs=1e-4)


def test_experts_figures_match_array_arithmetic(factcheck):
    generator = np.random.default_rng(0)
    truth, chances = generator.random(300) < 0.5, generator.random((300, 3))
    weights, manager = generator.dirichlet([1, 1, 1], (2, 300))
    records = [
        record("entailed" if true else "refuted", "entailed", 0.7, experts=experts(*rows))
        for true, *rows in zip(truth, chances.tolist(), weights.tolist(), manager.tolist(), strict=True)
    ]
    found = factcheck("analyze", "-", "--json", stdin=records).json["experts"]

    votes = chances >= 0.5
    right = votes == truth[:, None]
    best = (-np.log(np.where(truth[:, None], chances, 1 - chances))).argmin(1)
    assert list(found["accuracy"].values()) == approx(right.mean(0))
    assert found["accuracy_by_type"] == {"other": found["accuracy"]}
    assert np.allclose(found["agreement"], (votes[:, :, None] == votes[:, None]).mean(0))
    assert found["at_least_k_right"] == approx([(right.sum(1) >= k).mean() for k in (1, 2, 3)])
    for name, given in {"with_supervisor": weights, "without_supervisor": manager}.items():
        hits = np.argsort(-given) == best[:, None]
        assert found["top_k"][name] == approx(hits.cumsum(1).mean(0))


def test_a_calibrated_model_has_little_calibration_error(factcheck):
    generator = random.Random(0)
    chances = [generator.random() for _ in range(5000)]
    records = [record("entailed" if generator.random() < p else "refuted", "entailed", p) for p in chances]
    report = factcheck("analyze", "-", "--json", "--mistakes", 3, stdin=records).json
    assert report["calibration_error"] < 0.025
    assert report["coverage"][0]["accuracy"] > 0.95 > 0.8 > report["coverage"][-1]["accuracy"] == report["accuracy"]
    wrong = sorted((max(p, 1 - p) for p, one in zip(chances, records, strict=True) if one["label"] == "refuted"))
    assert [mistake["confidence"] for mistake in report["mistakes"]] == wrong[:-4:-1]


def test_without_labels_agreement_is_still_shown(factcheck):
    records = [record(None, "entailed", 0.6, experts=experts([0.9, p, 0.1], [0.5, 0.3, 0.2])) for p in (0.8, 0.2)]
    shown = factcheck("analyze", "-", stdin=records).out
    assert re.search(r"a +100.0% +50.0% +0.0%", shown)
    assert "No record has a `label`" in shown


def test_retrieved_evidence_is_scored_without_verdicts(factcheck):
    evidence = [{"document": "Oslo", "sentence": number, "text": "", "score": 1} for number in (0, 1)]
    records = [{"label": "entailed", "gold_evidence": [[["Oslo", gold]]], "evidence": evidence} for gold in (1, 2)]
    assert re.search(r"precision at 5 +25.0%\s+recall at 5 +50.0%", factcheck("analyze", "-", stdin=records).out)


def test_a_run_folder_gives_its_curves_and_its_models_figures(factcheck, write, examples, tmp_path):
    shutil.copytree(DEFAULT_MODEL, tmp_path / "run")
    write("run/run.json", json.dumps({"version": 1, "settings": {"val": [f"{examples / 'claims.jsonl'}:2"]}}))
    log = [{"stage": 1, "step": step, "score": step / 400, "experts": {"count": 0.5}} for step in (100, 300, 200)]
    write("run/metrics.jsonl", log)
    report = factcheck("analyze", "run", "--json", "--html", "run/report.html").json
    verdicts = factcheck("verify", "--input", examples / "claims.jsonl").records
    assert report["accuracy"] == approx(np.mean([one["verdict"] == one["label"] for one in verdicts]))
    assert [one["score"] for one in report["curves"]] == [0.25, 0.75, 0.5]
    assert "Best: 75.0% at step 300" in (tmp_path / "run/report.html").read_text(encoding="utf-8")


def test_of_equal_evaluations_the_best_is_the_one_that_training_keeps(factcheck, write):
    write("run/metrics.jsonl", [{"stage": 1, "step": step, "score": 0.5} for step in (1, 2)])
    assert "Best: 50.0% at step 2" in factcheck("analyze", "run").out


def test_records_with_errors_are_counted_and_fail_the_command(factcheck):
    result = factcheck("analyze", "-", "--json", stdin=[*TWO_WAY, {"label": "refuted", "error": "no table"}], code=2)
    assert (result.json["errors"], result.json["labelled"]) == (1, 4)
    assert "1 of 5" in result.error


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "holds no records"),
        ('{"statement": "a"}', "v.jsonl:1: the record has no `verdict`"),
        ([TWO_WAY[0], record("entailed", "entailed", 7)], "v.jsonl:2: `probability`"),
        ([record("maybe", "entailed", 1)], "v.jsonl:1: `label`"),
    ],
)
def test_bad_records_are_named(factcheck, write, content, message):
    assert message in factcheck("analyze", write("v.jsonl", content), code=2).error


def test_the_page_is_self_contained_and_keeps_text_as_text(factcheck, write, tmp_path):
    hostile = "<script>alert(1)</script> [bold]x[/bold] \x1b[2J"
    write("v.jsonl", [*TWO_WAY, record("refuted", "entailed", 0.99, hostile, subset=hostile)])
    shown = factcheck("analyze", "v.jsonl", "--html", "report.html").out
    page = (tmp_path / "report.html").read_text(encoding="utf-8")
    assert "[bold]x[/bold] \\x1b[2J" in shown and "\x1b" not in shown
    assert "&lt;script&gt;" in page and "<script" not in page
    assert page.count("<svg") == 2 and not re.search(r"https?:|src=|href=", page)
    assert "would replace the input" in factcheck("analyze", "v.jsonl", "--html", "./v.jsonl", code=2).error


def test_a_table_of_many_columns_gets_the_whole_width_of_the_page(factcheck, tmp_path):
    factcheck("analyze", "-", "--html", "report.html", stdin=TWO_WAY)
    assert re.search(r'<section class="wide">\s*<h2>By subset', (tmp_path / "report.html").read_text(encoding="utf-8"))
