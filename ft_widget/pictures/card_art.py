"""Cards as SVG markup, from the same data as the live board's.

Each function gives the marks on a card whose top left corner is the origin, without the paper.
They expect to inherit `STYLE`, and the suit's ink as `color`.
"""

import json
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

WIDTH = 100
HEIGHT = 136
STYLE = 'fill="currentColor" stroke-width="5" stroke-linecap="round" stroke-linejoin="round"'

_ART = json.loads(Path(__file__).with_name("cards.json").read_text(encoding="utf-8"))
_INDEX = _ART["index"]
_PAINTS = _ART["paints"]

SHAPE = f'width="{WIDTH}" height="{HEIGHT}" rx="7"'
PAPER = f'<rect {SHAPE} fill="{_PAINTS["paper"]}" stroke="{_PAINTS["edge"]}" stroke-width="1"/>'


def ink(suit: str) -> str:
    return str(_ART["inks"]["twoColor"][suit])


def face(card: str) -> str:
    rank, suit = card[0], card[1]
    return _both_ways(left_strip(card)) + sign(suit, _INDEX["corner"]) + _middle(rank, suit)


def top_strip(card: str) -> str:
    """What shows of a covered card in a column."""
    rank, suit = card[0], card[1]
    return _glyph(rank) + sign(suit, _INDEX["corner"])


def left_strip(card: str) -> str:
    """What shows of a covered card in a fan."""
    rank, suit = card[0], card[1]
    return _glyph(rank) + sign(suit, _INDEX["under"])


def back() -> str:
    return _drawing(_ART["back"])


def sign(suit: str, place: Sequence[float]) -> str:
    """A suit's sign at a place: x, y and scale. A negative scale turns it upside down."""
    return f'<path d="{_ART["suits"][suit]}" {_at(place)}/>'


def _middle(rank: str, suit: str) -> str:
    if court := _ART["courts"].get(rank):
        figure = court + _ART["props"][rank + suit] + _ART["hand"]
        return _drawing(_ART["frame"], suit) + _both_ways(_drawing(figure, suit))
    pips = "".join(sign(suit, place) for place in _ART["pips"][rank])
    return _drawing(_ART["ace"]) + pips if rank == "A" else pips


def _both_ways(marks: str) -> str:
    return f'{marks}<g transform="rotate(180 50 68)">{marks}</g>'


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


def _glyph(rank: str) -> str:
    d = _ART["ranks"][rank]
    return f'<path d="{d}" {_at(_INDEX["rank"])} fill="none" stroke="currentColor"/>'


def _at(place: Sequence[float]) -> str:
    x, y, scale = place
    return f'transform="matrix({scale} 0 0 {scale} {x} {y})"'
