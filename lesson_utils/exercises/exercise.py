"""What an entry in the catalogue is made of."""

import ast
import inspect
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from lesson_utils.exercises.cases import Case, all_cases


class Mistake:
    """Each of `ways` gives what a function with this mistake would return for a case.

    `ignores` names an argument instead: the mistake is to take no notice of it.
    """

    def __init__(
        self, name: str, says: str, *ways: Callable[[Case], Any], ignores: str = ""
    ) -> None:
        self.name, self.says, self.ways, self.ignores = name, says, ways, ignores


@dataclass
class Exercise:
    solution: Callable[..., Any]  # named my_ and then the exercise's name
    hints: list[str]
    mistakes: list[Mistake]
    paper: dict[str, Any] = field(default_factory=dict)  # changes that make the small case tidier

    @property
    def name(self) -> str:
        return self.solution.__name__.removeprefix("my_")

    @property
    def parameters(self) -> list[str]:
        return list(inspect.signature(self.solution).parameters)

    @property
    def call(self) -> str:
        return f"my_{self.name}({', '.join(self.parameters)})"

    @property
    def solution_text(self) -> str:
        """The solution's own source, less the type annotations that the lessons never use."""
        source = inspect.getsource(self.solution)
        first_line = ast.parse(source).body[0].body[0].lineno  # type: ignore[attr-defined]
        return "\n".join([f"def {self.call}:", *source.splitlines()[first_line - 1 :]])

    def arguments(self, case: Case) -> dict[str, Any]:
        return {name: getattr(case, name) for name in self.parameters}

    def cases(self) -> list[Case]:
        paper, *others = all_cases()
        cases = [paper.but(**self.paper), *others]
        if {"X", "table"} & set(self.parameters):
            cases[2] = cases[2].but(inputs=2)
        return [self.solved(case) for case in cases]

    def solved(self, case: Case) -> Case:
        return case.but(right=np.array(self.solution(**self.arguments(case))))
