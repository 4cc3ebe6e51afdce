"""A board with a lesson: it keeps count of what is solved, and has the solution and the next."""

from ..engine import Game, Move
from ..exercises import Lesson
from ..records import MyGames
from .board_state import BoardState
from .coaching.advice import Advice
from .side_game import SideGame


class LessonState(BoardState):
    """`solved` is about the lesson that the board was made for, even after the next has begun."""

    def __init__(self, lesson: Lesson, game: Game, my_games: MyGames | None = None) -> None:
        super().__init__(game, my_games)
        self.lesson = self._first = lesson
        self.solved = False
        self.completed: tuple[str, ...] = ()

    @property
    def shows_solution(self) -> bool:
        return self.games.side is not None and self.games.side.kind == "solution"

    @property
    def has_next(self) -> bool:
        return self.lesson.next is not None

    def show_solution(self) -> None:
        """A plan is shown as a hint is, with its reason. Any other solution is replayed."""
        solution = self.lesson.solution(self.settings.language)
        explain = self.lesson.explain
        self.games.look(SideGame("solution", solution, [], 0), replay=explain is None)
        if explain:
            self.adviser.stop()
            self.adviser.propose(Advice.of(solution.position, solution.moves, None))
            self.adviser.explain(lambda _: explain(), self.messages.complain)

    def try_again(self) -> None:
        if self.games.side and self.games.side.lesson:
            super().try_again()
        else:
            self.games.take(self.lesson.new_game(self.settings.language))

    def next_lesson(self) -> None:
        if self.lesson.next:
            self.lesson = self.lesson.next()
            self.games.take(self.lesson.new_game(self.settings.language))

    def _exercise(self) -> tuple[Lesson, Game, int]:
        return super()._exercise() or (self.lesson, self.game, 0)

    def _play_by_hand(self, moves: list[Move]) -> None:
        if self.shows_solution and not self.games.shown.step:
            self.try_again()  # to rewind the solution and play is a try of one's own
        super()._play_by_hand(moves)

    def _marked(self) -> None:
        marking = self.marking
        if marking and marking.lesson is self.lesson and marking.verdict.state == "solved":
            self.solved |= self.lesson is self._first
            self.completed = tuple(dict.fromkeys((*self.completed, self.lesson.name)))
        super()._marked()
