"""The Python API, which the commands call."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import fields
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar, get_args

from factcheck.cases import Cases, TableCache
from factcheck.checkers import Checker, load_checker
from factcheck.choices import Device
from factcheck.errors import FactcheckError
from factcheck.records import Fields, Record, attempt
from factcheck.tables.case import DEFAULT_TOLERANCE, Case
from factcheck.tables.options import ReadOptions
from factcheck.text.sources import is_text_source
from factcheck.verdict import Verdict

if TYPE_CHECKING:
    from factcheck.text.checker import TextChecker

Item = TypeVar("Item")
Outcome = Verdict | FactcheckError

TABLE_BATCH, TEXT_BATCH = 64, 16
DIGITS = 6
VERDICT_FIELDS = tuple(field.name for field in fields(Verdict))


class Verifier:
    """Checks statements. Keep one: it loads its model on first use, and reads each table file once.

    `model` is a model or run folder; for text it may also be a name on the Hugging Face Hub, as may `ranker`.
    `precision` is for table models built on a transformer.
    """

    def __init__(
        self,
        model: str | Path | None = None,
        device: str = "auto",
        ranker: str | Path | None = None,
        precision: str = "auto",
    ) -> None:
        if device not in get_args(Device):
            raise FactcheckError(f"the device must be one of {', '.join(get_args(Device))}, not {device!r}")
        self.model, self.device, self.ranker, self.precision = model, device, ranker, precision
        self._tables = TableCache()
        self._table_checker: Checker | None = None
        self._text_checkers: dict[str, TextChecker] = {}

    def __reduce__(self) -> tuple[Any, ...]:
        return Verifier, (self.model, self.device, self.ranker, self.precision)

    def verify(
        self,
        source: Any,
        statement: str,
        *,
        caption: str | None = None,
        meanings: Mapping[str, str] | None = None,
        tolerance: float = DEFAULT_TOLERANCE,
        reading: ReadOptions | None = None,
    ) -> Verdict:
        """Check a statement against a table file, a data frame, an inline table, an index folder or a wiki's URL.

        `meanings` ties the statement's words to a column or a cell, `tolerance` is how far "about" stretches, and
        `reading` says how the file is written. Bad input raises FactcheckError.
        """
        return self.verify_many(
            source, [statement], caption=caption, meanings=meanings, tolerance=tolerance, reading=reading
        )[0]

    def verify_many(
        self,
        source: Any,
        statements: Iterable[str],
        *,
        caption: str | None = None,
        meanings: Mapping[str, str] | None = None,
        tolerance: float = DEFAULT_TOLERANCE,
        reading: ReadOptions | None = None,
    ) -> list[Verdict]:
        """As `verify`, for several statements about one source, and faster than a call for each."""
        if isinstance(statements, str):
            raise FactcheckError("verify_many takes a list of statements; for one, call verify")
        records = [Record({"statement": statement}) for statement in statements]
        if is_text(source):
            claims = [record.statement for record in records]
            return _in_batches(self.text_checker(source).check, claims, TEXT_BATCH)
        cases = Cases(self._tables.get(source, reading), caption=caption, meanings=meanings, tolerance=tolerance)
        return _in_batches(self.table_checker().check, [cases(record) for record in records], TABLE_BATCH)

    def check(self, cases: Sequence[Case | FactcheckError]) -> list[Outcome]:
        """For each case, its verdict or why it has none."""
        return _apart(self.table_checker().check, cases)

    def check_claims(self, source: str | Path, claims: Sequence[str | FactcheckError]) -> list[Outcome]:
        """For each claim about a text source, its verdict or why it has none."""
        return _apart(self.text_checker(source).check, claims)

    def table_checker(self) -> Checker:
        if self._table_checker is None:
            folder = None if self.model is None else Path(self.model)
            self._table_checker = load_checker(folder, self.device, self.precision)
        return self._table_checker

    def text_checker(self, source: str | Path) -> "TextChecker":
        from factcheck.text.checker import TextChecker

        if str(source) not in self._text_checkers:
            self._text_checkers[str(source)] = TextChecker(source, self.model, self.ranker, self.device)
        return self._text_checkers[str(source)]


def is_text(source: Any) -> bool:
    return isinstance(source, str | Path) and is_text_source(source)


def _in_batches(check: Callable[[Sequence[Item]], list[Verdict]], items: Sequence[Item], size: int) -> list[Verdict]:
    return [verdict for start in range(0, len(items), size) for verdict in check(items[start : start + size])]


def _apart(check: Callable[[Sequence[Item]], list[Verdict]], items: Sequence[Item | FactcheckError]) -> list[Outcome]:
    """Check the items together; if that fails, check them singly to find the ones at fault."""
    good = [item for item in items if not isinstance(item, FactcheckError)]
    outcomes: Sequence[Outcome]
    try:
        outcomes = check(good) if good else []
    except FactcheckError as error:
        outcomes = [error] if len(good) == 1 else [attempt(lambda one: check([one])[0], item) for item in good]
    remaining = iter(outcomes)
    return [item if isinstance(item, FactcheckError) else next(remaining) for item in items]


def verdict_fields(verdict: Verdict) -> Fields:
    """The fields that a verdict adds to a record. Of the optional ones, those that are empty are left out."""
    return {
        name: [_rounded(item) for item in value] if isinstance(value, tuple) else _rounded(value)
        for name, value in vars(verdict).items()
        if value or name in ("probability", "explanation", "evidence")
    }


def _rounded(value: Any) -> Any:
    if isinstance(value, str | int):
        return value
    if hasattr(value, "__dataclass_fields__"):
        return {name: _rounded(item) for name, item in vars(value).items()}
    return round(float(value), DIGITS)
