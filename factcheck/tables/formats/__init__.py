"""A file's bytes to grids, one module a family of formats. Each library is imported only when its format is met."""

import re
from dataclasses import replace

from factcheck.errors import FactcheckError
from factcheck.tables.grid import Grid
from factcheck.tables.options import ReadOptions

_FAMILIES = {
    "csv": "csv tsv tab psv",
    "xlsx": "xlsx xlsm xlsb xls ods",
    "parquet": "parquet pq",
    "json": "json jsonl ndjson",
    "html": "html htm xhtml",
    "md": "md markdown",
}
_FAMILY_OF = {extension: family for family, extensions in _FAMILIES.items() for extension in extensions.split()}
_SIGNATURES = {b"PK\x03\x04": "xlsx", b"\xd0\xcf\x11\xe0": "xlsx", b"PAR1": "parquet"}
_OPENINGS = {
    "json": re.compile(r'\A\s*(?:\[\s*[\[{]|\{\s*")'),
    "html": re.compile(r"(?i)\A\s*<(?:!doctype|\?xml|html|head|body|table|div|meta|!--)"),
    "md": re.compile(r"(?m)^[ |]*:?-+:? *\|[-:| ]+\r?$"),
}
_ANY_BYTES = "iso8859_1"  # decodes whatever it is given, so reaching it means that nothing else did
_CONTROL = re.compile("[\x00-\x08\x0e-\x1a]")


def read_grids(data: bytes, extension: str, options: ReadOptions) -> tuple[str, list[Grid]]:
    """The format's family, and the grids in the file."""
    extension = (options.format or extension).lstrip(".").lower()
    if options.format and extension not in _FAMILY_OF:
        raise FactcheckError(f"--format must be one of {', '.join(_FAMILY_OF)}")
    family = _SIGNATURES.get(data[:4]) or _FAMILY_OF.get(extension)
    if data[:4] not in _SIGNATURES and family in ("xlsx", "parquet"):
        if extension != "xls":  # many programs export web pages and tab-separated text under this name
            raise FactcheckError(f"not a valid .{extension} file; if it is in another format, give --format")
        family = None
    if family == "xlsx":
        from factcheck.tables.formats.workbook import read_workbook

        return family, read_workbook(data, options)
    if family == "parquet":
        from factcheck.tables.formats.frames import read_parquet

        return family, [read_parquet(data)]
    text, encoding = decode(data, options.encoding)
    family = family or next((name for name, opening in _OPENINGS.items() if opening.search(text[:10_000])), "csv")
    return family, [replace(grid, encoding=encoding) for grid in _read_text(text, family, options)]


def decode(data: bytes, encoding: str | None = None) -> tuple[str, str]:
    """The text and its encoding: the one given, that of a byte-order mark, UTF-8, or Excel's Windows-1252."""
    from bs4.dammit import UnicodeDammit

    try:
        if encoding or not data:
            text = data.decode(encoding := encoding or "utf-8")
        else:
            decoded = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252", _ANY_BYTES])
            text, encoding = decoded.unicode_markup or "", decoded.original_encoding or "utf-8"
    except (LookupError, UnicodeError):
        raise FactcheckError(f"cannot be read as {encoding}; check --encoding") from None
    if encoding == _ANY_BYTES or len(_CONTROL.findall(text[:2_000])) > 1 + len(text[:2_000]) // 50:
        raise FactcheckError("a binary file, or text in an unknown encoding; if it is text, give --encoding")
    if not text or text.isspace():
        raise FactcheckError("the file is empty")
    return text.removeprefix("\ufeff"), encoding


def _read_text(text: str, family: str, options: ReadOptions) -> list[Grid]:
    if family == "json":
        from factcheck.tables.formats.records import read_json

        return [read_json(text, options)]
    if family in ("html", "md"):
        from factcheck.tables.formats.markup import read_html, read_markdown

        return read_html(text) if family == "html" else read_markdown(text)
    from factcheck.tables.formats.delimited import read_delimited

    return [read_delimited(text, options)]
