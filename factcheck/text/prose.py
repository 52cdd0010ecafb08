"""Splitting plain text and Markdown into sentences."""

import re
import textwrap
from collections.abc import Iterable, Iterator
from functools import cache

import sentencex
from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

from factcheck.text.document import MAX_SENTENCE_LENGTH, tidy

_FRONT_MATTER = re.compile(r"\A---[ \t]*\n(\w[\w-]*:.*?)\n---[ \t]*(?:\n|\Z)", re.DOTALL)
_FRONT_TITLE = re.compile(r"^title:[ \t]*[\"']?(.*?)[\"']?$", re.MULTILINE)
_PARAGRAPH_BREAK = re.compile(r"\n[^\S\n]*\n|\n[ \t]*[-*•] ")


def split_text(text: str) -> tuple[str, ...]:
    """A single line break is taken for wrapping; a blank line or a bullet ends the sentence."""
    return split_paragraphs(_PARAGRAPH_BREAK.split(f"\n{text}"))


def split_paragraphs(paragraphs: Iterable[str]) -> tuple[str, ...]:
    sentences = (sentence.strip() for text in paragraphs for sentence in sentencex.segment("en", tidy(text)))
    return tuple(piece for sentence in sentences if sentence for piece in _pieces(sentence))


def split_markdown(text: str) -> tuple[str, tuple[str, ...]]:
    """The title, which may be empty, and the sentences. Headings and code are not sentences; table rows are."""
    titles = []
    if front := _FRONT_MATTER.match(text):
        titles, text = _FRONT_TITLE.findall(front[1]), text[front.end() :]
    paragraphs: list[str] = []
    for node in SyntaxTreeNode(_parser().parse(text)).walk():
        if node.type == "heading" and node.tag == "h1":
            titles.append(_words(node))
        elif node.type == "paragraph":
            paragraphs.append(_words(node))
        elif node.type == "table":
            paragraphs += _rows(node)
    return tidy(titles[0]) if titles else "", split_paragraphs(paragraphs)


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
