"""The reviews of many games, and the progress that they show."""

import os
import warnings
from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

from ...engine import FORTY_THIEVES, Game, GameError, quote
from ...pictures import charts, progress_bar
from ...records import MyGames
from ...search import Slices, complete, scale_progress
from ...texts import Phrase, check_language, number, say, translate
from ..contrasts import THEMES
from ..reasons import name_theme
from .cache import ReviewCache, ReviewSummary
from .one_game import review_in_slices

GameSource = str | os.PathLike[str] | Game | Iterable[Game]

_WIDTH, _HEIGHT = 640, 206
_LEFT, _RIGHT, _TOP, _BOTTOM = 48, 624, 36, 166


class Reviewed(NamedTuple):
    game: Game
    summary: ReviewSummary


class ThemeTotal(NamedTuple):
    """How many notes have a theme, and what they cost in all."""

    name: str
    notes: int
    loss: float


class ProgressReport:
    """What `progress` finds. Shows itself in a cell, with a chart."""

    def __init__(self, reviewed: Sequence[Reviewed], language: str) -> None:
        self._summaries, self._language = [it.summary for it in reviewed], language
        self.themes = {theme.name: theme.notes for theme in themes_of(self._summaries)}
        self.rows = [_row(place, *it) for place, it in enumerate(reviewed, 1)]
        if any(it.game.rules != FORTY_THIEVES for it in reviewed):
            for row, (game, _) in zip(self.rows, reviewed, strict=True):
                row["rules"] = str(game.rules)

    def _repr_mimebundle_(self, **_: object) -> dict[str, str]:
        if not self._summaries:
            return {"text/plain": self._translate(say("progress.no_games"))}
        accuracies = [summary.accuracy for summary in self._summaries]
        head = self._translate(headline(accuracies))
        cells: list[Sequence[str]] = [
            [say(f"progress.{name}") for name in ("theme", "notes", "points", "lesson")],
            *(
                [name_theme(name), number(notes), number(100 * loss), THEMES[name]]
                for name, notes, loss in themes_of(self._summaries)
            ),
        ]
        if rest := [it.loss for each in self._summaries for it in each.mistakes if not it.theme]:
            cells.append([say("progress.other"), number(len(rest)), number(100 * sum(rest)), ""])
        rows = [list(map(self._translate, row)) for row in cells]
        text, html = [head], [self._chart(accuracies), charts.paragraph(head)]
        if rows[1:]:
            text.append(charts.text_table(rows, "<>><"))
            html.append(charts.html_table(rows, "<>><"))
        return charts.mime_bundle(text, html)

    def _chart(self, accuracies: Sequence[float]) -> str:
        title, count = self._translate(say("progress.chart")), len(accuracies)

        def y(accuracy: float) -> float:
            return round(_BOTTOM - (_BOTTOM - _TOP) * accuracy / 100, 1)

        parts = [charts.label(_LEFT, 8, title, "start")]
        for mark in range(0, 101, 25):
            parts.append(charts.stroke(f"M{_LEFT} {y(mark)}H{_RIGHT}", opacity=0.15))
            parts.append(charts.label(_LEFT - 8, y(mark), str(mark), "end"))
        xs = [round(_LEFT + (_RIGHT - _LEFT) * (at + 0.5) / count, 1) for at in range(count)]
        points = [f"{x} {y(accuracy)}" for x, accuracy in zip(xs, accuracies, strict=True)]
        parts.append(charts.stroke(f"M{'L'.join(points)}", charts.BLUE, 2))
        for place, (x, accuracy) in enumerate(zip(xs, accuracies, strict=True), 1):
            parts.append(f'<circle cx="{x}" cy="{y(accuracy)}" r="3" fill="{charts.BLUE}"/>')
            if not place % (count // 16 + 1):
                parts.append(charts.label(x, _BOTTOM + 14, str(place)))
        axis = self._translate(say("progress.game"))
        parts.append(charts.label((_LEFT + _RIGHT) / 2, _BOTTOM + 31, axis))
        return charts.svg(_WIDTH, _HEIGHT, title, parts)

    def _translate(self, text: str) -> str:
        return translate(text, self._language)

    def __repr__(self) -> str:
        return self._repr_mimebundle_()["text/plain"]


def progress(games: GameSource, *, progress: bool = True, language: str = "en") -> ProgressReport:
    """Accuracy and themes over a folder of records, or some Games. Each is reviewed only once."""
    return ProgressReport(reviews_of(games, check_language(language), show=progress), language)


def reviews_of(games: GameSource, language: str, *, show: bool) -> list[Reviewed]:
    """The reviews of the games that have moves. A folder's games come oldest first."""
    cache, found = _find_games(games)
    with progress_bar(say("review.reviewing"), language, show=show) as advance:
        return complete(review_all([game for game in found if game.moves], cache), advance)


def review_all(games: Sequence[Game], cache: ReviewCache) -> Slices[list[Reviewed]]:
    reviewed, new, done = [], sum(cache.recall(game) is None for game in games), 0
    for game in games:
        if (summary := cache.recall(game)) is None:
            summary = cache.keep(
                (yield from scale_progress(review_in_slices(game), done / new, (done + 1) / new))
            )
            done += 1
        reviewed.append(Reviewed(game, summary))
    return reviewed


def themes_of(summaries: Iterable[ReviewSummary]) -> list[ThemeTotal]:
    """The themes of the mistakes, the costliest first."""
    mistakes = [it for summary in summaries for it in summary.mistakes]
    themes = (
        ThemeTotal(name, count, sum(it.loss for it in mistakes if it.theme == name))
        for name, count in Counter(it.theme for it in mistakes if it.theme).items()
    )
    return sorted(themes, key=lambda theme: -theme.loss)


def headline(accuracies: Sequence[float]) -> Phrase:
    key = "progress.mean" if len(accuracies) > 1 else "progress.single"
    return say(key, count=len(accuracies), accuracy=number(fmean(accuracies)))


def _find_games(games: GameSource) -> tuple[ReviewCache, list[Game]]:
    if isinstance(games, str | os.PathLike):
        if (path := Path(games).expanduser()).is_file():
            return ReviewCache(), list(Game.load_all(path))
        if not path.is_dir():
            raise GameError(f"There is no folder {quote(os.fspath(games))}")
        my_games = MyGames(path)
        found = my_games.own_games()
        for notice in my_games.notices.current:
            warnings.warn(notice, stacklevel=4)
        return ReviewCache(path), found
    given = list(games) if isinstance(games, Iterable) else [games]
    if strange := [it for it in given if not isinstance(it, Game)]:
        raise TypeError(f"Give a folder of records, or Games, not {quote(strange[0])}")
    return ReviewCache(), [game.copy() for game in given]


def _row(place: int, game: Game, summary: ReviewSummary) -> dict[str, object]:
    themes = Counter(it.theme for it in summary.mistakes)
    return {
        "game": place,
        "deal": game.deal,
        "status": game.nodes[-1].position.status,
        "moves": len(game.moves),
        "accuracy": summary.accuracy,
        "play": summary.play,
        "luck": summary.luck,
        "notes": len(summary.mistakes),
        **{theme: themes[theme] for theme in THEMES},
    }
