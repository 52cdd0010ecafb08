"""A stated number as the interval of true values for which it holds."""

import math
from dataclasses import dataclass

from factcheck.language.literals import UNITS, Literal
from factcheck.linking.measure import Interval, Measure
from factcheck.readings import wording

_SLACK = 1e-11  # relative; absorbs the error of floating-point sums
_WORDS = {"=": "", ">": "more than ", "<": "less than ", ">=": "at least ", "<=": "at most ", "between": "between "}
_UNSTATED_SCALES = {1e3: "thousands", 1e6: "millions", 1e9: "billions"}


@dataclass(frozen=True, slots=True, eq=False)
class Stated:
    literal: Literal
    bound: str
    interval: Interval
    value: float  # in the units of what it is compared with
    conversion: str = ""  # percent, scale, unit, or the scale that the column was taken to have

    @property
    def guessed(self) -> bool:
        return self.conversion in _UNSTATED_SCALES.values()

    def say(self) -> str:
        def shown(literal: Literal) -> str:
            text = wording.number(math.copysign(literal.value, self.value))
            return text.replace(",", "") if self.literal.kind == "year" else text + "%" * self.literal.is_share

        text = _WORDS.get(self.bound, f"{self.bound} ") + shown(self.literal)
        text += f" and {shown(self.literal.upper)}" if self.literal.upper else ""
        text += f" {self.literal.unit}" if self.conversion == "unit" else ""
        return f"{text} (taking the column to be in {self.conversion})" if self.guessed else text

    def agreeing(self) -> str:
        """To follow a true value for which it holds."""
        return f"which {'comes to' if self.bound == '=' else 'is'} {self.say()}"

    def miss(self, actual: float) -> str:
        """How far off a value is, in a word."""
        error = abs(actual - self.value) / max(abs(actual), abs(self.value), 1e-12)
        if error < 1e-9:
            return "exact"
        if abs(actual - self.value) in (1, 2) and self.value == int(self.value):
            return f"by {abs(actual - self.value):.0f}"
        return next((f"within {limit}" for limit in (0.005, 0.05, 0.15, 0.4, 0.7, 0.95) if error < limit), "far")


def stated(literal: Literal, bound: str, tolerance: float, measure: Measure | None = None, rows: int = 1) -> Stated:
    """Read a literal in a measure's units. `rows` is how many of its values were added up."""
    factor, conversion = _conversion(literal, measure, rows) if measure else (1.0, "")
    if literal.dashed and measure and measure.extent.low < 0:
        factor = -factor
    if measure and (measure.is_time or measure.kind in ("rank", "identifier")):
        tolerance = 0
    value = literal.value * factor
    upper = literal.upper.value * abs(factor) if literal.upper else value
    step = (literal.step if literal.kind != "word" else 0.2) * abs(factor)
    return Stated(literal, bound, _interval(bound, value, upper, step, abs(value) * tolerance), value, conversion)


def beyond(bound: str, low: float, high: float) -> Interval:
    """The values above, below, up to or within the stretch from `low` to `high`."""
    slack = _SLACK * max(abs(low), abs(high)) or 1e-300
    if bound[0] == ">":
        return Interval(low - slack if bound == ">=" else high + slack, math.inf)
    if bound[0] == "<":
        return Interval(-math.inf, high + slack if bound == "<=" else low - slack)
    return Interval(low - slack, high + slack)


def _interval(bound: str, value: float, upper: float, step: float, margin: float) -> Interval:
    slack = _SLACK * max(abs(value), step)
    shift = math.copysign(slack, value)  # halves round away from zero
    rounds_to = Interval(value - step / 2 - shift, value + step / 2 - shift)
    near = Interval(value - margin - slack, value + margin + slack) if margin else rounds_to
    match bound:
        case "=":
            return rounds_to
        case "about":
            return near
        case "nearly":
            return Interval(near.low, value + slack)
        case "just over":
            return Interval(value + slack, near.high)
    return beyond(bound, value, upper)


def _conversion(literal: Literal, measure: Measure, rows: int) -> tuple[float, str]:
    size, top = abs(literal.value), max(map(abs, measure.extent)) * rows
    if literal.is_share or literal.unit in ("point", "percentag"):
        is_fraction = top <= 1.5 * rows and measure.unit != "%" and (measure.kind != "percent" or size > top)
        return (0.01, "percent") if is_fraction else (1, "")
    said, headed = UNITS.get(literal.unit), UNITS.get("sec" if measure.kind == "duration" else measure.unit)
    if said and headed and said[0] == headed[0] and said[1] != headed[1]:
        return said[1] / headed[1] / measure.scale, "unit"
    if measure.scale > 1:
        return (1 / measure.scale, "scale") if literal.scale > 1 or size > 20 * top else (1, "")
    if literal.scale > 1 and measure.kind in ("number", "money") and top and size > 100 * top:
        scale = next((scale for scale in _UNSTATED_SCALES if size / scale < 3 * top), 1e9)
        return 1 / scale, _UNSTATED_SCALES[scale]
    return 1, ""
