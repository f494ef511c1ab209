"""Name a mistake by what the function returns, trying the explanations in a fixed order."""

import dis
from collections.abc import Callable
from typing import Any

import numpy as np

from lesson_utils.exercises.attempt import PATIENCE, NeverEnds, Outcome, attempt
from lesson_utils.exercises.cases import Case, made_up
from lesson_utils.exercises.catalogue import EXERCISES
from lesson_utils.exercises.exercise import Exercise
from lesson_utils.exercises.feedback import Feedback
from lesson_utils.exercises.results import (
    agree,
    as_numbers,
    error_in_words,
    shape_in_words,
    written,
)

LESSON_SIZES = (63, 1941)


def check(name: str, function: Callable[..., Any]) -> Feedback:
    """Try an answer to the exercise called `name` on several data sets."""
    if name not in EXERCISES:
        raise ValueError(f"There is no exercise {name!r}. Choose from: {', '.join(EXERCISES)}.")
    if not callable(function):
        raise ValueError(f'Pass the function itself, with no brackets: check("{name}", my_{name}).')
    exercise = EXERCISES[name]
    try:
        return Trial(exercise, function).feedback()
    except NeverEnds:
        message = (
            f"Not yet. Your function was still running after {PATIENCE} seconds, so the check "
            "broke off. Does every loop in it have a way to end?"
        )
        return Feedback(False, "never-ends", message, exercise)


class Trial:
    """One function's outcomes on all the cases of one exercise."""

    def __init__(self, exercise: Exercise, function: Callable[..., Any]) -> None:
        self.exercise, self.function, self.cases = exercise, function, exercise.cases()
        self.outcomes = [attempt(function, exercise.arguments(c).values()) for c in self.cases]
        self.tries = list(zip(self.cases, self.outcomes, strict=True))
        self.wrong = [(c, got) for c, got in self.tries if not agree(got, Outcome(c.right))]

    def feedback(self) -> Feedback:
        if _is_unfinished(self.function, self.outcomes[0]):
            message = "Not attempted yet. Replace the `...` and run the cell again."
            return Feedback(False, "not-attempted", message, self.exercise)
        for outcome in self.outcomes:
            if outcome.changed is not None:
                message = (
                    f"Not yet. Your function changes its argument "
                    f"`{self.exercise.parameters[outcome.changed]}`, and the caller's array with "
                    "it. On an array, `a -= d` and `a[0] = d` overwrite; `a = a - d` makes a new "
                    "one."
                )
                return Feedback(False, "changes-input", message, self.exercise)
        if not self.wrong:
            message = f"Correct, on all {len(self.cases)} data sets."
            return Feedback(True, None, message, self.exercise)
        name, says = self._catalogued() or self._not_general() or self._malformed() or (None, "")
        message = f"Not yet. {says}".strip() + "\n" + self._smallest_wrong_case()
        return Feedback(False, name, message, self.exercise)

    def _catalogued(self) -> tuple[str, str] | None:
        for mistake in self.exercise.mistakes:
            for way in mistake.ways:
                if all(agree(got, _imitate(way, case)) for case, got in self.tries):
                    return mistake.name, mistake.says
        for places in range(1, 6):
            if all(agree(got, Outcome(case.right.round(places))) for case, got in self.tries):
                return "rounded", "Your result is right, but rounded. Round only when you print."
        return None

    def _not_general(self) -> tuple[str, str] | None:
        """Is something written into the code that should have come from the arguments?"""
        right_sizes = [case.n for case, got in self.tries if agree(got, Outcome(case.right))]
        is_constant = all(agree(got, self.outcomes[0]) for got in self.outcomes)
        if is_constant and not right_sizes:
            return None
        arguments = self.exercise.arguments(self.cases[0])
        for name in sorted(arguments, key=lambda name: np.ndim(arguments[name]) == 0):
            if self._ignores(name):
                for mistake in self.exercise.mistakes:
                    if mistake.ignores == name:
                        return mistake.name, mistake.says
                return "ignores-arguments", (
                    f"Your function gives the same result whatever `{name}` it is given. "
                    "Does it use a variable from the notebook, or a fixed number, in its place?"
                )
        if len(right_sizes) == 1 and self._suits_any_table_of(right_sizes[0]):
            return "fixed-n", (
                f"Your function is right only when there are {right_sizes[0]:,} rows, so it seems "
                "to have that count written into it. Count the rows that it is given."
            )
        return None

    def _suits_any_table_of(self, n: int) -> bool:
        """Other data of that size rules out a small error that large prices merely hid."""
        case = self.exercise.solved(made_up(n))
        got = attempt(self.function, self.exercise.arguments(case).values())
        return n in LESSON_SIZES and agree(got, Outcome(case.right))

    def _ignores(self, name: str) -> bool:
        """Does the result stay put whenever a change to this argument should move it?"""
        was_tried = False
        for case, got in self.tries:
            for value in _altered(getattr(case, name)) if as_numbers(got.value) is not None else []:
                arguments = (self.exercise.arguments(case) | {name: value}).values()
                if not agree(attempt(self.exercise.solution, arguments), Outcome(case.right)):
                    if not agree(attempt(self.function, arguments), got):
                        return False
                    was_tried = True
        return was_tried

    def _malformed(self) -> tuple[str, str] | None:
        case, got = self.wrong[0]
        if got.error:
            return (
                "raises",
                f"Your function stops with an error when called as `{self.exercise.call}`.",
            )
        if got.value is None:
            return "returns-nothing", (
                "Your function returns nothing. `print` only shows a value; "
                "`return` hands it back to the caller."
            )
        given, wanted = shape_in_words(got.value), shape_in_words(case.right)
        if given != wanted:
            return "wrong-shape", f"Your function returns {given}, where {wanted} is needed."
        return None

    def _smallest_wrong_case(self) -> str:
        case, got = self.wrong[0]
        inputs = ", ".join(
            f"`{k} = {written(v)}`" for k, v in self.exercise.arguments(case).items()
        )
        result = f"Yours gives `{written(got.value)}`."
        if got.error:
            result = f"Yours raises {error_in_words(got.error, self.function)}"
        return f"For {inputs}, the right answer is `{written(case.right)}`.\n{result}"


def _imitate(way: Callable[[Case], Any], case: Case) -> Outcome:
    try:
        with np.errstate(all="ignore"):
            return Outcome(way(case))
    except ValueError as error:  # some mistakes show as numpy's complaint about shapes
        return Outcome(error=error)


def _altered(value: Any) -> list[Any]:
    """A slight change, and a gross one for results such as counts that a slight one may miss."""
    if isinstance(value, int):
        return [value + 1]
    slight = value * np.linspace(0.5, 0.9, np.size(value)).reshape(np.shape(value))[()]
    return [slight, -40 * slight]


def _is_unfinished(function: Callable[..., Any], outcome: Outcome) -> bool:
    """Is the `...` still there? On a line of its own it compiles to an empty function."""
    if "ellipsis" in f"{outcome.value!r} {outcome.error!r}".lower():
        return True
    if getattr(function, "__name__", "<lambda>") == "<lambda>" or not hasattr(function, "__code__"):
        return False
    idle = ("RESUME", "NOP", "LOAD_CONST", "RETURN_VALUE", "RETURN_CONST")
    return outcome.value is None and all(i.opname in idle for i in dis.get_instructions(function))
