"""The random parts of one reading, and the words for them."""

import math
from collections.abc import Sequence
from random import Random
from typing import TypeVar

from factcheck.language.literals import Literal
from factcheck.linking.measure import Measure
from factcheck.linking.rowsets import indices
from factcheck.readings.claims import Claim, Matches
from factcheck.readings.conditions import Amounts, Condition, Rows
from factcheck.readings.quantities import Quantity
from factcheck.readings.stated import Stated, stated
from factcheck.tables.case import DEFAULT_TOLERANCE
from factcheck.training.synthetic import wording
from factcheck.training.synthetic.profile import NOWHERE, Facet, Profile
from factcheck.training.synthetic.wording import LISTS, WORDS

T = TypeVar("T")
_STYLES = {"exact": 9, "rounded": 3, "about": 4, "nearly": 1, "just over": 1, ">": 1.5, "<": 1, ">=": 0.5}


class Unfit(Exception):
    """The table has nothing of the sort that the reading needs."""


class Draw:
    """Draws with one `seed` are twins: they differ only in what `twist` decides, such as a number or a direction."""

    def __init__(self, profile: Profile, seed: float, twist: Random) -> None:
        self.profile, self.rng, self.twist = profile, Random(seed), twist
        self.slots: dict[str, str] = {}
        self.scope: list[Condition] = []
        self.frames, self.up, self.timed = ["{s}"], self.rng.random() < 0.65, False
        self._taken: set[int] = set()
        self._key: Facet | None
        self._key, within = self.rng.choice(profile.keys) if profile.keys else (None, None)
        if within and self.rng.random() < 0.3:
            self._key = None
        elif within or (profile.groups and self.rng.random() < 0.25):
            self._narrow(within or self.rng.choice(profile.groups), may_span=not within)
        thing = (self._key and self._key.noun) or self.rng.choice(WORDS["rows"])
        self.slots |= {"thing": thing, "things": wording.plural(thing)}

    def _narrow(self, facet: Facet, may_span: bool) -> None:
        codes = facet.codes(self.profile.sheet.body)
        first, last = sorted(self.rng.sample(codes, 2))
        spans = {"between": (first, last), "after": (first + 1, math.inf), "before": (0, last - 1)}
        way = "group" if not facet.is_time else "day" if facet.noun == "day" else "period"
        if facet.is_time and may_span and len(codes) > 4 and self.rng.random() < 0.6:
            way = self.rng.choice(list(spans))
        only = self.rng.choice([first, last])
        self.scope, self.frames, self.timed = (
            [facet.among(*spans.get(way, (only, only)))],
            WORDS["scopes"][way],
            facet.is_time,
        )
        self.slots |= {"x": facet.label(only), "first": facet.label(first), "last": facet.label(last)}
        self.slots["xcol"] = facet.noun or "group"

    def pick(self, options: Sequence[T], count: int = 1) -> list[T]:
        if len(options) < count:
            raise Unfit
        return self.rng.sample(options, count)

    def rows(self, *conditions: Condition) -> Rows:
        return Rows(self.profile.sheet, [*self.scope, *conditions])

    @property
    def key(self) -> Facet:
        if not self._key or len(self.rows()) < 3:
            raise Unfit
        return self._key

    def group(self, timed: bool | None = None) -> Facet:
        """A facet with several groups in the scope, some of several rows."""
        rows = self.rows()
        options = (f for f in self.profile.groups if f.noun and timed in (None, f.is_time))
        (facet,) = self.pick([f for f in options if 1 < len(f.codes(rows.rows)) <= len(rows) / 2])
        self.slots |= {"gcol": facet.noun, "gcols": wording.plural(facet.noun)}
        self.timed |= facet.is_time
        return facet

    def name(self, slot: str, facet: Facet, code: int) -> Condition:
        self.slots[slot] = facet.label(code)
        return facet.among(code, code)

    def names(self, slots: str, facet: Facet) -> list[Condition]:
        codes = self.pick(facet.codes(self.rows().rows), len(slots))
        return [self.name(slot, facet, code) for slot, code in zip(slots, codes, strict=True)]

    def amount(self, slot: str = "m", summed: bool = False, among: Sequence[Measure] | None = None) -> Measure:
        profile, rng = self.profile, self.rng
        options = [m for m in profile.amounts if m.columns[0] not in self._taken and (among is None or m in among)]
        (measure,) = self.pick([m for m in options if not summed or self.adds_up(m)])
        self._taken.add(measure.columns[0])
        words = list(profile.words[measure.columns[0]])
        at, chance = rng.randrange(len(words)), rng.random()
        rest = words[:at] + words[at + 1 :]
        is_clear = sum(set(rest) <= set(other) for other in profile.words) == 1
        if chance < 0.25 and len(rest) > 1 and is_clear and at in (0, len(rest)) and LISTS["small"].isdisjoint(words):
            words = rest
        elif chance > 0.94 and len(words[at]) > 5 and words[at].isalpha():
            words[at] = wording.mistyped(words[at], rng)
        words.sort(key=lambda word: not (len(word) > 3 and word[0].isdecimal()))  # "2021 price"
        is_date = measure in profile.sheet.dated_headers and not profile.sheet.dated_headers[measure][0]
        self.slots[slot] = " ".join(words + [rng.choice(WORDS["values"])] * is_date)
        return measure

    def adds_up(self, measure: Measure) -> bool:
        words = self.profile.words[measure.columns[0]]
        counted = measure.integral or measure.kind == "money" or measure.scale > 1
        return (
            counted
            and not self.is_percent(measure)
            and 0 <= measure.extent.low < measure.extent.high / 2
            and LISTS["rates"].isdisjoint(words)
        )

    def is_percent(self, measure: Measure) -> bool:
        named = not LISTS["fractions"].isdisjoint(self.profile.words[measure.columns[0]])
        return measure.kind == "percent" or (named and 0 <= measure.extent.low <= measure.extent.high <= 1)

    def values(self, measure: Measure, rows: Rows) -> list[float]:
        """Those at the end that the draw points to come first."""
        values = sorted(measure.values[indices(rows.rows & measure.known)].tolist(), reverse=self.up)
        if len(values) < 3:
            raise Unfit
        return values

    def number(
        self, value: float, measure: Measure | None = None, unit: str = "", style: str = "", slot: str = "n"
    ) -> Stated:
        """The value, or a near miss, written in some style. A number with neither measure nor unit is a count."""
        if not math.isfinite(value) or not (value or style):
            raise Unfit
        is_count = not measure and not unit
        fixed, style = bool(style), style or self.rng.choices(list(_STYLES), list(_STYLES.values()))[0]
        factor = measure.scale if measure else 1
        if measure and self.is_percent(measure):
            factor, unit = (100 if max(map(abs, measure.extent)) <= 1 and measure.unit != "%" else 1), "%"
        value *= factor
        whole = is_count or (abs(value - round(value)) < 1e-9 and bool(measure))
        if whole and abs(value) < 100 and not fixed and (style[0] not in "<>" or abs(value) < 5):
            style = "exact"
        scaled = abs(value) >= 1e6 and (style != "exact" or factor > 1 or not whole)
        step = wording.last_digit(value, 2 if style not in ("exact", "rounded") else self.rng.choice([2, 3, 3]))
        if style == "exact" and not scaled and (whole or measure):
            step = next((s for s in (1, 0.1, 0.01) if abs(value / s - round(value / s)) < 1e-6), step)
        elif style in ("exact", "rounded") and not scaled:
            step = min(step, 1)
        step = max(step, 1) if whole else step
        if not fixed and (style[0] in "<>" or self.twist.random() < 0.5):
            miss = self.twist.uniform(0.02 if style in ("exact", "rounded") else 0.08, 0.3) * abs(value)
            value += (-1 if unit == "%" and value < 100 < value + miss else self.twist.choice([-1, 1])) * max(
                miss, step * self.twist.choice([1, 1, 2])
            )
        value = step * {"nearly": math.ceil, "just over": math.floor}.get(style, round)(value / step)  # type: ignore[operator]
        text, step = wording.figure(value, step, scaled)
        if is_count and not fixed and value < 1:
            raise Unfit
        if is_count and value <= len(WORDS["counts"]) and self.rng.random() < 0.5:
            text = WORDS["counts"][int(value) - 1]
        sign = self.profile.sheet.columns[measure.columns[0]].unit if measure and measure.kind == "money" else ""
        hedge = "" if fixed else self.rng.choice(WORDS["hedges"].get(style, [""]))
        self.slots[slot] = (
            f"{hedge} {sign * (value > 0)}{text}{self.rng.choice(WORDS['units'].get(unit, ['']))}".strip()
        )
        bound = "=" if style in ("exact", "rounded") else style
        return stated(Literal(0, 0, value / factor, step / factor), bound, DEFAULT_TOLERANCE)

    def matches(self, quantity: Quantity, unit: str = "") -> Claim:
        return Matches(quantity, self.number(quantity.value(), quantity.units(), unit))

    def bound(self, measure: Measure, near: float, slot: str = "t") -> Amounts:
        """Above a round number if the draw points up, and else below it."""
        return Amounts(measure, self.number(near, measure, style="<>"[self.up], slot=slot), NOWHERE)
