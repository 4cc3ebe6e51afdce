"""A lesson, which judges a player's tries, gives hints, and shows the solution."""

from __future__ import annotations

import os
from collections.abc import Collection, Sequence
from pathlib import Path

from ..coach import Verdict
from ..engine import Game, GameError, Node, quote
from ..records import LESSON_TAG
from ..texts import Phrase, check_language, say, translate
from . import puzzles
from .built_in import FIRST_LESSONS, built_in_record, guide_lessons, our_names
from .judges import GoalJudge, LessonHint, PlanJudge, join_sentences
from .lesson_record import LessonRecord

LESSON_GOAL_TAG = "LessonGoal"  # in a try, since a Goal tag would make that a lesson


class Lesson:
    """A record with a goal."""

    def __init__(self, record: Game, name: str = "") -> None:
        self._record = read = LessonRecord(record)
        self._judge = PlanJudge(read) if read.asks_for_plan else GoalJudge(read)
        self.name, self.asks_for_plan = name, read.asks_for_plan
        self.start, self.deal = read.start.position, read.blank_game().deal
        self.title = read.tag("Title") or (Phrase(name) if name else say("lessons.lesson"))
        self.prompt, self.hint_text = read.tag("Prompt"), read.tag("Hint")
        self.marks, self.principle = read.marks, read.principle
        self._conclusion = read.tag("Conclusion")
        self.goal_text = self._judge.text
        self.explain = self._judge.explain if isinstance(self._judge, PlanJudge) else None

    @classmethod
    def load(cls, source: str | os.PathLike[str] | Game) -> Lesson:
        """One of our lessons or puzzles by name, or a teacher's from a file or a Game."""
        if isinstance(source, Game):
            return cls(source)
        if not isinstance(source, str | os.PathLike):
            raise TypeError(f"A lesson is a name, a path or a Game, not {quote(source)}")
        if isinstance(source, str):
            name = guide_lessons().get(source, [source])[0]
            if record := built_in(name):
                return cls(record, name)
        path = Path(source)
        if not path.is_file() and Path(f"{path}.ft").is_file():
            path = Path(f"{path}.ft")
        if isinstance(source, str) and path.stem == source and not path.is_file():
            ours = ", ".join([*FIRST_LESSONS, *guide_lessons()])
            raise GameError(say("lessons.unknown", name=quote(source), known=ours))
        return cls(Game.load(path), path.stem)

    def to_text(self) -> str:
        return self._record.to_text()

    def new_game(self, language: str = "en") -> Game:
        """A game at the start, which names its lesson, and gives nothing of the solution away."""
        game = self._record.blank_game()
        game.tags["Title"] = translate(self.title, check_language(language))
        game.tags.update({LESSON_TAG: self.name, LESSON_GOAL_TAG: self.goal_text})
        return game

    def solution(self, language: str = "en") -> Game:
        """A game at the start, with the solution ahead, and the comments and variations."""
        game = self._record.commented_game(language)
        game.tags["Title"] = translate(self.title, language)
        game.branch(0, self._judge.solution, 0)
        return game

    def try_in(self, game: Game, start: int = 0) -> list[Node]:
        """A game's line from the step where the lesson starts to the cursor."""
        with game.lock:
            line = game.nodes[start : game.step + 1]
        if not line or line[0].position != self.start:
            raise GameError("This game does not start where the lesson starts")
        return line

    def judge(self, line: Sequence[Node], *, patient: bool = False) -> Verdict:
        """How a try stands. A `patient` verdict may take a second or two, and is final."""
        verdict = self._judge.judge(line, patient=patient)
        if verdict.state == "solved":
            text = join_sentences(verdict.text, self._conclusion)
            return verdict._replace(text=text, principle=self.principle or verdict.principle)
        if verdict.state == "failed":
            return verdict._replace(principle=verdict.principle or self.principle)
        return verdict

    def is_solved_by(self, tries: Collection[Sequence[Node]]) -> bool:
        """All the tries get a quick look before any gets a patient one."""
        solves = self._judge.solves
        return any(solves(line, patient=patient) for patient in (False, True) for line in tries)

    def hint(self, line: Sequence[Node]) -> LessonHint | None:
        return self._judge.hint(line)

    def __repr__(self) -> str:
        return f"<Lesson: {self.title}>"


def built_in(name: str) -> Game | None:
    """The record of one of our lessons, positions or puzzles."""
    if name in our_names():
        return built_in_record(name)
    return puzzles.record(name) if name in puzzles.collection() else None
