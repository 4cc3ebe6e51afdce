"""Games with no time limit, in this process or wherever the user has told joblib to run them."""

import sys
import threading
from collections.abc import Iterator, Mapping, Sequence
from contextlib import nullcontext, redirect_stdout
from functools import partial
from typing import Any

from .. import search
from ..strategies import PLANNERS, Strategy
from .outcomes import Outcome
from .sitting import Deal, Prints, Sitting

_ECHO = 1000  # characters of each strategy's prints, which reach the cell as well


class InPlace:
    awaited: str | None = None  # joblib does not say

    def __init__(
        self, strategies: Mapping[str, Strategy], workers: int | None = None, is_shared: bool = True
    ) -> None:
        """The machine `is_shared` if several games run at once, so that each gets one core."""
        self._threads = search.one_thread if is_shared else nullcontext
        self._strategies, self._workers, self._stdout = strategies, workers, sys.stdout
        self._prints = {name: Prints(partial(self._echo, name)) for name in strategies}

    def play(self, deals: Sequence[Deal]) -> Iterator[dict[str, Outcome]]:
        from joblib import Parallel, delayed

        # In order, since the games that finish first are the short, lost ones.
        run = Parallel(n_jobs=self._workers, return_as="generator")
        yield from run(delayed(self._deal)(deal) for deal in deals)

    def replay(self, deals: Mapping[str, list[Deal]]) -> dict[str, list[Outcome]]:
        from joblib import Parallel, delayed

        names = [name for name in self._strategies if name in deals]
        games = Parallel(self._workers)(delayed(self._games)(it, deals[it]) for it in names)
        return dict(zip(names, games, strict=True))

    def _deal(self, deal: Deal) -> dict[str, Outcome]:
        return {name: self._game(name, deal, self._prints[name]) for name in self._strategies}

    def _games(self, name: str, deals: list[Deal]) -> list[Outcome]:
        return [self._game(name, deal, Prints(lambda _: None)) for deal in deals]

    def _game(self, name: str, deal: Deal, prints: Prints) -> Outcome:
        if (strategy := self._strategies[name]) in PLANNERS:
            search.warm_up()  # so that no game is timed with that
        # Threads share stdout, and would leave it in disorder.
        is_main = threading.current_thread() is threading.main_thread()
        with self._threads(), redirect_stdout(prints.stream) if is_main else nullcontext():
            sitting = Sitting(prints)
            return sitting.attempt(lambda: sitting.play(strategy, deal))

    def _echo(self, name: str, text: str) -> None:
        if (room := _ECHO - self._prints[name].count + len(text)) > 0:
            self._stdout.write(text if len(text) < room else f"{text[:room]}…\n")

    def __reduce__(self) -> tuple[Any, ...]:
        from .apart.parcels import Parcel

        return InPlace, (Parcel(self._strategies),)
