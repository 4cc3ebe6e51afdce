"""A board with a lesson: it judges each try, and has the lesson's hints and its solution."""

from ..engine import Game, GameError, Move
from ..exercises import Lesson, Verdict
from ..records import MyGames
from ..strategies import Hint, Strategy
from ..texts import say
from .board_state import BoardState
from .hint_adviser import Advice
from .side_game import SideGame


class LessonState(BoardState):
    """`solved` is about the lesson that the board was made for, even after the next has begun."""

    def __init__(self, lesson: Lesson, game: Game, my_games: MyGames | None = None) -> None:
        super().__init__(game, my_games)
        self._first, self.solved = lesson, False
        self._begin(lesson)

    @property
    def shows_solution(self) -> bool:
        return self.games.side is not None and self.games.side.kind == "solution"

    def start_hint(self) -> None:
        if self.verdict is None:
            super().start_hint()
        elif self.hint() is None:
            self.messages.tell(say("play.solved"))

    def show_solution(self) -> None:
        solution = self.lesson.solution(self.settings.language)
        self.games.look(SideGame("solution", solution, [], 0), replay=True)

    def try_again(self) -> None:
        self.games.take(self.lesson.new_game(self.settings.language))

    def next_lesson(self) -> None:
        if self.lesson.next:
            self._begin(Lesson.load(self.lesson.next))
            self.try_again()

    def _begin(self, lesson: Lesson) -> None:
        self.lesson = lesson
        self.hinted = False
        self.verdict: Verdict | None = None  # None while the board shows some other game

    def _play_by_hand(self, moves: list[Move]) -> None:
        if self.shows_solution and not self.games.shown.step:
            self.try_again()  # to rewind the solution and play is a try of one's own
        super()._play_by_hand(moves)

    def _find_hint(self, strategy: Strategy | None) -> Hint | None:
        if strategy is not None or self.verdict is None:
            return super()._find_hint(strategy)
        with self.games.locked() as game:
            self.games.leave_side()
            self.hinted = True
            if nudge := self.lesson.hint(game):
                game.step = nudge.step
                self.adviser.propose(Advice(nudge.line, nudge.reason))
        return nudge

    def _game_changed(self) -> None:
        try:
            self.verdict = self.lesson.judge(self.game)
        except GameError:
            self.verdict = None
        reached = self.verdict is not None and self.verdict.state == "solved"
        self.solved |= reached and self.lesson is self._first
        super()._game_changed()
