"""The board as notebook code sees it, and the functions that open one with an exercise."""

import os
from collections.abc import Callable, Iterable
from difflib import get_close_matches
from functools import partial
from inspect import signature
from pathlib import Path
from typing import Any, NamedTuple, NoReturn

from ..coach import GameSource, reviews_of
from ..engine import AnyRules, Game, GameError, Move, Moves, Position, Rules, errors_in
from ..exercises import (
    Course,
    CourseSeries,
    CourseSource,
    Drills,
    Round,
    Series,
    lesson_series,
    puzzle_series,
)
from ..records import MyGames, Statistics, save
from ..strategies import PRINCIPLES, Hint, Strategy
from ..texts import LANGUAGES, say
from .bridge import Bridge
from .dealing import first_game
from .export import export_page
from .settings import SETTINGS
from .state import BoardState, saved_settings
from .traits import Derived, HasSettings

_KEYWORDS = ("step", "strategy", *SETTINGS, "panel", "site", "layout")
_WRITABLE = ("game", "deal", "rules", "lesson", *_KEYWORDS)


class _Exercises(NamedTuple):
    """Where a series starts depends on the folder, which the board opens."""

    opener: Callable[..., "Board"]  # such as `puzzle`, for an error to name
    make: Callable[[MyGames], Series]


class Board(Bridge, HasSettings):
    """Forty Thieves in a notebook: `Board()`, `Board(deal=27)`, `Board(game)`, `Board(position=p)`.

    `rules` names another game, such as "lucas", and `autosave` a folder to keep games in. The other
    keywords are the writable traits: step, strategy, panel, site, and settings such as language.
    """

    game: Derived[Game] = Derived(
        lambda self: self._state.game, lambda self, game: self._state.games.replace_game(game)
    )
    deal: Derived[int | None] = Derived(
        lambda self: self.game.deal, lambda self, deal: self._state.dealer.go_to_deal(deal)
    )
    rules: Derived[Rules] = Derived(
        lambda self: self.game.rules, lambda self, rules: self._state.dealer.change_rules(rules)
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
    panel: Derived[str | None] = Derived(
        lambda self: self._state.panel, lambda self, name: self._state.open_panel(name)
    ).tag(sync=True)
    site: Derived[str | None] = Derived(
        lambda self: self._state.site, lambda self, address: self._state.set_site(address)
    )

    # With an exercise: is it solved, which lessons are, and which is open?
    solved: Derived[bool] = Derived(lambda self: bool(self._series and self._series.solved))
    completed: Derived[tuple[str, ...]] = Derived(
        lambda self: self._series.completed if self._series else ()
    )
    lesson: Derived[str | None] = Derived(
        lambda self: self._series.lesson.name if self._series else None,
        lambda self, name: self._state.setter.open_own(name),
    )

    def __init__(
        self,
        game: Game | Position | _Exercises | int | str | None = None,
        *,
        deal: int | str | None = None,
        position: Position | None = None,
        rules: AnyRules = None,
        autosave: str | os.PathLike[str] | None = None,
        **traits: Any,
    ) -> None:
        _check_keywords(game.opener if isinstance(game, _Exercises) else Board, traits)
        my_games = MyGames(autosave)
        traits = saved_settings(my_games) | traits
        series = None
        # An unknown language is refused below, as any other setting is.
        language = traits["language"] if traits.get("language") in LANGUAGES else "en"
        with errors_in(language):
            if isinstance(game, _Exercises):
                series = game.make(my_games)
                game = series.first_game(language)
                if series.is_over:
                    traits.setdefault("panel", "lessons")
            game = first_game(game, deal, position, rules, my_games)
        super().__init__(BoardState(game, my_games, series), **traits)

    @property
    def _series(self) -> Series | None:
        return self._state.games.own_series

    @property
    def statistics(self) -> Statistics:
        """What the Statistics panel shows, for the games that were played by these rules."""
        return self._state.games.my_games.statistics(self.rules)

    def play(self, moves: Moves) -> None:
        """Play text, a Move, or an iterable of either: all of it, or none."""
        with errors_in(self.language):
            self._state.play(moves)

    def undo(self) -> bool:
        """Go back one action, and say whether there was one."""
        return self._state.step_by(Game.undo)

    def redo(self) -> bool:
        """Go forward one action, and say whether there was one."""
        return self._state.step_by(Game.redo)

    def hint(self, strategy: Strategy | None = None) -> Hint | None:
        """Ask the board's strategy, or another, and draw its plan on the board.

        In a lesson the hint is the lesson's own, unless a strategy is given.
        """
        with errors_in(self.language):
            return self._state.hint(strategy)

    def replay(self) -> None:
        """Go to the start, and let the browser play the game. Returns at once."""
        self._state.replay()

    def to_html(self, path: str | os.PathLike[str] | None = None, *, moves: bool = True) -> str:
        """One page that replays the game offline. It is written to `path`, if there is one.

        With `moves=False`, the page does not list the moves to come.
        """
        page = export_page(self.game, self._state.settings, moves)
        if path is not None:
            save(page, path)
        return page

    def follow_folder(self, *, thorough: bool = False) -> None:
        """For the site: show what another tab has played in this game, unless a side game is open.

        A `thorough` look also finds what has been solved there.
        """
        self._state.follow_folder(thorough=thorough)

    def _notification_order(self) -> list[str]:
        # A linked slider refuses a step past its length: so length grows first, and shrinks last.
        shrunk = self.length < self._announced.get("length", 0)
        slider = ["step", "length"] if shrunk else ["length", "step"]
        start = ["lesson", "game", "rules", "deal", "strategy"]
        cursor = [*slider, "moves", "position", "status"]
        return [*SETTINGS, "panel", "site", *start, *cursor, "completed", "solved"]

    _ipython_display_ = None  # in ipywidgets 7 it would show the widget alone

    def _repr_mimebundle_(self, **options: Any) -> Any:
        # Beside the widget go pictures, for GitHub, PDFs and notebooks that are not trusted.
        data, metadata = super()._repr_mimebundle_(**options) or ({}, {})
        return data | self.game._repr_mimebundle_(), metadata

    def __setattr__(self, name: str, value: object) -> None:
        # A misspelt trait would otherwise become a new attribute, and do nothing.
        new = not name.startswith("_") and not hasattr(type(self), name)
        if new and (meant := get_close_matches(name, _WRITABLE, 1, 0.8)):
            raise AttributeError(f"A board has no trait {name!r}; did you mean {meant[0]!r}?")
        super().__setattr__(name, value)

    def __reduce_ex__(self, protocol: object) -> NoReturn:
        raise TypeError("A board belongs to its page, and cannot be pickled; pickle board.game")

    def __repr__(self) -> str:
        return repr(self.game).replace("Game", "Board", 1)


def lesson(name_or_path: str | os.PathLike[str] | Game, **traits: Any) -> Board:
    """A board with one of `lessons()`, or a teacher's own. Keywords set the board's traits."""
    return Board(_Exercises(lesson, partial(lesson_series, source=name_or_path)), **traits)


def puzzle(
    number: int | None = None,
    *,
    level: str | None = None,
    seed: int | None = None,
    theme: str | None = None,
    principle: str | None = None,
    **traits: Any,
) -> Board:
    """A puzzle by number, or a random endgame, or a decision on a `theme` or a `principle`."""
    choice = partial(
        puzzle_series, number=number, level=level, seed=seed, theme=theme, principle=principle
    )
    return Board(_Exercises(puzzle, choice), **traits)


def drills(games: GameSource, **traits: Any) -> Board:
    """A board that makes exercises of the mistakes in a folder of records, or in some Games.

    It remembers what is solved in that folder, unless `autosave` names another.
    """
    with errors_in(language := traits.get("language", "en")):
        summaries = reviews_of(games, language, show=True)
    keeps_tries = traits.get("autosave") is not None
    if not keeps_tries and isinstance(games, str | os.PathLike) and _resolved(games).is_dir():
        traits["autosave"] = games
    series = partial(Drills, summaries=summaries, keeps_tries=keeps_tries)
    return Board(_Exercises(drills, series), **traits)


def practice(
    autosave: str | os.PathLike[str] | None = None, *, principle: str | None = None, **traits: Any
) -> Board:
    """A board with today's round: what is due, your own mistakes, and puzzles on your habits.

    `autosave` is the folder of your games, where it also remembers how you did.
    """
    if isinstance(autosave, str) and autosave in PRINCIPLES and not _resolved(autosave).is_dir():
        with errors_in(traits.get("language", "en")):
            raise GameError(say("practice.folder_first", name=autosave))
    series = partial(Round, principle=principle)
    return Board(_Exercises(practice, series), autosave=autosave, **traits)


def course(
    folder: CourseSource = None,
    *,
    autosave: str | os.PathLike[str] | None = None,
    **traits: Any,
) -> Board:
    """One board with our first eight lessons, those of `ft.guide()`, or a folder's.

    `autosave` keeps the tries, for `ft.grade`.
    """
    path = _resolved(folder) if isinstance(folder, str | os.PathLike) else None
    if autosave and path == _resolved(autosave):
        raise GameError('autosave must be another folder than the lessons\', such as "my-work"')
    with errors_in(traits.get("language", "en")):
        series = partial(CourseSeries, course=Course(folder), first=traits.pop("lesson", None))
    traits.setdefault("panel", "lessons")
    return Board(_Exercises(course, series), autosave=autosave, **traits)


def _check_keywords(opener: Callable[..., Board], traits: Iterable[str]) -> None:
    if unknown := [name for name in traits if name not in _KEYWORDS]:
        own = [name for name in signature(opener).parameters if name != "traits"]
        known = ", ".join(dict.fromkeys((*own, "autosave", *_KEYWORDS)))
        raise TypeError(f"{opener.__name__}() has no keyword {unknown[0]!r}; it takes {known}")


def _resolved(folder: str | os.PathLike[str]) -> Path:
    return Path(folder).expanduser().resolve()
