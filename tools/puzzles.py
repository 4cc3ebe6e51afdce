"""Mine the puzzles from played games: python tools/puzzles.py [--deals 6000]

`planner` plays a deal. If it wins, `greedy` takes over at many points of the ending. Where that
throws the game away, a search saves it from the last position that allows it. Any position on
these winning lines is a puzzle if `greedy`'s move there is proved to lose.
"""

import argparse
import json
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import NamedTuple

import ft_widget as ft
from ft_widget.engine import Line
from ft_widget.exercises.goal import read_goal
from ft_widget.exercises.goal_search import GoalSearch, Undecided
from ft_widget.exercises.puzzles import ENDGAMES, LEVELS, Puzzle
from ft_widget.strategies.simple import greedy

FIRST_DEAL = 500_001
MOST_CARDS = 52  # not yet home
EFFORT = 600  # positions for each proof, so that a board can repeat it after a move
PER_LEVEL = 40
DEEPEST = {"easy": 5, "medium": 12, "hard": 30}


class Find(NamedTuple):
    deal: int
    position: ft.Position
    obvious: ft.Move
    solution: Line
    depth: int  # the solution's moves before `greedy` can win from there by itself

    @property
    def level(self) -> str:
        return next(level for level in LEVELS if self.depth <= DEEPEST[level])

    @property
    def dullness(self) -> tuple[bool, bool, int]:
        """Filling a space is the commonest trap. One that ends the game is the plainest."""
        fills = self.obvious.target != "f" and not self.position.pile(self.obvious.target)
        return fills, self.position.after(self.obvious).status != "playing", len(self.solution)


def mine(deal: int) -> Iterator[Find]:
    game = ft.play_out(deal, "planner")
    if game.status != "won":
        return
    search = GoalSearch(read_goal("win", game.start))
    ending = [p for p in positions(game.start, game.moves) if p.stock_count < 10 and p.home < 80]
    tried: set[ft.Position] = set()
    winnable = dict.fromkeys(ending)
    for start in ending:
        with suppress(Undecided):
            winnable |= dict.fromkeys(rescue(greedy_trail(start, tried), search))
    for position in winnable:
        with suppress(Undecided):
            if find := examine(deal, position):
                yield find


def rescue(trail: list[ft.Position], search: GoalSearch) -> Iterator[ft.Position]:
    """The positions of a win, from the last point at which a lost game could be saved."""
    for position in reversed(trail):
        if position.stock or 104 - position.home > MOST_CARDS + 15:
            break
        if line := search.find(position, 0, 2 * EFFORT):
            return positions(position, line)
    return iter(())


def examine(deal: int, position: ft.Position) -> Find | None:
    """The puzzle in a position that can be won, if there is one."""
    if position.stock or not 0 < 104 - position.home <= MOST_CARDS:
        return None
    search, obvious = GoalSearch(read_goal("win", position)), greedy(position.view())
    after = position.after(obvious)
    # Beside an empty column a loss is rare, and slow to prove.
    if not all(after.tableau) or after.home > 80 or search.find(after, 0, EFFORT) is not None:
        return None
    solution = search.find(position, 0, 10 * EFFORT) or ()
    for depth, here in enumerate(positions(position, solution[: DEEPEST["hard"]])):
        if ft.play_out(here, "greedy").status == "won":
            return Find(deal, position, obvious, solution, depth)
    return None


def greedy_trail(start: ft.Position, tried: set[ft.Position]) -> list[ft.Position]:
    """The positions of `greedy`'s game, or none if it wins or joins one that was played before."""
    trail = [start]
    while (position := trail[-1]).status == "playing":
        if position in tried or position.home >= 90:
            return []
        tried.add(position)
        trail.append(position.after(greedy(position.view())))
    return trail


def positions(start: ft.Position, moves: Iterable[ft.Move]) -> Iterator[ft.Position]:
    yield start
    for move in moves:
        yield (start := start.after(move))


def choose(finds: Iterable[Find]) -> list[Find]:
    """The least dull of each level, no two from one deal, easiest first."""
    chosen: dict[int, Find] = {}
    # Hard ones are the scarcest, so they have the first pick of the deals.
    for find in sorted(finds, key=lambda find: (-LEVELS.index(find.level), find.dullness)):
        if sum(other.level == find.level for other in chosen.values()) < PER_LEVEL:
            chosen.setdefault(find.deal, find)
    return sorted(chosen.values(), key=lambda find: (find.depth, len(find.solution)))


def write(finds: Iterable[Find]) -> None:
    with ENDGAMES.open("w", encoding="utf-8", newline="\n") as file:
        for find in finds:
            position = find.position
            puzzle = Puzzle(
                level=find.level,
                deal=find.deal,
                tableau=[" ".join(column) for column in position.tableau],
                waste=" ".join(position.waste),
                foundations=position.foundations,
                obvious=find.obvious,
                solution=" ".join(find.solution),
            )
            print(json.dumps(puzzle._asdict(), separators=(",", ":")), file=file)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=6000, help="how many deals to play")
    deals = range(FIRST_DEAL, FIRST_DEAL + parser.parse_args().deals)
    chosen = choose(find for deal in deals for find in mine(deal))
    write(chosen)
    print({level: sum(find.level == level for find in chosen) for level in LEVELS})


if __name__ == "__main__":
    main()
