"""Endgames in which the obvious move loses, and mid-game decisions with one best plan.

tools/puzzles.py mines the first kind, and tools/decisions.py mines and checks the second.
"""

import json
import random
from functools import cache
from pathlib import Path
from typing import NamedTuple

from ..coach import THEMES
from ..engine import Game, GameError, Moves, Position, check_count, quote
from ..texts import Phrase, say
from .lesson_record import multilingual_comment, set_multilingual_tag

LEVELS = ("easy", "medium", "hard")
DATA = Path(__file__).parent / "data"
ENDGAMES, DECISIONS = DATA / "puzzles.jsonl", DATA / "decisions.jsonl"


class Puzzle(NamedTuple):
    """A line of a data file. Piles and moves are text, with spaces between cards and actions."""

    level: str
    deal: int  # the game that it arose in
    tableau: list[str]
    waste: str
    foundations: dict[str, tuple[int, int]]
    obvious: str
    solution: str
    stock: int = 0  # how many of the deal's last cards are in the stock
    theme: str | None = None  # None for an endgame
    is_close: bool = False  # another plan is within 10 points, so chance never picks this puzzle

    @property
    def position(self) -> Position:
        stock = Position.from_deal(self.deal).stock[-self.stock :] if self.stock else ()
        return Position(self.tableau, self.waste, stock, self.foundations)


@cache
def collection() -> dict[str, Puzzle]:
    """The puzzles by name: the endgames, and then the decisions, each with the easiest first."""
    lines = [
        line for file in (ENDGAMES, DECISIONS) for line in file.read_text("utf-8").splitlines()
    ]
    return {f"puzzle-{number}": Puzzle(**json.loads(it)) for number, it in enumerate(lines, 1)}


def names(level: str | None = None, theme: str | None = None) -> list[str]:
    """Of all the puzzles, or those of one level or theme. The theme "any" is every decision."""
    return [
        name
        for name, it in collection().items()
        if level in (None, it.level)
        and (theme is None or (it.theme and theme in ("any", it.theme)))
    ]


def pick(number: int | None, level: str | None, seed: int | None, theme: str | None) -> str:
    """A puzzle's name, by its number or by chance. With no theme, chance picks an endgame."""
    if isinstance(number, str) and number in (*LEVELS, *THEMES):
        keyword = "level" if number in LEVELS else "theme"
        raise GameError(f'A puzzle\'s number comes first; write puzzle({keyword}="{number}")')
    if number is not None:
        if (level, seed, theme) != (None, None, None):
            raise GameError(
                "Choose a puzzle by its number, or by level, theme and seed, not by both"
            )
        if check_count(number, "A puzzle's number") > len(names()):
            raise GameError(f"The puzzles are numbered 1 to {len(names())}, not {quote(number)}")
        return names()[number - 1]
    if level not in (None, *LEVELS):
        raise GameError(f'The level is "easy", "medium" or "hard", not {quote(level)}')
    if theme not in (None, "any", *THEMES):
        known = ", ".join(f'"{each}"' for each in THEMES)
        raise GameError(f'The theme is {known} or "any", not {quote(theme)}')
    found = names(level, theme)
    if theme is None:
        found = [name for name in found if collection()[name].theme is None]  # the endgames
    if all(collection()[name].is_close for name in found):
        raise GameError(f"No puzzle on {quote(theme)} is {level}; leave the level out")
    rng = random.Random(None if seed is None else check_count(seed, "A seed", least=0))
    # Choosing among them all lets a seed keep its puzzle, whichever others are left out.
    while collection()[name := rng.choice(found)].is_close:
        pass
    return name


def record(name: str) -> Game:
    """A puzzle as the record of a lesson."""
    puzzle = collection()[name]
    level = say(f"lessons.{puzzle.level}")
    title = say("lessons.puzzle", number=name.removeprefix("puzzle-"), level=level)
    if puzzle.theme:
        prompt = say("lessons.close_prompt" if puzzle.is_close else "lessons.decision_prompt")
        trap = "" if puzzle.is_close else puzzle.obvious  # with none, every other try is weighed
        return best_plan_record(puzzle.position, puzzle.solution, trap, title, prompt)
    game = Game(position=puzzle.position)
    game.tags["Goal"] = "win"
    set_multilingual_tag(game, "Title", title)
    set_multilingual_tag(game, "Prompt", say("lessons.puzzle_prompt"))
    game.play(puzzle.obvious)
    game.comment = multilingual_comment(say("lessons.obvious"))
    game.step = 0
    game.play(puzzle.solution)
    return game


def best_plan_record(
    position: Position, answer: Moves, trap: str, title: Phrase, prompt: Phrase
) -> Game:
    """The record of a lesson that asks for the best plan."""
    game = Game(position=position)
    game.tags.update(Goal="find the best plan", Trap=trap)
    set_multilingual_tag(game, "Title", title)
    set_multilingual_tag(game, "Prompt", prompt)
    game.play(answer)
    return game
