"""Shrink a table of any length to a few rows that give every line the same cost and gradient."""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

import numpy as np

from lesson_utils.inputs.arrays import SMALLEST_SPREAD, Array

ROWS_AT_A_TIME = 4096  # few enough to stay in the processor's cache


class ReducedTable(NamedTuple):
    """The columns stand for the ones, the inputs and y, the last two less their means.

    `rows` is R from the QR of that table, over the root of the row count, so a sum down its
    rows is a mean down the table's. Taking off the means keeps inputs such as timestamps accurate.
    """

    rows: Array
    means: Array  # 0 for the ones, which stay as they are
    spreads: Array  # the standard deviations, and 1 for the ones
    row_count: int
    is_distinct: bool  # True if plainly no input is constant or made of others; False if in doubt

    def uncentred(self) -> Array:
        return self.rows + np.outer(self.rows[:, 0], self.means)

    def few_rows(self) -> tuple[Array, Array]:
        """An X and a y for `matrix_gradient`, which divides by the number of rows it is given."""
        rows = self.uncentred() * np.sqrt(len(self.rows))
        return rows[:, :-1].copy(), rows[:, -1].copy()

    def with_ridge(self, ridge: float) -> "ReducedTable":
        """The penalty is the same as one more row for each slope, whose target is 0."""
        penalty = np.sqrt(ridge) * np.eye(len(self.means))[1:-1]
        return self._replace(rows=np.vstack([self.rows, penalty])) if ridge else self


def reduce_rows(x: Array, y: Array) -> ReducedTable:
    """The only work in a fit that grows with the number of rows."""
    every = len(y) // 32 + 1
    sample = np.empty((len(y[::every]), x.shape[1] + 2))
    sample[:, 0], sample[:, 1:-1], sample[:, -1] = 0, x[::every], y[::every]
    sample.sort(axis=0)
    centre = sample[len(sample) // 2]
    products = np.asarray(sum(block @ block.T for block in _blocks(x, y, centre)))
    is_sound = is_distinct = (rows := _by_cholesky(products))[0, 0] > 0
    if not is_sound and np.isfinite(products).all():
        is_distinct = _by_cholesky(products[:-1, :-1], ends_with_y=False)[0, 0] > 0
        for block in _blocks(x, y, centre):
            rows = np.asarray(np.linalg.qr(np.vstack([rows, block.T]), mode="r"))
    # The first row holds how far each mean is from the centre.
    means = centre + rows[0] / rows[0, 0]
    rows /= len(y) ** 0.5
    means[0], rows[0, 0], rows[0, 1:] = 0, 1, 0
    spreads = np.sqrt(np.vecdot(rows.T, rows.T)) if is_sound else length(rows.T)
    is_distinct &= (spreads > SMALLEST_SPREAD + 2e-4 * abs(means))[:-1].all()
    return ReducedTable(rows, means, spreads, len(y), bool(is_distinct))


def length(vectors: Array) -> Array:
    """The root of each row's sum of squares, even where the squares would underflow to 0."""
    return np.hypot.reduce(abs(vectors), axis=-1)


def _blocks(x: Array, y: Array, centre: Array) -> Iterator[Array]:
    """A few thousand rows at a time, less the centre, and on their side."""
    space = np.ones((len(centre), min(len(y), ROWS_AT_A_TIME)))
    for start in range(0, len(y), ROWS_AT_A_TIME):
        rows = slice(start, start + ROWS_AT_A_TIME)
        block = space[:, : len(y[rows])]
        np.subtract(x[rows].T, centre[1:-1, None], out=block[1:-1])
        np.subtract(y[rows], centre[-1], out=block[-1])
        yield block


def _by_cholesky(products: Array, ends_with_y: bool = True) -> Array:
    """The same R as from QR, far sooner; or zeros, if that would not keep eleven digits."""
    squares, both = products.diagonal(), np.array([products, products])
    # The second has a factor only if no combination of the columns is shorter than these margins.
    margins = 1e-5 * squares
    margins[-1] /= 100 if ends_with_y else 1  # a y near the line blurs only the lowest cost
    np.fill_diagonal(both[1], squares - margins)
    with suppress(np.linalg.LinAlgError):
        if all(1e-200 < square < 1e200 for square in squares.tolist()):
            return np.linalg.cholesky(both, upper=True)[0]
    return np.zeros_like(products)
