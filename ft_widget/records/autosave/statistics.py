"""The list of a player's games, how each has ended, and the statistics that follow."""

import time
from collections import defaultdict
from collections.abc import Container, Iterator, Sequence
from itertools import cycle, groupby
from string import ascii_lowercase
from typing import Literal, NamedTuple, TypedDict

from ...engine import DECK, Rules
from .metadata import RecordHeader, SaveMetadata
from .store import GameStore, GameSummary

Outcome = Literal["won", "assisted", "lost", "left", "playing", "watched", "lesson", "shared"]
# In a watched game the player has made no move, and a shared one came in a link.
_UNCOUNTED = ("playing", "watched", "lesson", "shared")


class Statistics(TypedDict):
    played: int
    won: int  # with no help
    assisted: int
    rate: float  # from 0 to 1, and 0 before any game
    current_streak: int  # wins in a row, up to the last game
    best_streak: int


def statistics_of(outcomes: Sequence[Outcome]) -> Statistics:
    """`outcomes` has the oldest game first."""
    wins = [outcome == "won" for outcome in outcomes if outcome not in _UNCOUNTED]
    streaks = [sum(run) for _, run in groupby(wins)] or [0]
    return Statistics(
        played=len(wins),
        won=sum(wins),
        assisted=outcomes.count("assisted"),
        rate=sum(wins) / len(wins) if wins else 0.0,
        current_streak=streaks[-1],
        best_streak=max(streaks),
    )


def _outcome_of(copies: Sequence[SaveMetadata], held: Container[int]) -> Outcome:
    """The outcome of one game, given the metadata of each record that it is in."""
    if all(metadata.is_shared for metadata in copies):
        return "shared"
    if not (copies := [metadata for metadata in copies if metadata.assisted != "all"]):
        return "watched"
    last = max(copies, key=lambda metadata: metadata.play_order)
    is_in_hand = last.start_order in held
    wins = [metadata for metadata in copies if metadata.result == "won"]
    if last.result == "finish" and not is_in_hand:
        wins.append(last)
    if wins:
        return "assisted" if all(metadata.assisted for metadata in wins) else "won"
    if last.result == "lost":
        return "lost"
    return "left" if last.result == "playing" and last.play_order and not is_in_hand else "playing"


class ListingRow(NamedTuple):
    key: str
    number: int  # the game's, from 1. Two records of one game have the same number.
    letter: str  # tells those apart
    deal: int | None
    rules: Rules
    outcome: Outcome
    summary: GameSummary


class Listing:
    """A store's records, grouped into games.

    Some records must be replayed for this. After `seconds`, no more are, and `complete` is False.
    """

    def __init__(self, store: GameStore, seconds: float) -> None:
        self.complete = True
        self._store, self._headers = store, store.headers()
        self._deadline = time.monotonic() + seconds
        self._games = self._group_into_games()
        self._held = store.board().held
        self._outcomes = list(map(self._outcome, self._games))

    @property
    def by_rules(self) -> dict[Rules, Statistics]:
        outcomes = defaultdict[Rules, list[Outcome]](list)
        for copies, outcome in zip(self._games, self._outcomes, strict=True):
            outcomes[self._headers[next(iter(copies))].rules].append(outcome)
        return {rules: statistics_of(its) for rules, its in outcomes.items()}

    def statistics(self, rules: Rules) -> Statistics:
        return self.by_rules.get(rules) or statistics_of([])

    def __len__(self) -> int:
        return sum(map(len, self._games))

    def rows(self) -> Iterator[ListingRow]:
        """A row for each record, the newest first."""
        for index, copies in reversed(list(enumerate(self._games))):
            letters = cycle(ascii_lowercase if len(copies) > 1 else [""])
            for key, letter in reversed(list(zip(copies, letters, strict=False))):
                if summary := self._summary(key):
                    deal, rules = self._headers[key].deal_and_rules
                    outcome = self._outcome({key: copies[key]})
                    if copies[key].result == "won":  # the player may have gone back since
                        summary = summary._replace(
                            length=summary.winning_length or summary.length, home=2 * len(DECK)
                        )
                    yield ListingRow(key, index + 1, letter, deal, rules, outcome, summary)
                elif not self.complete:
                    return

    def _outcome(self, copies: dict[str, SaveMetadata]) -> Outcome:
        ordinary = [it for key, it in copies.items() if not self._headers[key].is_lesson]
        return _outcome_of(ordinary, self._held) if ordinary else "lesson"

    def _group_into_games(self) -> list[dict[str, SaveMetadata]]:
        """For each game, in the order that they were started: its records' metadata, by key."""
        autosaved: defaultdict[object, list[str]] = defaultdict(list)
        for key, header in self._headers.items():
            if header.metadata.start_order and not header.is_lesson:
                autosaved[header.deal_and_rules].append(key)
        games: defaultdict[object, dict[str, SaveMetadata]] = defaultdict(dict)
        for key, header in sorted(self._headers.items(), key=lambda item: item[1].metadata):
            if not (metadata := self._metadata(key, header)):
                continue
            if metadata.start_order:
                games[metadata.start_order, header.deal_and_rules][key] = metadata
            # A record that the user put in the folder counts unless another has the same line.
            elif (summary := self._summary(key)) and summary.line not in games:
                others = filter(None, map(self._summary, autosaved[header.deal_and_rules]))
                if not any(summary.line in other.lines for other in others):
                    games[summary.line][key] = metadata
        return list(games.values())

    def _metadata(self, key: str, header: RecordHeader) -> SaveMetadata | None:
        if header.intact:
            return header.metadata
        summary = self._summary(key)
        return summary and header.metadata.with_result(*summary.result)

    def _summary(self, key: str) -> GameSummary | None:
        if key not in self._store.summaries and time.monotonic() > self._deadline:
            self.complete = False
            return None
        return self._store.summary(key)
