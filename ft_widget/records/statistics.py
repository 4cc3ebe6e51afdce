"""A player's score over many games."""

from collections.abc import Sequence
from itertools import groupby
from typing import TypedDict


class Statistics(TypedDict):
    played: int
    won: int
    rate: float  # from 0 to 1, and 0 before any game
    current_streak: int  # wins in a row, up to the last game
    best_streak: int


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
