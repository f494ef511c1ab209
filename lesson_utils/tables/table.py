"""From a grid to the finished table."""

from dataclasses import replace

import numpy as np
import pandas as pd

from lesson_utils.tables.cells import Column, Kind, holds_numbers
from lesson_utils.tables.grid import NOT_A_TABLE, Grid, quote
from lesson_utils.tables.header import find_header, read_names, unique_names
from lesson_utils.tables.numbers import (
    ADVICE,
    choose_mark,
    looks_grouped,
    only_looks_numeric,
    possible_marks,
)
from lesson_utils.tables.rows import between, check_widths, find_data
from lesson_utils.tables.summaries import drop_summaries


def build_table(grid: Grid, decimal: str | None, header: int | None) -> pd.DataFrame:
    header_row, number_columns = find_header(grid, header)
    names, start = read_names(grid, header_row), header_row + 1
    above = np.flatnonzero([any(row) for row in grid.top[: max(header_row, 0)]])
    grid.note("Left out what stands above the names", above, lambda row: " ".join(grid.top[row]))

    top_columns, is_mark_given = np.array(grid.top[start:], dtype=object).T, decimal is not None
    holds_codes = np.array([only_looks_numeric(list(cells)) for cells in top_columns])
    number_columns &= ~holds_codes

    # If the top rows leave no doubt about the decimal mark, plain numbers are read much faster.
    top_cells = top_columns[number_columns].flat
    marks = {possible_marks(cell, grid.separator) for cell in top_cells} & {".", ","}
    if decimal is None and grid.separator and len(marks) == 1:
        decimal = marks.pop()
        if decimal == grid.separator and len(names) == 1:
            grid.notes.append('Took commas as decimal marks; to split at them, pass decimal=".".')
    columns = [
        Column(cells, grid.missing) for cells in grid.read_columns(start, number_columns, decimal)
    ]
    kinds = np.array([column.kinds for column in columns]).T
    body = replace(grid, lines=grid.lines[start:], widths=grid.widths[start:])

    def text(row: int) -> str:
        return " ".join(column.text(row) for column in columns)

    data = find_data(body, names, columns, kinds, text)
    check_widths(body, len(names), kinds, data)
    data_kinds = (kinds.T * data).T  # the other rows count as blank
    has_numbers = holds_numbers(data_kinds)
    is_numeric = has_numbers | (data_kinds < Kind.TEXT).all(axis=0)
    is_numeric &= ~holds_codes
    named = np.array(names) != ""
    used = named | (data_kinds != Kind.BLANK).any(axis=0)[: len(names)]
    if (between(used) & ~(named if named.any() else used))[used.argmax() + 1 :].any():
        grid.notes.append("A column is unnamed or empty; check that all belong to one table.")
    kept = np.flatnonzero(used).tolist()
    titles = dict(zip(kept, unique_names([names[c] for c in kept]), strict=True))
    numeric = [c for c in kept if is_numeric[c]]
    if not (has_numbers & is_numeric).any():
        raise ValueError(NOT_A_TABLE)

    decimal = decimal or find_mark(body, [columns[c] for c in numeric], data)
    for c in [] if is_mark_given else numeric:
        if looks_grouped(list(top_columns[c]), decimal):
            name = quote(titles[c])
            raise ValueError(f"The marks in column {name} could mean thousands; {ADVICE}")
    values = {c: read_numbers(body, titles[c], columns[c], data, decimal) for c in numeric}
    drop_summaries(body, data, kinds, values, text)
    table = {}
    for c, name in titles.items():
        if c in values:
            numbers = values.pop(c)  # so that a large table is never held twice over
            lost = data & np.isnan(numbers) & (kinds[:, c] > Kind.MISSING)
            what = f"In column {quote(name)}, read as missing what is not a number like the others"
            body.note(what, np.flatnonzero(lost), columns[c].text)
            if columns[c].cells.dtype.kind == "i":  # as floats, long identifiers would be rounded
                table[name] = columns[c].cells[data]
            else:
                table[name] = whole_if_possible(numbers if data.all() else numbers[data])
        elif names[c] or kinds[data, c].any():  # not a column that only held the word Total
            table[name] = columns[c].all_texts()[data]
    return pd.DataFrame(table, copy=False)


def find_mark(grid: Grid, columns: list[Column], data: np.ndarray) -> str:
    examples: dict[str, str] = {}
    for column in columns:
        for row in column.examples(data):
            marks = possible_marks(column.text(row), grid.separator)
            examples.setdefault(marks, f"{quote(column.text(row))} on {grid.place(row)}")
    return choose_mark(examples)


def read_numbers(
    grid: Grid, name: str, column: Column, data: np.ndarray, decimal: str
) -> np.ndarray:
    """A column's numbers, without those in another unit than most of them."""
    values, units = column.values(decimal)
    units = units[data[units.index]]
    percent, currencies = units.index[units == "%"], units[units != "%"]
    if len(percent) > (data & ~np.isnan(values)).sum() / 2:
        grid.notes.append(f"In column {quote(name)}, a percentage such as 12% reads as 12.")
        return np.where(np.isin(np.arange(len(values)), percent), values, np.nan)
    values[percent] = np.nan
    if len(currencies):
        values[currencies.index[currencies != currencies.mode()[0]]] = np.nan
    return values


def whole_if_possible(values: np.ndarray) -> np.ndarray:
    is_whole = values[0].is_integer() and (values == np.rint(values)).all()
    return values.astype(np.int64) if is_whole and abs(values).max() < 2**53 else values
