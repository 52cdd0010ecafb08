"""Where a statement may break into clauses."""

from collections.abc import Iterator, Sequence

from factcheck.language.cues import COMPARATIVES, SUPERLATIVES
from factcheck.linking.link import Links
from factcheck.readings.conditions import Condition

_OPERATOR_CUES = (*SUPERLATIVES, *COMPARATIVES, "only", "all", "negation", "sum", "mean", "rank")


def joints(links: Links, pieces: Sequence[Condition]) -> list[int]:
    """The two likeliest places for a new clause to start."""
    return sorted(at for _, at in sorted(_possible_joints(links, pieces), key=lambda pair: -pair[0])[:2])


def _possible_joints(links: Links, pieces: Sequence[Condition]) -> Iterator[tuple[float, int]]:
    tokens, cues = links.tokens, links.cues
    unbroken = [piece.anchor[:2] for piece in pieces if piece.anchor.score > 2]
    unbroken += [(literal.start, literal.end) for literal in links.literals if literal.upper]
    operators = [cue.start for cue in cues.of(*_OPERATOR_CUES)]
    content = [*(piece.anchor.start for piece in pieces if piece.anchor.score > 1), *(n.start for n in links.literals)]
    numbers = [literal.start for literal in links.literals if literal.kind != "year"]
    for at in range(2, len(tokens) - 2):
        strong = "joins" in cues.at(at)
        weak = "weak_joins" in cues.at(at) or (tokens[at].word in (",", ":") and "joins" not in cues.at(at + 1))
        if not (strong or weak) or any(start < at < end for start, end in unbroken):
            continue
        if not min(content + operators, default=at) < at < max(content + operators, default=at):
            continue
        left = {p.columns for p in pieces if p.names and p.anchor.score > 1.5 and at - 1 <= p.anchor.end <= at}
        is_list = any(p.columns in left and p.anchor.start - at in (1, 2) and not p.measure for p in pieces)
        has_operator = min(operators, default=at) < at, max(operators, default=at) > at
        has_number = min(numbers, default=at) < at, max(numbers, default=at) > at
        if strong and not (is_list and not any(has_operator) and not has_number[0]):
            yield (
                2 + (tokens[at].word != "and") + (tokens[at - 1].word == ",") - 1.8 * is_list + 0.3 * sum(has_operator),
                at,
            )
        elif weak and not is_list and (has_operator[0] or (has_number[0] and tokens[at].word == ",")) and has_number[1]:
            yield 1 - 0.3 * (tokens[at].word == "at"), at
