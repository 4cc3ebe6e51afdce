"""The Review panel: a game's choices, to go back to and try again, and what to do differently."""

from functools import partial
from typing import Literal, TypedDict

from ...coach import (
    Choice,
    Draft,
    Findings,
    Mistake,
    MyReviews,
    Note,
    Takeaway,
    curve_with_drops,
    describe_choice,
    name_principle,
    name_theme,
    principle,
    review_in_slices,
)
from ...engine import Game, GameError
from ...exercises import SecondTry, lesson_series
from ...search import Slices
from ...strategies import guide_page
from ...texts import join, number, say
from ..commands import Needs, command, stale
from ..games import steps_of
from ..hints import Advice
from ..jobs import AnyJob
from ..side_games import Kind, SideGame
from .panel import Panel


class ReviewRow(TypedDict):
    """A choice, or a thing to do differently."""

    step: int
    kind: Literal["good", "doubtful", "mistake", "takeaway"]
    figure: str
    unit: str
    title: str
    text: str
    principle: str | None  # its page of the guide
    has_lesson: bool


class ReviewData(TypedDict):
    """The curve and the choices grow while the review goes on, and the rest comes at its end."""

    progress: float | None  # None once it has ended
    problem: str
    outdated: bool  # the player has since played on, or tried another line
    moves: int
    curve: list[tuple[int, int]]  # steps and their odds in percent, twice for a mistake
    faults: list[ReviewRow]  # mistakes and doubtful choices
    good: list[ReviewRow]
    good_title: str
    accuracy: int | None
    scale: str
    summary: list[str]
    conclusion: str
    takeaways: list[ReviewRow]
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
        ending = done.conclusion if done else None
        accuracy, scale = done.accuracy() if done else (None, "")
        rows = [self._choice_row(it) for it in found.choices]
        good = [it for it in rows if it["kind"] == "good"]
        return ReviewData(
            progress=None if done or self.problem else self.job.share_done,
            problem=self.words(self.problem),
            outdated=self._is_outdated,
            moves=len(self._moves),
            curve=[(step, round(100 * chance)) for step, chance in curve_with_drops(found)],
            faults=[it for it in rows if it["kind"] != "good"],
            good=good,
            good_title=self.words(say("choices.good_ones", count=len(good))),
            accuracy=accuracy if self._moves else None,
            scale=self.words(scale),
            summary=list(map(self.words, [done.verdict(), *done.summary()])) if done else [],
            conclusion=self.words(ending.opening) if ending else "",
            takeaways=[self._takeaway_row(it) for it in ending.takeaways] if ending else [],
            hindsight=done.hindsight.step if done and done.hindsight else None,
        )

    @command("review", Needs.NOTHING)
    def start(self) -> None:
        """Review the current line, unless that is done or under way."""
        if self.job is None or self.problem or self._is_outdated:
            self._game, self._moves = self.games.current, self.games.current.moves
            game = self._game.copy()
            self.start_job(partial(self._study, game), Draft(game, (), [], []))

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
        again = SecondTry(position, Mistake.of(note)) if (note := self._note_at(step)) else None
        kind: Kind = "try" if again else "review"
        self.games.show_side(SideGame(kind, self.games.current, steps, step, again))

    @command("answer", Needs.NOTHING)
    def show_answer(self, step: int) -> None:
        self.revisit(step)
        if choice := next((it for it in self._so_far.choices if it.step == step), None):
            self.adviser.propose(Advice.of(choice.position, choice.best, choice.reason))

    @command("teach", Needs.NOTHING)
    def open_lesson(self, step: int) -> None:
        """Open the lesson on a mistake's principle, or else on its theme, in a side game."""
        if (note := self._note_at(step)) and (name := _lesson_on(note)):
            self.games.set_beside(lesson_series(self.games.my_games, name), self.settings.language)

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

    def _choice_row(self, choice: Choice) -> ReviewRow:
        note = self._note_at(choice.step)
        title = [say("choices.at_move", move=choice.step + 1)]
        is_good = choice.verdict == "good"
        if choice.principle and not is_good:
            title.append(name_principle(choice.principle))
        elif note and note.theme:
            title.append(name_theme(note.theme))
        unit = "doubtful" if not note else "proved" if note.proved else "unit"
        return ReviewRow(
            step=choice.step,
            kind=choice.verdict,
            figure="✓" if is_good else self.words(number(-100 * choice.loss)),
            unit="" if is_good else self.words(say(f"choices.{unit}")),
            title=self.words(join(title, ": ")),
            text=self.words(describe_choice(choice.position, choice.played)),
            principle=guide_page(choice.reason),
            has_lesson=bool(note and _lesson_on(note)),
        )

    def _takeaway_row(self, takeaway: Takeaway) -> ReviewRow:
        # Without a principle the advice is the answer, which waits for a click.
        advice = [takeaway.advice] if takeaway.principle else []
        return ReviewRow(
            step=takeaway.steps[0],
            kind="takeaway",
            figure="",
            unit="",
            title=self.words(takeaway.title),
            text=self.words(join([*advice, takeaway.evidence])),
            principle=takeaway.principle,
            has_lesson=False,
        )

    def _study(self, game: Game, job: AnyJob) -> Slices[None]:
        findings = yield from review_in_slices(game, show=partial(setattr, job, "found"))
        if game.moves:
            MyReviews(self.games.my_games, latest=1).keep(findings)
        job.found = findings


def _lesson_on(note: Note) -> str | None:
    return principle(note.principle).lesson if note.principle else note.lesson
