"""What `compare` gives: the rows, their summary, and the games behind them."""

import csv
import io
import os
from collections.abc import Iterable
from functools import cached_property
from itertools import pairwise
from statistics import fmean
from typing import Any, NamedTuple

from ..coach import Difference, paired, sign_test, wilson
from ..engine import MOVES_BY_TEXT, Game, GameError, Move, check_deal, quote
from ..records import save
from ..texts import encodable
from . import report

_FIELDS = ("strategy", "deal", "ending", "home", "error")
_MOVES = list(MOVES_BY_TEXT.values())
_CODES = {move: code for code, move in enumerate(_MOVES)}


class Outcome(NamedTuple):
    """One strategy's game of one deal."""

    ending: str
    home: int
    error: str
    seconds: float
    moves: bytes  # kept, since a user's strategy need not play the same way twice


def pack(moves: Iterable[Move]) -> bytes:
    return bytes(_CODES[move] for move in moves)


class Comparison:
    """Strategies' results on the same deals. Shows itself in a cell as a table and a chart."""

    def __init__(
        self, names: list[str], deals: list[int], finished: list[list[Outcome]], language: str
    ) -> None:
        self._planned, self._language = len(deals), language
        self._outcomes = {
            name: {deal: outcomes[i] for deal, outcomes in zip(deals, finished, strict=False)}
            for i, name in enumerate(names)
        }
        self._played = len(finished)

    @property
    def interrupted(self) -> bool:
        """Did an interrupt stop the run before its last deal?"""
        return self._played < self._planned

    @cached_property
    def rows(self) -> list[dict[str, Any]]:
        """A dict for each game: strategy, deal, ending, home and error ("" for none)."""
        return [
            dict(zip(_FIELDS, (name, deal, game.ending, game.home, game.error), strict=True))
            for name, games in self._outcomes.items()
            for deal, game in games.items()
        ]

    @cached_property
    def summary(self) -> list[dict[str, Any]]:
        """A dict for each strategy, the best first. Leads are over the next one down."""
        totals = [self._totals(name) for name in self._outcomes if self._played]
        totals.sort(key=lambda total: (total["wins"], total["home"]), reverse=True)
        for total, below in pairwise(totals):
            difference = self.difference(total["strategy"], below["strategy"])
            total.update(lead=difference.lead, p=difference.p)
            total.update(self._lead_at_home(total["strategy"], below["strategy"]))
        return totals

    def difference(self, name: str, other: str) -> Difference:
        """How much more often `name` won than `other`: `lead`, `low`, `high` and `p`."""
        if not self._played:
            raise GameError("The comparison was interrupted before any deal was finished")
        return paired(self._wins(name), self._wins(other))

    def game(self, name: str, deal: int) -> Game:
        """The game as that strategy played it. `ft.Board(game)` opens it."""
        outcome = self._games(name).get(check_deal(deal))
        if outcome is None:
            raise GameError(f"Deal {deal} was not played in this comparison")
        game = Game(deal)
        game.play(_MOVES[code] for code in outcome.moves)
        game.tags.update(Strategy=name, Ending=outcome.ending)
        game.comment = outcome.error
        return game

    def to_csv(self, path: str | os.PathLike[str] | None = None) -> str:
        """The rows as CSV, which is also written to `path` if there is one."""
        text = io.StringIO()
        cells = ([_inert(row[field]) for field in _FIELDS] for row in self.rows)
        csv.writer(text).writerows([_FIELDS, *cells])
        table = encodable(text.getvalue())
        if path is not None:
            save(table, path)
        return table

    def _games(self, name: str) -> dict[int, Outcome]:
        if name not in self._outcomes:
            raise GameError(f"{quote(name)} was not compared; the names are {list(self._outcomes)}")
        return self._outcomes[name]

    def _wins(self, name: str) -> list[bool]:
        return [game.ending == "won" for game in self._games(name).values()]

    def _lead_at_home(self, name: str, other: str) -> dict[str, float]:
        """Cards home tell strategies apart that hardly ever win."""
        pairs = zip(self._outcomes[name].values(), self._outcomes[other].values(), strict=True)
        leads = [mine.home - theirs.home for mine, theirs in pairs]
        ahead, behind = sum(lead > 0 for lead in leads), sum(lead < 0 for lead in leads)
        agree = sum(leads) * (ahead - behind) > 0  # else the test speaks against the mean
        return {"home_lead": fmean(leads), "home_p": sign_test(ahead, behind) if agree else 1.0}

    def _totals(self, name: str) -> dict[str, Any]:
        games, wins = self._outcomes[name].values(), sum(self._wins(name))
        low, high = wilson(wins, len(games))
        return {
            "strategy": name,
            "games": len(games),
            "wins": wins,
            "rate": wins / len(games),
            "low": low,
            "high": high,
            "home": fmean(game.home for game in games),
            "seconds": fmean(game.seconds for game in games),
            "errors": sum(game.ending == "error" for game in games),
            **dict.fromkeys(("lead", "p", "home_lead", "home_p")),
        }

    def _repr_mimebundle_(self, **_: object) -> dict[str, str]:
        shown = report.show(self.summary, self.rows, self._planned, self._language)
        return {kind: encodable(text) for kind, text in shown.items()}

    def __repr__(self) -> str:
        return self._repr_mimebundle_()["text/plain"]


def _inert(cell: object) -> object:
    """A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first."""
    looks_like_formula = isinstance(cell, str) and cell.lstrip().startswith(("=", "+", "-", "@"))
    return f"'{cell}" if looks_like_formula else cell
