"""The tables in HTML and Markdown."""

import re

from lxml import etree, html

from factcheck.errors import FactcheckError
from factcheck.tables.grid import Grid, Row, clean
from factcheck.tables.limits import MAX_COLUMNS, check_shape

_HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
_HIDDEN = re.compile(r"display\s*:\s*none")


def read_markdown(text: str) -> list[Grid]:
    from markdown_it import MarkdownIt

    return read_html(MarkdownIt().enable("table").render(text))


def read_html(text: str) -> list[Grid]:
    grids, heading = [], ""
    for element in parse_html(text).iter("table", *_HEADINGS):
        if element.tag != "table":
            heading = element.text_content()
        elif element.find(".//table") is None:
            caption = element.find("caption")
            grids.append(Grid(_rows(element), clean(heading if caption is None else caption.text_content())))
    return grids


def parse_html(text: str) -> html.HtmlElement:
    """The page less what a reader does not see. A raised footnote mark is bracketed, so it joins no number."""
    parser = html.HTMLParser(encoding="utf-8", huge_tree=True)
    try:
        page = html.document_fromstring(text.encode(errors="ignore"), parser)
    except etree.ParserError:
        raise FactcheckError("the file is empty") from None
    for element in list(page.iterdescendants(etree.Element)):
        hidden = element.get("hidden") is not None or _HIDDEN.search(element.get("style", ""))
        if hidden or element.tag in ("script", "style", "template", "noscript"):
            element.clear(keep_tail=True)
        elif element.tag == "sup" and (mark := element.text_content().strip("[] ")).isdigit():
            before = element.getparent().text if element.getprevious() is None else element.getprevious().tail
            element.clear(keep_tail=True)
            element.text = mark if re.search(r"\b[ck]?m$", before or "") else f"[{mark}]"
        elif element.tag in ("br", "p", "div", "li"):
            element.tail = " " + (element.tail or "")
    return page


def _rows(table: html.HtmlElement) -> list[Row]:
    rows: list[Row] = []
    reaching: dict[int, tuple[str, int]] = {}  # a column's text from a row above, and the row before which it ends
    for place, line in enumerate(table.xpath("thead/tr") + table.xpath("tr|tbody/tr") + table.xpath("tfoot/tr")):
        row = {column: text for column, (text, end) in reaching.items() if end > place}
        column = 0
        for cell in line.iterchildren("td", "th"):
            while column in row:
                column += 1
            for offset in range(min(_span(cell, "colspan"), MAX_COLUMNS)):
                row[column + offset] = "" if offset else cell.text_content()
                reaching[column + offset] = row[column + offset], place + _span(cell, "rowspan")
            check_shape(place, len(row))
        rows.append([row.get(column, "") for column in range(max(row, default=-1) + 1)])
    return rows


def _span(cell: html.HtmlElement, name: str) -> int:
    span = cell.get(name, "").strip()
    return max(int(span), 1) if span.isdecimal() and len(span) < 9 else 1
