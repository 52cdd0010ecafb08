"""CSV in its dialects, TSV, and TabFact's files, which use # and no quotes."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from typing import Any

from factcheck.errors import FactcheckError
from factcheck.tables.grid import Grid, Row
from factcheck.tables.limits import MAX_CELL_LENGTH, MAX_ROWS, check_shape
from factcheck.tables.options import ReadOptions

_DELIMITERS = "\t;|,#"
_NAMED = {"tab": "\t", "\\t": "\t", "space": " "}
_DECLARED = re.compile(r'(?i)"?sep=(.)"?[\r\n]+')
_LARGE = 1_000_000  # characters, from which Arrow repays its import
_ENDS = 100  # lines at each end of a large file, where a title or notes may break the rectangle

csv.field_size_limit(max(csv.field_size_limit(), MAX_CELL_LENGTH))


def read_delimited(text: str, options: ReadOptions) -> Grid:
    delimiter = _NAMED.get(options.delimiter or "", options.delimiter)
    if delimiter is not None and (len(delimiter) != 1 or delimiter in '"\r\n'):
        raise FactcheckError("--delimiter must be one character, or `tab`")
    if declared := _DECLARED.match(text):
        text, delimiter = text[declared.end() :], delimiter or declared[1]
    delimiter = delimiter or _find_delimiter(text[:100_000])
    if len(text) > MAX_ROWS and '"' not in text:
        check_shape(text.count("\n") - _ENDS, 1)
    if len(text) > _LARGE and (grid := _read_large(text, delimiter, options)):
        return grid
    return Grid(_read_rows(text, delimiter), exact=delimiter == "#", delimiter=delimiter)


def _reader(text: str, delimiter: str, strict: bool = False) -> Any:
    quoting = csv.QUOTE_NONE if delimiter == "#" else csv.QUOTE_MINIMAL
    lines = io.StringIO(text, newline="")
    return csv.reader(lines, delimiter=delimiter, quoting=quoting, skipinitialspace=True, strict=strict)  # type: ignore[arg-type]


def _find_delimiter(start: str) -> str:
    """The one that cuts the most lines into the same number of cells, and then into the most cells."""

    def score(delimiter: str) -> tuple[int, int]:
        widths = Counter(len(row) for row in islice(_reader(start, delimiter), 50) if len(row) > 1)
        return max(((lines, width) for width, lines in widths.items()), default=(0, 0))

    present = [delimiter for delimiter in _DELIMITERS if delimiter in start]
    first_line = start.partition("\n")[0]
    present = [delimiter for delimiter in present if delimiter in first_line or delimiter not in "#|"]
    if len(present) == 1 and present[0] in first_line[1:]:
        return present[0]
    scores = {delimiter: score(delimiter) for delimiter in present}
    best = max(scores, key=scores.__getitem__, default=",")
    return best if best in first_line[1:] or scores.get(best, (0, 0))[0] * 2 > min(start.count("\n"), 50) else ","


def _read_rows(text: str, delimiter: str) -> list[Row]:
    try:
        return list(_reader(text, delimiter, strict=True))
    except csv.Error:
        return list(_read_loosely(text, delimiter))


def _read_loosely(text: str, delimiter: str) -> Iterator[Row]:
    """Forgive a stray quote within a line, but not one that swallows the lines after it."""
    lines = io.StringIO(text, newline="").readlines()
    reader, start = _reader(text, delimiter), 0
    try:
        for row in reader:
            if reader.line_num > start + 1:
                list(_reader("".join(lines[start : reader.line_num]), delimiter, strict=True))
            start = reader.line_num
            yield row
    except csv.Error:
        raise FactcheckError(
            f"line {start + 1} has a quote that is never closed, or a cell of over {MAX_CELL_LENGTH:,} characters"
        ) from None


def _read_large(text: str, delimiter: str, options: ReadOptions) -> Grid | None:
    """Arrow reads all but the two ends. None if the file is too irregular for that."""
    import pyarrow as pa
    from pyarrow import csv as arrow_csv

    quoted = delimiter != "#" and '"' in text
    if quoted and (text.count('"') % 2 or f'{delimiter} "' in text):
        return None
    start, end = 0, len(text)
    for _ in range(_ENDS + (options.skip_rows or 0)):
        start, end = text.find("\n", start) + 1, text.rfind("\n", 0, end - 1) + 1
        if not 0 < start < end:
            return None
    while quoted and text.count('"', 0, start) % 2 and start < min(end, _LARGE):
        start = text.find("\n", start) + 1
    while quoted and text.count('"', end) % 2 and end > max(start, len(text) - _LARGE):
        end = text.rfind("\n", 0, end - 1) + 1
    try:
        head, tail = (list(_reader(part, delimiter, strict=True)) for part in (text[:start], text[end:]))
        names = [str(place) for place in range(max(1, *map(len, head[-2:])))]
        middle = arrow_csv.read_csv(
            pa.py_buffer(text.encode())[len(text[:start].encode()) : -len(text[end:].encode())],
            arrow_csv.ReadOptions(column_names=names, block_size=4 << 20),
            arrow_csv.ParseOptions(delimiter=delimiter, quote_char=quoted and '"', newlines_in_values=quoted),
            arrow_csv.ConvertOptions(column_types=dict.fromkeys(names, pa.large_string())),
        )
    except (pa.ArrowInvalid, ValueError, csv.Error):
        return None
    return Grid(head + tail, exact=delimiter == "#", delimiter=delimiter, middle=middle, split=len(head))
