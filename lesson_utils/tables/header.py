"""Which row holds the column names."""

import re

import numpy as np

from lesson_utils.tables.cells import Kind, find_number_rows, holds_numbers, kind_of
from lesson_utils.tables.grid import NOT_A_TABLE, Grid
from lesson_utils.tables.numbers import UNIT

UNIT_NAME = re.compile(
    rf"[-=:]+|[(\[].*[)\]]|(in\s)?({UNIT}|[kcm]?m[23²³]?|sq\.?\s?(m|ft)|ft[2²]?|[km]?g|lbs?|°[CF]?|m?s"
    r"|min|h|hours|days|years|kWh?|mph|euros?|dollars|units?)(/\w+)?",
    re.IGNORECASE,
)
YEAR = re.compile(r"(19|20)\d\d")


def find_header(grid: Grid, header: int | None) -> tuple[int, np.ndarray]:
    """The row of names (-1 for none), and for each column whether it holds numbers below it."""
    row = int(grid.lines.searchsorted(header)) if header else -1
    if header and (header not in grid.lines or not any(grid.top[row])):
        raise ValueError(f"header={header} points to a line that is empty or does not exist.")
    kinds = np.array([[kind_of(cell) for cell in cells] for cells in grid.top])
    number_rows = find_number_rows(kinds)
    number_rows[: row + 1] = False
    numbers = holds_numbers(kinds[number_rows])
    if not numbers.any():
        raise ValueError(NOT_A_TABLE)
    return guess_header(grid, kinds, number_rows, numbers) if header is None else row, numbers


def guess_header(
    grid: Grid, kinds: np.ndarray, number_rows: np.ndarray, numbers: np.ndarray
) -> int:
    """The fullest row of names above the first full row of numbers."""
    filled = (kinds != Kind.BLANK).sum(axis=1)
    usual = np.sort(filled[number_rows])[number_rows.sum() // 2]
    years = np.array([[bool(YEAR.fullmatch(cell)) for cell in row] for row in grid.top])[:, numbers]
    named = kinds[:, numbers] >= Kind.TEXT
    values = (kinds[:, numbers] == Kind.NUMBER) & ~years
    is_names = named.sum(axis=1) > values.sum(axis=1)
    is_names &= (filled > usual / 2) | named[:, -1]  # a title fills only the first cell
    full = np.flatnonzero(number_rows & (filled >= usual) & ~is_names)
    full = full if len(full) else np.flatnonzero(number_rows)
    # A few lines such as "Year,2026" may stand above the names and look like data.
    for row in np.flatnonzero(named.all(axis=1) & (filled >= max(usual, 2)))[:1]:
        if (full < row).sum() < min(4, (full > row).sum()):
            full = full[full > row]

    def score(row: int) -> tuple[int, ...]:
        cells = [cell for cell in grid.top[row] if cell]
        is_remark = kinds[row, 0] == Kind.COMMENT and cells[0] != "#"
        is_units = sum(bool(UNIT_NAME.fullmatch(cell)) for cell in cells) >= len(cells) / 2
        count = min(len(cells), usual) - is_units - number_rows[row]
        is_typo = any(re.search(r"\b(?!(19|20)\d\d\b)\d", cell) for cell in cells)
        return not is_remark, count, not is_units, not is_typo, len(set(cells)) == len(cells), row

    first = int(full[0])
    best = max(np.flatnonzero(is_names[:first]).tolist(), key=score, default=-1)
    if years[first].all() and not years[full].all() and (best < 0 or filled[best] < filled[first]):
        if numbers.sum() == 1 or years[full[1:]].mean() > 0.5:
            advice = f"pass header={grid.lines[first]} for names or header=False for data"
            raise ValueError(f"The years on {grid.place(first)} could be names or data; {advice}.")
        grid.note("Took years as column names (if they are data, pass header=False)", full[:1])
        return first
    if best < 0:
        what = f"Found no column names (if there are any, pass header={grid.lines[first]})"
        grid.note(f"{what}; the numbers start here", full[:1])
    return best


def read_names(grid: Grid, header: int) -> list[str]:
    """The header's cells, without the # that some programs put before them."""
    if header < 0:
        return [""] * np.bincount(grid.widths[grid.widths > 0]).argmax()
    names = grid.top[header][: grid.widths[header]]
    if names[0] == "#" and len(names) > grid.widths[header + 1 :].max():
        return names[1:]
    return [names[0].removeprefix("# "), *names[1:]]


def unique_names(names: list[str]) -> list[str]:
    unique: dict[str, None] = {}
    for number, name in enumerate(names, 1):
        name = " ".join(name.split()) or f"column {number}"
        while name in unique:
            name += f" ({number})"
        unique[name] = None
    return list(unique)
