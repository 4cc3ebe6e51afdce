"""Many reviews side by side: accuracy game by game, and the themes that cost most."""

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
from ...search import Slices, complete, part
from ...texts import Phrase, check_language, number, say, translate
from ..facts.contrasts import THEMES
from ..words.reasons import name_theme
from .memory import ReviewCache, ReviewSummary
from .studying import study

GameSource = str | os.PathLike[str] | Game | Iterable[Game]

_WIDTH, _HEIGHT = 640, 206
_LEFT, _RIGHT, _TOP, _BOTTOM = 48, 624, 36, 166


class Reviewed(NamedTuple):
    game: Game
    digest: ReviewSummary


class Theme(NamedTuple):
    name: str
    notes: int
    loss: float


class Report:
    """What `progress` finds. Shows itself in a cell, with a chart."""

    def __init__(self, reviewed: Sequence[Reviewed], language: str) -> None:
        self._digests, self._language = [it.digest for it in reviewed], language
        self.themes = {theme.name: theme.notes for theme in themes_of(self._digests)}
        self.rows = [_row(place, *it) for place, it in enumerate(reviewed, 1)]
        if any(it.game.rules != FORTY_THIEVES for it in reviewed):
            for row, (game, _) in zip(self.rows, reviewed, strict=True):
                row["rules"] = str(game.rules)

    def _repr_mimebundle_(self, **_: object) -> dict[str, str]:
        if not self._digests:
            return {"text/plain": self._word(say("progress.no_games"))}
        accuracies = [digest.accuracy for digest in self._digests]
        head = self._word(headline(accuracies))
        cells: list[Sequence[str]] = [
            [say(f"progress.{name}") for name in ("theme", "notes", "points", "lesson")],
            *(
                [name_theme(name), number(notes), number(100 * loss), THEMES[name]]
                for name, notes, loss in themes_of(self._digests)
            ),
        ]
        if rest := [it.loss for each in self._digests for it in each.mistakes if not it.theme]:
            cells.append([say("progress.other"), number(len(rest)), number(100 * sum(rest)), ""])
        rows = [list(map(self._word, row)) for row in cells]
        text, html = [head], [self._chart(accuracies), charts.paragraph(head)]
        if rows[1:]:
            text.append(charts.text_table(rows, "<>><"))
            html.append(charts.html_table(rows, "<>><"))
        return charts.shown(text, html)

    def _chart(self, accuracies: Sequence[float]) -> str:
        title, count = self._word(say("progress.chart")), len(accuracies)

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
        axis = self._word(say("progress.game"))
        parts.append(charts.label((_LEFT + _RIGHT) / 2, _BOTTOM + 31, axis))
        return charts.svg(_WIDTH, _HEIGHT, title, parts)

    def _word(self, text: str) -> str:
        return translate(text, self._language)

    def __repr__(self) -> str:
        return self._repr_mimebundle_()["text/plain"]


def progress(games: GameSource, *, progress: bool = True, language: str = "en") -> Report:
    """Accuracy and themes over a folder of records, or some Games. Each is reviewed only once."""
    return Report(reviews_of(games, check_language(language), show=progress), language)


def reviews_of(games: GameSource, language: str, *, show: bool) -> list[Reviewed]:
    """Of those that have moves, the oldest first."""
    memory, found = _gather(games)
    with progress_bar(say("review.reviewing"), language, show=show) as advance:
        return complete(review_all([game for game in found if game.moves], memory), advance)


def review_all(games: Sequence[Game], memory: ReviewCache) -> Slices[list[Reviewed]]:
    reviewed, new, done = [], sum(memory.recall(game) is None for game in games), 0
    for game in games:
        if (digest := memory.recall(game)) is None:
            digest = memory.keep((yield from part(study(game), done / new, (done + 1) / new)))
            done += 1
        reviewed.append(Reviewed(game, digest))
    return reviewed


def themes_of(digests: Iterable[ReviewSummary]) -> list[Theme]:
    """The costliest first."""
    mistakes = [it for digest in digests for it in digest.mistakes]
    themes = (
        Theme(name, count, sum(it.loss for it in mistakes if it.theme == name))
        for name, count in Counter(it.theme for it in mistakes if it.theme).items()
    )
    return sorted(themes, key=lambda theme: -theme.loss)


def headline(accuracies: Sequence[float]) -> Phrase:
    key = "progress.mean" if len(accuracies) > 1 else "progress.single"
    return say(key, count=len(accuracies), accuracy=number(fmean(accuracies)))


def _gather(games: GameSource) -> tuple[ReviewCache, list[Game]]:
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


def _row(place: int, game: Game, digest: ReviewSummary) -> dict[str, object]:
    themes = Counter(it.theme for it in digest.mistakes)
    return {
        "game": place,
        "deal": game.deal,
        "status": game.nodes[-1].position.status,
        "moves": len(game.moves),
        "accuracy": digest.accuracy,
        "play": digest.play,
        "luck": digest.luck,
        "notes": len(digest.mistakes),
        **{theme: themes[theme] for theme in THEMES},
    }
