"""Playing several strategies on the same deals."""

import math
import random
import warnings
from collections import Counter
from collections.abc import Iterable, Mapping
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
from ..strategies import MAX_MOVES, PLANNERS, Strategy, name_of, resolve
from ..texts import check_language, say
from .hand_ins.hand_in import SECONDS, HandIn, check_processes, has_processes
from .in_place import InPlace
from .results.comparison import Comparison
from .results.sheet import Sheet
from .sitting import Deal, Venue

_MOST_DEALS = 1_000_000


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

    `workers` is joblib's `n_jobs`: -1 takes every core, and None one, or joblib's own setting.
    `timeout` is the seconds that one game may take: by default 60 for a hand-in, and else any.
    """
    named, numbers, rules = _named(strategies), _numbers(deals), check_rules(rules)
    max_moves = check_count(max_moves, "max_moves", least=0)
    if workers is not None and workers != -1:
        workers = check_count(workers, "workers")
    check_language(language)
    seed = check_seed(seed)  # a bad seed is refused here, rather than in every row
    limits = _limits(named, timeout)

    sheets = {name: Sheet(isinstance(it, HandIn)) for name, it in named.items()}
    bar = progress_bar(say("compare.playing"), language, show=progress)
    with bar as advance, suppress(KeyboardInterrupt), ExitStack() as cleanup:
        if any(it is None or it in PLANNERS for it in named.values()):
            search.warm_up()  # so that no game is timed with that, and a failure is told once
        venues = _venues(named, limits, workers, cleanup)
        try:
            _play(venues, [Deal(it, rules, seed, max_moves) for it in numbers], sheets, advance)
            _check_for_state(venues, named, sheets, Deal(0, rules, seed, max_moves))
        except KeyboardInterrupt:
            for name in filter(None, (venue.awaited for venue in venues)):
                sheets[name].was_awaited = True
        except Exception as fault:  # not a strategy's: a cluster has failed, or the machine is full
            if not all(sheet.games for sheet in sheets.values()):
                raise
            warnings.warn(f"The run was stopped by {fault!r}", stacklevel=2)
    return Comparison(sheets, len(numbers), rules, language)


def random_deals(count: int, seed: int | None = None) -> list[int]:
    """Deal numbers that are too large to look up from the visible cards. A `seed` repeats them."""
    _check_size(check_count(count, "count"))
    chance, deals = random.Random(None if seed is None else check_seed(seed)), dict[int, None]()
    while len(deals) < count:  # `sample` needs the range's length, which is too much for 32 bits
        deals[chance.randrange(LARGE_DEALS.start, LARGE_DEALS.stop)] = None
    return list(deals)


def _venues(
    named: dict[str, Strategy], limits: dict[str, float], workers: int | None, cleanup: ExitStack
) -> list[Venue]:
    """Where each strategy plays. Our seats stand in for joblib's own processes, which are kept
    between runs with their old code, and which one crash brings down together.
    """
    from joblib import cpu_count, effective_n_jobs
    from joblib.parallel import LokyBackend, get_active_backend

    backend, jobs = get_active_backend()
    count = effective_n_jobs(workers or jobs) if has_processes() else 1
    is_local = isinstance(backend, LokyBackend) and count > 1
    apart = [
        name
        for name, it in named.items()
        if is_local or limits[name] < math.inf or isinstance(it, HandIn)
    ]
    rest = {name: it for name, it in named.items() if name not in apart}
    venues: list[Venue] = [InPlace(rest, workers, is_shared=count > 1)] if rest else []
    if apart:
        from .tournament import Entrant, Tournament

        entrants = [Entrant(name, named[name], limits[name]) for name in apart]
        seats = count if is_local else min(count, cpu_count())
        venues.append(cleanup.enter_context(closing(Tournament(entrants, seats))))
    return venues


def _play(
    venues: list[Venue],
    deals: list[Deal],
    sheets: dict[str, Sheet],
    advance: Progress,
) -> None:
    finished = zip(deals, *(venue.play(deals) for venue in venues), strict=True)
    for done, (deal, *parts) in enumerate(finished, 1):
        for outcomes in parts:
            for name, outcome in outcomes.items():
                sheets[name].add(deal.number, outcome)
        advance(done / len(deals))


def _check_for_state(
    venues: list[Venue], named: dict[str, Strategy], sheets: dict[str, Sheet], like: Deal
) -> None:
    again = {
        name: [like._replace(number=it) for it in sheet.to_replay()]
        for name, sheet in sheets.items()
        if not isinstance(named[name], str)
    }
    replayed = {name: its for venue in venues for name, its in venue.replay(again).items()}
    for name, sheet in sheets.items():
        sheet.repeats = sheet.is_repeated_by(replayed[name]) if name in again else True


def _limits(named: dict[str, Strategy], timeout: float | None) -> dict[str, float]:
    if timeout is not None:
        check_positive(timeout, "timeout, in seconds,")
    if any(isinstance(it, HandIn) for it in named.values()):
        check_processes()
    if timeout and not has_processes():
        warnings.warn("JupyterLite cannot end a game, so timeout is ignored", stacklevel=3)
        timeout = None
    return {
        name: float(timeout or (SECONDS if isinstance(it, HandIn) else math.inf))
        for name, it in named.items()
    }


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
    _check_size(len(numbers))
    ((deal, times),) = Counter(numbers).most_common(1)
    if times > 1:
        raise GameError(f"Deal {deal} is listed {times} times, which would make the intervals lie")
    return numbers


def _check_size(deals: int) -> None:
    if not 1 <= deals <= _MOST_DEALS:
        raise GameError(f"A comparison takes from 1 to {_MOST_DEALS:,} deals")
