"""Conditions on a row, and the rows that meet several."""

from collections.abc import Sequence

import numpy as np

from factcheck.language.periods import Period
from factcheck.linking.calendar import Calendar
from factcheck.linking.measure import Interval, Measure
from factcheck.linking.mentions import Mention
from factcheck.linking.rowsets import RowSet, from_indices, from_mask, indices
from factcheck.linking.sheet import Sheet
from factcheck.readings import wording
from factcheck.readings.grouping import Grouping, by_text, by_value
from factcheck.readings.node import Anchor, Node, Parts
from factcheck.readings.stated import Stated, beyond

_SIGNS = {">": "above", "<": "below", "=": "equal to", ">=": "at least", "<=": "at most"}
_TIME_SIGNS = {">": "after ", "<": "before ", ">=": "not before ", "<=": "not after "}


class Condition(Node):
    anchor: Anchor
    rows: RowSet
    columns: tuple[int, ...]
    measure: Measure | None = None
    names = False  # it picks rows by a value, as a name does, and not by a bound

    def say(self) -> str:
        raise NotImplementedError

    def known(self) -> RowSet:
        """The rows that have the cells that it tests."""
        return self.measure.known if self.measure else -1

    def grouping(self, sheet: Sheet) -> Grouping | None:
        """The groups of which it names one."""
        return None


class Is(Condition):
    """The cell is, or contains, the words."""

    names = True

    def __init__(self, sheet: Sheet, mention: Mention, words: str, anchor: Anchor) -> None:
        self.column, self.mention, self.words, self.anchor = sheet.columns[mention.column], mention, words, anchor
        self.rows, self.columns = mention.rows & sheet.body or mention.rows, (mention.column,)

    @property
    def form(self) -> str:
        return "is" if self.mention.coverage == 1 else "contains"

    def say(self) -> str:
        cells = [self.column.values[value].strip() for value in self.mention.values[:4]]
        if self.mention.coverage == 1 or len(cells) == 1:
            return f"{self.column.name} is {cells[0] if cells else self.words}"
        if self.mention.how == "spelt":
            return f'{self.column.name} contains "{self.words}"'
        return f"{self.column.name} is {wording.listed(cells[:3] + ['the like'] * (len(cells) > 3), 'or')}"

    def grouping(self, sheet: Sheet) -> Grouping:
        return by_text(sheet, self.columns[0], self.mention.coverage < 1)


class Within(Condition):
    """A measure lies in an interval."""

    measure: Measure

    def __init__(self, measure: Measure, interval: Interval, form: str, phrase: str, anchor: Anchor) -> None:
        self.measure, self.interval, self._form, self._phrase, self.anchor = measure, interval, form, phrase, anchor
        self.rows, self.columns = measure.where(interval), measure.columns

    @property
    def form(self) -> str:
        return self._form

    def say(self) -> str:
        return f"{self.measure.name} is {self._phrase}"


class Amounts(Within):
    """A measure agrees with a stated number."""

    def __init__(self, measure: Measure, stated: Stated, anchor: Anchor) -> None:
        super().__init__(measure, stated.interval, f"amounts {stated.bound}", "", anchor)
        self.stated, self.names = stated, stated.bound == "="

    def say(self) -> str:
        return f"{self.measure.name} is {self.stated.say()}"

    def grouping(self, sheet: Sheet) -> Grouping | None:
        return by_value(sheet, self.measure) if self.names and self.measure.integral else None


class During(Within):
    """A date falls in, before or after a period. Parts that only one of the two gives are left out."""

    def __init__(self, calendar: Calendar, period: Period, bound: str, anchor: Anchor) -> None:
        dated = calendar.has_year and period.first[0]
        measure = calendar.dates if dated or not calendar.has_year else calendar.day_of_year
        first, last = (
            10000 * year * bool(dated) + 100 * month * calendar.has_month + day * calendar.has_day
            for year, month, day in (period.first, period.last)
        )
        end = last + (0 if last % 100 else 99 if last % 10000 else 9999)
        phrase = " to ".join(dict.fromkeys(wording.amount(day, measure) for day in (first, last)))
        phrase = _TIME_SIGNS.get(bound, "in " * (first != end)) + phrase
        super().__init__(measure, beyond(bound, first, end), f"during {bound} {period.grain}", phrase, anchor)
        self.grain, self.names = period.grain, bound not in _TIME_SIGNS and period.grain != "range"

    def grouping(self, sheet: Sheet) -> Grouping | None:
        return by_value(sheet, self.measure, self.grain) if self.names else None


def signed(measure: Measure, sign: str, anchor: Anchor) -> Within:
    """A measure is above, below or at zero; a yes-or-no column says yes or no."""
    phrase = ("yes" if sign == ">" else "no") if measure.kind == "boolean" else f"{_SIGNS[sign]} 0"
    return Within(measure, beyond(sign, 0, 0), f"sign {sign}", phrase, anchor)


class Filled(Condition):
    def __init__(self, sheet: Sheet, column: int, anchor: Anchor) -> None:
        self.name, self.columns, self.anchor = sheet.columns[column].name, (column,), anchor
        self.rows = from_mask(~sheet.columns[column].blank)

    form = "filled"

    def say(self) -> str:
        return f"{self.name} is not blank"


class Versus(Condition):
    """One measure against another in the same row."""

    measure: Measure

    def __init__(self, a: Measure, sign: str, b: Measure, difference: Measure, anchor: Anchor) -> None:
        self.a, self.sign, self.b, self.measure, self.anchor = a, sign, b, difference, anchor
        self.rows, self.columns = difference.where(beyond(sign, 0, 0)), difference.columns

    @property
    def form(self) -> str:
        return f"versus {self.sign} {self.a.part}"

    def say(self) -> str:
        return f"{self.a.name} is {_SIGNS[self.sign]} {self.b.name}"


class Relative(Within):
    """A measure against its value in other rows, or against its mean."""

    def __init__(self, measure: Measure, sign: str, other: Condition | None, body: RowSet, anchor: Anchor) -> None:
        function = "mean" if other is None else "min" if sign == "<" else "max"
        value = measure.aggregate(function, other.rows if other else body)
        super().__init__(measure, beyond(sign, value, value), f"relative {sign} {other is None}", "", anchor)
        self.sign, self.other, self.value = sign, other, value
        self.rows &= ~other.rows if other else -1

    @property
    def parts(self) -> Parts:
        return [("baseline", self.other)] if self.other else []

    def say(self) -> str:
        source = f"its value where {self.other.say()}" if self.other else "its mean"
        return f"{self.measure.name} is {_SIGNS[self.sign]} {wording.amount(self.value, self.measure)} ({source})"


class Alike(Condition):
    """Other rows with the same cell as the rows named."""

    def __init__(self, sheet: Sheet, column: int, other: Condition, anchor: Anchor) -> None:
        self.name, self.columns, self.other, self.anchor = sheet.columns[column].name, (column,), other, anchor
        codes = by_text(sheet, column).codes
        self.rows = from_mask(np.isin(codes, codes[indices(other.rows)]) & (codes >= 0)) & ~other.rows

    form = "alike"

    @property
    def parts(self) -> Parts:
        return [("baseline", self.other)]

    def say(self) -> str:
        return f"{self.name} is the same as where {self.other.say()}"


class Beside(Condition):
    """The row just before or after the rows named."""

    def __init__(self, sheet: Sheet, other: Condition, after: bool, anchor: Anchor) -> None:
        self.other, self.after, self.anchor, self.columns = other, after, anchor, ()
        order = indices(sheet.body)
        if sheet.clock and sheet.clock.extent.low > 1300:  # a date without a year may wrap round at New Year
            order = order[np.argsort(sheet.clock.values[order], kind="stable")]
        named = np.isin(order, indices(other.rows))
        self.rows = from_indices(order[1:][named[:-1]] if after else order[:-1][named[1:]], sheet.size) & ~other.rows

    @property
    def form(self) -> str:
        return f"beside {self.after}"

    @property
    def parts(self) -> Parts:
        return [("baseline", self.other)]

    def say(self) -> str:
        return f"the row is the one {'after' if self.after else 'before'} that where {self.other.say()}"


class Top(Within):
    """Among the `count` highest or lowest values of a measure, ties included."""

    def __init__(self, measure: Measure, highest: bool, count: int, body: RowSet, anchor: Anchor) -> None:
        self.highest, self.count = highest, count
        limit = measure.aggregate("max" if highest else "min", body)
        if count > 1 and len(values := np.sort(measure.values[indices(body & measure.known)])):
            limit = values[max(len(values) - count, 0) if highest else min(count, len(values)) - 1]
        phrase = f"{f'among the {count}' if count > 1 else 'the'} {wording.extreme(measure, highest)}"
        form = f"top {highest} {count > 1}"
        super().__init__(measure, beyond(">=" if highest else "<=", limit, limit), form, phrase, anchor)
        self.names = count == 1


class TopAmong(Top):
    """The same, among the rows that meet other conditions."""

    def __init__(self, top: Top, scope: "Rows") -> None:
        super().__init__(top.measure, top.highest, top.count, scope.rows, top.anchor)
        self.scope, self._form = scope, f"{top.form} among"
        self.rows &= scope.rows

    @property
    def parts(self) -> Parts:
        return [("among", self.scope)]

    def say(self) -> str:
        return f"{super().say()} of the rows{self.scope.where()}"


class Not(Condition):
    def __init__(self, inner: Condition, everything: RowSet) -> None:
        self.inner, self.anchor, self.columns = inner, inner.anchor, inner.columns
        self.rows = everything & inner.known() & ~inner.rows

    form = "not"

    @property
    def parts(self) -> Parts:
        return [("negated", self.inner)]

    def known(self) -> RowSet:
        return self.inner.known()

    def say(self) -> str:
        said = self.inner.say()
        if said.count(" is ") == 1 and " not " not in said:
            return said.replace(" is ", " is not ")
        return f"it is not so that {said}"


class AnyOf(Condition):
    def __init__(self, members: Sequence[Condition]) -> None:
        self.members, self.anchor, self.columns = members, members[0].anchor, members[0].columns
        self.rows = 0
        for member in members:
            self.rows |= member.rows

    form = "any of"

    @property
    def parts(self) -> Parts:
        return [("", member) for member in self.members]

    def known(self) -> RowSet:
        return self.members[0].known()

    def say(self) -> str:
        return f"({' or '.join(member.say() for member in self.members)})"


class AnyColumn(Condition):
    """A name stands in any of several columns."""

    form = "any column"
    names = True

    def __init__(self, members: Sequence[Condition]) -> None:
        self._either = AnyOf(members)
        self.anchor, self.rows = self._either.anchor, self._either.rows
        self.columns = tuple(sorted({member.columns[0] for member in members}))

    def say(self) -> str:
        return self._either.say()


class Rows(Node):
    """The rows that meet all the conditions. A totals row counts only when it is asked for by name."""

    form = "rows"

    def __init__(self, sheet: Sheet, conditions: Sequence[Condition]) -> None:
        self.sheet, self.conditions = sheet, conditions
        rows, named = sheet.everything, False
        for condition in conditions:
            rows &= condition.rows
            named = named or (isinstance(condition, Is) and not condition.rows & sheet.body)
        self.rows: RowSet = rows if named else rows & sheet.body

    @property
    def parts(self) -> Parts:
        return [("", condition) for condition in self.conditions]

    def __len__(self) -> int:
        return self.rows.bit_count()

    def known(self) -> RowSet:
        rows = self.sheet.everything
        for condition in self.conditions:
            rows &= condition.known()
        return rows

    def say(self) -> str:
        return " and ".join(condition.say() for condition in self.conditions)

    def where(self) -> str:
        return f" where {self.say()}" if self.conditions else ""
