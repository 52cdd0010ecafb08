"""How documents' opinions become a verdict, and how models are found."""

import json
import os
import socket

import pytest
import torch
from tiny_text import make_encoder

from factcheck.errors import FactcheckError
from factcheck.text.checker import TextChecker
from factcheck.text.document import Document
from factcheck.text.index import build_index
from factcheck.text.judge import Judge, label_order
from factcheck.text.ranker import Ranked

NLI = ["entailment", "neutral", "contradiction"]


class Scripted:
    """Entails where the premise has all the `yes` words; otherwise contradicts where it has the `no` word.

    "perhaps" makes it unsure.
    """

    def __init__(self, yes, no):
        self.yes, self.no = yes, no

    def logits(self, pairs, _):
        labels = [1 if all(word in text for word in self.yes) else 0 if self.no in text else 2 for text, _ in pairs]
        return torch.eye(3)[labels] * torch.tensor([[1 if "perhaps" in text else 5] for text, _ in pairs])


def judged(claim, documents, yes=("1932",), no="1950"):
    sentences = [one for title, texts in documents.items() for one in Document(title, title, texts).sentences()]
    return Judge(Scripted(yes, no), [0, 1, 2]).verdict(claim, [Ranked(one, -n) for n, one in enumerate(sentences)])


@pytest.fixture(scope="module")
def index(tmp_path_factory, examples):
    folder = tmp_path_factory.mktemp("text") / "index"
    build_index(examples / "corpus", folder)
    return folder


def test_the_deciding_sentence_is_quoted_alone():
    verdict = judged("Senn Bridge opened in 1932.", {"Senn Bridge": ("Opened 1950.", "Grey paint.")})
    assert (verdict.verdict, verdict.reason) == ("refuted", None)
    assert verdict.probability < 0.5
    assert verdict.explanation == 'Contradicted by Senn Bridge (sentence 0): "Opened 1950."'


def test_conflict_is_shown_even_from_below_the_top_five():
    documents = {"Senn Bridge": ("Opened 1932.", *["Filler."] * 6), "Guide": ("Senn Bridge opened in 1950.",)}
    verdict = judged("Senn Bridge opened in 1932.", documents)
    assert (verdict.verdict, verdict.reason) == ("unverifiable", "the sources conflict")
    assert "Opened 1932." in verdict.explanation and "opened in 1950." in verdict.explanation
    assert [passage.document for passage in verdict.evidence] == ["Senn Bridge"] * 4 + ["Guide"]


def test_an_unsure_dissent_is_no_conflict():
    documents = {"Senn Bridge": ("Opened 1932.",), "Guide": ("Senn Bridge opened perhaps in 1950.",)}
    assert judged("Senn Bridge opened in 1932.", documents).verdict == "entailed"


@pytest.mark.parametrize("other", ["Tower Bridge", "Senn Bridge (Ohio)"])
def test_a_page_about_something_else_is_no_conflict(other):
    documents = {"Senn Bridge": ("Opened 1932.",), other: ("The bridge opened in 1950.",)}
    assert judged("Senn Bridge opened in 1932.", documents).verdict == "entailed"


def test_a_like_fact_about_another_subject_refutes_nothing():
    verdict = judged("Bergen opened its port.", {"Oslo": ("The port opened in 1950.",)})
    assert (verdict.verdict, verdict.reason) == ("unverifiable", "the source lacks it")


def test_two_named_pages_decide_together():
    documents = {"Ada": ("Born 1901.",), "Bo": ("Born 1932.",)}
    verdict = judged("Ada is older than Bo.", documents, yes=("1901", "1932"))
    assert verdict.verdict == "entailed"
    assert "Born 1901." in verdict.explanation and "Born 1932." in verdict.explanation


def test_a_pronoun_is_read_with_the_sentence_it_leans_on():
    *_, last = Document(
        "d", "Guide", ("The fort is old.", "The museum is new.", "It is big.", "It opened 1932.")
    ).sentences()
    verdict = Judge(Scripted(["1932"], "1950"), [0, 1, 2]).verdict("The museum opened.", [Ranked(last, 0)])
    assert verdict.explanation == 'Supported by d (sentences 1, 3): "The museum is new. It opened 1932."'


def test_nothing_found_is_unverifiable():
    verdict = judged("Oslo is big.", {})
    assert (verdict.verdict, verdict.probability, verdict.evidence) == ("unverifiable", 0.5, ())


@pytest.mark.parametrize(
    ("labels", "order"),
    [
        (NLI, [2, 0, 1]),
        (["SUPPORTS", "REFUTES", "NOT ENOUGH INFO"], [1, 0, 2]),
        (["LABEL_0", "LABEL_1", "LABEL_2"], None),
    ],
)
def test_label_order_is_read_from_the_model(write, labels, order):
    config = write("model/config.json", json.dumps({"model_type": "bert", "id2label": dict(enumerate(labels))}))
    assert label_order(config.parent) == order


def test_unusable_models_are_refused(index, tmp_path, write):
    ranker, judge = make_encoder(tmp_path / "ranker", ["x"]), make_encoder(tmp_path / "judge", NLI)
    bare, cut, headless, newer = (make_encoder(tmp_path / name) for name in ("bare", "cut", "headless", "newer"))
    config = json.loads((judge / "config.json").read_text())
    for folder, extra in ((cut, {}), (headless, {}), (newer, {"factcheck": {"version": 2}})):
        (folder / "config.json").write_text(json.dumps(config | extra))
    (cut / "model.safetensors").write_bytes(b"cut")
    for_tables = write("tables/config.json", '{"version": 1, "family": "grounded"}').parent
    for models, message in [
        ((bare, ranker), "not a verdict model"),
        ((judge, judge), "not a ranker"),
        ((headless, ranker), "no trained weights for classifier"),
        ((cut, ranker), "cannot load the model"),
        ((newer, ranker), "newer"),
        ((for_tables, ranker), "not a model for text"),
        ((tmp_path / "absent", ranker), "no such model folder"),
    ]:
        with pytest.raises(FactcheckError, match=message):
            TextChecker(index, *models)


@pytest.mark.parametrize("offline", ["0", "1"])
def test_offline_without_a_model_says_what_to_do(factcheck, index, tmp_path, offline):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        hub = {"HF_ENDPOINT": f"http://127.0.0.1:{deaf.getsockname()[1]}", "HF_HUB_OFFLINE": offline}
        result = factcheck("retrieve", index, "Oslo is big.", env=hub | {"HF_HUB_CACHE": str(tmp_path)}, code=2)
    assert "hf download cross-encoder/ms-marco-MiniLM-L6-v2" in result.err.splitlines()[-1]


@pytest.mark.skipif(not os.environ.get("FACTCHECK_TEST_HUB"), reason="downloads the default models")
def test_the_default_models_get_the_examples_right(factcheck, index, examples):
    claims = (examples / "text_claims.jsonl").read_text() + '{"statement": "Tarn Observatory was built in 1897."}\n'
    *records, disputed = factcheck("verify", index, "--input", "-", stdin=claims).records
    assert [record["verdict"] for record in records] == [record["label"] for record in records]
    assert disputed["reason"] == "the sources conflict"
