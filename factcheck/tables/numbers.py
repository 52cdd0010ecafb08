"""One cell as one number."""

import re
from typing import NamedTuple

from factcheck.tables.options import Decimal
from factcheck.tables.words import CURRENCY_CODES, CURRENCY_SIGNS, SCALES, SHORT_SCALES, UNITS

LONGEST = 48  # characters in a cell that can still be a number or a date


class Number(NamedTuple):
    value: float
    unit: str  # "%", a currency, a word such as "km", or nothing


_CURRENCY = rf"(?:[A-Za-z]{{1,2}} ?)?[{CURRENCY_SIGNS}]|(?i:{'|'.join(sorted(CURRENCY_CODES))})\b\.?"
_FOOTNOTE = r"(?: ?(?:[*†‡§¹²³⁴=]+|\[\w{1,6}\]|\([^\W\d][^\d()]{0,15}\)))*"
_BODIES = {
    "point": r"\d+(?:\.\d*)?|\.\d+|[1-9]\d{0,2}(?:(?:,\d\d)*(?:,\d{3})+|(?:[ '’]\d{3})+)(?:\.\d+)?",
    "comma": r"\d+(?:,\d+| , \d+(?= ?%))?|,\d+|[1-9]\d{0,2}(?:(?:\.\d{3})+|(?:[ '’]\d{3})+)(?:,\d+)?",
}
_NUMBERS = {
    decimal: re.compile(
        rf"(?:[~≈#='] ?|[Tt](?: ?- ?)?(?=\d\d?(?:st|nd|rd|th)?$))?"
        rf"(?P<open>\( ?)?(?P<sign>[-+−–] ?)?(?:(?P<currency>{_CURRENCY}) ?(?P<inner>[-+−–(] ?)?)?"
        rf"(?P<body>{body})(?P<exponent>[eE][-+]?\d{{1,3}})?(?P<minus>-)?(?P<close> ?\))?"
        rf"(?:(?i:st|nd|rd|th)\b)?(?: ?(?P<scale>(?i:{'|'.join(SCALES)}))\b\.?)?"
        rf"(?:(?P<gap> ?)(?P<unit>%|[{CURRENCY_SIGNS}]|° ?[CFcf]?|[^\W\d_]{{1,12}}(?: ?/ ?[a-z]{{1,3}}|(?<=m)2)?)\.?)?"
        rf"(?P<end> ?\))?(?:(?<=%) [A-Za-z])?{_FOOTNOTE}"
    )
    for decimal, body in _BODIES.items()
}
_YEAR = re.compile(r"(?:1[5-9]|20)\d\d")
_FULL_WIDTH = str.maketrans("．，％－＋￥＄（）", ".,%-+¥$()")
_TO_PLAIN = {"point": str.maketrans("", "", ", '’"), "comma": str.maketrans(",", ".", ". '’")}


def parse_number(text: str, decimal: Decimal = "point") -> Number | None:
    """Read text such as "-3", "$1.2 million", "(1,200)", "12%", "1st" or "104.6 mph"."""
    if len(text) > LONGEST or not (match := _NUMBERS[decimal].fullmatch(text.translate(_FULL_WIDTH))):
        return None
    opened, sign, currency, inner, body, exponent, minus, closed, scale, gap, written, end = match.groups("")
    bracketed = bool(opened) or "(" in inner
    if bracketed != bool(closed or end) or (minus and (written or is_year(body))):
        return None
    unit, factor = written.lower().replace(" ", ""), SCALES.get(scale.lower(), 1.0)
    if unit in SHORT_SCALES and (currency or (not gap and written in ("k", "K", "M", "B"))):
        unit, factor = "", SHORT_SCALES[unit]
    elif unit.isalpha() and not gap and unit not in UNITS and unit not in CURRENCY_CODES:
        return None
    value = float(body.translate(_TO_PLAIN[decimal]) + exponent)
    if factor != 1:
        value = float(f"{value * factor:.15g}")
    if value > 1e300:
        return None
    negative = bracketed or minus or (sign or inner or "+")[0] != "+"
    unit = currency.lower().replace(" ", "").rstrip(".") or ("%" if unit == "percent" else unit)
    return Number(-value if negative else value, unit)


def leading_number(text: str, decimal: Decimal = "point") -> Number | None:
    """Also read a number with a remark in brackets after it, such as "2017 (40)"."""
    return parse_number(text, decimal) or (
        parse_number(text.partition("(")[0].rstrip(), decimal) if text.endswith(")") else None
    )


def is_year(text: str) -> bool:
    return bool(_YEAR.fullmatch(text))


def is_currency(unit: str) -> bool:
    return unit in CURRENCY_CODES or (unit != "" and unit[-1] in CURRENCY_SIGNS)
