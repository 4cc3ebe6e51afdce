"""A player's score over many games."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby


@dataclass(frozen=True, slots=True)
class Statistics:
    played: int
    won: int
    rate: float  # from 0 to 1, and 0 before any game
    current_streak: int  # wins in a row, up to the last game
    best_streak: int

    @classmethod
    def of(cls, wins: Sequence[bool]) -> Statistics:
        """From whether each game was won, oldest first."""
        streaks = [sum(run) for _, run in groupby(wins)] or [0]
        rate = sum(wins) / len(wins) if wins else 0.0
        return cls(len(wins), sum(wins), rate, streaks[-1], max(streaks))
