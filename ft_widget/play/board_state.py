"""One board, with no widget and no page: all that code or a player can do to it."""

from collections.abc import Callable
from contextlib import suppress

from ..engine import (
    DRAW,
    Game,
    GameError,
    Mark,
    Move,
    Moves,
    Node,
    finish,
    move_run,
    send_safe_cards_home,
    toggle_mark,
)
from ..exercises import Lesson
from ..records import MyGames, variant_warning
from ..strategies import Hint, Strategy
from ..texts import say, translate
from .coaching.advice import AIM, MOVES, Advice
from .coaching.adviser import Adviser
from .coaching.marking import Marking
from .coaching.tutor import Tutor
from .games import Games
from .jobs import AnyJob
from .messages import Messages
from .panels.panels import Panels
from .settings import Settings, is_kept


class BoardState:
    """Code plays the player's game. A hand plays the game that is shown."""

    def __init__(self, game: Game, my_games: MyGames | None = None) -> None:
        self.settings = Settings()
        self.messages = Messages()
        self.games = Games(game, my_games or MyGames(), self._moved, self._game_changed)
        self.adviser = Adviser(self.games, self.messages)
        self.tutor = Tutor(self.games, self.adviser, self.messages)
        self.panels = Panels(self.games, self.adviser, self.messages)
        self.marking: Marking | None = None  # while a lesson, a puzzle or a second try is played
        self.hinted: Lesson | None = None
        self._checked = -1  # the number of the last game whose tags were read
        self._listener: Callable[[], None] | None = None

    @property
    def game(self) -> Game:
        return self.games.current

    @property
    def jobs(self) -> list[AnyJob]:
        coach = self.adviser.job, self.adviser.explaining, self.marking and self.marking.job
        return [job for job in (*self.panels.jobs, *coach, *self.tutor.jobs) if job]

    def listen(self, listener: Callable[[], None] = lambda: None) -> None:
        """Start following the game, and tell `listener` of whatever changes outside a poll."""
        self._listener = listener
        self.games.listen()

    def setting_changed(self, name: str) -> None:
        with self.games.locked():
            if name == "panel" and self.settings.panel == "review":
                self.panels.start_review()
            if not self.settings.tutor:
                self.tutor.stop()
            self.panels.update(self.settings.panel)
            self._remember(name, getattr(self.settings, name))
            self._changed()

    def choose_strategy(self, strategy: Strategy | None) -> None:
        self.adviser.choose(strategy)
        self._remember("strategy", self.adviser.strategy)
        self._changed()

    def play(self, moves: Moves) -> None:
        with self.games.locked() as game:
            left = game.node
            game.play(moves)
            if game.node is not left and self._watch():
                self._changed()

    def move(self, source: str, target: str, count: int = 1) -> None:
        """A player drops the top `count` cards of a pile."""
        table = self.games.shown.position
        move = table.read_move(f"{source}-{target}")
        self._play_by_hand(move_run(table, move.source, move.target, count))

    def draw(self) -> None:
        self._play_by_hand([DRAW])

    def finish(self) -> None:
        if not (moves := finish(self.games.shown.position)):
            raise GameError(say("play.no_finish"))
        self.games.shown.play("+".join(moves))

    def send_safe_cards(self) -> None:
        """The player has just asked for this. In the middle of a line, it is only being read."""
        if self.games.history.step == self.games.history.length:
            game = self.games.shown
            game.play("+".join(send_safe_cards_home(game.position)))

    def play_for_strategy(self, line: str) -> None:
        games = self.games
        steps = games.history.read_steps(games.history.step, line)
        if games.side:
            games.side.play_given(steps)
        else:
            games.my_games.assist(self.game)
            games.history.branch(games.history.step, steps)

    def toggle_mark(self, moves: str, mark: Mark) -> None:
        """On the position that these moves of the player's game lead to. No spots wipe it clean."""
        history = self.game
        node = history.node_at(0, moves)
        history.set_marks(0, toggle_mark(node.marks, mark, node.position) if mark else "", moves)

    def hint(self, strategy: Strategy | None = None) -> Hint | None:
        """Wait for a hint, show it, and give it in the board's language."""
        self.games.attend()
        try:
            found = self._find_hint(strategy)
        finally:
            self._changed()
        language = self.settings.language
        return found and Hint(found.move, found.line, translate(found.reason, language))

    def start_hint(self, *, by_degrees: bool = False) -> None:
        """A player asks for a hint, which comes with a later poll if it takes time."""
        marking, self.tutor.question = self.marking, None
        by_degrees |= bool(
            marking and marking.lesson.asks_for_plan and not marking.lesson.hint_text
        )
        if by_degrees and self.adviser.say_more():
            return
        if by_degrees and self.adviser.advice:
            self.adviser.propose(self.adviser.advice)
        elif marking is None or (self.games.side and marking.verdict.state == "solved"):
            self.adviser.start_hint(AIM if by_degrees else MOVES)
        elif self._nudge(marking, AIM if by_degrees else MOVES) is None:
            self.messages.tell(say("play.solved"))

    def try_again(self) -> None:
        if not (self.marking and self.games.side):
            raise GameError(say("play.stale"))
        self.games.shown.step = self.marking.start

    def replay(self) -> None:
        with self.games.locked() as game:
            self.games.leave_side()
            game.step = 0
            self.games.revisions.ask_for_replay()
            self._changed()

    def poll(self) -> None:
        """Start the jobs that wait, and use the results of those that are done."""
        for job in self.jobs:
            job.poll()

    def close(self) -> None:
        for job in self.jobs:
            job.cancel()
        self.games.close()

    def _find_hint(self, strategy: Strategy | None) -> Hint | None:
        """A lesson has hints of its own."""
        with self.games.locked():
            if strategy is None and self.marking:
                return self._nudge(self.marking, MOVES)
        return self.adviser.hint(self.adviser.strategy if strategy is None else strategy)

    def _nudge(self, marking: Marking, degree: int) -> Hint | None:
        self.hinted = marking.lesson
        if nudge := marking.lesson.hint(marking.line):
            if self.games.side and not self.games.side.lesson:
                self.games.leave_side()
            self.games.shown.step = marking.start + nudge.step
            advice = Advice.of(self.games.shown.position, nudge.line, nudge.reason)
            self.adviser.propose(advice._replace(degree=degree, opening=nudge.opening))
        return nudge

    def _exercise(self) -> tuple[Lesson, Game, int] | None:
        """The lesson that is played, the game that it is played in, and the step of its start."""
        side = self.games.side
        return (side.lesson, side.game, side.start) if side and side.lesson else None

    def _watch(self) -> bool:
        if watches := self.settings.tutor and self.marking is None:
            self.tutor.watch()
        return watches

    def _play_by_hand(self, moves: list[Move]) -> None:
        """One action: a gesture, with the safe cards that it sends home."""
        game = self.games.shown
        if self.settings.auto_home:
            moves = moves + send_safe_cards_home(game.position.after(moves))
        game.play("+".join(moves))
        self._watch()

    def _remember(self, setting: str, value: object) -> None:
        """Not the keywords that a board opens with: they leave the player's own choices alone."""
        if self._listener and is_kept(setting, value):
            self.games.my_games.remember(setting, value)
            self.games.my_games.flush()

    def _moved(self, left: Node) -> None:
        self.messages.clear()
        self.adviser.follow(left)
        self.tutor.follow()
        self.panels.update(self.settings.panel)

    def _game_changed(self) -> None:
        is_new = self._checked != self.games.number
        if is_new and (doubt := variant_warning(self.game.tags, self.game.rules)):
            self.messages.tell(say("play.doubt", doubt=doubt))
        self._checked = self.games.number
        old, self.marking = self.marking, None
        if exercise := self._exercise():
            with suppress(GameError):  # the board shows some other game, or an earlier step
                lesson, game, start = exercise
                line = lesson.try_in(game, start)
                same = old and old.lesson is lesson and old.line == line
                complain = self.messages.complain
                self.marking = old if same else Marking(lesson, line, start, self._marked, complain)
        if old and old is not self.marking:
            old.job.cancel()
        if self.marking and not self.games.revisions.is_answering:
            self.marking.wait()
        self._marked()

    def _marked(self) -> None:
        self._changed()

    def _changed(self) -> None:
        with self.games.locked():
            if self._listener:
                self._listener()
