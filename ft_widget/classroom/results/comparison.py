"""What `compare` gives: the rows, their summary, and the games behind them."""

import os
from functools import cached_property
from itertools import islice, pairwise
from statistics import fmean
from typing import Any

from ...coach import Difference, paired, sign_test, wilson
from ...engine import Game, GameError, Rules, check_count, check_deal, quote
from ...pictures import progress_bar
from ...texts import say
from ..outcomes import Outcome
from . import report
from .mistakes import Mistakes, costliest, worth_reviewing
from .sheet import FAULTS, Sheet
from .tables import as_csv, written

_FIELDS = ("strategy", "deal", "ending", "home", "error")


class Comparison:
    """Strategies' results on the same deals. Shows itself in a cell as a table and a chart."""

    def __init__(self, sheets: dict[str, Sheet], planned: int, rules: Rules, language: str) -> None:
        self._rules = rules
        self._named = {} if rules == Rules() else {"rules": str(rules)}
        self._sheets, self._planned, self._language = sheets, planned, language
        self._played = min(len(sheet.games) for sheet in sheets.values())
        for sheet in sheets.values():  # an interrupt may fall between two of them
            sheet.games = dict(islice(sheet.games.items(), self._played))
        self.prints = {name: sheet.prints for name, sheet in sheets.items()}
        self.tracebacks = {name: it.traceback for name, it in sheets.items() if it.traceback}

    @property
    def interrupted(self) -> bool:
        """Did an interrupt stop the run before its last deal?"""
        return self._played < self._planned

    @cached_property
    def rows(self) -> list[dict[str, Any]]:
        """A dict for each game: strategy, deal, ending, home and error ("" for none)."""
        return [
            dict(zip(_FIELDS, (name, deal, game.ending, game.home, game.error), strict=True))
            | self._named
            for name, sheet in self._sheets.items()
            for deal, game in sheet.games.items()
        ]

    @cached_property
    def summary(self) -> list[dict[str, Any]]:
        """A dict for each strategy, the best first. Leads are over the next one down."""
        totals = [self._totals(name) for name in self._sheets if self._played]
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
        game = outcome.replay(deal, self._rules)
        game.tags.update(Strategy=name, Ending=outcome.ending)
        return game

    def mistakes(
        self, name: str, count: int = 5, *, games: int = 3, progress: bool = True
    ) -> Mistakes:
        """That strategy's costliest decisions, from a review of so many of its `games`."""
        self._games(name)
        count, games = check_count(count, "count"), check_count(games, "games")
        sheet, language = self._sheets[name], self._language
        with progress_bar(say("review.reviewing"), language, show=progress) as advance:
            chosen = [self.game(name, deal) for deal in worth_reviewing(sheet, games, self._rules)]
            return costliest(name, sheet, chosen, count, advance, language)

    def to_csv(self, path: str | os.PathLike[str] | None = None) -> str:
        """The rows as CSV, which is also written to `path` if there is one."""
        return as_csv([*_FIELDS, *self._named], self.rows, path)

    def to_html(self, path: str | os.PathLike[str] | None = None) -> str:
        """An offline page with the table and the chart, also written to `path` if there is one."""
        body = self._repr_mimebundle_()["text/html"]
        return written(report.page(body, self._rules, self._language), path)

    def _games(self, name: str) -> dict[int, Outcome]:
        if name not in self._sheets:
            raise GameError(f"{quote(name)} was not compared; the names are {list(self._sheets)}")
        return self._sheets[name].games

    def _wins(self, name: str) -> list[bool]:
        return [game.ending == "won" for game in self._games(name).values()]

    def _lead_at_home(self, name: str, other: str) -> dict[str, float]:
        """Cards home tell strategies apart that hardly ever win."""
        pairs = zip(self._games(name).values(), self._games(other).values(), strict=True)
        leads = [mine.home - theirs.home for mine, theirs in pairs]
        ahead, behind = sum(lead > 0 for lead in leads), sum(lead < 0 for lead in leads)
        agree = sum(leads) * (ahead - behind) > 0  # else the test speaks against the mean
        return {"home_lead": fmean(leads), "home_p": sign_test(ahead, behind) if agree else 1.0}

    def _totals(self, name: str) -> dict[str, Any]:
        games, wins = self._games(name).values(), sum(self._wins(name))
        low, high = wilson(wins, len(games))
        return {
            "strategy": name,
            "games": len(games),
            "wins": wins,
            "rate": wins / len(games),
            "low": low,
            "high": high,
            "home": fmean(game.home for game in games),
            "seconds": fmean(game.seconds for game in games if game.ending != "skipped"),
            "errors": sum(game.ending in FAULTS for game in games),
            "repeats": self._sheets[name].repeats,
            **dict.fromkeys(("lead", "p", "home_lead", "home_p")),
        }

    def _repr_mimebundle_(self, **_: object) -> dict[str, str]:
        return report.show(self.summary, self._sheets, self._planned, self._rules, self._language)

    def __repr__(self) -> str:
        return self._repr_mimebundle_()["text/plain"]
