"""What the solver says of a game. It sees the stock, so it judges only where nothing is hidden."""

from collections.abc import Sequence
from itertools import count

from ...engine import DRAW, Move, Position, table_of
from ...pictures import Progress
from ...search import solve
from ...texts import join, say
from ..winning_odds import is_open
from ..words.move_names import describe, name_move
from .findings import Hindsight, Note


def last_win(
    positions: Sequence[Position], moves: Sequence[Move], progress: Progress
) -> Hindsight | None:
    """The last step from which the solver wins. None if there is none, or the game was won.

    What can be won could be won a move before, so it is enough to stride back from the end,
    twice as far each time, and then to halve the gap.
    """
    if positions[-1].status == "won":
        return None
    end, found = len(moves), None
    failed = [end + 1]
    for tries in count():
        progress(tries, max(2 * end.bit_length(), tries + 1))
        low = found.step if found else -1
        high = min(step for step in failed if step > low)
        if high == low + 1:
            break
        step = (low + high) // 2 if found else max(2 * high - end - 2, 0)
        solution = solve(positions[step])
        if solution.verdict == "winnable":
            found = _parting(step, tuple(solution.moves), moves)
        else:
            failed.append(step)
    return found


def thrown_away(
    positions: Sequence[Position], moves: Sequence[Move], hindsight: Hindsight | None
) -> list[Note]:
    """The move that provably lost a game which could be seen to be won, if there was one."""
    if hindsight is None or hindsight.step == len(moves):
        return []
    step, line = hindsight
    here = positions[step]
    if not is_open(here) or solve(positions[step + 1]).verdict != "unwinnable":
        return []
    key = "review.thrown_draw" if moves[step] is DRAW else "review.thrown"
    verdict = say(key, move=name_move(table_of(here), moves[step]))
    reason = join([describe(table_of(here), line), verdict])
    return [Note(step, moves[step], line[0], line, reason, loss=1.0, proved=True)]


def _parting(step: int, line: tuple[Move, ...], moves: Sequence[Move]) -> Hindsight:
    """A winning line, from where it parts from the game."""
    shared = 0
    while step + shared < len(moves) and line[shared] == moves[step + shared]:
        shared += 1
    return Hindsight(step + shared, line[shared:])
