"""Claims: the readings themselves, which are true or false and can say why."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from factcheck.linking.rowsets import RowSet, first_row, indices
from factcheck.readings import wording
from factcheck.readings.conditions import Amounts, Condition, Rows
from factcheck.readings.grouping import Grouping
from factcheck.readings.node import Node, Parts, size_word
from factcheck.readings.quantities import Quantity
from factcheck.readings.stated import Stated, beyond


class Claim(Node):
    def holds(self) -> bool | None:
        """None when it has no answer on this table, as with the mean of no rows."""
        raise NotImplementedError

    def explain(self) -> str:
        """What the table shows, with the real values."""
        raise NotImplementedError

    def evidence(self) -> RowSet:
        raise NotImplementedError

    def traits(self) -> tuple[str, ...]:
        """How the execution went, for the model to weigh."""
        return ()


@dataclass(eq=False)
class Exists(Claim):
    rows: Rows

    form = "exists"

    @property
    def parts(self) -> Parts:
        return [("exists", self.rows)]

    def holds(self) -> bool:
        return bool(self.rows.rows)

    @cached_property
    def near_miss(self) -> tuple[Condition, Rows] | None:
        """The condition without which there would be a row; a number, for choice, and else the last."""
        conditions = self.rows.conditions
        misses = [(c, Rows(self.rows.sheet, [other for other in conditions if other is not c])) for c in conditions]
        return min(
            ((condition, rest) for condition, rest in reversed(misses) if rest.rows),
            key=lambda miss: (not (miss[0].measure and miss[0].measure.adds_up), len(miss[1])),
            default=None,
        )

    def is_blank(self) -> bool:
        """It fails only because the cell that it asks about is blank."""
        if self.holds() or not self.near_miss or not self.near_miss[0].columns:
            return False
        condition, rest = self.near_miss
        return bool(condition.measure and self.rows.sheet.columns[condition.columns[0]].blank[indices(rest.rows)].all())

    def traits(self) -> tuple[str, ...]:
        size = f"{min(len(self.rows.conditions), 3)} {size_word(len(self.rows), self.rows.sheet.size)}"
        if self.holds() or not self.near_miss:
            return (size,)
        condition, rest = self.near_miss
        miss = f"but for {condition.form} {min(len(rest), 3)}"
        if isinstance(condition, Amounts) and len(rest) == 1:
            return size, miss, condition.stated.miss(condition.measure.aggregate("max", rest.rows))
        return size, miss

    def evidence(self) -> RowSet:
        return self.rows.rows or (self.near_miss[1].rows if self.near_miss else 0)

    def explain(self) -> str:
        if self.holds():
            sheet = self.rows.sheet
            found = f"row {sheet.row_numbers[first_row(self.rows.rows)]}" if len(self.rows) == 1 else None
            met = " and ".join(_as_met(condition, self.rows) for condition in self.rows.conditions)
            return f"In {found or wording.rows_count(len(self.rows))}, {met}."
        text = f"There is no row{self.rows.where()}."
        if not self.near_miss or not self.near_miss[0].columns:
            return text
        condition, rest = self.near_miss
        return f"{text} {wording.sentence(f'where {rest.say()}, ' * bool(rest.conditions) + _actual(condition, rest))}"


def _as_met(condition: Condition, rows: Rows) -> str:
    """A condition that the rows meet, with their own value where it is not the one stated."""
    if isinstance(condition, Amounts):
        actual = (condition.measure.aggregate(end, rows.rows) for end in ("min", "max"))
        if any(condition.stated.miss(value) != "exact" for value in actual) or condition.stated.bound != "=":
            return f"{_actual(condition, rows)} ({condition.stated.agreeing()})"
    elif condition.measure and not condition.measure.is_flag and not condition.form.startswith("during"):
        return f"{condition.say()} ({_actual(condition, rows)})"
    return condition.say()


def _actual(condition: Condition, rows: Rows) -> str:
    """What the rows hold in the column that a condition tests."""
    measure = condition.measure
    if measure and measure.known & rows.rows:
        low, high = (wording.amount(measure.aggregate(end, rows.rows), measure) for end in ("min", "max"))
        return f"{measure.name} is {low}" if low == high else f"{measure.name} runs from {low} to {high}"
    column = rows.sheet.columns[condition.columns[0]]
    cells = [column.values[code].strip() or "blank" for code in np.unique(column.codes[indices(rows.rows)]).tolist()]
    return f"{column.name} is {wording.listed(cells, 'or')}"


@dataclass(eq=False)
class Quantified(Claim):
    """All or most of the scope passes the test. "Only X does Y" is "all that do Y are X"."""

    quantifier: str  # all, most or only
    scope: Rows
    test: Rows

    @property
    def form(self) -> str:
        return self.quantifier

    @property
    def parts(self) -> Parts:
        return [(f"{self.quantifier} scope", self.scope), (f"{self.quantifier} test", self.test)]

    def _counts(self) -> tuple[int, int]:
        return (self.scope.rows & self.test.rows).bit_count(), (self.scope.rows & self.test.known()).bit_count()

    def holds(self) -> bool:
        passed, tested = self._counts()
        return 2 * passed > tested if self.quantifier == "most" else 0 < passed == tested

    def traits(self) -> tuple[str, ...]:
        passed, tested = self._counts()
        return (f"{size_word(passed, tested)} of {size_word(tested, self.scope.sheet.size)}",)

    def evidence(self) -> RowSet:
        failed = self.scope.rows & self.test.known() & ~self.test.rows
        return self.scope.rows & self.test.rows if self.holds() or not failed else failed

    def explain(self) -> str:
        passed, tested = self._counts()
        if not tested:
            return f"There is no row{self.scope.where()}."
        return wording.sentence(
            f"in {passed:,} of the {wording.rows_count(tested)}{self.scope.where()}, {self.test.say()}"
        )


@dataclass(eq=False)
class Matches(Claim):
    """A quantity agrees with a stated number."""

    quantity: Quantity
    stated: Stated

    @property
    def form(self) -> str:
        return f"matches {self.quantity.form}"

    @property
    def parts(self) -> Parts:
        return [(self.quantity.form, self.quantity), (f"target {self.quantity.form}", self.stated)]

    def holds(self) -> bool | None:
        value = self.quantity.value()
        return None if math.isnan(value) else self.stated.interval.holds(value)

    def traits(self) -> tuple[str, ...]:
        exact = self.stated.bound in ("=", "about")
        return f"{exact} {self.stated.miss(self.quantity.value())}", self.quantity.trait()

    def evidence(self) -> RowSet:
        return self.quantity.evidence()

    def explain(self) -> str:
        if not self.holds():
            return wording.sentence(f"{self.quantity.say()}, not {self.stated.say()}")
        if self.stated.bound == "=" and not self.stated.conversion and self.stated.value == self.quantity.value():
            return wording.sentence(self.quantity.say())
        return wording.sentence(f"{self.quantity.say()}, {self.stated.agreeing()}")


@dataclass(eq=False)
class Compares(Claim):
    subject: Quantity
    sign: str
    baseline: Quantity

    @property
    def form(self) -> str:
        return f"compares {self.sign} {self.subject.form}"

    @property
    def parts(self) -> Parts:
        return [(f"subject {self.sign}", self.subject), ("baseline", self.baseline)]

    def holds(self) -> bool | None:
        a, b = self.subject.value(), self.baseline.value()
        return None if math.isnan(a) or math.isnan(b) else beyond(self.sign, b, b).holds(a)

    def traits(self) -> tuple[str, ...]:
        tied = self.subject.value() == self.baseline.value()
        return f"{self.subject.trait()} {self.baseline.trait()}", f"tied {tied}"

    def evidence(self) -> RowSet:
        return self.subject.evidence() | self.baseline.evidence()

    def explain(self) -> str:
        units = self.subject.units()
        words = {">": "later", "<": "earlier"} if units and units.is_time else {">": "greater", "<": "smaller"}
        negation = "" if self.holds() else "not "
        result = f"the first is {negation}{words[self.sign]}" if self.sign in words else f"they are {negation}equal"
        return wording.sentence(f"{self.subject.say()} and {self.baseline.say()}, so {result}")


@dataclass(eq=False)
class Shares(Claim):
    """The sides have a value in common. With one side: its rows all have the same value, or each its own."""

    sides: Sequence[Rows]
    grouping: Grouping
    same: bool

    @property
    def form(self) -> str:
        return f"shares {self.same} {min(len(self.sides), 2)}"

    @property
    def parts(self) -> Parts:
        return [*(("sharing", side) for side in self.sides), (f"shared {self.same}", self.grouping)]

    @cached_property
    def _groups(self) -> list[list[int]]:
        return [[code for code in self.grouping.codes[indices(side.rows)].tolist() if code >= 0] for side in self.sides]

    def holds(self) -> bool | None:
        if not all(self._groups) or sum(map(len, self._groups)) < 2:
            return None
        first, *others = self._groups
        if others:
            return bool(set(first).intersection(*others)) == self.same
        return len(set(first)) == (1 if self.same else len(first))

    def traits(self) -> tuple[str, ...]:
        return (size_word(len(self.sides[0]), self.sides[0].sheet.size),)

    def evidence(self) -> RowSet:
        return _union([side.rows for side in self.sides])

    def explain(self) -> str:
        if len(self.sides) == 1:
            rows, values = len(self._groups[0]), len(set(self._groups[0]))
            return f"The {rows:,} rows{self.sides[0].where()} have {values:,} distinct {self.grouping.name}."
        labels = [wording.listed([self.grouping.label(code) for code in dict.fromkeys(g)], "or") for g in self._groups]
        sides = "; ".join(f"{label}{side.where()}" for label, side in zip(labels, self.sides, strict=True))
        return wording.sentence(f"{self.grouping.name} is {sides}")


@dataclass(eq=False)
class Negated(Claim):
    inner: Claim

    @property
    def form(self) -> str:
        return f"not {self.inner.form}"

    @property
    def parts(self) -> Parts:
        return self.inner.parts

    def holds(self) -> bool | None:
        inner = self.inner.holds()
        return None if inner is None else not inner

    def traits(self) -> tuple[str, ...]:
        return self.inner.traits()

    def evidence(self) -> RowSet:
        return self.inner.evidence()

    def explain(self) -> str:
        return self.inner.explain()


@dataclass(eq=False)
class Every(Claim):
    """All the claims hold. `joint` says how the statement gave rise to several."""

    joint: str
    claims: Sequence[Claim]

    @property
    def form(self) -> str:
        return f"{self.joint} {self.claims[0].form}"

    @property
    def parts(self) -> Parts:
        return [part for claim in self.claims for part in claim.parts]

    @cached_property
    def _answers(self) -> list[bool | None]:
        return [claim.holds() for claim in self.claims]

    def holds(self) -> bool | None:
        return None if None in self._answers else all(self._answers)

    def _deciding(self) -> Sequence[Claim]:
        return [claim for claim, answer in zip(self.claims, self._answers, strict=True) if not answer] or self.claims

    def traits(self) -> tuple[str, ...]:
        return (*self._deciding()[0].traits()[:2], size_word(self._answers.count(True), len(self.claims)))

    def evidence(self) -> RowSet:
        return _union([claim.evidence() for claim in self._deciding()])

    def explain(self) -> str:
        return " ".join(claim.explain() for claim in self._deciding())


def _union(sets: Sequence[RowSet]) -> RowSet:
    rows = 0
    for other in sets:
        rows |= other
    return rows
