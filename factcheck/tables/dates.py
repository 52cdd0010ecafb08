"""One cell as a date (year * 10000 + month * 100 + day, with 0 for a missing part) or as a duration in seconds."""

import re

from factcheck.tables.numbers import LONGEST
from factcheck.tables.options import DateOrder
from factcheck.tables.words import ALL_MONTHS, WEEKDAYS

_DAYS_IN_MONTH = (0, 31, 29, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31)
_CENTURY_PIVOT = 40  # a two-digit year below this is in the 2000s

_TIME = re.compile(
    r"(?:t| ,? ?| at )\d\d?:\d\d(?::\d\d(?:[.,]\d+)?)?(?: ?[ap]m)?(?: ?(?:z|utc|gmt|[a-z]{1,2}[sd]?t))?"
    r"(?: ?[-+]\d\d(?::?\d\d)?)?$"
)
_NOTE = re.compile(r"(?: ?(?:\([^()]*\)|\[\w+\]|[*†‡]))+$")
_YEAR = r"(?P<year>[12]\d{3})"
_DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th|er)?"
_NAME = r"(?P<name>[^\W\d_]{3,10})\.?"
_GAP = r"(?: de | of |[-,./ ]{0,3})"
_WEEKDAY = rf"(?:(?:{'|'.join(sorted(WEEKDAYS))})\.?[, ]+)?"
_FORMS = tuple(
    re.compile(form)
    for form in (
        rf"{_YEAR} ?[-/.年] ?(?P<month>\d\d?) ?[-/.月] ?(?P<day>\d\d?)日?",
        rf"{_WEEKDAY}{_DAY}{_GAP}{_NAME}(?:{_GAP}(?P<year>[12]\d{{3}}|\d\d))?",
        rf"{_WEEKDAY}{_NAME}{_GAP}{_YEAR}",
        rf"{_NAME}(?:-| ?['’])(?P<year>\d\d)",
        rf"{_WEEKDAY}{_NAME}(?:{_GAP}{_DAY}(?:[-,./ ]{{1,3}}{_YEAR})?)?",
        rf"{_YEAR}{_GAP}{_NAME}(?:{_GAP}{_DAY})?",
        rf"{_YEAR}(?:[-/m](?=\d\d)|年)(?P<month>\d\d?)月?",
        rf"(?P<month>\d\d?)[-/]{_YEAR}",
        rf"{_YEAR}{_GAP}q(?P<quarter>[1-4])",
        rf"(?:q|quarter )(?P<quarter>[1-4]){_GAP}{_YEAR}",
        rf"(?P<quarter>[1-4])(?:q|(?:st|nd|rd|th) quarter){_GAP}{_YEAR}",
    )
)
_THREE_NUMBERS = re.compile(rf"{_WEEKDAY}(\d\d?)( ?[-/.] ?)(\d\d?)\2(\d\d|[12]\d{{3}})")

_CLOCK = re.compile(r"(?:(\d{1,4}):)?(\d{1,4})[:'](\d\d(?:[.,]\d+)?)(?: ?[*†]+| \(?[a-z]{1,3}\)?)?")
_TIME_OF_DAY = re.compile(r"(\d\d?):(\d\d)(?::(\d\d))? ?([ap])\.?m\.?(?: [a-z]{2,3})?")
_SPELLED = re.compile(
    r"(?:(\d+) ?h(?:rs?|ours?)? ?)?(?:(\d+) ?(?:m|mins?|minutes?|') ?)?(?:(\d+(?:\.\d+)?) ?s(?:ecs?)?)?"
)


def parse_date(text: str, order: DateOrder = "mdy") -> int | None:
    """`order` matters only for dates such as 03/04/2024. A timestamp gives the date written in it, in its own zone."""
    if len(text) > LONGEST:
        return None
    text = _bare(text)
    if match := _THREE_NUMBERS.fullmatch(text):
        first, gap, second, third = match.groups()
        if (len(third) == 4 and order == "ymd") or (len(third) == 2 and gap in (" - ", " .", ". ")):
            return None
        parts = dict(zip(order, (first, second, third), strict=True))
        return _date(parts["y"], int(parts["m"]), parts["d"])
    for form in _FORMS:
        if match := form.fullmatch(text):
            parts = match.groupdict()
            if "quarter" in parts:
                month = int(parts["quarter"]) * 3 - 2
            else:
                month = int(parts["month"]) if "month" in parts else ALL_MONTHS.get(parts["name"], 0)
            if date := _date(parts.get("year"), month, parts.get("day")):
                return date
    return None


def _bare(text: str) -> str:
    text = _NOTE.sub("", text.lower())
    return _TIME.sub("", text) if ":" in text else text


def _date(year: str | None, month: int, day: str | None) -> int | None:
    if not 1 <= month <= 12 or (day and not 1 <= int(day) <= _DAYS_IN_MONTH[month]):
        return None
    full_year = int(year or 0)
    if year and len(year) <= 2:
        full_year += 2000 if full_year < _CENTURY_PIVOT else 1900
    return full_year * 10000 + month * 100 + int(day or 0)


def parse_duration(text: str) -> float | None:
    """Read "2:42" (minutes and seconds), "1:41:02.01" or "1h 30m". "8:30 pm" is the time since midnight."""
    if len(text) > LONGEST:
        return None
    text = text.lower()
    if match := _TIME_OF_DAY.fullmatch(text):
        hours, minutes, seconds, half = match.groups("0")
        return (int(hours) % 12 + 12 * (half == "p")) * 3600.0 + int(minutes) * 60 + int(seconds)
    match = _CLOCK.fullmatch(text) or _SPELLED.fullmatch(text)
    if not match or match.groups().count(None) > 1:
        return None
    hours, minutes, seconds = match.groups("0")
    rest = float(seconds.replace(",", "."))
    return round(int(hours) * 3600 + int(minutes) * 60 + rest, 6) if rest < 60 else None
