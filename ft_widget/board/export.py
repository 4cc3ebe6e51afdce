"""A game as one HTML file: the board's own bundle, with a stand-in for the kernel."""

import html
import json

from ..engine import Game
from ..pictures import charts
from ..texts import say, translate
from .bridge import SCRIPT, STYLE
from .frames import make_frame
from .settings import EXPORTED_SETTINGS, Settings
from .state import BoardState

_STYLE = "#ft-record { white-space: pre-wrap; overflow-wrap: anywhere }\n"
_BODY = """<div id="ft-replay"></div>
<div id="ft-still">
<p>{why}</p>
{picture}
<pre id="ft-record">{record}</pre>
</div>
<script id="ft-state" type="application/json">{state}</script>
<script type="module">{script}</script>"""


def export_page(game: Game, settings: Settings) -> str:
    game, language = game.copy(), settings.language
    record = game.to_text()
    picture = game.position.to_svg(game.marks, caption=game.comment, language=language)
    game.step = 0  # the reader starts at the start; the record keeps the cursor
    state = BoardState(game)
    traits = {name: getattr(settings, name) for name in EXPORTED_SETTINGS}
    traits |= {"_frame": make_frame(state), "_game_data": state.games.encoded.data}
    name = game.rules.title
    name = say("play.deal_title", game=name, deal=game.deal) if game.deal else name
    title = game.tags.get("Title") or translate(name, language)
    body = _BODY.format(
        why=html.escape(translate(say("play.no_scripts"), language)),
        picture=picture,
        record=html.escape(record),
        state=json.dumps(traits).replace("<", "\\u003c"),
        script=SCRIPT,
    )
    return charts.page(title, body, language, _STYLE + STYLE)
