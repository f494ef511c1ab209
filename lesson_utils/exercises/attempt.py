"""Call a learner's function without letting it harm the inputs or hang the notebook."""

import contextlib
import copy
import ctypes
import os
import threading
import time
import warnings
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np

PATIENCE = 3  # seconds


class NeverEnds(BaseException):
    """Not an Exception, so that a learner's `except Exception` cannot swallow it."""


@dataclass
class Outcome:
    value: Any = None
    error: BaseException | None = None
    changed: int | None = None  # the position of an argument that the function modified


def attempt(function: Callable[..., Any], arguments: Iterable[Any]) -> Outcome:
    """Raises NeverEnds if the function takes too long. What it prints is thrown away."""
    originals = list(arguments)
    copies, outcome = copy.deepcopy(originals), Outcome()

    def call() -> None:
        try:
            outcome.value = function(*copies)
        except BaseException as error:
            outcome.error = error

    worker = threading.Thread(target=call, daemon=True)
    with (
        open(os.devnull, "w", encoding="utf-8") as nowhere,
        contextlib.redirect_stdout(nowhere),
        warnings.catch_warnings(action="ignore"),
    ):
        worker.start()
        try:
            worker.join(PATIENCE)
            if worker.is_alive():
                raise NeverEnds
        finally:
            _stop(worker)
    for position, (before, after) in enumerate(zip(originals, copies, strict=True)):
        if not np.array_equal(before, after):
            outcome.changed = position
    return outcome


def _stop(worker: threading.Thread) -> None:
    """Python has no call that stops a thread, but it can raise an exception inside one."""
    deadline = time.monotonic() + 1
    while worker.is_alive() and time.monotonic() < deadline:
        thread_id = ctypes.c_ulong(worker.ident or 0)
        ctypes.pythonapi.PyThreadState_SetAsyncExc(thread_id, ctypes.py_object(NeverEnds))
        worker.join(0.01)
