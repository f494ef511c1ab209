"""Which rows below the header are data."""

from collections.abc import Callable

import numpy as np

from lesson_utils.tables.cells import Column, Kind, find_number_rows, holds_numbers
from lesson_utils.tables.grid import NOT_A_TABLE, Grid
from lesson_utils.tables.header import YEAR


def find_data(
    grid: Grid,
    names: list[str],
    columns: list[Column],
    kinds: np.ndarray,
    text: Callable[[int], str],
) -> np.ndarray:
    """True for each row of data. The other rows are noted."""

    def leave_out(mask: np.ndarray, what: str, quoted: bool = True) -> None:
        grid.note(f"Left out {what}", np.flatnonzero(mask & data), text if quoted else None)
        data[mask] = False

    rows, used = np.arange(len(kinds)), (kinds != Kind.BLANK).any(axis=1)
    data = between(used)
    leave_out(~used, "empty rows", quoted=False)
    leave_out(repeats_names(names, columns), "repeats of the column names", quoted=False)
    if {column.text(int(used.argmax())) for column in columns} <= {"", "-", "--", "–", "—"}:
        leave_out(rows == used.argmax(), "a row of dashes under the names")
    if is_row_of_years(names, columns, kinds[0]):
        leave_out(rows == 0, "a row of years under the names")
    is_number, is_text = kinds == Kind.NUMBER, kinds >= Kind.TEXT
    number_rows = data & find_number_rows(kinds)
    leave_out((kinds[:, 0] == Kind.COMMENT) & ~number_rows, "comments")
    if not number_rows.any():
        raise ValueError(NOT_A_TABLE)
    wordy, inside = data & ~number_rows & is_text.any(axis=1), between(number_rows)

    # A second table starts with words above all its numbers, after a gap or in several columns.
    for row in np.flatnonzero((wordy & inside)[:-1] & number_rows[1:]).tolist():
        labels = {columns[c].text(row) for c in np.flatnonzero(is_number[row + 1])}
        is_set_apart = not number_rows[row - 1] and is_text[row - 1].sum() <= 1 < is_text[row].sum()
        if all(label[:1].isalpha() for label in labels) and (len(labels) > 1 or is_set_apart):
            what = f"what looks like a second table (header={grid.lines[row]} reads it)"
            leave_out(rows >= row, what, quoted=False)
            inside = between(number_rows & data)
            break

    if not wordy.any():
        return data

    # A row without numbers is still data if its values are only missing or mistyped.
    numbers = holds_numbers(kinds * (data & number_rows)[:, None])
    has_words = is_text[:, numbers].any(axis=1)
    has_stand_in = ((kinds == Kind.MISSING) | (kinds == Kind.ERROR))[:, numbers].any(axis=1)
    is_full = (kinds != Kind.BLANK).sum(axis=1, dtype=np.int32) >= sum(map(bool, names))
    is_data = np.where(has_words, inside & is_full, has_stand_in | (inside & (grid.widths > 1)))
    leave_out(wordy & ~is_data, "titles, units or remarks, which hold no numbers")
    return data


def between(mask: np.ndarray) -> np.ndarray:
    """True from the first True of the mask to the last."""
    return np.logical_or.accumulate(mask) & np.logical_or.accumulate(mask[::-1])[::-1]


def is_row_of_years(names: list[str], columns: list[Column], kinds: np.ndarray) -> bool:
    """Whether the first row finishes the names, as in Score, Score above 2023, 2024."""
    numbers = np.flatnonzero(kinds == Kind.NUMBER)
    above = [names[c] for c in numbers if c < len(names)]
    needs_more = "" in above or len(set(above)) < len(above) or kinds[0] == Kind.BLANK
    if len(numbers) < 2 or not any(names) or not needs_more or len(columns[0].cells) < 2:
        return False
    first, second = ([bool(YEAR.fullmatch(columns[c].text(r))) for c in numbers] for r in (0, 1))
    return all(first) and not any(second)


def repeats_names(names: list[str], columns: list[Column]) -> np.ndarray:
    repeats = np.full(len(columns[0].cells), any(names))
    for name, column in zip(names, columns, strict=False):
        if name and repeats.any():
            same = column.numbers == (int(name) if YEAR.fullmatch(name) else np.nan)
            same |= np.isnan(column.numbers) & (name == column.missing)
            same[column.rows] = column.texts == name
            repeats &= same
    return repeats


def check_widths(grid: Grid, width: int, kinds: np.ndarray, data: np.ndarray) -> None:
    """Refuse rows whose cells may have slipped into the wrong column."""
    wrong = (kinds[:, width:] != Kind.BLANK).any(axis=1)
    if grid.separator == " ":
        wrong |= grid.widths < width
        if wrong.any() and (kinds >= Kind.TEXT).sum() > 3 * (kinds == Kind.NUMBER).sum():
            raise ValueError(NOT_A_TABLE)  # prose with a number here and there
    for row in np.flatnonzero(wrong & data).tolist():
        raise ValueError(
            f"There are {grid.widths[row]} cells on {grid.place(row)} but the table has {width} "
            "columns; fill any gap, and put quotation marks around a value that holds a separator."
        )
    usual = np.bincount(grid.widths[data]).argmax()
    uneven = data & ((grid.widths < min(width, usual)) | (grid.widths > max(width, usual)))
    grid.note("Kept rows with too few or too many separators; check them", np.flatnonzero(uneven))
