"""The display of one verdict."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from rich.cells import cell_len
from rich.console import Group, RenderableType
from rich.table import Column as Heading
from rich.table import Table as Grid
from rich.text import Text

from factcheck.cli.layout import INDENT, grid, titled
from factcheck.records import Fields
from factcheck.terminal import console, plain, printable

if TYPE_CHECKING:
    from factcheck.tables.table import Column, Table

MAX_WIDTH = 110
MAX_ROWS = 8
MAX_CELL_WIDTH = 32
BAR_WIDTH = 16
ARROW, BAR = ("->", "=") if console().options.ascii_only else ("→", "━")
COLOURS = {"entailed": "green", "refuted": "red", "unverifiable": "yellow"}


def show_verdict(record: Fields, table: "Table | None") -> None:
    width = min(console().width, MAX_WIDTH)
    console().print(render_verdict(record, table, width, styled=console().is_terminal), width=width)


def render_verdict(record: Fields, table: "Table | None", width: int, styled: bool = True) -> RenderableType:
    """`record` is as `verify --json` prints it. Where styles will not show, deciding cells stand in brackets."""
    sections = _sections(record, table, width - INDENT, styled)
    return Group(_headline(record), *(titled(title, body) for title, body in sections))


def _sections(record: Fields, table: "Table | None", width: int, styled: bool) -> Iterator[tuple[str, RenderableType]]:
    yield "Why", _clauses(record["clauses"]) if "clauses" in record else plain(record["explanation"])
    if record["evidence"] and table is None:
        from factcheck.cli.passages import passages_table

        yield "Evidence", passages_table(record["evidence"])
    elif record["evidence"] and table is not None:
        yield "Evidence", _rows(record["evidence"], table, width, COLOURS[record["verdict"]] if styled else None)
    if "mapped" in record or "ignored" in record:
        yield "Words", _words(record)
    if "experts" in record:
        yield "Experts", _experts(record, width)


def _percent(share: float) -> str:
    """Never 0% or 100%: a model is not certain."""
    return ">99%" if share >= 0.995 else "<1%" if share <= 0.005 else f"{share:.0%}"


def _headline(record: Fields) -> RenderableType:
    verdict, colour = record["verdict"], COLOURS[record["verdict"]]
    confidence = record["probability"] if verdict == "entailed" else 1 - record["probability"]
    note = record.get("reason", "") if verdict == "unverifiable" else f"{_percent(confidence)} confident"
    badge = Text(f" {verdict.upper()} ", f"bold reverse {colour}")
    line = Grid.grid(Heading(no_wrap=True), Heading(overflow="fold"), padding=(0, 1))
    line.add_row(Text.assemble(badge), plain(note, colour))
    return Group(plain(record["statement"], "italic"), line)


def _clauses(clauses: Sequence[Fields]) -> RenderableType:
    layout = Grid.grid(padding=(0, 1))
    layout.add_column(no_wrap=True)
    layout.add_column(overflow="fold")
    for clause in clauses:
        layout.add_row(
            Text("true", "green") if clause["holds"] else Text("false", "red"), plain(clause["text"], "italic")
        )
        layout.add_row("", plain(clause["explanation"]))
    return layout


def _rows(evidence: Sequence[Fields], table: "Table", width: int, colour: str | None) -> RenderableType:
    """The deciding rows in the order given, with their deciding cells marked."""
    marked = {(cell["row"], cell["column"]) for cell in evidence}
    numbers = list(dict.fromkeys(cell["row"] for cell in evidence))
    places = {number: int((table.row_numbers == number).argmax()) for number in numbers[:MAX_ROWS]}

    def cell(column: "Column", number: int) -> Text:
        text = plain(column.text(places[number]))
        text.truncate(MAX_CELL_WIDTH, overflow="ellipsis")
        if (number, column.name) not in marked:
            return text
        if colour is None:
            return Text.assemble("[", text, "]")
        text.stylize(f"bold underline {colour}")
        return text

    def width_of(column: "Column") -> int:
        header = min(cell_len(printable(column.name)), MAX_CELL_WIDTH)
        return 2 + max(header, *(cell(column, number).cell_len for number in places))

    deciding = {name for _, name in marked}
    label = next((column for column in table.columns if column.kind == "text"), None)
    room = width - max(len("Row"), len(str(max(places))))
    kept: set[Column] = set()
    for column in sorted(table.columns, key=lambda column: (column.name not in deciding, column is not label)):
        if width_of(column) <= room or (column.name in deciding and len(kept) < 2):
            kept.add(column)
            room -= width_of(column)
    columns = [column for column in table.columns if column in kept]

    layout = grid()
    layout.add_column("Row", justify="right", style="dim", no_wrap=True)
    for column in columns:
        justify = "left" if column.kind in ("text", "date", "boolean") else "right"
        layout.add_column(plain(column.name), justify=justify, overflow="fold", max_width=MAX_CELL_WIDTH + 2)  # type: ignore[arg-type]
    for number in places:
        layout.add_row(str(number), *(cell(column, number) for column in columns))
    if len(places) == len(table) and len(columns) == len(table.columns):
        return layout
    note = f"{len(places)} of {len(table):,} rows"
    if len(columns) < len(table.columns):
        note += f", {len(columns)} of {len(table.columns):,} columns"
    if len(numbers) > len(places):
        note += "; --json lists more"
    return Group(layout, Text(note, "dim"))


def _words(record: Fields) -> RenderableType:
    layout = Grid.grid(padding=(0, 1))
    for overflow in ("fold", "crop", "fold"):
        layout.add_column(overflow=overflow)  # type: ignore[arg-type]
    for mapped in record.get("mapped", ()):
        layout.add_row(plain(mapped["words"], "italic"), Text(ARROW, "dim"), plain(mapped["meaning"]))
    lines: list[RenderableType] = [layout] if layout.rows else []
    if "ignored" in record:
        lines.append(Text.assemble(("Ignored: ", "yellow"), plain(", ".join(record["ignored"]), "italic")))
    if "ignored" in record or record["verdict"] == "unverifiable":
        lines.append(Text('To correct: --map "words=Column or cell"', "dim"))
    return Group(*lines)


def _experts(record: Fields, width: int) -> RenderableType:
    experts, leaning = record["experts"], record["probability"] >= 0.5
    bar_width = min(BAR_WIDTH, width - 30 - max(6, *(cell_len(expert["name"]) for expert in experts)))
    layout = grid()
    layout.add_column("Expert", overflow="fold")
    layout.add_column("Vote")
    layout.add_column("P(true)", justify="right")
    layout.add_column("Weight", justify="right")
    for expert in experts:
        vote = "entailed" if expert["probability"] >= 0.5 else "refuted"
        bar = [Text(BAR * round(expert["weight"] * bar_width), "cyan")] if bar_width >= 5 else []
        style = "dim" if record["verdict"] == "unverifiable" else COLOURS[vote]
        layout.add_row(
            plain(expert["name"]), Text(vote, style), _percent(expert["probability"]), f"{expert['weight']:.0%}", *bar
        )
    agreeing = [expert["weight"] for expert in experts if (expert["probability"] >= 0.5) == leaning]
    if record["verdict"] == "unverifiable":
        note = (
            f"{len(agreeing)} of {len(experts)} lean to {'entailed' if leaning else 'refuted'}, which is only a guess"
        )
    else:
        note = f"{len(agreeing)} of {len(experts)} agree, with {sum(agreeing):.0%} of the weight"
    return Group(layout, Text(note, "dim"))
