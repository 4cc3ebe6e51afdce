"""The game on a board, and all that the board has to say about it."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import count
from typing import TYPE_CHECKING, Literal, NamedTuple

from ..engine.errors import GameError
from ..engine.game import Game, read_steps
from ..engine.moves import Move
from ..engine.notation import Moves
from ..texts import say
from . import wire
from .autosave import Autosave
from .ledger import Ledger

if TYPE_CHECKING:
    from .jobs import AnyJob

Tone = Literal["info", "refusal", "error"]


class Message(NamedTuple):
    number: int  # so that the page announces the same refusal again
    text: object
    tone: Tone


class Plan(NamedTuple):
    """Moves to draw as arrows, from the position on the board."""

    line: tuple[Move, ...]
    reason: str
    by: str = ""


class Dealer:
    def __init__(self, game: Game, autosave: Autosave | None, changed: Callable[[], None]) -> None:
        self.game = game
        self.previous: Game | None = None  # kept so that a new game loses nothing
        self.autosave = autosave
        self.ledger = Ledger()
        self.message: Message | None = None
        self.notices = autosave.notices() if autosave else []
        self.plan: Plan | None = None
        self.thinking: tuple[AnyJob, str] | None = None  # about this position, and its label
        self.replay_revision: int | None = None
        self._changed = changed
        self._numbers = count(1)
        self._node = game._node
        self._script: wire.Script | None = None

    def listen(self) -> None:
        """Follow the game from now on. A board that fails to open leaves no listener behind."""
        with self.locked() as game:
            game._listeners.append(self._on_change)
            self._on_change()

    @contextmanager
    def locked(self) -> Iterator[Game]:
        """The game, for this thread alone. Another may replace it while we wait for its lock."""
        while True:
            with (game := self.game)._lock:
                if game is self.game:
                    yield game
                    return

    @property
    def script(self) -> wire.Script:
        self._script = self._script or wire.script(self.game)
        return self._script

    def catch_up(self) -> None:
        """An interrupt may fall between a move and the news of it."""
        if self.game._node is not self._node:
            self._on_change()

    def take(self, game: Game) -> None:
        """Put another game on the board."""
        with self.locked() as old, game._lock:
            if game is old:
                return
            old._listeners.remove(self._on_change)
            game._listeners.append(self._on_change)
            self.game, self.plan = game, None
            self.previous = old if old._history.moves else self.previous
            self._moved(new_game=True)
            self._on_change()

    def go(self, step: int, line: Moves, cursor: int | None = None) -> None:
        """Make `line` the current line from `step`. The cursor goes to its end, or to `cursor`."""
        start = self.game._history.line[self.game._check_step(step)].position
        steps = read_steps(start, line)
        self.game._branch(step, steps, step + len(steps) if cursor is None else cursor)

    def replay(self) -> None:
        """Have the page play the line from the cursor on."""
        self.ledger.advance()
        self.replay_revision = self.ledger.revision

    def tell(self, text: object, tone: Tone = "info") -> None:
        self.message = Message(next(self._numbers), text, tone)

    def propose(self, plan: Plan | None) -> None:
        """Draw a plan. A message would hide its reason, so that goes."""
        self.plan, self.message = plan, None

    def complain(self, error: BaseException) -> None:
        """Show an error, since one that is raised in a widget's callback shows nowhere."""
        if isinstance(error, GameError):
            self.tell(error, "refusal")
        else:
            self.tell(say("dealer.error", error=describe(error)), "error")

    def think(self, job: AnyJob, label: str) -> None:
        """Start work whose result is wanted only while the position stands."""
        self.stop_thinking()
        self.thinking, self.plan, self.message = (job, label), None, None
        job.start()

    def stop_thinking(self) -> None:
        if self.thinking:
            self.thinking[0].cancel()
        self.thinking = None

    def close(self) -> None:
        self.stop_thinking()
        if self.autosave:
            self.autosave.save(self.game)  # a last try, for a disk that was full
        if self._on_change in self.game._listeners:
            self.game._listeners.remove(self._on_change)

    def _on_change(self) -> None:
        self._script = None
        if self.game._node is not self._node:
            self._moved()
        if self.autosave:
            self.autosave.save(self.game)
            self.notices = list(dict.fromkeys(self.notices + self.autosave.notices()))
        self._changed()

    def _moved(self, *, new_game: bool = False) -> None:
        self.ledger.advance(new_game=new_game)
        self.stop_thinking()
        self.plan, self.message, self._node = self._rest_of_plan(), None, self.game._node

    def _rest_of_plan(self) -> Plan | None:
        """A player who follows a plan by hand keeps the arrows that are left."""
        node, plan = self._node, self.plan
        for played, move in enumerate(plan.line[:-1] if plan else (), 1):
            if (child := node.child(move)) is None:
                break
            if plan and (node := child) is self.game._node:
                return plan._replace(line=plan.line[played:])
        return None


def describe(error: BaseException) -> object:
    return error if isinstance(error, GameError) else f"{type(error).__name__}: {error}"[:300]
