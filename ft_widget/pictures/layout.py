"""What a picture shows, and where it lies. A card is 100 wide, as in the card art."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ..engine import COLUMNS, FOUNDATIONS, STOCK, WASTE, Mark, Spot, Table, locate_marks, read_marks
from .card_art import CARD_HEIGHT, CARD_WIDTH
from .text import caption_lines

MARGIN = 20
PITCH = CARD_WIDTH + 14  # from one column to the next
LINE_HEIGHT = 29  # of a caption
_TOP_ROW_PLACES = 10  # the stock, the score and the eight foundations
_ROW_HEIGHT = CARD_HEIGHT + 14
_NUMBERS_HEIGHT = 24  # of the row with the columns' numbers
_WASTE_ROW = 64  # the most cards of the waste that stay readable in one row
_WASTE_STRIP = 26  # the most that shows of a covered card in the waste
_LEAST_STRIP, _MOST_STRIP = 22, 32  # how much shows of a covered card in a column
_STRIPS_HEIGHT = 224  # when a column's covered cards would take more, their strips get narrower


class Scene(NamedTuple):
    table: Table
    caption: str = ""
    marks: Sequence[Mark] = ()
    plan: Sequence[Mark] = ()  # a hint's arrows, in order
    moved: Spot | None = None  # the bottom card of those that have just moved

    @classmethod
    def marked(cls, table: Table, caption: str, marks: str | Iterable[str]) -> Scene:
        return cls(table, caption, locate_marks(read_marks(marks, table), table))


class Box(NamedTuple):
    x: float
    y: float
    width: float = CARD_WIDTH
    height: float = CARD_HEIGHT

    @property
    def middle(self) -> complex:
        return complex(self.x + self.width / 2, self.y + self.height / 2)


class Layout:
    """Where the cards lie. One layout has room for all the scenes, so a film keeps its size."""

    def __init__(self, scenes: Sequence[Scene]) -> None:
        columns = len(scenes[0].table.tableau)
        self._places = max(columns, _TOP_ROW_PLACES)
        self._span = (self._places - 1) * PITCH
        self._left = MARGIN + (self._places - columns) * PITCH // 2
        self.width = 2 * MARGIN + self._span + CARD_WIDTH
        rows = 1 + max(1, *(len(scene.table.waste) for scene in scenes)) // (_WASTE_ROW + 1)
        self.waste = Box(
            MARGIN, MARGIN + _ROW_HEIGHT, self.width - 2 * MARGIN, rows * _ROW_HEIGHT - 14
        )
        self._columns_top = MARGIN + (1 + rows) * _ROW_HEIGHT + _NUMBERS_HEIGHT
        # An arrow of a plan may end on a card that is not there yet.
        places = [
            it.place for s in scenes for arrow in s.plan for it in arrow if it.pile in COLUMNS
        ]
        covered = max(0, *places, *(len(it) - 1 for s in scenes for it in s.table.tableau))
        self._strips_height = max(
            covered * _LEAST_STRIP, min(covered * _MOST_STRIP, _STRIPS_HEIGHT)
        )
        self.felt_height = self._columns_top + self._strips_height + CARD_HEIGHT + MARGIN
        lines = max(len(caption_lines(scene.caption)) for scene in scenes)
        self.height = self.felt_height + (lines * LINE_HEIGHT + 24 if lines else 0)

    def card_box(self, spot: Spot, table: Table) -> Box:
        pile, place = spot
        if pile == STOCK or pile in FOUNDATIONS:
            place = 0 if pile == STOCK else self._places - 8 + FOUNDATIONS.index(pile)
            return Box(MARGIN + PITCH * place, MARGIN)
        covered = max(len(table.pile(pile)) - 1, place, 1)
        if pile == WASTE:
            row, place = divmod(place, _WASTE_ROW)
            step = min(_WASTE_STRIP, self._span // min(covered, _WASTE_ROW - 1))
            return Box(MARGIN + place * step, self.waste.y + row * _ROW_HEIGHT)
        step = min(_MOST_STRIP, self._strips_height // covered)
        return Box(self._left + PITCH * COLUMNS.index(pile), self._columns_top + place * step)

    def visible_box(self, spot: Spot, table: Table) -> Box:
        """The part of a card that the next card does not cover."""
        box, (pile, place) = self.card_box(spot, table), spot
        if pile not in (*COLUMNS, WASTE) or place + 1 >= len(table.pile(pile)):
            return box
        next_box = self.card_box(Spot(pile, place + 1), table)
        if pile == WASTE:
            return box._replace(width=next_box.x - box.x) if next_box.y == box.y else box
        return box._replace(height=next_box.y - box.y)
