"""Claims about a series: who stands where in it, and which way it moves."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from factcheck.linking.measure import Measure, Numbers
from factcheck.linking.rowsets import RowSet
from factcheck.readings import wording
from factcheck.readings.claims import Claim
from factcheck.readings.conditions import Rows
from factcheck.readings.node import Anchor, Parts, size_word
from factcheck.readings.series import Items, Series


@dataclass(eq=False)
class Ranks(Claim):
    """The subject is in a given place. After a tie, both ways of counting places (1, 1, 3 and 1, 1, 2) hold."""

    subject: Rows | Measure
    series: Series
    highest: bool
    place: int = 1
    or_better: bool = False
    anchor: Anchor | None = None  # the words that give the place

    @property
    def form(self) -> str:
        return f"ranks {self.highest} {self.place > 1} {self.series.form}"

    @property
    def parts(self) -> Parts:
        place = [(f"place {self.or_better}", self.anchor)] if self.anchor else []
        return [("ranked", self.subject), (f"by {self.highest}", self.series), *place]

    @cached_property
    def _keys(self) -> Numbers:
        return -self.series.values if self.highest else self.series.values

    @cached_property
    def _own(self) -> Items:
        return self.series.items_of(self.subject)

    @cached_property
    def _placed(self) -> np.ndarray:
        """Which items are in the place."""
        keys = self._keys
        if self.place == 1:
            return keys == keys.min()
        ordered = np.sort(keys)
        if self.or_better:
            return keys <= ordered[self.place - 1]
        distinct = ordered[np.append(True, ordered[1:] != ordered[:-1])]
        placed = keys == (distinct[self.place - 1] if len(distinct) >= self.place else np.nan)
        return placed | ((keys == ordered[self.place - 1]) & (ordered[self.place - 2] != ordered[self.place - 1]))

    def holds(self) -> bool | None:
        return bool(self._placed[self._own].any()) if len(self.series.values) >= max(self.place, 2) else None

    def _standing(self) -> int:
        return 1 + int((self._keys < self._keys[self._own].min()).sum())

    def traits(self) -> tuple[str, ...]:
        size = len(self._keys)
        subject, tie = (
            f"subject {size_word(len(self._own), size)}",
            f"tie {size_word(int(self._placed.sum()), size)}",
        )
        if not len(self._own):
            return subject, tie
        standing = self._standing()
        off = "last" if standing == size > 2 else min(abs(standing - self.place), 5 if standing > size / 3 else 4)
        return subject, tie, f"off by {off} of {min(size.bit_length(), 6)}"

    def evidence(self) -> RowSet:
        own = self._own[np.argsort(self._keys[self._own])[:1]] if not self.holds() else self._own[:0]
        return self.series.rows_of(np.append(self._placed.nonzero()[0], own))

    def explain(self) -> str:
        series, placed = self.series, self._placed.nonzero()[0]
        place = wording.extreme(series.measure, self.highest, self.place)
        text = f"Ties leave no {place} {series.name()}."
        if len(placed):
            last = int(placed[self._keys[placed].argmax()])
            labels = wording.listed(
                [series.label(item) for item in placed[:50].tolist()] if not self.or_better else [series.label(last)]
            )
            text = f"The {place} {series.name()} is {series.shown(last)} ({labels})."
        subject = f"Where {self.subject.say()}" if isinstance(self.subject, Rows) else f"For {self.subject.name}"
        if not len(self._own):
            return f"{text} {subject}, there is none."
        if self.holds() and not self.or_better:
            return f"{text[:-1]}, {subject[0].lower()}{subject[1:]}." if isinstance(self.subject, Rows) else text
        best = int(self._own[self._keys[self._own].argmin()])
        return f"{text} {subject}, it is {series.shown(best)}, in {wording.ordinal(self._standing())} place."


@dataclass(eq=False)
class Moves(Claim):
    """A series in time order rises or falls: at every step, at no step the other way, or from end to end."""

    series: Series
    rising: bool
    manner: str  # always, never back or overall

    @property
    def form(self) -> str:
        return f"moves {self.rising} {self.manner} {self.series.form}"

    @property
    def parts(self) -> Parts:
        return [("moving", self.series)]

    @cached_property
    def _against(self) -> Items:
        """The steps that go against the claim."""
        values = self.series.values if self.rising else -self.series.values
        steps = values[-1:] - values[:1] if self.manner == "overall" else np.diff(values)
        return (steps < 0 if self.manner == "never back" else steps <= 0).nonzero()[0]

    def holds(self) -> bool | None:
        return not len(self._against) if len(self.series.values) > (1 if self.manner == "overall" else 2) else None

    def traits(self) -> tuple[str, ...]:
        return (size_word(len(self._against), len(self.series.values) - 1),)

    def _ends(self) -> tuple[int, int]:
        if self.manner == "overall" or self.holds():
            return 0, len(self.series.values) - 1
        return int(self._against[0]), int(self._against[0]) + 1

    def evidence(self) -> RowSet:
        return self.series.rows_of(np.array(self._ends()))

    def explain(self) -> str:
        start, end = (f"{self.series.shown(item)} ({self.series.label(item)})" for item in self._ends())
        way, back = ("rises", "falls") if self.rising else ("falls", "rises")
        steady = {"always": f" and {way} at every step", "never back": f" and never {back}"}.get(self.manner, "")
        return f"The {self.series.name()} goes from {start} to {end}{steady if self.holds() else ''}."
