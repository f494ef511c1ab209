"""The two ways in: check the options, open the file and hand it to its reader."""

import os
import warnings
from pathlib import Path

import pandas as pd

from lesson_utils.tables.grid import TOP_ROWS, Grid, check_size
from lesson_utils.tables.table import build_table
from lesson_utils.tables.text_files import decode, read_text
from lesson_utils.tables.workbooks import OLD_EXCEL, ZIP, read_workbook


def read_table(
    path: str | Path,
    *,
    decimal: str | None = None,
    header: int | None = None,
    encoding: str | None = None,
    sheet: str | int | None = None,
) -> pd.DataFrame:
    """Read a CSV, text, xlsx, xls or ods file, with number columns as numbers.

    What is left out is reported in one warning and in `table.attrs["notes"]`. What is ambiguous
    raises a ValueError that names the option to set:

    decimal: "." or ",".
    header: the number of the line that holds the names, from 1, or False if there is none.
    encoding: of a text file, such as "cp1250".
    sheet: of a workbook; its name, or its number from 1.
    """
    table, notes = read_with_notes(
        path, decimal=decimal, header=header, encoding=encoding, sheet=sheet
    )
    table.attrs["notes"] = notes
    if notes:
        warnings.warn("\n".join(notes), stacklevel=2)
    return table


def read_with_notes(
    path: str | Path,
    *,
    decimal: str | None = None,
    header: int | None = None,
    encoding: str | None = None,
    sheet: str | int | None = None,
) -> tuple[pd.DataFrame, list[str]]:
    """Like `read_table`, but return the notes beside the table and give no warning."""
    if decimal not in (None, ".", ","):
        raise ValueError('decimal must be "." or ",".')
    if not (header is None or header is False or (type(header) is int and header >= 1)):
        raise ValueError("header must be a line number, counted from 1, or False for no names.")
    grid = read_grid(path, decimal, encoding, sheet, TOP_ROWS + (header or 0))
    return build_table(grid, decimal, header), grid.notes


def read_grid(
    path: str | Path,
    decimal: str | None,
    encoding: str | None,
    sheet: str | int | None,
    top_rows: int,
) -> Grid:
    data = read_bytes(path)
    if data.startswith((ZIP, OLD_EXCEL)):
        return read_workbook(data, sheet, top_rows)
    if sheet is not None:
        raise ValueError("This file is not a workbook and has no sheets; leave out sheet=.")
    text, notes = decode(data, encoding)
    del data  # a large file should not be held more often than it must
    return read_text(text, notes, decimal, top_rows)


def read_bytes(path: str | Path) -> bytes:
    if not isinstance(path, str | os.PathLike) or "://" in str(path):
        raise ValueError('Give the path of a file on this computer, such as "my_data.csv".')
    file = Path(os.path.expanduser(path))
    try:
        if not file.is_file():
            raise ValueError(f'There is no file at "{file.absolute()}"; check the path.')
        check_size(file.stat().st_size)
        return file.read_bytes()
    except OSError as error:
        raise ValueError(f'"{file}" could not be opened ({error.strerror}).') from None
