"""Playing several strategies on the same deals."""

import os
import time
import traceback
import warnings
from collections import Counter
from collections.abc import Iterable, Mapping
from itertools import islice
from pathlib import Path

from .. import search
from ..engine import Game, GameError, check_count, check_deal, check_seed, quote
from ..pictures import progress_bar
from ..strategies import MAX_MOVES, PLANNERS, Strategy, mover, name_of, play_on, resolve
from ..texts import check_language, say, translate
from .results import Comparison, Outcome, pack

_MOST_DEALS = 1_000_000
_MOST_DEALS_UNCOMPILED = 20  # for planner, before a warning
_PACKAGE = f"{Path(__file__).parents[1]}{os.sep}"


def compare(
    strategies: Iterable[Strategy] | Mapping[str, Strategy],
    deals: Iterable[int] = range(1, 1001),
    *,
    workers: int | None = None,
    seed: int = 0,
    max_moves: int = MAX_MOVES,
    progress: bool = True,
    language: str = "en",
) -> Comparison:
    """Play every strategy on every deal. An interrupt returns the deals that are finished.

    `workers` is joblib's `n_jobs`: -1 takes every core, and None one, or joblib's own setting.
    """
    from joblib import Parallel, delayed

    named, numbers = _named(strategies), _numbers(deals)
    max_moves = check_count(max_moves, "max_moves", least=0)
    if workers is not None and workers != -1:
        workers = check_count(workers, "workers")
    check_language(language)
    check_seed(seed)  # a bad seed is refused here, rather than in every row
    players = list(named.values())
    if "planner" in players and not search.compiled() and len(numbers) > _MOST_DEALS_UNCOMPILED:
        warnings.warn(translate(say("compare.slow"), language), stacklevel=2)

    finished: list[list[Outcome]] = []
    with progress_bar(say("compare.playing"), language, show=progress) as advance:
        try:
            _warm_up(players)  # once, rather than in every worker
            # In order, since the games that finish first are the short, lost ones.
            run = Parallel(n_jobs=workers, return_as="generator")
            for outcomes in run(delayed(_play)(players, n, seed, max_moves) for n in numbers):
                finished.append(outcomes)
                advance(len(finished), len(numbers))
        except KeyboardInterrupt:
            pass
    return Comparison(list(named), numbers, finished, language)


def _play(players: list[Strategy], deal: int, seed: int, max_moves: int) -> list[Outcome]:
    """One deal, by every strategy. Runs in a worker."""
    _warm_up(players)
    outcomes = []
    for player in players:
        game, choose, error, started = Game(deal), mover(player), "", time.perf_counter()
        try:
            ending = play_on(game, choose, seed, max_moves)
        except (Exception, SystemExit) as fault:
            ending, error = "error", _describe(fault, game.step)
        seconds = time.perf_counter() - started
        outcomes.append(Outcome(ending, game.position.home, error, seconds, pack(game.moves)))
    return outcomes


def _warm_up(players: list[Strategy]) -> None:
    """Compile the search where it is needed, so that no game is timed with that."""
    if any(player in PLANNERS for player in players):
        search.warm_up()


def _describe(fault: BaseException, step: int) -> str:
    """The error, with the step of the game and the line of the user's function."""
    frames = traceback.extract_tb(fault.__traceback__)
    own = next((frame for frame in frames if not frame.filename.startswith(_PACKAGE)), None)
    place = f", in {own.name}, line {own.lineno}" if own else ""
    return f"{type(fault).__name__}: {fault} (at step {step}{place})"


def _named(strategies: Iterable[Strategy] | Mapping[str, Strategy]) -> dict[str, Strategy]:
    if isinstance(strategies, str) or not isinstance(strategies, Iterable):
        strategies = [strategies]
    named: dict[str, Strategy] = {}
    if isinstance(strategies, Mapping):
        named.update(strategies)
    else:
        for strategy in strategies:
            name, copies = name_of(strategy), 1
            while name in named:
                copies += 1
                name = f"{name_of(strategy)} ({copies})"
            named[name] = strategy
    if not named:
        raise GameError("Give at least one strategy to compare")
    for name, strategy in named.items():
        if not isinstance(name, str):
            raise GameError(f"A strategy's name must be text, not {quote(name)}")
        resolve(strategy)
    return named


def _numbers(deals: Iterable[int]) -> list[int]:
    if isinstance(deals, str) or not isinstance(deals, Iterable):
        raise GameError(f"deals must be deal numbers, such as range(1, 101), not {quote(deals)}")
    numbers = [check_deal(deal) for deal in islice(deals, _MOST_DEALS + 1)]
    if not 1 <= len(numbers) <= _MOST_DEALS:
        raise GameError(f"A comparison takes from 1 to {_MOST_DEALS:,} deals")
    ((deal, times),) = Counter(numbers).most_common(1)
    if times > 1:
        raise GameError(f"Deal {deal} is listed {times} times, which would make the intervals lie")
    return numbers
