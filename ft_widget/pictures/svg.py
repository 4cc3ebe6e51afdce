"""A table as SVG that looks like the board, and needs no style sheet, script or other file."""

import zlib
from collections.abc import Iterator, Sequence
from html import escape
from typing import NamedTuple

from ..engine import (
    FORTY_THIEVES,
    FOUNDATIONS,
    STOCK,
    WASTE,
    GameError,
    Mark,
    Spot,
    Table,
    quote,
    top_spot,
)
from ..texts import check_language, say, translate
from .arrows import overlay
from .card_art import SHAPE, STYLE, Deck
from .layout import LINE, MARGIN, PITCH, Box, Layout, Scene
from .text import as_text, caption_lines, foundation_tops

_CAPTION_SIZE = 21


class Theme(NamedTuple):
    felt: str
    paper: str
    text: str


_THEMES = {
    "light": Theme("#21804f", "#f1f0ea", "#22271f"),
    "dark": Theme("#134330", "#1e2321", "#e8ebe6"),
}


class Part(NamedTuple):
    """Markup that keeps within a box, whose corner is its origin. A film draws each only once."""

    markup: str
    box: Box


class Svg(str):
    def _repr_svg_(self) -> str:
        return str(self)


def for_a_cell(table: Table, caption: str = "", marks: Sequence[Mark] = ()) -> dict[str, str]:
    """The table as SVG and as text, by MIME type."""
    picture = str(as_svg(Scene(table, caption, marks)))
    return {"image/svg+xml": picture, "text/plain": as_text(table, caption)}


def as_svg(scene: Scene, theme: str = "light", language: str = "en") -> Svg:
    """It is ASCII, so that any program can save it, and it shrinks to fit its cell."""
    painter = Painter([scene], theme, language)
    parts = "".join(
        f'<g transform="translate({box.x} {box.y})">{markup}</g>'
        for markup, box in painter.parts(scene)
    )
    width, height = painter.layout.width, painter.layout.height
    described = as_text(scene.table, scene.caption, language)
    outside = (
        f'width="{width * 0.8:.0f}" height="{height * 0.8:.0f}" style="max-width:100%;height:auto"'
        f' role="img" aria-label="{translate(scene.table.rules.title, language)}"'
    )
    inside = f"<desc>{escape(described)}</desc>{painter.deck.defs}{parts}"
    text = document(Box(0, 0, width, height), outside, inside)
    return Svg(text.encode("ascii", "xmlcharrefreplace").decode())


def document(view: Box, attributes: str, inside: str) -> str:
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"'
        f' viewBox="{" ".join(map(str, view))}" {attributes} {STYLE} fill="#fff"'
        f' font-family="sans-serif" text-anchor="middle">{inside}</svg>'
    )


class Painter:
    """Gives the parts of each of its scenes, the lowest first."""

    def __init__(self, scenes: Sequence[Scene], theme: str, language: str) -> None:
        if not isinstance(theme, str) or theme not in _THEMES:
            raise GameError(f'The theme is "light" or "dark", not {quote(theme)}')
        if not isinstance(caption := scenes[0].caption, str):
            raise GameError(f"A caption must be text, not {quote(caption)}")
        self.theme, self._language = _THEMES[theme], check_language(language)
        self.layout = Layout(scenes)
        # Ids come from what is shown, so that two pictures on a page do not share any.
        table, *notes = scenes[0]
        shown = ascii((table.tableau, table.waste, table.heights, notes, theme, language))
        self.deck = Deck(f"f{zlib.crc32(shown.encode()) >> 8:06x}")

    def parts(self, scene: Scene) -> Iterator[Part]:
        layout, table = self.layout, scene.table
        whole = Box(0, 0, layout.width, layout.height)
        yield Part(self._ground(table), whole)
        yield from self._top_row(table)
        for pile in (WASTE, *table.column_names):
            cards = table.pile(pile)
            strip = self.deck.left_strip if pile == WASTE else self.deck.top_strip
            if not cards and pile != WASTE:
                yield Part(_slot(), layout.card(Spot(pile), table))
            for place, card in enumerate(cards):
                box = layout.card(spot := Spot(pile, place), table)
                draw = self.deck.face if layout.showing(spot, table) == box else strip
                yield Part(draw(card), box)
        if scene.moved:
            box, top = (
                layout.card(it, table) for it in (scene.moved, top_spot(scene.moved.pile, table))
            )
            box = box._replace(height=box.height + top.y - box.y)
            shape = f'width="{box.width}" height="{box.height}" rx="7"'
            yield Part(f'<rect {shape} fill="#ffd52e" fill-opacity=".3" stroke="#ffd24a"/>', box)
        if scene.marks or scene.plan:
            yield Part(overlay(scene, layout), whole)
        lines = caption_lines(scene.caption)
        size = min((_fitting(line, layout.width) for line in lines), default=0)
        for row, line in enumerate(lines):
            box = Box(0, layout.felt + 12 + row * LINE, layout.width, LINE)
            yield Part(_label(line, layout.width // 2, 22, size, self.theme.text), box)

    def _ground(self, table: Table) -> str:
        layout, (x, y, width, height) = self.layout, self.layout.waste
        numbers = (
            _label(name, layout.card(Spot(name), table).x + 50, y + height + 30, 17)
            for name in table.column_names
        )
        title = translate(table.rules.title, self._language)
        named = _label(title, layout.width // 2, layout.felt - 5, 14) * (
            table.rules != FORTY_THIEVES
        )
        return (
            f'<rect width="{layout.width}" height="{layout.height}" fill="{self.theme.paper}"/>'
            f'<rect width="{layout.width}" height="{layout.felt}" fill="{self.theme.felt}"/>'
            f'<rect x="{x}" y="{y}" width="{width}" height="{height}" rx="7" fill="#000"'
            f' fill-opacity=".08"/>{"".join(numbers)}{named}'
        )

    def _top_row(self, table: Table) -> Iterator[Part]:
        stock = self.layout.card(Spot(STOCK), table)
        yield Part(self.deck.back() if table.stock_count else _slot(), stock)
        badge = '<rect x="24" y="52" width="52" height="32" rx="16" fill="#10151c"/>'
        yield Part(badge + _label(str(table.stock_count), 50, 76, 22), stock)
        home = _label(translate(say("board.home"), self._language), 50, 90, 16)
        yield Part(_label(str(table.home), 50, 68, 27) + home, stock._replace(x=stock.x + PITCH))
        for pile, (suit, card) in zip(FOUNDATIONS, foundation_tops(table), strict=True):
            art = self.deck.face(card) if card else _slot(self.deck.sign(suit, (50, 68, 1)))
            yield Part(art, self.layout.card(Spot(pile), table))


def _slot(sign: str = "") -> str:
    outline = 'fill="#000" fill-opacity=".11" stroke="#fff" stroke-opacity=".25" stroke-width="1"'
    return f"<rect {SHAPE} {outline}/>" + (sign and f'<g fill-opacity=".25">{sign}</g>')


def _label(words: str, x: float, y: float, size: int, colour: str = "#fff") -> str:
    return f'<text x="{x}" y="{y}" font-size="{size}" fill="{colour}">{escape(words)}</text>'


def _fitting(line: str, width: int) -> int:
    """Wide letters get a smaller size, since SVG would let them run off the edge."""
    ems = sum(
        1.05 if it in "MWmw@%" or it >= "\u2000" else 0.75 if it.isupper() else 0.57 for it in line
    )
    return min(_CAPTION_SIZE, int((width - 2 * MARGIN) / ems))
