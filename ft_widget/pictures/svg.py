"""A table as SVG that looks like the board, and needs no style sheet, script or other file."""

import zlib
from base64 import b64encode
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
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
from .card_art import CARD_WIDTH, SHAPE, STYLE, CardArt, PlainArt
from .guide_links import folded_principle, principle_line
from .layout import LINE_HEIGHT, MARGIN, PITCH, Box, Layout, Scene
from .pdf import as_pdf
from .text import as_text, caption_lines, foundation_tops

_CAPTION_SIZE = 21


class ColourScheme(NamedTuple):
    felt: str
    paper: str
    text: str


_THEMES = {
    "light": ColourScheme("#21804f", "#f1f0ea", "#22271f"),
    "dark": ColourScheme("#134330", "#1e2321", "#e8ebe6"),
}


class SvgPart(NamedTuple):
    """Markup that stays within a box, with the box's corner as its origin.

    A film turns each different part into pixels only once.
    """

    markup: str
    box: Box


class Svg(str):
    """Text that shows itself as a picture in a cell."""

    paint_pdf: Callable[[], str]

    def _repr_svg_(self) -> str:
        return str(self)

    def _repr_pdf_(self) -> str:
        return self.paint_pdf()


def for_a_cell(
    table: Table,
    caption: str = "",
    marks: Sequence[Mark] = (),
    language: str = "en",
    plan: Sequence[Mark] = (),
    principle: str | None = None,
) -> dict[str, str]:
    """The table as SVG, PDF and text, by MIME type. A principle is folded up under it."""
    picture = as_svg(Scene(table, caption, marks, plan), language=language)
    pictures = {"image/svg+xml": str(picture), "application/pdf": picture.paint_pdf()}
    text = as_text(table, caption, language)
    if principle is None:
        return pictures | {"text/plain": text}
    # As an image, since a notebook that is not trusted takes SVG out of HTML.
    html = f'<img src="{data_address(picture)}" alt="{escape(text)}">'
    html += folded_principle(principle, language)
    text += f"\n{principle_line(principle, language)}"
    return pictures | {"text/html": html, "text/plain": text}


def as_svg(scene: Scene, theme: str = "light", language: str = "en") -> Svg:
    """The text is ASCII, so any program can save it. The picture shrinks to fit its cell."""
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
    inside = f"<desc>{escape(described)}</desc>{painter.art.defs}{parts}"
    text = svg_document(Box(0, 0, width, height), outside, inside)
    svg = Svg(text.encode("ascii", "xmlcharrefreplace").decode())
    svg.paint_pdf = partial(_base64_pdf, scene, theme, language)
    return svg


def _base64_pdf(scene: Scene, theme: str, language: str) -> str:
    painter = Painter([scene], theme, language)
    painter.art = PlainArt("")
    pdf = as_pdf(painter.parts(scene), painter.layout.width, painter.layout.height)
    return b64encode(pdf).decode()


def data_address(svg: str) -> str:
    """For the `src` of an image."""
    return f"data:image/svg+xml;base64,{b64encode(svg.encode()).decode()}"


def svg_document(view: Box, attributes: str, inside: str) -> str:
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"'
        f' viewBox="{" ".join(map(str, view))}" {attributes} {STYLE} fill="#fff"'
        f' font-family="sans-serif" text-anchor="middle">{inside}</svg>'
    )


class Painter:
    """Draws some scenes, all with one layout."""

    def __init__(self, scenes: Sequence[Scene], theme: str, language: str) -> None:
        if not isinstance(theme, str) or theme not in _THEMES:
            raise GameError(f'The theme is "light" or "dark", not {quote(theme)}')
        if not isinstance(caption := scenes[0].caption, str):
            raise GameError(f"A caption must be text, not {quote(caption)}")
        self.colours, self._language = _THEMES[theme], check_language(language)
        self.layout = Layout(scenes)
        # The ids start with a hash of the scene, so that different pictures on a page share none.
        table, *notes = scenes[0]
        shown = ascii((table.tableau, table.waste, table.heights, notes, theme, language))
        self.art = CardArt(f"f{zlib.crc32(shown.encode()) >> 8:06x}")

    def parts(self, scene: Scene) -> Iterator[SvgPart]:
        """The parts of a scene, in the order in which they must be painted."""
        layout, table = self.layout, scene.table
        whole = Box(0, 0, layout.width, layout.height)
        yield SvgPart(self._background(table), whole)
        yield from self._top_row(table)
        for pile in (WASTE, *table.column_names):
            cards = table.pile(pile)
            strip = self.art.left_strip if pile == WASTE else self.art.top_strip
            if not cards and pile != WASTE:
                yield SvgPart(_empty_place(), layout.card_box(Spot(pile), table))
            for place, card in enumerate(cards):
                box = layout.card_box(spot := Spot(pile, place), table)
                draw = self.art.face if layout.visible_box(spot, table) == box else strip
                yield SvgPart(draw(card), box)
        if scene.moved:
            box, top = (
                layout.card_box(it, table)
                for it in (scene.moved, top_spot(scene.moved.pile, table))
            )
            box = box._replace(height=box.height + top.y - box.y)
            shape = f'width="{box.width}" height="{box.height}" rx="7"'
            yield SvgPart(f'<rect {shape} fill="#ffd52e" fill-opacity=".3" stroke="#ffd24a"/>', box)
        if scene.marks or scene.plan:
            yield SvgPart(_marks_and_arrows(scene, layout), whole)
        lines = caption_lines(scene.caption)
        size = min((_fitting_size(line, layout.width) for line in lines), default=0)
        for row, line in enumerate(lines):
            box = Box(0, layout.felt_height + 12 + row * LINE_HEIGHT, layout.width, LINE_HEIGHT)
            yield SvgPart(_svg_text(line, layout.width // 2, 22, size, self.colours.text), box)

    def _background(self, table: Table) -> str:
        layout, (x, y, width, height) = self.layout, self.layout.waste
        numbers = (
            _svg_text(name, layout.card_box(Spot(name), table).x + 50, y + height + 30, 17)
            for name in table.column_names
        )
        title = translate(table.rules.title, self._language)
        is_relative = table.rules != FORTY_THIEVES
        named = (
            _svg_text(title, layout.width // 2, layout.felt_height - 5, 14) if is_relative else ""
        )
        felt, paper, _ = self.colours
        return (
            f'<rect width="{layout.width}" height="{layout.height}" fill="{paper}"/>'
            f'<rect width="{layout.width}" height="{layout.felt_height}" fill="{felt}"/>'
            f'<rect x="{x}" y="{y}" width="{width}" height="{height}" rx="7" fill="#000"'
            f' fill-opacity=".08"/>{"".join(numbers)}{named}'
        )

    def _top_row(self, table: Table) -> Iterator[SvgPart]:
        stock = self.layout.card_box(Spot(STOCK), table)
        yield SvgPart(self.art.back() if table.stock_count else _empty_place(), stock)
        badge = '<rect x="24" y="52" width="52" height="32" rx="16" fill="#10151c"/>'
        yield SvgPart(badge + _svg_text(str(table.stock_count), 50, 76, 22), stock)
        home = _svg_text(translate(say("board.home"), self._language), 50, 90, 16)
        yield SvgPart(
            _svg_text(str(table.home), 50, 68, 27) + home, stock._replace(x=stock.x + PITCH)
        )
        for pile, (suit, card) in zip(FOUNDATIONS, foundation_tops(table), strict=True):
            art = self.art.face(card) if card else _empty_place(self.art.sign(suit, (50, 68, 1)))
            yield SvgPart(art, self.layout.card_box(Spot(pile), table))


def _empty_place(sign: str = "") -> str:
    outline = 'fill="#000" fill-opacity=".11" stroke="#fff" stroke-opacity=".25" stroke-width="1"'
    return f"<rect {SHAPE} {outline}/>" + (sign and f'<g fill-opacity=".25">{sign}</g>')


def _svg_text(words: str, x: float, y: float, size: int, colour: str = "#fff") -> str:
    return f'<text x="{x}" y="{y}" font-size="{size}" fill="{colour}">{escape(words)}</text>'


def _fitting_size(line: str, width: int) -> int:
    """The font size at which a line fits. SVG would let wide letters run off the edge."""
    ems = sum(
        1.05 if it in "MWmw@%" or it >= "\u2000" else 0.75 if it.isupper() else 0.57 for it in line
    )
    return min(_CAPTION_SIZE, int((width - 2 * MARGIN) / ems))


# Marks and a hint's arrows, in the shapes and colours of js/src/table/arrows.ts.
# A point is a complex number, x + yj.

_ARROW_SIZE = 13.5
# Each of these is a colour and the colour of its edge.
_MARK = "#b524d9", "#fff"
_FIRST_MOVE = "#ffa81f", "#4a2b00"
_LATER_MOVE = "#ffe28a", "#4a2b00"
_WRONG_MOVE = "#ff8a80", "#5c0d06"


def _marks_and_arrows(scene: Scene, layout: Layout) -> str:
    table = scene.table
    rings = (_ring(layout.visible_box(it[0], table)) for it in scene.marks if len(it) == 1)
    arrows = (
        _arrow(*_tail_and_head(it, layout, table), *_MARK) for it in scene.marks if len(it) > 1
    )
    plan = numbered_arrows(_tail_and_head(it, layout, table) for it in scene.plan)
    return "".join([*rings, *arrows, *plan])


def numbered_arrows(
    ends: Iterable[tuple[complex, complex]], *, is_wrong: bool = False
) -> Iterator[str]:
    """A plan's arrows. The first lies on top, and tails move down so that no number is hidden."""
    placed: list[tuple[complex, complex]] = []
    for tail, head in ends:
        while any(abs(tail - other) < 1.7 * _ARROW_SIZE for other, _ in placed):
            tail += _ARROW_SIZE * 1j
        placed.append((tail, head))
    numbers = []
    for number, (tail, head) in reversed(list(enumerate(placed, 1))):
        colour, edge = _WRONG_MOVE if is_wrong else _FIRST_MOVE if number == 1 else _LATER_MOVE
        yield _arrow(tail, head, colour, edge)
        x, y = round(tail.real), round(tail.imag)
        dot = f'<circle cx="{x}" cy="{y}" r="{_ARROW_SIZE}" fill="{colour}" {_pen(edge, 1.5)}/>'
        style = f'font-size="18" font-weight="bold" fill="{edge}"'
        numbers.append(f'{dot}<text x="{x}" y="{y + 6}" {style}>{number}</text>')
    yield from numbers if len(numbers) > 1 else ()


def _tail_and_head(arrow: Mark, layout: Layout, table: Table) -> tuple[complex, complex]:
    def point(spot: Spot) -> complex:
        below_count = 40j if spot.pile == STOCK else 0  # the stock's count is in its middle
        return layout.visible_box(spot, table).middle + below_count

    return point(arrow[0]), point(arrow[1])


def _arrow(tail: complex, head: complex, colour: str, edge: str) -> str:
    # A level arrow sags, so that it does not cover the ranks in the cards' corners.
    offset = head - tail
    sag = 0.2 if abs(offset.imag) < 9 * _ARROW_SIZE else -0.12
    bend = (tail + head) / 2 + complex(
        offset.imag * 0.1, min(abs(offset.real) * sag, 11 * _ARROW_SIZE)
    )
    back = _ARROW_SIZE * (bend - head) / (abs(bend - head) or 1)
    shaft = f'<path d="M{_xy(tail)}Q{_xy(bend)} {_xy(head + 1.2 * back)}" fill="none"'
    corners = "L".join(_xy(head + back * it) for it in (0, 1.6 + 0.85j, 1.6 - 0.85j))
    return (
        f"{shaft} {_pen(edge, 10)}/>"
        f'<path d="M{corners}Z" fill="{colour}" {_pen(edge, 1.5)}/>'
        f"{shaft} {_pen(colour, 7)}/>"
    )


def _ring(box: Box) -> str:
    # The ring round a covered card is tighter, so that it does not hide the next card's rank.
    width, height = (side + (1 if 26 <= side < CARD_WIDTH else 6) for side in box[2:])
    place = f'x="{box.x - 3}" y="{box.y - 3}" width="{width}" height="{height}"'
    pens = _pen(_MARK[1], 8), _pen(_MARK[0], 5)
    return "".join(f'<rect {place} rx="10" fill="none" {pen}/>' for pen in pens)


def _pen(colour: str, width: float) -> str:
    return f'stroke="{colour}" stroke-width="{width}"'


def _xy(point: complex) -> str:
    return f"{point.real:.0f} {point.imag:.0f}"
