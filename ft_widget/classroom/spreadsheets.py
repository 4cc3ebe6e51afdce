"""Rows as files that a spreadsheet opens."""

import csv
import io
import os
from collections.abc import Sequence
from typing import Any

from ..records import save
from ..texts import encodable

Row = dict[str, Any]
FilePath = str | os.PathLike[str]


def write_csv(fields: Sequence[str], rows: Sequence[Row], path: FilePath | None) -> str:
    """Return the text, and write it to `path` if there is one."""
    file = io.StringIO()
    cells = ([_escape_formula(row[field]) for field in fields] for row in rows)
    csv.writer(file).writerows([fields, *cells])
    text = encodable(file.getvalue())
    if path is not None:
        save(text.encode("utf-8-sig"), path)  # without the mark, Excel garbles names
    return text


def _escape_formula(cell: object) -> object:
    """A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first."""
    looks_like_formula = isinstance(cell, str) and cell.lstrip().startswith(("=", "+", "-", "@"))
    return f"'{cell}" if looks_like_formula else cell
