"""The shape of the cost, and what that shape says about descent.

The cost is a bowl whose main directions are the eigenvectors of X'X / n. Along each, a step
multiplies the remaining error by 1 - rate × eigenvalue, as in lesson 08. The rate
limit, and the state after any number of steps, follow from that.
"""

from functools import cache, cached_property

import numpy as np

from lesson_utils.inputs.arrays import ROUNDING, as_columns
from lesson_utils.inputs.kinds import Array, Momentum, Numbers
from lesson_utils.inputs.settings import MAX_ITERATIONS
from lesson_utils.runs.reduction import ReducedTable, length, reduce_rows
from lesson_utils.runs.repeats import repeated_columns

CLOSE_ENOUGH = 0.001  # of y's standard deviation


def rate_limit(x: Numbers, *, momentum: Momentum = 0) -> float:
    """The learning rate above which descent on these inputs explodes."""
    columns = as_columns(x)
    return CostSurface(reduce_rows(columns, np.zeros(len(columns)))).rate_limit(momentum)


class CostSurface:
    """The cost of every theta on one table. Once it is built, the row count no longer matters."""

    def __init__(self, table: ReducedTable) -> None:
        # Rounding in a repeated column must not count as a direction that descent could take.
        repeated = [column for column, _ in repeated_columns(table)]
        basis, _ = np.linalg.qr(np.delete(table.rows[:, :-1], repeated, axis=1))
        residuals = table.rows[:, -1] - basis @ (basis.T @ table.rows[:, -1])
        rows = basis.T @ table.uncentred()
        X, y = rows[:, :-1], rows[:, -1]
        left, singular_values, self.eigenvectors = np.linalg.svd(X, full_matrices=False)

        self.eigenvalues = singular_values**2  # the steepest direction comes first
        self.lowest_cost = float(residuals @ residuals) / 2
        self.start_errors = -left.T @ y
        self.is_standardised = all(abs(np.r_[table.means[:-1], table.spreads[:-1] - 1]) < 0.05)
        self.steps_needed = cache(self._steps_needed)
        self._theta_to_errors = X.T @ left
        self._whole_way = left.T @ y / np.where(singular_values > 0, singular_values, np.inf)
        # A y that never varies has no spread to measure against, so fall back on its size.
        y_spread, y_size = table.spreads[-1], abs(table.means[-1])
        self._close_enough = CLOSE_ENOUGH * (y_spread if y_spread > ROUNDING * y_size else y_size)

    def rate_limit(self, momentum: float = 0) -> float:
        return float(2 * (1 + momentum) / self.eigenvalues[0])

    def errors(self, thetas: Array) -> Array:
        """How far theta's predictions are from the best ones, along each main direction."""
        return thetas @ self._theta_to_errors + self.start_errors

    def cost(self, errors: Array) -> Array:
        with np.errstate(over="ignore"):
            return self.lowest_cost + np.sum(errors**2, axis=-1) / 2

    def has_arrived(self, errors: Array) -> np.ndarray:
        with np.errstate(over="ignore"):
            return length(errors) <= self._close_enough

    def arrival(self, errors: Array) -> int | None:
        """The step from which a run stays converged. With momentum it can arrive and leave."""
        away = np.flatnonzero(~self.has_arrived(errors))
        step = int(away[-1]) + 1 if len(away) else 0
        return step if step < len(errors) else None

    def after(self, rate: float, steps: np.ndarray) -> tuple[Array, Array]:
        """Theta and the errors after each of these numbers of plain steps, without taking them."""
        counts = np.asarray(steps, dtype=float)[:, None]
        with np.errstate(all="ignore"):
            shrink = rate * self.eigenvalues
            left = (1 - shrink) ** counts
            # 1 - shrink rounds to 1 in a very flat direction; log1p and expm1 keep the digits.
            done = np.where(shrink < 0.5, -np.expm1(counts * np.log1p(-shrink)), 1 - left)
            left = np.where(shrink < 0.5, np.exp(counts * np.log1p(-shrink)), left)
            moves = self.start_errors != 0
            thetas = np.where(moves, done * self._whole_way, 0) @ self.eigenvectors
            return thetas, np.where(moves, left * self.start_errors, 0)

    @cached_property
    def is_out_of_reach(self) -> bool:
        """Whether even a good rate would fail to arrive in the longest run allowed."""
        _, (errors,) = self.after(0.9 * self.rate_limit(), np.array([MAX_ITERATIONS]))
        return not self.has_arrived(errors)

    def _steps_needed(self, rate: float) -> int | None:
        """How many plain steps from zero converge, or None if no number in reach does."""
        if self.is_above_limit(rate):
            return None
        steps = np.r_[0, np.geomspace(1, 1e15, 50).round()]
        arrived = self.has_arrived(self.after(rate, steps)[1])
        if not arrived.any():
            return None
        while (first := arrived.argmax()) and steps[first] - steps[first - 1] > 1:
            steps = np.linspace(steps[first - 1], steps[first], 50).round()
            arrived = self.has_arrived(self.after(rate, steps)[1])
        return int(steps[first])

    def is_above_limit(self, rate: float, momentum: float = 0) -> bool:
        # The margin keeps rounding from pushing a rate of exactly the limit over it.
        return rate > self.rate_limit(momentum) * (1 + 1e-12)
