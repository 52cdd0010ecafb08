"""Statements with known readings: a true one and its false twin, in the same words."""

import os
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from random import Random

from factcheck.errors import FactcheckError
from factcheck.language.tokens import keys, tokenize
from factcheck.linking.headers import HeaderMatch
from factcheck.linking.sheet import sheet_of
from factcheck.readings.claims import Negated
from factcheck.readings.node import columns_of, subject_columns
from factcheck.records import Fields
from factcheck.tables.read import read_table
from factcheck.training.synthetic.draw import Draw, Unfit
from factcheck.training.synthetic.profile import Profile
from factcheck.training.synthetic.recipes import RECIPES
from factcheck.training.synthetic.wording import LISTS, WORDS, filled, template

MAX_ROWS = 3_000
_TRIES = 2.1  # for each statement wanted; about a quarter of them give twins
_TWISTS = 12
_JOINED, _UNVERIFIABLE, _NEGATED, _NOTE = 0.1, 0.25, 0.12, 0.12  # chances
_LABELS = {True: "entailed", False: "refuted", None: "unverifiable"}


@dataclass(frozen=True)
class Statement:
    template: str
    slots: dict[str, str]
    holds: bool | None
    kind: str
    columns: set[int]
    operator: str  # empty for several clauses
    is_plain: bool  # no scope is named, and its words can stand as a clause of a longer sentence
    subject: Collection[int] = ()  # the columns of what is ranked

    @property
    def text(self) -> str:
        return filled(self.template, self.slots)


def generated(paths: Sequence[Path], folder: Path, count: int, rng: Random) -> Iterator[Fields]:
    tables = ((path, read_table(path)) for path in paths)
    profiles = {path: Profile(sheet_of(table)) for path, table in tables if 3 < len(table) <= MAX_ROWS}
    if not profiles:
        raise FactcheckError(f"--tables holds no CSV file with 4 to {MAX_ROWS:,} rows")
    tries, everything = round(_TRIES * count / len(profiles)) + 1, list(profiles.values())
    for path, profile in profiles.items():
        seen: set[str] = set()
        for twins in _twins_on(profile, everything, tries, rng):
            is_note = rng.random() < _NOTE
            if not seen.isdisjoint(statement.text for statement in twins):
                continue
            for statement in twins:
                seen.add(text := statement.text)
                yield {
                    "table": os.path.relpath(path, folder),
                    "statement": text.lower() if is_note else f"{text[0].upper()}{text[1:]}.",
                    "label": _LABELS[statement.holds],
                    "kind": statement.kind,
                } | _hints(statement, profile)


def _hints(statement: Statement, profile: Profile) -> Fields:
    def names(columns: Collection[int]) -> list[str]:
        return [profile.sheet.columns[index].name for index in sorted(columns)]

    hints = {"columns": names(statement.columns), "operator": statement.operator, "subject": names(statement.subject)}
    return {name: hint for name, hint in hints.items() if hint and statement.holds is not None}


def _twins_on(profile: Profile, others: Sequence[Profile], tries: int, rng: Random) -> Iterator[list[Statement]]:
    weights = [WORDS["readings"][name].get("weight", 1) for name in RECIPES]
    found = filter(None, (_twins(profile, name, rng) for name in rng.choices(list(RECIPES), weights, k=tries)))
    for twins in found:
        if twins[0].is_plain and rng.random() < _JOINED:
            if second := next((other for other in found if other[0].is_plain), None):
                yield _joined(twins, second, rng)
        elif rng.random() < _UNVERIFIABLE:
            yield twins + _foreign(twins[0], profile, rng.choice(others), rng)
        else:
            yield twins


def _twins(profile: Profile, name: str, rng: Random) -> list[Statement]:
    """The true statement and the false one, or nothing if the table does not give both."""
    entry, seed, found = WORDS["readings"][name], rng.random(), {}
    negated = "negated" in entry and rng.random() < _NEGATED
    for _ in range(_TWISTS):
        try:
            claim = RECIPES[name](draw := Draw(profile, seed, rng))
        except Unfit:
            break
        claim, words = Negated(claim) if negated else claim, Random(str(seed))
        if (holds := claim.holds()) is None:
            break
        text = template(entry["negated" if negated else "wordings"], draw.up, words)
        is_plain = not draw.scope and not {":", ","} & set(text) and entry["kind"] != "compound"
        text = template(draw.frames[-1:] if ":" in text else draw.frames, draw.up, words).replace("{s}", text)
        kind = (
            "negation" if negated else "date_range" if draw.timed and entry["kind"] in WORDS["dated"] else entry["kind"]
        )
        operator = "" if kind == "compound" else claim.form.split()[0]
        subject = subject_columns(claim) if "ranks" in claim.form else ()
        found[bool(holds)] = Statement(
            text, draw.slots, bool(holds), kind, columns_of(claim), operator, is_plain, subject
        )
        if len(found) == 2:
            return [found[True], found[False]]
    return []


def _joined(first: list[Statement], second: list[Statement], rng: Random) -> list[Statement]:
    joint, wrong = template(WORDS["joints"], True, rng), rng.randrange(2)
    return [
        Statement(joint, {"a": a.text, "b": b.text}, a.holds and b.holds, "compound", a.columns | b.columns, "", False)
        for a, b in ((first[0], second[0]), (first[wrong], second[1 - wrong]))
    ]


def _foreign(statement: Statement, profile: Profile, other: Profile, rng: Random) -> list[Statement]:
    """The statement about another table's column or entity, if this table has nothing like it."""
    names = [key for key, _ in other.keys if not key.is_time]
    if names and "{e}" in statement.template and rng.random() < 0.5:
        slot, words = "e", names[0].label(rng.choice(names[0].codes(other.sheet.body)))
    elif other.amounts and "{m}" in statement.template:
        slot, words = "m", " ".join(other.words[rng.choice(other.amounts).columns[0]])
    else:
        return []
    in_cells = any(key in profile.sheet.cells.postings for key in keys(words))
    if in_cells or not words[0].isalpha() or HeaderMatch(profile.sheet.headers, tokenize(words)).strength.max() > 0.4:
        return []
    if slot == "m" and not LISTS["vague"].isdisjoint(words.split()):
        return []
    return [replace(statement, slots=statement.slots | {slot: words}, holds=None)]
