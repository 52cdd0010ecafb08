"""Line plots, laid out for the page's template to draw as SVG."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

Point = tuple[float, float]

WIDTH, HEIGHT = 520, 300
LEFT, RIGHT, TOP, BOTTOM = 58, WIDTH - 22, 12, HEIGHT - 44
MOST_INTERVALS = 6


@dataclass(frozen=True)
class Axis:
    title: str
    ticks: Sequence[float]
    shares: bool

    def label(self, value: float) -> str:
        return f"{round(value * 100, 1):g}%" if self.shares else f"{value:,.0f}"

    def fraction(self, value: float) -> float:
        return (value - self.ticks[0]) / (self.ticks[-1] - self.ticks[0])


def axis(title: str, values: Iterable[float], shares: bool) -> Axis:
    """An axis with round ticks that take in all the values."""
    low, high = min(values := list(values)), max(values)
    steps = (base * 10.0**power for power in range(-2 if shares else 0, 20) for base in (1, 2, 5))
    step = next(step for step in steps if high - low <= step * MOST_INTERVALS)
    first, last = math.floor(round(low / step, 6)), math.ceil(round(high / step, 6))
    if first == last:
        first, last = (first - 1, last) if first else (0, 1)
    return Axis(title, [place * step for place in range(first, last + 1)], shares)


@dataclass(frozen=True)
class Plot:
    x: Axis
    y: Axis
    lines: Mapping[str, Sequence[Point]]
    guide: Sequence[Point]  # a dashed line to compare with

    def place(self, x: float, y: float) -> Point:
        return round(LEFT + self.x.fraction(x) * (RIGHT - LEFT), 1), round(
            BOTTOM - self.y.fraction(y) * (BOTTOM - TOP), 1
        )


def plot(
    x_title: str,
    y_title: str,
    lines: Mapping[str, Sequence[Point]],
    *,
    x_counts: bool = False,
    guide: Sequence[Point] = (),
) -> Plot | None:
    """Both axes show shares, unless `x_counts`."""
    points = [point for line in lines.values() for point in line]
    if not points:
        return None
    xs, ys = zip(*points, *guide, strict=True)
    return Plot(axis(x_title, xs, not x_counts), axis(y_title, ys, True), lines, guide)
