"""What `compare` returns: the rows, their summary, the games, and a strategy's mistakes."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice, pairwise
from statistics import fmean
from typing import Any

from ..coach import (
    Difference,
    Findings,
    Note,
    name_theme,
    paired,
    review_in_slices,
    sign_test,
    wilson,
)
from ..engine import Game, GameError, Move, Rules, check_count, check_deal, quote
from ..pictures import charts, progress_bar
from ..search import complete, scale_progress
from ..strategies import play_out
from ..texts import Phrase, number, say, translate
from .report import FilePath, html_page, mime_bundle, write_csv
from .results import FAILURES, GameResult, StrategyResult

_FIELDS = ("strategy", "deal", "ending", "home", "error")
_MISTAKE_FIELDS = ("deal", "step", "loss", "theme", "reason", "own_reason")
_MAX_CANDIDATES = 100  # deals that `planner` plays, to choose the games to review


@dataclass(frozen=True)
class StrategyMistake:
    """A costly decision. `ft.Board(mistake.game)` opens the game just before the move."""

    deal: int
    step: int
    played: Move
    better: Move
    loss: float
    theme: str | None
    reason: str
    own_reason: str  # the one that the strategy gave, if any
    game: Game = field(repr=False)


class StrategyMistakes(list[StrategyMistake]):
    """A list that shows itself as a table."""

    def __init__(self, found: Iterable[StrategyMistake], title: Phrase, language: str) -> None:
        super().__init__(found)
        self._title, self._language = title, language

    @property
    def rows(self) -> list[dict[str, object]]:
        return [{name: getattr(it, name) for name in _MISTAKE_FIELDS} for it in self]

    def _repr_mimebundle_(self, **_: object) -> dict[str, str]:
        names = ("place", "deal", "move", "points", "theme", "coach", "own")
        cells: list[Sequence[str]] = [
            [say(f"mistakes.{name}") for name in names],
            *map(_mistake_cells, range(len(self)), self),
        ]
        has_own_reasons = any(it.own_reason for it in self)
        width = len(names) if has_own_reasons else len(names) - 1
        table = [[translate(cell, self._language) for cell in row[:width]] for row in cells]
        title, align = translate(self._title, self._language), ">>>><<<"[:width]
        if not self:
            return {"text/plain": title}
        return charts.mime_bundle(
            [title, charts.text_table(table, align)],
            [charts.paragraph(title), charts.html_table(table, align)],
        )

    def __repr__(self) -> str:
        return self._repr_mimebundle_()["text/plain"]


class Comparison:
    """Strategies' results on the same deals. Shows itself in a cell as a table and a chart."""

    def __init__(
        self, results: dict[str, StrategyResult], planned: int, rules: Rules, language: str
    ) -> None:
        self._rules = rules
        self._rules_column = {} if rules == Rules() else {"rules": str(rules)}
        self._results, self._planned, self._language = results, planned, language
        self._played = min(len(result.games) for result in results.values())
        for result in results.values():  # an interrupt may leave some with one more game
            result.games = dict(islice(result.games.items(), self._played))
        self.prints = {name: result.prints for name, result in results.items()}
        self.tracebacks = {name: it.traceback for name, it in results.items() if it.traceback}

    @property
    def interrupted(self) -> bool:
        """Did an interrupt stop the run before its last deal?"""
        return self._played < self._planned

    @cached_property
    def rows(self) -> list[dict[str, Any]]:
        """A dict for each game: strategy, deal, ending, home and error ("" for none)."""
        return [
            dict(zip(_FIELDS, (name, deal, game.ending, game.home, game.error), strict=True))
            | self._rules_column
            for name, result in self._results.items()
            for deal, game in result.games.items()
        ]

    @cached_property
    def summary(self) -> list[dict[str, Any]]:
        """A dict for each strategy, the best first. Leads are over the next one down."""
        totals = [self._totals(name) for name in self._results if self._played]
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
        result = self._games(name).get(check_deal(deal))
        if result is None:
            raise GameError(f"Deal {deal} was not played in this comparison")
        game = result.to_game(deal, self._rules)
        game.tags.update(Strategy=name, Ending=result.ending)
        return game

    def mistakes(
        self, name: str, count: int = 5, *, games: int = 3, progress: bool = True
    ) -> StrategyMistakes:
        """That strategy's costliest decisions. `games` is how many of its games to review."""
        played, language = self._games(name), self._language
        count, games = check_count(count, "count"), check_count(games, "games")
        found = []
        with progress_bar(say("review.reviewing"), language, show=progress) as advance:
            deals = _deals_to_review(played, games, self._rules)
            for done, deal in enumerate(deals):
                work = scale_progress(
                    review_in_slices(self.game(name, deal)),
                    done / len(deals),
                    (done + 1) / len(deals),
                )
                findings = complete(work, advance)
                found += [
                    _mistake_from(findings, it, played[deal], language) for it in findings.notes
                ]
        key = "title" if found else "none" if deals else "no_moves"
        title = say(f"mistakes.{key}", strategy=name, count=len(deals))
        return StrategyMistakes(sorted(found, key=lambda it: -it.loss)[:count], title, language)

    def to_csv(self, path: FilePath | None = None) -> str:
        """The rows as CSV, which is also written to `path` if there is one."""
        return write_csv([*_FIELDS, *self._rules_column], self.rows, path)

    def to_html(self, path: FilePath | None = None) -> str:
        """An offline page with the table and the chart, also written to `path` if there is one."""
        body = self._repr_mimebundle_()["text/html"]
        return html_page(body, self._rules, self._language, path)

    def _games(self, name: str) -> dict[int, GameResult]:
        if name not in self._results:
            raise GameError(f"{quote(name)} was not compared; the names are {list(self._results)}")
        return self._results[name].games

    def _wins(self, name: str) -> list[bool]:
        return [game.ending == "won" for game in self._games(name).values()]

    def _lead_at_home(self, name: str, other: str) -> dict[str, float]:
        """Compare the cards home, for strategies that hardly ever win."""
        pairs = zip(self._games(name).values(), self._games(other).values(), strict=True)
        leads = [mine.home - theirs.home for mine, theirs in pairs]
        ahead, behind = sum(lead > 0 for lead in leads), sum(lead < 0 for lead in leads)
        # The sign test supports the mean lead only if both favour the same strategy.
        agree = sum(leads) * (ahead - behind) > 0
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
            "errors": sum(game.ending in FAILURES for game in games),
            "repeats": self._results[name].repeats,  # does a deal go the same way again?
            **dict.fromkeys(("lead", "p", "home_lead", "home_p")),
        }

    def _repr_mimebundle_(self, **_: object) -> dict[str, str]:
        return mime_bundle(self.summary, self._results, self._planned, self._rules, self._language)

    def __repr__(self) -> str:
        return self._repr_mimebundle_()["text/plain"]


def _deals_to_review(games: dict[int, GameResult], count: int, rules: Rules) -> list[int]:
    """Lost games come first, and among them the deals that `planner` wins."""

    def is_won(deal: int) -> bool:
        return games[deal].ending == "won"

    def priority(deal: int) -> tuple[bool, bool]:
        return is_won(deal), play_out(deal, "planner", rules=rules).status != "won"

    lost_first = sorted((deal for deal, game in games.items() if game.packed_moves), key=is_won)
    return sorted(lost_first[: max(count, _MAX_CANDIDATES)], key=priority)[:count]


def _mistake_from(
    findings: Findings, note: Note, result: GameResult, language: str
) -> StrategyMistake:
    game = findings.game.copy()
    findings.annotate(game, language)
    game.step = note.step
    # The strategy's own reason is the latest that it gave in the same turn.
    turn = max((at + 1 for at, it in enumerate(game.moves[: note.step]) if it == "draw"), default=0)
    reasons = [reason for step, reason in result.reasons.items() if turn <= step <= note.step]
    return StrategyMistake(
        deal=game.deal or 0,
        step=note.step,
        played=note.played,
        better=note.better,
        loss=note.loss,
        theme=note.theme,
        reason=translate(note.reason, language),
        own_reason=reasons[-1] if reasons else "",
        game=game,
    )


def _mistake_cells(index: int, mistake: StrategyMistake) -> list[str]:
    theme = name_theme(mistake.theme) if mistake.theme else ""
    counts = map(str, (index, mistake.deal, mistake.step + 1))
    return [*counts, number(-100 * mistake.loss), theme, mistake.reason, mistake.own_reason]
