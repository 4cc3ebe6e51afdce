"""Rows as CSV."""

import csv
import io
import os
from collections.abc import Mapping, Sequence

from ...records import save
from ...texts import encodable


def as_csv(
    fields: Sequence[str],
    rows: Sequence[Mapping[str, object]],
    path: str | os.PathLike[str] | None,
) -> str:
    text = io.StringIO()
    csv.writer(text).writerows([fields, *([_inert(row[it]) for it in fields] for row in rows)])
    return written(text.getvalue(), path)


def written(text: str, path: str | os.PathLike[str] | None) -> str:
    text = encodable(text)
    if path is not None:
        save(text, path)
    return text


def _inert(cell: object) -> object:
    """A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first."""
    looks_like_formula = isinstance(cell, str) and cell.lstrip().startswith(("=", "+", "-", "@"))
    return f"'{cell}" if looks_like_formula else cell
