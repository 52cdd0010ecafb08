"""`factcheck convert` for claims about text."""

from collections.abc import Iterable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from factcheck.cli import options
from factcheck.cli.pipeline import open_output
from factcheck.errors import FactcheckError
from factcheck.files import Inputs
from factcheck.records import Fields, to_line, write_records

if TYPE_CHECKING:
    from factcheck.text.datasets import Pool

File = Annotated[str, Argument(metavar="FILE", help="JSON Lines, or - for standard input.")]
_CORPUS = Option("--corpus", metavar="FILE", help="Write the sentences that come with the claims here, for `index`.")


def fever(
    file: File,
    output: options.Output = None,
    corpus: Annotated[Path | None, _CORPUS] = None,
    predictions: Annotated[
        Path | None, Option(metavar="FILE", help="A submission to join to the claims, for `analyze` to score.")
    ] = None,
) -> None:
    """Write FEVER's claims as records.

    \b
    Example:
      factcheck convert fever shared_task_dev.jsonl --output dev.jsonl
    """
    from factcheck.text.datasets import Pool, converted, from_fever, with_predictions

    pool = Pool()
    records = converted(file, partial(from_fever, pool), "a FEVER claim")
    _write(
        with_predictions(records, predictions) if predictions else records, output, [file, predictions], pool, corpus
    )


def scifact(file: File, output: options.Output = None) -> None:
    """Write SciFact's claims as records.

    \b
    Example:
      factcheck convert scifact claims_dev.jsonl --output dev.jsonl
    """
    from factcheck.text.datasets import converted, from_scifact

    _write(converted(file, from_scifact, "a SciFact claim"), output, [file])


def fm2(file: File, corpus: Annotated[Path, _CORPUS], output: options.Output = None) -> None:
    """Write FoolMeTwice's claims as records, and their sentences as a corpus.

    \b
    Example:
      factcheck convert fm2 dev.jsonl --output claims.jsonl --corpus pages.jsonl
    """
    from factcheck.text.datasets import Pool, converted, from_fm2

    pool = Pool()
    _write(converted(file, partial(from_fm2, pool), "a FoolMeTwice claim"), output, [file], pool, corpus)


def kgat(file: File, corpus: Annotated[Path, _CORPUS], output: options.Output = None) -> None:
    """Write claims whose evidence is [page, id, text, flag] as records and a corpus.

    \b
    Example:
      factcheck convert kgat all_train.json --output claims.jsonl --corpus pages.jsonl
    """
    from factcheck.text.datasets import Pool, converted, from_kgat

    pool = Pool()
    records = converted(file, partial(from_kgat, pool), "a claim with [page, id, text, flag] evidence")
    _write(records, output, [file], pool, corpus)


def submission(file: File, output: options.Output = None) -> None:
    """Write `verify`'s output in FEVER's submission format.

    \b
    Example:
      factcheck convert submission verdicts.jsonl --output predictions.jsonl
    """
    from factcheck.text.datasets import converted, to_submission

    _write(converted(file, to_submission, "a record with an `id` and a verdict"), output, [file])


def _write(
    records: Iterable[Fields],
    output: Path | None,
    inputs: Inputs,
    pool: "Pool | None" = None,
    corpus: Path | None = None,
) -> None:
    if output and corpus and output.resolve() == corpus.resolve():
        raise FactcheckError("--output and --corpus must be different files")
    with open_output(output, inputs) as file:
        for record in records:
            if pool and not corpus:
                raise FactcheckError("these claims give their gold sentences as text, without pages; add --corpus FILE")
            file.write(to_line(record).encode())
        if corpus and not pool:
            raise FactcheckError("these claims bring no sentences of their own; leave out --corpus and index the pages")
        if corpus and pool:
            write_records(corpus, pool.documents(), inputs)
