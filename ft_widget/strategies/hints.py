"""Asking a strategy for a move. A strategy is a built-in name, or any function of a View."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from importlib import import_module

from .. import search
from ..engine.cards import DECK
from ..engine.errors import GameError, IllegalMove, InvalidNotation, quote
from ..engine.game import Game
from ..engine.moves import DRAW, MOVES, Move
from ..engine.notation import Moves, actions, read_move
from ..engine.position import Position
from ..engine.table import Table
from ..engine.view import View
from ..texts import check_language, join, say, translate
from .reasons import reason_of

_MODULES = {
    "random": "simple",
    "greedy": "simple",
    "cautious": "simple",
    "planner": "planning",
    "expert": "planning",
}
NAMES = tuple(_MODULES)  # weakest first
PLANNERS = NAMES[-2:]  # those that use the search

_NO_CARDS = Table((((),) * 10, (), (0,) * 8), 0)


@dataclass(frozen=True, init=False)
class Hint:
    """A move, the whole plan from that move on, and why: `Hint("3-f", reason="It is safe.")`."""

    move: Move
    line: tuple[Move, ...]
    reason: str

    def __init__(self, move: str, line: Moves = (), reason: str = "") -> None:
        first = _words(move)
        if len(first) != 1:
            raise InvalidNotation(say("hints.one_move", value=quote(move)))
        if not isinstance(reason, str):
            raise TypeError(f"A hint's reason must be text, not {quote(reason)}")
        try:
            plan = _words(line)
        except InvalidNotation as error:
            raise InvalidNotation(say("hints.no_line", value=quote(line))) from error
        vars(self).update(move=first[0], line=plan or first, reason=reason)


Player = Callable[[View], Hint | str | None]
Strategy = str | Player


def hint(
    game: Game | Position | View,
    strategy: Strategy | None = None,
    *,
    seed: int | None = None,
    language: str = "en",
) -> Hint | None:
    """What a strategy would play, and why. None if the game is over, or the strategy resigns."""
    check_language(language)
    player, view = resolve(strategy), view_of(game, seed)
    advice = ask(player, view) if view.status == "playing" else None
    if advice is None:
        return None
    reason = advice.reason or reason_of(strategy, view, advice.line)
    # An English phrase keeps its Norwegian, for a board that changes language later.
    return Hint(advice.move, advice.line, reason if language == "en" else translate(reason, "nb"))


def ask(player: Player, view: View) -> Hint | None:
    """A strategy's answer as a Hint whose moves the engine has checked."""
    answer = player(view)
    if answer is None:
        return None
    if not isinstance(answer, Hint | str):
        raise GameError(say("hints.bad_answer", value=quote(answer)))
    advice = answer if isinstance(answer, Hint) else Hint(answer)
    # What lies past a draw cannot be planned, so any order of the stock will do for checking.
    table = Position._of(view._piles, DECK[: view.stock_count])
    first, line = read_move(advice.move, table), []
    for word in advice.line:
        line.append(move := read_move(word, table))
        table = table._after(move)
        if move is DRAW:
            break
    if line[0] is not first:
        raise GameError(say("hints.bad_line", move=first, first=line[0]))
    return Hint(first, line, advice.reason)


def view_of(game: Game | Position | View, seed: int | None = None) -> View:
    """A view whose random numbers are unused. Without `seed`, a View keeps its own."""
    if not isinstance(game, Game | Position | View):
        raise TypeError(f"Expected a Game, a Position or a View, not {quote(game)}")
    view = game.view()
    return View(view, view._earlier, seed=view._seed if seed is None else seed)


def default_strategy() -> str:
    """The strongest strategy that is quick enough here."""
    return "expert" if search.compiled() else "planner"


def resolve(strategy: Strategy | None) -> Player:
    """The function that a strategy stands for."""
    if callable(strategy):
        return strategy
    name = default_strategy() if strategy is None else strategy
    if not isinstance(name, str) or name not in NAMES:
        raise GameError(say("hints.unknown", value=quote(name), names=join(NAMES, ", ")))
    if name == "expert" and not search.compiled():
        raise GameError(say("hints.too_slow"))
    player: Player = getattr(import_module(f".{_MODULES[name]}", __package__), name)
    return player


def name_of(strategy: Strategy | None) -> str:
    """What to call a strategy in a menu or a table."""
    if strategy is None or isinstance(strategy, str):
        return default_strategy() if strategy is None else strategy
    function = getattr(strategy, "func", strategy)  # functools.partial has no name of its own
    return str(getattr(function, "__name__", type(function).__name__))


def _words(moves: Moves) -> tuple[str, ...]:
    """Moves, but for those that name cards: they stay text until there is a table to read on."""
    words = tuple(MOVES.get(word.lower(), word) for action in actions(moves) for word in action)
    for word in words:
        with suppress(IllegalMove):  # only the spelling can be checked
            read_move(word, _NO_CARDS)
    return words
