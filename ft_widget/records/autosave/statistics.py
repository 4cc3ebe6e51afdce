"""A player's score: which games count as played and as won."""

from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import TypedDict

from .stamps import Stamp


class Statistics(TypedDict):
    played: int
    won: int
    rate: float  # from 0 to 1, and 0 before any game
    current_streak: int  # wins in a row, up to the last game
    best_streak: int


def counted_games(stamps: Iterable[Stamp]) -> list[bool]:
    """Whether each game that counts was won, in the order that they were started."""
    stamps = sorted(stamps, key=lambda stamp: (stamp.started, stamp.played))
    games: dict[object, list[Stamp]] = {}
    for index, stamp in enumerate(stamps):
        # A game that went on in a second file is still one game.
        games.setdefault((stamp.started, stamp.deal) if stamp.started else index, []).append(stamp)
    latest = max((stamp.played for stamp in stamps), default=0)
    counted = []
    for copies in games.values():
        won, last = any(stamp.result == "won" for stamp in copies), copies[-1]
        abandoned = last.result == "playing" and 0 < last.played < latest
        if won or abandoned or last.result == "lost":
            counted.append(won)
    return counted


def statistics_of(wins: Sequence[bool]) -> Statistics:
    """From whether each game was won, oldest first."""
    streaks = [sum(run) for _, run in groupby(wins)] or [0]
    return Statistics(
        played=len(wins),
        won=sum(wins),
        rate=sum(wins) / len(wins) if wins else 0.0,
        current_streak=streaks[-1],
        best_streak=max(streaks),
    )
