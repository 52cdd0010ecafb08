"""Reading a document and its tables."""

import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from factcheck.audit.document import Block, Format, read_blocks
from factcheck.audit.sources import Source
from factcheck.errors import FactcheckError
from factcheck.tables.formats import decode
from factcheck.tables.options import ReadOptions
from factcheck.tables.read import STDIN, naming, read_bytes, read_tables

MAX_DOCUMENT_BYTES = 5_000_000

_FORMATS: dict[str, Format] = {".html": "html", ".htm": "html", ".xhtml": "html", ".txt": "text", ".text": "text"}
_NOT_DOCUMENTS = (
    ".csv",
    ".tsv",
    ".xlsx",
    ".xls",
    ".parquet",
    ".json",
    ".jsonl",
    ".docx",
    ".doc",
    ".pdf",
    ".odt",
    ".rtf",
)
_PAGE = re.compile(r"(?i)\s*<(?:!doctype|html)")


def read_inputs(document: str, tables: Sequence[str], reading: ReadOptions) -> tuple[list[Block], list[Source]]:
    """The document's blocks, and every table: those of the data files, then the document's own."""
    if [document, *tables].count(STDIN) > 1:
        raise FactcheckError("standard input can hold only one file")
    suffix = Path(document).suffix.lower()
    with naming(document):
        if suffix in _NOT_DOCUMENTS:
            raise FactcheckError("the first argument must be a document in Markdown, HTML or plain text")
        data = read_bytes(document, MAX_DOCUMENT_BYTES)
        text, _ = decode(data)
    format = "html" if _PAGE.match(text) else _FORMATS.get(suffix, "md")
    blocks = read_blocks(text, format)
    sources = []
    for path in dict.fromkeys(tables):
        if not (found := read_tables(path, reading)):
            raise FactcheckError(f"{path}: the file holds no table with rows of data")
        sources += [Source(path, table) for table in found]
    if any(block.rows for block in blocks):
        own = ReadOptions(format=format, decimal=reading.decimal, date_order=reading.date_order)
        sources += [Source(document, replace(table, caption=table.name)) for table in read_tables(document, own, data)]
    if not sources:
        raise FactcheckError(f"{document} holds no table; name the data files after it")
    return blocks, sources
