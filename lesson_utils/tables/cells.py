"""The kind of each cell in a column, and its value.

The rules look at a cell's shape, in which every digit but 0 is a 1: $2,105.75 has the shape
$1,101.11. A million numbers have few shapes, and each is judged once.
"""

import re

import numpy as np
import pandas as pd

from lesson_utils.tables.numbers import GROUPING, NUMBER, UNIT, is_number


class Kind:
    """What a cell holds. An ERROR is one such as #DIV/0!; all from TEXT on are text."""

    BLANK, MISSING, ERROR, NUMBER, TEXT, COMMENT, STATISTIC, MEAN, TOTAL = range(9)


WORDS = re.compile(
    r"(?P<MISSING>n[./]?a\.?|#n/a|<na>|nan|null|none|missing|unknown|k\.a\.|--?|[–—?]|\.+|\\N)"
    r"|(?P<ERROR>#[a-z/0]+[!?]|#nv|###+|err:\d+|[-+]?(inf|infinity|∞))"
    r"|(?P<TOTAL>(\w+\s){0,2}((sub-?)?total[es]?|sum|\w*summe|(ins)?gesamt|somme|suma|totaal"
    r"|итого|合計|合计)\b.{0,30})"
    r"|(?P<MEAN>(\w+\s)?(mean|average|avg|mittelwert|durchschnitt|moyenne|media|promedio)\b.{0,30})"
    r"|(?P<STATISTIC>(median|min(imum)?|max(imum)?|count|var(iance)?|sem?|sd|std|st\w*\.?\s?dev\w*)[.:]?)"
    r"|(?P<COMMENT>(#+|//)(\s.*)?|.*:)",
    re.IGNORECASE,
)
TO_SHAPE = bytes.maketrans(b"23456789", b"11111111")


def kind_of(text: str) -> int:
    if not text:
        return Kind.BLANK
    if is_number(text):
        return Kind.NUMBER
    word = WORDS.fullmatch(text)
    return getattr(Kind, str(word.lastgroup)) if word else Kind.TEXT


def holds_numbers(kinds: np.ndarray) -> np.ndarray:
    """For each column of these rows, whether numbers are at least as common in it as text."""
    counts = [
        (np.count_nonzero(k == Kind.NUMBER), np.count_nonzero(k >= Kind.TEXT)) for k in kinds.T
    ]
    return np.array([numbers > 0 and numbers >= texts for numbers, texts in counts])


def find_number_rows(kinds: np.ndarray) -> np.ndarray:
    """The rows with a number, except comments, unless that would leave none."""
    rows = (kinds == Kind.NUMBER).any(axis=1)
    plain = rows & (kinds[:, 0] != Kind.COMMENT)
    return plain if plain.any() else rows


def as_text(cell: object) -> str:
    if isinstance(cell, str):
        return cell.strip()
    return str(cell).removesuffix(".0")


class Column:
    """A column's cells, each with its kind. `rows` are those whose cell is a string."""

    def __init__(self, cells: np.ndarray, missing: str) -> None:
        self.cells, self.missing = cells, missing
        is_string = [type(cell) is str for cell in cells] if cells.dtype == object else []
        self.rows = np.flatnonzero(is_string)
        self.texts = np.array([text.strip() for text in cells[self.rows]], dtype=object)
        others = np.where(is_string, np.nan, cells) if is_string else cells
        self.numbers = others if others.dtype.kind == "i" else np.asarray(others, dtype=float)
        shapes = "\0".join(self.texts).encode().translate(TO_SHAPE).decode().split("\0")
        self.codes, self.shapes = pd.factorize(np.array(shapes[: len(self.rows)], dtype=object))
        self.kinds = np.isfinite(self.numbers) * np.int8(Kind.NUMBER)
        self.kinds[np.isinf(self.numbers)] = Kind.ERROR
        self.kinds[np.isnan(self.numbers)] = kind_of(missing)
        self.kinds[self.rows] = np.array([kind_of(shape) for shape in self.shapes])[self.codes]

    def text(self, row: int) -> str:
        return self.missing if pd.isna(self.cells[row]) else as_text(self.cells[row])

    def all_texts(self) -> np.ndarray:
        texts = np.full(len(self.cells), self.missing or np.nan, dtype=object)
        texts[self.rows] = np.where(self.texts == "", np.nan, self.texts)
        rows = np.flatnonzero(~np.isnan(self.numbers))
        texts[rows] = [self.text(row) for row in rows.tolist()]
        return texts

    def examples(self, wanted: np.ndarray) -> list[int]:
        """The first wanted row for each shape of number."""
        chosen = (wanted & (self.kinds == Kind.NUMBER))[self.rows]
        return self.rows[chosen][~pd.Series(self.codes[chosen]).duplicated()].tolist()

    def values(self, decimal: str) -> tuple[np.ndarray, pd.Series]:
        """Each cell's number or NaN, and by row the currency or percent signs that were found."""
        start, stop, sign = np.zeros((3, len(self.shapes)), dtype=int)
        units = np.full(len(self.shapes), None)
        for code, shape in enumerate(self.shapes):
            if match := NUMBER[decimal].fullmatch(shape):
                start[code], stop[code] = match.span("digits")
                sign[code] = -1 if any(match.group("bracket", "minus", "minus_after")) else 1
                units[code] = "".join(re.findall(UNIT, shape)) or None
        readable = sign[self.codes] != 0
        rows, codes = self.rows[readable], self.codes[readable]
        spans = zip(self.texts[readable], start[codes].tolist(), stop[codes].tolist(), strict=True)
        digits = "\n".join([text[first:last] for text, first, last in spans])
        for mark in (GROUPING + ".,").replace(decimal, ""):
            digits = digits.replace(mark, "")
        values = self.numbers.astype(float)
        values[rows] = sign[codes] * np.array(digits.replace(",", ".").split(), dtype=float)
        values[np.isinf(values)] = np.nan
        return values, pd.Series(units[codes], rows, dtype=object).dropna()
