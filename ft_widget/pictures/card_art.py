"""Cards as SVG markup, from the same data as the live board's.

A card's top left corner is the origin. The markup must be inside an element that has `STYLE`.
"""

import json
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from ..engine import SIGNS

CARD_WIDTH = 100
CARD_HEIGHT = 136
TILE_WIDTH, TILE_HEIGHT = 50, 54  # of a card in a diagram, which has only its rank and suit
STYLE = 'stroke-width="5" stroke-linecap="round" stroke-linejoin="round"'

_ART = json.loads(Path(__file__).with_name("cards.json").read_text(encoding="utf-8"))
_INDEX = _ART["index"]
_PAINTS = _ART["paints"]

SHAPE = f'width="{CARD_WIDTH}" height="{CARD_HEIGHT}" rx="7"'
_PAPER = f'<rect {SHAPE} fill="{_PAINTS["paper"]}" stroke="{_PAINTS["edge"]}" stroke-width="1"/>'
_TILE = f'width="{TILE_WIDTH}" height="{TILE_HEIGHT}" rx="5" stroke-width="1"'


class CardArt:
    """Draws cards. To keep a picture small, it defines each shape once, in `defs`."""

    def __init__(self, prefix: str, *, four_color: bool = False) -> None:
        self._prefix = prefix  # of the shapes' ids
        self._inks = _ART["inks"]["fourColor" if four_color else "twoColor"]
        self._ids: dict[str, str] = {}

    @property
    def defs(self) -> str:
        shapes = (f'<g id="{name}">{shape}</g>' for shape, name in self._ids.items())
        return f"<defs>{''.join(shapes)}</defs>"

    def face(self, card: str) -> str:
        rank, suit = card[0], card[1]
        index = self._both_ways(self._glyph(rank) + self.sign(suit, _INDEX["under"]))
        return self._card(suit, index + self.sign(suit, _INDEX["corner"]) + self._middle(card))

    def top_strip(self, card: str) -> str:
        """What shows of a covered card in a column."""
        return self._card(card[1], self._glyph(card[0]) + self.sign(card[1], _INDEX["corner"]))

    def left_strip(self, card: str) -> str:
        """What shows of a covered card in the waste."""
        return self._card(card[1], self._glyph(card[0]) + self.sign(card[1], _INDEX["under"]))

    def back(self) -> str:
        return self.shared(_PAPER) + _drawing(_ART["back"])

    def sign(self, suit: str, place: Sequence[float]) -> str:
        """A suit's sign at a place: x, y and scale. A negative scale turns it upside down."""
        return self.shared(f'<path d="{_ART["suits"][suit]}"/>', _at(place))

    def tile(self, card: str, *, upright: bool = False) -> str:
        """A card in a diagram. Its suit is beside its rank, or else under it."""
        paper = f'<rect {_TILE} fill="{_PAINTS["paper"]}" stroke="{_PAINTS["edge"]}"/>'
        sign = self.sign(card[1], (14, 40, 0.5) if upright else (37, 14, 0.5))
        return self._card(card[1], self._glyph(card[0], (14, 14, 0.7)) + sign, paper)

    def tile_back(self) -> str:
        return f'<rect {_TILE} fill="{_PAINTS["dusk"]}" stroke="{_PAINTS["paper"]}"/>'

    def tile_place(self, suit: str = "") -> str:
        """An empty place in a diagram."""
        sign = suit and self.sign(suit, (TILE_WIDTH / 2, TILE_HEIGHT / 2, 0.6))
        outline = f'<rect {_TILE} fill="#000" stroke="#fff" stroke-opacity=".5"/>'
        return f'<g fill-opacity=".2">{self.shared(outline)}{sign}</g>'

    def _card(self, suit: str, marks: str, paper: str = _PAPER) -> str:
        ink = f'color="{self._inks[suit]}" fill="currentColor"'
        return self.shared(f"{self.shared(paper)}<g {ink}>{marks}</g>")

    def _middle(self, card: str) -> str:
        rank, suit = card[0], card[1]
        if court := _ART["courts"].get(rank):
            figure = _drawing(court + _ART["props"][rank + suit] + _ART["hand"], suit)
            return self.shared(_drawing(_ART["frame"], suit)) + self._both_ways(figure)
        pips = "".join(self.sign(suit, place) for place in _ART["pips"][rank])
        return self.shared(_drawing(_ART["ace"])) + pips if rank == "A" else pips

    def _both_ways(self, marks: str) -> str:
        """The marks, and a copy of them upside down."""
        return self.shared(marks) + self.shared(marks, 'transform="rotate(180 50 68)"')

    def _glyph(self, rank: str, place: Sequence[float] = _INDEX["rank"]) -> str:
        pen = 'fill="none" stroke="currentColor"'
        return self.shared(f'<path d="{_ART["ranks"][rank]}" {_at(place)} {pen}/>')

    def shared(self, shape: str, place: str = "") -> str:
        """Markup that refers to a shape, which is defined only once."""
        name = self._ids.setdefault(shape, f"{self._prefix}{len(self._ids):x}")
        return f'<use xlink:href="#{name}"{place and " "}{place}/>'


class PlainArt(CardArt):
    """Cards of a rank and a suit in type, for a picture that must be small."""

    def face(self, card: str) -> str:
        return self.top_strip(card) + self._inked(card, self.sign(card[1], (50, 80, 1.4)))

    def top_strip(self, card: str) -> str:
        return _PAPER + self._inked(card, _rank(card) + self.sign(card[1], (84, 13, 0.5)))

    def left_strip(self, card: str) -> str:
        return _PAPER + self._inked(card, _rank(card) + self.sign(card[1], (13, 38, 0.45)))

    def back(self) -> str:
        return (
            f'{_PAPER}<rect x="6" y="6" width="88" height="124" rx="4" fill="{_PAINTS["dusk"]}"/>'
        )

    def sign(self, suit: str, place: Sequence[float]) -> str:
        x, y, scale = place
        return (
            f'<text x="{x}" y="{y + 18 * scale:g}" font-size="{52 * scale:g}">{SIGNS[suit]}</text>'
        )

    def _inked(self, card: str, marks: str) -> str:
        return f'<g fill="{self._inks[card[1]]}">{marks}</g>'


def _rank(card: str) -> str:
    rank = card[0].replace("T", "10")
    return f'<text x="13" y="21" font-size="22" font-weight="bold">{rank}</text>'


def _drawing(layers: Iterable[Mapping[str, Any]], suit: str = "") -> str:
    """Drawings are in half units around the card's centre, which keeps their numbers short."""
    paints = _PAINTS | _ART["suitPaints"].get(suit, {})
    paths = "".join(
        f'<path d="{layer["d"]}" stroke="{paints[layer["paint"]]}" stroke-width="{layer["pen"]}"/>'
        if "pen" in layer
        else f'<path d="{layer["d"]}" fill="{paints[layer["paint"]]}"/>'
        for layer in layers
    )
    return f'<g fill="none" {_at((50, 68, 0.5))}>{paths}</g>'


def _at(place: Sequence[float]) -> str:
    x, y, scale = place
    return f'transform="matrix({scale} 0 0 {scale} {x} {y})"'
