"""When each exercise is due. It is worked out from the log each time, so nothing can go stale."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import UTC, date, datetime, timedelta
from itertools import pairwise
from typing import NamedTuple

from ...records import UNTIL_SOLVED, Try

_RETENTION = 0.85  # a repeat comes when the chance of solving it has fallen to this
_LONGEST = 180  # days: the longest wait, and the most that one break counts for
_SKIP_WAIT = 3  # days. Each further skip in a row multiplies the wait by this.
_EPOCH = datetime(2000, 1, 1, tzinfo=UTC)


class Wait(NamedTuple):
    since: int  # a day, as `Schedule` counts them
    days: int


class Schedule:
    """It has the exercises that were set in a round, or went wrong anywhere.

    Days are counted along the log, and the count stands still where the clock went back. So a
    wrong clock can make an exercise come early, but never late.
    """

    def __init__(self, tries: Sequence[Try], today: date) -> None:
        from fsrs import Card, Rating, Scheduler

        scheduler = Scheduler(
            desired_retention=_RETENTION,
            learning_steps=(),
            relearning_steps=(),
            maximum_interval=_LONGEST,
            enable_fuzzing=False,
        )
        *days, self._today = _count_days([*(it.day for it in tries), today])
        self.waits: dict[str, Wait] = {}
        cards: dict[str, Card] = {}
        rated: dict[str, int] = {}  # the last day on which each was tried
        skips: dict[str, int] = {}
        for day, (_, key, result, in_round, _) in _as_they_count(zip(days, tries, strict=True)):
            if rated.get(key) == day:
                continue  # only the first try of a day shows what the player knew
            if result == "skipped":
                skips[key] = min(skips.get(key, 1) * _SKIP_WAIT, _LONGEST)
                self.waits[key] = Wait(day, skips[key])
                continue
            rated[key], skips[key] = day, 1
            if result != "solved" or in_round or key in self.waits:
                known = Rating.Good if key in cards else Rating.Easy  # it was known at first sight
                now = _EPOCH + timedelta(day)
                cards[key], _ = scheduler.review_card(
                    cards.get(key) or Card(card_id=0),
                    known if result == "solved" else Rating.Again,
                    now,
                )
                self.waits[key] = Wait(day, (cards[key].due - now).days)

    def days_left(self, key: str) -> int:
        return sum(self.waits[key]) - self._today

    def due(self, within: int = 0) -> list[str]:
        """Those with the shortest wait first, so that no backlog holds up what was missed."""
        keys = [key for key in self.waits if self.days_left(key) <= within]
        return sorted(keys, key=lambda key: (self.waits[key].days, self.days_left(key)))


def _as_they_count(tries: Iterable[tuple[int, Try]]) -> Iterator[tuple[int, Try]]:
    """A miss in a course counts on the day when its lesson is solved, and not before."""
    held: dict[str, Try] = {}
    for day, it in tries:
        if it.detail == UNTIL_SOLVED:
            held[it.exercise] = it
        else:
            yield day, held.pop(it.exercise, it) if it.result == "solved" else it


def _count_days(dates: Sequence[date]) -> list[int]:
    counts = [0]
    for before, after in pairwise(dates):
        counts.append(counts[-1] + min(max((after - before).days, 0), _LONGEST))
    return counts
