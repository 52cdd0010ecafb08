"""The word lists that reading a table needs, from the JSON files beside this one."""

import json
from pathlib import Path
from typing import Any


def _load(name: str) -> dict[str, Any]:
    return json.loads((Path(__file__).parent / f"{name}.json").read_text(encoding="utf-8"))


def _by_month(lines: list[str]) -> dict[str, int]:
    return {name: month for month, line in enumerate(lines, 1) for name in line.split()}


_months, _numbers, _cells = _load("months"), _load("numbers"), _load("cells")

MONTHS = _by_month(_months["english"])
ALL_MONTHS = MONTHS | _by_month(_months["other"])
WEEKDAYS = frozenset(_months["weekdays"].split())
DATE_HEADERS = frozenset(_months["date_headers"].split())

CARDINALS: dict[str, int] = _numbers["cardinals"]
ORDINALS: dict[str, int] = _numbers["ordinals"]
SCALES: dict[str, float] = _numbers["scales"]
SHORT_SCALES: dict[str, float] = _numbers["short_scales"]  # "m" is a million only where it cannot be a metre
CURRENCY_SIGNS: str = _numbers["currency_signs"]
CURRENCY_CODES = frozenset(_numbers["currency_codes"].split())
UNITS = frozenset(_numbers["units"].split())

BLANK = frozenset(_cells["blank"])
BLANK_AS_WRITTEN = frozenset(_cells["blank_as_written"])
BLANK_AMONG_NUMBERS = frozenset(_cells["blank_among_numbers"])
BOOLEANS = dict.fromkeys(_cells["true"], 1.0) | dict.fromkeys(_cells["false"], 0.0)
TOTALS = frozenset(_cells["totals"])
SUMMARIES = frozenset(_cells["summaries"])
WHOLES = frozenset(_cells["wholes"])
COUNTRY_HEADERS = frozenset(_cells["country_headers"].split())
PLACE_HEADERS = COUNTRY_HEADERS | frozenset(_cells["place_headers"].split())
WORLD_REGIONS: str = _cells["world_regions"]  # a regular expression
NAME_HEADERS = frozenset(_cells["name_headers"].split())
NOTE_OPENERS = frozenset(_cells["note_openers"].split())
