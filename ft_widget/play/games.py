"""Which game is on a board, which was before it, and the folder that keeps them."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from ..catalogue import daily_deal, winnable_deal
from ..engine import Game, GameError, History, Moves, Node, Position, check_deal, history_of, quote
from ..records import Autosave
from .revisions import Revisions


class Games:
    """Calls `moved` with the node that the cursor left, and then `changed` for any change."""

    def __init__(
        self,
        first: Game,
        autosave: Autosave | None,
        moved: Callable[[Node], None],
        changed: Callable[[], None],
    ) -> None:
        self.current = first
        self.previous: Game | None = None  # kept so that a new game loses nothing
        self.autosave = autosave
        self.notices = autosave.notices() if autosave else []
        self.revisions = Revisions()
        self.changes = 0  # of any kind, so that what is worked out from the game can be kept
        self._moved, self._changed = moved, changed
        self._node = self.history.node

    @property
    def history(self) -> History:
        return history_of(self.current)

    def listen(self) -> None:
        """Follow the game from now on. A board that fails to open leaves no listener behind."""
        with self.locked():
            self.history.listeners.append(self._on_change)
            self._on_change()

    @contextmanager
    def locked(self) -> Iterator[Game]:
        """The game, for this thread alone. Another may replace it while we wait for its lock."""
        while True:
            with history_of(game := self.current).lock:
                if game is self.current:
                    yield game
                    return

    def catch_up(self) -> None:
        """An interrupt may fall between a move and the news of it."""
        if self.history.node is not self._node:
            self._on_change()

    def take(self, game: Game) -> None:
        """Put another game on the board."""
        if not isinstance(game, Game):
            raise GameError(f"A board's game must be a Game, not {quote(game)}")
        with self.locked() as old, history_of(game).lock:
            if game is old:
                return
            history_of(old).listeners.remove(self._on_change)
            history_of(game).listeners.append(self._on_change)
            self.current = game
            self.previous = old if history_of(old).length else self.previous
            self._on_change(new_game=True)

    def deal(self, deal: int | None) -> None:
        """Go to a deal: to its saved game, if there is one."""
        if (deal := check_deal(deal)) != self.current.deal:
            self.take(_resumed(deal, self.autosave))

    def new(self, kind: str) -> None:
        """Take a "random" or "daily" deal, a winnable one of a level, or the "previous" game."""
        match kind:
            case "random":
                self.take(Game())
            case "daily":
                self.take(_resumed(daily_deal(), self.autosave))
            case "previous":
                self.take(self.previous or self.current)
            case _:
                self.take(Game(winnable_deal(kind)))

    def demonstrate(self, step: int, line: Moves) -> None:
        """Make `line` the current line from `step`, and have the page play it."""
        self.history.branch(step, self.history.read(step, line), cursor=step)
        self.revisions.ask_for_replay()

    def close(self) -> None:
        if self.autosave:
            self.autosave.save(self.current)  # a last try, for a disk that was full
        if self._on_change in self.history.listeners:
            self.history.listeners.remove(self._on_change)

    def _on_change(self, *, new_game: bool = False) -> None:
        self.changes += 1
        if self.history.node is not self._node:
            self.revisions.advance(new_game=new_game)
            self._moved(self._node)
            self._node = self.history.node
        if self.autosave:
            self.autosave.save(self.current)
            self.notices = list(dict.fromkeys(self.notices + self.autosave.notices()))
        self._changed()


def first_game(
    game: Game | Position | int | None,
    deal: int | None,
    position: Position | None,
    autosave: Autosave | None,
) -> Game:
    if sum(start is not None for start in (game, deal, position)) > 1:
        raise GameError("A board starts from one of a game, a deal and a position")
    if isinstance(game, Game):
        return game
    if isinstance(game, str | os.PathLike):
        raise GameError(f"To open a record, write Board(Game.load({quote(os.fspath(game))}))")
    if isinstance(game, Position) or position is not None:
        return Game(position=game if isinstance(game, Position) else position)
    if game is not None or deal is not None:
        deal = check_deal(deal if game is None else game)
    return _resumed(deal, autosave)


def _resumed(deal: int | None, autosave: Autosave | None) -> Game:
    return (autosave and autosave.resume(deal)) or Game(deal)
