"""Which measure a superlative or comparative is about, and which way it points."""

from collections.abc import Sequence

from factcheck.language.cues import Cue
from factcheck.linking.measure import Measure
from factcheck.proposer.clause import Clause, Scored, best


def measures_for(clause: Clause, cue: Cue, count: int) -> Scored:
    """The measures that a superlative or comparative is likeliest to be about."""
    if cue.kind in ("first", "last", "later", "earlier"):
        return clause.times[:count]
    nearness = clause.nearness(cue.start, cue.end)
    options = [*clause.amounts, *((score - 1.5, m) for score, m in clause.times[:1] if m.columns)]
    return best([(score + 1.5 * max(nearness[c] for c in m.columns), m) for score, m in options], count, 3)


def is_majority(clause: Clause, cue: Cue) -> bool:
    """ "Most of them", "most cities" and "in most years" rank nothing."""
    words = ["", *(token.word for token in clause.links.tokens), ""]
    return "majority" in clause.cues.at(cue.start) and (words[cue.end + 1] == "of" or words[cue.start] in ("", "in"))


def ways(cue: Cue, measure: Measure) -> Sequence[bool]:
    """Whether the cue points up or down the measure; both when that is in doubt."""
    if cue.kind in ("first", "last", "later", "earlier"):
        return [cue.kind in ("last", "later")]
    if cue.kind in ("most", "least", "more", "less") and measure.kind != "rank":
        return [cue.kind in ("most", "more")]
    return [True, False]
