"""Which exercises a round gets: what is due, the player's own mistakes, and new puzzles."""

import random
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import date
from itertools import islice

from ...coach import ReviewSummary, habits_of, principle, since_change
from ...engine import Game, GameError
from ...records import PracticeLog, RoundPlan
from ...strategies import PRINCIPLES
from .. import puzzles
from ..drills import mistake_record, mistakes_in
from ..lesson import Lesson, built_in
from .schedule import Schedule

ROUND = 7  # exercises
_MOST_DUE, _MOST_MISTAKES = 5, 3  # with one place kept for a new puzzle
_RECENT_GAMES = 30  # their mistakes come before older ones
_HABIT_GAMES = 100  # the latest. Of these, only those since the player's level changed count.
_RECENT_PUZZLES = 14
_GAMES_TO_TRUST = 3  # with so many, the player's habits weigh as much as the principles' worth
_UP, _DOWN = 0.25, 0.5  # of a level, for a new puzzle. It settles where two in three are solved.

Chosen = dict[str, str | None]  # each exercise's key, with its principle


def record_of(key: str, log: PracticeLog) -> Game:
    return built_in(key) or Game.from_text(log.records.get(key, ""))


def choose_round(
    log: PracticeLog, summaries: Sequence[ReviewSummary], today: date, only: str | None
) -> PracticeLog:
    """What to add to the log for a new round, perhaps on `only` one principle."""
    schedule, seen = Schedule(log.tries, today), {it.exercise for it in log.tries}
    chosen = dict(islice(_repeats(schedule.due(), log, only), _MOST_DUE))

    mistakes = mistakes_in(summaries[-_RECENT_GAMES:]) | mistakes_in(summaries)
    new = [key for key, it in mistakes.items() if key not in seen and only in (None, it.topic)]
    records = {}
    for key in new[: min(_MOST_MISTAKES, ROUND - 1 - len(chosen))]:
        chosen[key], records[key] = mistakes[key].topic, mistake_record(mistakes[key]).to_text()

    weights = {only: 1.0} if only else _weights(since_change(summaries[-_HABIT_GAMES:]))
    chosen |= islice(_new_puzzles(log, weights, today), ROUND - len(chosen))

    # Once all the puzzles have been seen, repeats come early.
    done = {it.exercise for it in log.tries if it.day == today} | chosen.keys()
    early = [key for key in sorted(schedule.waits, key=schedule.days_left) if key not in done]
    chosen |= islice(_repeats(early, log, only), ROUND - len(chosen))
    plan = RoundPlan(today, len(log.tries), _interleaved(chosen))
    return PracticeLog((), records, {only or "": plan})


def _repeats(
    keys: Sequence[str], log: PracticeLog, only: str | None
) -> Iterator[tuple[str, str | None]]:
    for key in keys:
        with suppress(GameError):  # a puzzle of a later release, or a record that was edited
            if only in (None, name := Lesson(record_of(key, log)).principle):
                yield key, name


def _weights(summaries: Sequence[ReviewSummary]) -> dict[str, float]:
    """What each principle is worth to anyone, until the games show what it costs this player."""
    worth = {name: principle(name).worth for name in PRINCIPLES}
    habits, trust = habits_of(summaries), len(summaries) / _GAMES_TO_TRUST
    all_worth, all_cost = sum(worth.values()), sum(habits.values()) or 1
    return {it: worth[it] / all_worth + trust * habits.get(it, 0) / all_cost for it in PRINCIPLES}


def _new_puzzles(
    log: PracticeLog, weights: dict[str, float], today: date
) -> Iterator[tuple[str, str | None]]:
    """Over the days, each principle gets a share of them that follows its weight."""
    every, seen = puzzles.collection(), {it.exercise for it in log.tries}
    firsts = _first_results(log)
    level, rng = _level(list(firsts.values())), random.Random(f"{today} {len(log.tries)}")
    turns = Counter(every[key].principle for key in list(firsts)[-_RECENT_PUZZLES:])
    left = {it: [key for key in puzzles.dealt(principle=it) if key not in seen] for it in weights}
    while names := [name for name in left if left[name]]:
        name = max(names, key=lambda it: weights[it] / (1 + turns[it]))
        rng.shuffle(left[name])
        key = min(left[name], key=lambda it: abs(puzzles.LEVELS.index(every[it].level) - level))
        left[name].remove(key)
        turns[name] += 3  # so that one round has several principles
        yield key, name


def _first_results(log: PracticeLog) -> dict[str, bool]:
    """Was each decision puzzle solved at its first try? The oldest comes first."""
    decisions = {name for name, it in puzzles.collection().items() if it.stock}
    firsts: dict[str, bool] = {}
    for it in log.tries:
        if it.exercise in decisions and it.result != "skipped":
            firsts.setdefault(it.exercise, it.result == "solved")
    return firsts


def _level(results: Sequence[bool]) -> int:
    level = 0.0
    for solved in results:
        level = min(max(level + (_UP if solved else -_DOWN), 0), len(puzzles.LEVELS) - _UP)
    return int(level)


def _interleaved(chosen: Chosen) -> tuple[str, ...]:
    """In their order, except that no principle comes twice in a row if that can be avoided."""
    left, order, last = dict(chosen), [], None
    while left:
        counts = Counter(filter(None, left.values()))
        others = [key for key, name in left.items() if name is None or name != last] or [*left]
        pressing = (key for key in others if 2 * counts[left[key] or ""] > len(left))
        order.append(key := next(pressing, others[0]))
        last = left.pop(key)
    return tuple(order)
