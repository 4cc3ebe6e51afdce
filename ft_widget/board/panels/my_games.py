"""The My games panel: each of the player's games, with its result."""

from itertools import islice
from typing import TypedDict

from ...engine import FORTY_THIEVES
from ...records import Outcome
from ..commands import Needs, command
from .panel import Panel

_FIRST_ROWS = 30
READING_TIME = 0.05  # seconds of a frame that may go to replaying records


class GameRow(TypedDict):
    key: str
    number: str  # such as "7", or "7b" if the game has several records
    game: str  # empty for Forty Thieves
    deal: str
    title: str
    outcome: Outcome
    length: int
    home: int
    current: bool


class GamesData(TypedDict):
    rows: list[GameRow]
    count: int
    reading: bool  # records that were put in the folder are read a few for each frame


class MyGamesPanel(Panel):
    _most_rows = _FIRST_ROWS

    def opened(self) -> None:
        self._most_rows = _FIRST_ROWS

    @command("more games", Needs.NOTHING)
    def show_more(self) -> None:
        self._most_rows *= 2

    def data(self) -> GamesData:
        with self.games.my_games.listing(READING_TIME) as listing:
            entry = self.games.my_games.entry(self.games.current)
            rows = [
                GameRow(
                    key=row.key,
                    number=f"{row.number}{row.letter}",
                    game="" if row.rules == FORTY_THIEVES else self.words(row.rules.title),
                    deal=str(row.deal or ""),
                    title=row.summary.title,
                    outcome=row.outcome,
                    length=row.summary.length,
                    home=row.summary.home,
                    current=row.key in (entry.key, entry.name),
                )
                for row in islice(listing.rows(), self._most_rows)
            ]
        self.has_more = not listing.complete
        return GamesData(rows=rows, count=len(listing), reading=self.has_more)
