"""Endgames in which the obvious move loses, and mid-game decisions with one best plan.

tools/puzzles.py mines the first kind, and tools/decisions.py mines and checks the second.
"""

import json
import random
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from ..coach import THEMES, check_principle
from ..engine import DRAW, Game, GameError, Moves, Position, check_count, quote
from ..strategies import PRINCIPLES
from ..texts import Phrase, join, say
from .lesson_record import multilingual_comment, set_multilingual_tag

LEVELS = ("easy", "medium", "hard")
DATA = Path(__file__).parent / "data"
ENDGAMES, DECISIONS = DATA / "puzzles.jsonl", DATA / "decisions.jsonl"
_CHOICES = {"level": LEVELS, "theme": (*THEMES, "any"), "principle": PRINCIPLES}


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
    theme: str | None = None  # of a decision's trap
    principle: str | None = None  # the one that the trap goes against, if the coach names one
    is_close: bool = False  # its lead is under 10 points, so chance never picks this puzzle

    @property
    def position(self) -> Position:
        stock = Position.from_deal(self.deal).stock[-self.stock :] if self.stock else ()
        return Position(self.tableau, self.waste, stock, self.foundations)


@cache
def collection() -> dict[str, Puzzle]:
    """The puzzles by name: the endgames, and then the decisions."""
    lines = [
        line for file in (ENDGAMES, DECISIONS) for line in file.read_text("utf-8").splitlines()
    ]
    return {f"puzzle-{number}": Puzzle(**json.loads(it)) for number, it in enumerate(lines, 1)}


def names() -> list[str]:
    return list(collection())


def dealt(
    level: str | None = None, theme: str | None = None, principle: str | None = None
) -> list[str]:
    """The decisions that chance may deal. The theme "any" is the same as none.

    Whatever is asked for, a bare draw answers at most one in four, so that it is a poor guess.
    """
    found = {
        name: it.solution == DRAW
        for name, it in collection().items()
        if it.stock and not it.is_close and level in (None, it.level)
        if theme in (None, "any", it.theme) and principle in (None, it.principle)
    }
    draws = [name for name, is_draw in found.items() if is_draw]
    left_out = set(draws[(len(found) - len(draws)) // 3 :])
    return [name for name in found if name not in left_out]


def numbered(number: int) -> str:
    """A puzzle's name."""
    for keyword, known in _CHOICES.items():
        if isinstance(number, str) and number in known:
            raise GameError(say("puzzles.number_first", keyword=keyword, value=number))
    if check_count(number, say("puzzles.number")) > len(names()):
        raise GameError(say("puzzles.no_number", count=len(names()), value=quote(number)))
    return names()[number - 1]


def matching(level: str | None, theme: str | None, principle: str | None) -> list[str]:
    """The names that chance picks among: endgames, unless a theme or a principle is given."""
    for keyword, given in ("level", level), ("theme", theme):
        if given not in (None, *_CHOICES[keyword]):
            *others, last = (f'"{it}"' for it in _CHOICES[keyword])
            known = join([", ".join(others), last], say("rules.or"))
            raise GameError(say(f"puzzles.no_{keyword}", known=known, value=quote(given)))
    if theme is None and principle is None:
        return [
            name for name, it in collection().items() if not it.stock and level in (None, it.level)
        ]
    principle = None if principle is None else check_principle(principle)
    if not (found := dealt(level, theme, principle)):
        choices = join((quote(it) for it in (level, theme, principle) if it), say("reasons.and"))
        raise GameError(say("puzzles.no_match", choices=choices))
    return found


def pick(among: Sequence[str], seed: int | None) -> str:
    seed = None if seed is None else check_count(seed, say("puzzles.seed"), least=0)
    return random.Random(seed).choice(among)


def record(name: str) -> Game:
    """A puzzle as the record of a lesson."""
    puzzle = collection()[name]
    level = say(f"lessons.{puzzle.level}")
    title = say("lessons.puzzle", number=name.removeprefix("puzzle-"), level=level)
    if puzzle.stock:
        prompt = say("lessons.close_prompt" if puzzle.is_close else "lessons.decision_prompt")
        trap = "" if puzzle.is_close else puzzle.obvious  # with none, every other try is weighed
        game = best_plan_record(puzzle.position, puzzle.solution, trap, title, prompt)
        game.tags.update({"Principle": puzzle.principle} if puzzle.principle else {})
        return game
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
