"""A statement and its executed readings as arrays for the network."""

from collections.abc import Mapping, Sequence
from itertools import compress
from typing import Any

import numpy as np
from numpy.typing import DTypeLike

from factcheck.grounded.atoms import Atoms
from factcheck.grounded.features import feature, outcome_features, token_features
from factcheck.language.vectors import vectors
from factcheck.linking.link import Links
from factcheck.proposer.propose import Proposal, Reading, propose
from factcheck.readings.claims import Claim
from factcheck.readings.node import columns_of, subject_columns
from factcheck.tables.case import Case

Arrays = dict[str, np.ndarray]
FALSE, TRUE, NULL = 1, 2, 3  # what a reading is; 0 is padding
_HEADER_WORDS = 4


def encode(case: Case, hints: Mapping[str, Any] | None = None) -> Arrays:
    """`hints` is a training record, which may name the `columns`, `operator` and `subject` columns of its reading."""
    links = Links(case)
    return to_arrays(links, propose(links), hints)


def to_arrays(links: Links, proposal: Proposal, hints: Mapping[str, Any] | None = None) -> Arrays:
    """The first reading is the null one, "none of these"; the proposal's follow in order."""
    atoms = Atoms()
    atoms.begin(proposal.clauses[0][0])
    members, outcomes = [atoms.operator("null")], [[feature("readings", len(proposal.clauses[0][1]).bit_length())]]
    facts = [(0, NULL, 1)]  # clause, what the reading is, whether it may be the one intended
    for number, (clause, readings) in enumerate(proposal.clauses):
        if number:
            atoms.begin(clause)
            atoms.operator("null")
        intended = _intended(links, readings, hints, clause.is_whole)
        if clause.is_whole:
            facts[0] = (0, NULL, all(intended))
        for order, reading in enumerate(readings):
            members.append(atoms.operator(reading.claim.form) + atoms.under(reading.claim))
            outcomes.append(outcome_features(reading, order))
            facts.append((number, TRUE if reading.holds else FALSE, intended[order]))
    columns = [column for column in atoms.columns if column is not None]
    headers, row = links.headers, vectors().row
    likeness = np.stack([headers.spelling, headers.meaning, headers.strength], -1)  # [tokens, columns, 3]
    known = links.sheet.headers
    header_words = [[known.rows[known.vocabulary[word]] for word in known.words[c][:_HEADER_WORDS]] for c in columns]
    return {
        "tokens": _ragged(token_features(links)),
        "words": np.array([row(token.word) for token in links.tokens], np.uint16),
        "headers": _ragged([[0], *header_words]),
        # Column 0 holds each token's best likeness to any column.
        "likeness": (255 * np.concatenate([likeness.max(1)[:, None], likeness[:, columns]], 1).clip(0, 1)).astype(
            np.uint8
        ),
        "atoms": _ragged(atoms.features),
        "places": np.array(atoms.places, np.uint16),
        "members": _ragged(members),
        "outcomes": _ragged(outcomes),
        "readings": np.array(facts, np.uint8),
        "clauses": np.array([(clause.start, clause.end) for clause, _ in proposal.clauses], np.uint8),
        "parses": np.array([[n in parse for n in range(len(proposal.clauses))] for parse in proposal.parses], np.uint8),
    }


def size(example: Arrays) -> int:
    return len(example["readings"]) + len(example["atoms"])


def collate(examples: Sequence[Arrays]) -> Arrays:
    """Pad with zeros, and put each word's vector in the place of its number."""
    batch = {
        name: stacked([each[name] for each in examples], np.float32 if name in ("likeness", "parses") else np.int64)
        for name in examples[0]
    }
    batch["likeness"] /= 255
    batch["words"] = vectors().at(batch["words"])
    counts = np.count_nonzero(batch["headers"], -1, keepdims=True).clip(1).astype(np.float32)
    batch["headers"] = vectors().at(batch["headers"]).sum(2) / counts**0.5
    return batch


def stacked(arrays: Sequence[np.ndarray], dtype: DTypeLike) -> np.ndarray:
    shape = map(max, zip(*(array.shape for array in arrays), strict=True))
    padded = np.zeros((len(arrays), *shape), dtype)
    for target, array in zip(padded, arrays, strict=True):
        target[tuple(map(slice, array.shape))] = array
    return padded


def _ragged(rows: Sequence[list[int]]) -> np.ndarray:
    width = max(map(len, rows))
    return np.array([row + [0] * (width - len(row)) for row in rows], np.uint16)


def _intended(links: Links, readings: Sequence[Reading], hints: Mapping[str, Any] | None, whole: bool) -> list[bool]:
    """The readings that agree with a record's hints; all of them if it has none or none does."""
    anything = [True] * len(readings)
    if not hints or not isinstance(hints.get("columns"), list):
        return anything

    clock = links.sheet.clock  # a trend uses it whether or not the hint says so
    times = {links.sheet.columns[column].name for column in clock.columns} if clock else set()

    def named(columns: set[int]) -> set[str]:
        return {links.sheet.columns[column].name for column in columns} - times

    def agrees(claim: Claim) -> bool:
        subject = hints.get("subject")
        in_role = not isinstance(subject, list) or named(subject_columns(claim)) == set(map(str, subject)) - times
        return in_role and named(columns_of(claim)) == wanted and claim.form.startswith(str(hints.get("operator", "")))

    wanted = set(map(str, hints["columns"])) - times
    if not whole:
        return [named(columns_of(reading.claim)) <= wanted for reading in readings]
    exact, label = [agrees(reading.claim) for reading in readings], hints.get("label") == "entailed"
    return exact if any(reading.holds == label for reading in compress(readings, exact)) else anything
