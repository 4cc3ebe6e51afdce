"""A strategy's costliest decisions, from reviews of a few of its games."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from ..coach import Findings, Note, name_theme, review_in_slices
from ..engine import Game, Move, Rules
from ..pictures import Progress, charts
from ..search import complete, scale_progress
from ..strategies import play_out
from ..texts import Phrase, number, say, translate
from .results import GameResult, StrategyResult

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


def find_mistakes(
    result: StrategyResult, count: int, games: int, language: str, advance: Progress
) -> StrategyMistakes:
    deals, found = _deals_to_review(result.games, games, result.rules), []
    for done, deal in enumerate(deals):
        work = scale_progress(
            review_in_slices(result.to_game(deal)), done / len(deals), (done + 1) / len(deals)
        )
        findings = complete(work, advance)
        found += [
            _mistake_from(findings, it, result.games[deal], language) for it in findings.notes
        ]
    key = "title" if found else "none" if deals else "no_moves"
    title = say(f"mistakes.{key}", strategy=result.name, count=len(deals))
    return StrategyMistakes(sorted(found, key=lambda it: -it.loss)[:count], title, language)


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
