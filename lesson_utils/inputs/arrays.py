"""Turn whatever the caller passed into arrays of floats, or say why that cannot be done."""

import math
from decimal import Decimal
from numbers import Real
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]
Numbers = Any  # a list, an array, a Series or a DataFrame

LARGEST_VALUE = 1e100  # leaves room to square a value and add up the squares
SMALLEST_SPREAD = 1e-100  # the same, at the small end
ROUNDING = 100 * np.finfo(float).eps


class Data(NamedTuple):
    x: Array  # one column for each input
    y: Array
    names: list[str]
    target_name: str


def as_data(x: Numbers, y: Numbers, scan: bool = True) -> Data:
    """The columns of x, a y of the same length, and what they are called."""
    columns, target = as_columns(x, "x", scan), as_column(y, "y")
    require_same_length({"x": columns, "y": target})
    return Data(columns, target, column_names(x, columns.shape[1]), column_names(y, 1, "y")[0])


def as_pair(x: Numbers, y: Numbers) -> tuple[Array, Array]:
    """One column of x, and a y of the same length."""
    column, target = as_column(x, "x"), as_column(y, "y")
    require_same_length({"x": column, "y": target})
    return column, target


def as_columns(values: Numbers, name: str = "x", scan: bool = True) -> Array:
    """One row per example and one column per input. `scan` looks for gaps and huge values."""
    array = as_matrix(values, name)
    if array.size == 0:
        raise ValueError(f"{name} has no {'columns' if len(array) else 'rows'}.")
    columns = array.reshape(len(array), -1)
    if scan and not -LARGEST_VALUE <= array.min() <= array.max() <= LARGEST_VALUE:
        raise ValueError(_first_bad_value(columns, name, column_names(values, columns.shape[1])))
    return columns


def as_column(values: Numbers, name: str) -> Array:
    """A flat array, from shape (n,) or (n, 1). Left as they are, those two would broadcast."""
    columns = as_columns(values, name)
    if columns.shape[1] != 1:
        raise ValueError(f"{name} must be one column here, but it has {columns.shape[1]}.")
    return columns[:, 0]


def as_matrix(values: Numbers, name: str) -> Array:
    array = as_floats(values, name)
    if array.ndim not in (1, 2):
        raise ValueError(
            f"{name} must be a column of numbers or a table of them, "
            f"but it has {array.ndim} dimensions."
        )
    return array


def as_floats(values: Numbers, name: str = "x") -> Array:
    """Any shape, with NaN for what is missing."""
    if type(values) is np.ndarray and values.dtype == float:
        return values
    if is_pandas(values) and all(kind in "biuf" for kind in kinds_of(values)):
        return values.to_numpy(float)
    if hasattr(type(values), "filled"):  # a masked array
        return np.where(np.ma.getmaskarray(values), np.nan, as_floats(values.data, name))
    try:
        array = np.asarray(values)
    except ValueError:
        raise ValueError(f"The rows of {name} do not all have the same length.") from None
    if array.dtype.kind in "biuf":
        return array.astype(float, copy=False)
    if array.dtype.kind in "mM":
        raise ValueError(
            f"{name} holds dates or times. Turn them into numbers, such as days since the first."
        )
    cells = np.asarray(values, dtype=object)
    return np.array([as_float(cell, name) for cell in cells.flat]).reshape(cells.shape)


def as_float(cell: Any, name: str) -> float:
    if isinstance(cell, Real | Decimal | np.bool_):
        try:
            return float(cell)
        except OverflowError:  # Python's whole numbers can be larger than any float
            return math.inf
    if cell is None or type(cell).__name__ == "NAType":
        return math.nan
    kind = "text" if isinstance(cell, str | bytes) else f"a {type(cell).__name__}"
    raise ValueError(f"{name} must hold only numbers, but it holds {kind}: {cell!r:.40}.")


def require_same_length(arrays: dict[str, Array]) -> None:
    if len({len(array) for array in arrays.values()}) > 1:
        counts = " and ".join(f"{name} has {len(array):,} rows" for name, array in arrays.items())
        raise ValueError(f"The lengths must be equal, but {counts}.")


def is_pandas(values: Numbers) -> bool:
    """Whether this is a Series or a DataFrame, told without the wait of importing pandas."""
    return hasattr(type(values), "iloc")


def kinds_of(values: Numbers) -> list[str]:
    """numpy's letter for the type of each column, or one for them all. "O" is for any object."""
    is_table = is_pandas(values) and values.ndim == 2
    types = values.dtypes.tolist() if is_table else [getattr(values, "dtype", None)]
    return [getattr(it, "kind", "O") for it in types]


def column_names(values: Numbers, count: int = 1, letter: str = "x") -> list[str]:
    """The data's own names if it has any; otherwise x, or x1, x2 and so on."""
    if is_pandas(values) and values.ndim == 2:
        return [str(name) for name in values.columns.tolist()]
    if is_pandas(values) and values.name is not None:
        return [str(values.name)]
    return [letter] if count == 1 else [f"{letter}{i + 1}" for i in range(count)]


def _first_bad_value(columns: Array, name: str, names: list[str]) -> str:
    row, column = np.argwhere(~(abs(columns) <= LARGEST_VALUE))[0]
    place = f"row {row} (counting from 0)" + (f" of {names[column]!r}" if len(names) > 1 else "")
    if np.isnan(columns[row, column]):
        return f"{name} has a missing value in {place}. Drop such rows, or fill them in."
    if np.isinf(columns[row, column]):
        return f"{name} has an infinite value in {place}. Drop such rows, or correct them."
    return f"{name} has a value past {LARGEST_VALUE:g} in {place}. Use larger units."
