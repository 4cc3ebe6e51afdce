"""A table as a PDF of about 2 kB. Given one, nbconvert does not need Inkscape to convert the SVG.

Every picture in a notebook carries one, so it has plain cards, and only the fonts that each reader
of PDF has. It is converted from the painter's SVG, and knows just the shapes that this uses.
"""

import re
import zlib
from collections.abc import Iterable, Iterator
from functools import lru_cache
from xml.etree.ElementTree import Element, fromstring

from .layout import Box
from .text import without_emoji

_POINTS = 0.36  # to a unit of the picture, so that ten columns fit a page's text
_CORNER = 0.45  # a quarter circle as a curve: its control points lie this near the corner
_SIGNS = "♣♦♥♠→✓✗"
_CODES = str.maketrans(_SIGNS + "−", "\xa8\xa9\xaa\xab\xd5\x33\x37-")  # in ZapfDingbats
_FONTS = (
    "/Text<</Type/Font/Subtype/Type1/BaseFont/Helvetica/Encoding/WinAnsiEncoding>>"
    "/Bold<</Type/Font/Subtype/Type1/BaseFont/Helvetica-Bold/Encoding/WinAnsiEncoding>>"
    "/Sign<</Type/Font/Subtype/Type1/BaseFont/ZapfDingbats>>"
)

Style = dict[str, str]


def as_pdf(parts: Iterable[tuple[str, Box]], width: float, height: float) -> bytes:
    drawing = "".join(f"q 1 0 0 1 {box.x} {box.y} cm {_convert(it)} Q " for it, box in parts)
    upright = f"{_POINTS} 0 0 -{_POINTS} 0 {height * _POINTS:g} cm 1 J 1 j "
    stream = zlib.compress((upright + drawing).encode("latin-1"), 9).decode("latin-1")
    opacities = sorted(set(re.findall(r"/(ca|CA)(\.\d+) gs", drawing)))
    states = "".join(f"/{key}{value}<</{key} {value}>>" for key, value in opacities)
    objects = [
        "<</Type/Catalog/Pages 2 0 R>>",
        "<</Type/Pages/Kids[3 0 R]/Count 1>>",
        f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 {width * _POINTS:g} {height * _POINTS:g}]"
        f"/Resources<</Font<<{_FONTS}>>/ExtGState<<{states}>>>>/Contents 4 0 R>>",
        f"<</Filter/FlateDecode/Length {len(stream)}>>stream\n{stream}\nendstream",
    ]
    file, table = "%PDF-1.4\n", "xref\n0 5\n0000000000 65535 f \n"
    for number, body in enumerate(objects, 1):
        table += f"{len(file):010} 00000 n \n"
        file += f"{number} 0 obj\n{body}\nendobj\n"
    end = f"trailer<</Size 5/Root 1 0 R>>\nstartxref\n{len(file)}\n%%EOF\n"
    return (file + table + end).encode("latin-1")


@lru_cache(256)  # the cards come again and again
def _convert(markup: str) -> str:
    return " ".join(_draw(fromstring(f"<g>{markup}</g>"), {"fill": "#fff"}))


def _draw(element: Element, outer: Style) -> Iterator[str]:
    style = outer | element.attrib
    yield "q"
    if element.tag == "g":
        for child in element:
            yield from _draw(child, style)
    else:
        yield from _paints(style)
        if element.tag == "text":
            yield from _text(element.text or "", style)
        else:
            yield from _path(style["d"]) if element.tag == "path" else _box(style)
            yield "f" if "stroke" not in style else "S" if style["fill"] == "none" else "B"
    yield "Q"


def _paints(style: Style) -> Iterator[str]:
    for name, paint, opacity in ("fill", "rg", "ca"), ("stroke", "RG", "CA"):
        if (colour := style.get(name, "none")) != "none":
            digits = colour[1:] if len(colour) > 4 else "".join(it * 2 for it in colour[1:])
            yield from (f"{part / 255:.2f}" for part in bytes.fromhex(digits))
            yield paint
        if value := style.get(f"{name}-opacity"):
            yield f"/{opacity}{value} gs"
    if pen := style.get("stroke-width"):
        yield f"{pen} w"


def _box(style: Style) -> Iterator[str]:
    """A rectangle, or a circle, which is a square that is all corners."""
    if "r" in style:
        r = float(style["r"])
        x, y, width, height = float(style["cx"]) - r, float(style["cy"]) - r, 2 * r, 2 * r
    else:
        x, y, width, height, r = (
            float(style.get(it, 0)) for it in ("x", "y", "width", "height", "rx")
        )
    start = complex(x, y)
    yield _points([start + r], "m")
    for turn, corner in enumerate((width, width + height * 1j, height * 1j, 0)):
        at, along = start + corner, r * 1j**turn
        yield _points([at - along], "l")
        yield _points([at - _CORNER * along, at + _CORNER * along * 1j, at + along * 1j], "c")


def _path(path: str) -> Iterator[str]:
    here = 0j
    for kind, numbers in re.findall(r"([MLQZ])([^MLQZ]*)", path):
        values = list(map(float, numbers.split()))
        points = list(map(complex, values[::2], values[1::2]))
        if kind == "Q":
            bend, end = points
            points = [(here + 2 * bend) / 3, (end + 2 * bend) / 3, end]
        yield _points(points, {"M": "m", "L": "l", "Q": "c", "Z": "h"}[kind])
        here = points[-1] if points else here


def _points(points: Iterable[complex], operator: str) -> str:
    return "".join(f"{round(it.real, 1):g} {round(it.imag, 1):g} " for it in points) + operator


def _text(text: str, style: Style) -> Iterator[str]:
    text, size = without_emoji(text, keep=_SIGNS), float(style["font-size"])
    left = float(style["x"]) - size * sum(map(_width, text)) / 2
    yield f"BT 1 0 0 -1 {left:.1f} {style['y']} Tm"
    for run in filter(None, re.split(f"([{_SIGNS}])", text)):
        font = "Sign" if run in _SIGNS else "Bold" if "font-weight" in style else "Text"
        yield f"/{font} {size:g} Tf <{run.translate(_CODES).encode('cp1252', 'replace').hex()}> Tj"
    yield "ET"


def _width(letter: str) -> float:
    """Near enough to Helvetica's, to centre a line."""
    if letter in " .,:;!'·fijltIr()-":
        return 0.28
    return 0.7 if letter.isupper() or letter in "mw%" + _SIGNS else 0.55
