"""Categories and dates as columns of numbers."""

import contextlib
import datetime
import re
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from lesson_utils.inputs.arrays import Array, Numbers, as_floats, column_names, is_pandas, kinds_of

MOST_CATEGORIES = 200
CODED = str, datetime.date, np.datetime64
ISO_DATE = re.compile(r"\d{4}-\d\d-\d\d([ T]\d\d:\d\d(:\d\d(\.\d+)?)?)?")
WRITTEN_NUMBER = re.compile(r"(?!0\d)[-+$£€ ]*[\d.,]+(e[-+]?\d+)?[%€ ]*")


class Coding(NamedTuple):
    """How one input becomes numbers. With no categories and no start, it is a number already."""

    name: str
    categories: tuple[Any, ...] = ()  # the first is the one that the others are compared with
    start: np.datetime64 | None = None

    @property
    def names(self) -> list[str]:
        if self.start is not None:
            return [f"({self.name}, in days)"]
        return [f"({self.name} is {it})" for it in self.categories[1:]] or [self.name]

    def apply(self, cells: np.ndarray) -> Array:
        """A column for each of `names`, with NaN for a missing value or an unseen category."""
        if self.start is not None:
            return ((as_dates(cells, self.name) - self.start) / np.timedelta64(1, "D"))[:, None]
        if not self.categories:
            return as_floats(cells, repr(self.name))[:, None]
        places = {category: place for place, category in enumerate(self.categories)}
        rows = np.eye(len(places) + 1)[:, 1:-1]
        rows[-1] = np.nan
        return rows[[places.get(cell, -1) for cell in cells.tolist()]]

    def __str__(self) -> str:
        if self.start is not None:
            return f"{self.name} counts the days since {written_date(self.start)}."
        if not self.categories:
            return ""
        first, others = self.categories[0], listed(self.categories[1:])
        return f"{self.name} has a 0/1 column for {others}. Each slope compares with {first}."


def find_codings(x: Numbers) -> tuple[Coding, ...]:
    """One for each input, or none at all if x has no categories and no dates."""
    if all(kind in "biuf" for kind in kinds_of(x)):
        return ()
    columns = split_columns(x)
    is_table = is_pandas(x) and x.ndim == 2
    types = x.dtypes if is_table else [getattr(x, "dtype", None)] * len(columns)
    codings = tuple(map(_coding, column_names(x, len(columns)), columns, types))
    return codings if any(map(str, codings)) else ()


def _coding(name: str, cells: np.ndarray, kind: Any) -> Coding:
    if cells.dtype.kind == "M":
        return Coding(name, start=np.fmin.reduce(cells).astype("datetime64[D]"))
    types = set(map(type, cells.tolist())) if cells.dtype.kind in "OUT" else set()
    if not any(issubclass(it, CODED) for it in types) or types & {list, dict, set, np.ndarray}:
        return Coding(name)
    seen = [value for value in dict.fromkeys(cells.tolist()) if not is_missing(value)]
    if all(map(_is_date, seen)):
        return _coding(name, as_dates(cells, name), None)
    words = [it for it in seen if isinstance(it, str) and not WRITTEN_NUMBER.fullmatch(it)]
    example = next(it for it in words + seen if isinstance(it, CODED))
    start = f"x holds text: {example!r:.40} in column {name!r}"
    order = getattr(kind, "categories", None)
    if not all(isinstance(it, str) for it in seen) or order is None and len(words) < len(seen) / 2:
        advice = 'Mend that, or make it all text and add .astype("category")'
        raise ValueError(f"{start}, which seems meant for numbers or dates. {advice}.")
    if len(seen) < 2:
        raise ValueError(f"Column {name!r} never varies, so it has no slope. Leave it out.")
    if len(seen) > min(MOST_CATEGORIES, len(cells) - 1):
        raise ValueError(
            f"{start}, with {len(seen):,} different values in {len(cells):,} rows. "
            f"Categories must repeat, and number at most {MOST_CATEGORIES}. Leave it out."
        )
    return Coding(
        name, tuple(sorted(seen) if order is None else (it for it in order if it in seen))
    )


def split_columns(x: Numbers) -> list[np.ndarray]:
    """Each keeps its own type. What is neither a column nor a table gives none."""
    if is_pandas(x):
        return [np.asarray(it) for it in ([x] if x.ndim == 1 else (it for _, it in x.items()))]
    cells = x if isinstance(x, np.ndarray) else np.array(x, dtype=object)
    return list(cells.reshape(len(cells), -1).T) if cells.ndim in (1, 2) and cells.size else []


def encode(codings: Sequence[Coding], columns: list[np.ndarray]) -> Array:
    """Raises a ValueError for a missing value or an unseen category."""
    parts = [coding.apply(cells) for coding, cells in zip(codings, columns, strict=True)]
    for coding, cells, part in zip(codings, columns, parts, strict=True):
        for row in np.flatnonzero(np.isnan(part[:, 0]))[:1]:
            if is_missing(cells[row]):
                place = f"row {row} (counting from 0) of {coding.name!r}"
                raise ValueError(
                    f"x has a missing value in {place}. Drop such rows, or fill them in."
                )
            raise ValueError(
                f"No training row had {str(cells[row])!r:.40} in {coding.name!r}, so the line has "
                f"no slope for it. It knows {listed(coding.categories)}."
            )
    return np.hstack(parts)


def as_dates(cells: np.ndarray, name: str) -> np.ndarray:
    """One with a time zone counts in UTC."""

    def as_date(cell: Any) -> np.datetime64:
        if is_missing(cell):
            return np.datetime64("NaT", "us")
        if getattr(cell, "tzinfo", None):
            cell = cell.astimezone(datetime.UTC).replace(tzinfo=None)
        with contextlib.suppress(ValueError):
            if _is_date(cell):
                return np.datetime64(cell, "us")
        raise ValueError(f"{name!r} takes a date, such as 2024-03-15, not {str(cell)!r:.40}.")

    return (
        cells if cells.dtype.kind == "M" else np.array([as_date(cell) for cell in cells.tolist()])
    )


def _is_date(cell: Any) -> bool:
    is_written = isinstance(cell, str) and ISO_DATE.fullmatch(cell)
    return bool(is_written) or isinstance(cell, datetime.date | np.datetime64)


def is_missing(cell: Any) -> bool:
    return cell is None or type(cell).__name__ == "NAType" or bool(cell != cell)


def written_date(date: Any) -> str:
    return str(np.datetime64(date, "s")).removesuffix("T00:00:00").replace("T", " ")


def listed(values: Sequence[Any]) -> str:
    more = f" and {len(values) - 10} more" if len(values) > 10 else ""
    return ", ".join(map(str, values[:10])) + more
