"""A table as a PNG, and a game as a GIF. Both need the extra `pictures`.

They use nothing of the system's, not even a font, so they look the same everywhere.
"""

from __future__ import annotations

import io
import math
import os
import re
from collections.abc import Iterator, Sequence
from functools import cache
from numbers import Real
from pathlib import Path
from typing import TYPE_CHECKING

from ..engine import (
    HOME,
    Game,
    GameError,
    Node,
    home_spot,
    locate_marks,
    quote,
    top_spot,
    whole_number,
)
from ..texts import say, translate
from .layout import Box, Scene
from .progress import Progress, progress_bar
from .svg import Painter, svg_document
from .text import without_emoji

if TYPE_CHECKING:
    from PIL.Image import Image

# How long a GIF stays on a position, in milliseconds. tools/page_types.py gives these to the page,
# so that a replay has the same pace.
PACE = {
    "MOVE_TIME": 550,  # a move inside an action takes half as long
    "GLANCE_TIME": 1500,  # to see the marks, and to find the comment
    "LETTER_TIME": 55,  # about 190 words a minute
    "LONGEST_READ": 60_000,
    "FASTEST_READ": 1.5,  # a speed: above it, the moves get faster but the reading does not
}
_FIRST_PAUSE, _LAST_PAUSE = 1000, 3000  # extra time at both ends, since a GIF plays in a loop
# Browsers slow down a shorter frame, and the GIF format cannot hold a much longer one.
_SHORTEST_FRAME, _LONGEST_FRAME = 20, 600_000

_LEAST_WIDTH, _MOST_PNG_WIDTH = 200, 4000
_MOST_MOVES, _MOST_GIF_WIDTH = 1000, 1600  # every frame stays in memory until the file is written
_BLEED = 4  # how far a part's outline may stick out of its box
_NOT_ASCII = re.compile(r"[^\x00-\x7f]+")


def as_png(svg: str, width: int) -> bytes:
    return _render(svg, _check_width(width, _MOST_PNG_WIDTH))


def check_ending(path: str | os.PathLike[str], ending: str) -> None:
    """Refuse a file name of another format. This also catches marks given in place of the path."""
    if Path(path).suffix.lower() != ending:
        raise GameError(
            f"The file's name must end in {ending}, and {quote(os.fspath(path))} does not"
        )


def _check_width(width: object, most: int) -> int:
    if (pixels := whole_number(width, _LEAST_WIDTH, most)) is None:
        raise GameError(f"The width is from {_LEAST_WIDTH} to {most} pixels, not {quote(width)}")
    return pixels


def _render(svg: str, width: int | None = None) -> bytes:
    font = str(_load_extra() / "DejaVuSans.ttf")
    from resvg_py import svg_to_bytes

    svg = re.sub(r"&#(\d{3,});", lambda it: chr(int(it[1])), svg)  # as_svg writes only ASCII
    svg = _NOT_ASCII.sub(lambda it: without_emoji(it[0], keep=_letters_of(font)), svg)
    return svg_to_bytes(
        svg, width=width, font_files=[font], skip_system_fonts=True, sans_serif_family="DejaVu Sans"
    )


@cache
def _letters_of(font: str) -> frozenset[str]:
    from matplotlib.ft2font import FT2Font

    return frozenset(map(chr, FT2Font(font).get_charmap()))


def _load_extra() -> Path:
    """Import the extra, and return the folder of Matplotlib's font, which has the suits' signs."""
    try:
        import matplotlib
        import PIL  # noqa: F401
        import resvg_py  # noqa: F401
    except ModuleNotFoundError as error:
        how = 'pip install "path/to/ft_widget[pictures]"'
        message = f"PNG and GIF need the extra pictures: {how}. to_svg() needs nothing"
        raise ModuleNotFoundError(message, name=error.name) from None
    return Path(matplotlib.get_data_path(), "fonts", "ttf")


class Film:
    """A stretch of a game, with a frame for each move."""

    def __init__(self, game: Game, start: int, stop: int | None, theme: str, language: str) -> None:
        with game.lock:
            first, last = game.check_part(start, stop)
            if last - first > _MOST_MOVES:
                raise GameError(
                    f"A GIF has at most {_MOST_MOVES:,} moves, not {last - first:,}."
                    " Choose a part with start and stop"
                )
            self._nodes = game.nodes[first : last + 1]
            title, length = game.tags.get("Title", ""), game.length
            self._scenes = [
                _scene_at(
                    node, (not step and title) or say("board.step_of", step=step, length=length)
                )
                for step, node in enumerate(self._nodes, first)
            ]
        self._scenes = [it._replace(caption=translate(it.caption, language)) for it in self._scenes]
        self._theme, self._language = theme, language

    def as_gif(self, speed: float, width: int, *, progress: bool) -> bytes:
        if not isinstance(speed, Real) or not 0 < speed < math.inf:
            raise GameError(f"The speed is a number above 0, where 1 is normal, not {quote(speed)}")
        camera = Camera(self._scenes, width, self._theme, self._language)
        times = [_frame_time(node, float(speed)) for node in self._nodes]
        times[0] += _FIRST_PAUSE
        times[-1] += _LAST_PAUSE
        times = [round(min(max(time, _SHORTEST_FRAME), _LONGEST_FRAME), -1) for time in times]
        file = io.BytesIO()
        with progress_bar(say("picture.filming"), self._language, show=progress) as advance:
            frames = self._frames(camera, advance)
            next(frames).save(
                file, "GIF", save_all=True, append_images=frames, duration=times, loop=0
            )
        return file.getvalue()

    def _frames(self, camera: Camera, advance: Progress) -> Iterator[Image]:
        """The frames share one palette, so that the GIF stores only what each move changes."""
        from PIL import Image

        scenes = self._scenes
        marked = [scene for scene in scenes if scene.marks][:1]
        samples = [camera.frame(it) for it in (*scenes[:: len(scenes) // 6 + 1], *marked)]
        sheet = Image.new("RGB", (samples[0].width, samples[0].height * len(samples)))
        for row, sample in enumerate(samples):
            sheet.paste(sample, (0, row * sample.height))
        palette = sheet.quantize(255, Image.Quantize.FASTOCTREE)
        for done, scene in enumerate(scenes):
            advance(done / len(scenes))
            yield camera.frame(scene).quantize(palette=palette, dither=Image.Dither.NONE)


class Camera:
    """Makes frames of one size, which has room for each of `scenes`."""

    def __init__(
        self, scenes: Sequence[Scene], width: int, theme: str = "light", language: str = "en"
    ) -> None:
        self._painter = Painter(scenes, theme, language)
        self._scale = _check_width(width, _MOST_GIF_WIDTH) / self._painter.layout.width
        self._sprites: dict[str, tuple[Image, int, int]] = {}
        _load_extra()

    def frame(self, scene: Scene) -> Image:
        from PIL import Image

        layout, scale = self._painter.layout, self._scale
        size = round(layout.width * scale), round(layout.height * scale)
        frame = Image.new("RGB", size, self._painter.colours.paper)
        for markup, box in self._painter.parts(scene):
            if markup not in self._sprites:
                self._sprites[markup] = self._sprite(markup, box, scale)
            sprite, x, y = self._sprites[markup]
            frame.paste(sprite, (round(box.x * scale) + x, round(box.y * scale) + y), sprite)
        return frame

    def _sprite(self, markup: str, box: Box, scale: float) -> tuple[Image, int, int]:
        """A part's pixels, and their offset from the corner of its box."""
        from PIL import Image

        bleed = math.ceil(_BLEED * scale)
        width, height = (math.ceil(side * scale) + 2 * bleed for side in (box.width, box.height))
        view = Box(-bleed / scale, -bleed / scale, width / scale, height / scale)
        defs = self._painter.art.defs if "<use" in markup else ""
        png = _render(svg_document(view, f'width="{width}" height="{height}"', defs + markup))
        image = Image.open(io.BytesIO(png))
        inked = image.getbbox() or (0, 0, 1, 1)
        return image.crop(inked), inked[0] - bleed, inked[1] - bleed


def _scene_at(node: Node, plain_caption: str) -> Scene:
    table, move, moved = node.position, node.move, None
    if node.parent and move.target == HOME:
        before = node.parent.position
        moved = home_spot(before.pile(move.source)[-1], before)
    elif node.parent:
        top = top_spot(move.target, table)
        moved = top._replace(place=top.place + 1 - move.count)
    return Scene(table, node.comment or plain_caption, locate_marks(node.marks, table), moved=moved)


def _frame_time(node: Node, speed: float) -> float:
    letters = min(len(node.comment) * PACE["LETTER_TIME"], PACE["LONGEST_READ"])
    reading = PACE["GLANCE_TIME"] + letters if node.has_notes else 0
    move = PACE["MOVE_TIME"] / (2 if node.inside_action else 1)
    return move / speed + reading / min(speed, PACE["FASTEST_READ"])
