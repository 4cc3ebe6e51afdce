"""What is on a board: the player's game, and perhaps a side game in front of it."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from ..engine import (
    AnyRules,
    Game,
    GameError,
    Node,
    Position,
    View,
    as_game,
    check_rules,
    is_typed_deal,
    matching_rules,
    quote,
    read_deal,
)
from ..records import MyGames, Origin
from ..strategies import has_catalogue, winnable_deal
from .revisions import Revisions
from .side_game import SideGame


class Games:
    """Calls `moved` with the node that the table has left, and then `changed` for any change."""

    def __init__(
        self,
        first: Game,
        my_games: MyGames,
        moved: Callable[[Node], None],
        changed: Callable[[], None],
    ) -> None:
        self.current = first
        self.side: SideGame | None = None
        self.my_games = my_games
        self.revisions = Revisions()
        self.number = 0  # of games taken, so that a page knows a new one
        self.changes = 0  # of any kind, so that what is worked out from the game can be kept
        self._moved, self._changed = moved, changed
        self._node = self.history.node
        self._told = self._progress

    @property
    def shown(self) -> Game:
        return self.side.game if self.side else self.current

    @property
    def history(self) -> Game:
        """Of the game that is shown."""
        return self.shown

    def listen(self) -> None:
        """Follow the game from now on. A board that fails to open leaves no listener behind."""
        with self.locked() as game:
            self.my_games.take(game)
            game.listeners.append(self._on_change)
            self._on_change()

    @contextmanager
    def locked(self) -> Iterator[Game]:
        """The player's game, for this thread alone. Another may replace it while we wait."""
        while True:
            with (game := self.current).lock:
                if game is self.current:
                    yield game
                    return

    def catch_up(self) -> None:
        """An interrupt may fall between a change and the news of it."""
        if self._told != self._progress:
            self._on_change()

    def attend(self) -> None:
        """Code acts on the player's game, so the table must show that, and hold still."""
        with self.locked():
            if self.side or self.revisions.replaying:
                self._on_change()

    def take(self, game: Game, origin: Origin = "played") -> None:
        """Make another game the player's."""
        if not isinstance(game, Game):
            raise GameError(f"A board's game must be a Game, not {quote(game)}")
        with self.locked() as old, game.lock:
            if game is old:
                self.leave_side()
                self.attend()
                return
            self.my_games.take(game, origin)
            old.listeners.remove(self._on_change)
            game.listeners.append(self._on_change)
            self.current, self.side = game, None
            self.number += 1
            self._tell(new_game=True)

    def look(self, side: SideGame, *, replay: bool = False) -> None:
        """Show a side game, and with `replay`, have the page play it from its cursor."""
        self.side = side
        side.history.listeners.append(self._tell)
        self._tell(new_game=True)
        if replay:
            self.revisions.ask_for_replay()

    def leave_side(self) -> None:
        if self.side:
            self.side = None
            self._tell(new_game=True)

    def close(self) -> None:
        if self._on_change in (listeners := self.current.listeners):
            listeners.remove(self._on_change)
            if not sys.is_finalizing():
                self.my_games.flush()  # a last try, for a disk that was full

    @property
    def _progress(self) -> tuple[Node, int]:
        history = self.current
        return history.node, history.edits

    def _on_change(self) -> None:
        """Of the player's game. Only a note from the page leaves a side game open."""
        by_code = not self.revisions.is_answering
        leaves = self.side is not None and (by_code or self._told[0] is not self._progress[0])
        if leaves:
            self.side = None
        if by_code:
            self.revisions.stop_replay()
        self._tell(new_game=leaves)

    def _tell(self, *, new_game: bool = False) -> None:
        self.changes += 1
        if self.history.node is not self._node:
            self.revisions.advance(new_game=new_game)
            self._moved(self._node)
            self._node = self.history.node
        self.my_games.update(self.current)
        self.my_games.flush()
        self._told = self._progress
        self._changed()


def first_game(
    game: Game | Position | int | str | None,
    deal: int | str | None,
    position: Position | None,
    rules: AnyRules,
    my_games: MyGames,
) -> Game:
    if sum(start is not None for start in (game, deal, position)) > 1:
        raise GameError("A board starts from one of a game, a deal and a position")
    if isinstance(game, Game):
        matching_rules(rules, game.rules)
        return game
    if isinstance(game, os.PathLike) or (isinstance(game, str) and not is_typed_deal(game)):
        raise GameError(f"To open a record, write Board(Game.load({quote(os.fspath(game))}))")
    if isinstance(game, Position | View):
        return as_game(game, rules)
    if position is not None:
        return Game(position=position, rules=rules)
    if game is not None or deal is not None:
        deal, rules = read_deal(deal if game is None else game, rules)
        return my_games.resume(deal, rules) or Game(deal, rules=rules)
    if saved := my_games.resume(rules=None if rules is None else check_rules(rules)):
        return saved
    is_newcomer = my_games.folder and has_catalogue(check_rules(rules))
    return Game(winnable_deal("easy", rules=rules) if is_newcomer else None, rules=rules)
