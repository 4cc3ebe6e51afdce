"""A game as a GIF, with a frame for each move."""

from __future__ import annotations

import io
import math
from collections.abc import Iterator
from numbers import Real
from typing import TYPE_CHECKING

from ..engine import HOME, Game, GameError, Node, home_spot, locate_marks, quote, top_spot
from ..texts import say, translate
from . import pace
from .layout import Box, Scene
from .pixels import check_width, load_extra, render
from .progress import Progress, progress_bar
from .svg import Painter, document

if TYPE_CHECKING:
    from PIL.Image import Image

_MOST_MOVES, _MOST_WIDTH = 1000, 1600  # every frame is in memory until the file is written
_FIRST_REST, _LAST_REST = 1000, 3000  # milliseconds, since the film goes round and round
_SHORTEST, _LONGEST = 20, 600_000  # browsers slow a shorter frame down, and GIF has no longer one
_BLEED = 4  # a part's outline may pass its box by so much


class Film:
    def __init__(self, game: Game, start: int, stop: int | None, theme: str, language: str) -> None:
        with game.lock:
            first = game.check_step(start)
            last = game.check_step(game.length if stop is None else stop)
            if not 0 <= last - first <= _MOST_MOVES:
                raise GameError(
                    f"A GIF goes from step start to step stop, at most {_MOST_MOVES:,} moves later,"
                    f" not from {first} to {last}"
                )
            self._nodes = game.nodes[first : last + 1]
            title, length = game.tags.get("Title", ""), game.length
            self._scenes = [
                _scene(node, (not step and title) or say("board.step_of", step=step, length=length))
                for step, node in enumerate(self._nodes, first)
            ]
        self._scenes = [it._replace(caption=translate(it.caption, language)) for it in self._scenes]
        self._painter, self._language = Painter(self._scenes, theme, language), language
        self._sprites: dict[str, tuple[Image, int, int]] = {}

    def as_gif(self, speed: float, width: int, *, progress: bool) -> bytes:
        if not isinstance(speed, Real) or not 0 < speed < math.inf:
            raise GameError(f"The speed is a number above 0, where 1 is normal, not {quote(speed)}")
        scale = check_width(width, _MOST_WIDTH) / self._painter.layout.width
        load_extra()
        times = [_rest(node, float(speed)) for node in self._nodes]
        times[0] += _FIRST_REST
        times[-1] += _LAST_REST
        times = [round(min(max(time, _SHORTEST), _LONGEST), -1) for time in times]
        file = io.BytesIO()
        with progress_bar(say("picture.filming"), self._language, show=progress) as advance:
            frames = self._frames(scale, advance)
            next(frames).save(
                file, "GIF", save_all=True, append_images=frames, duration=times, loop=0
            )
        return file.getvalue()

    def _frames(self, scale: float, advance: Progress) -> Iterator[Image]:
        """All in one palette, so that only what a move changes is stored."""
        from PIL import Image

        scenes = self._scenes
        marked = [scene for scene in scenes if scene.marks][:1]
        samples = [self._frame(it, scale) for it in (*scenes[:: len(scenes) // 6 + 1], *marked)]
        sheet = Image.new("RGB", (samples[0].width, samples[0].height * len(samples)))
        for row, sample in enumerate(samples):
            sheet.paste(sample, (0, row * sample.height))
        palette = sheet.quantize(255, Image.Quantize.FASTOCTREE)
        for done, scene in enumerate(scenes):
            advance(done / len(scenes))
            yield self._frame(scene, scale).quantize(palette=palette, dither=Image.Dither.NONE)

    def _frame(self, scene: Scene, scale: float) -> Image:
        from PIL import Image

        layout = self._painter.layout
        size = round(layout.width * scale), round(layout.height * scale)
        frame = Image.new("RGB", size, self._painter.theme.paper)
        for markup, box in self._painter.parts(scene):
            if markup not in self._sprites:
                self._sprites[markup] = self._sprite(markup, box, scale)
            sprite, x, y = self._sprites[markup]
            frame.paste(sprite, (round(box.x * scale) + x, round(box.y * scale) + y), sprite)
        return frame

    def _sprite(self, markup: str, box: Box, scale: float) -> tuple[Image, int, int]:
        """A part's pixels, and where they start."""
        from PIL import Image

        bleed = math.ceil(_BLEED * scale)
        width, height = (math.ceil(side * scale) + 2 * bleed for side in (box.width, box.height))
        view = Box(-bleed / scale, -bleed / scale, width / scale, height / scale)
        defs = self._painter.deck.defs if "<use" in markup else ""
        png = render(document(view, f'width="{width}" height="{height}"', defs + markup))
        image = Image.open(io.BytesIO(png))
        inked = image.getbbox() or (0, 0, 1, 1)
        return image.crop(inked), inked[0] - bleed, inked[1] - bleed


def _scene(node: Node, plain_caption: str) -> Scene:
    table, move, moved = node.position, node.move, None
    if node.parent and move.target == HOME:
        before = node.parent.position
        moved = home_spot(before.pile(move.source)[-1], before)
    elif node.parent:
        top = top_spot(move.target, table)
        moved = top._replace(place=top.place + 1 - move.count)
    return Scene(table, node.comment or plain_caption, locate_marks(node.marks, table), moved=moved)


def _rest(node: Node, speed: float) -> float:
    letters = min(len(node.comment) * pace.LETTER_TIME, pace.LONGEST_READ)
    reading = pace.GLANCE_TIME + letters if node.has_notes else 0
    move = pace.MOVE_TIME / (2 if node.inside_action else 1)
    return move / speed + reading / min(speed, pace.FASTEST_READ)
