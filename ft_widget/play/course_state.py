"""A board with a list of lessons. Each has one game, whose lines are the student's tries."""

from ..engine import Game
from ..exercises import HINTS, LESSON, SHOWN, Course, Lesson, hints_in, work_on
from ..records import MyGames
from ..strategies import Hint, Strategy
from .lesson_state import LessonState


class CourseState(LessonState):
    def __init__(
        self, syllabus: Course, my_games: MyGames, language: str, lesson: Lesson | None
    ) -> None:
        self.syllabus, lessons = syllabus, syllabus.lessons
        saved = syllabus.by_lesson(my_games.games_of({it.deal for it in lessons.values()}))
        self._saved = {name: games[-1] for name, games in saved.items() if games}
        solved = tuple(name for name, it in lessons.items() if work_on(it, saved[name]).solved)
        game = self._game_of(lesson, language) if lesson else my_games.resume()
        if not (game and (lesson := syllabus.lesson_of(game))):
            lesson = lessons[min(lessons, key=lambda name: name in solved)]
            game = self._game_of(lesson, language)
        super().__init__(lesson, game, my_games)
        self.completed = solved

    def open_lesson(self, name: str) -> None:
        self.games.take(self._game_of(self.syllabus.named(name), self.settings.language))

    @property
    def has_next(self) -> bool:
        return bool(self._coming())

    def next_lesson(self) -> None:
        if coming := self._coming():
            self.open_lesson(coming[0])

    def try_again(self) -> None:
        if self.games.side and self.games.side.lesson:
            super().try_again()
        else:
            self.open_lesson(self.lesson.name)
            self.game.step = 0

    def hint(self, strategy: Strategy | None = None) -> Hint | None:
        self._note(HINTS, str(hints_in(self.game) + 1))
        return super().hint(strategy)

    def start_hint(self, *, by_degrees: bool = False) -> None:
        self._note(HINTS, str(hints_in(self.game) + 1))
        super().start_hint(by_degrees=by_degrees)

    def show_solution(self) -> None:
        self._note(SHOWN, "yes")
        super().show_solution()

    def _coming(self) -> list[str]:
        """After the last lesson come those that were passed over."""
        at = (names := list(self.syllabus.lessons)).index(self.lesson.name)
        return names[at + 1 :] or [name for name in names[:at] if name not in self.completed]

    def _note(self, tag: str, value: str) -> None:
        """Help counts until the lesson is solved."""
        if self.marking and self.lesson.name not in self.completed:
            self.game.tags[tag] = value

    def _game_of(self, lesson: Lesson, language: str) -> Game:
        if (game := self._saved.get(lesson.name)) is None:
            game = lesson.new_game(language)
            game.tags[LESSON] = lesson.name
        return game

    def _game_changed(self) -> None:
        # The lesson follows the game, which may also have come from My games or from code.
        if lesson := self.syllabus.lesson_of(self.game):
            self.lesson, self._saved[lesson.name] = lesson, self.game
        super()._game_changed()
