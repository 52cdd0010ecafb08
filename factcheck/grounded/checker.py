"""Checks statements against tables with a grounded model."""

from collections.abc import Sequence
from pathlib import Path

from factcheck.grounded.abstain import abstention
from factcheck.grounded.account import Account
from factcheck.grounded.choice import choose
from factcheck.grounded.encode import to_arrays
from factcheck.grounded.runtime import Outputs, Runtime
from factcheck.linking.link import Links
from factcheck.proposer.propose import Proposal, propose
from factcheck.samoe.folder import read_config
from factcheck.tables.case import Case
from factcheck.verdict import Clause, Verdict, Vote


class GroundedChecker:
    """It runs on the CPU whatever the device: the network is a small part of the work."""

    def __init__(self, folder: Path, device: str = "auto") -> None:
        if device == "cuda":
            from factcheck.samoe.device import pick_device

            pick_device(device)  # refuses if there is no GPU, as every other model does
        self._names = read_config(folder).experts
        self._runtime = Runtime(folder, len(self._names))

    def check(self, cases: Sequence[Case]) -> list[Verdict]:
        linked = [Links(case) for case in cases]
        proposals = [propose(links) for links in linked]
        outputs = self._runtime.run([to_arrays(*pair) for pair in zip(linked, proposals, strict=True)])
        return [self._verdict(*each) for each in zip(cases, linked, proposals, outputs, strict=True)]

    def _verdict(self, case: Case, links: Links, proposal: Proposal, outputs: Outputs) -> Verdict:
        probability = self._runtime.probability(outputs.classes)
        holds = probability >= 0.5
        choice = choose(proposal, outputs, holds) or choose(proposal, outputs, not holds)
        account = Account(links, [reading.claim for _, reading in choice])
        votes = zip(
            self._names, outputs.experts, outputs.weights.tolist(), outputs.manager_weights.tolist(), strict=True
        )
        experts = tuple(Vote(name, self._runtime.probability(classes), *weights) for name, classes, *weights in votes)
        mapped, ignored = account.mapped(), account.ignored()
        if abstained := abstention(case.table, account, outputs, holds):
            reason, explanation = abstained
            return Verdict("unverifiable", probability, explanation, reason, (), experts, (), mapped, ignored)
        clauses = tuple(
            Clause(_words(links, clause.start, clause.end), reading.holds, reading.claim.explain())
            for clause, reading in choice
        )
        return Verdict(
            verdict="entailed" if holds else "refuted",
            probability=probability,
            explanation=" ".join(clause.explanation for clause in clauses),
            evidence=account.evidence(),
            experts=experts,
            clauses=clauses if len(clauses) > 1 else (),
            mapped=mapped,
            ignored=ignored,
        )


def _words(links: Links, start: int, end: int) -> str:
    """A clause's text, less the word that joins it on."""
    return links.text(start + bool(start and "joins" in links.cues.at(start)), end).strip(",;: ")
