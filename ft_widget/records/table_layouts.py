"""Which lines of a typed table belong to which pile.

A table has named piles (`1: KS QS / w: 3D`), a line for each column, or columns side by side.
"""

from contextlib import suppress
from itertools import pairwise

from ..engine import (
    COLUMNS,
    HOME,
    STOCK,
    AnyRules,
    GameError,
    InvalidPosition,
    Rules,
    check_rules,
    find_card,
    matching_rules,
    no_column,
    pile_name,
    quote,
)
from ..texts import say
from .table_grids import Heading, has_gap, read_grid, split_row
from .table_lines import GAME_TITLE, HEADING, RULES, Line, bare, cards_in, says_empty
from .table_piles import TypedCard, TypedPiles, table_error


def read_layout(lines: list[Line], given: AnyRules) -> tuple[TypedPiles, Rules]:
    rules = matching_rules(given, named_rules(lines))
    columns = COLUMNS[: rules.columns]
    lines = [line for line in lines if line.name not in (RULES, GAME_TITLE)]
    if heading := next((line for line in lines if line.name == HEADING), None):
        at = lines.index(heading)
        rows, below = _rows_under_heading(lines[at + 1 :])
        grid = read_grid(Heading.read(heading), rows)
        _check_heading(heading, grid, columns)
        return _named_piles(below, rules, _named_piles(lines[:at], rules, grid)), rules
    if any(line.name in COLUMNS for line in lines) or all(line.name for line in lines):
        return _named_piles(lines, rules, {}), rules
    unnamed = _unnamed_columns([line for line in lines if not line.name], columns)
    return _named_piles([line for line in lines if line.name], rules, unnamed), rules


def named_rules(lines: list[Line]) -> Rules | None:
    """From `rules: lucas`, or else from a title that names a game."""
    stated = [line for line in lines if line.name == RULES]
    if len({bare(line.text).lower() for line in stated}) > 1:
        raise table_error(stated[1].number, say("tables.rules_twice"))
    for line in stated or [line for line in lines if line.name == GAME_TITLE]:
        try:
            return check_rules(bare(line.text))
        except GameError as error:
            raise table_error(line.number, *error.args) from None
    return None


def _named_piles(lines: list[Line], rules: Rules, others: TypedPiles) -> TypedPiles:
    """Add to the other piles. A line with no name continues the pile on the line above."""
    piles, pile, last = dict(others), "", 0
    for line in lines:
        if line.name in piles:
            raise table_error(line.number, say("records.pile_twice", word=quote(bare(line.label))))
        if line.name in COLUMNS[rules.columns :]:
            cause = say("tables.other_rules", cause=no_column(line.name, rules))
            raise table_error(line.number, cause)
        if not line.name and (not pile or line.number > last + 1):
            _check_starts_with_card(line)
            raise table_error(line.number, say("tables.two_ways"))
        pile, last = line.name or pile, line.number
        piles.setdefault(pile, []).extend(_words_of(pile, line))
    return piles


def _words_of(pile: str, line: Line) -> list[TypedCard]:
    """As `cards_in`, but "empty" counts the stock, and "AH - 5H" is not two foundations."""
    if pile == STOCK and says_empty(line.text):
        return [TypedCard("0", line.number), *cards_in(line)]
    parts = (cards_in(Line(0, it)) for it in line.text.split("-") if pile == HOME)
    for left, right in pairwise(parts if " -" in line.text else ()):
        low, high = (find_card(it[0].text) if it else None for it in (left[-1:], right))
        if low and high and low.suit == high.suit:
            raise table_error(line.number, say("records.tops"))
    return cards_in(line)


def _rows_under_heading(lines: list[Line]) -> tuple[list[Line], list[Line]]:
    """The rows, and the named piles beside and below them."""
    rows: list[Line] = []
    named: list[Line] = []
    for line in lines:
        if line.name in COLUMNS and ":" not in line.label:  # the number of a spreadsheet's row
            rows.append(line._replace(text=line.label + line.text))
        elif line.name == HEADING:
            raise table_error(line.number, say("tables.two_headings"))
        elif line.name:
            named.append(line)
        elif rows and named and named[-1].number > rows[-1].number:
            _check_starts_with_card(line)
            raise table_error(line.number, say("tables.loose", pile=pile_name(named[-1].name)))
        else:
            rows.append(line)
    return rows, named


def _check_heading(heading: Line, grid: TypedPiles, columns: tuple[str, ...]) -> None:
    count = len(grid.keys() & COLUMNS)
    if missing := [name for name in columns if name not in grid]:
        raise table_error(heading.number, say("tables.not_numbered", number=missing[0]))
    if count != len(columns):
        raise table_error(heading.number, say("tables.heading", count=count, columns=len(columns)))


def _unnamed_columns(lines: list[Line], columns: tuple[str, ...]) -> TypedPiles:
    """Columns with neither names nor numbers: a line for each, or side by side."""
    for line in lines:
        _check_starts_with_card(line)
    heading, count = Heading.implied_by(lines[0], columns), len(columns)
    if heading and (len(lines) != count or any(has_gap(heading, line) for line in lines)):
        return read_grid(heading, lines)
    if len(lines) != count:
        cells = split_row(lines[0].text)
        key = "margin" if len(cells) > count and not cells[0].strip() else "one_a_line"
        cause = say(f"tables.{key}", count=len(lines), cells=len(cells), columns=count)
        raise table_error(lines[0].number, cause)
    by_line = dict(zip(columns, map(cards_in, lines), strict=True))
    side_by_side = None
    with suppress(InvalidPosition):
        side_by_side = heading and read_grid(heading, lines)
    if side_by_side:
        raise table_error(lines[0].number, say("tables.row_or_column", columns=count))
    return by_line


def _check_starts_with_card(line: Line) -> None:
    """A line with no name may be a note, or have a name that we do not know."""
    for word in cards_in(line)[:1]:
        if not find_card(word.text):
            raise table_error(line.number, say("tables.neither", word=quote(word.text)))
