"""JSON: a list of records, JSON Lines, a header with rows, or a list for each column."""

import json
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from factcheck.errors import FactcheckError
from factcheck.tables.grid import Grid, cell_text
from factcheck.tables.limits import check_shape
from factcheck.tables.options import ReadOptions


def read_json(text: str, options: ReadOptions) -> Grid:
    decoder, values, place = json.JSONDecoder(), [], 0
    try:
        while (place := json.decoder.WHITESPACE.match(text, place).end()) < len(text):  # type: ignore[attr-defined]
            value, place = decoder.raw_decode(text, place)
            values.append(value)
        return read_records(values[0] if len(values) == 1 else values, options)
    except json.JSONDecodeError as error:
        raise FactcheckError(f"line {error.lineno} is not valid JSON: {error.msg}") from None
    except (RecursionError, ValueError):
        raise FactcheckError("JSON that is nested too deeply or holds an overlong number") from None


def read_records(value: Any, options: ReadOptions) -> Grid:
    rows = _rows(value)
    if any(len(row) > len(rows[0]) for row in rows):
        raise FactcheckError(f"a row has more cells than the header's {len(rows[0])}")
    return Grid([[cell_text(cell, options.decimal) for cell in row] for row in rows], exact=True, typed=True)


def _all(values: Any, kind: Any) -> bool:
    return isinstance(values, list | tuple) and all(isinstance(value, kind) for value in values)


def _rows(value: Any) -> Sequence[Sequence[Any]]:
    """The header and then the rows."""
    if _all(value, list | tuple):
        return value
    if _all(value, Mapping):
        records = [dict(_flatten(record)) for record in value]
        names = list({name: None for record in records for name in record})
        check_shape(len(records), len(names))
        return [names, *([record.get(name) for name in names] for record in records)]
    if not isinstance(value, Mapping):
        raise FactcheckError('not a table: expected a list of records, or {"header": [...], "rows": [[...]]}')
    if "header" in value or ("columns" in value and _all(value.get("data"), list)):
        header, rows = value.get("header", value.get("columns")), value.get("rows", value.get("data"))
        if not isinstance(header, list | tuple) or not _all(rows, list | tuple):
            raise FactcheckError("`header` must be a list, and `rows` a list of lists")
        return [header, *rows]
    lists = [part for part in value.values() if part and _all(part, Mapping)]
    if len(lists) == 1:
        return _rows(lists[0])
    parts = list(value.values())
    if _all(parts, list | tuple) and len(set(map(len, parts))) == 1:
        return [list(value), *zip(*parts, strict=True)]
    if parts and _all(parts, Mapping):
        if all(str(key).isdigit() for key in parts[0]) and "0" in map(str, parts[0]):  # as pandas writes by default
            return [list(value), *([part.get(key) for part in parts] for key in parts[0])]
        return _rows([{"": key, **part} for key, part in value.items()])
    if any(isinstance(part, list | tuple) for part in parts):
        raise FactcheckError('not one table: expected a list of records, or {"header": [...], "rows": [[...]]}')
    return _rows([value])


def _flatten(record: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for name, value in record.items():
        if isinstance(value, dict):
            yield from _flatten(value, f"{prefix}{name}.")
        else:
            yield f"{prefix}{name}", value
