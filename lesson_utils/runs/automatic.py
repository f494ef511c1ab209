"""Gradient descent with nothing to tune."""

import numpy as np

from lesson_utils.inputs.arrays import SMALLEST_SPREAD, Array, Numbers, as_columns, as_data
from lesson_utils.runs.coding import encode, find_codings, split_columns
from lesson_utils.runs.record import Run, source_of
from lesson_utils.runs.reduction import ReducedTable, reduce_rows
from lesson_utils.runs.repeats import require_one_answer
from lesson_utils.runs.wording import ARRIVED

NARROWEST = 2e-5  # a valley's width over its length; even momentum needs a million steps for this


def fit(x: Numbers, y: Numbers) -> Run:
    """Make the valley round, take the one step that then arrives, and undo the scaling.

    Standardising rounds it for one input. With several, each also has to lose what it shares
    with those before it. The reduced table's triangle does both.

    A column of text becomes 0/1 columns, and a column of dates a count of days.
    """
    codings = find_codings(x)
    numbers = encode(codings, split_columns(x)) if codings else x
    data = as_data(numbers, y, scan=False)
    names = [name for coding in codings for name in coding.names] or data.names
    with np.errstate(all="ignore"):
        table = reduce_rows(data.x, data.y)
    if not table.is_distinct:  # nor is any table with a gap, so only now is a scan worth its time
        _require_distinct_columns(table, names, as_columns(numbers))

    # In a round valley, a step from zero at rate 1 is X'y / n, which is the table's last column.
    triangle, step, y_mean = table.rows[:-1, :-1], table.rows[:-1, -1], float(table.means[-1])
    thetas = np.zeros((2, len(step)))
    thetas[1] = np.linalg.solve(triangle, step)
    thetas[1, 0] = y_mean - thetas[1] @ table.means[:-1]

    lowest, spread = float(table.rows[-1, -1]) ** 2 / 2, float(table.spreads[-1])
    costs = np.array([(y_mean**2 + spread**2) / 2, lowest])
    outcome = "converged", ARRIVED, names, data.target_name, int(bool(y_mean or step.any()))
    return Run(thetas, costs, lowest, *outcome, codings, spread, source_of(x))


def _require_distinct_columns(table: ReducedTable, names: list[str], x: Array) -> None:
    require_one_answer(table, names, x)
    spreads = table.spreads[1:-1]
    if spreads.min() < SMALLEST_SPREAD:
        raise ValueError(f"Column {names[spreads.argmin()]!r} is too tiny. Use smaller units.")
    _, widths, directions = np.linalg.svd(table.rows[1:-1, 1:-1] / spreads)
    if widths[-1] < NARROWEST * widths[0]:
        first, second = (names[i] for i in sorted(np.argsort(abs(directions[-1]))[-2:]))
        raise ValueError(
            f"Column {second!r} so nearly repeats others, such as {first!r}, that their slopes "
            "would mean nothing. Leave it out, or use least_squares."
        )
