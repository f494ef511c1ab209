"""What a number looks like, and what it shows about the file's decimal mark."""

import re
from functools import lru_cache

UNIT = r"%|‰|[A-Z]{0,2}\$|[£€¥₹₩₽₺₪₫฿¢￥]|EUR|USD|GBP|CHF|JPY|INR|CAD|AUD|SEK|kr\.?|zł|Kč|Rs\.?"
SPACES = " \N{NO-BREAK SPACE}\N{NARROW NO-BREAK SPACE}\N{THIN SPACE}"
GROUPING = SPACES + "'’"
ADVICE = 'pass decimal="." if the decimal mark is a point, or decimal="," if it is a comma.'
CODE = re.compile(r"0\d{4,}")  # such as a postcode, which as a number would lose its zero
MONTH = re.compile(r"(0?[1-9]|1[0-2])\.(19|20)\d\d")


def number_pattern(decimal: str, group: str) -> re.Pattern[str]:
    unit = rf"[{SPACES}]*+({UNIT})?[{SPACES}]*+"
    grouped = rf"[1-9]\d{{0,2}}(?P<group>[{group}{GROUPING}])\d{{3}}((?P=group)\d{{3}})*"
    if group == ",":
        grouped += r"|[1-9]\d?(,\d\d)+,\d{3}"  # Indian grouping: 12,34,567
    digits = rf"((\d+|{grouped})([{decimal}]\d*)?|[{decimal}]\d+)([eE][-+]?\d+)?"
    before = r"((?P<bracket>\()|(?P<minus>[-−–])|\+)?"
    after = rf"(?(bracket){unit}\)|(?(minus)|(?P<minus_after>-)?))"
    return re.compile(rf"{unit}{before}{unit}(?P<digits>{digits}){after}{unit}", re.ASCII)


NUMBER = {".": number_pattern(".", ","), ",": number_pattern(",", ".")}


@lru_cache(maxsize=10_000)  # several rules ask about the same top cells
def is_number(text: str, decimal: str | None = None) -> bool:
    return any(NUMBER[mark].fullmatch(text) for mark in decimal or ".,")


def only_looks_numeric(cells: list[str]) -> bool:
    """Whether a column holds codes such as 02134, or months such as 11.2024, 12.2024."""
    numbers = [cell for cell in cells if is_number(cell)]
    # An exchange rate such as 1.1998, 1.2024 has the same form, but stays in one "month".
    months = {cell.split(".")[0] for cell in numbers}
    is_monthly = len(months) > 1 or any(month.startswith("0") for month in months)
    return any(map(CODE.fullmatch, numbers)) or (is_monthly and all(map(MONTH.fullmatch, numbers)))


def possible_marks(text: str, separator: str) -> str:
    """2.5 gives "." and 2,5 gives ","; 1,250 could be either and gives ".,"; 25 gives ""."""
    matches = {mark: match for mark in ".," if (match := NUMBER[mark].fullmatch(text))}
    if len(matches) < 2:
        return "".join(matches)
    digits = matches["."]["digits"]
    if ("." in digits and separator == ",") or re.search(r"(?<![A-Z])[$£]\s*\d+,", text):
        return "."
    return ".," if "." in digits or "," in digits else ""


def looks_grouped(cells: list[str], decimal: str) -> bool:
    """Whether a column such as 1.250, 2.300, 950 speaks against the file's decimal mark."""
    numbers = [cell for cell in cells if is_number(cell)]
    marked = [cell for cell in numbers if decimal in cell]
    if not marked or any(possible_marks(cell, "") != ".," for cell in marked):
        return False
    # Whatever writes 950 with no decimals would not write 1.250 with a spare zero.
    has_spare_zero = any(re.search(r"0\D*$", cell) for cell in marked)
    is_money = re.search(UNIT, marked[0]) and "%" not in marked[0]
    return has_spare_zero and bool(is_money or len(marked) < len(numbers))


def choose_mark(examples: dict[str, str]) -> str:
    """The file's decimal mark, given an example of each result of `possible_marks` in it."""
    if "." in examples and "," in examples:
        raise ValueError(f"This file has both {examples['.']} and {examples[',']}; {ADVICE}")
    if examples.keys() - {""} == {".,"}:
        raise ValueError(f"The mark in {examples['.,']} could mean decimals or thousands; {ADVICE}")
    return "," if "," in examples else "."
