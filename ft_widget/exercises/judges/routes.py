"""Finding a way to a goal, or proving that there is none. It needs only the engine."""

import heapq
from collections.abc import Hashable, Iterator, Sequence
from itertools import count

from ...engine import HOME, Line, Move, Position, breaks
from .goal import Goal

_Trail = tuple[Move, "_Trail"] | None  # a line, last move first, that shares its beginning


class Undecided(Exception):
    """The search gave up, with neither a route nor a proof."""


class Routes:
    """The ways to one goal. What is found is kept, so that the next move is judged at once."""

    def __init__(self, goal: Goal) -> None:
        self._goal = goal
        self._columns = [aim.column for aim in goal.aims if aim.column]
        self._known: dict[Position, Line] = {}
        self._dead: dict[Hashable, int] = {}  # the fewest moves spent with which each is hopeless

    def shape(self, position: Position) -> Hashable:
        """What positions have in common that differ only in which column is which."""
        named = [position.pile(name) for name in self._columns]
        return *named, position.shape

    def remember(self, position: Position, line: Sequence[Move]) -> None:
        """Note a line that reaches the goal. Only a shorter replaces it, so hints never cycle."""
        for index, move in enumerate(line):
            if position not in self._known or len(line) - index < len(self._known[position]):
                self._known[position] = tuple(line[index:])
            position = position.after(move)

    def find(self, start: Position, spent: int, effort: int) -> Line | None:
        """A line to the goal after `spent` moves, or None if it is proved that there is none.

        Raises Undecided after `effort` positions.
        """
        goal, order = self._goal, count()
        seen = {self.shape(start): self._cost(spent)}
        queue: list[tuple[int, int, int, Position, _Trail]] = [(0, 0, spent, start, None)]
        while queue:
            *_, moves, position, trail = heapq.heappop(queue)
            missing = goal.missing(position)
            if goal.overstep(position, moves + missing):
                continue
            rest = self._known.get(position) if missing else ()
            if rest is not None and not goal.overstep(position, moves + len(rest)):
                self.remember(start, line := (*_unwind(trail), *rest))
                return line
            if len(seen) > effort:
                raise Undecided
            for move in self._moves(position):
                after, cost = position.after(move), self._cost(moves + 1)
                shape = self.shape(after)
                if cost < min(seen.get(shape, cost + 1), self._dead.get(shape, cost + 1)):
                    seen[shape] = cost
                    rank = moves + self._distance(after)
                    heapq.heappush(queue, (rank, -next(order), moves + 1, after, (move, trail)))
        self._dead |= seen
        return None

    def _cost(self, moves: int) -> int:
        """Moves spent matter only where they are limited."""
        return 0 if self._goal.moves is None else moves

    def _moves(self, position: Position) -> Iterator[Move]:
        """The legal moves, but for those that another is as good as."""
        table, moves = position, position.legal_moves()
        if self._goal.is_to_win:
            for move in moves:
                if move.target == HOME and table.is_safe(table.pile(move.source)[-1]):
                    yield move
                    return
        spare = [name for name in table.spaces if name not in self._columns][1:]
        yield from (move for move in moves if move.target not in spare)

    def _distance(self, position: Position) -> int:
        """A generous guess at the moves that are left."""
        if not (missing := self._goal.missing(position)):
            return 0
        broken = sum(len(breaks(column)) for column in position.tableau)
        return 3 * missing + 2 * (broken + len(position.waste) + position.stock_count)


def _unwind(trail: _Trail) -> list[Move]:
    line = []
    while trail:
        move, trail = trail
        line.append(move)
    return line[::-1]
