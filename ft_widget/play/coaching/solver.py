"""The solver on a board: whether the game can still be won, and the way back to where it could."""

from ... import search
from ...coach import Hindsight, describe_last_win, describe_solution, last_win, loss_marks
from ...engine import GameError
from ...texts import Phrase, say
from ..games import Games
from ..jobs import AnyJob, Job
from ..looking import demonstrate
from ..messages import Messages
from .adviser import Adviser


def start_solver(games: Games, adviser: Adviser, messages: Messages, *, show: bool) -> None:
    """Say whether the game can still be won, and with `show`, replay how."""
    history = games.history
    position, before = history.node.position, history.nodes[1 : history.step + 1]

    def work(_: AnyJob) -> search.Slices[tuple[search.SolveResult, Phrase]]:
        found = yield from search.solve_in_slices(position, 10 * search.NODES)
        return found, (yield from describe_solution(position, found))

    def done(answer: tuple[search.SolveResult, Phrase]) -> None:
        found, words = answer
        if show and found.moves:
            demonstrate(games, "solver", [node.step for node in before], found.moves)
            return
        messages.tell(words)
        if found.verdict == "unwinnable":
            adviser.loss = loss_marks(position, found.cut)

    label = say("play.solving" if position.stock_count else "play.solving_openly")
    adviser.think(Job(work, done, messages.complain), label)


def go_back(games: Games, adviser: Adviser, messages: Messages) -> None:
    """To the last step from which the solver wins. Redo leads forward again."""
    if games.side:
        raise GameError(say("play.stale"))
    game, step = games.current, games.history.step
    positions, moves = (
        [node.position for node in games.history.nodes[: step + 1]],
        game.moves[:step],
    )

    def work(_: AnyJob) -> search.Slices[tuple[Hindsight | None, Phrase]]:
        found = yield from last_win(positions, moves)
        return found, (yield from describe_last_win(positions, moves, found))

    def done(answer: tuple[Hindsight | None, Phrase]) -> None:
        found, words = answer
        if found:
            game.step = found.step
        messages.tell(words)

    adviser.think(Job(work, done, messages.complain), say("proofs.looking_back"))
