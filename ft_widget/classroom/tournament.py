"""Strategies' games in seats, several at a time. A hand-in shares its seat with no other."""

import itertools
import threading
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import partial

from ..strategies import Strategy
from .apart.parcels import pack
from .apart.seat import MOST_MEMORY, Seat
from .apart.worker import BEAT, Load
from .faults import Place, failed
from .hand_ins.hand_in import HandIn
from .outcomes import Outcome
from .sitting import Deal

_STRIKES = 3


@dataclass(eq=False)
class Entrant:
    name: str
    strategy: Strategy
    limit: float  # seconds a game
    load: Load | Outcome = field(init=False)  # or why it cannot be loaded
    outcomes: dict[int, Outcome] = field(default_factory=dict)  # by place among the deals
    timeouts: set[int] = field(default_factory=set)
    out_after: float = float("inf")

    def __post_init__(self) -> None:
        strategy = self.strategy
        file = strategy.path.name if isinstance(strategy, HandIn) else ""
        try:
            give = strategy.script().run if isinstance(strategy, HandIn) else lambda: strategy
            self.load = Load(pack(give), file)
        except Exception as fault:
            self.load = failed(Outcome(), fault, Place(file))

    @property
    def owner(self) -> str | None:
        """Of the seats that it may use."""
        return self.name if isinstance(self.strategy, HandIn) else None

    def record(self, at: int, outcome: Outcome) -> None:
        if outcome.ending == "timeout":
            self.timeouts.add(at)
            for last in range(at, at + _STRIKES):
                if self.timeouts.issuperset(range(last - _STRIKES + 1, last + 1)):
                    self.out_after = min(self.out_after, last)
        self.outcomes[at] = outcome


class Tournament:
    """Close it, and no process is left."""

    def __init__(self, entrants: Sequence[Entrant], workers: int) -> None:
        self._entrants, self._threads = entrants, ThreadPoolExecutor(workers)
        self._idle: list[tuple[str | None, Seat, int]] = []  # with the owner and the memory
        self._changed, self._is_over = threading.Condition(), False
        self.awaited: str | None = None  # whose game the next deal waits for

    def play(self, deals: Sequence[Deal]) -> Iterator[dict[str, Outcome]]:
        """Starts at once. Gives each deal's outcomes, in order, when all have played it."""
        rounds = [
            (places, [self._start(entrant, places, deals) for entrant in self._entrants])
            for places in _rounds(len(deals))
        ]
        return (self._wait_for(at, work) for places, work in rounds for at in places)

    def replay(self, deals: Mapping[str, list[Deal]]) -> dict[str, list[Outcome]]:
        again = [(it, deals[it.name]) for it in self._entrants if it.name in deals]
        for work in [self._start(it, range(len(its)), its) for it, its in again]:
            work.result()
        return {it.name: [it.outcomes[at] for at in range(len(its))] for it, its in again}

    def close(self) -> None:
        self._is_over = True
        try:
            self._threads.shutdown(cancel_futures=True)
        finally:
            for _, seat, _ in self._idle:
                seat.close()

    def _wait_for(self, at: int, work: list[Future[None]]) -> dict[str, Outcome]:
        found = {}
        for entrant, its in zip(self._entrants, work, strict=True):
            while at not in entrant.outcomes:
                self.awaited = entrant.name
                if its.done():
                    its.result()  # a fault of ours is raised, and not waited for
                with self._changed:
                    self._changed.wait(BEAT)
            outcome, self.awaited = entrant.outcomes.pop(at), None
            if outcome.ending == "interrupted":
                raise KeyboardInterrupt
            # Even one that another worker had played, so that the rows do not depend on workers.
            found[entrant.name] = Outcome("skipped") if at > entrant.out_after else outcome
        return found

    def _start(self, entrant: Entrant, places: range, deals: Sequence[Deal]) -> Future[None]:
        return self._threads.submit(self._round, entrant, places, deals)

    def _round(self, entrant: Entrant, places: range, deals: Sequence[Deal]) -> None:
        seat = None
        try:
            for at in places:
                is_moot = partial(self._is_moot, entrant, at)
                if isinstance(load := entrant.load, Outcome):
                    outcome = load
                elif is_moot():
                    outcome = Outcome("skipped")
                else:
                    seat = seat if seat and seat.is_open else self._take(entrant.owner)
                    outcome = _game(seat, entrant, load, deals[at], is_moot)
                with self._changed:
                    entrant.record(at, outcome)
                    self._changed.notify()
        finally:
            if seat and seat.is_open:
                self._leave(entrant, seat)

    def _is_moot(self, entrant: Entrant, at: int) -> bool:
        return self._is_over or at > entrant.out_after

    def _take(self, owner: str | None) -> Seat:
        with self._changed:
            for at, (its, seat, _) in enumerate(self._idle):
                if its == owner:
                    del self._idle[at]
                    return seat
        return Seat()

    def _leave(self, entrant: Entrant, seat: Seat) -> None:
        """It waits for the next round, if all who wait take no more memory than one may."""
        is_needed = not self._is_over and (entrant.name in seat.loaded or not entrant.owner)
        with self._changed:
            if is_needed and (size := seat.memory) + sum(it[2] for it in self._idle) < MOST_MEMORY:
                self._idle.append((entrant.owner, seat, size))
                return
        seat.close()


def _game(
    seat: Seat, entrant: Entrant, load: Load, deal: Deal, stop: Callable[[], bool]
) -> Outcome:
    prints = ""
    if entrant.name not in seat.loaded:
        loading = seat.load(entrant.name, load, entrant.limit, stop)
        if loading.ending not in ("loaded", "skipped"):
            entrant.load = loading._replace(prints="", seconds=0.0)  # it would only fail again
        if loading.ending != "loaded":
            return loading
        prints = loading.prints
    outcome = seat.run(entrant.name, deal, entrant.limit, stop)
    return outcome._replace(prints=prints + outcome.prints)


def _rounds(count: int) -> Iterator[range]:
    """Short at first, so that an interrupt loses little, and then longer, to change seats less."""
    start = 0
    for size in itertools.count(1):
        if start >= count:
            return
        yield range(start, min(start := start + size, count))
