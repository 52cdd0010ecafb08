"""`factcheck prune`"""

from factcheck.cli import budget, options
from factcheck.cli.job import Job, each
from factcheck.cli.pipeline import records_input, require_statement, respond
from factcheck.cli.reading import with_reading
from factcheck.records import Fields, Record
from factcheck.tables.options import ReadOptions
from factcheck.terminal import console, plain


@with_reading
def prune(
    table: options.TableFile = None,
    statement: options.Statement = None,
    max_tokens: budget.MaxTokens = budget.DEFAULT_MAX_TOKENS,
    model: budget.Model = None,
    backbone: budget.Backbone = None,
    input: options.Input = None,
    output: options.Output = None,
    as_json: options.Json = False,
    reading: ReadOptions = ReadOptions(),
) -> None:
    """Cut a table to a token budget, keeping what a statement is about.

    Without --model or --backbone, the count of tokens is an estimate.

    \b
    Examples:
      factcheck prune sales.csv "Harbour had 412 orders in January." --max-tokens 128
      factcheck prune --input claims.jsonl --backbone FacebookAI/roberta-base | factcheck serialize
    """
    from factcheck.cases import Cases
    from factcheck.tables.inline import to_inline

    if records_input(input, table, statement) is None:
        require_statement(statement, "a TABLE and then a STATEMENT")
    cases, tokens = Cases(table, reading=reading), budget.Budget(max_tokens, model, backbone)

    def answer(record: Record) -> Fields:
        pruned, cost = tokens.fit(cases(record))
        return {"table": to_inline(pruned), **cost}

    job = Job(each(answer))
    respond(job, _show, source=table, statement=statement, input=input, output=output, as_json=as_json, inputs=[model])


def _show(record: Fields) -> None:
    from factcheck.cli.layout import grid

    table, layout = record["table"], grid()
    layout.add_column("Row", justify="right", style="dim")
    for name in table["header"]:
        layout.add_column(plain(name), overflow="fold")
    for number, row in zip(table["row_numbers"], table["rows"], strict=True):
        layout.add_row(str(number), *map(plain, row))
    counted = "an estimate" if record["counted_by"] == "estimate" else f"counted by {record['counted_by']}"
    note = f"{record['tokens']:,} tokens ({counted}); {budget.describe_dropped(record['dropped'])}"
    console().print(layout, plain(note, "dim"))
