"""One board, with no widget and no page: all that code or a player can do to it."""

from collections.abc import Callable
from dataclasses import dataclass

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
from ..records import Autosave
from ..strategies import Hint, Strategy
from ..texts import say, translate
from .games import Games
from .hint_adviser import Adviser
from .jobs import AnyJob
from .messages import Messages
from .panels import Panels


@dataclass
class Settings:
    """The player's choices. A Board takes this one's place, with a trait for each."""

    language: str = "en"
    auto_home: bool = False
    four_color: bool = False
    speed: float = 1.0
    panel: str | None = None


class BoardState:
    def __init__(self, game: Game, autosave: Autosave | None = None) -> None:
        self.settings = Settings()
        self.messages = Messages()
        self.games = Games(game, autosave, self._moved, self._game_changed)
        self.adviser = Adviser(self.games, self.messages)
        self.panels = Panels(self.games, self.adviser, self.messages)
        self._listener: Callable[[], None] = lambda: None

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
            self._changed()

    def choose_strategy(self, strategy: Strategy | None) -> None:
        self.adviser.choose(strategy)
        self._changed()

    def play(self, moves: Moves) -> None:
        with self.games.locked() as game:
            game.play(moves)

    def move(self, source: str, target: str, count: int = 1) -> None:
        """A player drops the top `count` cards of a pile."""
        table = table_of(self.game.position)
        move = read_move(f"{source}-{target}", table)
        self._play_by_hand(move_run(table, move.source, move.target, count))

    def draw(self) -> None:
        self._play_by_hand([DRAW])

    def finish(self) -> None:
        if not (moves := finish(table_of(self.game.position))):
            raise GameError(say("play.no_finish"))
        self.game.play("+".join(moves))

    def new_game(self, kind: str) -> None:
        self.games.new(kind)
        if kind not in ("random", "previous") and not self.game.step:
            self.messages.tell(say("play.dealt", kind=say(f"board.{kind}")))

    def load(self, record: str) -> None:
        self.games.take(Game.from_text(record))
        self.messages.tell(say("play.loaded"))

    def hint(self, strategy: Strategy | None = None) -> Hint | None:
        """Wait for a hint, show it, and give it in the board's language."""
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
        if self.settings.auto_home:
            moves = moves + send_safe_cards_home(table_of(self.game.position.after(moves)))
        self.play("+".join(moves))

    def _moved(self, left: Node) -> None:
        self.messages.clear()
        self.adviser.follow(left)
        self.panels.update(self.settings.panel)

    def _game_changed(self) -> None:
        """A lesson judges the try here."""
        self._changed()

    def _changed(self) -> None:
        with self.games.locked():
            self._listener()
