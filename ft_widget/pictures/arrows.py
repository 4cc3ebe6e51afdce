"""Marks and a hint's arrows as SVG, in the shapes and colours of js/src/table/arrows.ts."""

from collections.abc import Iterator

from ..engine import STOCK, Mark, Spot, Table
from .card_art import WIDTH as CARD_WIDTH
from .layout import Box, Layout, Scene

_SIZE = 13.5
_MARK = "#b524d9", "#fff"  # a colour, and its edge
_FIRST, _LATER = ("#ffa81f", "#4a2b00"), ("#ffe28a", "#4a2b00")


def overlay(scene: Scene, layout: Layout) -> str:
    table = scene.table
    rings = (_ring(layout.showing(it[0], table)) for it in scene.marks if not it[1:])
    arrows = (_arrow(*_ends(it, layout, table), *_MARK) for it in scene.marks if it[1:])
    return "".join([*rings, *arrows, *_plan(scene, layout)])


def _plan(scene: Scene, layout: Layout) -> Iterator[str]:
    """The first arrow lies on top, and no number hides another."""
    placed: list[tuple[complex, complex]] = []
    for mark in scene.plan:
        tail, head = _ends(mark, layout, scene.table)
        while any(abs(tail - other) < 1.7 * _SIZE for other, _ in placed):
            tail += _SIZE * 1j
        placed.append((tail, head))
    numbers = []
    for number, (tail, head) in reversed(list(enumerate(placed, 1))):
        colour, edge = _FIRST if number == 1 else _LATER
        yield _arrow(tail, head, colour, edge)
        x, y = round(tail.real), round(tail.imag)
        dot = f'<circle cx="{x}" cy="{y}" r="{_SIZE}" fill="{colour}" {_pen(edge, 1.5)}/>'
        style = f'font-size="18" font-weight="bold" fill="{edge}"'
        numbers.append(f'{dot}<text x="{x}" y="{y + 6}" {style}>{number}</text>')
    yield from numbers if len(numbers) > 1 else ()


def _ends(arrow: Mark, layout: Layout, table: Table) -> tuple[complex, complex]:
    def point(spot: Spot) -> complex:
        return layout.showing(spot, table).middle + (40j if spot.pile == STOCK else 0)  # its count

    return point(arrow[0]), point(arrow[1])


def _arrow(tail: complex, head: complex, colour: str, edge: str) -> str:
    # A level arrow sags, to keep clear of the corners that cards are read by.
    way = head - tail
    sag = 0.2 if abs(way.imag) < 9 * _SIZE else -0.12
    bend = (tail + head) / 2 + complex(way.imag * 0.1, min(abs(way.real) * sag, 11 * _SIZE))
    back = _SIZE * (bend - head) / (abs(bend - head) or 1)
    shaft = f'<path d="M{_xy(tail)}Q{_xy(bend)} {_xy(head + 1.2 * back)}" fill="none"'
    corners = "L".join(_xy(head + back * it) for it in (0, 1.6 + 0.85j, 1.6 - 0.85j))
    return (
        f"{shaft} {_pen(edge, 10)}/>"
        f'<path d="M{corners}Z" fill="{colour}" {_pen(edge, 1.5)}/>'
        f"{shaft} {_pen(colour, 7)}/>"
    )


def _ring(box: Box) -> str:
    # Where a strip has room, the ring keeps off the corner that the next card is read by.
    width, height = (side + (1 if 26 <= side < CARD_WIDTH else 6) for side in box[2:])
    place = f'x="{box.x - 3}" y="{box.y - 3}" width="{width}" height="{height}"'
    pens = _pen(_MARK[1], 8), _pen(_MARK[0], 5)
    return "".join(f'<rect {place} rx="10" fill="none" {pen}/>' for pen in pens)


def _pen(colour: str, width: float) -> str:
    return f'stroke="{colour}" stroke-width="{width}"'


def _xy(point: complex) -> str:
    return f"{point.real:.0f} {point.imag:.0f}"
