"""What a student's records show of one lesson.

Whether it is solved is found by replaying the tries, and never read from a tag.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from ..engine import Game, Node, is_helped
from .lesson import Lesson

HINTS_TAG, SOLUTION_SHOWN_TAG = "Hints", "SolutionShown"


class Work(NamedTuple):
    solved: bool
    tries: int
    hints: int
    solution_shown: bool


def work_on(lesson: Lesson, games: Sequence[Game]) -> Work:
    """Several records of one lesson are copies or forks, so their counts are not added up."""
    lines = (line for game in games for line in _tries(game))
    tries = {tuple((it.move, it.by) for it in line[1:]): line for line in lines}
    # A try in an older copy may be just the beginning of a try in a newer one.
    prefixes = {moves[:end] for moves in tries for end in range(len(moves))} if games[1:] else ()
    # Help that comes after the goal is reached takes nothing away.
    own = [list(takewhile(lambda it: not is_helped([it]), line)) for line in tries.values()]
    hinted = [line for line in own if any(it.by == "hint" for it in line)]
    alone = lesson.is_solved_by([list(takewhile(lambda it: it.by != "hint", line)) for line in own])
    solved = alone or lesson.is_solved_by(hinted)
    was_played_out = not solved and any(map(is_helped, tries.values()))
    return Work(
        solved=solved,
        tries=sum(moves not in prefixes for moves in tries),
        hints=max([*map(hints_in, games), int(bool(hinted) and not alone)]),
        solution_shown=was_played_out or any(SOLUTION_SHOWN_TAG in game.tags for game in games),
    )


def hints_in(game: Game) -> int:
    return int(text) if re.fullmatch(r"\d{1,9}", text := game.tags.get(HINTS_TAG, "")) else 0


def _tries(game: Game) -> Iterator[list[Node]]:
    """Each line of the record, from the start to its end."""
    for end in game.nodes[0].descendants():
        if not end.children:
            line = [end]
            while parent := line[-1].parent:
                line.append(parent)
            yield line[::-1]
