"""Showing ranked sentences with their sources."""

from collections.abc import Sequence

from rich.console import RenderableType
from rich.table import Table as Grid
from rich.text import Text

from factcheck.records import Fields
from factcheck.terminal import plain


def passages_table(evidence: Sequence[Fields]) -> RenderableType:
    grid = Grid.grid(padding=(0, 1))
    grid.add_column(justify="right", no_wrap=True, style="dim")
    grid.add_column(overflow="fold")
    for rank, passage in enumerate(evidence, 1):
        source = plain(f"{passage['document']}, sentence {passage['sentence']}", "cyan")
        grid.add_row(str(rank), plain(passage["text"]))
        grid.add_row("", Text.assemble(source, (f"  score {passage['score']:.2f}", "dim")))
    return grid
