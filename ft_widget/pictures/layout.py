"""What a picture shows, and where it lies. A card is 100 wide, as in the card art."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ..engine import COLUMNS, FOUNDATIONS, STOCK, WASTE, Mark, Spot, Table, locate_marks, read_marks
from .card_art import HEIGHT as CARD_HEIGHT
from .card_art import WIDTH as CARD_WIDTH
from .text import caption_lines

MARGIN = 20
PITCH = CARD_WIDTH + 14
_TOP_ROW = 10  # places: the stock, the score and the foundations
LINE = 29  # of a caption
_ROW = CARD_HEIGHT + 14
_NUMBERS = 24
_FAN = 64  # the most cards that stay readable in one row.
_DOWN = 22, 32  # the least and most that shows of a covered card in a column
_ROOM = 224  # for those of one column, before they close up
_ACROSS = 26


class Scene(NamedTuple):
    table: Table
    caption: str = ""
    marks: Sequence[Mark] = ()
    plan: Sequence[Mark] = ()  # a hint's arrows, in order
    moved: Spot | None = None  # the lowest of the cards that moved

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
    """It has room for each of the scenes, so that a film keeps its size."""

    def __init__(self, scenes: Sequence[Scene]) -> None:
        columns = len(scenes[0].table.tableau)
        self._places = max(columns, _TOP_ROW)
        self._span = (self._places - 1) * PITCH
        self._left = MARGIN + (self._places - columns) * PITCH // 2
        self.width = 2 * MARGIN + self._span + CARD_WIDTH
        rows = 1 + max(1, *(len(scene.table.waste) for scene in scenes)) // (_FAN + 1)
        self.waste = Box(MARGIN, MARGIN + _ROW, self.width - 2 * MARGIN, rows * _ROW - 14)
        self._columns = MARGIN + (1 + rows) * _ROW + _NUMBERS
        # An arrow of a plan may end on a card that is not there yet.
        places = [
            it.place for s in scenes for arrow in s.plan for it in arrow if it.pile in COLUMNS
        ]
        covered = max(0, *places, *(len(it) - 1 for s in scenes for it in s.table.tableau))
        self._room = max(covered * _DOWN[0], min(covered * _DOWN[1], _ROOM))
        self.felt = self._columns + self._room + CARD_HEIGHT + MARGIN
        lines = max(len(caption_lines(scene.caption)) for scene in scenes)
        self.height = self.felt + (lines * LINE + 24 if lines else 0)

    def card(self, spot: Spot, table: Table) -> Box:
        pile, place = spot
        if pile == STOCK or pile in FOUNDATIONS:
            place = 0 if pile == STOCK else self._places - 8 + FOUNDATIONS.index(pile)
            return Box(MARGIN + PITCH * place, MARGIN)
        covered = max(len(table.pile(pile)) - 1, place, 1)
        if pile == WASTE:
            row, place = divmod(place, _FAN)
            step = min(_ACROSS, self._span // min(covered, _FAN - 1))
            return Box(MARGIN + place * step, self.waste.y + row * _ROW)
        step = min(_DOWN[1], self._room // covered)
        return Box(self._left + PITCH * COLUMNS.index(pile), self._columns + place * step)

    def showing(self, spot: Spot, table: Table) -> Box:
        """As much of a card as the next one leaves in sight."""
        box, (pile, place) = self.card(spot, table), spot
        if pile not in (*COLUMNS, WASTE) or place + 1 >= len(table.pile(pile)):
            return box
        upon = self.card(Spot(pile, place + 1), table)
        if pile == WASTE:
            return box._replace(width=upon.x - box.x) if upon.y == box.y else box
        return box._replace(height=upon.y - box.y)
