"""A table as SVG, so that a notebook makes sense without a kernel."""

from collections.abc import Iterator
from html import escape

from ..engine import Pile, Table
from . import card_art as art
from .text import as_text, caption_lines, foundation_tops, in_rows, word

FELT = "#17553a"
CHALK = "#e4f0e6"
MARGIN = 20
COLUMN_STEP = art.WIDTH + 14
ROW_STEP = art.HEIGHT + 14
WIDTH = 2 * MARGIN + 9 * COLUMN_STEP + art.WIDTH
CASCADE_STEP = 21
FAN_STEP = 22
FAN_SPAN = 9 * COLUMN_STEP
FAN_CARDS = 64  # The most that stay readable in one fan. Only a set position has more.
LINE_STEP = 26


def for_a_cell(table: Table, caption: str = "") -> dict[str, str]:
    """The table as SVG and as text, by MIME type."""
    return {"image/svg+xml": as_svg(table, caption), "text/plain": as_text(table, caption)}


def as_svg(table: Table, caption: str = "", language: str = "en") -> str:
    """The board as an SVG image that shrinks to fit its cell."""
    parts = list(_top_row(table))
    y = MARGIN + ROW_STEP
    for fan in in_rows(table.waste, FAN_CARDS):
        parts += _fan(fan, y)
        y += ROW_STEP
    y += LINE_STEP
    for index, column in enumerate(table.tableau):
        parts += _column(column, index, y)
    y += (max(1, *map(len, table.tableau)) - 1) * CASCADE_STEP + art.HEIGHT
    for line in caption_lines(caption):
        y += LINE_STEP
        parts.append(_label(line, WIDTH // 2, y + 6))
    height = y + MARGIN
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {height}"'
        f' width="{WIDTH * 0.8:.0f}" height="{height * 0.8:.0f}" style="max-width:100%;height:auto"'
        f' role="img" aria-label="{word("game", language)}" color="{CHALK}" {art.STYLE}'
        ' font-family="sans-serif" text-anchor="middle">'
        f"<desc>{escape(as_text(table, caption, language))}</desc>"
        f'<rect width="{WIDTH}" height="{height}" rx="12" fill="{FELT}"/>{"".join(parts)}</svg>'
    )


def _top_row(table: Table) -> Iterator[str]:
    yield _card(MARGIN, MARGIN, art.back()) if table.stock_count else _slot(MARGIN, MARGIN)
    yield _label(str(table.stock_count), _left(1) + 16, MARGIN + art.HEIGHT // 2 + 10, size=30)
    for index, (suit, card) in enumerate(foundation_tops(table), start=2):
        if card:
            yield _card(_left(index), MARGIN, art.face(card), art.ink(suit))
        else:
            yield _slot(_left(index), MARGIN, art.sign(suit, (50, 68, 1)))


def _fan(cards: Pile, y: int) -> Iterator[str]:
    if not cards:
        yield _slot(MARGIN, y)
    step = min(FAN_STEP, FAN_SPAN // max(1, len(cards) - 1))
    for place, card in enumerate(cards):
        draw = art.face if place == len(cards) - 1 else art.left_strip
        yield _card(MARGIN + place * step, y, draw(card), art.ink(card.suit))


def _column(cards: Pile, index: int, y: int) -> Iterator[str]:
    yield _label(str(index + 1), _left(index) + art.WIDTH // 2, y - 9)
    if not cards:
        yield _slot(_left(index), y)
    for place, card in enumerate(cards):
        draw = art.face if place == len(cards) - 1 else art.top_strip
        yield _card(_left(index), y + place * CASCADE_STEP, draw(card), art.ink(card.suit))


def _card(x: int, y: int, marks: str, ink: str = CHALK) -> str:
    return f'<g transform="translate({x} {y})" color="{ink}">{art.PAPER}{marks}</g>'


def _slot(x: int, y: int, marks: str = "") -> str:
    outline = f'<rect {art.SHAPE} fill-opacity=".2" stroke="{CHALK}" stroke-width="1.5"/>'
    return f'<g transform="translate({x} {y})" opacity=".35">{outline}{marks}</g>'


def _label(words: str, x: int, y: int, size: int = 18) -> str:
    return f'<text x="{x}" y="{y}" font-size="{size}">{escape(words)}</text>'


def _left(column_index: int) -> int:
    return MARGIN + column_index * COLUMN_STEP
