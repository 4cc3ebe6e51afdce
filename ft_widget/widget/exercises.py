"""Lessons and puzzles: boards that state a goal and answer each try."""

from __future__ import annotations

import os
from typing import Any

from ..analysis.lessons import Lesson, Verdict, pick_puzzle
from ..engine.errors import GameError
from ..engine.game import Game
from ..engine.notation import Moves
from ..strategies.hints import Hint, Strategy
from ..texts import check_language, say, translate
from . import wire
from .board import Board
from .dealer import Plan
from .live import Live


def lesson(name_or_path: str | os.PathLike[str] | Game, **traits: Any) -> LessonBoard:
    """A board with one of `lessons()`, or a teacher's own. Keywords set the board's traits."""
    return LessonBoard(Lesson.load(name_or_path), **traits)


def puzzle(
    number: int | None = None, *, level: str | None = None, seed: int | None = None, **traits: Any
) -> LessonBoard:
    """A board with an endgame to win: by its number, or else a random one, of any `level`."""
    return LessonBoard(pick_puzzle(number, level=level, seed=seed), **traits)


class LessonBoard(Board):
    """`solved` turns true when a try reaches the goal of the lesson that the board was made for."""

    solved: Live[bool] = Live(lambda self: self._solved)
    _solution: Game | None  # watching it does not count as a try

    def __init__(self, lesson: Lesson, **traits: Any) -> None:
        self._first, self._solved = lesson, False
        self._begin(lesson)
        super().__init__(lesson.new_game(check_language(traits.get("language", "en"))), **traits)

    def hint(self, strategy: Strategy | None = None) -> Hint | None:
        """The lesson's own hint, or a strategy's. After a wrong try, it steps back first."""
        if strategy is not None or self._verdict is None:
            return super().hint(strategy)
        with self._dealer.locked() as game:
            nudge = self._lesson.hint(game)
            self._hinted = True
            if nudge:
                game.step = nudge.step
                self._dealer.propose(Plan(nudge.line, nudge.reason))
            self._redraw()
        return nudge and Hint(nudge.move, reason=translate(nudge.reason, self.language))

    def play(self, moves: Moves) -> None:
        self._take_over()
        super().play(moves)

    def _take_over(self) -> None:
        """To rewind the solution and play from the start is a try of one's own."""
        if not self.step:
            self._solution = None

    def _begin(self, lesson: Lesson) -> None:
        self._lesson = lesson
        self._hinted = False
        self._verdict: Verdict | None = None  # None while the board shows some other game
        self._solution = None

    def _changed(self) -> None:
        with self._dealer.locked() as game:
            try:
                self._verdict = self._lesson.judge(game)
            except GameError:
                self._verdict = None
            reached = self._verdict is not None and self._verdict.state == "solved"
            self._solved |= reached and game is not self._solution and self._lesson is self._first
            super()._changed()

    def _order(self) -> list[str]:
        return [*super()._order(), "solved"]

    def _state(self) -> wire.Json:
        state, lesson = super()._state(), self._lesson
        if self._verdict:
            texts = {
                "title": lesson.title,
                "prompt": lesson.prompt,
                "goal": lesson.goal_text,
                "text": self._verdict.text,
            }
            state["_frame"]["lesson"] = {
                **{name: translate(text, self.language) for name, text in texts.items()},
                "state": "shown" if self.game is self._solution else self._verdict.state,
                "hinted": self._hinted,
                "hasNext": lesson.next is not None,
            }
        return state

    def _carry_out(self, intent: wire.Json, revision: int) -> None:
        if intent.get("do") in ("move", "draw"):
            self._take_over()
        match intent.get("do"):
            case "hint" if self._verdict:
                if self.hint() is None:
                    self._dealer.tell(say("dealer.solved"))
            case "solution":
                self._solution = self._lesson.solution(self.language)
                self.game = self._solution
                self._dealer.replay()
            case "again":
                self.game = self._lesson.new_game(self.language)
            case "next" if self._lesson.next and self._dealer.ledger.is_same_game(revision):
                self._begin(Lesson.load(self._lesson.next))
                self.game = self._lesson.new_game(self.language)
            case _:
                super()._carry_out(intent, revision)
