"""Parquet files, and pandas, Polars and Arrow tables."""

from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from factcheck.errors import FactcheckError
from factcheck.tables.bulk import to_arrow
from factcheck.tables.grid import Grid, cell_text
from factcheck.tables.limits import check_bytes, check_shape


def read_parquet(data: bytes) -> Grid:
    from pyarrow.parquet import ParquetFile

    try:
        file = ParquetFile(pa.BufferReader(data))
        check_shape(file.metadata.num_rows, file.metadata.num_columns)
        groups = map(file.metadata.row_group, range(file.num_row_groups))
        check_bytes(sum(group.total_byte_size for group in groups), "the file, unpacked,")
        table = file.read()
        table.validate(full=True)
    except (pa.ArrowException, OSError, ValueError) as error:
        raise FactcheckError(f"not a Parquet file that can be read ({error})") from None
    names = ["" if name.startswith("__index_level_") else name for name in table.column_names]
    return _grid(names, table.columns)


def read_frame(frame: Any) -> Grid:
    if hasattr(frame, "to_frame"):  # a series
        frame = frame.to_frame()
    if not hasattr(frame, "iloc"):
        table = pa.table(frame)
        return _grid(table.column_names, table.columns)
    if any(frame.index.names) or frame.index.dtype.kind not in "iu":
        frame = frame.reset_index(allow_duplicates=True)
    names = [
        " ".join(filter(None, map(cell_text, name if isinstance(name, tuple) else [name]))) for name in frame.columns
    ]
    return _grid(names, [_from_pandas(series) for _, series in frame.items()])


def _from_pandas(series: Any) -> pa.Array:
    if series.dtype.kind in "biufmM":
        return pa.array(series)
    missing = series.isna().tolist()
    return to_arrow(["" if gone else cell_text(value) for value, gone in zip(series.tolist(), missing, strict=True)])


def _grid(names: list[str], columns: list[Any]) -> Grid:
    check_shape(len(columns[0]) if columns else 0, len(columns))
    middle = pa.table([_texts(column) for column in columns], [str(place) for place in range(len(columns))])
    return Grid([names], exact=True, typed=True, middle=middle, split=1)


def _texts(column: Any) -> Any:
    kind = column.type
    if pa.types.is_dictionary(kind):
        values = pa.large_string() if pa.types.is_string_view(kind.value_type) else kind.value_type
        return _texts(column.cast(pa.dictionary(kind.index_type, values)).cast(values))
    if pa.types.is_timestamp(kind):
        column = pc.local_timestamp(column)
        days = pc.floor_temporal(column, unit="day")
        if pc.all(pc.equal(days, column)).as_py():
            column = days.cast(pa.date32())
    elif pa.types.is_nested(kind) or pa.types.is_duration(kind) or "binary" in str(kind) or "extension" in str(kind):
        return to_arrow([cell_text(value) for value in column.to_pylist()])
    return pc.coalesce(column.cast(pa.large_string()), to_arrow([""])[0])
