"""The grid of cells that a text file or a sheet becomes, and how its lines are reported."""

from collections.abc import Callable
from dataclasses import dataclass, field

import numpy as np

MAX_BYTES = 1_000_000_000
TOP_ROWS = 200
NOT_A_TABLE = "This file does not hold a table of numbers; choose a CSV, xlsx, xls or ods table."


@dataclass
class Grid:
    """The rows of a file. The top ones show the layout, so they are at hand as text.

    `read_columns(start, number_columns, decimal)` gives each column from row `start` down, once.
    A cell in it is a string, a number if it was plainly one, or NaN if it was `missing`.
    """

    top: list[list[str]]
    read_columns: Callable[[int, np.ndarray, str | None], list[np.ndarray]]
    lines: np.ndarray  # the line on which each row starts
    widths: np.ndarray  # the number of cells in each row
    separator: str = ""  # a sheet has none
    missing: str = ""  # how this file writes a missing value, such as NA
    notes: list[str] = field(default_factory=list)

    def place(self, row: int) -> str:
        return f"{'line' if self.separator else 'row'} {self.lines[row]}"

    def note(self, what: str, rows: np.ndarray, text: Callable[[int], str] | None = None) -> None:
        """Add one sentence about all these rows, naming the first few."""
        places = [self.place(row) + (f" ({quote(text(row))})" if text else "") for row in rows[:10]]
        if len(rows) > 10:
            places.append(f"and {len(rows) - 10:,} more, up to {self.place(rows[-1])}")
        if places:
            self.notes.append(f"{what}: {', '.join(places)}.")


def quote(text: str) -> str:
    text = " ".join(text.split())
    return f'"{text}"' if len(text) <= 40 else f'"{text[:39]}…"'


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        limit = f"{MAX_BYTES // 10**6:,} MB"
        raise ValueError(f"This file holds more than the limit of {limit}; save fewer rows.")
