"""Splitting plain text and Markdown into sentences."""

import re
import textwrap
from collections.abc import Iterable, Iterator
from functools import cache
from typing import NamedTuple

import sentencex
from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

from factcheck.text.document import tidy

MAX_SENTENCE_LENGTH = 1_000
MAX_SECTION_LENGTH = 120

_FRONT_MATTER = re.compile(r"\A---[ \t]*\n(\w[\w-]*:.*?)\n---[ \t]*(?:\n|\Z)", re.DOTALL)
_FRONT_TITLE = re.compile(r"^title:[ \t]*[\"']?(.*?)[\"']?$", re.MULTILINE)
_PARAGRAPH_BREAK = re.compile(r"\n[^\S\n]*\n|\n[ \t]*[-*•] ")


class Heading(NamedTuple):
    level: int
    text: str


def split_text(text: str) -> tuple[str, ...]:
    """A single line break is taken for wrapping; a blank line or a bullet ends the sentence."""
    return split_paragraphs(_PARAGRAPH_BREAK.split(f"\n{text}"))


def split_paragraphs(paragraphs: Iterable[str | Heading]) -> tuple[str, ...]:
    """As `Document.texts`: a sentence under headings follows their names, since they may be its only subject."""
    texts: list[str] = []
    above: list[Heading] = []
    for paragraph in paragraphs:
        if isinstance(paragraph, Heading):
            above = [*(heading for heading in above if heading.level < paragraph.level), paragraph]
            continue
        section = tidy(", ".join(heading.text for heading in above))[-MAX_SECTION_LENGTH:]
        for sentence in filter(None, map(str.strip, sentencex.segment("en", tidy(paragraph)))):
            texts += (f"{section}\t{piece}" if section else piece for piece in _pieces(sentence))
    return tuple(texts)


def split_markdown(text: str) -> tuple[str, tuple[str, ...]]:
    """The title, which may be empty, and the sentences. Table rows are sentences; code and HTML blocks are not."""
    title = ""
    if front := _FRONT_MATTER.match(text):
        title, text = "".join(_FRONT_TITLE.findall(front[1])[:1]), text[front.end() :]
    blocks: list[str | Heading] = []
    for node in SyntaxTreeNode(_parser().parse(text)).walk():
        if node.type == "heading":
            blocks.append(Heading(int(node.tag[1]), _words(node)))
        elif node.type == "paragraph":
            blocks.append(_words(node))
        elif node.type == "table":
            blocks += _rows(node)
    tops = [block for block in blocks if isinstance(block, Heading) and block.level == 1]
    if len(tops) == 1:
        title = title or tops[0].text
        blocks.remove(tops[0])
    return tidy(title), split_paragraphs(blocks)


def _pieces(sentence: str) -> list[str]:
    """Text without full stops is cut up, or a model would read only its beginning."""
    return [sentence] if len(sentence) <= MAX_SENTENCE_LENGTH else textwrap.wrap(sentence, MAX_SENTENCE_LENGTH // 2)


@cache
def _parser() -> MarkdownIt:
    return MarkdownIt("commonmark").enable(["table", "strikethrough"])


def _words(node: SyntaxTreeNode) -> str:
    if node.type in ("text", "code_inline"):
        return node.content
    if node.type in ("softbreak", "hardbreak", "html_inline", "image", "s"):  # struck-out text is withdrawn
        return " "
    return "".join(map(_words, node.children))


def _rows(table: SyntaxTreeNode) -> Iterator[str]:
    header, *rows = ([_words(cell) for cell in row.children] for part in table.children for row in part.children)
    for row in rows:
        yield "; ".join(f"{name}: {cell}" if name else cell for name, cell in zip(header, row, strict=True) if cell)
