"""Excel and OpenDocument workbooks: a grid for each visible sheet."""

import io
import re
import warnings
import zipfile

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from factcheck.errors import FactcheckError
from factcheck.tables.grid import Grid, Row, cell_text
from factcheck.tables.limits import check_bytes, check_cells, check_shape
from factcheck.tables.options import ReadOptions
from factcheck.tables.words import CURRENCY_SIGNS

Units = list[dict[int, str]]  # for each row, the columns that are shown with a percent or currency sign

_STYLED_ROWS = 2_000  # later rows are taken to be formatted like the last of these
_LITERAL = re.compile(r'"[^"]*"|\\.')
_CURRENCY = re.compile(rf"(?<!\[)[{CURRENCY_SIGNS}]")


def read_workbook(data: bytes, options: ReadOptions) -> list[Grid]:
    try:
        units = _read_units(data) if data.startswith(b"PK") else {}
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        return [
            Grid(
                _rows(book.get_sheet_by_name(sheet.name, load_merged_cells=True), units.get(sheet.name, []), options),
                sheet.name,
                typed=True,
            )
            for sheet in book.sheets_metadata
            if sheet.typ == SheetTypeEnum.WorkSheet
            and (sheet.visible == SheetVisibleEnum.Visible or sheet.name == options.sheet)
        ]
    except (CalamineError, zipfile.BadZipFile) as error:
        raise FactcheckError(f"not a workbook that can be read ({error})") from None


def _read_units(data: bytes) -> dict[str, Units]:
    """Check the sizes, and read what calamine leaves out: a cell that shows 12% stores only 0.12."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        check_bytes(sum(member.file_size for member in archive.infolist()), "the workbook, unpacked,")
        if "xl/workbook.xml" not in archive.namelist():
            return {}
    import openpyxl

    units = {}
    try:
        with warnings.catch_warnings(action="ignore"):
            for sheet in openpyxl.load_workbook(io.BytesIO(data), read_only=True).worksheets:
                check_cells((sheet.max_row or 0) * (sheet.max_column or 0))  # formatting alone can widen a sheet
                sheet.reset_dimensions()
                units[sheet.title] = [
                    {place: _unit(cell.number_format) for place, cell in enumerate(row) if cell.value is not None}
                    for row in sheet.iter_rows(max_row=_STYLED_ROWS)
                ]
    except FactcheckError:
        raise
    except Exception as error:  # a damaged archive fails in the zip, XML or style code alike
        raise FactcheckError(f"not a workbook that can be read ({error})") from None
    return units


def _unit(number_format: str) -> str:
    if "%" in _LITERAL.sub("", number_format):
        return "%"
    return currency[0] if (currency := _CURRENCY.search(number_format)) else ""


def _rows(sheet: CalamineSheet, units: Units, options: ReadOptions) -> list[Row]:
    check_shape(sheet.height, sheet.width)
    rows: list[Row] = []
    shown: dict[int, str] = {}
    for place, values in enumerate(sheet.to_python(skip_empty_area=False)):
        row = [cell_text(value, options.decimal) for value in values]
        if place < len(units):
            shown |= units[place]
        for column, unit in shown.items():
            if unit and column < len(row) and type(value := values[column]) in (int, float):
                row[column] = cell_text(value * 100.0, options.decimal) + unit if unit == "%" else unit + row[column]  # type: ignore[operator]
        rows.append(row)
    for (top, left), (bottom, _) in sheet.merged_cell_ranges or ():
        for row in rows[top + 1 : bottom + 1]:
            row[left : left + 1] = rows[top][left : left + 1]
    return rows
