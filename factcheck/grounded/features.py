"""What the network is told about each token and about each part of a reading, as hashed features."""

from functools import lru_cache
from zlib import crc32

from factcheck.grounded.config import BUCKETS, WORD_BUCKETS
from factcheck.language.vectors import vectors
from factcheck.linking.link import Links
from factcheck.linking.measure import Measure
from factcheck.proposer.clause import Clause
from factcheck.proposer.propose import Reading
from factcheck.readings.conditions import Condition
from factcheck.readings.node import level, size_word
from factcheck.readings.stated import Stated

_HEADER_WORDS = 3
_CUES_CROSSED = 8
_LEADS = (-0.6, -0.35, -0.2, -0.1, -0.03, 0.03, 0.1, 0.2, 0.35, 0.6)  # steps in how far a column beats its best rival


@lru_cache(maxsize=1 << 16, typed=True)
def feature(*names: object) -> int:
    return WORD_BUCKETS + _hash(names) % (BUCKETS - WORD_BUCKETS)


@lru_cache(maxsize=1 << 16)
def word_feature(use: str, word: str) -> int:
    """All names are alike: what they mean comes from their vectors and their links."""
    is_name = word.isalpha() and len(word) > 3 and not vectors().is_common(word)
    return 1 + _hash((use, "" if is_name else word)) % (WORD_BUCKETS - 1)


def _hash(names: tuple[object, ...]) -> int:
    return crc32("|".join(map(str, names)).encode("utf-8", "replace"))


def token_features(links: Links) -> list[list[int]]:
    found: list[set[int]] = []
    for at, token in enumerate(links.tokens):
        word = token.word
        if token.number is not None and not word.isalpha():
            word = f"#{min(int(token.number), 3) if token.number < 4 else len(str(int(token.number)))}{token.ordinal}"
        found.append({word_feature("token", word), *(feature("cue", kind) for kind in links.cues.at(at))})
        found[at].add(
            feature(
                "flags",
                links.in_caption[at] + links.quotes_caption[at],
                links.in_header[at],
                vectors().is_common(token.word),
            )
        )
        if token.number is not None and 0 <= (spare := links.sheet.body.bit_count() - token.number) <= 1:
            found[at].add(feature("counts the rows", spare))
    spans = [(m.start, m.end, feature("mention", m.how, m.coverage == 1)) for m in links.mentions]
    spans += [(n.start, n.end, feature("literal", n.kind)) for n in links.literals]
    spans += [(p.start, p.end, feature("period", p.grain)) for p in links.periods]
    for start, end, name in spans:
        for at in range(start, end):
            found[at].add(name)
    return [sorted(names) for names in found]


def _surroundings(clause: Clause, role: str, start: int, end: int) -> list[int]:
    """The words beside a span, and its side of the cue: "A had the most in May", or "A's most was in May"."""
    tokens = clause.links.tokens
    first = start - (start > 0 and tokens[start - 1].word in ("the", "a"))
    before = tokens[first - 1].word if first > clause.start else "^"
    after = tokens[end].word if end < clause.end else "$"
    names = [word_feature(f"{role} after", before), word_feature(f"{role} before", after)]
    if cue := clause.pivot:
        between = {token.word for token in tokens[min(end, cue.end) : max(start, cue.start)]}
        names.append(feature("side", role, start < cue.start, "be" in between, "have" in between))
    return names


def column_features(clause: Clause, role: str, column: int) -> list[int]:
    relevance = clause.relevance[column]
    rival = next((clause.relevance[c] for c in clause.amount_columns if c != column), 0)
    rivals = sum(other > relevance + 1e-4 for other in clause.relevance)
    return [
        feature("relevance", level(relevance / 1.3), min(rivals, 3)),
        feature("header covered", level(clause.coverage[column]), clause.holds(clause.named_at[column])),
        feature("lead", sum(relevance - rival > step for step in _LEADS), relevance > 0.3),
        *(word_feature(role, word) for word in clause.sheet.headers.words[column][:_HEADER_WORDS]),
    ]


def condition_features(clause: Clause, role: str, condition: Condition) -> list[int]:
    form, measure, sheet = condition.form, condition.measure, clause.sheet
    size = size_word((condition.rows & sheet.everything).bit_count(), sheet.size)
    names = [
        feature("role", role),
        feature("condition", form),
        feature("role", role, form),
        feature("rows", role, size),
        feature("rows", form, size),
        feature("carried", not clause.holds(condition.anchor.start)),
        *(feature("trait", trait) for trait in condition.anchor.traits),
        *_surroundings(clause, role, condition.anchor.start, condition.anchor.end),
    ]
    if measure:
        names.append(feature("tested", form, measure.kind, measure.part, measure.is_flag))
    return names + (column_features(clause, "tested", condition.columns[0]) if condition.columns else [])


def measure_features(clause: Clause, role: str, measure: Measure) -> list[int]:
    return [
        feature("role", role),
        feature("measure", measure.kind, measure.is_flag, measure.integral),
        feature("measure", role, measure.kind),
        feature("size", len(str(int(abs(measure.extent.high)))) if measure.known else 0, measure.extent.low < 0),
        feature("part", measure.part),
        feature("part", role, measure.part),
        feature("only measure", min(len(clause.amounts), 3), measure is clause.sheet.clock),
    ]


def stated_features(clause: Clause, role: str, stated: Stated) -> list[int]:
    literal = stated.literal
    size = min(int(abs(literal.value)), 4) if abs(literal.value) < 10 else 4 + len(str(int(abs(literal.value))))
    return [
        feature("role", role),
        feature("stated", stated.bound, stated.conversion),
        feature("stated", role, literal.kind, literal.step < 1, bool(literal.whole)),
        feature("stated size", role, size),
        *_surroundings(clause, role, literal.start, literal.end),
    ]


def operator_features(clause: Clause, form: str) -> list[int]:
    cues = sorted(clause.cues.kinds - {"stop", "until", "joins", "weak_joins"})[:_CUES_CROSSED]
    return [
        feature("operator", form),
        feature("in a clause", form.split()[0], clause.is_whole),
        *(feature("operator word", word, place) for place, word in enumerate(form.split()[:3])),
        *(feature("cued", form, kind) for kind in cues),
    ]


def outcome_features(reading: Reading, order: int) -> list[int]:
    form, holds = reading.claim.form, reading.holds
    kind = " ".join(form.split()[:2]) if form.startswith(("matches", "not", "each")) else form.split()[0]
    return [
        feature("proposed", min(int(-2 * reading.score), 8), min(order.bit_length(), 4)),
        feature("holds", form, holds),
        *(feature("outcome", kind, holds, place, trait) for place, trait in enumerate(reading.claim.traits())),
    ]
