"""A table as a book's diagram: small cards with large ranks, which can be read on a phone."""

from collections.abc import Iterator, Sequence
from html import escape
from math import ceil
from typing import NamedTuple

from ..engine import COLUMNS, FOUNDATIONS, STOCK, WASTE, Mark, Spot, Table, top_spot
from ..texts import say, translate
from .card_art import STYLE, TILE_HEIGHT, TILE_WIDTH, CardArt
from .svg import numbered_arrows
from .text import foundation_tops

_MARGIN = 8
_PITCH = TILE_WIDTH + 4  # from one column to the next
_STRIP = 27  # how much shows of a covered card
_WIDTH = 2 * _MARGIN + 9 * _PITCH + TILE_WIDTH
_ROW = TILE_HEIGHT + 6
_WASTE_ROW = 15  # cards


class Still(NamedTuple):
    """One picture of a diagram."""

    table: Table
    arrows: Sequence[Mark] = ()
    is_wrong: bool = False  # the arrows show what not to play


class Diagram:
    """Draws some stills of one turn of Forty Thieves, all with the same layout.

    The page must have `art.defs` once, for all its diagrams.
    """

    def __init__(self, stills: Sequence[Still], art: CardArt, language: str) -> None:
        self._art, self._language = art, language
        tables = [it.table for it in stills]
        covered = max(len(column) for table in tables for column in table.tableau) - 1
        self._waste_rows = ceil(max(1, *(len(it.waste) for it in tables)) / _WASTE_ROW)
        self._columns_top = _MARGIN + (1 + self._waste_rows) * _ROW + 20
        self._height = self._columns_top + covered * _STRIP + TILE_HEIGHT + _MARGIN

    def svg(self, still: Still, description: str = "") -> str:
        """With no description, a screen reader passes over it."""
        table = still.table
        piles = "".join(map(self._art.shared, self._piles(table)))
        # A draw only lights up the stock, since its arrow would cover the waste.
        moves = [it for it in still.arrows if it[0].pile != STOCK]
        ends = [(self._point(tail, table), self._point(head, table)) for tail, head in moves]
        arrows = "".join(numbered_arrows(ends, is_wrong=still.is_wrong))
        moving = self._highlight(still.arrows[0][0], table) if still.arrows else ""
        role = (
            f'role="img" aria-label="{escape(description)}"'
            if description
            else 'aria-hidden="true"'
        )
        return (
            f'<svg viewBox="0 0 {_WIDTH} {self._height}" {role} {STYLE} fill="#fff"'
            f' font-size="18" text-anchor="middle">{piles}{moving}{arrows}</svg>'
        )

    def _piles(self, table: Table) -> Iterator[str]:
        """Each apart, so that those that a move leaves alone are written only once."""
        yield "".join(
            f'<text x="{self._corner(Spot(name), table)[0] + TILE_WIDTH // 2}"'
            f' y="{self._columns_top - 5}">{name}</text>'
            for name in table.column_names
        )
        back = self._art.tile_back() if table.stock_count else self._art.tile_place()
        count = f'<text x="{TILE_WIDTH // 2}" y="35" font-size="24">{table.stock_count}</text>'
        yield self._placed(back + count, Spot(STOCK), table)
        yield "".join(
            self._placed(
                self._art.tile(card) if card else self._art.tile_place(suit), Spot(pile), table
            )
            for pile, (suit, card) in zip(FOUNDATIONS, foundation_tops(table), strict=True)
        )
        yield self._waste(table)
        for name in table.column_names:
            tiles = [self._art.tile(card) for card in table.pile(name)] or [self._art.tile_place()]
            yield "".join(self._placed(it, Spot(name, at), table) for at, it in enumerate(tiles))

    def _waste(self, table: Table) -> str:
        """In rows, and whole, since the count looks at all of it."""
        top, height = _MARGIN + _ROW, self._waste_rows * _ROW - 6
        box = f'x="{_MARGIN}" y="{top}" width="{_WIDTH - 2 * _MARGIN}" height="{height}" rx="5"'
        name = escape(translate(say("picture.waste"), self._language))
        parts = [
            f'<rect {box} fill="#000" fill-opacity=".12"/>',
            f'<text x="{_MARGIN + _PITCH}" y="{top + 33}">{name}</text>',
        ]
        for at, card in enumerate(table.waste):
            tile = self._art.tile(card, upright=at + 1 < len(table.waste))
            parts.append(self._placed(tile, Spot(WASTE, at), table))
        return "".join(parts)

    def _highlight(self, first: Spot, table: Table) -> str:
        """The card that is about to move, with those that lie on it."""
        x, y = self._corner(first, table)
        _, last = self._corner(top_spot(first.pile, table), table)
        box = f'x="{x}" y="{y}" width="{TILE_WIDTH}" height="{last - y + TILE_HEIGHT}" rx="5"'
        return f'<rect {box} fill="#ffd52e" fill-opacity=".25" stroke="#ffd24a" stroke-width="3"/>'

    def _placed(self, markup: str, spot: Spot, table: Table) -> str:
        x, y = self._corner(spot, table)
        return self._art.shared(markup, f'x="{x}" y="{y}"')

    def _corner(self, spot: Spot, table: Table) -> tuple[int, int]:
        pile, place = spot
        if pile == WASTE:
            row, place = divmod(place, _WASTE_ROW)
            return _MARGIN + 2 * _PITCH + place * _STRIP, _MARGIN + (1 + row) * _ROW
        if pile in COLUMNS:
            return _MARGIN + _PITCH * COLUMNS.index(pile), self._columns_top + place * _STRIP
        return _MARGIN + _PITCH * (0 if pile == STOCK else 2 + FOUNDATIONS.index(pile)), _MARGIN

    def _point(self, spot: Spot, table: Table) -> complex:
        """Where an arrow touches a pile: under the rank of its top card, which stays readable."""
        x, y = self._corner(top_spot(spot.pile, table), table)
        return complex(x + TILE_WIDTH / 2, y + TILE_HEIGHT - 11)
