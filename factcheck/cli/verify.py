"""`factcheck verify`"""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from factcheck.choices import Precision
from factcheck.cli import options
from factcheck.cli.exits import Exit
from factcheck.cli.job import Job, Outcomes
from factcheck.cli.pipeline import print_json, records_input, require_statement, stream
from factcheck.cli.reading import with_reading
from factcheck.errors import FactcheckError
from factcheck.records import Record, attempt
from factcheck.tables.options import ReadOptions

if TYPE_CHECKING:
    from factcheck.cases import Cases
    from factcheck.verifier import Outcome, Verifier


@with_reading
def verify(
    source: Annotated[
        str | None,
        typer.Argument(metavar="SOURCE", help="A table file, a folder made by `index`, or a MediaWiki site's URL."),
    ] = None,
    statement: options.Statement = None,
    input: options.Input = None,
    output: options.Output = None,
    as_json: options.Json = False,
    exit_status: Annotated[
        bool,
        typer.Option("--exit-status", help="Exit with 1 if anything is refuted, else 3 if anything is unverifiable."),
    ] = False,
    caption: options.Caption = None,
    maps: options.Maps = None,
    tolerance: options.Tolerance = 0.05,
    model: Annotated[
        str | None,
        typer.Option(metavar="DIR", help="A model or run folder; for text, also a name on the Hugging Face Hub."),
    ] = None,
    ranker: Annotated[str | None, typer.Option(metavar="DIR", help="For text, the model that ranks sentences.")] = None,
    device: options.Device = "auto",
    precision: Annotated[
        Precision, typer.Option(help="For a transformer table model. auto is fp32 on a CPU and 16 bits on a GPU.")
    ] = "auto",
    jobs: Annotated[
        int | None,
        typer.Option(
            "--jobs", "-j", metavar="N", min=1, max=256, help="Processes for many table records. Default: one a core."
        ),
    ] = None,
    reading: ReadOptions = ReadOptions(),
) -> None:
    """Check a statement, or a stream of records, and show why.

    \b
    Examples:
      factcheck verify medals.csv "Norway won the most gold medals."
      factcheck verify sales.csv "Takings peaked in June." --map takings=Revenue
      factcheck verify --input claims.jsonl --output verdicts.jsonl
    """
    from factcheck.cases import Cases
    from factcheck.verifier import Verifier, is_text

    records = records_input(input, source, statement)
    if records is None:
        require_statement(statement, "a SOURCE and then a STATEMENT")
    verifier, inputs = Verifier(model, device, ranker, precision), [source, model, ranker]
    table = None
    if source and is_text(source):
        if maps:
            raise FactcheckError(f"--map is for tables, and {source} is a source of text")
        job = text_job(verifier, source)
    elif ranker:
        raise FactcheckError("--ranker is for text: give an index or a MediaWiki site's URL as SOURCE")
    else:
        cases = Cases(source, caption=caption, reading=reading, meanings=options.parse_maps(maps), tolerance=tolerance)
        job, table = table_job(verifier, cases, jobs), cases.source

    if records is not None:
        verdicts = stream(job, records, output, inputs)
    else:
        record = job.one(statement)
        verdicts = {record["verdict"]}
        if as_json or output:
            print_json(record, output, inputs)
        else:
            from factcheck.cli.verdict_display import show_verdict

            show_verdict(record, table)
    if exit_status and verdicts - {"entailed"}:
        raise typer.Exit(Exit.REFUTED if "refuted" in verdicts else Exit.UNVERIFIABLE)


def table_job(verifier: "Verifier", cases: "Cases", jobs: int | None = None) -> Job:
    from factcheck.samoe.folder import read_config
    from factcheck.verifier import TABLE_BATCH, VERDICT_FIELDS

    verifier.table_checker()  # a broken model stops the run, where a broken record does not
    if verifier.model and read_config(Path(verifier.model)).family != "grounded":
        jobs = jobs or 1  # a transformer already uses every core, or the GPU, from one process
    return Job(partial(_against_tables, verifier, cases), VERDICT_FIELDS, TABLE_BATCH, jobs)


def text_job(verifier: "Verifier", source: str) -> Job:
    from factcheck.verifier import TEXT_BATCH, VERDICT_FIELDS

    verifier.text_checker(source)
    return Job(partial(_against_text, verifier, source), VERDICT_FIELDS, TEXT_BATCH)


def _against_tables(verifier: "Verifier", cases: "Cases", records: Sequence[Record]) -> Outcomes:
    return _as_fields(verifier.check([attempt(cases, record) for record in records]))


def _against_text(verifier: "Verifier", source: str, records: Sequence[Record]) -> Outcomes:
    return _as_fields(verifier.check_claims(source, [attempt(getattr, record, "statement") for record in records]))


def _as_fields(outcomes: Sequence["Outcome"]) -> Outcomes:
    from factcheck.verifier import verdict_fields

    return [outcome if isinstance(outcome, FactcheckError) else verdict_fields(outcome) for outcome in outcomes]
