"""How a reading accounts for a statement: what its words were taken to mean, and which it leaves out."""

from collections.abc import Iterator, Sequence

from factcheck.linking.link import Links
from factcheck.linking.rowsets import indices
from factcheck.readings.claims import Claim
from factcheck.readings.conditions import Amounts, AnyOf, Condition, During, Is, Not
from factcheck.readings.node import Anchor, columns_of, walk
from factcheck.readings.stated import Stated
from factcheck.verdict import Cell, Mapped

MAX_EVIDENCE_ROWS = 10
_MAX_EVIDENCE_COLUMNS = 6
_NAMES_COLUMN = 0.3  # a word this close to a header of the reading counts as naming it


class Account:
    def __init__(self, links: Links, claims: Sequence[Claim]) -> None:
        self.links, self.claims = links, claims
        self.parts = [part for claim in claims for part in walk(claim)]
        self.columns = sorted({column for claim in claims for column in columns_of(claim)})
        self._anchored = {at for start, end in self._spans() for at in range(start, end)}
        likeness = links.headers.spelling.clip(min=links.headers.meaning - 0.15)[:, self.columns]
        self._naming = {
            at: self.columns[int(row.argmax())]
            for at, row in enumerate(likeness if self.columns else ())
            if row.max() >= _NAMES_COLUMN + 0.05 and "stop" not in links.cues.at(at)
        }

    def _spans(self) -> Iterator[tuple[int, int]]:
        for part in self.parts:
            if isinstance(part, Condition):
                yield part.anchor.start, part.anchor.end
            elif isinstance(part, Stated):
                yield part.literal.start, part.literal.end
            elif isinstance(part, Anchor):
                yield part.start, part.end

    def mapped(self) -> tuple[Mapped, ...]:
        links = self.links
        values = [part for part in self.parts if isinstance(part, Is | During | Amounts)]
        found = {(part.anchor.start, part.anchor.end): part.say() for part in values}
        named = {at: column for at, column in self._naming.items() if not any(a <= at < b for a, b in found)}
        for start, end in _runs(named):
            found[start, end] = f"the column {links.sheet.columns[named[start]].name}"
        return tuple(dict.fromkeys(Mapped(links.text(*span), meaning) for span, meaning in sorted(found.items())))

    def left_out(self) -> list[int]:
        """The tokens that carry meaning and that neither a value, a column, a cue nor the caption accounts for."""
        links = self.links
        spent = self._anchored | self._naming.keys()
        return [
            at
            for at, token in enumerate(links.tokens)
            if token.key and at not in spent and not links.cues.at(at) and not links.in_caption[at]
        ]

    def stray_numbers(self) -> list[str]:
        """Figures that were left out, other than a header's or the one in "the eight states"."""
        links = self.links
        return [
            links.text(at, at + 1)
            for at in self.left_out()
            if links.tokens[at].word[0].isdecimal()
            and not links.names_column[at]
            and not links.in_header[at]
            and links.tokens[at - 1].word not in ("the", "these", "other", "all", "per", "of")
        ]

    def ignored(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(self.links.text(*run) for run in _runs(dict.fromkeys(self.left_out(), 0))))

    def tested_columns(self) -> set[int]:
        """The columns whose numbers or dates the reading depends on."""
        worded = (part for part in self.parts if not isinstance(part, Is | AnyOf | Not))
        return {column for part in worded for column in getattr(part, "columns", ())}

    def evidence(self) -> tuple[Cell, ...]:
        sheet = self.links.sheet
        rows: dict[int, None] = {}
        for claim in self.claims:
            rows |= dict.fromkeys(indices(claim.evidence())[: MAX_EVIDENCE_ROWS // len(self.claims)].tolist())
        columns = [sheet.columns[index] for index in self.columns[:_MAX_EVIDENCE_COLUMNS] or [0]]
        return tuple(Cell(int(sheet.row_numbers[row]), c.name, c.text(row)) for row in sorted(rows) for c in columns)


def _runs(values: dict[int, int]) -> Iterator[tuple[int, int]]:
    """The spans of neighbouring positions that have one value."""
    for start, value in values.items():
        if values.get(start - 1) != value:
            end = start + 1
            while values.get(end) == value:
                end += 1
            yield start, end
