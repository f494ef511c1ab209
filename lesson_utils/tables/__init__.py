"""Read a table as people really save it, and say what was left out.

`text_files` or `workbooks` turns the file into a `grid`. `header` finds the names in it, `cells`
and `numbers` read the values, `rows` and `summaries` pick the data, and `table` joins the steps.
"""

from lesson_utils.tables.grid import MAX_BYTES
from lesson_utils.tables.reading import read_table, read_with_notes

__all__ = ["MAX_BYTES", "read_table", "read_with_notes"]
