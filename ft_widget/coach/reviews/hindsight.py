"""What the solver says of a game. It sees the stock, so it judges only where nothing is hidden."""

from collections.abc import Iterator, Sequence

from ...engine import Move, Node, Position, first_turn
from ...search import Slices, SolveResult, nothing_hidden, part, solve_in_slices, spread
from ...texts import Phrase, say
from ..facts.contrasts import Contrast
from ..facts.prospects import RolloutStats
from ..words.reasons import criticism, describe_played
from .findings import Hindsight, Note


def last_win(positions: Sequence[Position], moves: Sequence[Move]) -> Slices[Hindsight | None]:
    """The last step from which the solver wins. None if there is none, or the game was won.

    What can be won could be won a move before, so it is enough to stride back from the end,
    twice as far each time, and then to halve the gap.
    """
    if positions[-1].status == "won":
        return None
    end, found = len(moves), None
    failed, share = [end + 1], 0.0
    while steps := list(_steps_to_try(found, failed, end)):
        solves = spread([solve_in_slices(positions[step]) for step in steps], _is_win)
        solutions = yield from part(solves, share, share := (share + 1) / 2)
        for step, solution in zip(steps, solutions, strict=False):
            if _is_win(solution):
                found = _parting(step, tuple(solution.moves), moves)
            else:
                failed.append(step)
    return found


def _steps_to_try(found: Hindsight | None, failed: Sequence[int], end: int) -> Iterator[int]:
    """For as long as none wins. Failures take longest, so other cores do well to count on them."""
    low = found.step if found else -1
    step = min(it for it in failed if it > low)
    while step > low + 1:
        step = (low + step) // 2 if found else max(2 * step - end - 2, 0)
        yield step


def _is_win(solution: SolveResult) -> bool:
    return solution.verdict == "winnable"


def describe_last_win(
    positions: Sequence[Position], moves: Sequence[Move], found: Hindsight | None
) -> Slices[Phrase]:
    """What `last_win` found. The next move is blamed only if it is proved to lose."""
    if (step := found.step + 1 if found else 0) == len(positions):
        return say("review.still")
    is_lost = (yield from part(solve_in_slices(positions[step]), 1, 1)).verdict == "unwinnable"
    if not found:
        return say("proofs.never" if is_lost else "review.never")
    deed = describe_played(positions[found.step], (moves[found.step],), "you")
    return say("proofs.back_lost" if is_lost else "proofs.back", move=step, deed=deed)


def thrown_away(nodes: Sequence[Node], hindsight: Hindsight | None) -> list[Note]:
    """The move that lost a game which could be seen to be won, if there was one."""
    if hindsight is None or hindsight.step + 1 == len(nodes):
        return []
    step, line = hindsight
    if not nothing_hidden(view := nodes[step].view()):
        return []
    played = (nodes[step + 1].move,)
    ours, other = (
        RolloutStats(view, first_turn(line), wins=[True]),
        RolloutStats(view, played, wins=[False]),
    )
    contrast = Contrast(ours, other)
    return [Note.of(step, played, line, criticism(contrast, played, past=True), contrast)]


def _parting(step: int, line: tuple[Move, ...], moves: Sequence[Move]) -> Hindsight:
    """A winning line, from where it parts from the game."""
    shared = 0
    while step + shared < len(moves) and line[shared] == moves[step + shared]:
        shared += 1
    return Hindsight(step + shared, line[shared:])
