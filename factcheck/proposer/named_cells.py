"""Conditions for the cells that a clause names, each with a rough score."""

import math
from collections import defaultdict
from collections.abc import Iterator

from factcheck.language.vectors import vectors
from factcheck.linking.link import Links
from factcheck.linking.mentions import Mention
from factcheck.proposer.clause import Clause
from factcheck.readings.conditions import AnyColumn, Condition, Is
from factcheck.readings.node import Anchor, level

_DOUBT = {
    "spelt": 0,
    "short form": 0.4,
    "misspelt": 0.7,
    "close synonym": 1.0,
    "synonym": 1.5,
    "absent": 1.2,
    "code": 1.9,
    "akin": 2.2,
    "initial": 3.0,
    "related": 2.9,
}
_PER_SPAN = 4


def cell_pieces(clause: Clause) -> Iterator[Condition]:
    """A piece for each mention, and for a name that stands in two columns, such as home and away, one for either."""
    by_span: dict[tuple[int, int], list[Is]] = defaultdict(list)
    for mention in clause.links.mentions:
        if clause.holds(mention.start) and (piece := _piece(clause, mention)).anchor.score > -0.5:
            by_span[mention.start, mention.end].append(piece)
    for found in by_span.values():
        found.sort(key=lambda piece: (-round(piece.anchor.score, 4), piece.column.name))
        rivals = [piece for at, piece in enumerate(found) if not _repeats(piece, found[:at])]
        yield from rivals[:_PER_SPAN]
        alike = [p for p in rivals if p.rows and p.anchor.score > max(rivals[0].anchor.score - 1, 1.5)]
        if len({p.columns for p in alike}) > 1 and (either := AnyColumn(alike)).rows != alike[0].rows:
            either.anchor = either.anchor._replace(score=either.anchor.score - 0.7)
            yield either


def _repeats(piece: Is, better: list[Is]) -> bool:
    """ "Ohio" need not also match OH in the next column."""
    return piece.mention.how != "spelt" and bool(piece.rows) and any(piece.rows == other.rows for other in better)


def not_a_value(links: Links, start: int, end: int) -> float:
    """The doubt on words that are also a header's or the caption's."""
    span = [at for at in range(start, end) if links.tokens[at].key]
    doubt = 0.0
    if all(links.names_column[at] for at in span):
        doubt += 1.2 + 0.9 * len(span)
    if all(links.in_caption[at] for at in span):
        doubt += 0.5 + 0.9 * len(span) + 0.7 * links.quotes_caption[start]
    return doubt


def _piece(clause: Clause, mention: Mention) -> Is:
    links, start, end = clause.links, mention.start, mention.end
    tokens = [token for token in links.tokens[start:end] if token.key]
    near = clause.nearness(start, end)[mention.column]
    numeric = all(token.number is not None for token in tokens)
    one_word = len(tokens) == 1 and not numeric
    common = one_word and vectors().is_common(tokens[0].word)
    variety = math.log10(len(clause.sheet.columns[mention.column].values))
    longer = (m for m in links.mentions if m.coverage == 1 and m.values and m.end - m.start > end - start)

    score = 3 if mention.coverage == 1 else 1.2 + 1.6 * mention.coverage
    score += 0.9 * (min(len(tokens), 10) - 1) + 0.9 * near - _DOUBT[mention.how] - not_a_value(links, start, end)
    if numeric:  # "24 - 17" is a good sign, and a lone number a poor one
        score += (1.5 * (len(tokens) - 1) or -1.2) - 2.5 * links.in_header[start]
    if one_word and (cue := links.cues.at(start) - {"win", "lose", "draw"}):
        score -= 3.6 - 2.2 * near if "stop" in cue else 1.0
    if common:  # the more cells there are, the likelier a match by chance
        score -= 0.9 * (mention.coverage < 1) + 1.1 * max(variety - 1.3, 0)
    if any(m.start <= start and end <= m.end for m in longer):
        score -= 1.5
    traits = (
        f"{mention.how} {common} {int(variety * 1.5)}",
        f"covers {level(mention.coverage)} {min(len(tokens), 3)} {numeric}",
        f"near {level(near)}",
        f"cells {min(len(mention.values), 3)}",
    )
    return Is(clause.sheet, mention, links.text(start, end), Anchor(start, end, score, traits))
