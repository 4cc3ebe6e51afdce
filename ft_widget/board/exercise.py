"""Lessons on a board: the exercise that a board may have, and the marking of tries."""

from collections.abc import Callable
from contextlib import suppress

from ..coach import Verdict
from ..engine import Game, GameError, Node, is_helped, quote
from ..exercises import (
    HINTS_TAG,
    SOLUTION_SHOWN_TAG,
    Course,
    Coursework,
    Lesson,
    guide_lessons,
    hints_in,
    lessons,
    work_on,
)
from ..records import LESSON_TAG, MyGames
from ..strategies import Hint
from ..texts import say
from .commands import Needs, command, stale
from .games import Games
from .hints import MOVES, Advice, Adviser
from .jobs import Job
from .locking import after_unlock, locked
from .messages import Messages
from .settings import Settings
from .side_games import SideGame


class Exercise:
    """A lesson, a puzzle or a drill, which may lead on to another. Each try is a new game."""

    def __init__(self, lesson: Lesson, group: str | None = None) -> None:
        """With `group`, it is solved only when all the positions of that lesson are."""
        self.lesson, self._asked_for = lesson, group or lesson.name
        self.groups = guide_lessons()
        self.completed: tuple[str, ...] = ()  # the names of the lessons and groups that are solved
        self.listed: dict[str, Lesson] = {}  # in the Lessons panel; only a course has any

    @property
    def solved(self) -> bool:
        """Is the first lesson solved? That stays the question after the next has begun."""
        return self._asked_for in self.completed

    @property
    def next_lesson(self) -> Callable[[], Lesson] | None:
        return self.lesson.next

    def complete(self, name: str) -> None:
        names = (*self.completed, name)
        groups = (name for name, positions in self.groups.items() if set(positions) <= set(names))
        self.completed = tuple(dict.fromkeys((*names, *groups)))

    def first_game(self, my_games: MyGames, language: str) -> Game:
        return self.game_for(self.lesson, language)

    def game_for(self, lesson: Lesson, language: str) -> Game:
        """The game in which to try a lesson."""
        return lesson.new_game(language)

    def accepts(self, game: Game) -> bool:
        """May a game that starts where the lesson does count as a try at it?"""
        return True

    def follow(self, game: Game) -> None:
        """The player's game has changed, or has been replaced."""

    def note_help(self, game: Game, *, solution: bool = False) -> None:
        """The player has asked for a hint, or for the solution."""


class CourseExercise(Exercise):
    """A list of lessons. Each has one saved game, whose lines are the student's tries."""

    def __init__(self, course: Course, first: str | None = None) -> None:
        self.course, self._resumes = course, first is None
        super().__init__(course.named(next(iter(course.lessons)) if first is None else first))
        self.listed, self.groups = course.lessons, course.groups
        self._work = Coursework(course, [])
        self._games: dict[str, Game] = {}

    @property
    def solved(self) -> bool:
        return set(self.completed) >= set(self.listed)

    @property
    def next_lesson(self) -> Callable[[], Lesson] | None:
        """After the last lesson come those that were passed over."""
        at = (names := list(self.listed)).index(self.lesson.name)
        coming = names[at + 1 :] or [name for name in names[:at] if name not in self.completed]
        return (lambda: self.listed[coming[0]]) if coming else None

    def first_game(self, my_games: MyGames, language: str) -> Game:
        """The lesson that was asked for, or else the one that was open, or the first unsolved."""
        listed = self.listed
        saved = my_games.games_of({it.deal for it in listed.values()})
        home = my_games.folder.path.parent if my_games.folder else None
        self._work = Coursework(self.course, saved, home)
        tries = self._work.tries
        self._games = {name: it for name in tries for it in tries[name] if LESSON_TAG in it.tags}
        for name, lesson in listed.items():
            if work_on(lesson, tries[name]).solved:
                self.complete(name)
        if self._resumes:
            if (game := my_games.resume(lesson=True)) and self._work.lesson_of(game):
                self.follow(game)
                return game
            self.lesson = listed[min(listed, key=lambda name: name in self.completed)]
        return self.game_for(self.lesson, language)

    def game_for(self, lesson: Lesson, language: str) -> Game:
        game = self._games.get(lesson.name)
        # A move stays the solver's when it is played again, so such a game needs a fresh start.
        if game is None or not self.accepts(game) or is_helped(game.nodes[0].descendants()):
            return self._work.new_try(lesson, language)
        return game

    def accepts(self, game: Game) -> bool:
        return self._work.lesson_of(game) is not None

    def follow(self, game: Game) -> None:
        # The game may also have come from My games or from code.
        if lesson := self._work.lesson_of(game):
            self.lesson, self._games[lesson.name] = lesson, game

    def note_help(self, game: Game, *, solution: bool = False) -> None:
        """Help is written in the record, for the teacher, until the lesson is solved."""
        if self.lesson.name not in self.completed:
            game.tags.update(
                {SOLUTION_SHOWN_TAG: "yes"} if solution else {HINTS_TAG: str(hints_in(game) + 1)}
            )


class Attempt:
    """A try at a lesson. It gets a quick verdict at once, and a thorough one from its job."""

    def __init__(
        self,
        lesson: Lesson,
        line: list[Node],
        start: int,
        judged: Callable[["Attempt", Verdict], None],
        failed: Callable[[BaseException], None],
    ) -> None:
        self.lesson, self.line = lesson, line
        self.start = start  # the step at which `line` begins
        self.verdict = lesson.judge(line)
        self.job = Job(lambda _: self.judge_fully(), lambda it: judged(self, it), failed)
        if self.verdict.final:
            self.job.cancel()

    def judge_fully(self) -> Verdict:
        return self.lesson.judge(self.line, patient=True)


class Marking:
    """Judges the lesson on the table: the board's own `exercise`, or one in a side game."""

    def __init__(
        self,
        games: Games,
        adviser: Adviser,
        messages: Messages,
        settings: Settings,
        exercise: Exercise | None,
        changed: Callable[[], None],
    ) -> None:
        self._games, self._adviser, self._messages = games, adviser, messages
        self._settings, self._exercise, self._changed = settings, exercise, changed
        self.attempt: Attempt | None = None
        self.hinted: Lesson | None = None  # the last lesson in which a hint was asked for
        self._solved_beside: set[str] = set()  # in side games, so not in `completed`

    @property
    def shows_solution(self) -> bool:
        return self._games.side is not None and self._games.side.kind == "solution"

    @property
    def _side_try(self) -> SideGame | None:
        """The side game in which a lesson is being tried, even while its solution is shown."""
        side = self._games.side and (self._games.side.over or self._games.side)
        return side if side and side.lesson else None

    @property
    def _side_lesson(self) -> Lesson | None:
        return self._side_try.lesson if self._side_try else None

    @property
    def next_lesson(self) -> Callable[[], Lesson] | None:
        """What follows the lesson that is being tried. Nothing follows a second try."""
        if self._side_lesson:
            return self._side_lesson.next
        return self._exercise.next_lesson if self._exercise else None

    @property
    def has_solution(self) -> bool:
        """A second try has none."""
        return self._side_try is None or self._side_try.kind == "lesson"

    @property
    def passed_over(self) -> Lesson | None:
        """The unsolved lesson that Next goes back to, from the last one of a course."""
        it = self._exercise
        if it and not self._side_try and [*it.listed][-1:] == [it.lesson.name] and it.next_lesson:
            return it.next_lesson()
        return None

    def update(self) -> None:
        """The game has changed, so judge the line that it has now."""
        if self._exercise:
            self._exercise.follow(self._games.current)
        old, self.attempt = self.attempt, self._find_attempt()
        if old and old is not self.attempt:
            old.job.cancel()
        if self.attempt:
            self._judged(self.attempt, self.attempt.verdict)
            if not self._games.revisions.is_from_page:
                after_unlock(self._wait_for_verdict)

    def note_help(self, *, solution: bool = False) -> None:
        is_other_lesson = self._side_try and self._side_try.kind == "lesson"
        if self._exercise and self.attempt and not is_other_lesson:
            self._exercise.note_help(self._games.current, solution=solution)

    def note_hint(self) -> None:
        """Where a lesson asks for the best plan, a whole hint is its solution."""
        advice, attempt = self._adviser.advice, self.attempt
        if advice and advice.detail == MOVES and attempt and attempt.lesson.asks_for_plan:
            self.note_help(solution=True)

    def show_hint(self, attempt: Attempt, detail: int = MOVES) -> Hint | None:
        """Show the lesson's own hint, after stepping back from a wrong try. None once solved."""
        games, self.hinted = self._games, attempt.lesson
        if hint := attempt.lesson.hint(attempt.line):
            self._return_to_try()
            games.shown.step = attempt.start + hint.step
            advice = Advice(hint.progress, hint.reason, detail=detail, opening=hint.opening)
            self._adviser.propose(advice)
            self.note_hint()
        return hint

    @command("again", Needs.NOTHING)
    def try_again(self) -> None:
        self._adviser.stop()  # or a hint would come back with its position
        if side := self._side_try:
            self._return_to_try()
            side.game.step = side.start
        else:
            self._open(self._own_exercise().lesson)
            self._games.current.step = 0

    @command("solution", Needs.NOTHING)
    def show_solution(self) -> None:
        """A best plan is shown as a hint is, with its reason. Any other solution is replayed."""
        if not self.has_solution:
            raise stale()
        lesson = self._side_lesson or self._own_exercise().lesson
        self.note_help(solution=True)
        solution, explain = lesson.solution(self._settings.language), lesson.explain
        side = SideGame("solution", solution, [], 0, over=self._side_try)
        self._games.show_side(side, replay=explain is None)
        if explain:
            self._adviser.stop()
            self._adviser.propose(advice := Advice.of(solution.position, solution.moves, None))
            self._adviser.think_on(lambda: advice._replace(reason=explain()))

    @command("next", Needs.SAME_GAME, quiet=True)  # so that a double click skips no lesson
    def open_next(self) -> None:
        if following := self.next_lesson:
            open_lesson = self._open_beside if self._side_lesson else self._open
            open_lesson(following())

    @command("study", Needs.NOTHING)
    def study(self, text: str) -> None:
        """Open one of our lessons beside the player's game, unless this is the guide's course.

        It goes on at its first position that is not yet solved.
        """
        if text not in lessons():
            raise GameError(f"We have no lesson {quote(text)}")
        solved = self._solved_beside.union(self._exercise.completed if self._exercise else ())
        name = min(guide_lessons().get(text, [text]), key=lambda it: it in solved)
        if isinstance(self._exercise, CourseExercise) and text in self._exercise.groups:
            self.open_lesson(name)
        else:
            self._open_beside(Lesson.load(name))

    @command("lesson", Needs.NOTHING)
    def open_lesson(self, text: str) -> None:
        if not isinstance(self._exercise, CourseExercise):
            raise GameError("Only a board from ft.course() can open a lesson by its name")
        self._open(self._exercise.course.named(text))

    def _own_exercise(self) -> Exercise:
        if self._exercise is None:
            raise stale()
        return self._exercise

    def _open(self, lesson: Lesson) -> None:
        exercise = self._own_exercise()
        exercise.lesson = lesson
        self._games.replace_game(exercise.game_for(lesson, self._settings.language))

    def _open_beside(self, lesson: Lesson) -> None:
        self._games.show_side(SideGame.of_lesson(lesson, self._settings.language))

    def _return_to_try(self) -> None:
        if (side := self._side_try) is None:
            self._games.leave_side()
        elif side is not self._games.side:
            self._games.show_side(side)

    def _find_attempt(self) -> Attempt | None:
        side, old = self._side_try, self.attempt
        if side and side.lesson:
            lesson, game, start = side.lesson, side.game, side.start
        elif self._exercise and self._exercise.accepts(self._games.current):
            lesson, game, start = self._exercise.lesson, self._games.current, 0
        else:
            return None
        with suppress(GameError):  # the board shows some other game, or an earlier step
            line = lesson.try_in(game, start)
            if old and old.lesson is lesson and old.line == line:
                return old
            return Attempt(lesson, line, start, self._judged, self._messages.complain)
        return None

    def _wait_for_verdict(self) -> None:
        """Code reads `solved` on its next line, and a plan may take a search to be accepted."""
        it = self.attempt
        if it and it.job.active and it.lesson.asks_for_plan and it.verdict.state == "trying":
            it.job.cancel()
            self._judged(it, it.judge_fully())

    @locked
    def _judged(self, attempt: Attempt, verdict: Verdict) -> None:
        attempt.verdict, exercise = verdict, self._exercise
        if exercise and attempt.lesson is exercise.lesson and verdict.state == "solved":
            if is_helped(attempt.line):
                attempt.verdict = Verdict("failed", say("lessons.helped"))
            else:
                exercise.complete(attempt.lesson.name)
        elif verdict.state == "solved":
            self._solved_beside.add(attempt.lesson.name)
        self._changed()
