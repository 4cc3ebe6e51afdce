"""The solver on a board: whether the game can still be won, and the way back to where it could."""

from ... import search
from ...coach import Hindsight, going_back, last_win, rings, telling
from ...engine import GameError, table_of
from ...texts import Phrase, say
from ..games import Games
from ..jobs import AnyJob, Job
from ..looking import demonstrate
from ..messages import Messages
from .adviser import Adviser


def start_solver(games: Games, adviser: Adviser, messages: Messages, *, show: bool) -> None:
    """Say whether the game can still be won, and with `show`, replay how."""
    history = games.history
    position, before = history.node.position, history.line[1 : history.step + 1]

    def work(_: AnyJob) -> search.Slices[tuple[search.Solution, Phrase]]:
        found = yield from search.solving(position, 10 * search.NODES)
        return found, (yield from telling(position, found))

    def done(answer: tuple[search.Solution, Phrase]) -> None:
        found, words = answer
        if show and found.moves:
            demonstrate(games, "solver", [node.step for node in before], found.moves)
            return
        messages.tell(words)
        if found.verdict == "unwinnable":
            adviser.loss = rings(table_of(position), found.cut)

    label = say("play.solving" if position.stock_count else "play.solving_openly")
    adviser.think(Job(work, done, messages.complain), label)


def go_back(games: Games, adviser: Adviser, messages: Messages) -> None:
    """To the last step from which the solver wins. Redo leads forward again."""
    if games.side:
        raise GameError(say("play.stale"))
    game, step = games.current, games.history.step
    positions, moves = [node.position for node in games.history.line[: step + 1]], game.moves[:step]

    def work(_: AnyJob) -> search.Slices[tuple[Hindsight | None, Phrase]]:
        found = yield from last_win(positions, moves)
        return found, (yield from going_back(positions, moves, found))

    def done(answer: tuple[Hindsight | None, Phrase]) -> None:
        found, words = answer
        if found:
            game.step = found.step
        messages.tell(words)

    adviser.think(Job(work, done, messages.complain), say("proofs.looking_back"))
