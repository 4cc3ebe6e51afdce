"""A best-first search that finds a line to a goal, or proves that there is none."""

import heapq
from collections.abc import Hashable, Iterator, Sequence
from itertools import count

from ..engine import HOME, Line, Move, Position, breaks
from .goal import Goal

_Trail = tuple[Move, "_Trail"] | None  # a line as a linked list, with the last move first


class Undecided(Exception):
    """The search gave up, with neither a line nor a proof."""


class GoalSearch:
    """Keeps what it has found for its goal, so that the player's next move is judged at once."""

    def __init__(self, goal: Goal) -> None:
        self._goal = goal
        self._columns = [part.column for part in goal.parts if part.column]
        self._known_lines: dict[Position, Line] = {}  # a line to the goal from each
        # Each of these shapes is hopeless once so many moves are spent.
        self._hopeless: dict[Hashable, int] = {}

    def shape(self, position: Position) -> Hashable:
        """A key that ignores the order of the columns, except those that the goal names."""
        named = [position.pile(name) for name in self._columns]
        return *named, position.shape

    def remember(self, position: Position, line: Sequence[Move]) -> None:
        """Keep a line to the goal. Only a shorter one replaces it, so hints never go in circles."""
        for index, move in enumerate(line):
            rest = tuple(line[index:])
            self._known_lines[position] = min(self._known_lines.get(position, rest), rest, key=len)
            position = position.after(move)

    def find(self, start: Position, spent: int, max_positions: int) -> Line | None:
        """A line to the goal after `spent` moves, or None if it is proved that there is none.

        Raises Undecided after `max_positions` positions.
        """
        goal, order = self._goal, count()
        seen = {self.shape(start): self._cost(spent)}
        queue: list[tuple[int, int, int, Position, _Trail]] = [(0, 0, spent, start, None)]
        while queue:
            *_, moves, position, trail = heapq.heappop(queue)
            missing = goal.min_moves(position)
            if goal.broken_limit(position, moves + missing):
                continue
            rest = self._known_lines.get(position) if missing else ()
            if rest is not None and not goal.broken_limit(position, moves + len(rest)):
                self.remember(start, line := (*_unwind(trail), *rest))
                return line
            if len(seen) > max_positions:
                raise Undecided
            for move in self._useful_moves(position):
                after, cost = position.after(move), self._cost(moves + 1)
                shape = self.shape(after)
                if cost < min(seen.get(shape, cost + 1), self._hopeless.get(shape, cost + 1)):
                    seen[shape] = cost
                    rank = moves + self._estimate(after)
                    heapq.heappush(queue, (rank, -next(order), moves + 1, after, (move, trail)))
        self._hopeless |= seen
        return None

    def _cost(self, moves: int) -> int:
        """Moves spent matter only where they are limited."""
        return 0 if self._goal.moves is None else moves

    def _useful_moves(self, position: Position) -> Iterator[Move]:
        """The legal moves, without those that cannot be better than another."""
        moves = position.legal_moves()
        if self._goal.is_to_win:
            for move in moves:
                if move.target == HOME and position.is_safe(position.pile(move.source)[-1]):
                    yield move
                    return
        spare = [name for name in position.spaces if name not in self._columns][1:]
        yield from (move for move in moves if move.target not in spare)

    def _estimate(self, position: Position) -> int:
        """A high estimate of the moves that are left, to order the search."""
        if not (missing := self._goal.min_moves(position)):
            return 0
        broken = sum(len(breaks(column)) for column in position.tableau)
        return 3 * missing + 2 * (broken + len(position.waste) + position.stock_count)


def _unwind(trail: _Trail) -> list[Move]:
    line = []
    while trail:
        move, trail = trail
        line.append(move)
    return line[::-1]
