"""A Markdown, HTML or plain text document as blocks of text that know their lines."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, field
from html.parser import HTMLParser
from typing import Literal

import sentencex
from markdown_it import MarkdownIt

Format = Literal["md", "html", "text"]

HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
_PROSE = ("p", "li", "blockquote")
_OTHER_BLOCKS = re.compile(
    "div|section|article|main|body|aside|header|figure|figcaption|[uod]l|d[td]|hr|details|summary"
)
_UNREAD = re.compile("script|style|template|noscript|title|nav|footer|svg|del|s|strike|button|select|textarea")
_VOID = re.compile("area|base|br|col|embed|hr|img|input|link|meta|source|track|wbr")
_FRONT_MATTER = re.compile(r"\A---[ \t]*\n\w[\w-]*:.*?\n---[ \t]*$", re.DOTALL | re.MULTILINE)
_FOOTNOTE = re.compile(r"\[\^[\w-]{1,30}\]:?|(?<=\S)\[\d{1,3}\]")
_BULLET = re.compile(r"\s*(?:[-*•]|\d{1,2}[.)])\s+")


@dataclass
class Block:
    tag: str  # a heading's, "p", "li", "blockquote", "pre" or "table"
    text: str = ""
    rows: list[list[str]] = field(default_factory=list)  # of a table
    _starts: list[int] = field(default_factory=list)
    _lines: list[int] = field(default_factory=list)

    def add(self, text: str, line: int) -> None:
        for number, piece in enumerate(text.split("\n"), line):
            piece = re.sub(r"\s+", " ", _FOOTNOTE.sub("", piece if number == line else f" {piece}"))
            self._starts.append(len(self.text))
            self._lines.append(number)
            self.text += piece.lstrip() if self.text[-1:] in ("", " ") else piece

    def sentences(self) -> Iterator[tuple[str, int]]:
        """Each sentence of a paragraph or list item, with the line on which it starts."""
        place = 0
        for sentence in map(str.strip, sentencex.segment("en", self.text) if self.tag in _PROSE else ()):
            if sentence:
                place = max(place, self.text.find(sentence, place))
                yield sentence, self._lines[bisect_right(self._starts, place) - 1]
                place += len(sentence)


def read_blocks(text: str, format: Format) -> list[Block]:
    text = re.sub(r"\r\n?", "\n", text)
    if format == "text":
        return _plain_blocks(text)
    reader = _Reader()
    reader.feed(_markdown_to_html(text) if format == "md" else text)
    reader.close()
    return [block for block in reader.blocks if block.text.strip() or block.rows]


def _plain_blocks(text: str) -> list[Block]:
    """A line break is wrapping. A blank line, a bullet or a short line before a capital ends a paragraph."""
    blocks, previous = [], ""
    lines = text.split("\n")
    short = min(max(map(len, lines)), 80) * 0.6
    for number, line in enumerate(lines, 1):
        bullet = _BULLET.match(line)
        if any(map(str.isalnum, line)):
            if bullet or not previous or (len(previous) < short and line[:1].isupper()):
                blocks.append(Block("li" if bullet else "p"))
            blocks[-1].add(f" {line[bullet.end() if bullet else 0 :]}", number)
        previous = line if any(map(str.isalnum, line)) else ""
    for block in blocks:
        if block.tag == "p" and block.text.strip()[-1:].isalnum() and len(block.text.split()) <= 4:
            block.tag = "h2"
    return blocks


def _markdown_to_html(text: str) -> str:
    """Each block says on which line of the source it starts."""
    parser = MarkdownIt().enable(["table", "strikethrough"])
    tokens = parser.parse(_FRONT_MATTER.sub(lambda match: "\n" * match[0].count("\n"), text))
    for token in tokens:
        token.hidden = False
        if token.map and token.type == "html_block":
            token.content = f'<div data-source-line="{token.map[0] + 1}"></div>{token.content}'
        elif token.map and token.nesting == 1:
            token.attrSet("data-source-line", token.map[0] + 1)
    return parser.renderer.render(tokens, parser.options, {})


class _Reader(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.blocks = [Block("p")]
        self._open: list[tuple[str, bool]] = []  # each open element, and whether its text goes unread
        self._shift = 0  # from a line of the HTML to that of the source

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        attributes = dict(attrs)
        if (line := attributes.get("data-source-line") or "").isdecimal():
            self._shift = int(line[:9]) - self.getpos()[0]
        hidden = "hidden" in attributes or "display:none" in (attributes.get("style") or "").replace(" ", "")
        after_word = tag == "sup" and not re.search(r"\b[ck]?m$|\d$", self.blocks[-1].text[-4:])
        if not _VOID.fullmatch(tag):
            self._open.append((tag, self._unread or hidden or after_word or bool(_UNREAD.fullmatch(tag))))
        if tag == "br":
            self.handle_data(" ")
        elif not self._inside("table") or tag == "table":
            self._break_at(tag)
        elif tag == "tr":
            self.blocks[-1].rows.append([])
        elif tag in ("td", "th") and self.blocks[-1].rows:
            self.blocks[-1].rows[-1].append("")

    def handle_endtag(self, tag: str) -> None:
        if self._inside(tag):
            while self._open.pop()[0] != tag:
                pass
            if not self._inside("table"):
                self._break_at(tag)

    def handle_data(self, data: str) -> None:
        block = self.blocks[-1]
        if self._unread:
            return
        if block.tag == "table":
            if block.rows and block.rows[-1]:
                block.rows[-1][-1] += data
        elif block.tag == "pre":
            block.text += data
        else:
            raised = bool(self._open) and self._open[-1][0] == "sup" and data.isdigit() and block.text[-1:].isdigit()
            block.add("" if raised else data, self.getpos()[0] + self._shift)

    @property
    def _unread(self) -> bool:
        return bool(self._open) and self._open[-1][1]

    def _inside(self, tag: str) -> bool:
        return any(name == tag for name, _ in reversed(self._open[-200:]))

    def _break_at(self, tag: str) -> None:
        if _OTHER_BLOCKS.fullmatch(tag) or tag in (*HEADINGS, *_PROSE, "pre", "table"):
            kinds = (
                name for name, _ in reversed(self._open[-200:]) if name in (*HEADINGS, *_PROSE[1:], "pre", "table")
            )
            self.blocks.append(Block(next(kinds, "p")))
