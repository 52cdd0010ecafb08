"""Claims about text as records, FEVER's figures, and its submission format."""

import json

import pytest

from factcheck.analysis.fever import fever_metrics
from factcheck.errors import FactcheckError
from factcheck.text.index import Index, build_index

NO_EVIDENCE = [[[1, None, None, None]]]


def gold_texts(folder, record):
    build_index(folder / "pages.jsonl", folder / "index")
    index = Index(folder / "index")
    return [[index.sentences(page)[page, number].text for page, number in group] for group in record["gold_evidence"]]


def test_a_submission_is_scored_as_fever_defines_and_written_back(factcheck, write):
    pair, single = [[1, 1, "A", 0], [1, 1, "B", 1]], [[2, 2, "Cafe\u0301", 2]]
    others = [["X", number] for number in range(5)]
    cases = [
        ("SUPPORTS", [pair, single], "SUPPORTS", [["A", 0], ["B", 1], *others[:2]]),  # precision 2/4, whole group
        ("SUPPORTS", [pair], "SUPPORTS", [["A", 0]]),  # precision 1, half a group
        ("REFUTES", [single], "SUPPORTS", [["Café", 2]]),  # precision 1, whole group, wrong label
        ("REFUTES", [single], "REFUTES", [*others, ["Café", 2]]),  # the sixth does not count
        ("REFUTES", [single], "NOT ENOUGH INFO", []),  # no evidence is precision 1
        ("NOT ENOUGH INFO", NO_EVIDENCE, "NOT ENOUGH INFO", others),
    ]
    write("dev.jsonl", [{"id": n, "claim": "c", "label": case[0], "evidence": case[1]} for n, case in enumerate(cases)])
    predictions = [{"id": n, "predicted_label": case[2], "predicted_evidence": case[3]} for n, case in enumerate(cases)]
    write("predictions.jsonl", predictions)
    records = factcheck("convert", "fever", "dev.jsonl", "--predictions", "predictions.jsonl").records
    assert factcheck("analyze", "-", "--json", stdin=records).json["evidence"] == pytest.approx(
        {
            "claims": 6,
            "claims_with_evidence": 5,
            "precision_at_5": 3.5 / 5,
            "recall_at_5": 2 / 5,
            "f1_at_5": 2 * 0.7 * 0.4 / 1.1,
            "label_accuracy": 4 / 6,
            "fever_score": 2 / 6,
        },
        abs=1e-6,
    )
    predictions[3]["predicted_evidence"] = others
    assert factcheck("convert", "submission", "-", stdin=records).records == predictions


@pytest.mark.parametrize("fields", [{"gold_evidence": [["A", 0]]}, {"evidence": [{"row": 1}]}])
def test_evidence_of_another_shape_is_refused(fields):
    with pytest.raises(FactcheckError, match="must be"):
        fever_metrics([{"label": "entailed", "gold_evidence": []} | fields])


def test_scifact(factcheck):
    evidence = {"7": [{"sentences": [1, 2], "label": "CONTRADICT"}, {"sentences": [5], "label": "CONTRADICT"}]}
    claims = [
        {"id": 1, "claim": "a", "evidence": evidence},
        {"id": 2, "claim": "b", "evidence": {}},
        {"id": 3, "claim": "c"},
    ]
    assert factcheck("convert", "scifact", "-", stdin=claims).records == [
        {"id": 1, "statement": "a", "label": "refuted", "gold_evidence": [[["7", 1], ["7", 2]], [["7", 5]]]},
        {"id": 2, "statement": "b", "label": "unverifiable", "gold_evidence": []},
        {"id": 3, "statement": "c"},
    ]


def test_flagged_sentences_become_a_corpus(factcheck, tmp_path):
    gold = ["Ada_-LRB-poet-RRB-", 2, "Ada LRB born 1976 RRB is Irish ."]
    claim = {"id": 1, "claim": "Ada is Irish.", "label": "SUPPORTS"}
    claim["evidence"] = [[*gold, 0], [gold[0], 4, "She sings .", 0], [*gold, 1]]
    record = factcheck("convert", "kgat", "-", "--corpus", "pages.jsonl", stdin=[claim]).json
    assert record["gold_evidence"] == [[gold[:2]]]
    assert gold_texts(tmp_path, record) == [["Ada (born 1976) is Irish."]]


def test_fm2_shares_a_page_among_its_claims(factcheck, tmp_path):
    def claim(gold, others):
        gold, others = ([{"section_header": "", "text": text} for text in texts] for texts in (gold, others))
        fields = {"id": "x", "text": "t", "label": "REFUTES", "wikipedia_page": "P"}
        return fields | {"gold_evidence": gold, "retrieved_evidence": others}

    claims = [claim(["Z."], ["B.", "Z."]), claim(["C.", "B."], ["A."])]
    records = factcheck("convert", "fm2", "-", "--corpus", "pages.jsonl", stdin=claims).records
    assert [gold_texts(tmp_path, record) for record in records] == [[["Z."]], [["C.", "B."]]]
    assert json.loads((tmp_path / "pages.jsonl").read_text())["sentences"] == ["B.", "Z.", "A.", "C."]


def test_gold_text_without_pages_needs_a_corpus(factcheck, tmp_path):
    claims = [{"id": 1, "claim": "c", "label": "SUPPORTS", "evidence_text": ["He won -LRB- twice -RRB- ."]}]
    assert "--corpus" in factcheck("convert", "fever", "-", stdin=claims, code=2).error
    record = factcheck("convert", "fever", "-", "--corpus", "pages.jsonl", stdin=claims).json
    assert gold_texts(tmp_path, record) == [["He won (twice)."]]


@pytest.mark.parametrize(
    ("command", "line", "message"),
    [
        ("fever", {"id": 1, "claim": "c", "evidence": [["A", 0, "text", 1]]}, "in.jsonl:1: not a FEVER claim"),
        ("submission", {"id": 1, "error": "x"}, "in.jsonl:1: the record has no `verdict`"),
    ],
)
def test_wrong_file_is_named_and_nothing_is_written(factcheck, write, tmp_path, command, line, message):
    write("in.jsonl", [line])
    assert message in factcheck("convert", command, "in.jsonl", "--output", "out.jsonl", code=2).error
    assert not (tmp_path / "out.jsonl").exists()
