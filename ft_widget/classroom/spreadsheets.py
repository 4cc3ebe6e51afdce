"""Rows as files that a spreadsheet opens."""

import csv
import io
import os
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from itertools import zip_longest
from pathlib import Path
from typing import Any, NamedTuple

from ..engine import GameError, quote
from ..records import save
from ..texts import encodable, say, translate

Row = dict[str, Any]
FilePath = str | os.PathLike[str]

_WIDEST = 60  # characters in a column


class Labelled(NamedTuple):
    """A cell that shows as "3 / 8", and that a spreadsheet can still add and sort as 3."""

    number: int
    suffix: str

    def __str__(self) -> str:
        return f"{self.number}{self.suffix}"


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


def write_excel(
    sheets: Mapping[str, Sequence[Sequence[object]]], path: FilePath, language: str = "en"
) -> None:
    """Write a workbook with the rows of each sheet, by its title. The first row is the head.

    Text stays text, None is an empty cell, and a row of one cell is a note that sets no width.
    """
    try:
        from xlsxwriter import Workbook
    except ImportError:
        raise ImportError(translate(say("grades.no_excel"), language)) from None
    if Path(path).suffix.lower() != ".xlsx":  # or Excel would refuse to open it
        raise GameError(translate(say("grades.not_xlsx", path=quote(os.fspath(path))), language))
    file = io.BytesIO()
    with Workbook(file, {"in_memory": True, "nan_inf_to_errors": True}) as book:
        bold = book.add_format({"bold": True})
        whole = cache(
            lambda suffix: book.add_format({"num_format": f'0"{suffix}"' if suffix else "0"})
        )
        for title, rows in sheets.items():
            sheet = book.add_worksheet(title)
            sheet.freeze_panes(1, 1)
            sheet.set_row(0, None, bold)
            for y, row in enumerate(rows):
                for x, cell in enumerate(row):
                    _write_cell(sheet, y, x, cell, whole)
            table = [rows[0], *(it for it in rows if len(it) > 1)] if rows else []
            for x, column in enumerate(zip_longest(*table, fillvalue="")):
                longest = max(
                    len(f"{it:.6g}" if isinstance(it, float) else str(it)) for it in column
                )
                sheet.set_column(x, x, min(1.1 * longest + 2, _WIDEST))
    save(file.getvalue(), path)


def _write_cell(sheet: Any, y: int, x: int, cell: object, whole: Callable[[str], object]) -> None:
    if isinstance(cell, bool | float):
        sheet.write(y, x, cell)
    elif isinstance(cell, int) and abs(cell) < 10**15:  # Excel keeps 15 digits
        sheet.write_number(y, x, cell, whole(""))
    elif isinstance(cell, Labelled):
        sheet.write_number(y, x, cell.number, whole(cell.suffix))
    elif text := "" if cell is None else encodable(str(cell)):
        if text.startswith("<r>"):  # XlsxWriter would take it for its own markup
            sheet.write_rich_string(y, x, text[0], text[1], text[2:])
        else:
            sheet.write_string(y, x, text)
