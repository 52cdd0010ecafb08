"""Small pieces of English."""

import calendar
import math
from collections.abc import Sequence

from factcheck.linking.measure import Measure

_LISTED = 4


def number(value: float) -> str:
    """All of a number that ends soon; otherwise enough digits to check a claim against."""
    if not math.isfinite(value):
        return "unknown"
    if math.isclose(value, round(value, 6), rel_tol=1e-13):
        return f"{value + 0.0:,.{6 if abs(value) < 1e8 else 2}f}".rstrip("0").rstrip(".")
    decimals = max(2, 3 - math.floor(math.log10(abs(value))))
    return f"{value:,.{decimals}f}".rstrip("0").rstrip(".")


def amount(value: float, measure: Measure) -> str:
    value = float(value)
    if measure.kind == "date":
        year, month, day = int(value) // 10000, int(value) // 100 % 100, int(value) % 100
        return " ".join(str(part) for part in (day, calendar.month_name[month], year) if part)
    if measure.kind == "duration":
        return f"{number(value)} seconds"
    if measure.kind == "weekday":
        return calendar.day_name[int(value)]
    if measure.kind == "boolean" and value in (0, 1):
        return "yes" if value else "no"
    if measure.kind in ("year", "identifier"):
        return number(value).replace(",", "")
    if measure.kind == "money":
        return f"{'-' * (value < 0)}{measure.unit}{number(abs(value))}"
    return number(value) + "%" * (measure.unit == "%")


def bare(name: str) -> str:
    return name.removeprefix("the ")


def listed(items: Sequence[str], joint: str = "and", limit: int = _LISTED) -> str:
    if len(items) > limit:
        items = [*items[: limit - 1], f"{len(items) - limit + 1:,} more"]
    return f"{', '.join(items[:-1])} {joint} {items[-1]}" if len(items) > 1 else "".join(items)


def ordinal(n: int) -> str:
    return f"{n}{'th' if 10 < n % 100 < 14 else {1: 'st', 2: 'nd', 3: 'rd'}.get(n % 10, 'th')}"


def extreme(measure: Measure | None, highest: bool, n: int = 1) -> str:
    words = ("earliest", "latest") if measure and measure.is_time else ("lowest", "highest")
    return f"{ordinal(n)} {words[highest]}" if n > 1 else words[highest]


def rows_count(count: int) -> str:
    return f"{count:,} row{'s' * (count != 1)}"


def sentence(text: str) -> str:
    return f"{text[:1].upper()}{text[1:]}."
