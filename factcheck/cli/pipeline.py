"""What the commands that take a statement or records share: which was asked for, and the stream itself."""

import os
import stat
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain
from pathlib import Path
from typing import BinaryIO, NamedTuple

import typer

from factcheck.cli.batches import across_torchrun, in_batches, on_every_core, read_batches, torchrun_rank
from factcheck.cli.exits import Exit
from factcheck.errors import FactcheckError
from factcheck.files import Inputs, atomic_file, refuse_to_replace
from factcheck.records import STDIN, Fields, Line, Record, attempt, merged, to_line
from factcheck.terminal import console, print_error

Outcomes = Sequence[Fields | FactcheckError]
MAX_ERRORS_SHOWN = 10


class Done(NamedTuple):
    """A finished batch."""

    text: bytes
    records: int
    errors: list[str]
    verdicts: set[str]


@dataclass(frozen=True)
class Job:
    """What a command does to a batch of records."""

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


def records_input(input: str | None, source: str | Path | None, statement: str | None) -> str | None:
    """Where to read records from, or None when the arguments give one statement."""
    if input is not None and statement is not None:
        raise FactcheckError("give a statement or --input, not both")
    if input is None and source is None and statement is None:
        if stat.S_ISCHR(os.fstat(0).st_mode):
            raise FactcheckError("nothing to do: give arguments, --input FILE or records on a pipe; see --help")
        return STDIN
    if input == STDIN == str(source):
        raise FactcheckError("standard input can hold the table or the records, not both")
    return input


@contextmanager
def open_output(output: Path | None, inputs: Inputs = ()) -> Iterator[BinaryIO]:
    if output is None or str(output) in ("-", "/dev/stdout"):
        yield sys.stdout.buffer
    else:
        with atomic_file(output, inputs) as draft, draft.open("wb") as file:
            yield file


def print_json(fields: Fields, output: Path | None = None, inputs: Inputs = ()) -> None:
    with open_output(output, inputs) as file:
        file.write(to_line(fields).encode())


def stream(job: Job, source: str, output: Path | None, inputs: Inputs = ()) -> set[str]:
    """Write one line for each record, and return the verdicts seen. Exits with BAD_INPUT if any record failed."""
    work, batches = partial(job.batch, output), read_batches(source, job.batch_size)
    rank = torchrun_rank()
    if rank is None:
        results = on_every_core(work, batches, job.batch_size, job.jobs)
    elif source == STDIN:
        raise FactcheckError("under torchrun, every process reads the records: give --input FILE")
    else:
        results = across_torchrun(work, batches)
    records, failures, verdicts = 0, 0, set()
    with (
        open_output(None if rank else output, [source, *inputs]) as file,
        _progress(shown=not rank and not file.isatty() and (bool(output) or source != STDIN)) as advance,
        closing(results),
    ):
        for done in results:
            file.write(done.text)
            file.flush()
            advance(done.records)
            for error in done.errors[: max(0, MAX_ERRORS_SHOWN - failures)]:
                print_error(error)
            failures += len(done.errors)
            records += done.records
            verdicts |= done.verdicts
        if not records and not rank and source != STDIN:  # an empty pipe is a filter that matched nothing
            raise FactcheckError(f"{source}: holds no records")
    if failures > MAX_ERRORS_SHOWN:
        print_error(f"and {failures - MAX_ERRORS_SHOWN:,} more; each of these records has an `error` field")
    if failures:
        raise typer.Exit(Exit.BAD_INPUT)
    return verdicts


@contextmanager
def _progress(shown: bool) -> Iterator[Callable[[int], None]]:
    """Count records on a terminal, unless they go down a pipe to a program that may be drawing there too."""
    if not shown or not sys.stderr.isatty() or stat.S_ISFIFO(os.fstat(1).st_mode):
        yield lambda _: None
        return
    from rich.progress import Progress, SpinnerColumn, TimeElapsedColumn

    columns = SpinnerColumn(), "{task.completed:,} records", TimeElapsedColumn()
    with Progress(*columns, console=console(stderr=True), transient=True, redirect_stdout=False) as progress:
        yield partial(progress.advance, progress.add_task("", total=None))


def respond(
    job: Job,
    show: Callable[[Fields], None],
    *,
    source: str | Path | None,
    statement: str | None,
    input: str | None,
    output: Path | None,
    as_json: bool,
    inputs: Inputs = (),
) -> None:
    """Run a command on records or on one statement, whose finished record `show` displays."""
    inputs = [source, *inputs]
    if (records := records_input(input, source, statement)) is not None:
        stream(job, records, output, inputs)
    elif as_json or output:
        print_json(job.one(statement), output, inputs)
    else:
        show(job.one(statement))
