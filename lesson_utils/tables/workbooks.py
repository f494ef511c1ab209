"""From the bytes of an xlsx, xls or ods workbook to a grid."""

import io
import zipfile

import numpy as np
from python_calamine import CalamineError, CalamineWorkbook, CellError

from lesson_utils.tables.cells import as_text
from lesson_utils.tables.grid import NOT_A_TABLE, Grid, check_size
from lesson_utils.tables.numbers import is_number

ZIP, OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"  # the first bytes of a workbook


def read_workbook(data: bytes, sheet: str | int | None, top_rows: int) -> Grid:
    try:
        if data.startswith(ZIP):
            check_size(sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(data)).infolist()))
        return choose_sheet(CalamineWorkbook.from_filelike(io.BytesIO(data)), sheet, top_rows)
    except (CalamineError, zipfile.BadZipFile, NotImplementedError, OSError) as error:
        advice = "copy the table to a new xlsx or CSV file"
        raise ValueError(f"This file cannot be read as a workbook ({error}); {advice}.") from None


def choose_sheet(book: CalamineWorkbook, sheet: str | int | None, top_rows: int) -> Grid:
    names = book.sheet_names
    if sheet is not None:
        name = names[sheet - 1] if type(sheet) is int and 1 <= sheet <= len(names) else sheet
        if name not in names:
            raise ValueError(f"There is no sheet {sheet!r}; sheet= takes one of {names}.")
        names = [str(name)]
    grids = {name: grid for name in names if (grid := read_sheet(book, name, top_rows)).top}
    if not grids:
        raise ValueError("This sheet is empty." if sheet else "This workbook is empty.")
    counts = {name: sum(any(map(is_number, row)) for row in grids[name].top) for name in grids}
    tables = [name for name in grids if counts[name] >= min(2, max(counts.values()))]
    if not counts[tables[0]]:
        raise ValueError(NOT_A_TABLE)
    if len(tables) > 1:
        raise ValueError(f"The sheets {tables} hold tables; choose one, as in sheet={tables[0]!r}.")
    grid = grids.pop(tables[0])
    if grids:
        grid.notes.append(f"Left out sheets without a table of numbers: {', '.join(grids)}.")
    return grid


def read_sheet(book: CalamineWorkbook, name: str, top_rows: int) -> Grid:
    sheet = book.get_sheet_by_name(name, load_merged_cells=False)
    rows = sheet.to_python(preserve_errors=True)
    return Grid(
        top=[[as_text(plain(cell)) for cell in row] for row in rows[:top_rows]],
        read_columns=lambda start, *_: [
            np.array([plain(cell) for cell in column], dtype=object)
            for column in zip(*rows[start:], strict=True)
        ],
        lines=np.arange(len(rows)) + (sheet.start[0] + 1 if sheet.start else 1),
        widths=np.full(len(rows), sheet.width),
    )


def plain(cell: object) -> object:
    """A number stays a number; a date, a truth value or an error becomes text."""
    if isinstance(cell, CellError):
        return cell.value
    return cell if type(cell) in (int, float) else str(cell)
