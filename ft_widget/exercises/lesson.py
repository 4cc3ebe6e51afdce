"""A lesson at work: it answers a player's tries, gives hints, and shows the solution."""

from __future__ import annotations

import os
import re
from bisect import bisect_left
from collections.abc import Sequence
from contextlib import suppress
from itertools import pairwise
from pathlib import Path
from typing import Literal, NamedTuple

from ..coach import describe
from ..engine import (
    Game,
    GameError,
    Line,
    Move,
    Node,
    Step,
    history_of,
    quote,
    read_steps,
    table_of,
)
from ..strategies import Hint
from ..texts import Phrase, check_language, join, reworded, say, translate
from . import course, puzzles
from .lesson_record import LessonRecord
from .routes import Routes, Undecided
from .translations import read_comment

# Positions to search. A verdict follows every move; a hint is worth a moment's wait.
_QUICK, _THOROUGH = 800, 10_000


class Verdict(NamedTuple):
    """How a try stands, and what to tell the player."""

    state: Literal["trying", "solved", "failed"]
    text: Phrase


class Nudge(Hint):
    """A hint for the position at `step`, which lies behind a player who has gone wrong."""

    step: int

    def __init__(self, move: Move, reason: Phrase, step: int) -> None:
        super().__init__(move, reason=reason)
        vars(self).update(step=step)


class Lesson:
    """A record with a goal. Any line that reaches the goal solves it."""

    def __init__(self, record: Game, name: str = "", following: str | None = None) -> None:
        self._record = read = LessonRecord(record)
        self._goal, self._routes = read.goal, Routes(read.goal)
        self.name, self.next = name, following
        self.title = read.tag("Title") or (Phrase(name) if name else say("lessons.lesson"))
        self.prompt = read.tag("Prompt")
        self.goal_text = read.goal.text

        start, solutions = read.start.position, list(read.solutions())
        for line in solutions:
            self._routes.remember(start, [node.move for node in line])
        self._solution = (
            [node.step for node in solutions[0]] if solutions else self._search_solution()
        )
        self._praised = {node for line in solutions for node in line} | {read.start}
        # By shape, so that a comment is found whichever way the player came to its position.
        commented = [node for node in (read.start, *read.nodes()) if node.comment]
        self._commented = {self._routes.shape(node.position): node for node in commented[::-1]}

    @classmethod
    def load(cls, source: str | os.PathLike[str] | Game) -> Lesson:
        """One of our lessons or puzzles by name, or a teacher's from a file or a Game."""
        if isinstance(source, Game):
            return cls(source)
        if not isinstance(source, str | os.PathLike):
            raise TypeError(f"A lesson is a name, a path or a Game, not {quote(source)}")
        for shelf in course, puzzles:
            if isinstance(source, str) and source in (names := shelf.names()):
                following = dict(pairwise(names)).get(source)
                return cls(shelf.record(source), source, following)
        path = Path(source)
        if not path.is_file() and Path(f"{path}.ft").is_file():
            path = Path(f"{path}.ft")
        if isinstance(source, str) and path.stem == source and not path.is_file():
            ours = ", ".join(course.names())
            raise GameError(f"{quote(source)} is neither a file nor one of our lessons: {ours}")
        return cls(Game.load(path), path.stem)

    def new_game(self, language: str = "en") -> Game:
        """A game at the start, with nothing in it that gives the solution away."""
        game = self._record.blank_game()
        game.tags["Title"] = translate(self.title, check_language(language))
        return game

    def solution(self, language: str = "en") -> Game:
        """A game at the start, with the solution ahead, and the comments and variations."""
        game = self._record.commented_game(language)
        game.tags["Title"] = translate(self.title, language)
        history_of(game).branch(0, self._solution, 0)
        return game

    def judge(self, game: Game) -> Verdict:
        """How the line up to the cursor stands. "failed" is said only with proof."""
        line = self._line(game)
        moves, position = len(line) - 1, line[-1].position
        if self._solved(line):
            return Verdict("solved", _sentences(self._comment(line), say("lessons.solved")))
        try:
            route = self._routes.find(position, moves, _QUICK)
        except Undecided:
            return Verdict("trying", self._comment(line) or say("lessons.go_on"))
        if route is not None:
            ours = say("lessons.within_reach" if moves else "lessons.your_move")
            return Verdict("trying", self._comment(line) or ours)
        ours = self._goal.overstep(position, moves) or say("lessons.out_of_reach")
        why = self._comment(line, failed=True) or ours
        return Verdict("failed", _sentences(why, say("lessons.try_again")))

    def hint(self, game: Game) -> Nudge | None:
        """The next move from the cursor, or from the last step with a way on. None once solved."""
        line = self._line(game)
        if self._solved(line):
            return None
        step, opening = len(line) - 1, Phrase("")
        route = self._route(line, step, _THOROUGH)
        if not route:
            # Whoever can still reach the goal could do so a move earlier, so halving finds it.
            steps = [index for index, node in enumerate(line[:-1]) if not node.inside_action] or [0]
            lost = bisect_left(steps, True, 1, key=lambda at: not self._route(line, at, _QUICK))
            step, back = steps[lost - 1], len(line) - 1 - steps[lost - 1]
            route = self._route(line, step, _QUICK)
            key = "back_to_start" if not step else "back_one" if back == 1 else "back"
            opening = say(f"lessons.{key}", count=back)
        teachers = self._record.tag("Hint") if not step else Phrase("")
        advice = teachers or describe(table_of(line[step].position), route[:1])
        return Nudge(route[0], _sentences(opening, advice), step)

    def _search_solution(self) -> list[Step]:
        start = self._record.start.position
        with suppress(Undecided):
            if route := self._routes.find(start, 0, _THOROUGH):
                return read_steps(start, route)
            raise GameError(f"No moves can reach this lesson's goal: {self.goal_text}")
        raise GameError(
            "No line in the record reaches the goal; play the solution before saving,"
            " and let a Start tag name the step where it begins"
        )

    def _line(self, game: Game) -> list[Node]:
        with (history := history_of(game)).lock:
            if game.start != self._record.start.position:
                raise GameError("This game does not start where the lesson starts")
            return history.line[: game.step + 1]

    def _solved(self, line: Sequence[Node]) -> bool:
        return any(
            not self._goal.missing(node.position) and not self._goal.overstep(node.position, moves)
            for moves, node in enumerate(line)
        )

    def _route(self, line: Sequence[Node], step: int, effort: int) -> Line:
        """A way on from a step, or no moves if none is found."""
        with suppress(Undecided):
            return self._routes.find(line[step].position, step, effort) or ()
        return ()

    def _comment(self, line: Sequence[Node], *, failed: bool = False) -> Phrase:
        """The teacher's word on the last action. Praise is held back from a try that failed."""
        for node in reversed(line):
            known = self._commented.get(self._routes.shape(node.position))
            if known and not (failed and known in self._praised):
                return read_comment(known.comment)
            if not node.joined:
                break
        return Phrase("")

    def __repr__(self) -> str:
        return f"<Lesson: {self.title}>"


def pick_puzzle(
    number: int | None = None, *, level: str | None = None, seed: int | None = None
) -> Lesson:
    """The puzzle of that number, or a random one, perhaps "easy", "medium" or "hard"."""
    return Lesson.load(puzzles.pick(number, level, seed))


def _sentences(*parts: Phrase) -> Phrase:
    """A teacher's comment may lack its full stop."""
    text = join(filter(None, parts), "\n")
    return reworded(text, lambda words: re.sub(r"(\w)\n", r"\1. ", words).replace("\n", " "))
