"""Breaks readings into atoms: an operator, a condition, a column or a number, each in its role.

Readings share most of their atoms, so the network works on each atom once.
"""

from factcheck.grounded import features
from factcheck.grounded.features import feature
from factcheck.linking.measure import Measure
from factcheck.proposer.clause import Clause
from factcheck.readings.conditions import AnyOf, Condition, Not
from factcheck.readings.grouping import Grouping
from factcheck.readings.node import Anchor, Node, size_word
from factcheck.readings.stated import Stated


class Atoms:
    """The atoms of one statement. Atom 0 and column 0 are padding."""

    def __init__(self) -> None:
        self.features: list[list[int]] = [[]]
        self.places = [(0, 0, 0, 0)]  # first token, end token, column, clause
        self.columns: dict[int | None, int] = {None: 0}  # the table's column -> its place here
        self._known: dict[object, list[int]] = {}

    def begin(self, clause: Clause) -> None:
        self._clause, self._known = clause, {}
        self._number = self.places[-1][3] + (len(self.places) > 1)

    def operator(self, form: str) -> list[int]:
        if form not in self._known:
            self._known[form] = [self._add(features.operator_features(self._clause, form))]
        return self._known[form]

    def under(self, node: Node, role: str = "") -> list[int]:
        """The atoms of a node's operands."""
        return [atom for own, part in node.parts for atom in self._of(part, _inherit(role, own, part))]

    def _of(self, part: object, role: str) -> list[int]:
        if isinstance(part, Node) and not isinstance(part, Condition):
            return self.under(part, role)
        key = (role, part.literal.start, part.bound, part.conversion) if isinstance(part, Stated) else (role, part)
        if key not in self._known:
            self._known[key] = self._make(part, role)
        return self._known[key]

    def _make(self, part: object, role: str) -> list[int]:
        clause = self._clause
        match part:
            case AnyOf() | Not():
                size = size_word(part.rows.bit_count(), clause.sheet.size)
                names = [feature("condition", part.form), feature("role", role, part.form, size)]
                return [self._add(names), *self.under(part, role)]
            case Condition():
                names = features.condition_features(clause, role, part)
                own = self._add(names, part.anchor[:2], part.columns[0] if part.columns else None)
                return [
                    own,
                    *self._columns([feature("second column")], role, part.columns[1:]),
                    *self.under(part, role),
                ]
            case Measure():
                names = features.measure_features(clause, role, part)
                return self._columns(names, role, part.columns) or [self._add(names)]
            case Grouping():
                return self._columns([feature("role", role)], role, part.columns)
            case Stated():
                return [self._add(features.stated_features(clause, role, part), (part.literal.start, part.literal.end))]
            case Anchor():
                return [self._add([feature("role", role, *part.traits)], part[:2])]
        raise TypeError(part)

    def _columns(self, names: list[int], role: str, columns: tuple[int, ...]) -> list[int]:
        ends = dict.fromkeys(columns[:1] + columns[-1:])
        return [self._add(names + features.column_features(self._clause, role, c), column=c) for c in ends]

    def _add(self, names: list[int], span: tuple[int, int] = (0, 0), column: int | None = None) -> int:
        self.features.append(names)
        self.places.append((*span, self.columns.setdefault(column, len(self.columns)), self._number))
        return len(self.features) - 1


def _inherit(role: str, own: str, part: object) -> str:
    """A measure keeps the role above it as well, so that the two columns of a comparison differ."""
    if isinstance(part, Measure) and own and role.startswith(("subject", "baseline")):
        return f"{role} {own}"
    return own or role
