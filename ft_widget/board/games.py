"""What is on a board: the player's game, and perhaps a side game in front of it."""

from collections.abc import Callable, Sequence
from functools import partial

from ..engine import Game, GameError, Moves, Node, Step, quote, read_steps
from ..exercises import Series
from ..records import MyGames, StoreEntry
from .commands import Revisions
from .encoding import EncodedGame, encode_game
from .locking import after_unlock, locked
from .side_games import Kind, SideGame


class Games:
    """Follows the game on the table, whoever changes it.

    When the position changes, it calls `moved`. After that, and after any other change, it calls
    `changed`.
    """

    def __init__(
        self,
        first: Game,
        my_games: MyGames,
        series: Series | None,
        moved: Callable[[], None],
        changed: Callable[[], None],
    ) -> None:
        self.current = first  # the player's game
        self.own_series = series  # of the exercises that are set as the player's game
        self.side: SideGame | None = None
        self.my_games = my_games
        self.revisions = Revisions()
        self.number = 0  # counts the player's games, so that a page can tell a new one
        self._moved, self._changed = moved, changed
        self._node = first.node  # the last that was shown
        self._seen: tuple[Node, int] | None = None  # the player's cursor and edits, once listening
        self._encoded: EncodedGame | None = None

    @property
    def shown(self) -> Game:
        return self.side.game if self.side else self.current

    @property
    def side_try(self) -> SideGame | None:
        """The side game in which an exercise is being tried, even while its solution is shown."""
        side = self.side and (self.side.over or self.side)
        return side if side and side.series else None

    @property
    def series(self) -> Series | None:
        """The one beside the player's game, or else the board's own."""
        return self.side_try.series if self.side_try else self.own_series

    @property
    def listed_series(self) -> Series | None:
        """As `series`, but never a second try."""
        return self.series if self.side_try and self.side_try.kind == "lesson" else self.own_series

    @property
    def played(self) -> list[Node]:
        """The line that is shown, from its start to the cursor."""
        return self.shown.nodes[: self.shown.step + 1]

    @property
    def encoded(self) -> EncodedGame:
        """The game as the page gets it. It is cached, since the page polls ten times a second."""
        if self._encoded is None:
            self._encoded = encode_game(self.shown, self.side.source if self.side else None)
        return self._encoded

    @locked
    def listen(self) -> None:
        """Follow the game from now on. A board that fails to open leaves no listener behind."""
        self.my_games.take(self.current)
        self.my_games.on_late_change(lambda it: after_unlock(partial(self._follow_old_board, it)))
        self.current.listeners.append(self._on_change)
        self._on_change()

    def stop_listening(self) -> None:
        if self._on_change in self.current.listeners:
            self.current.listeners.remove(self._on_change)

    def catch_up(self) -> None:
        """Notice a change by code that the listener has not heard of.

        An interrupt may have come first, or the thread that made it may be waiting for the lock.
        """
        if self._seen and self._seen != (self.current.node, self.current.edits):
            with self.revisions.sent_by(None):
                self._on_change()

    def make_way_for_code(self) -> None:
        """Code acts on the player's game, so close any side game and stop any replay."""
        if not self.revisions.is_from_page:
            self.leave_side()
            self.revisions.interrupt()

    def replace_game(self, game: Game, *, pasted: bool = False) -> None:
        """Make another game the player's."""
        if not isinstance(game, Game):
            raise GameError(f"A board's game must be a Game, not {quote(game)}")
        if game is self.current:
            self.leave_side()
            self._on_change()
            return
        self.my_games.take(game, pasted=pasted)
        self.stop_listening()
        game.listeners.append(self._on_change)
        self.current, self.side = game, None
        self.number += 1
        self._update(new_game=True)

    def show_side(self, side: SideGame, *, replay: bool = False) -> None:
        """Show a side game, and with `replay`, have the page play it from its cursor."""
        self.side = side
        side.game.listeners[:] = [self._update]
        self._update(new_game=True)
        if replay:
            self.revisions.ask_for_replay()

    def set_beside(self, series: Series, language: str) -> None:
        """Show a series' open exercise, and leave the player's game as it is."""
        self.show_side(SideGame("lesson", series.new_game(language), [], 0, series))

    def leave_side(self) -> None:
        if self.side:
            self.side = None
            self._update(new_game=True)

    def show_line(self, steps: Sequence[Step], cursor: int) -> None:
        """Go to a step of any line of the player's game. A variation opens as a side game."""
        if self.current.moves[:cursor] == tuple(step.move for step in steps[:cursor]):
            self.leave_side()
            self.current.step = cursor
        else:
            self.show_side(SideGame("variation", self.current, steps, cursor))

    def demonstrate(self, kind: Kind, before: Sequence[Step], line: Moves) -> None:
        """Replay the solver's line in a side game, from where the steps `before` it end."""
        start = before[-1].position if before else self.current.start
        steps = [*before, *read_steps(start, line, "solver")]
        self.show_side(SideGame(kind, self.current, steps, len(before)), replay=True)

    def _follow_old_board(self, entry: StoreEntry) -> None:
        """The board that this one replaced has played on. Go there, if this one is untouched."""
        self.my_games.flush()
        own = self.my_games.entry(self.current)
        if own.name in ("", entry.name) and not own.has_written:
            game = self.my_games.open(entry.name)
            if game and game.start == self.current.start:
                locked(self.replace_game)(game)

    @locked
    def _on_change(self) -> None:
        """The player's game has changed. Only a note from the page leaves a side game open."""
        by_code = not self.revisions.is_from_page
        has_moved = self._seen is not None and self._seen[0] is not self.current.node
        if leaves := self.side is not None and (by_code or has_moved):
            self.side = None
        if by_code:
            self.revisions.interrupt()
        self._update(new_game=leaves)

    @locked
    def _update(self, *, new_game: bool = False) -> None:
        with self.current.lock:
            self._encoded = None
            if self.shown.node is not self._node:
                self.revisions.advance(new_game=new_game)
                self._moved()
                self._node = self.shown.node
            self.my_games.update(self.current)
            self._changed()
            self._seen = self.current.node, self.current.edits


def steps_of(nodes: Sequence[Node]) -> list[Step]:
    """The steps that lead from the first of a line's nodes to the last."""
    return [node.step for node in nodes[1:]]
