"""What every part of a reading has in common."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

Parts = Sequence[tuple[str, object]]


class Anchor(NamedTuple):
    """The tokens that a part of a reading stands for, and the evidence for that."""

    start: int
    end: int
    score: float = 0
    traits: tuple[str, ...] = ()


class Node:
    @property
    def form(self) -> str:
        """The operator and its options, without its operands."""
        raise NotImplementedError

    @property
    def parts(self) -> Parts:
        """The operands, each with its role. An empty role means the role of this node."""
        return ()


def size_word(count: int, total: int) -> str:
    if count == total:
        return "all"
    return str(count) if count < 3 else "most" if 2 * count > total else "few"


def walk(part: object) -> Iterator[object]:
    """A part of a reading and everything under it."""
    yield part
    for _, child in part.parts if isinstance(part, Node) else ():
        yield from walk(child)


def columns_of(part: object) -> set[int]:
    return {column for found in walk(part) for column in getattr(found, "columns", ())}


def level(value: float) -> int:
    """A score between 0 and 1 in five steps."""
    return min(int(value * 5), 4)


def subject_columns(claim: Node) -> set[int]:
    """The columns of a claim's first operand: what is ranked, or what a quantifier ranges over."""
    return columns_of(claim.parts[0][1])
