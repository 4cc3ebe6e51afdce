"""What `compare` returns: the rows, their summary, and the games."""

from collections.abc import Iterator
from functools import cached_property
from itertools import islice, pairwise
from statistics import fmean
from typing import Any

from ..coach import Difference, paired, sign_test, wilson
from ..engine import DRAW, Game, GameError, Position, Rules, check_count, check_deal, quote
from ..pictures import check_ending, progress_bar
from ..records import save
from ..running import FAILURES, GameResult, StrategyResult
from ..texts import say, translate
from .mistakes import StrategyMistakes, find_mistakes
from .report import html_page, mime_bundle, notes_on, sheet_of, title_of
from .spreadsheets import FilePath, write_csv, write_excel

_FIELDS = ("strategy", "deal", "ending", "home", "error")


class Comparison:
    """Strategies' results on the same deals. Shows itself in a cell as a table and a chart."""

    def __init__(
        self,
        results: dict[str, StrategyResult],
        deals: list[int],
        rules: Rules,
        language: str,
        *,
        is_drawn: bool = False,
    ) -> None:
        """`is_drawn` says that `compare` drew the deals itself."""
        self.results, self.deals, self.language = results, deals, language
        self._rules, self._is_drawn = rules, is_drawn
        self._rules_column = {} if rules == Rules() else {"rules": str(rules)}
        # After an interrupt all keep the same deals, but those that began late do not set how many.
        finished = (len(it.games) for it in results.values() if it.games and not it.had_to_wait)
        self._played = min(finished, default=0)
        for result in results.values():
            kept = self._played if len(result.games) >= self._played else 0
            result.games = dict(islice(result.games.items(), kept))
        self.prints = {name: result.prints for name, result in results.items()}
        self.tracebacks = {name: it.traceback for name, it in results.items() if it.traceback}

    @property
    def interrupted(self) -> bool:
        """Did an interrupt stop the run before its last deal?"""
        return any(len(result.games) < len(self.deals) for result in self.results.values())

    @cached_property
    def notes(self) -> dict[str, list[str]]:
        """By name, what is said of a strategy under the table."""
        return {
            name: [translate(words, self.language) for words, _ in notes_on(result)]
            for name, result in self.results.items()
        }

    @cached_property
    def rows(self) -> list[dict[str, Any]]:
        """A dict for each game: strategy, deal, ending, home and error ("" for none)."""
        return [
            {"strategy": name, "deal": deal, "ending": game.ending, "home": game.home}
            | {"error": translate(game.error, self.language)}
            | self._rules_column
            for name, result in self.results.items()
            for deal, game in result.games.items()
        ]

    @cached_property
    def summary(self) -> list[dict[str, Any]]:
        """A dict for each strategy, the best first. Leads are over the next one down."""
        totals = [self._totals(name) for name, result in self.results.items() if result.games]
        totals.sort(key=lambda total: (total["wins"], total["home"]), reverse=True)
        for total, below in pairwise(totals):
            difference = self.difference(total["strategy"], below["strategy"])
            total.update(lead=difference.lead, p=difference.p)
            total.update(self._lead_at_home(total["strategy"], below["strategy"]))
        return totals

    def difference(self, name: str, other: str) -> Difference:
        """How much more often `name` won than `other`: `lead`, `low`, `high` and `p`."""
        if not (self._games(name) and self._games(other)):
            raise GameError("The comparison was interrupted before any deal was finished by both")
        return paired(self._wins(name), self._wins(other))

    def game(self, name: str, deal: int) -> Game:
        """The game as that strategy played it. `ft.Board(game)` opens it."""
        if (deal := check_deal(deal)) not in self._games(name):
            raise GameError(f"Deal {deal} was not played in this comparison")
        return self.results[name].to_game(deal)

    def moves(self, name: str | None = None) -> list[dict[str, Any]]:
        """A dict for each move, of every strategy or of one, with the table before the move."""
        return [
            {"strategy": strategy, "deal": deal} | row | self._rules_column
            for strategy in (self.results if name is None else [name])
            for deal, game in self._games(strategy).items()
            for row in _move_rows(Position.from_deal(deal, rules=self._rules), game)
        ]

    def save(self, path: FilePath) -> None:
        """Write every game as a record, all in one file, which `Game.load_all` reads."""
        check_ending(path, ".ft")
        games = (result.to_game(deal) for result in self.results.values() for deal in result.games)
        save("\n".join(game.to_text() for game in games), path)

    def mistakes(
        self, name: str, count: int = 5, *, games: int = 3, progress: bool = True
    ) -> StrategyMistakes:
        """That strategy's costliest decisions. `games` is how many of its games to review."""
        count, games = check_count(count, "count"), check_count(games, "games")
        with progress_bar(say("review.reviewing"), self.language, show=progress) as advance:
            return find_mistakes(self._result(name), count, games, self.language, advance)

    def to_csv(self, path: FilePath | None = None) -> str:
        """The rows as CSV, which is also written to `path` if there is one."""
        return write_csv([*_FIELDS, *self._rules_column], self.rows, path)

    def to_excel(self, path: FilePath) -> None:
        """Write the table and its notes as an .xlsx file, with the rows on a second sheet."""
        fields = [*_FIELDS, *self._rules_column]
        rows = [fields, *([row[it] for it in fields] for row in self.rows)]
        table = [*sheet_of(self.summary, self.results, self.language), []]
        table += [[note] for notes in self.notes.values() for note in notes]
        names = (translate(say(f"compare.sheet_{it}"), self.language) for it in ("table", "games"))
        write_excel(dict(zip(names, (table, rows), strict=True)), path, self.language)

    def to_html(self, path: FilePath | None = None) -> str:
        """An offline page with the table and the chart, also written to `path` if there is one."""
        body = self._repr_mimebundle_()["text/html"]
        return html_page(body, self._rules, self.language, path)

    def _result(self, name: str) -> StrategyResult:
        if not isinstance(name, str) or name not in self.results:
            raise GameError(f"Give one of the names {list(self.results)}, not {quote(name)}")
        return self.results[name]

    def _games(self, name: str) -> dict[int, GameResult]:
        return self._result(name).games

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
        (low, high), loading = wilson(wins, len(games)), self.results[name].loading
        return {
            "strategy": name,
            "games": len(games),
            "wins": wins,
            "rate": wins / len(games),
            "low": low,
            "high": high,
            "home": fmean(game.home for game in games),
            "seconds": fmean(game.seconds for game in games if game.ending != "skipped"),
            "load_seconds": loading and loading.seconds,
            "errors": sum(game.ending in FAILURES for game in games),
            "repeats": self.results[name].repeats,  # does a deal go the same way again?
            **dict.fromkeys(("lead", "p", "home_lead", "home_p")),
        }

    def _repr_mimebundle_(self, **_: object) -> dict[str, str]:
        title = title_of(self._played, len(self.deals), self.interrupted, self._rules)
        notes = [say("compare.drawn")] if self._is_drawn else []
        return mime_bundle(title, self.summary, self.results, notes, self.language)

    def __repr__(self) -> str:
        return self._repr_mimebundle_()["text/plain"]


def _move_rows(table: Position, game: GameResult) -> Iterator[dict[str, Any]]:
    reasons = game.reasons
    for step, move in enumerate(game.moves):
        after = table.after(move)
        card = after.waste[-1] if move is DRAW else table.pile(move.source)[-move.count]
        yield {
            "step": step,
            "move": str(move),
            "card": str(card),
            "source": move.source,
            "target": move.target,
            "home": table.home,
            "stock": table.stock_count,
            "waste": len(table.waste),
            "spaces": len(table.spaces),
            "reason": reasons.get(step, ""),
            "ending": game.ending,
        }
        table = after
