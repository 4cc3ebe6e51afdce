"""A game as one HTML file: the board's own bundle, with a stand-in for the kernel."""

import html
import json

from ..engine import Game, table_of
from ..pictures import as_svg
from ..play import BoardState, Settings
from ..texts import encodable, say, translate
from .bundle import SCRIPT, STYLE
from .wire.encoding import number_game
from .wire.frames import make_frame

_PAGE = """<!doctype html>
<html lang="{language}">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<link rel="icon" href="data:,">
<title>{title}</title>
<style>
body {{ max-width: 1600px; margin: 0 auto; padding: 8px; font-family: system-ui, sans-serif }}
h1 {{ margin: 4px 0 8px; font-size: 1.25rem; overflow-wrap: anywhere }}
#ft-record {{ white-space: pre-wrap; overflow-wrap: anywhere }}
{style}</style>
<main>
<h1>{title}</h1>
<div id="ft-replay"></div>
<div id="ft-still">
<p>{why}</p>
{picture}
<pre id="ft-record">{record}</pre>
</div>
</main>
<script id="ft-state" type="application/json">{state}</script>
<script type="module">{script}</script>
</html>
"""


def export_page(game: Game, settings: Settings) -> str:
    record, game, language = game.to_text(), game.copy(), settings.language
    picture = as_svg(table_of(game.position), game.comment, language)
    game.step = 0  # the reader starts at the start; the record keeps the cursor
    data, piles = number_game(game)
    traits = {
        name: getattr(settings, name) for name in ("language", "four_color", "sound", "speed")
    }
    traits |= {"_frame": make_frame(BoardState(game), piles), "_game_data": data}
    name = say("play.deal_title", deal=game.deal) if game.deal else say("play.title")
    title = game.tags.get("Title") or translate(name, language)
    return _PAGE.format(
        language=language,
        title=html.escape(encodable(title)),
        why=html.escape(translate(say("play.no_scripts"), language)),
        picture=picture,
        record=html.escape(record),
        state=json.dumps(traits).replace("<", "\\u003c"),
        style=STYLE,
        script=SCRIPT,
    )
