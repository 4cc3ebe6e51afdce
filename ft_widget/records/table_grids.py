"""Columns side by side: a spreadsheet's cells, a Markdown table, or cards under their numbers."""

import csv
import re
from contextlib import suppress
from itertools import zip_longest
from typing import NamedTuple, Self

from ..engine import InvalidPosition, find_card, mask_cards, pile_name, quote, split_words
from ..texts import say
from .table_lines import NAME, RULES, Line, cards_in, named, says_top
from .table_piles import TypedPiles, order_error, table_error

_SPACED_CELL = re.compile(r"[^\s,;|:]+")
_FEWEST_DELIMITERS = 4  # fewer are punctuation, or an indent
_MOST_CELLS = 100  # of a heading, since each row is compared with all of them
_NARROWEST_COLUMN = 3  # characters; in narrower columns a card stands under several numbers
_OTHER = "?"  # a heading that names no pile, such as "Row"


class Heading(NamedTuple):
    """The line that shows how the rows are laid out."""

    text: str
    piles: list[str]  # for each cell. "" is a cell with no heading, as outside a Markdown border.
    spans: list[tuple[int, int]]  # where each name stands, if the rows may line up under them

    @classmethod
    def read(cls, line: Line) -> Self:
        if _delimiter(line.text):
            cells = split_row(line.text)
            piles = [_pile_headed(cell) if cell.strip() else "" for cell in cells]
            spans = []
        else:
            names = [found for found in NAME.finditer(line.text) if named(found) not in ("", RULES)]
            piles, spans = [named(found) for found in names], [found.span() for found in names]
        if len(piles) > _MOST_CELLS:
            raise _unclear(line)
        if twice := [it for at, it in enumerate(piles) if it in piles[:at] and it.strip(_OTHER)]:
            raise table_error(line.number, say("records.pile_twice", word=quote(twice[0])))
        return cls(line.text, piles, spans)

    @classmethod
    def implied_by(cls, row: Line, columns: tuple[str, ...]) -> Self | None:
        """With no numbers above it, a first row must have one cell for each column."""
        filled = [bool(cell.strip()) for cell in split_row(row.text)]
        count, start = len(columns), filled.index(True) if any(filled) else 0
        if _delimiter(row.text) == "|" and len(filled) == count + 2 and start:
            start = 1  # Markdown's border
        elif len(filled) == count:
            start = 0
        elif start and sum(filled) != count:
            return None  # an empty first column, or a margin?
        if not start + count <= len(filled) <= _MOST_CELLS or any(filled[start + count :]):
            return None
        return cls(row.text, [*[""] * start, *columns, *[""] * (len(filled) - start - count)], [])


def read_grid(heading: Heading, rows: list[Line]) -> TypedPiles:
    piles: TypedPiles = {name: [] for name in heading.piles if name.strip(_OTHER)}
    ended = set[str]()
    for row, cells in zip(rows, _cells(heading, rows), strict=True):
        for name, cell in zip_longest(heading.piles, cells, fillvalue=""):
            words = cards_in(Line(row.number, cell))
            if name not in piles:
                if cards := [word.text for word in words if find_card(word.text)]:
                    raise table_error(row.number, say("tables.no_heading", word=quote(cards[0])))
                if says_top(cell) and row != rows[-1]:
                    raise order_error(row.number, cell.strip())
            elif not words:
                ended.add(name)
            elif name in ended:
                cause = say("tables.gap", word=quote(words[0].text), pile=pile_name(name))
                raise table_error(row.number, cause)
            else:
                piles[name] += words
    return piles


def split_row(text: str, delimiter: str = "") -> list[str]:
    if delimiter := delimiter or _delimiter(text):
        return next(csv.reader([text], delimiter=delimiter, skipinitialspace=True))
    return split_words(text, _SPACED_CELL)


def has_gap(heading: Heading, row: Line) -> bool:
    """Whether an empty cell comes before a card, as it cannot if the line is one column."""
    with suppress(InvalidPosition):
        cells = zip(heading.piles, *_cells(heading, [row]), strict=False)
        filled = [bool(cards_in(Line(0, cell))) for name, cell in cells if name]
        return filled != sorted(filled, reverse=True)
    return False


def _delimiter(text: str) -> str:
    most = max("\t|;,", key=text.count)
    return most if text.count(most) >= _FEWEST_DELIMITERS else ""


def _pile_headed(cell: str) -> str:
    piles = [name for found in NAME.finditer(cell) if (name := named(found)) not in ("", RULES)]
    return piles[0] if len(piles) == 1 else _OTHER


def _cells(heading: Heading, rows: list[Line]) -> list[list[str]]:
    """Each row's cells, to match the heading's."""
    if delimiter := _delimiter(heading.text):
        return [_delimited(heading, row, delimiter) for row in rows]
    aligned = [_aligned(heading, row.text) for row in rows]
    # Where one row is out of line, the places of the others prove nothing.
    return aligned if all(aligned) else [_full(heading, row) for row in rows]


def _full(heading: Heading, row: Line) -> list[str]:
    """A row with a word for each pile."""
    words = split_words(row.text, _SPACED_CELL)
    if len(words) != sum(map(bool, heading.piles)):
        raise _unclear(row)
    return [words.pop(0) if name else "" for name in heading.piles]


def _aligned(heading: Heading, text: str) -> list[str]:
    """A row in which each word stands under one number of its own, or else []."""
    spans = heading.spans
    if not spans or spans[1][0] - spans[0][0] < _NARROWEST_COLUMN:
        return []
    if text.count("\t") != heading.text.count("\t"):
        return []
    cells = [""] * len(spans)
    for found in re.finditer(r"\S+", mask_cards(text)):
        above = [at for at, (a, b) in enumerate(spans) if a < found.end() and found.start() < b]
        if len(above) != 1 or cells[above[0]]:
            return []
        cells[above[0]] = text[found.start() : found.end()]
    return cells


def _delimited(heading: Heading, row: Line, delimiter: str) -> list[str]:
    """A row of a spreadsheet or of a Markdown table. Its last cells may be left out."""
    if row.text.count('"') % 2:  # a cell that goes on in the next line
        raise _unclear(row)
    cells = split_row(row.text, delimiter)
    is_indented = _indent(row.text) > _indent(heading.text)
    if len(cells) == 1 and (is_indented or cards_in(row)[1:]):
        return _full(heading, row)  # it is laid out with spaces
    if delimiter != "|" or len(cells) == len(heading.piles):
        return cells
    # A bar that opens a row is a border or ends an empty cell, as it is in the heading, unless the
    # number of bars shows that this row is written the other way.
    has_border, opens = not heading.piles[0], not cells[0].strip()
    extra = len(cells) - sum(map(bool, heading.piles))
    if has_border and not opens:
        return ["", *cells]
    if opens and not has_border and extra == 2:
        return cells[1:]
    if opens and (extra == 0 and is_indented if has_border else extra == 1):
        raise _unclear(row)
    return cells


def _indent(text: str) -> int:
    return len(text) - len(text.lstrip())


def _unclear(row: Line) -> InvalidPosition:
    return table_error(row.number, say("tables.ragged"))
