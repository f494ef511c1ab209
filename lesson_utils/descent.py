"""Gradient descent: the loop of lesson 09, with the additions of the optional lessons."""

import math
from collections.abc import Iterator

import numpy as np

from lesson_utils.inputs.arrays import as_data
from lesson_utils.inputs.kinds import Amount, Array, Momentum, Numbers, Rate, Seed, Steps
from lesson_utils.inputs.settings import as_count
from lesson_utils.line import add_ones, matrix_gradient
from lesson_utils.runs.record import Run
from lesson_utils.runs.reduction import reduce_rows
from lesson_utils.runs.verdicts import judge


def descend(
    X: Array,
    y: Array,
    learning_rate: float,
    iterations: int,
    momentum: float = 0,
    decay: float = 0,
    ridge: float = 0,
    batches: Iterator[np.ndarray] | None = None,
) -> Array:
    """The loop. It gives theta at the start, and after each step."""
    theta = velocity = np.zeros(X.shape[1])
    thetas = np.zeros((iterations + 1, len(theta)))
    for step in range(iterations):
        if batches is None:
            gradient = matrix_gradient(theta, X, y)
        else:  # lesson 14: read only a few rows
            rows = next(batches)
            gradient = matrix_gradient(theta, X[rows], y[rows])
        if ridge:  # lesson 17: pull each slope towards 0
            gradient[1:] += ridge * theta[1:]
        if momentum:  # lesson 15: keep some of the last step
            gradient = velocity = momentum * velocity + gradient
        rate = learning_rate / (1 + decay * step)  # lesson 14; with no decay it stays the same
        theta = theta - rate * gradient
        if not math.isfinite(theta[-1]):  # it has exploded
            return thetas[: step + 1]
        thetas[step + 1] = theta
    return thetas


def shuffled_batches(n: int, batch_size: int, seed: int) -> Iterator[np.ndarray]:
    """Row numbers without end, shuffled anew each epoch. An epoch's leftovers open the next."""
    random = np.random.default_rng(seed)
    waiting = np.array([], dtype=int)
    while True:
        if len(waiting) < batch_size:
            waiting = np.concatenate([waiting, random.permutation(n)])
        yield waiting[:batch_size]
        waiting = waiting[batch_size:]


def gradient_descent(
    x: Numbers,
    y: Numbers,
    learning_rate: Rate,
    iterations: Steps,
    *,
    momentum: Momentum = 0,
    batch_size: int | None = None,
    decay: Amount = 0,
    ridge: Amount = 0,
    seed: Seed = 0,
) -> Run:
    """Start at zero and take `iterations` steps downhill. x is one column or several.

    momentum:   the share of each move that carries over into the next (lesson 15)
    batch_size: how many rows each step reads, shuffled with `seed` (lesson 14)
    decay:      step k uses learning_rate / (1 + decay × k) (lesson 14)
    ridge:      adds ridge / 2 × the sum of the squared slopes to the cost (lesson 17)
    """
    data = as_data(x, y)
    n, table = len(data.y), reduce_rows(data.x, data.y)
    batch_size = n if batch_size is None else as_count(batch_size, "batch_size", 1, n)
    if batch_size == n:
        # A few made-up rows have the same gradient as all n, so a long table is no slower.
        (X, y), batches = table.few_rows(), None
    else:
        X, y, batches = add_ones(data.x), data.y, shuffled_batches(n, batch_size, seed)
    with np.errstate(all="ignore"):
        thetas = descend(X, y, learning_rate, iterations, momentum, decay, ridge, batches)
    is_steady = batches is None and decay == 0
    penalised = table.with_ridge(ridge)
    return judge(thetas, data, penalised, learning_rate, iterations, momentum, is_steady)
