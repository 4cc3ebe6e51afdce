"""Games in HTML files: the board's own bundle, with a stand-in for the kernel."""

import html
import json

from ..engine import Game
from ..pictures import charts
from ..texts import say, translate
from .bridge import SCRIPT, STYLE
from .frames import make_frame
from .settings import EXPORTED_SETTINGS, Settings
from .state import BoardState

_STYLE = ".ft-still [data-record] { white-space: pre-wrap; overflow-wrap: anywhere }\n"
_REPLAY = """<div class="ft-replay"{alone}>
<div class="ft-still">
<p>{why}</p>
{still}
<pre data-record>{record}</pre>
</div>
<script type="application/json">{state}</script>
</div>"""


def export_page(game: Game, settings: Settings) -> str:
    """A page that is one game's alone."""
    game, language = game.copy(), settings.language
    name = game.rules.title
    name = say("play.deal_title", game=name, deal=game.deal) if game.deal else name
    title = game.tags.get("Title") or translate(name, language)
    picture = game.position.to_svg(game.marks, caption=game.comment, language=language)
    return page_with_replays(title, replay(game, settings, picture, is_alone=True), language)


def replay(game: Game, settings: Settings, still: str, *, is_alone: bool = False) -> str:
    """HTML that the bundle turns into a board. `still` is the HTML to show where scripts are off.

    A replay among other things opens at the game's cursor. One that `is_alone` opens at the start,
    with its moves listed, and has the page's keys and address.
    """
    game = game.copy()
    record = game.to_text()
    if is_alone:
        game.step = 0
    state = BoardState(game)
    traits = {name: getattr(settings, name) for name in EXPORTED_SETTINGS}
    traits |= {"_frame": make_frame(state), "_game_data": state.games.encoded.data}
    traits["panel"] = "moves" if is_alone else None
    return _REPLAY.format(
        alone=" data-alone" * is_alone,
        why=html.escape(translate(say("play.no_scripts"), settings.language)),
        still=still,
        record=html.escape(record),
        state=json.dumps(traits).replace("<", "\\u003c"),
    )


def page_with_replays(title: str, body: str, language: str, style: str = "") -> str:
    """A whole page, with one copy of the bundle for all the replays in `body`."""
    body += f'\n<script type="module">{SCRIPT}</script>'
    return charts.page(title, body, language, _STYLE + STYLE + style)
