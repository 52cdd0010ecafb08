"""The readings of a statement, as a whole and clause by clause, within a fixed budget."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain, pairwise

from factcheck.linking.link import Links
from factcheck.proposer.clause import Clause
from factcheck.proposer.comparisons import comparisons, differences
from factcheck.proposer.cued import cued_pieces
from factcheck.proposer.drafts import Draft, drafts, keep_ranges_whole
from factcheck.proposer.joints import joints
from factcheck.proposer.lookups import Proposals, lookups
from factcheck.proposer.named_cells import cell_pieces
from factcheck.proposer.named_columns import column_pieces
from factcheck.proposer.named_dates import date_pieces
from factcheck.proposer.named_numbers import number_pieces
from factcheck.proposer.orders import rankings, trends
from factcheck.proposer.tops import top_pieces
from factcheck.proposer.totals import totals
from factcheck.proposer.yardsticks import yardstick_pieces
from factcheck.readings.claims import Claim, Negated
from factcheck.readings.conditions import Condition, Top

WHOLE_BUDGET = 64
CLAUSE_BUDGET = 18
_MARGIN = 5.5  # readings this far behind the best are dropped
_DRAFTS = 18
_CROWDING = 0.1  # each further reading with the same operator counts for this much less


@dataclass(frozen=True, slots=True)
class Reading:
    claim: Claim
    holds: bool
    score: float  # the proposer's rough one: 0 for the clause's best, and less for the others


@dataclass(frozen=True)
class Proposal:
    clauses: list[tuple[Clause, list[Reading]]]  # the first is the whole statement
    parses: list[tuple[int, ...]]  # each way to cover the statement with clauses, by index


def propose(links: Links) -> Proposal:
    size = len(links.tokens)
    whole = Clause(links, 0, size)
    if links.too_long:
        return Proposal([(whole, [])], [(0,)])
    pieces = _pieces(whole)
    clauses = {(0, size): (whole, _readings(whole, pieces, (), WHOLE_BUDGET))}
    parses: list[tuple[int, ...]] = [(0,)]
    places = joints(links, pieces)
    for cuts in [*([place] for place in places), *[places] * (len(places) > 1)]:
        spans = list(pairwise([0, *cuts, size]))
        for span in spans:
            if span not in clauses:
                clause = Clause(links, *span)
                clauses[span] = clause, _readings(clause, _pieces(clause), _carried(clause, pieces), CLAUSE_BUDGET)
        if all(clauses[span][1] for span in spans):
            parses.append(tuple(list(clauses).index(span) for span in spans))
    return Proposal(list(clauses.values()), parses)


def _pieces(clause: Clause) -> list[Condition]:
    """The conditions that single spans of the clause may stand for."""
    named = [*cell_pieces(clause), *number_pieces(clause), *date_pieces(clause)]
    keep_ranges_whole(named)
    cued = [*column_pieces(clause), *cued_pieces(clause), *top_pieces(clause), *yardstick_pieces(clause, named)]
    first = {(piece.anchor[:2], piece.form, piece.columns, piece.measure, piece.rows): piece for piece in cued[::-1]}
    return named + list(first.values())[::-1]


def _readings(clause: Clause, pieces: Sequence[Condition], carried: Sequence[Condition], budget: int) -> list[Reading]:
    best_drafts = sorted(drafts(clause, pieces, carried), key=lambda draft: -round(draft.score, 4))
    scored: list[tuple[float, Claim]] = []
    for draft in best_drafts[: _DRAFTS if clause.is_whole else _DRAFTS // 2]:
        unspent = "negation" in clause.cues and not draft.negated
        for score, claim in _claims(clause, draft):
            scored.append((draft.score + score - 0.6 * unspent, claim))
            if unspent:
                scored.append((draft.score + score + 0.4, Negated(claim)))
    scored = _spread_out(scored, 4 * budget)
    readings: list[Reading] = []
    top = None
    for score, claim in scored:
        if len(readings) == budget or (top is not None and score < top - _MARGIN):
            break
        if (holds := claim.holds()) is not None:
            top = score if top is None else top
            readings.append(Reading(claim, bool(holds), score - top))
    return readings


def _spread_out(scored: list[tuple[float, Claim]], count: int) -> list[tuple[float, Claim]]:
    seen: Counter[str] = Counter()
    spread = []
    for score, claim in sorted(scored, key=lambda pair: -round(pair[0], 4))[:count]:
        form = claim.form
        spread.append((score - _CROWDING * seen[form], claim))
        seen[form] += 1
    return sorted(spread, key=lambda pair: -round(pair[0], 4))


def _claims(clause: Clause, draft: Draft) -> Proposals:
    target = draft.target
    if target:
        return chain(totals(clause, draft, target), differences(clause, draft, target), rankings(clause, draft, target))
    return chain(
        lookups(clause, draft), comparisons(clause, draft), rankings(clause, draft, None), trends(clause, draft)
    )


def _carried(clause: Clause, pieces: Sequence[Condition]) -> list[Condition]:
    """The names and periods in the rest of the statement, the best for each span."""
    taken: list[Condition] = []
    for piece in sorted(pieces, key=lambda piece: -round(piece.anchor.score, 4)):
        start, end = piece.anchor[:2]
        is_subject = isinstance(piece, Top) and start < clause.start
        if any(start < other.anchor.end and other.anchor.start < end for other in taken):
            continue
        if not clause.holds(start) and (piece.anchor.score > 1.2 or is_subject):
            taken.append(piece)
    shared = (p for p in taken if not p.measure or p.measure.is_time or isinstance(p, Top) or p.anchor.start < 5)
    return [piece for piece in shared if not piece.parts][:3]
