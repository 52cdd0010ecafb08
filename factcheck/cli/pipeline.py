"""Running a job on one statement or on a stream of records, and writing what comes of it."""

import os
import stat
import sys
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path
from typing import BinaryIO

import typer

from factcheck.cli.batches import across_torchrun, on_every_core, read_batches, torchrun_rank
from factcheck.cli.exits import Exit
from factcheck.cli.job import Job
from factcheck.errors import FactcheckError
from factcheck.files import Inputs, atomic_file
from factcheck.records import STDIN, Fields, checked_statement, to_line
from factcheck.terminal import console, print_error

MAX_ERRORS_SHOWN = 10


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


def require_statement(statement: str | None, usage: str) -> None:
    """Refuse a missing or unusable statement before anything slow is loaded."""
    if statement is None:
        raise FactcheckError(f"give {usage} in quotes, or records with --input FILE, or with --input - from a pipe")
    checked_statement(statement)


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
