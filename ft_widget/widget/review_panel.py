"""The review panel: a chart of the game, and its costliest decisions to try again."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ..engine.errors import GameError
from ..engine.history import Step
from ..strategies.words import describe as in_words
from ..texts import say, translate
from . import wire
from .dealer import Dealer, Plan, describe
from .jobs import AnyJob, Job

if TYPE_CHECKING:
    from ..analysis.review.findings import Note, Review


class ReviewPanel:
    """The review of one line. It stays with that line while the player tries others."""

    def __init__(self, dealer: Dealer) -> None:
        self._dealer, self._game = dealer, dealer.game
        self._copy = dealer.game.copy()
        self._line = self._copy._history.line
        self._review: Review | None = None
        self._problem: object = ""
        self.job = Job(self._study, self._done, self._fail)

    @property
    def is_current(self) -> bool:
        return self._game is self._dealer.game

    @property
    def covers_line(self) -> bool:
        return self.is_current and self._game._history.moves == self._copy._history.moves

    def data(self, language: str) -> wire.Json:
        review = self._review
        if review is None:
            return {"problem": translate(self._problem, language), "progress": self.job.progress}
        return {
            "curve": [[step, round(100 * chance)] for step, chance in review.curve],
            "summary": [translate(sentence, language) for sentence in review._summary],
            "notes": [self._note(note, language) for note in review.notes],
            "hindsight": review.hindsight and review.hindsight.step,
            "outdated": not self.covers_line,
        }

    def revisit(self, step: int) -> None:
        """Go to a step of the reviewed line, and invite a new try if it has a note."""
        steps = [Step(node.move, node.position, node.joined) for node in self._line[1:]]
        self._game._branch(0, steps, self._copy._check_step(step))
        if self._note_at(step):
            self._dealer.tell(say("dealer.try_again"))

    def answer(self, step: int) -> None:
        self.revisit(step)
        if note := self._note_at(step):
            self._dealer.propose(Plan(tuple(note.line), note.reason))

    def show_hindsight(self) -> None:
        if found := self._finished().hindsight:
            self.revisit(found.step)
            self._dealer.go(found.step, found.line, cursor=found.step)
            self._dealer.replay()

    def keep(self, language: str) -> None:
        self.revisit(min(self._game.step, len(self._line) - 1))
        self._finished()._annotate(self._game, language)
        self._dealer.tell(say("dealer.review_kept"))

    def _finished(self) -> Review:
        if self._review is None:
            raise GameError(say("dealer.stale"))
        return self._review

    def _note_at(self, step: int) -> Note | None:
        return next((note for note in self._finished().notes if note.step == step), None)

    def _note(self, note: Note, language: str) -> wire.Json:
        played = in_words(self._line[note.step].position.view(), (note.played,))
        return {
            "step": note.step,
            "played": translate(played, language),
            "loss": round(100 * note.loss),
            "proved": note.proved,
        }

    def _study(self, job: AnyJob) -> Review:
        from ..analysis.review import study

        job.await_search()
        return study(self._copy, lambda done, total: job.report(done / total))

    def _done(self, review: Review) -> None:
        self._review = review

    def _fail(self, error: BaseException) -> None:
        self._problem = describe(error)
