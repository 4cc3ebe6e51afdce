"""Endgames in which the obvious move loses and another wins. tools/puzzles.py mines them."""

import json
import random
from functools import cache
from typing import NamedTuple

from ..engine import Game, GameError, Position, check_count, quote
from ..texts import say
from .course import DATA
from .translations import write_comment, write_tag

LEVELS = ("easy", "medium", "hard")
FILE = DATA / "puzzles.jsonl"


class Puzzle(NamedTuple):
    """A line of the file. Piles and moves are text, with spaces between cards and actions."""

    level: str
    deal: int  # the game that it arose in
    tableau: list[str]
    waste: str
    foundations: dict[str, tuple[int, int]]
    obvious: str
    solution: str

    @property
    def position(self) -> Position:
        return Position(self.tableau, self.waste, (), self.foundations)


@cache
def collection() -> dict[str, Puzzle]:
    """The puzzles by name, easiest first."""
    lines = enumerate(FILE.read_text("utf-8").splitlines(), 1)
    return {f"puzzle-{number}": Puzzle(**json.loads(line)) for number, line in lines}


def names() -> list[str]:
    return list(collection())


def pick(number: int | None, level: str | None, seed: int | None) -> str:
    """A puzzle's name, by its number or by chance."""
    if isinstance(number, str) and number in LEVELS:
        raise GameError(f'A puzzle\'s number comes first; write puzzle(level="{number}")')
    if number is not None:
        if level is not None or seed is not None:
            raise GameError("Choose a puzzle by its number, or by level and seed, not by both")
        if check_count(number, "A puzzle's number") > len(names()):
            raise GameError(f"The puzzles are numbered 1 to {len(names())}, not {quote(number)}")
        return names()[number - 1]
    if level not in (None, *LEVELS):
        raise GameError(f'The level is "easy", "medium" or "hard", not {quote(level)}')
    rng = random.Random(None if seed is None else check_count(seed, "A seed", least=0))
    return rng.choice([name for name, it in collection().items() if level in (None, it.level)])


def record(name: str) -> Game:
    """A puzzle as the record of a lesson."""
    puzzle = collection()[name]
    game = Game(position=puzzle.position)
    level = say(f"lessons.{puzzle.level}")
    title = say("lessons.puzzle", number=name.removeprefix("puzzle-"), level=level)
    game.tags["Goal"] = "win"
    write_tag(game, "Title", title)
    write_tag(game, "Prompt", say("lessons.puzzle_prompt"))
    game.play(puzzle.obvious)
    game.comment = write_comment(say("lessons.obvious"))
    game.step = 0
    game.play(puzzle.solution)
    return game
