"""The numbers that a statement states, with their scales, units, hedges and bounds."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from factcheck.language.cues import Cues
from factcheck.language.tokens import Token, stem
from factcheck.language.words import entries, word_list
from factcheck.tables import words as cell_words

_WORDS = word_list("words")
SCALES: dict[str, float] = {stem(word): scale for word, scale in (_WORDS["scales"] | cell_words.SCALES).items()}
UNITS: dict[str, tuple[str, float]] = {
    stem(name): (dimension, size)
    for dimension, units in _WORDS["units"].items()
    for names, size in units.items()
    for name in entries(names)
}
_AMOUNTS = {stem(word): value for word, value in _WORDS["amounts"].items()}
_FRACTIONS = {stem(word): parts for word, parts in _WORDS["fractions"].items()}
_DECADES = {stem(word): 20 + 10 * place for place, word in enumerate(_WORDS["decades"])}
_BETWEEN = (("between", 0),)
_FILLERS = frozenset({"$", "a", "an", "the", "-", "+"})
_BOUNDS = {"nearly": "nearly", "just_over": "just over", "at_least": ">=", "at_most": "<=", "about": "about"}
_LOOSE_BOUNDS = {"over": ">", "under": "<", "later": ">", "earlier": "<"}
_COMPARATIVES = {
    "more": ">",
    "later": ">",
    "less": "<",
    "earlier": "<",
    "better": "?",
    "worse": "?",
    "comparative": "?",
}
_TIME_BOUNDS = frozenset(map(stem, ("after", "before", "since", "until")))
_INCLUSIVE = {stem("since"): ">=", stem("until"): "<="}

Bounds = tuple[tuple[str, float], ...]  # each way to relate a value to the literal, and a score that is 0 at best


@dataclass(frozen=True, slots=True, eq=False)
class Literal:
    start: int
    end: int
    value: float  # scaled: "1.2 million" is 1,200,000
    step: float = 1  # the size of the last written digit
    scale: float = 1
    kind: str = "number"  # or year, ordinal, percent, fraction, money, clock, word
    unit: str = ""  # the word after it
    dashed: bool = False  # a dash comes first, which may be a minus sign
    bounds: Bounds = (("=", 0),)
    upper: "Literal | None" = None  # the other end of a range
    whole: "Literal | None" = None  # the 5 of "3 of the 5"

    @property
    def counts(self) -> bool:
        return self.kind in ("number", "word") and self.value >= 0 and self.value == int(self.value)

    @property
    def is_share(self) -> bool:
        return self.kind in ("percent", "fraction")


def find_literals(tokens: Sequence[Token], cues: Cues) -> list[Literal]:
    """Every way to read a number. Literals may overlap: a range comes with both its ends."""
    words = [token.word for token in tokens] + [""] * 4
    simple: list[Literal] = []
    for at in range(len(tokens)):
        continues = any(literal.start < at < literal.end for literal in simple[-2:])
        if not continues and "negation" not in cues.at(at):
            simple += _read(tokens, words, cues, at)
    simple = [
        replace(n, bounds=_BETWEEN if n.upper else find_bounds(words, cues, n.start, n.end, n.kind == "year"))
        for n in simple
    ]
    pairs = ((a, b) for i, a in enumerate(simple) for b in simple[i + 1 : i + 3] if 0 < b.start - a.end <= 4)
    return simple + [joined for a, b in pairs for joined in _join(a, b, words, cues)]


def find_bounds(words: Sequence[str], cues: Cues, start: int, end: int, is_time: bool) -> Bounds:
    """How the words around a literal bound it: "at least 5", "more goals than 5", "after week 5", "5 or more"."""
    for cue in cues.found:
        is_sign = words[cue.start] == "+" and (cue.start > end or words[cue.end][:1].isdecimal())
        if cue.kind in ("or_more", "or_less") and end <= cue.start <= end + 2 and not is_sign:
            bound = ">=" if cue.kind == "or_more" else "<="
            return ((bound, 0),) if cue.start == end and words[end] != "+" else ((bound, 0), ("=", -1))
    if is_time and words[start - 1] == "from" and words[end] == "on":
        return ((">=", 0),)
    if is_time and start > 2 and words[start - 1] == "of" and words[start - 2] in ("start", "begin"):
        start -= 2
    while start and words[start - 1] in _FILLERS:
        start -= 1
    ending = {cue.kind for cue in cues.found if cue.end == start or cue.start < start == cue.end - 1}
    for kind, bound in _BOUNDS.items():
        if kind in ending:
            return ((bound, 0),) if kind != "at_least" or words[start - 1] == "least" else ((bound, 0), ("=", -0.3))
    if start and words[start - 1] in ("<", ">"):
        return ((words[start - 1], 0),)
    for gap in range(min(start, 3)):
        at = start - 1 - gap
        if not words[at].isalpha() or words[at] in ("and", "in", "on", "with"):
            break
        if words[at] == "top" and at and words[at - 1] == "the":
            break
        if sign := _bound_at(words, cues, at):
            ways: Bounds = ((">", -0.2), ("<", -0.2)) if sign == "?" else ((sign, 0),)
            sure = not gap and words[at] not in ("top", "over") and not (is_time and words[at] not in _TIME_BOUNDS)
            if is_time and words[at] == "than":  # "higher than 2020" takes the year as a yardstick
                return (*ways, ("=", 0))
            return ways if sure else (*ways, ("=", -1.2 + 0.6 * gap))
    return (("=", 0),)


def _bound_at(words: Sequence[str], cues: Cues, at: int) -> str | None:
    if words[at] == "than":
        kinds = (kind for before in range(at - 1, max(at - 8, -1), -1) for kind in sorted(cues.at(before)))
        return next((_COMPARATIVES[kind] for kind in kinds if kind in _COMPARATIVES), "?")
    bounds = (bound for kind, bound in _LOOSE_BOUNDS.items() if kind in cues.at(at))
    return _INCLUSIVE.get(words[at]) or next(bounds, None)


def _read(tokens: Sequence[Token], words: Sequence[str], cues: Cues, at: int) -> Iterator[Literal]:
    token, before = tokens[at], words[at - 1] if at else ""
    after = at + 1 + (words[at + 1] == "-")
    if words[after] in _FRACTIONS and (token.word == "a" or token.number in range(1, _FRACTIONS[words[after]])):
        if not token.ordinal:
            yield Literal(at, after + 1, 100 * (token.number or 1) / _FRACTIONS[words[after]], kind="fraction")
    elif token.word == "half" and words[at + 1] == "a" and words[at + 2] in SCALES:
        yield Literal(at, at + 3, SCALES[words[at + 2]] / 2, SCALES[words[at + 2]] / 10, SCALES[words[at + 2]])
    elif _FRACTIONS.get(token.word) == 2 and not (at and tokens[at - 1].ordinal):
        yield Literal(at, at + 1, 50, kind="fraction")
    elif token.word in ("a", "an") and SCALES.get(words[at + 1], 0) > 12 and len(words[at + 1]) > 4:
        yield Literal(at, at + 2, SCALES[words[at + 1]], SCALES[words[at + 1]], SCALES[words[at + 1]])
    elif token.word in ("a", "an") and len(words[at + 1]) > 3 and words[at + 1] in UNITS and _follows_bound(cues, at):
        yield Literal(at, at + 1, 1, unit=words[at + 1])
    elif token.ordinal and token.number and words[after] == "centuri":
        yield _stretch(at, after + 1, 100 * token.number - 100, 99, "year")
    elif token.number in range(20, 100, 10) and before == "their" and words[at + 1] in ("s", "'s"):
        yield _stretch(at, at + 2, token.number or 0, 9, "number")
    elif token.word in _DECADES and before == "their":
        yield _stretch(at, at + 1, _DECADES[token.word], 9, "number")
    elif token.word in _AMOUNTS and not (at and tokens[at - 1].number):
        yield Literal(at, at + 1, _AMOUNTS[token.word], kind="word", unit=token.word)
    if token.number is None:
        return
    if words[at + 1] == ":" and at + 2 < len(tokens) and tokens[at + 2].number is not None:
        if before != ":":
            yield _clock(tokens, words, at)
        return
    if before == ":" and at > 1 and tokens[at - 2].number is not None and tokens[at - 1].end == token.start:
        return
    yield from _number(tokens, words, cues, at)


def _stretch(start: int, end: int, first: float, length: int, kind: str) -> Literal:
    """ "The 19th century", "in their forties"."""
    return Literal(start, end, first, kind=kind, upper=Literal(start, end, first + length, kind=kind))


def _follows_bound(cues: Cues, at: int) -> bool:
    return not cues.at(at - 1).isdisjoint(("than", "over", "under", "at_least", "at_most", "about", "nearly"))


def _number(tokens: Sequence[Token], words: Sequence[str], cues: Cues, at: int) -> Iterator[Literal]:
    token, before, end = tokens[at], words[at - 1] if at else "", at + 1
    value, scale, kind = token.number or 0.0, 1.0, "number"
    step, sign = 10.0**-token.decimals, at - 1 - (before == "$")
    dashed = sign >= 0 and words[sign] == "-" and (not sign or tokens[sign - 1].number is None)
    if before == "minus" or (dashed and tokens[sign].end == tokens[sign + 1].start and not _glued(tokens, sign)):
        value, dashed = -value, False
    if words[end] == "m" and before != "$":
        yield Literal(at, end, value, step, unit="m", dashed=dashed)
    if words[end : end + 3] == ["and", "a", "half"]:
        value, step, end = value + 0.5, 0.1, end + 3
    while words[end] in SCALES and scale < 1000:
        scale, end = scale * SCALES[words[end]], end + 1
    value, step = value * scale, step * (scale if scale > 12 else 1)
    rest = end + (words[end] == "and")  # "two hundred and fifty"
    if scale in (100, 1000) and token.word.isalpha() and rest < len(tokens) and 0 < (tokens[rest].number or 0) < 100:
        *_, tail = _number(tokens, words, cues, rest)
        if tail.value < scale and not tokens[rest].ordinal:
            value, step, scale, end = value + tail.value, 1, 1, tail.end
    if "percent" in cues.at(end):
        kind, end = "percent", end + 1 + (words[end] == "per")
    elif token.ordinal or (before == "number" and token.word.isalpha() and value > 1):  # "number two"
        kind = "ordinal"
    elif before == "$":
        kind = "money"
    elif 1000 <= value <= 2100 and token.end - token.start == 4 and scale == 1:
        kind = "year"
    unit = words[end + (words[end] == "-")]
    yield Literal(at, end, value, step, scale if scale >= 1000 else 1, kind, unit, dashed)


def _glued(tokens: Sequence[Token], at: int) -> bool:
    return at > 0 and bool(tokens[at - 1].key) and tokens[at - 1].end == tokens[at].start


def _clock(tokens: Sequence[Token], words: Sequence[str], start: int) -> Literal:
    seconds, at = tokens[start].number or 0.0, start
    while words[at + 1] == ":" and at + 2 < min(len(tokens), start + 7) and (part := tokens[at + 2].number) is not None:
        seconds, at = seconds * 60 + part, at + 2
    return Literal(start, at + 1, seconds, 10.0 ** -tokens[at].decimals, kind="clock")


def _join(low: Literal, high: Literal, words: Sequence[str], cues: Cues) -> Iterator[Literal]:
    gap = [word for word in words[low.end : high.start] if word not in ("$", "the")]
    if gap in (["of"], ["out", "of"], ["in"], ["-", "in", "-"]) and low.counts and high.counts:
        if low.value < high.value or "of" in gap:
            yield replace(low, end=high.end, whole=high)
        if 0 < low.value < high.value <= 100 and "in" in gap:
            yield replace(low, end=high.end, value=100 * low.value / high.value, kind="fraction")
    elif is_range(words, cues, low.start, low.end, high.start):
        if low.scale == 1 and low.value * high.scale <= high.value:
            low = replace(low, value=low.value * high.scale, step=low.step * high.scale, scale=high.scale)
        if low.kind == "year" and low.value % 100 < high.value < 100:
            high = replace(high, value=low.value // 100 * 100 + high.value)
        if (
            low.value < high.value
            and (low.kind == "year") >= (high.kind == "year")
            and not (low.kind == "year" and high.is_share)
        ):
            kind = high.kind if high.is_share else low.kind
            yield replace(low, end=high.end, kind=kind, unit=high.unit, bounds=_BETWEEN, upper=high)


def is_range(words: Sequence[str], cues: Cues, start: int, end: int, other: int) -> bool:
    """Whether the words from `start` to `end` open a range that the word at `other` closes."""
    joints = [at for at in range(end, other) if "until" in cues.at(at) and not (words[at] == "-" and other - end > 1)]
    joints = joints or [at for at in range(end, other) if words[at] == "-" and at == end]
    if len(joints) != 1 or other - end > 4:
        return False
    opened = any("between" in cues.at(at) for at in range(start - 3, start))
    return opened or (words[joints[0]] != "and" and "-".join(words[end : joints[0]]) in ("", "-"))
