"""A player's score: which games count as played and as won."""

from collections.abc import Sequence
from itertools import groupby
from typing import Literal, TypedDict

from .stamps import SaveMetadata

Outcome = Literal["won", "assisted", "lost", "left", "playing"]


class Statistics(TypedDict):
    played: int
    won: int  # with no help
    assisted: int
    rate: float  # from 0 to 1, and 0 before any game
    current_streak: int  # wins in a row, up to the last game
    best_streak: int


def outcome_of(copies: Sequence[SaveMetadata], latest: int) -> Outcome:
    """Of one game, from each of its records. `latest` is `played` of the game in hand."""
    last = max(copies, key=lambda metadata: (metadata.played, metadata.left))
    in_hand = last.played == latest > 0 and not last.left
    wins = [metadata for metadata in copies if metadata.result == "won"]
    if last.result == "finish" and not in_hand:
        wins.append(last)
    if wins:
        return "assisted" if all(metadata.assisted for metadata in wins) else "won"
    if last.result == "lost":
        return "lost"
    return "left" if last.result == "playing" and last.played and not in_hand else "playing"


def statistics_of(outcomes: Sequence[Outcome]) -> Statistics:
    """From each game's outcome, oldest first."""
    wins = [outcome == "won" for outcome in outcomes if outcome != "playing"]
    streaks = [sum(run) for _, run in groupby(wins)] or [0]
    return Statistics(
        played=len(wins),
        won=sum(wins),
        assisted=outcomes.count("assisted"),
        rate=sum(wins) / len(wins) if wins else 0.0,
        current_streak=streaks[-1],
        best_streak=max(streaks),
    )
