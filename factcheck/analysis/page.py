"""A report as one self-contained HTML page."""

from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from factcheck.analysis import plots
from factcheck.analysis.report import Report
from factcheck.analysis.sections import Section, headline, sections, written
from factcheck.terminal import printable


def render_page(report: Report, name: str) -> str:
    environment = Environment(
        loader=FileSystemLoader(Path(__file__).parent),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {"written": lambda value: printable(written(value)), "shade": _shade}
    template = environment.get_template("page.html")
    return template.render(name=name, headline=headline(report), sections=sections(report), frame=plots)


def _shade(value: float, section: Section) -> float:
    """Where a value stands among its section's shares, from 0 to 1."""
    shares = [cell for row in section.rows for cell in row if isinstance(cell, float)]
    return round((value - min(shares)) / ((max(shares) - min(shares)) or 1), 2)
