"""A game as one HTML file: the board's own bundle, with a stand-in for the kernel."""

from __future__ import annotations

import html
import json

from ..engine.game import Game
from ..texts import say, translate
from . import frames
from .bundle import SCRIPT, STYLE
from .dealer import Dealer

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
{style}</style>
<main>
<h1>{title}</h1>
<div id="ft-replay"></div>
<pre id="ft-record" hidden>{record}</pre>
</main>
<script id="ft-state" type="application/json">{state}</script>
<script type="module">{script}</script>
</html>
"""


def page(game: Game, language: str, four_color: bool, speed: float) -> str:
    record, game = game.to_text(), game.copy()
    game.step = 0  # the reader starts at the start; the record keeps the cursor
    dealer = Dealer(game, None, lambda: None)
    state = {
        "_frame": frames.frame(dealer, language),
        "_script": dealer.script.data,
        "language": language,
        "four_color": four_color,
        "speed": speed,
    }
    name = say("dealer.deal_title", deal=game.deal) if game.deal else say("dealer.title")
    title = game.tags.get("Title") or translate(name, language)
    return _PAGE.format(
        language=language,
        title=html.escape(title.encode(errors="replace").decode()),
        record=html.escape(record),
        state=json.dumps(state).replace("<", "\\u003c"),
        style=STYLE,
        script=SCRIPT,
    )
