"""The Review panel: a game's costliest decisions, to go back to and try again."""

from functools import partial
from typing import TypedDict

from ...coach import Draft, Findings, Mistake, Note, describe_played, name_theme, review_in_slices
from ...engine import Game, GameError
from ...exercises import Lesson, second_try
from ...search import Slices
from ...texts import say
from ..commands import Needs, command, stale
from ..games import steps_of
from ..hints import Advice
from ..jobs import AnyJob
from ..side_games import Kind, SideGame
from .my_games import review_cache
from .panel import Panel


class NoteData(TypedDict):
    step: int
    played: str
    loss: int
    proved: bool
    theme: str


class ReviewData(TypedDict):
    """The curve and the notes grow while the review is under way, and the rest comes at its end."""

    progress: float | None  # None once it has ended
    problem: str
    outdated: bool  # the player has since played on, or tried another line
    moves: int
    curve: list[int]  # the odds at each step, in percent
    notes: list[NoteData]
    accuracy: int | None
    summary: list[str]
    hindsight: int | None


class ReviewPanel(Panel):
    """The review of one line. It stays with that line while the player tries others."""

    _game: Game | None = None  # the player's game that is reviewed
    _moves: tuple[str, ...] = ()  # as they were when the review began

    def opened(self) -> None:
        self.start()

    def update(self, *, is_open: bool) -> None:
        if self._game is not self.games.current:
            self._game = None
            self.stop_job()

    def data(self) -> ReviewData | None:
        if self.job is None:
            return None
        found: Draft | Findings = self.job.found  # read once, since the job may replace it
        done = found if isinstance(found, Findings) else None
        return ReviewData(
            progress=None if done or self.problem else self.job.share_done,
            problem=self.words(self.problem),
            outdated=self._is_outdated,
            moves=len(self._moves),
            curve=[round(100 * chance) for _, chance in found.curve],
            notes=[self._note_data(note) for note in found.notes],
            accuracy=round(done.accuracy) if done and self._moves else None,
            summary=list(map(self.words, [done.verdict(), *done.summary()])) if done else [],
            hindsight=done.hindsight.step if done and done.hindsight else None,
        )

    @command("review", Needs.NOTHING)
    def start(self) -> None:
        """Review the current line, unless that is done or under way."""
        if self.job is None or self.problem or self._is_outdated:
            self._game, self._moves = self.games.current, self.games.current.moves
            game = self._game.copy()
            self.start_job(partial(self._study, game), Draft(game, (), []))

    @command("stop review", Needs.NOTHING)
    def stop(self) -> None:
        """What has been found so far stays."""
        if self.job and self.job.active:
            self.job.cancel()
            self.problem = say("review.stopped")

    @command("revisit", Needs.NOTHING)
    def revisit(self, step: int) -> None:
        """Show a step of the reviewed line in a side game. A mistake can be tried again there."""
        reviewed = self._so_far.game
        position, steps = reviewed.node_at(step).position, steps_of(reviewed.nodes)
        lesson = second_try(position, Mistake.of(note)) if (note := self._note_at(step)) else None
        kind: Kind = "try" if lesson else "review"
        self.games.show_side(SideGame(kind, self.games.current, steps, step, lesson))

    @command("answer", Needs.NOTHING)
    def show_answer(self, step: int) -> None:
        self.revisit(step)
        if note := self._note_at(step):
            self.adviser.propose(Advice.of(self.games.shown.position, note.line, note.reason))

    @command("teach", Needs.NOTHING)
    def open_lesson(self, step: int) -> None:
        """Open the lesson on a mistake's theme, in a side game."""
        if (note := self._note_at(step)) and note.lesson:
            lesson = Lesson.load(note.lesson)
            self.games.show_side(SideGame.of_lesson(lesson, self.settings.language))

    @command("hindsight", Needs.NOTHING)
    def show_hindsight(self) -> None:
        if found := self._findings.hindsight:
            before = steps_of(self._findings.game.nodes[: found.step + 1])
            self.games.demonstrate("hindsight", before, found.line)

    @command("keep review", Needs.NOTHING)
    def keep(self) -> None:
        """Write the review into the player's record."""
        findings, game = self._findings, self.games.current
        if self._is_outdated:
            raise GameError(say("review.changed"))
        findings.annotate(game, self.settings.language)
        self.messages.tell(say("play.review_kept"))

    @property
    def _so_far(self) -> Draft | Findings:
        if self.job is None:
            raise stale()
        found: Draft | Findings = self.job.found
        return found

    @property
    def _findings(self) -> Findings:
        if not isinstance(found := self._so_far, Findings):
            raise stale()
        return found

    @property
    def _is_outdated(self) -> bool:
        return self.games.current.moves != self._moves

    def _note_at(self, step: int) -> Note | None:
        return next((note for note in self._so_far.notes if note.step == step), None)

    def _note_data(self, note: Note) -> NoteData:
        return NoteData(
            step=note.step,
            played=self.words(describe_played(note.position.view(), note.moves, "you")),
            loss=round(100 * note.loss),
            proved=note.proved,
            theme=self.words(name_theme(note.theme)) if note.theme else "",
        )

    def _study(self, game: Game, job: AnyJob) -> Slices[None]:
        findings = yield from review_in_slices(game, show=partial(setattr, job, "found"))
        if game.moves:
            review_cache(self.games.my_games).keep(findings)
        job.found = findings
