"""The review panel: a game's costliest decisions, to go back to and try again."""

from ...coach import Findings, Mistake, Note, describe_played, study
from ...engine import GameError, Step
from ...exercises import Lesson, second_try
from ...search import Slices
from ...texts import Phrase, say
from ..coaching.advice import Advice
from ..coaching.adviser import Adviser
from ..games import Games
from ..jobs import AnyJob, Job
from ..looking import demonstrate, go_to
from ..messages import Messages, error_text
from ..side_game import SideGame
from .progress import memory_of


class ReviewPanel:
    """The review of one line. It stays with that line while the player tries others."""

    def __init__(self, games: Games, adviser: Adviser, messages: Messages) -> None:
        self._games, self._adviser, self._messages = games, adviser, messages
        self.game = games.current
        self._copy = self.game.copy()
        self._line = self._copy.nodes
        self.findings: Findings | None = None
        self.problem: object = ""
        self.job = Job(self._study, self._done, self._fail)

    @property
    def covers_line(self) -> bool:
        return self.game.moves == self._copy.moves

    def played(self, note: Note) -> Phrase:
        """The move that a note is about, in words."""
        return describe_played(self._line[note.step].position, note.moves, "you")

    def revisit(self, step: int) -> None:
        """Go to a step of the reviewed line. One with a note invites a new try, on the side."""
        cursor, steps = self._copy.check_step(step), self._steps
        if note := self._note_at(step):
            lesson = second_try(self._line[step].position, Mistake.of(note))
            self._games.look(SideGame("try", self.game, steps, cursor, lesson))
        else:
            go_to(self._games, steps, cursor)

    def answer(self, step: int) -> None:
        self.revisit(step)
        if note := self._note_at(step):
            self._adviser.propose(Advice.of(self._line[step].position, note.line, note.reason))

    def teach(self, step: int, language: str) -> None:
        """Open the lesson on a note's theme."""
        if (note := self._note_at(step)) and note.lesson:
            lesson = Lesson.load(note.lesson)
            self._games.look(SideGame("lesson", lesson.new_game(language), [], 0, lesson))

    def show_hindsight(self) -> None:
        if found := self._finished().hindsight:
            demonstrate(self._games, "hindsight", self._steps[: found.step], found.line)

    def keep(self, language: str) -> None:
        findings = self._finished()
        if not self.covers_line:
            raise GameError(say("review.changed"))
        if findings.hindsight:
            self._games.my_games.assist(self.game)
        findings.annotate(self.game, language)
        self._messages.tell(say("play.review_kept"))

    @property
    def _steps(self) -> list[Step]:
        return [node.step for node in self._line[1:]]

    def _finished(self) -> Findings:
        if self.findings is None:
            raise GameError(say("play.stale"))
        return self.findings

    def _note_at(self, step: int) -> Note | None:
        return next((note for note in self._finished().notes if note.step == step), None)

    def _study(self, _: AnyJob) -> Slices[Findings]:
        findings = yield from study(self._copy)
        if self._copy.moves:
            memory_of(self._games.my_games).keep(findings)
        return findings

    def _done(self, findings: Findings) -> None:
        self.findings = findings

    def _fail(self, error: BaseException) -> None:
        self.problem = error_text(error)
