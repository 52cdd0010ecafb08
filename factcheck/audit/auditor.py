"""Each sentence of a document, checked against the table that fits it best."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from factcheck.audit import wording
from factcheck.audit.context import Context
from factcheck.audit.document import HEADINGS, Block
from factcheck.audit.sources import Fit, Source, fit
from factcheck.errors import FactcheckError
from factcheck.linking.link import Links
from factcheck.records import MAX_STATEMENT_LENGTH, Fields, attempt
from factcheck.tables.case import DEFAULT_TOLERANCE, Case
from factcheck.verdict import Verdict
from factcheck.verifier import Verifier, verdict_fields

Topic = Mapping[Source, float]  # how well each table fits the heading of the section

_IN_DOUBT = "its reading is not sure enough to call it a mistake"

MIN_FIT = 0.6  # one word that is close to a header
MAX_TABLES_TRIED = 3
MISTAKE = 0.1  # a refuted sentence that is likelier than this to be true is left alone
NEAR = 0.5  # tables whose fit is within this of the best are as likely to be meant


@dataclass(frozen=True)
class Finding:
    sentence: str
    line: int
    verdict: Verdict
    source: Source | None = None
    checked: str | None = None  # what the sentence was taken to say

    def fields(self) -> Fields:
        record: Fields = {"statement": self.sentence, "line": self.line, "table": self.source and self.source.path}
        if self.source and self.source.table.name:
            record["sheet"] = self.source.table.name
        if self.checked not in (None, self.sentence):
            record["checked_as"] = self.checked
        return record | verdict_fields(self.verdict)


class Auditor:
    def __init__(
        self,
        verifier: Verifier,
        sources: Sequence[Source],
        meanings: Mapping[str, str] | None = None,
        tolerance: float = DEFAULT_TOLERANCE,
    ) -> None:
        self._checker, self._sources, self._tolerance = verifier.table_checker(), sources, tolerance
        self._meanings: dict[Source, dict[str, str]] = {source: {} for source in sources}
        for words, name in (meanings or {}).items():
            tried = {source: attempt(Links, Case(source.table, words, meanings={words: name})) for source in sources}
            known = [source for source, links in tried.items() if not isinstance(links, FactcheckError)]
            if not known:
                raise FactcheckError(f'"{words}" cannot mean "{name}": no table has such a column or cell')
            for source in known:
                self._meanings[source][words] = name

    def audit(self, blocks: Sequence[Block]) -> Iterator[list[Finding]]:
        """For each block, a finding for each of its sentences."""
        context, topic = Context(), dict.fromkeys(self._sources, 0.0)
        sections = [("", context, topic)]  # what each enclosing heading set, with its tag
        for block in blocks:
            if block.tag in HEADINGS:
                sections = [section for section in sections if section[0] < block.tag]
                _, context, topic = sections[-1]
                title = block.text[:MAX_STATEMENT_LENGTH]
                fits = self._fits(title, topic)
                context = context.after(title, fits)
                topic = {each.source: each.score + topic[each.source] / 2 for each in fits}
                sections.append((block.tag, context, topic))
            elif block.tag != "li":
                context = context.in_new_paragraph(sections[-1][1])
            findings = []
            for sentence, line in block.sentences():
                plain = wording.without_asides(sentence[:MAX_STATEMENT_LENGTH])
                fits = self._fits(plain, topic)
                claim = context.resolve(plain, fits[0])
                if claim and claim != plain:
                    fits = self._fits(claim, topic)
                findings.append(self._finding(sentence, line, claim, fits, context, topic))
                context = context.after(claim or plain, fits)
            yield findings

    def _fits(self, sentence: str, topic: Topic) -> list[Fit]:
        """Best first. Between equals, the section's heading decides."""
        fits = [fit(source, sentence, self._meanings[source]) for source in self._sources]
        return sorted(fits, key=lambda each: (-each.score, -topic[each.source]))

    def _finding(
        self, sentence: str, line: int, claim: str | None, fits: Sequence[Fit], context: Context, topic: Topic
    ) -> Finding:
        def left_alone(reason: str) -> Finding:
            return Finding(sentence, line, Verdict("unverifiable", 0.5, f"Not checked: {reason}.", reason))

        if len(sentence) > MAX_STATEMENT_LENGTH:
            return left_alone("the sentence is too long")
        if claim is None:
            return left_alone("it depends on something that the text before it does not name")
        if not (claims := wording.checkable_parts(claim)):
            return left_alone("it is an opinion, a forecast or a question")
        if fits[0].score < MIN_FIT:
            return left_alone("it names nothing in the tables")
        findings = []
        for text in claims:
            chosen, checked, verdict = self._judge(text, fits, context, topic)
            if verdict.verdict == "refuted" and verdict.probability > MISTAKE:
                doubt = f"It may be a mistake. {verdict.explanation}"
                verdict = replace(verdict, verdict="unverifiable", explanation=doubt, reason=_IN_DOUBT)
            findings.append(Finding(sentence, line, verdict, chosen.source, checked))
            if verdict.verdict != "unverifiable":
                return findings[-1]
        return findings[0]

    def _judge(self, claim: str, fits: Sequence[Fit], context: Context, topic: Topic) -> tuple[Fit, str, Verdict]:
        """A claim is a mistake only if the best table refutes it, and no fair reading of it holds."""
        best = fits[0]
        rivals = [
            each
            for each in fits[:MAX_TABLES_TRIED]
            if each is best or (best.score - each.score < NEAR and topic[each.source] >= topic[best.source] - 0.25)
        ]
        tried = self._check([(each, claim) for each in rivals])
        outcome = next((one for label in ("entailed", "refuted") for one in tried if one[2].verdict == label), tried[0])
        chosen, _, verdict = outcome
        if verdict.verdict == "entailed":
            return outcome
        scoped = self._check([(chosen, wording.within(scope, claim)) for scope in context.scopes(claim, chosen)])
        return next((one for one in scoped if one[2].verdict == "entailed"), outcome)

    def _check(self, claims: Sequence[tuple[Fit, str]]) -> list[tuple[Fit, str, Verdict]]:
        cases = [
            Case(each.source.table, claim, each.source.table.caption, self._meanings[each.source], self._tolerance)
            for each, claim in claims
        ]
        verdicts = self._checker.check(cases) if cases else []
        return [(each, claim, verdict) for (each, claim), verdict in zip(claims, verdicts, strict=True)]
