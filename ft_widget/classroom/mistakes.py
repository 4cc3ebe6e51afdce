"""A strategy's costliest decisions, from reviews of a few of its games."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import groupby, islice

from ..coach import Findings, Note, name_theme, review_in_slices
from ..engine import Game, Move, Rules
from ..pictures import Progress, charts, folded_principles
from ..running import FAILURES, GameResult, StrategyResult
from ..search import complete, scale_progress
from ..strategies import play_out
from ..texts import Phrase, number, say, translate

_MISTAKE_FIELDS = ("deal", "step", "loss", "theme", "principle", "reason", "own_reason")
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
    principle: str | None
    reason: str
    own_reason: str  # the one that the strategy gave, if any
    game: Game = field(repr=False)
    _note: Note = field(repr=False)

    def to_exercise(self, *, language: str = "en") -> Game:
        """A lesson that asks for the best plan here, with the strategy's move as its trap."""
        return self._note.to_exercise(language=language)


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
        pages = folded_principles((it.principle for it in self), self._language)
        return charts.mime_bundle(
            [title, charts.text_table(table, align)],
            [charts.paragraph(title), charts.html_table(table, align), pages],
        )

    def __repr__(self) -> str:
        return self._repr_mimebundle_()["text/plain"]


def find_mistakes(
    result: StrategyResult, count: int, games: int, language: str, advance: Progress
) -> StrategyMistakes:
    deals, found = deals_to_review(result, games), []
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


def deals_to_review(result: StrategyResult, count: int) -> list[int]:
    """Lost games come first, and among them those played to the end that `planner` wins."""

    def outcome(deal: int) -> tuple[bool, bool]:
        return result.games[deal].ending == "won", result.games[deal].ending in FAILURES

    played = sorted((deal for deal, it in result.games.items() if it.packed_moves), key=outcome)
    chosen: list[int] = []
    for _, group in groupby(played[: max(count, _MAX_CANDIDATES)], outcome):
        deals = list(group)
        winnable = (deal for deal in deals if _planner_wins(deal, result.rules))
        chosen += islice(winnable, max(count - len(chosen), 0))
        chosen += [deal for deal in deals if deal not in chosen]
    return chosen[:count]


@lru_cache(1000)  # all the strategies of a comparison ask about the same deals
def _planner_wins(deal: int, rules: Rules) -> bool:
    return play_out(deal, "planner", rules=rules).status == "won"


def own_reason(result: GameResult, step: int) -> str:
    """The latest reason that the strategy gave in the turn of that step, if any."""
    turn = max((at + 1 for at, it in enumerate(result.moves[:step]) if it == "draw"), default=0)
    return next((it for at, it in reversed(result.reasons.items()) if turn <= at <= step), "")


def _mistake_from(
    findings: Findings, note: Note, result: GameResult, language: str
) -> StrategyMistake:
    game = findings.game.copy()
    findings.annotate(game, language)
    game.step = note.step
    return StrategyMistake(
        deal=game.deal or 0,
        step=note.step,
        played=note.played,
        better=note.better,
        loss=note.loss,
        theme=note.theme,
        principle=note.principle,
        reason=translate(note.reason, language),
        own_reason=own_reason(result, note.step),
        game=game,
        _note=note,
    )


def _mistake_cells(index: int, mistake: StrategyMistake) -> list[str]:
    theme = name_theme(mistake.theme) if mistake.theme else ""
    counts = map(str, (index, mistake.deal, mistake.step + 1))
    return [*counts, number(-100 * mistake.loss), theme, mistake.reason, mistake.own_reason]
