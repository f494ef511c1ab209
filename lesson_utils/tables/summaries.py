"""Rows that sum up other rows. A label raises the suspicion, and arithmetic settles it."""

from collections.abc import Callable

import numpy as np

from lesson_utils.tables.cells import Kind
from lesson_utils.tables.grid import Grid


def drop_summaries(
    grid: Grid,
    data: np.ndarray,
    kinds: np.ndarray,
    values: dict[int, np.ndarray],
    text: Callable[[int], str],
) -> None:
    """Take summary rows out of the mask `data`. `values` holds the number columns."""
    rows = np.flatnonzero(data & (kinds.max(axis=1) >= Kind.STATISTIC))
    if len(rows):
        labels = kinds[rows].max(axis=1)
        sums, means, filled = np.sum([matches(v, data, rows) for v in values.values()], axis=0)
        summary = np.where(labels == Kind.TOTAL, sums > 0, means > filled / 2)
        summary &= labels != Kind.STATISTIC
        # A label in a number column cannot be the name of a real row.
        summary |= (kinds[rows][:, list(values)] >= Kind.STATISTIC).any(axis=1)
        # Max may be a person, so it counts only below a proven summary at the end.
        at_end = data.sum() - data.cumsum()[rows] == np.arange(len(rows))[::-1]
        summary |= np.logical_or.accumulate(summary & at_end)
        doubtful = ~summary & ((labels != Kind.STATISTIC) | at_end)
        what = "Kept rows that are named like a summary but may be data; check them"
        grid.note(what, rows[doubtful], text)
        grid.note("Left out totals and other summaries", rows[summary], text)
        data[rows[summary]] = False

    # A total with no label that we know gives itself away by its sums alone.
    rows = np.flatnonzero(data)
    if len(rows) > 3:
        stated = np.array([column[rows[-1]] for column in values.values()])
        total = np.array([v.sum(where=data & ~np.isnan(v)) for v in values.values()]) - stated
        is_sum = (abs(stated - total) <= 1e-6 * abs(total))[np.nan_to_num(stated) != 0]
        has_gap = ((kinds[rows[-1]] == Kind.BLANK) & (kinds[rows[-2]] != Kind.BLANK)).any()
        counts = np.array([(data & ~np.isnan(v)).sum() - 1 for v in values.values()])
        is_mean = abs(stated * counts - total) <= 1e-3 * abs(total)
        if has_gap and is_mean.all() and len(is_mean) > 1:
            grid.note(
                "Left out an unnamed last row that is the mean of the others", rows[-1:], text
            )
            data[rows[-1]] = False
        elif is_sum.all() and len(is_sum) + has_gap > 1:
            grid.note("Left out a last row that is the total of the others", rows[-1:], text)
            data[rows[-1]] = False
        elif is_sum.any() and (is_sum.all() or is_sum.sum() + has_gap > 1):
            grid.note("Kept a last row that may be the total of the others", rows[-1:], text)


def matches(column: np.ndarray, data: np.ndarray, rows: np.ndarray) -> list[np.ndarray]:
    """For each labelled row: does it hold a sum of other rows, their mean, any number at all?"""
    stated, slack = column[rows], np.zeros(len(rows))
    for places in range(6, -1, -1):  # 1841.4 stands for anything from 1841.35 to 1841.45
        slack[np.round(stated, places) == stated] = 0.5 * 10.0**-places
    slack += 1e-6 * abs(stated)
    counted = data & ~np.isnan(column)
    counted[rows] = False
    totals, counts = np.r_[0, np.where(counted, column, 0).cumsum()], np.r_[0, counted.cumsum()]
    previous, following = np.r_[0, rows[:-1]], np.r_[rows[1:], len(data)]
    is_sum, is_mean = np.zeros((2, len(rows)), dtype=bool)
    for start, stop in (previous, rows), (rows, following), (0, len(data)):
        total, count = totals[stop] - totals[start], counts[stop] - counts[start]
        is_sum |= (abs(stated - total) <= slack + 0.01 * abs(total)) & (total != 0)
        is_mean |= (abs(stated - total / np.maximum(count, 1)) <= slack) & (count > 1)
    return [is_sum, is_mean, ~np.isnan(stated)]
