"""One board, with no widget and no page: all that code or a player can do to it."""

from collections.abc import Callable

from ..engine import (
    DRAW,
    Game,
    GameError,
    Move,
    Moves,
    Node,
    finish,
    move_run,
    read_move,
    send_safe_cards_home,
    table_of,
)
from ..records import MyGames
from ..strategies import Hint, Strategy
from ..texts import say, translate
from .games import Games
from .hint_adviser import Adviser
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
        self.panels = Panels(self.games, self.adviser, self.messages)
        self._listener: Callable[[], None] | None = None

    @property
    def game(self) -> Game:
        return self.games.current

    @property
    def jobs(self) -> list[AnyJob]:
        return [job for job in (*self.panels.jobs, self.adviser.job) if job]

    def listen(self, listener: Callable[[], None] = lambda: None) -> None:
        """Start following the game, and tell `listener` of whatever changes outside a poll."""
        self._listener = listener
        self.games.listen()

    def setting_changed(self, name: str) -> None:
        with self.games.locked():
            if name == "panel" and self.settings.panel == "review":
                self.panels.start_review()
            self.panels.update(self.settings.panel)
            self._remember(name, getattr(self.settings, name))
            self._changed()

    def choose_strategy(self, strategy: Strategy | None) -> None:
        self.adviser.choose(strategy)
        self._remember("strategy", self.adviser.strategy)
        self._changed()

    def play(self, moves: Moves) -> None:
        with self.games.locked() as game:
            game.play(moves)

    def move(self, source: str, target: str, count: int = 1) -> None:
        """A player drops the top `count` cards of a pile."""
        table = table_of(self.games.shown.position)
        move = read_move(f"{source}-{target}", table)
        self._play_by_hand(move_run(table, move.source, move.target, count))

    def draw(self) -> None:
        self._play_by_hand([DRAW])

    def finish(self) -> None:
        if not (moves := finish(table_of(self.games.shown.position))):
            raise GameError(say("play.no_finish"))
        self.games.shown.play("+".join(moves))

    def send_safe_cards(self) -> None:
        """The player has just asked for this. In the middle of a line, it is only being read."""
        if self.games.history.step == self.games.history.length:
            game = self.games.shown
            game.play("+".join(send_safe_cards_home(table_of(game.position))))

    def play_for_strategy(self, line: str) -> None:
        games = self.games
        steps = games.history.read(games.history.step, line)
        if games.side:
            games.side.play_given(steps)
        else:
            games.my_games.assist(self.game)
            games.history.branch(games.history.step, steps)

    def hint(self, strategy: Strategy | None = None) -> Hint | None:
        """Wait for a hint, show it, and give it in the board's language."""
        self.games.attend()
        try:
            found = self._find_hint(strategy)
        finally:
            self._changed()
        language = self.settings.language
        return found and Hint(found.move, found.line, translate(found.reason, language))

    def start_hint(self) -> None:
        """A player asks for a hint, which comes with a later poll if it takes time."""
        self.adviser.start_hint()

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
        return self.adviser.hint(self.adviser.strategy if strategy is None else strategy)

    def _play_by_hand(self, moves: list[Move]) -> None:
        """One action: a gesture, with the safe cards that it sends home."""
        game = self.games.shown
        if self.settings.auto_home:
            moves = moves + send_safe_cards_home(table_of(game.position.after(moves)))
        game.play("+".join(moves))

    def _remember(self, setting: str, value: object) -> None:
        """Not the keywords that a board opens with: they leave the player's own choices alone."""
        if self._listener and is_kept(setting, value):
            self.games.my_games.remember(setting, value)

    def _moved(self, left: Node) -> None:
        self.messages.clear()
        self.adviser.follow(left)
        self.panels.update(self.settings.panel)

    def _game_changed(self) -> None:
        """A lesson judges the try here."""
        self._changed()

    def _changed(self) -> None:
        with self.games.locked():
            if self._listener:
                self._listener()
