"""Time `read_table` beside `pandas.read_csv`, and print a Markdown table.

Run `python -m tools.benchmark_tables [ROWS ...]` on Linux or macOS.
"""

import multiprocessing
import resource
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from lesson_utils.tables import read_with_notes

REPEATS = 5
# What pandas must be told to read each kind of file. Our reader is told nothing.
PANDAS_OPTIONS: dict[str, dict[str, Any]] = {
    "clean": {},
    "whole numbers": {},
    "with a text column": {},
    "NA in every column": {},
    "decimal commas": {"sep": ";", "decimal": ","},
    "title and total": {"skiprows": 2},
}


def write_file(path: Path, kind: str, rows: int) -> None:
    random = np.random.default_rng(0)
    table = pd.DataFrame(random.normal(1000, 300, (rows, 10)).round(2)).add_prefix("x")
    if kind == "whole numbers":
        table = table.astype(int)
    if kind in ("with a text column", "title and total"):
        table["x0"] = [f"Flat {row}" for row in range(rows)]
    if kind == "NA in every column":
        table = table.mask(random.random(table.shape) < 0.01)
    with path.open("w", newline="") as file:
        if kind == "title and total":
            file.write("Rents survey\n\n")
        style = PANDAS_OPTIONS[kind] if kind == "decimal commas" else {}
        table.to_csv(file, index=False, na_rep="NA", **style)
        if kind == "title and total":
            file.write("Total," + ",".join(f"{x:.2f}" for x in table.iloc[:, 1:].sum()) + "\n")


def measure(path: Path, kind: str, ours: bool) -> tuple[float, float]:
    """Seconds taken, and the peak memory of the whole process in MB."""
    read: Callable[[Path], object]
    read = read_with_notes if ours else partial(pd.read_csv, **PANDAS_OPTIONS[kind])
    read(path.with_suffix(".small"))  # the first call loads chardet's models, as an import would
    start = time.perf_counter()
    read(path)
    seconds = time.perf_counter() - start
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return seconds, peak / (1e6 if sys.platform == "darwin" else 1e3)


def in_new_process(function: Callable[..., Any], *arguments: object) -> Any:
    """Peak memory never falls within a process, so each step gets its own."""
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        return pool.apply(function, arguments)


def main() -> None:
    print("| File | Rows | MB | `read_table`, s | pandas, s | Ratio | Peak MB | pandas peak MB |")
    print("| --- |" + " ---: |" * 7)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "table.csv")
        for rows in [int(argument) for argument in sys.argv[1:]] or [100_000, 1_000_000]:
            for kind in PANDAS_OPTIONS:
                write_file(path.with_suffix(".small"), kind, 10)
                in_new_process(write_file, path, kind, rows)
                # The readers take turns, so that a slow spell of the machine falls on both.
                turns = [
                    in_new_process(measure, path, kind, ours) for ours in (True, False) * REPEATS
                ]
                (seconds, peak), (pandas_seconds, pandas_peak) = min(turns[::2]), min(turns[1::2])
                print(
                    f"| {kind} | {rows:,} | {path.stat().st_size / 1e6:.0f} | {seconds:.2f} "
                    f"| {pandas_seconds:.2f} | {seconds / pandas_seconds:.1f} "
                    f"| {peak:.0f} | {pandas_peak:.0f} |",
                    flush=True,
                )


if __name__ == "__main__":
    main()
