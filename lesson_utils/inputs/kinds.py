"""The kinds of argument. Each annotation carries the function that converts or refuses a value."""

import inspect
from functools import partial, wraps
from pathlib import Path
from typing import Annotated, Any, get_args

import numpy as np

from lesson_utils.inputs import arrays, settings
from lesson_utils.inputs.arrays import Array, Numbers


def _as_rows(values: Numbers, name: str) -> Array:
    """A column, where a single number counts as one row."""
    array = arrays.as_floats(values, name)
    if array.ndim == 1 and 0 < np.vdot(array, array) < arrays.LARGEST_VALUE:
        return array  # plainly sound, which a lesson's loop asks at every step
    return arrays.as_column(array if array.ndim else array[None], name)


def _as_values(values: Numbers, name: str) -> Numbers:
    """A column, where a single number stays one."""
    rows = _as_rows(values, name)
    return rows if len(rows) > 1 or np.ndim(values) else float(rows[0])


def _as_varying(values: Numbers, name: str) -> Array:
    rows = _as_rows(values, name)
    if np.ptp(rows) == 0:
        raise ValueError(f"{name} never varies, so R² has no meaning. Use rmse.")
    return rows


def _as_parameter(value: Numbers, name: str) -> Numbers:
    """Infinity and NaN are let through, since a run that explodes makes them."""
    if value is None:
        raise settings.refusal(name, "a number", value)
    return value if isinstance(value, float) else arrays.as_floats(value, name)[()]


def _as_vector(values: Numbers, name: str) -> Array:
    array = arrays.as_matrix(values, name)
    if array.size != len(array):
        raise ValueError(f"{name} must be one column, but it has shape {array.shape}.")
    return array.ravel()


Column = Annotated[Numbers, _as_rows]
Values = Annotated[Numbers, _as_values]
Varying = Annotated[Numbers, _as_varying]
Parameter = Annotated[Numbers, _as_parameter]
Vector = Annotated[Numbers, _as_vector]
Matrix = Annotated[Numbers, arrays.as_matrix]
Number = Annotated[float, settings.as_number]
Rate = Annotated[float, settings.as_rate]
Amount = Annotated[float, settings.as_amount]
Momentum = Annotated[float, partial(settings.as_amount, below=1)]
Steps = Annotated[int, settings.as_count]
Degree = Annotated[int, partial(settings.as_count, least=1, most=1000)]
Seed = Annotated[int, partial(settings.as_count, most=2**32 - 1)]
Text = Annotated[str, settings.as_text]
FilePath = Annotated[str | Path, settings.as_path]
Flag = Annotated[bool, settings.as_flag]


def _require_matching(given: dict[str, Array]) -> None:
    for names in [("x", "X", "predictions", "y"), ("grid", "low", "high")]:
        arrays.require_same_length({n: given[n] for n in names if n in given})
    if "m" in given or "b" in given:  # several lines at once
        shapes = {name: given[name].shape for name in ("m", "b", "x") if name in given}
        try:
            np.broadcast_shapes(*shapes.values())
        except ValueError:
            what = f"m and b should be single numbers, but the shapes are {shapes}."
            raise ValueError(what) from None
    if "X" in given and "theta" in given:
        X, theta = given["X"], given["theta"]
        if X.ndim == 1:
            raise ValueError("X must be a table, with a column of ones. add_ones(x) makes one.")
        if X.shape[1] != len(theta):
            raise ValueError(f"X has {X.shape[1]} columns, but theta has {len(theta)}.")


def checked(function: Any) -> Any:
    """The function as notebooks get it: each argument goes through its annotation first."""
    if not inspect.isfunction(function):
        return function
    parameters = inspect.signature(function).parameters
    converters = {
        name: kind.__metadata__[0]
        for name, parameter in parameters.items()
        for kind in (parameter.annotation, *get_args(parameter.annotation))
        if hasattr(kind, "__metadata__")
    }

    @wraps(function)
    def public(*args: Any, **kwargs: Any) -> Any:
        columns = {}

        def clean(name: str, value: Any) -> Any:
            if name not in converters or value is parameters[name].default:
                return value
            if isinstance(value := converters[name](value, name), np.ndarray):
                columns[name] = value
            return value

        args = (*map(clean, parameters, args), *args[len(parameters) :])
        kwargs = {name: clean(name, value) for name, value in kwargs.items()}
        _require_matching(columns)
        return function(*args, **kwargs)

    public.__module__ = "lesson_utils"  # where pickle has to look for it
    return public if converters else function
