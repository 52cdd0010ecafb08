"""Turns one sketched claim into as many true statements as false ones."""

import ast
import re
from collections.abc import Iterator, Mapping
from random import Random

import numpy as np

from factcheck.records import Fields
from factcheck.training.sketches import figures
from factcheck.training.sketches.formulas import Pick, Undefined, evaluate, names_in, parsed
from factcheck.training.sketches.invent import InventedTable
from factcheck.training.sketches.sketch import ClaimSketch

_TRIES = 150  # for each pair wanted
_SYNONYMS = re.compile(r"<([^<>]*)>")
_SLOT = re.compile(r"\{([a-z]+)(\d)(%?)\}")
_FIGURE = re.compile(r"([$£€]?)\{(N|Nth)\}")
_NO_HEDGE = re.compile(r"\b(an?|the|its|only|just|exactly|some|all|about|around|roughly) $", re.IGNORECASE)


def statements(claim: ClaimSketch, tables: Mapping[str, InventedTable], pairs: int, rng: Random) -> Iterator[Fields]:
    """`tables` are by path. A claim that comes out the same way every time gives nothing."""
    found: dict[str, dict[str, Fields]] = {"entailed": {}, "refuted": {}, "unverifiable": {}}
    for _ in range(_TRIES * pairs):
        path = rng.choice(list(tables))
        try:
            record = {"table": path} | _statement(claim, tables[path], rng)
        except Undefined:
            continue
        found[record["label"]].setdefault(path + record["statement"], record)
        if min(len(found["entailed"]), len(found["refuted"])) >= pairs or found["unverifiable"]:
            break
    for pair in list(zip(found["entailed"].values(), found["refuted"].values(), strict=False))[:pairs]:
        yield from pair
    yield from found["unverifiable"].values()


def _statement(claim: ClaimSketch, table: InventedTable, rng: Random) -> Fields:
    sentence, formula = claim.variant(rng.randrange(12))
    sentence = _SYNONYMS.sub(lambda group: rng.choice(group[1].split("|")), sentence)
    picks = _picks(sentence, table, rng)
    sentence = _SLOT.sub(lambda slot: _said(slot, picks[slot[1] + slot[2]], table, rng), sentence)
    if formula == "?":
        return {"statement": _tidy(sentence), "label": "unverifiable"}
    parts = [parsed(part) for part in formula.split(";")]
    with np.errstate(all="ignore"):
        values = [evaluate(part, table.names | picks) for part in parts]
    if any(np.ndim(value) or isinstance(value, Pick) for value in values):
        raise ValueError("it gives a value for each row, not one value")
    slots = list(_FIGURE.finditer(sentence))
    if len(slots) > len(parts) or not all(value in (0, 1) or np.isnan(value) for value in values[len(slots) :]):
        raise ValueError("each {N} or {Nth} needs a number, in order, and any further part must be true or false")
    if np.isnan(values).any():
        raise Undefined
    wrong = rng.randrange(len(slots)) if slots and rng.random() < 0.5 else None
    for at, slot in reversed(list(enumerate(slots))):
        before, after = sentence[: slot.start()], sentence[slot.end() :]
        if slot[2] == "Nth":
            hedge, text = "", figures.place(values[at], at != wrong, rng)
        else:
            hedge, text = figures.amount(values[at], at != wrong, not _NO_HEDGE.search(before), rng)
        if text.isalpha() and (slot[1] or after.startswith("%")):
            raise Undefined
        sentence = f"{before}{hedge}{slot[1]}{text}{after}"
    holds = wrong is None and all(values[len(slots) :])
    return {"statement": _tidy(sentence), "label": "entailed" if holds else "refuted"} | _hints(parts, table)


def _picks(sentence: str, table: InventedTable, rng: Random) -> dict[str, Pick]:
    """A column's slots take different values, which rise with the slot's number if the column has an order."""
    slots, picks = sorted({(slot[1], slot[2]) for slot in _SLOT.finditer(sentence)}), {}
    for name in dict(slots):
        column, numbers = table.columns[name], [number for other, number in slots if other == name]
        if column.said:
            options = np.unique(column.values).tolist()
            values = rng.sample(options, min(len(numbers), len(options)))
        else:
            values = [figures.bound(column.values, column.decimals, rng) for _ in numbers]
        if len(set(values)) < len(numbers):
            raise Undefined
        for number, value in zip(numbers, sorted(values) if column.is_ordered else values, strict=True):
            picks[name + number] = Pick(column.values, value)
    return picks


def _said(slot: re.Match[str], pick: Pick, table: InventedTable, rng: Random) -> str:
    if said := table.columns[slot[1]].said:
        return said(pick.value, rng)
    return figures.plainly(pick.value * (100 if slot[3] else 1)) + slot[3]


def _tidy(sentence: str) -> str:
    if set(sentence) & set("{}[]|"):
        raise ValueError(f"a slot or a choice is left open in: {sentence}")
    return " ".join((sentence[0].upper() + sentence[1:]).split())


def _hints(parts: list[ast.expr], table: InventedTable) -> Fields:
    names = {name.rstrip("0123456789") for part in parts for name in names_in(part)}
    return {"columns": sorted({table.header_of(name) for name in names & table.columns.keys()})}
