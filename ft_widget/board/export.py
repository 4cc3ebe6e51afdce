"""Replays in HTML, for a page of their own or for any other. js/src/embed.ts brings them to life.

The markup has no style sheet, and each replay is one line of ASCII, so that neither the page nor
the Markdown around it is changed.
"""

import gzip
import html
import json
import re
from base64 import b64encode
from functools import cache
from typing import Any, Literal

from ..engine import Game, GameError, errors_in, locate_marks, quote
from ..pictures import data_address, for_a_cell
from ..texts import check_language, encodable, say, translate
from .bridge import STATIC, STYLE
from .frames import make_frame
from .settings import EXPORTED_SETTINGS, Settings
from .state import BoardState

# What only a page of its own may have, such as a style, is added by the script if it is one.
_PAGE = """<!doctype html>
<meta charset="utf-8">
<title data-ft-page>{title}</title>
<div data-ft-page lang="{language}">
<h1>{title}</h1>
{replay}
{script}
</div>
"""
_RECORD = '<pre data-record style="white-space:pre-wrap;overflow-wrap:anywhere">{}</pre>'
# Unpacks the bundle, and runs it as a script beside an element.
_START = (
    "(at=>new Response(new Blob([Uint8Array.from(atob('{bundle}'),it=>it.charCodeAt())]).stream()"
    ".pipeThrough(new DecompressionStream('gzip'))).text()"
    ".then(text=>at.after(Object.assign(document.createElement('script'),{{text}}))))({element})"
)
# What HTML, Markdown, MathJax or a blog's templates would read as their own.
_MARKUP = re.compile(r"[^ -~]|[&'<>$`\\]|\{(?=[{%#])")


class Embed(str):
    """Text of HTML that shows itself in a cell."""

    still: dict[str, str]  # by MIME type, for where HTML is not shown

    def _repr_mimebundle_(self, **_: object) -> dict[str, str]:
        return {"text/html": str(self), "application/pdf": self.still["application/pdf"]}

    def _repr_pretty_(self, printer: Any, _: bool) -> None:
        printer.text(self.still["text/plain"])


def embed(game: Game, start: int, stop: int | None, moves: bool, language: str) -> Embed:
    """A replay for any page, with a picture of its start for where scripts are taken out."""
    settings, game = Settings(language=check_language(language)), game.copy()
    with errors_in(language):
        first, last = game.check_part(start, stop)
    is_whole, title = (first, last) == (0, game.length), game.tags.get("Title", "")
    game = game if is_whole else _part(game, first, last)
    title = title or _name(game, language)
    record = game.to_text() if _check_switch(moves) and is_whole else ""
    game.step = 0
    still = for_a_cell(
        game.position, game.comment, locate_marks(game.marks, game.position), language
    )
    source = data_address(still["image/svg+xml"])
    # A script would not run if the page put it in with innerHTML, but an image's handler does.
    run = _start("this.parentNode").replace(">", "&gt;")
    picture = (
        f'<img src="{source}" alt={_quoted(title)}'
        f' style="max-width:100%;height:auto" onload="{run}" onerror="this.onload()">'
    )
    board = replay(
        game, settings, picture, record, "open" if moves else "so far", label=title, first=first
    )
    text = Embed(f'<div style="padding:8px 0">{board}</div>')
    text.still = still
    return text


def export_page(game: Game, settings: Settings, moves: bool) -> str:
    """A page that is one game's alone."""
    game, language = game.copy(), settings.language
    record = game.to_text() if _check_switch(moves) else ""
    if not moves:
        game.step = 0
    still = (
        f"<p>{html.escape(translate(say('play.no_scripts'), language))}</p>"
        + game.position.to_svg(game.marks, caption=game.comment, language=language)
        + (record and _RECORD.format(html.escape(record)))
    )
    game.step = 0
    return _PAGE.format(
        title=html.escape(encodable(game.tags.get("Title") or _name(game, language))),
        language=language,
        replay=replay(game, settings, still, record, "open" if moves else "so far"),
        script=replay_script(),
    )


def replay(
    game: Game,
    settings: Settings,
    still: str,
    record: str,
    moves: Literal["open", "closed", "so far"] = "closed",
    *,
    label: str = "",
    first: int = 0,
) -> str:
    """HTML that the bundle turns into a board, at the game's cursor.

    `still` is the HTML to show where scripts are off, and `moves` says how the moves are listed.
    `label` and `first` are as in ReplayOptions, in js/src/model/state.ts.
    """
    state = BoardState(game.copy())
    traits = {name: getattr(settings, name) for name in EXPORTED_SETTINGS}
    traits |= {"_frame": make_frame(state), "_game_data": state.games.encoded.data}
    traits |= {"_record": record, "panel": "moves" if moves == "open" else None}
    options = {"hidesMoves": moves == "so far", "label": label, "first": first}
    data = json.dumps({"traits": traits, "options": options}, separators=(",", ":"))
    return f'<div class="ft-replay" data-game={_quoted(data)}>{still}</div>'


def replay_script() -> str:
    """One copy of the bundle, for all the replays in the element that holds it."""
    return f"<script>{_start('document.currentScript')}</script>"


def _start(element: str) -> str:
    return _START.format(bundle=_packed_bundle(), element=element)


@cache
def _packed_bundle() -> str:
    script = (STATIC / "embed.js").read_text("utf-8")
    whole = f'(STYLE=>{{"use strict";{script}}})({json.dumps(STYLE)})'
    return b64encode(gzip.compress(whole.encode(), mtime=0)).decode()


def _part(game: Game, first: int, last: int) -> Game:
    """A game of the steps from `first` to `last`. `game` is cut short, so it must be a copy."""
    start, end = game.nodes[first], game.nodes[last]
    start.end_action()
    end.children.clear()
    part = Game(position=start.position)
    part.tree.copy_from(start, lambda node: node.comment)
    return part


def _name(game: Game, language: str) -> str:
    name = game.rules.title
    name = say("play.deal_title", game=name, deal=game.deal) if game.deal else name
    return translate(name, language)


def _check_switch(moves: object) -> bool:
    if moves not in (True, False):
        raise GameError(f"moves must be True or False, not {quote(moves)}")
    return bool(moves)


def _quoted(text: str) -> str:
    """An attribute's value, with its quotes."""
    return "'" + _MARKUP.sub(lambda it: f"&#{ord(it[0])};", encodable(text)) + "'"
