"""The display of an analysis."""

from rich.console import Group, RenderableType
from rich.text import Text

from factcheck.analysis.report import Report
from factcheck.analysis.sections import Section, headline, sections, written
from factcheck.cli.layout import grid, titled
from factcheck.terminal import console, plain


def show_report(report: Report) -> None:
    console().print(plain(headline(report)))
    for section in sections(report):
        body = _entries(section) if section.prose else _table(section)
        console().print(titled(section.title, Group(plain(section.note, "dim"), body) if section.note else body))


def _table(section: Section) -> RenderableType:
    table = grid()
    for place, title in enumerate(section.header):
        table.add_column(plain(title), justify="right" if section.is_numeric(place) else "left", overflow="fold")
    for row in section.rows:
        table.add_row(*(plain(written(value)) for value in row))
    return table


def _entries(section: Section) -> RenderableType:
    """Each row as its two sentences, with the other cells beneath them by name."""
    lines = []
    for first, second, *others in section.rows:
        named = zip(section.header[2:], others, strict=True)
        details = [Text.assemble((f"{title}: ", "dim"), plain(written(value))) for title, value in named]
        lines += [Text(), plain(first, "italic"), plain(second), Text("  ").join(details)]
    return Group(*lines[1:])
