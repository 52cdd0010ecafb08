"""`factcheck retrieve`"""

from typing import Annotated

import typer

from factcheck.cli import options
from factcheck.cli.job import Job, each
from factcheck.cli.pipeline import records_input, require_statement, respond
from factcheck.errors import FactcheckError
from factcheck.records import Fields, Record
from factcheck.terminal import console


def retrieve(
    source: Annotated[
        str | None, typer.Argument(metavar="SOURCE", help="A folder made by `index`, or a MediaWiki site's URL.")
    ] = None,
    claim: Annotated[str | None, typer.Argument(metavar="CLAIM", help="One sentence, in quotes.")] = None,
    input: options.Input = None,
    output: options.Output = None,
    as_json: options.Json = False,
    ranker: Annotated[
        str | None,
        typer.Option(
            "--ranker", "--model", metavar="DIR", help="A ranker's folder, or its name on the Hugging Face Hub."
        ),
    ] = None,
    device: options.Device = "auto",
) -> None:
    """Show the five sentences that bear most on a claim.

    \b
    Examples:
      factcheck retrieve notes-index "The bridge opened in 1932."
      factcheck retrieve notes-index --input claims.jsonl --output evidence.jsonl
    """
    if records_input(input, source, claim) is None:
        require_statement(claim, "a SOURCE and then a CLAIM")
    if source is None:
        raise FactcheckError("give a SOURCE: a folder made by `factcheck index`, or a MediaWiki site's URL")
    from factcheck.text.checker import Retriever

    retriever = Retriever(source, ranker, device)

    def answer(record: Record) -> Fields:
        passages = retriever.retrieve(record.statement)
        return {"evidence": [vars(passage) | {"score": round(passage.score, 6)} for passage in passages]}

    job = Job(each(answer), batch_size=8)
    respond(job, _show, source=source, statement=claim, input=input, output=output, as_json=as_json, inputs=[ranker])


def _show(record: Fields) -> None:
    from factcheck.cli.passages import passages_table

    console().print(passages_table(record["evidence"]) if record["evidence"] else "No document matches the claim.")
