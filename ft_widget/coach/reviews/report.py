"""The reviews of many games, and the progress that they show."""

from collections import Counter
from collections.abc import Iterable, Sequence
from statistics import fmean
from typing import NamedTuple

from ...engine import FORTY_THIEVES
from ...pictures import charts
from ...texts import Phrase, check_language, number, say, translate
from ..contrasts import THEMES
from ..reasons import name_theme
from .many_games import GameSource, reviews_of
from .summaries import ReviewSummary

_WIDTH, _HEIGHT = 640, 206
_LEFT, _RIGHT, _TOP, _BOTTOM = 48, 624, 36, 166


class ThemeTotal(NamedTuple):
    """How many notes have a theme, and what they cost in all."""

    name: str
    notes: int
    loss: float


class ProgressReport:
    """What `progress` finds. Shows itself in a cell, with a chart."""

    def __init__(self, reviewed: Sequence[ReviewSummary], language: str) -> None:
        self._summaries, self._language = reviewed, language
        self.themes = {theme.name: theme.notes for theme in themes_of(self._summaries)}
        self.rows = [_row(place, it) for place, it in enumerate(reviewed, 1)]
        if any(it.rules != str(FORTY_THIEVES) for it in reviewed):
            for row, it in zip(self.rows, reviewed, strict=True):
                row["rules"] = it.rules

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


def _row(place: int, summary: ReviewSummary) -> dict[str, object]:
    themes = Counter(it.theme for it in summary.mistakes)
    return {
        "game": place,
        "deal": summary.deal,
        "status": summary.status,
        "moves": summary.moves,
        "accuracy": summary.accuracy,
        "play": summary.play,
        "luck": summary.luck,
        "notes": len(summary.mistakes),
        **{theme: themes[theme] for theme in THEMES},
    }
