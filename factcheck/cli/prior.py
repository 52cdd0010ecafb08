"""factcheck prior"""

from dataclasses import asdict
from typing import Annotated

from typer import Option

from factcheck.cli import options
from factcheck.cli.job import Job, each
from factcheck.cli.pipeline import respond
from factcheck.cli.reading import with_reading
from factcheck.records import Fields, Record
from factcheck.tables.options import ReadOptions
from factcheck.terminal import console, plain

BAR = 16


@with_reading
def prior(
    statement: options.Statement = None,
    table: Annotated[
        str | None, Option("--table", metavar="TABLE", help="The statement's table, whose own words fire nothing.")
    ] = None,
    triggers: Annotated[
        str, Option(metavar="FILE", help="A trigger pool: a YAML file, or tabfact, finance or single.")
    ] = "tabfact",
    input: options.Input = None,
    output: options.Output = None,
    as_json: options.Json = False,
    reading: ReadOptions = ReadOptions(),
) -> None:
    """Show which triggers a statement fires, and the prior over reasoning types that follows.

    A pool acts through training, where the prior guides the manager: editing one changes no verdict until you run
    `factcheck train --triggers FILE`.

    \b
    Examples:
      factcheck prior "Only 2 teams scored more than Norway."
      factcheck prior "Revenue grew by 12%." --triggers finance
    """
    from factcheck.cases import Cases
    from factcheck.samoe.pool import load_pool, pool_path
    from factcheck.samoe.prior import assess, words_of

    pool, cases = load_pool(triggers), Cases(table, reading=reading)

    def answer(record: Record) -> Fields:
        words = frozenset() if table is None and record.table is None else words_of(cases.table(record))
        found = assess(pool, record.statement, words)
        return {"prior": found.probabilities, "triggers": [asdict(fired) for fired in found.fired]}

    inputs = [table, pool_path(triggers)]
    respond(
        Job(each(answer)),
        _show,
        source=None,
        statement=statement,
        input=input,
        output=output,
        as_json=as_json,
        inputs=inputs,
    )


def _show(fields: Fields) -> None:
    from rich.console import Group

    from factcheck.cli.layout import grid, titled

    shown, top = grid(), max(fields["prior"].values())
    for header in ("Reasoning type", "Prior", "", "Triggers that fired"):
        shown.add_column(header, justify="right" if header == "Prior" else "left")
    for name, probability in fields["prior"].items():
        fired = [trigger for trigger in fields["triggers"] if trigger["type"] == name]
        lines = [plain(f'{one["weight"]:+g} "{one["words"]}" matches {one["trigger"]}') for one in fired]
        bar = plain("━" * round(probability * BAR), "cyan")
        shown.add_row(plain(name), f"{probability:.1%}", bar, Group(*lines), style="bold" * (probability == top))
    console().print(plain(fields["statement"], "italic"), titled("Prior", shown))
