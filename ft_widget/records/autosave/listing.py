"""From the records on a shelf to games: one game may lie in several."""

import time
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from ...engine import Rules
from .shelf import GameStore
from .stamps import SaveMetadata, Stamp
from .statistics import Outcome, Statistics, outcome_of, statistics_of
from .summaries import Summary, with_result


class Row(NamedTuple):
    key: str
    number: int  # of the game, from 1
    deal: int | None
    rules: Rules
    outcome: Outcome
    summary: Summary


class Listing:
    """The games, as far as they can be told apart within so many seconds of replaying."""

    def __init__(self, store: GameStore, seconds: float) -> None:
        self.complete = True
        self._store, self._stamps = store, store.stamps()
        self._deadline = time.monotonic() + seconds
        self._games = self._gather()
        latest = max((stamp.metadata.played for stamp in self._stamps.values()), default=0)
        self._outcomes = [outcome_of(list(copies.values()), latest) for copies in self._games]

    @property
    def by_rules(self) -> dict[Rules, Statistics]:
        outcomes = defaultdict[Rules, list[Outcome]](list)
        for copies, outcome in zip(self._games, self._outcomes, strict=True):
            outcomes[self._stamps[next(iter(copies))].rules].append(outcome)
        return {rules: statistics_of(its) for rules, its in outcomes.items()}

    def statistics(self, rules: Rules) -> Statistics:
        return self.by_rules.get(rules) or statistics_of([])

    def __len__(self) -> int:
        return sum(map(len, self._games))

    def rows(self) -> Iterator[Row]:
        """The newest first."""
        for index, copies in reversed(list(enumerate(self._games))):
            for key in reversed(copies):
                if not (summary := self._summary(key)):
                    if not self.complete:
                        return
                    continue
                yield Row(key, index + 1, *self._stamps[key].start, self._outcomes[index], summary)

    def _gather(self) -> list[dict[str, SaveMetadata]]:
        """The facts in each record of each game, in the order that the games were started."""
        ours: defaultdict[object, list[str]] = defaultdict(list)
        for key, stamp in self._stamps.items():
            ours[stamp.start] += [key] if stamp.metadata.started else []
        games: defaultdict[object, dict[str, SaveMetadata]] = defaultdict(dict)
        for key, stamp in sorted(self._stamps.items(), key=lambda item: item[1].metadata):
            if not (metadata := self._metadata(key, stamp)):
                continue
            if metadata.started:
                games[metadata.started, stamp.start][key] = metadata
            elif (put := self._summary(key)) and put.line not in games:
                others = filter(None, map(self._summary, ours[stamp.start]))
                if not any(put.line in other.lines for other in others):
                    games[put.line][key] = metadata
        return list(games.values())

    def _metadata(self, key: str, stamp: Stamp) -> SaveMetadata | None:
        if stamp.intact:
            return stamp.metadata
        summary = self._summary(key)
        return summary and with_result(stamp.metadata, summary.result)

    def _summary(self, key: str) -> Summary | None:
        if key not in self._store.summaries and time.monotonic() > self._deadline:
            self.complete = False
            return None
        return self._store.summary(key)
