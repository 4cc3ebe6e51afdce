"""The board, as notebook code sees it."""

from __future__ import annotations

import math
import os
from difflib import get_close_matches
from typing import Any

from traitlets import Bool, Enum, Float, observe, validate

from ..engine import record
from ..engine.deals import check_deal
from ..engine.errors import GameError, quote
from ..engine.game import Game
from ..engine.moves import Move
from ..engine.notation import Moves
from ..engine.position import Position
from ..strategies.hints import NAMES, Hint, Strategy, default_strategy, name_of, resolve
from ..texts import LANGUAGES, translate
from . import advice, export, frames, intents, wire
from .autosave import Autosave
from .bridge import Bridge
from .dealer import Dealer
from .jobs import AnyJob
from .live import InvalidSetting, Live
from .panels import PANELS, Panels

_KEYWORDS = ("step", "strategy", "language", "auto_home", "four_color", "speed", "panel", "layout")


class Board(Bridge):
    """Forty Thieves in a notebook: `Board()`, `Board(deal=27)`, `Board(game)`, `Board(position=p)`.

    `autosave` is a folder to keep games in. The other keywords are the writable traits: step,
    strategy, language, auto_home, four_color, speed and panel.
    """

    _strategy: Strategy
    _strategies: list[Strategy]  # the menu

    def _set_game(self, game: Game) -> None:
        if not isinstance(game, Game):
            raise GameError(f"A board's game must be a Game, not {quote(game)}")
        self._dealer.take(game)

    def _set_deal(self, deal: int | None) -> None:
        if (deal := check_deal(deal)) != self.deal:
            self.game = self._game_for(deal)

    def _set_step(self, step: int) -> None:
        self.game.step = step

    def _set_strategy(self, strategy: Strategy | None) -> None:
        resolve(strategy)
        self._strategy = default_strategy() if strategy is None else strategy
        if self._strategy not in self._strategies:  # a function stays in the menu until the next
            self._strategies = [*_built_in(), self._strategy]
        self._changed()

    game: Live[Game] = Live(lambda self: self._dealer.game, _set_game)
    deal: Live[int | None] = Live(lambda self: self.game.deal, _set_deal)
    step: Live[int] = Live(lambda self: self.game.step, _set_step).tag(sync=True)
    strategy: Live[Strategy] = Live(lambda self: self._strategy, _set_strategy)
    position: Live[Position] = Live(lambda self: self.game.position)
    moves: Live[tuple[Move, ...]] = Live(lambda self: self.game.moves)
    length: Live[int] = Live(lambda self: len(self.game._history.moves)).tag(sync=True)
    status: Live[str] = Live(lambda self: self.game.status)

    language = Enum(LANGUAGES, "en").tag(sync=True)
    auto_home = Bool(False).tag(sync=True)
    four_color = Bool(False).tag(sync=True)
    speed = Float(1.0).tag(sync=True)
    panel = Enum(PANELS, None, allow_none=True).tag(sync=True)

    def __init__(
        self,
        game: Game | Position | int | None = None,
        *,
        deal: int | None = None,
        position: Position | None = None,
        autosave: str | os.PathLike[str] | None = None,
        **traits: Any,
    ) -> None:
        if unknown := [name for name in traits if name not in _KEYWORDS]:
            known = ", ".join(("deal", "position", "autosave", *_KEYWORDS))
            raise TypeError(f"Board() has no keyword {unknown[0]!r}; it takes {known}")
        folder = None if autosave is None else Autosave(autosave)
        dealer = Dealer(_first_game(game, deal, position, folder), folder, self._changed)
        self._panels = Panels(dealer)
        self._strategy, self._strategies = default_strategy(), [*_built_in()]
        super().__init__(dealer, **traits)

    def play(self, moves: Moves) -> None:
        """Play text, a Move, or an iterable of either: all of it, or none."""
        with self._dealer.locked() as game:
            game.play(moves)

    def undo(self) -> bool:
        """Go back one action, and say whether there was one."""
        return self.game.undo()

    def redo(self) -> bool:
        """Go forward one action, and say whether there was one."""
        return self.game.redo()

    def hint(self, strategy: Strategy | None = None) -> Hint | None:
        """Ask the board's strategy, or another, and draw its plan on the board."""
        strategy = self.strategy if strategy is None else strategy
        resolve(strategy)
        with self._dealer.locked() as game:
            node, view = game._node, game.view()
        try:
            answer = advice.advise(view, strategy)
        except Exception as error:
            advice.show_failure(self._dealer, strategy, error)
            self._redraw()
            raise
        with self._dealer.locked() as game:
            if game._node is node:  # the player may have moved on meanwhile
                advice.show_hint(self._dealer, answer)
                self._redraw()
        found = answer.hint
        return found and Hint(found.move, found.line, translate(found.reason, self.language))

    def replay(self) -> None:
        """Go to the start, and let the browser play the game. Returns at once."""
        with self._dealer.locked() as game:
            game.step = 0
            self._dealer.replay()
            self._redraw()

    def to_html(self, path: str | os.PathLike[str] | None = None) -> str:
        """One page that replays the game offline. It is written to `path`, if there is one."""
        with self._dealer.locked() as game:
            page = export.page(game, self.language, self.four_color, self.speed)
        if path is not None:
            record.save(page, path)
        return page

    @validate("speed")
    def _check_speed(self, proposal: Any) -> float:
        if not 0 < (speed := float(proposal.value)) < math.inf:
            raise InvalidSetting(f"The speed is a number above 0, where 1 is normal, not {speed}")
        return speed

    @observe("language", "panel")
    def _on_setting(self, change: Any) -> None:
        with self._dealer.locked():
            if change.name == "panel" and change.new == "review":
                self._panels.start_review()
            self._redraw()

    def _game_for(self, deal: int) -> Game:
        return _first_game(None, deal, None, self._dealer.autosave)

    def _order(self) -> list[str]:
        # A linked slider must have room for a step before it gets it, and lose room only after.
        shrunk = self.length < self._told.get("length", 0)
        slider = ["step", "length"] if shrunk else ["length", "step"]
        return ["game", "deal", "strategy", *slider, "moves", "position", "status"]

    def _state(self) -> wire.Json:
        menu = {
            "strategies": [name_of(strategy) for strategy in self._strategies],
            "strategy": self._strategies.index(self.strategy),
        }
        return {
            "_frame": frames.frame(self._dealer, self.language) | menu,
            "_script": self._dealer.script.data,
            "_record": self.game.to_text(),
            "_insight": self._panels.data(self.panel, self.language),
            "step": self.step,
            "length": self.length,
        }

    def _carry_out(self, intent: wire.Json, revision: int) -> None:
        intents.carry_out(self, intent, revision)

    def _jobs(self) -> list[AnyJob]:
        thinking = self._dealer.thinking
        return [*self._panels.jobs, *([thinking[0]] if thinking else [])]

    def _repr_mimebundle_(self, **options: Any) -> Any:
        # Beside the widget go pictures, for GitHub, PDFs and notebooks that are not trusted.
        data, metadata = super()._repr_mimebundle_(**options) or ({}, {})
        return data | self.game._repr_mimebundle_(), metadata

    def __setattr__(self, name: str, value: object) -> None:
        # A misspelt trait would otherwise become a new attribute, and do nothing.
        new = not name.startswith("_") and not hasattr(type(self), name)
        if new and (meant := get_close_matches(name, _KEYWORDS, 1, 0.8)):
            raise AttributeError(f"A board has no trait {name!r}; did you mean {meant[0]!r}?")
        super().__setattr__(name, value)

    def __repr__(self) -> str:
        return f"<Board: {self.game._summary()}>"


def _built_in() -> tuple[str, ...]:
    """The built-in strategies that are quick enough here."""
    return NAMES[: NAMES.index(default_strategy()) + 1]


def _first_game(
    game: Game | Position | int | None,
    deal: int | None,
    position: Position | None,
    autosave: Autosave | None,
) -> Game:
    if sum(start is not None for start in (game, deal, position)) > 1:
        raise GameError("A board starts from one of a game, a deal and a position")
    if isinstance(game, Game):
        return game
    if isinstance(game, str | os.PathLike):
        raise GameError(f"To open a record, write Board(Game.load({quote(os.fspath(game))}))")
    if isinstance(game, Position) or position is not None:
        return Game(position=game if isinstance(game, Position) else position)
    if game is not None or deal is not None:
        deal = check_deal(deal if game is None else game)
    return (autosave and autosave.resume(deal)) or Game(deal)
