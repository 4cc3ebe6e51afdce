"""A strategy's costliest decisions, in the coach's words and its own."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import islice

from ...coach import Findings, Note, name_theme, study
from ...engine import Game, Move, Rules
from ...pictures import Progress, charts
from ...search import complete, part
from ...strategies import play_out
from ...texts import Phrase, number, say, translate
from .sheet import Sheet

_SCREENED = 100  # lost games
_FIELDS = ("deal", "step", "loss", "theme", "reason", "own_reason")


@dataclass(frozen=True)
class Mistake:
    """`ft.Board(mistake.game)` opens it, just before the move."""

    deal: int
    step: int
    played: Move
    better: Move
    loss: float
    theme: str | None
    reason: str
    own_reason: str
    game: Game = field(repr=False)


class Mistakes(list[Mistake]):
    """A list that shows itself as a table."""

    def __init__(self, found: Iterable[Mistake], title: Phrase, language: str) -> None:
        super().__init__(found)
        self._title, self._language = title, language

    @property
    def rows(self) -> list[dict[str, object]]:
        return [{name: getattr(it, name) for name in _FIELDS} for it in self]

    def _repr_mimebundle_(self, **_: object) -> dict[str, str]:
        names = ("place", "deal", "move", "points", "theme", "coach", "own")
        cells: list[Sequence[str]] = [
            [say(f"mistakes.{name}") for name in names],
            *map(_cells, range(len(self)), self),
        ]
        width = len(names) - (not any(it.own_reason for it in self))
        table = [[translate(cell, self._language) for cell in row[:width]] for row in cells]
        title, align = translate(self._title, self._language), ">>>><<<"[:width]
        if not self:
            return {"text/plain": title}
        return charts.shown(
            [title, charts.text_table(table, align)],
            [charts.paragraph(title), charts.html_table(table, align)],
        )

    def __repr__(self) -> str:
        return self._repr_mimebundle_()["text/plain"]


def worth_reviewing(sheet: Sheet, count: int, rules: Rules) -> list[int]:
    """Lost games come first, and of them those that `planner` wins."""

    def promise(deal: int) -> tuple[bool, bool]:
        planned = play_out(deal, "planner", rules=rules)
        return sheet.games[deal].ending == "won", planned.status != "won"

    played = (deal for deal, game in sheet.games.items() if game.moves)
    lost_first = sorted(played, key=lambda deal: sheet.games[deal].ending == "won")
    return sorted(islice(lost_first, max(count, _SCREENED)), key=promise)[:count]


def costliest(
    name: str, sheet: Sheet, games: Sequence[Game], count: int, progress: Progress, language: str
) -> Mistakes:
    reviews = [
        complete(part(study(game), done / len(games), (done + 1) / len(games)), progress)
        for done, game in enumerate(games)
    ]
    found = [_mistake(its, note, sheet, language) for its in reviews for note in its.notes]
    key = "title" if found else "none" if games else "no_moves"
    title = say(f"mistakes.{key}", strategy=name, count=len(games))
    return Mistakes(sorted(found, key=lambda it: -it.loss)[:count], title, language)


def _mistake(findings: Findings, note: Note, sheet: Sheet, language: str) -> Mistake:
    game, deal = findings.game.copy(), findings.game.deal or 0
    findings.annotate(game, language)
    game.step = note.step
    outcome = sheet.games[deal]
    turn = max((at + 1 for at, it in enumerate(game.moves[: note.step]) if it == "draw"), default=0)
    said = [words for step, words in outcome.reason_at.items() if turn <= step <= note.step]
    reason, own = translate(note.reason, language), said[-1] if said else ""
    return Mistake(
        deal, note.step, note.played, note.better, note.loss, note.theme, reason, own, game
    )


def _cells(place: int, it: Mistake) -> list[str]:
    theme = name_theme(it.theme) if it.theme else ""
    counts = map(str, (place, it.deal, it.step + 1))
    return [*counts, number(-100 * it.loss), theme, it.reason, it.own_reason]
