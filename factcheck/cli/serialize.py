"""`factcheck serialize`"""

from typing import Annotated

import typer

from factcheck.cli import budget, options
from factcheck.cli.job import Job, each
from factcheck.cli.pipeline import respond
from factcheck.cli.reading import with_reading
from factcheck.records import Fields, Record
from factcheck.tables.options import ReadOptions
from factcheck.terminal import print_warning, printable


@with_reading
def serialize(
    table: options.TableFile = None,
    statement: options.Statement = None,
    spaced: Annotated[
        bool, typer.Option("--spaced", help="Put a space before punctuation, as the authors' checkpoints saw it.")
    ] = False,
    max_tokens: budget.MaxTokens = budget.DEFAULT_MAX_TOKENS,
    model: budget.Model = None,
    backbone: budget.Backbone = None,
    input: options.Input = None,
    output: options.Output = None,
    as_json: options.Json = False,
    reading: ReadOptions = ReadOptions(),
) -> None:
    """Write a table as the text that a language model reads.

    With a statement, the table is pruned first, unless the record comes from `prune`.

    \b
    Examples:
      factcheck serialize medals.csv
      factcheck prune sales.csv "Harbour had 412 orders." --max-tokens 128 --json | factcheck serialize
    """
    from factcheck.cases import Cases
    from factcheck.tables.serialize import serialize as write

    cases, tokens = Cases(table, reading=reading), budget.Budget(max_tokens, model, backbone)

    def answer(record: Record) -> Fields:
        if not record.has_statement or "counted_by" in record.fields:
            return {"text": write(cases.table(record), spaced)}
        pruned, cost = tokens.fit(cases(record), spaced)
        return {"text": write(pruned, spaced), **cost}

    job = Job(each(answer))
    respond(job, _show, source=table, statement=statement, input=input, output=output, as_json=as_json, inputs=[model])


def _show(record: Fields) -> None:
    print(printable(record["text"]))
    if any(record.get("dropped", {}).values()):
        print_warning(f"{budget.describe_dropped(record['dropped'])}; to keep more, raise --max-tokens")
