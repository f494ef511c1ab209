"""From the bytes of a text file to a grid."""

import csv
import io
import re
import tempfile
import unicodedata
import warnings
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any

import chardet
import clevercsv
import numpy as np
import pandas as pd

from lesson_utils.tables.cells import Kind, kind_of
from lesson_utils.tables.grid import NOT_A_TABLE, Grid
from lesson_utils.tables.numbers import is_number

ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
ENCODINGS += ["cp1252", "cp1251", "cp932"]
RUN_OF_NUMBERS = re.compile(rb'[-\d.,;"\s]{5,}')
SPACED = re.compile(r"-?\d+(,\d+)?( +-?\d+(,\d+)?)+")
PDF_JSON_OR_MARKUP = re.compile(r'\s*(%PDF|\{\s*["\\]|\[\s*[\[{"\d]|<([!?]|html|table|svg))', re.I)
UNUSED = "\x1f"  # a character that no text holds, as the separator of a single column


def read_text(text: str, notes: list[str], decimal: str | None, top_rows: int) -> Grid:
    if not re.search(r"[^\s,;]", text):
        raise ValueError("This file is empty.")
    if PDF_JSON_OR_MARKUP.match(text):
        raise ValueError(NOT_A_TABLE)
    dialect = find_dialect(text, decimal)
    if dialect["delimiter"] == " ":
        lines = [line.strip() for line in text.split("\n")]
        text = "\n".join(lines)
        # Where wide gaps alone give every line the same cells, "New York" is one cell.
        if "  " in text and len({len(re.findall("  +", line)) for line in lines if line}) == 1:
            text, dialect["delimiter"] = re.sub("  +", "\t", text), "\t"
    data = text.encode()
    top, starts, widths = scan_rows(data, dialect, top_rows)
    missing = next((cell for row in top for cell in row if kind_of(cell) == Kind.MISSING), "")
    read = partial(read_columns, io.BytesIO(data), dialect, starts, missing)
    separator = dialect["delimiter"].replace(UNUSED, ",")
    grid = Grid(top, read, starts[:-1], widths, separator, missing, notes)
    grid.note("Quotation marks join several lines into a row", np.flatnonzero(np.diff(starts) > 1))
    return grid


def decode(data: bytes, encoding: str | None) -> tuple[str, list[str]]:
    """The text, with one kind of line end, and a note if its encoding is only a guess."""
    name = encoding
    if name is None:
        # Left among thousands of digits, a lone ä is taken for Cyrillic.
        words = data[: 10**4] if data.isascii() else RUN_OF_NUMBERS.sub(b" ", data[: 10**7])
        name = chardet.detect(words, include_encodings=ENCODINGS, max_bytes=10**7)["encoding"]
    if name is None:
        raise ValueError(NOT_A_TABLE)
    advice = 'name the encoding, such as encoding="cp1250".'
    try:
        text = io.TextIOWrapper(io.BytesIO(data), name).read()
    except (UnicodeError, LookupError, TypeError):
        raise ValueError(f"This file cannot be read as {name} text; {advice}") from None
    if "\0" in text:
        raise ValueError(f"This file holds NUL characters; remove them, or {advice}")
    is_sure = encoding or text.isascii() or name.lower().startswith("utf")
    notes = [] if is_sure else [f"Read the text as {name}; if letters look wrong, {advice}"]
    return unicodedata.normalize("NFC", text.lstrip("\ufeff")), notes


def find_dialect(text: str, decimal: str | None) -> dict[str, Any]:
    """The arguments with which `csv` and pandas split this text."""
    lines = [line.strip(" ") for line in text[:200_000].split("\n")[:200] if line.strip()]
    rows = [line for line in lines if not line.startswith("#")]
    sample = "\n".join(rows[-60:])  # titles stand at the top, and mislead
    # Where every line has a semicolon or a tab, commas and spaces belong to the cells.
    candidates = [mark for mark in ";\t" if all(mark in row.strip(mark) for row in rows)]
    # In 1,5 2,5 the spaces separate. In 1,5 200 they may only group the thousands.
    if all(SPACED.fullmatch(row) for row in rows[1:]) and re.search(r",\d+ +-?\d\d?,", sample):
        candidates = [" "]
    found = clevercsv.Sniffer().sniff(sample[:20_000] or "\n", delimiters=candidates or ",;\t| ")
    separator = (found and found.delimiter) or UNUSED
    return {
        "delimiter": UNUSED if is_one_column(lines, separator, decimal) else separator,
        "quotechar": "'" if found and found.quotechar == "'" else '"',
        "escapechar": "\\" if found and found.escapechar == "\\" and '\\"' in sample else None,
        "skipinitialspace": True,
    }


def is_one_column(lines: list[str], separator: str, decimal: str | None) -> bool:
    """Whether the lines are single numbers, such as 1,5 under a single name."""
    numbers = [line for line in lines if is_number(line, decimal)]
    others = [line for line in lines if not is_number(line, decimal)]
    if len(numbers) < len(others):
        return False
    if (separator == decimal and not others) or separator not in "".join(numbers):
        return True
    return bool(others) and others[0] == lines[0] and separator not in "".join(others)


def scan_rows(
    data: bytes, dialect: dict[str, Any], top_rows: int
) -> tuple[list[list[str]], np.ndarray, np.ndarray]:
    """The top rows, and what pandas does not tell: each row's line and number of cells."""
    reader = csv.reader(map(bytes.decode, io.BytesIO(data)), strict=True, **dialect)
    top: list[list[str]] = []
    ends, widths, rest = [0], [], np.zeros(0, dtype=int)
    try:
        for row in reader:
            ends.append(reader.line_num)
            widths.append(len(row))
            if len(widths) <= top_rows:
                top.append([cell.strip() for cell in row])
            if len(widths) == top_rows and len(rest := count_cells(data, ends[-1], dialect)):
                break
    except csv.Error:
        cause = "a quotation mark that is not closed at the end of its cell, or a huge cell"
        raise ValueError(f"Line {ends[-1] + 1} has {cause}.") from None
    starts, counts = np.r_[ends, ends[-1] + 1 : ends[-1] + 1 + len(rest)] + 1, np.r_[widths, rest]
    width = int(counts.max())
    if width * len(counts) > max(2_000_000, 20 * len(data)):
        raise ValueError(f"Line {starts[counts.argmax()]} has far more cells than the rest.")
    return [(row + [""] * width)[:width] for row in top], starts, counts


def count_cells(data: bytes, skip: int, dialect: dict[str, Any]) -> np.ndarray:
    """The cells on each line after the first `skip`, if counting separators is enough to tell."""
    separator, quote = dialect["delimiter"].encode(), dialect["quotechar"].encode()
    outline = data.translate(None, bytes(set(range(256)) - set(separator + quote + b"\n")))
    outline += b"" if data.endswith(b"\n") else b"\n"
    outline = outline.split(b"\n", skip)[-1].replace(quote * 2, b"")
    if quote in outline or dialect["escapechar"] or separator == b" ":
        return np.zeros(0, dtype=int)
    return np.diff(np.flatnonzero(np.frombuffer(outline, np.uint8) == ord("\n")), prepend=-1)


def read_columns(
    source: io.BytesIO,
    dialect: dict[str, Any],
    lines: np.ndarray,
    missing: str,
    start: int,
    number_columns: np.ndarray,
    decimal: str | None,
) -> list[np.ndarray]:
    """Pandas converts a column of plain numbers quickly, and leaves any other as text."""

    def read(in_blocks: bool) -> pd.DataFrame:
        return pd.read_csv(
            body,
            names=range(len(number_columns)),
            dtype=dict.fromkeys(np.flatnonzero(~number_columns).tolist(), object),
            decimal=decimal or "\x1e",  # while the mark is unknown, only whole numbers are plain
            na_values=[missing],
            keep_default_na=False,
            skip_blank_lines=False,
            low_memory=in_blocks,
            **dialect,
        )

    above = sum(map(len, islice(source, lines[start] - 1)))
    # Pandas shares the work among the cores only if it is given a path.
    with tempfile.TemporaryDirectory() as folder:
        body = Path(folder, "body.csv")
        body.write_bytes(memoryview(source.getvalue())[above:])
        source.close()  # frees its memory for the numbers
        try:
            with warnings.catch_warnings(action="error", category=pd.errors.DtypeWarning):
                table = read(in_blocks=True)
        except pd.errors.DtypeWarning:  # blocks are quicker, but may disagree on a column's type
            table = read(in_blocks=False)
    return [table[name].to_numpy() for name in table]
