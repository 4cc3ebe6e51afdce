"""Playing several strategies on the same deals."""

import math
import random
import warnings
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack, closing, suppress
from itertools import islice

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
from ..pictures import Progress, progress_bar
from ..strategies import MAX_MOVES, PLANNERS, Strategy, name_of, or_default, resolve
from ..texts import check_language, say
from .comparison import Comparison
from .executors import Executor, JoblibExecutor
from .game_run import GameSetup
from .hand_ins import DEFAULT_TIMEOUT, HandIn, check_processes, has_processes
from .results import StrategyResult

_MAX_DEALS = 1_000_000


def compare(
    strategies: Iterable[Strategy] | Mapping[str, Strategy],
    deals: Iterable[int] = range(1, 1001),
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

    setups = [GameSetup(deal, rules, seed, max_moves) for deal in numbers]
    results = {
        name: StrategyResult(name, rules, isinstance(it, HandIn), isinstance(it, str))
        for name, it in named.items()
    }
    bar = progress_bar(say("compare.playing"), language, show=progress)
    with bar as advance, suppress(KeyboardInterrupt), ExitStack() as cleanup:
        if any(it in PLANNERS for it in named.values()):
            search.warm_up()  # a search that cannot load raises here, rather than in every row
        executors = [
            cleanup.enter_context(closing(it)) for it in _executors(named, time_limits, workers)
        ]
        try:
            _play_all(executors, setups, results, advance)
            _check_for_state(executors, named, setups[0], results)
        except KeyboardInterrupt:
            for executor in executors:
                if executor.waiting_for is not None:
                    results[executor.waiting_for].was_awaited = True
        except Exception as error:  # a cluster has failed, or the machine is full
            if not all(result.games for result in results.values()):
                raise
            warnings.warn(f"The run was stopped by {error!r}", stacklevel=2)
    return Comparison(results, len(numbers), rules, language)


def random_deals(count: int, seed: int | None = None) -> list[int]:
    """Deal numbers that are too large to look up from the visible cards. A `seed` repeats them."""
    _check_size(check_count(count, "count"))
    rng, deals = random.Random(None if seed is None else check_seed(seed)), dict[int, None]()
    while len(deals) < count:  # `sample` takes the range's length, which overflows on 32 bits
        deals[rng.randrange(LARGE_DEALS.start, LARGE_DEALS.stop)] = None
    return list(deals)


def _executors(
    named: dict[str, Strategy], time_limits: dict[str, float], workers: int | None
) -> Iterator[Executor]:
    """Hand-ins and games with a time limit run in our own processes, and the rest in joblib.

    Ours also replace joblib's default processes, which keep old code between runs, and which all
    go down if one crashes.
    """
    from joblib import cpu_count, effective_n_jobs
    from joblib.parallel import LokyBackend, get_active_backend

    backend, configured_jobs = get_active_backend()
    jobs = effective_n_jobs(workers or configured_jobs) if has_processes() else 1
    replaces_joblib = isinstance(backend, LokyBackend) and jobs > 1
    isolated = {
        name: strategy
        for name, strategy in named.items()
        if replaces_joblib or time_limits[name] < math.inf or isinstance(strategy, HandIn)
    }
    if rest := {name: it for name, it in named.items() if name not in isolated}:
        yield JoblibExecutor(rest, workers, is_parallel=jobs > 1)
    if isolated:
        from .process_executor import ProcessExecutor  # JupyterLite lacks its imports

        # A cluster may have more workers than this machine has cores.
        processes = jobs if replaces_joblib else min(jobs, cpu_count())
        yield ProcessExecutor(isolated, processes, time_limits)


def _play_all(
    executors: list[Executor],
    setups: list[GameSetup],
    results: dict[str, StrategyResult],
    advance: Progress,
) -> None:
    finished = zip(setups, *(executor.play(setups) for executor in executors), strict=True)
    for done, (setup, *by_executor) in enumerate(finished, 1):
        for games in by_executor:
            for name, game in games.items():
                results[name].add(setup.deal, game)
        advance(done / len(setups))


def _check_for_state(
    executors: list[Executor],
    named: dict[str, Strategy],
    setup: GameSetup,
    results: dict[str, StrategyResult],
) -> None:
    """Let the user's strategies play a few deals again. The built-in ones keep no state."""
    again = {
        name: [setup._replace(deal=deal) for deal in result.deals_to_replay()]
        for name, result in results.items()
        if not isinstance(named[name], str)
    }
    replayed = {name: games for it in executors for name, games in it.replay(again).items()}
    for name, result in results.items():
        result.repeats = result.matches(replayed[name]) if name in again else True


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
