"""The ways into a side game, and out of one. Only the two that keep a line change a record."""

from collections.abc import Sequence

from ..engine import GameError, Moves, Step, read_steps
from ..texts import Phrase, say, translate
from .games import Games
from .side_game import Kind, SideGame


def visit(games: Games, step: int, moves: Moves) -> None:
    """Go to a move in the list: some moves on from a step of the line that is shown."""
    history, side = games.history, games.side
    away = history.read_steps(step, moves)
    if side and side.whose != "variation" and not away:
        history.step = step
    elif side and not side.can_be_kept:
        history.branch(step, away)
    else:
        go_to(games, [node.step for node in history.nodes[1 : step + 1]] + away, step + len(away))


def go_to(games: Games, steps: Sequence[Step], cursor: int) -> None:
    """A step of any line of the player's game. One off the current line is only read."""
    if games.current.moves[:cursor] == tuple(step.move for step in steps[:cursor]):
        games.leave_side()
        games.current.step = cursor
    else:
        games.look(SideGame("variation", games.current, steps, cursor))


def demonstrate(games: Games, kind: Kind, before: Sequence[Step], line: Moves) -> None:
    """Play the solver's line, from where the steps before it end."""
    start = before[-1].position if before else games.current.start
    steps = [*before, *read_steps(start, line)]
    games.look(SideGame(kind, games.current, steps, len(before)), replay=True)


def play_on_from_here(games: Games) -> None:
    """The side game's line, as far as its cursor, becomes the player's own."""
    side = _to_keep(games)
    fork = min(side.fork, side.game.step)
    nodes = side.history.nodes[fork + 1 : side.game.step + 1]
    if side.is_assisted(nodes):
        games.my_games.assist(games.current)
    games.leave_side()
    games.current.branch(fork, [node.step for node in nodes])


def keep_as_variation(games: Games, language: str) -> Phrase:
    """Add the side game's whole line to the record, with a label. Says how it went."""
    side = _to_keep(games)
    if not side.kept_as:
        raise GameError(say("play.stale"))
    nodes = side.history.nodes[side.fork + 1 :]
    if assisted := side.is_assisted(nodes):
        games.my_games.assist(games.current)
    label = say("side.helped_try") if assisted and side.whose == "try" else side.title
    games.leave_side()
    moves, history = [node.move for node in nodes], games.current
    added = history.add_labelled_line(side.fork, moves, f"{translate(label, language)}:")
    return say("side.kept" if added else "side.kept_as_comment")


def _to_keep(games: Games) -> SideGame:
    if not (games.side and games.side.can_be_kept):
        raise GameError(say("play.stale"))
    return games.side
