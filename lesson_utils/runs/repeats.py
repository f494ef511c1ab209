"""Find the columns that add nothing to the ones before them."""

from collections.abc import Iterator

import numpy as np

from lesson_utils.inputs.arrays import ROUNDING, Array
from lesson_utils.runs.reduction import ReducedTable, length

FLOAT32_ROUNDING = float(np.finfo(np.float32).eps)


def rounding_of(column: Array) -> float:
    """How finely a column's values are given: about 7 digits if they have been float32."""
    values = column[:: len(column) // 200 + 1]
    size, is_whole = abs(values).max(), not (values % 1).any()
    if not 2.0**-126 < size < 2.0**127 or is_whole and size <= 2**24:
        return ROUNDING
    single = values.astype(np.float32)
    if (single == values).all():  # so are halves and quarters, but they leave the last bit unused
        was_single = any(single.view(np.uint32) & 1)
    else:  # it may have been written out as text
        is_long = any(float(f"{value:.6g}") != value for value in values)
        was_single = is_long and (single.astype(str).astype(float) == values).all()
    return FLOAT32_ROUNDING if was_single else ROUNDING


def repeated_columns(
    table: ReducedTable, rounding: Array | float = ROUNDING
) -> Iterator[tuple[int, list[int]]]:
    """Each such column of X, with the earlier inputs that it is made from."""
    sizes = length(table.rows.T)[:-1]
    sizes[sizes == 0] = 1
    scaled, noise = table.rows[:, :-1] / sizes, rounding * (1 + abs(table.means[:-1]) / sizes)
    kept = np.arange(len(sizes))
    while True:
        triangle = np.asarray(np.linalg.qr(scaled[:, kept], mode="r"))
        new_parts = np.maximum(abs(np.diag(triangle)), 1e-20)
        with np.errstate(all="ignore"):
            # Column j of this inverse holds the weights that best build column j from the others.
            above = np.triu(triangle, 1) / np.copysign(new_parts, np.diag(triangle))[:, None]
            weights = abs(np.linalg.inv(above + np.eye(len(kept))))
            lost_in_noise = np.flatnonzero(~(new_parts > noise[kept] @ weights))
        if len(lost_in_noise) == 0:
            return
        place = lost_in_noise[0]
        sources = kept[1:place][weights[1:place, place] > 1e-5]
        yield int(kept[place]), [] if noise[kept[place]] > 1 else sources.tolist()
        kept = np.delete(kept, place)


def require_one_answer(table: ReducedTable, names: list[str], x: Array | None = None) -> None:
    """Refuse data that many different lines would fit equally well. x shows its precision."""
    if table.is_distinct:
        return
    if table.row_count <= len(names):
        raise ValueError(
            f"There are too few rows: finding {len(names) + 1} coefficients "
            f"takes at least {len(names) + 1} rows, and there are {table.row_count}."
        )
    rounding = ROUNDING if x is None else np.array([ROUNDING, *map(rounding_of, x.T)])
    for column, sources in repeated_columns(table, rounding):
        name = names[column - 1]
        if not sources:
            raise ValueError(f"Column {name!r} never varies, so it has no slope. Leave it out.")
        others = " and ".join(repr(names[source - 1]) for source in sources)
        raise ValueError(
            f"Column {name!r} repeats what is in {others}, "
            "so their slopes cannot be told apart. Leave it out."
        )
