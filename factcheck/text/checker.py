"""The three steps together: documents, sentences, verdict."""

from collections.abc import Sequence
from pathlib import Path

from factcheck.samoe.device import pick_device
from factcheck.text.candidates import candidates
from factcheck.text.document import tidy
from factcheck.text.fever import EVIDENCE_COUNTED
from factcheck.text.hub import DEFAULT_JUDGE, DEFAULT_RANKER
from factcheck.text.judge import Judge
from factcheck.text.ranker import Ranked, Ranker, is_ranker
from factcheck.text.sources import open_source
from factcheck.verdict import Passage, Verdict

Name = str | Path | None


class Retriever:
    def __init__(self, source: str | Path, ranker: Name = None, device: str = "auto") -> None:
        self._source = open_source(source)
        self._ranker = Ranker.load(ranker or DEFAULT_RANKER, pick_device(device))

    def retrieve(self, claim: str) -> list[Passage]:
        return [ranked.passage for ranked in self.rank(claim)[:EVIDENCE_COUNTED]]

    def rank(self, claim: str) -> list[Ranked]:
        claim = tidy(claim)
        return self._ranker.rank(claim, candidates(claim, self._source.search(claim)))


class TextChecker:
    """`model` gives the verdict. Any run folder is a valid `model`, so one that holds a ranker is taken as `ranker`."""

    def __init__(self, source: str | Path, model: Name = None, ranker: Name = None, device: str = "auto") -> None:
        if model and not ranker and is_ranker(model):
            model, ranker = None, model
        self._retriever = Retriever(source, ranker, device)
        self._judge = Judge.load(model or DEFAULT_JUDGE, pick_device(device))

    def check(self, claims: Sequence[str]) -> list[Verdict]:
        return [self._check(tidy(claim)) for claim in claims]

    def _check(self, claim: str) -> Verdict:
        self._judge.refuse_if_long(claim)
        return self._judge.verdict(claim, self._retriever.rank(claim))
