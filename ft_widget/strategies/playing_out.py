"""Letting a strategy play a game to its end."""

from collections.abc import Callable, Sequence

from ..engine import AnyRules, Game, Move, Position, View, as_game, check_count, errors_in
from . import planning
from .answers import Strategy, ask
from .built_in import PLANNERS, or_default, resolve

MAX_MOVES = 2000

Mover = Callable[[View], Sequence[Move]]  # the moves to play before asking again; none to resign


def play_out(
    start: int | Position | Game,
    strategy: Strategy | None = None,
    *,
    rules: AnyRules = None,
    seed: int = 0,
    max_moves: int = MAX_MOVES,
    language: str = "en",
) -> Game:
    """A finished game from a deal number, a Position, or a copy of a Game at its cursor.

    `tags["Ending"]` is "won", "lost", "stuck", "resigned", "repeated" or "limit".
    An error, such as for an illegal move, is given in `language`.
    """
    with errors_in(language):
        game = as_game(start, rules)
        limit = check_count(max_moves, "max_moves", least=0)
        game.tags["Ending"] = play_on(game, mover(strategy), seed, limit)
    return game


def play_on(game: Game, choose: Mover, seed: int, max_moves: int) -> str:
    """Play `game` itself, and say how it ended. If the strategy raises, its moves so far stay."""
    last, seen = game.step + max_moves, set()
    while game.status == "playing":
        if game.position in seen:
            return "repeated"
        if game.step == last:
            return "limit"
        seen.add(game.position)
        line = choose(game.view(seed=seed))
        if not line:
            return "resigned"
        game.play(line[: last - game.step], by="strategy")
    return game.status


def mover(strategy: Strategy | None) -> Mover:
    """A strategy that gives only moves. The engine has already replayed the planners' moves."""
    player = resolve(strategy := or_default(strategy))
    if strategy in PLANNERS:
        return planning.planner_line if strategy == "planner" else planning.expert_line
    return lambda view: hint.line if (hint := ask(player, view)) else ()
