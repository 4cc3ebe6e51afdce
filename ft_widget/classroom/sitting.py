"""One strategy at the table: it is loaded, plays a deal, or answers a view."""

import io
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple, Protocol

from ..engine import Game, Line, Rules, View
from ..strategies import Player, Strategy, ask, given_reason, mover, play_on
from .faults import LOADING, Place, failed
from .outcomes import MOST_PRINTS, Outcome, pack_moves, pack_reasons

_LONGEST_REASON = 240


class Deal(NamedTuple):
    number: int
    rules: Rules
    seed: int
    max_moves: int


class Venue(Protocol):
    """Where some of a comparison's strategies play. Outcomes go by their names."""

    awaited: str | None

    def play(self, deals: Sequence[Deal]) -> Iterator[dict[str, Outcome]]: ...

    def replay(self, deals: Mapping[str, list[Deal]]) -> dict[str, list[Outcome]]: ...


class Prints(io.RawIOBase):
    """Its `stream` is stdout for all of a strategy's games. `heard` gets what is kept."""

    def __init__(self, heard: Callable[[str], None]) -> None:
        self.new, self.count, self._heard = "", 0, heard
        # A real one, since students reconfigure it, or reach for its buffer.
        self.stream = io.TextIOWrapper(self, "utf-8", "backslashreplace", "\n", write_through=True)  # type: ignore[type-var]

    def writable(self) -> bool:
        return True

    def write(self, data: Any) -> int:
        if (room := MOST_PRINTS - self.count) and (kept := str(data, errors="replace")[:room]):
            self.new, self.count = self.new + kept, self.count + len(kept)
            self._heard(kept)
        return len(data)

    def close(self) -> None:
        """The next game needs it."""


class Sitting:
    """One task. Another thread may ask how far it has come."""

    def __init__(self, prints: Prints, file: str = "") -> None:
        self._prints, self._file, prints.new = prints, file, ""
        self._game: Game | None = None
        self._when = LOADING
        self._reasons: list[tuple[int, str]] = []
        self._started = time.perf_counter()

    @property
    def place(self) -> Place:
        return Place(self._file, f"at step {self._game.step}" if self._game else self._when)

    def outcome(self, ending: str = "") -> Outcome:
        game, seconds = self._game, time.perf_counter() - self._started
        home, moves = (game.position.home, pack_moves(game.moves)) if game else (0, "")
        reasons = pack_reasons(self._reasons)
        return Outcome(ending, home, "", seconds, moves, reasons, self._prints.new)

    def attempt(self, task: Callable[[], Outcome]) -> Outcome:
        try:
            return task()
        except BaseException as fault:
            if isinstance(fault, KeyboardInterrupt) and not self._file:
                raise
            return failed(self.outcome(), fault, self.place)

    def play(self, strategy: Strategy, deal: Deal) -> Outcome:
        self._game = game = Game(deal.number, rules=deal.rules)
        choose = (
            mover(strategy)
            if isinstance(strategy, str)
            else lambda view: self._ask(strategy, view, game.step)
        )
        return self.outcome(play_on(game, choose, deal.seed, deal.max_moves))

    def answer(self, player: Player, view: View) -> Outcome:
        self._when = "when asked"
        line = self._ask(player, view, 0)
        return self.outcome("answered")._replace(moves=pack_moves(line))

    def _ask(self, player: Player, view: View, step: int) -> Line:
        if (hint := ask(player, view)) is None:
            return ()
        if reason := given_reason(hint):
            self._reasons.append((step, reason[:_LONGEST_REASON]))
        return hint.line
