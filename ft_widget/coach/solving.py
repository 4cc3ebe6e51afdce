"""The solver's answers in words: can a game be won, why not, and when could it last be won?"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from .. import search
from ..engine import (
    SUITS,
    WASTE,
    AnyRules,
    Card,
    Game,
    Line,
    Mark,
    Move,
    Position,
    Spot,
    Table,
    as_game,
)
from ..pictures import for_a_cell
from ..search import Deadlock, Slices, SolveResult
from ..texts import Phrase, check_language, in_language, join, percent, say
from .instructions import describe_played, join_with_and

_GAMES = 300  # as in `ft.odds`, for the odds that are given when the solver cannot decide
_EASY_NODES = 50_000  # for each of the small searches for a last win
_MOST_BURIED = 3  # cards that a proof of a loss names


@dataclass(frozen=True)
class Solution:
    """What the solver found.

    `verdict` is "winnable", with `moves` that win, or "unwinnable", which is proved, or
    "unknown". Then `stopped_by` says what ran out: "nodes", "seconds" or "memory".
    """

    verdict: str
    moves: Line = field(repr=False)
    nodes: int
    stopped_by: str | None
    home: int = field(repr=False)  # the cards home at the end of the best line found
    _found: SolveResult = field(repr=False, compare=False)
    _position: Position = field(repr=False, compare=False)
    _language: str = field(repr=False, compare=False)

    @cached_property
    def reason(self) -> str:
        """The verdict in words. It is worked out when it is first read."""
        words = search.complete(describe_solution(self._position, self._found))
        return in_language(words, self._language)

    def _repr_mimebundle_(self, **_: object) -> dict[str, str]:
        marks = loss_marks(self._position, self._found.deadlock)
        shown = for_a_cell(self._position, self.reason, marks, self._language)
        return shown | {"text/plain": repr(self)}


def solve(
    start: int | Position | Game,
    nodes: int = search.NODES,
    *,
    rules: AnyRules = None,
    seconds: float | None = None,
    language: str = "en",
) -> Solution:
    """Look for a win from a deal number, a Position, or a Game at its cursor.

    It judges at most `nodes` positions. Without `seconds`, the answer is the same on any machine.
    """
    check_language(language)
    position = as_game(start.position if isinstance(start, Game) else start, rules).position
    found = search.solve(position, nodes, seconds=seconds)
    public = found.verdict, found.moves, found.nodes, found.stopped_by, found.home
    return Solution(*public, found, position, language)


def describe_solution(position: Position, found: SolveResult) -> Slices[Phrase]:
    """The verdict. A short proof of a loss comes with it, and "unknown" comes with the odds."""
    if position.status == "won":
        return say("proofs.won")
    if found.deadlock:
        lost = say("proofs.cut" if position.stock_count else "proofs.cut_openly")
        return join([lost, describe_deadlock(position, found.deadlock)])
    key = found.verdict + ("" if position.stock_count else "_openly")
    said = [say(f"proofs.{key}", count=len(found.moves))]
    if found.verdict == "unknown":
        said.append(say("proofs.furthest", home=found.home))
        if not search.nothing_hidden(view := position.view()):
            odds = yield from search.scale_progress(search.assess(view).odds(_GAMES), 1, 1)
            said.append(say("proofs.odds", chance=percent(odds.chance)))
    return join(said)


# The proof of a loss


def describe_deadlock(table: Table, deadlock: Deadlock, *, brief: bool = False) -> Phrase:
    """Why a card of the waste can never be reached."""
    card, above = table.waste[deadlock.place], len(table.waste) - 1 - deadlock.place
    if brief:
        return say("proofs.briefly", card=card)
    lift = say(
        "proofs.lift_one" if above == 1 else "proofs.lift", count=above, columns=deadlock.columns
    )
    cards = _buried(table, deadlock)
    buried = [say("proofs.buried", cards=join_with_and(cards))] if cards else []
    return join([say("proofs.out_of_reach", card=card), lift, *buried])


def loss_marks(table: Table, deadlock: Deadlock | None, *, brief: bool = False) -> list[Mark]:
    """Rings on the cards that `describe_deadlock` names."""
    if deadlock is None:
        return []
    buried = () if brief else _buried(table, deadlock)
    places = [place for place in range(deadlock.place) if table.waste[place] in buried]
    return [(Spot(WASTE, place),) for place in (*places, deadlock.place)]


def _buried(table: Table, deadlock: Deadlock) -> list[Card]:
    """The lowest cards beneath the one that is out of reach, at most one of each suit."""
    buried = sorted(table.waste[: deadlock.place], key=lambda card: card.rank)
    lowest = [next((card for card in buried if card.suit == suit), None) for suit in SUITS]
    return sorted(filter(None, lowest), key=lambda card: card.rank)[:_MOST_BURIED]


# The last step of a game that could be won


class Hindsight(NamedTuple):
    """The last step from which the solver, seeing the stock, wins, and its winning line."""

    step: int
    line: tuple[Move, ...]


def last_win(positions: Sequence[Position], moves: Sequence[Move]) -> Slices[Hindsight | None]:
    """The last step from which the solver wins. None if there is none, or the game was won.

    A failure costs all of a search's nodes. So small searches come near the step, and full ones go
    on from there until the first that fails.
    """
    if positions[-1].status == "won":
        return None
    found, lost = yield from search.scale_progress(_last_easy_win(positions, moves), 0, 0.5)
    spent = 0
    while (step := found.step + 1 if found else 0) < lost and spent < search.NODES:
        work = search.solve_in_slices(positions[step])
        solution = yield from search.scale_progress(work, 1, 1)
        if solution.verdict != "winnable":
            break
        found, spent = _skip_shared_moves(step, solution.moves, moves), spent + solution.nodes
    return found


def _last_easy_win(
    positions: Sequence[Position], moves: Sequence[Move]
) -> Slices[tuple[Hindsight | None, int]]:
    """What small searches find, and the first step that they prove to be lost.

    A game that can be won could also be won a move earlier. So they go back from the end in strides
    that double, and bisect once they have found a win.
    """
    found, failed, lost, share = None, len(positions), len(positions), 0.0
    while failed > (low := found.step if found else -1) + 1:
        step = (low + failed) // 2 if found else max(2 * failed - len(positions) - 1, 0)
        work = search.solve_in_slices(positions[step], _EASY_NODES)
        solution = yield from search.scale_progress(work, share, share := (share + 1) / 2)
        if solution.verdict == "winnable":
            found = _skip_shared_moves(step, solution.moves, moves)
        else:
            failed, lost = step, step if solution.verdict == "unwinnable" else lost
    return found, lost


def describe_last_win(
    positions: Sequence[Position], moves: Sequence[Move], found: Hindsight | None
) -> Slices[Phrase]:
    """What `last_win` found. The next move is blamed only if it is proved to lose."""
    if (step := found.step + 1 if found else 0) == len(positions):
        return say("review.still")
    after = yield from search.scale_progress(search.solve_in_slices(positions[step]), 1, 1)
    if after.verdict == "winnable":  # `last_win` ran out of nodes
        return say("proofs.back_early")
    is_lost = after.verdict == "unwinnable"
    if not found:
        return say("proofs.never" if is_lost else "review.never")
    deed = describe_played(positions[found.step], (moves[found.step],), "you")
    return say("proofs.back_lost" if is_lost else "proofs.back", move=step, deed=deed)


def _skip_shared_moves(step: int, line: Line, moves: Sequence[Move]) -> Hindsight:
    """A winning line, from its first move that the game did not make."""
    shared = 0
    while step + shared < len(moves) and line[shared] == moves[step + shared]:
        shared += 1
    return Hindsight(step + shared, line[shared:])
