"""A course as a student works through it."""

from ..engine import Game, is_helped
from ..records import LESSON_TAG, UNTIL_SOLVED, MyGames, Result
from ..texts import Phrase, say
from .course import Course, Coursework
from .lesson import Lesson
from .series import Series, teachers_key
from .work import HINTS_TAG, SOLUTION_SHOWN_TAG, hints_in, work_on


class CourseSeries(Series):
    """Each lesson has one saved game, whose lines are the student's tries.

    What is solved follows from those games alone, as the grades do.
    """

    is_one_task = True
    not_kept = "lessons.course_not_kept"
    page_size = None

    def __init__(self, my_games: MyGames, course: Course, first: str | None = None) -> None:
        lessons, self._resumes = course.lessons, first is None
        self._my_games, self._course = my_games, course
        self._read_tries()
        keys = {name: teachers_key(it) if course.files else name for name, it in lessons.items()}
        super().__init__(my_games, keys, lessons.__getitem__, first, groups=course.groups)

    @property
    def following(self) -> str | None:
        """After the last lesson come those that were passed over."""
        return super().following or self._first_unsolved(self._earlier)

    @property
    def closing(self) -> Phrase:
        if self._later or not (name := self.following):
            return Phrase("")
        return say("lessons.passed_over", title=self.load(name).title)

    def first_game(self, language: str) -> Game:
        """The lesson that was asked for, or else the one that was open, or the first unsolved."""
        if self._resumes and (game := self._my_games.resume(lesson=True)) and self.accepts(game):
            self.follow(game)
            return game
        return self.new_game(language)

    def new_game(self, language: str) -> Game:
        game = self._games.get(self.lesson.name)
        # A move stays the solver's when it is played again, so such a game needs a fresh start.
        if game is None or not self.accepts(game) or is_helped(game.nodes[0].descendants()):
            return self._work.new_try(self.lesson, language)
        return game

    def accepts(self, game: Game) -> bool:
        return self._work.lesson_of(game) is not None

    def follow(self, game: Game) -> None:
        # The game may also have come from My games or from code.
        if lesson := self._work.lesson_of(game):
            self.lesson, self._games[lesson.name] = lesson, game

    def catch_up(self) -> None:
        self._read_tries()
        super().catch_up()

    def note_help(self, game: Game, *, solution: bool = False) -> None:
        """Help is written in the record, for the teacher, until the lesson is solved."""
        if self.lesson.name not in self.completed and not self._is_solved_elsewhere():
            super().note_help(game)
            game.tags.update(
                {SOLUTION_SHOWN_TAG: "yes"} if solution else {HINTS_TAG: str(hints_in(game) + 1)}
            )

    def note(self, lesson: Lesson, result: Result, detail: str = "") -> None:
        """A miss waits for the solve, since practice would show the solution with no record."""
        super().note(lesson, result, detail if lesson.name in self.completed else UNTIL_SOLVED)

    def _read_tries(self) -> None:
        saved = self._my_games.games_of({it.deal for it in self._course.lessons.values()})
        folder = self._my_games.folder
        self._work = Coursework(self._course, saved, folder.path.parent if folder else None)
        tries = self._work.tries
        self._games = {name: it for name in tries for it in tries[name] if LESSON_TAG in it.tags}

    def _is_solved_elsewhere(self) -> bool:
        """Another board on the folder may have solved the open lesson since this one opened."""
        saved = self._my_games.games_of({self.lesson.deal})
        tries = [it for it in saved if self._work.lesson_of(it) is self.lesson]
        return work_on(self.lesson, tries).solved

    def _solved_before(self) -> list[str]:
        tries = self._work.tries
        return [name for name in self.names if work_on(self.load(name), tries[name]).solved]
