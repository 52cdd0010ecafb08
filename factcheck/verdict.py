"""What a check returns, whichever model made it."""

from dataclasses import dataclass
from typing import Literal

Label = Literal["refuted", "entailed", "unverifiable"]
LABELS: tuple[Label, ...] = ("refuted", "entailed", "unverifiable")  # in the order of the models' classes


@dataclass(frozen=True)
class Cell:
    row: int  # as in Table.row_numbers
    column: str
    value: str


@dataclass(frozen=True)
class Passage:
    document: str
    sentence: int
    text: str
    score: float


@dataclass(frozen=True)
class Vote:
    name: str
    probability: float
    weight: float
    manager_weight: float  # the weight before the supervisor's correction


@dataclass(frozen=True)
class Clause:
    text: str
    holds: bool
    explanation: str


@dataclass(frozen=True)
class Mapped:
    """Words of the statement, and the part of the table that they were taken to mean."""

    words: str
    meaning: str


@dataclass(frozen=True)
class Verdict:
    verdict: Label
    probability: float  # of entailed rather than refuted
    explanation: str
    reason: str | None = None  # only when unverifiable
    evidence: tuple[Cell, ...] | tuple[Passage, ...] = ()
    experts: tuple[Vote, ...] = ()
    clauses: tuple[Clause, ...] = ()  # only when the statement has several
    mapped: tuple[Mapped, ...] = ()
    ignored: tuple[str, ...] = ()
