"""The code of the course. The files beside this one hold what the lessons write.

    datasets.py   the tables                                lesson 01
    line.py       predictions, the cost and its gradient    lessons 03 to 10
    descent.py    the loop                                  lessons 05, 09, 14 and 15
    exact.py      the best line, with no steps              lesson 07
    scaling.py    standardising                             lesson 11
    curves.py     polynomials                               lesson 17

The folders hold the rest: pictures, sliders, exercises and the reading of files.
`__init__.pyi` lists the names that a notebook can import. Each is loaded when it is first used.
In a `def`, a word such as `Column` after a colon says which check that argument gets first, so
the code here can be plain maths. You can skip those words as you read.
"""

import re
from importlib import import_module
from pathlib import Path

_LISTING = Path(__file__).with_suffix(".pyi").read_text(encoding="utf-8")
_HOMES = {name: home for home, name in re.findall(r"from (\S+) import (\w+)", _LISTING)}
__all__ = sorted(_HOMES)


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module 'lesson_utils' has no attribute {name!r}")
    from lesson_utils.inputs.kinds import checked

    globals()[name] = checked(getattr(import_module(_HOMES[name], __name__), name))
    return globals()[name]


def __dir__() -> list[str]:
    return __all__
