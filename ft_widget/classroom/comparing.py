"""Playing several strategies on the same deals."""

import math
import random
import warnings
from collections import Counter
from collections.abc import Iterable, Mapping
from contextlib import ExitStack, closing, suppress
from itertools import islice
from statistics import fmean

from .. import search
from ..engine import (
    LARGE_DEALS,
    AnyRules,
    GameError,
    check_count,
    check_deal,
    check_positive,
    check_rules,
    check_seed,
    quote,
)
from ..pictures import progress_bar
from ..running import (
    DEFAULT_TIMEOUT,
    Entrant,
    GameSetup,
    HandIn,
    StrategyResult,
    check_processes,
    has_processes,
    start_executors,
)
from ..strategies import MAX_MOVES, PLANNERS, Strategy, name_of, or_default, resolve
from ..texts import check_language, say
from .comparison import Comparison
from .names import numbered

_MAX_DEALS = 1_000_000
_FIRST_DEALS = range(1, 1001)


def compare(
    strategies: Iterable[Strategy] | Mapping[str, Strategy],
    deals: Iterable[int] = _FIRST_DEALS,
    *,
    rules: AnyRules = None,
    workers: int | None = None,
    timeout: float | None = None,
    seed: int = 0,
    max_moves: int = MAX_MOVES,
    progress: bool = True,
    language: str = "en",
) -> Comparison:
    """Play every strategy on every deal. An interrupt returns the deals that are finished.

    Where a hand-in plays, the default deals are 1,000 from `random_deals`.
    `workers` is joblib's `n_jobs`: -1 uses every core, and None one, unless joblib is configured.
    `timeout` is the seconds that one game may take: by default 60 for a hand-in, else no limit.
    """
    named, numbers, rules = _name_strategies(strategies), _check_deals(deals), check_rules(rules)
    max_moves = check_count(max_moves, "max_moves", least=0)
    if workers is not None and workers != -1:
        workers = check_count(workers, "workers")
    check_language(language)
    seed = check_seed(seed)  # a bad seed is refused here, rather than in every row
    time_limits = _time_limits(named, timeout)

    has_hand_ins = any(isinstance(it, HandIn) for it in named.values())
    is_drawn = has_hand_ins and deals is _FIRST_DEALS
    numbers = random_deals(len(numbers)) if is_drawn else numbers
    setups = [GameSetup(deal, rules, seed, max_moves) for deal in numbers]
    results = {
        name: StrategyResult(name, rules, isinstance(it, HandIn), isinstance(it, str), language)
        for name, it in named.items()
    }
    entrants = [Entrant(it, time_limits[name], results[name]) for name, it in named.items()]
    bar = progress_bar(say("compare.playing"), language, show=progress)
    with bar as advance, suppress(KeyboardInterrupt), ExitStack() as cleanup:
        if any(it in PLANNERS for it in named.values()):
            search.warm_up()  # a search that cannot load raises here, rather than in every row
        starting = start_executors(entrants, setups, workers)
        executors = [cleanup.enter_context(closing(it)) for it in starting]
        try:
            for executor in executors:
                executor.play(
                    lambda: advance(fmean(len(it.games) for it in results.values()) / len(setups))
                )
        except Exception as error:  # a cluster has failed, or the machine is full
            if not any(result.games for result in results.values()):
                raise
            warnings.warn(f"The run was stopped by {error!r}", stacklevel=2)
    return Comparison(results, numbers, rules, language, is_drawn=is_drawn)


def random_deals(count: int, seed: int | None = None) -> list[int]:
    """Deal numbers that are too large to look up from the visible cards. A `seed` repeats them."""
    _check_size(check_count(count, "count"))
    rng, deals = random.Random(None if seed is None else check_seed(seed)), dict[int, None]()
    while len(deals) < count:  # `sample` takes the range's length, which overflows on 32 bits
        deals[rng.randrange(LARGE_DEALS.start, LARGE_DEALS.stop)] = None
    return list(deals)


def _time_limits(named: dict[str, Strategy], timeout: float | None) -> dict[str, float]:
    if timeout is not None:
        check_positive(timeout, "timeout, in seconds,")
    if any(isinstance(it, HandIn) for it in named.values()):
        check_processes()
    if timeout and not has_processes():
        warnings.warn("JupyterLite cannot end a game, so timeout is ignored", stacklevel=3)
        timeout = None
    return {
        name: float(timeout or (DEFAULT_TIMEOUT if isinstance(it, HandIn) else math.inf))
        for name, it in named.items()
    }


def _name_strategies(
    strategies: Iterable[Strategy] | Mapping[str, Strategy],
) -> dict[str, Strategy]:
    if isinstance(strategies, str) or not isinstance(strategies, Iterable):
        strategies = [strategies]
    if isinstance(strategies, Mapping):
        named = dict(strategies)
    else:
        listed = list(strategies)
        named = dict(zip(numbered([name_of(it) for it in listed]), listed, strict=True))
    if not named:
        raise GameError("Give at least one strategy to compare")
    for name, strategy in named.items():
        if not isinstance(name, str):
            raise GameError(f"A strategy's name must be text, not {quote(name)}")
        resolve(strategy)  # refuses what is no strategy
    return {name: or_default(it) for name, it in named.items()}


def _check_deals(deals: Iterable[int]) -> list[int]:
    if isinstance(deals, str) or not isinstance(deals, Iterable):
        raise GameError(f"deals must be deal numbers, such as range(1, 101), not {quote(deals)}")
    numbers = [check_deal(deal) for deal in islice(deals, _MAX_DEALS + 1)]
    _check_size(len(numbers))
    ((deal, times),) = Counter(numbers).most_common(1)
    if times > 1:
        raise GameError(f"Deal {deal} is listed {times} times, which would make the intervals lie")
    return numbers


def _check_size(deals: int) -> None:
    if not 1 <= deals <= _MAX_DEALS:
        raise GameError(f"A comparison takes from 1 to {_MAX_DEALS:,} deals")
