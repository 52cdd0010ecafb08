"""What a command does to a batch of records, and how each record's fields or error join it."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from factcheck.cli.batches import in_batches, on_every_core
from factcheck.errors import FactcheckError
from factcheck.files import refuse_to_replace
from factcheck.records import Fields, Line, Record, attempt, merged, to_line

Outcomes = Sequence[Fields | FactcheckError]


class Done(NamedTuple):
    """A finished batch."""

    text: bytes
    records: int
    errors: list[str]
    verdicts: set[str]


@dataclass(frozen=True)
class Job:
    answer: Callable[[Sequence[Record]], Outcomes]  # for each record, the fields to add or why there are none
    reserved: Sequence[str] = ()  # output fields that only some records get
    batch_size: int = 64
    jobs: int | None = 1  # worker processes, None for one a core; with more than one, `answer` must pickle

    def finish(self, fields: Fields, added: Fields) -> Fields:
        return merged(fields, added, [*self.reserved, "error"])

    def one(self, statement: str | None) -> Fields:
        """The finished record for a statement given as an argument."""
        record = Record({} if statement is None else {"statement": statement})
        (outcome,) = self.answer([record])
        if isinstance(outcome, FactcheckError):
            raise outcome
        return self.finish(record.fields, outcome)

    def records(self, records: Iterator[Record]) -> Iterator[Record]:
        """The finished records, for use within this process."""
        batches = in_batches(records, self.batch_size)
        return chain.from_iterable(on_every_core(self._finished, batches, self.batch_size, self.jobs))

    def _finished(self, records: Sequence[Record]) -> list[Record]:
        added = (one if isinstance(one, dict) else {"error": str(one)} for one in self._survive(records))
        return [replace(record, fields=self.finish(record.fields, next(added))) for record in records]

    def batch(self, output: Path | None, lines: Sequence[Line]) -> Done:
        parsed = [attempt(line.parse) for line in lines]
        records = [record for record in parsed if isinstance(record, Record)]
        if output:
            tables = (record.folder / name for record in records if isinstance(name := record.fields.get("table"), str))
            refuse_to_replace(output, tables)
        outcomes = iter(self._survive(records))
        texts, errors, verdicts = [], [], set()
        for line, record in zip(lines, parsed, strict=True):
            fields, outcome = (record.fields, next(outcomes)) if isinstance(record, Record) else ({}, record)
            if isinstance(outcome, FactcheckError):
                errors.append(f"{line.place}: {outcome}")
                outcome = {"error": errors[-1]}
            elif "verdict" in outcome:
                verdicts.add(outcome["verdict"])
            texts.append(to_line(self.finish(fields, outcome)))
        return Done("".join(texts).encode(), len(lines), errors, verdicts)

    def _survive(self, records: Sequence[Record]) -> Outcomes:
        """A crash on one record must not cost a long run its other answers."""
        try:
            return self.answer(records)
        except (FactcheckError, MemoryError):
            raise
        except Exception as error:
            if len(records) == 1:
                return [FactcheckError(f"factcheck crashed on this record, which is a fault in the program: {error!r}")]
            return [outcome for record in records for outcome in self._survive([record])]


def each(answer: Callable[[Record], Fields]) -> Callable[[Sequence[Record]], Outcomes]:
    """For commands that take records one at a time."""
    return partial(_answer_each, answer)


def _answer_each(answer: Callable[[Record], Fields], records: Sequence[Record]) -> Outcomes:
    return [attempt(answer, record) for record in records]
