"""The board, as notebook code sees it."""

import math
import os
from difflib import get_close_matches
from typing import Any, NoReturn, cast

from traitlets import Bool, Enum, Float, observe, validate

from ..engine import AnyRules, Game, Move, Moves, Position, Rules
from ..play import (
    PANELS,
    SETTINGS,
    BoardState,
    Settings,
    change_rules,
    first_game,
    go_to_deal,
    saved_settings,
)
from ..records import MyGames, Statistics, save
from ..strategies import Hint, Strategy
from ..texts import LANGUAGES
from .bridge import Bridge
from .derived_traits import Derived, InvalidSetting
from .export import export_page

_KEYWORDS = ("step", "strategy", *SETTINGS, "layout")


class Board(Bridge):
    """Forty Thieves in a notebook: `Board()`, `Board(deal=27)`, `Board(game)`, `Board(position=p)`.

    `rules` names another game, such as "lucas", and `autosave` a folder to keep games in. The other
    keywords are the writable traits: step, strategy, language, auto_home, four_color, tutor, sound,
    clock, speed and panel.
    """

    game: Derived[Game] = Derived(
        lambda self: self._state.game, lambda self, game: self._state.games.take(game)
    )
    deal: Derived[int | None] = Derived(
        lambda self: self.game.deal, lambda self, deal: go_to_deal(self._state.games, deal)
    )
    rules: Derived[Rules] = Derived(
        lambda self: self.game.rules, lambda self, rules: change_rules(self._state.games, rules)
    )
    step: Derived[int] = Derived(
        lambda self: self.game.step, lambda self, step: setattr(self.game, "step", step)
    ).tag(sync=True)
    strategy: Derived[Strategy] = Derived(
        lambda self: self._state.adviser.strategy,
        lambda self, new: self._state.choose_strategy(new),
    )
    position: Derived[Position] = Derived(lambda self: self.game.position)
    moves: Derived[tuple[Move, ...]] = Derived(lambda self: self.game.moves)
    length: Derived[int] = Derived(lambda self: self.game.length).tag(sync=True)
    status: Derived[str] = Derived(lambda self: self.game.status)

    language = Enum(LANGUAGES, Settings.language).tag(sync=True)
    auto_home = Bool(Settings.auto_home).tag(sync=True)
    four_color = Bool(Settings.four_color).tag(sync=True)
    tutor = Bool(Settings.tutor).tag(sync=True)
    sound = Bool(Settings.sound).tag(sync=True)
    clock = Bool(Settings.clock).tag(sync=True)
    speed = Float(Settings.speed).tag(sync=True)
    panel = Enum(PANELS, Settings.panel, allow_none=True).tag(sync=True)

    def __init__(
        self,
        game: Game | Position | int | str | None = None,
        *,
        deal: int | str | None = None,
        position: Position | None = None,
        rules: AnyRules = None,
        autosave: str | os.PathLike[str] | None = None,
        **traits: Any,
    ) -> None:
        if unknown := [name for name in traits if name not in _KEYWORDS]:
            known = ", ".join(("deal", "position", "rules", "autosave", *_KEYWORDS))
            raise TypeError(f"Board() has no keyword {unknown[0]!r}; it takes {known}")
        my_games = MyGames(autosave)
        state = self._new_state(first_game(game, deal, position, rules, my_games), my_games)
        state.settings = cast(Settings, self)  # so that each is stored once, in its trait
        super().__init__(state, **saved_settings(my_games) | traits)

    @property
    def statistics(self) -> Statistics:
        """What the Statistics panel shows: of the games by these rules, on board or in autosave."""
        return self._state.games.my_games.statistics(self.rules)

    def play(self, moves: Moves) -> None:
        """Play text, a Move, or an iterable of either: all of it, or none."""
        self._state.play(moves)

    def undo(self) -> bool:
        """Go back one action, and say whether there was one."""
        self._state.games.attend()
        return self.game.undo()

    def redo(self) -> bool:
        """Go forward one action, and say whether there was one."""
        self._state.games.attend()
        return self.game.redo()

    def hint(self, strategy: Strategy | None = None) -> Hint | None:
        """Ask the board's strategy, or another, and draw its plan on the board."""
        return self._state.hint(strategy)

    def replay(self) -> None:
        """Go to the start, and let the browser play the game. Returns at once."""
        self._state.replay()

    def to_html(self, path: str | os.PathLike[str] | None = None) -> str:
        """One page that replays the game offline. It is written to `path`, if there is one."""
        with self._state.games.locked() as game:
            page = export_page(game, self._state.settings)
        if path is not None:
            save(page, path)
        return page

    @validate("speed")
    def _check_speed(self, proposal: Any) -> float:
        if not 0 < (speed := float(proposal.value)) < math.inf:
            raise InvalidSetting(f"The speed is a number above 0, where 1 is normal, not {speed}")
        return speed

    @observe(*SETTINGS)
    def _on_setting(self, change: Any) -> None:
        self._state.setting_changed(change.name)

    def _new_state(self, game: Game, my_games: MyGames) -> BoardState:
        return BoardState(game, my_games)

    def _order(self) -> list[str]:
        # A linked slider must have room for a step before it gets it, and lose room only after.
        shrunk = self.length < self._told.get("length", 0)
        slider = ["step", "length"] if shrunk else ["length", "step"]
        return ["game", "rules", "deal", "strategy", *slider, "moves", "position", "status"]

    _ipython_display_ = None  # in ipywidgets 7 it would show the widget alone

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

    def __reduce_ex__(self, protocol: object) -> NoReturn:
        raise TypeError("A board belongs to its page, and cannot be pickled; pickle board.game")

    def __repr__(self) -> str:
        return repr(self.game).replace("Game", "Board", 1)
