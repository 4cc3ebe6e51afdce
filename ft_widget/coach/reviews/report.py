"""`ft.progress`: what the reviews of many games say, as figures and as three answers."""

import json
import os
from collections import Counter
from collections.abc import Sequence
from html import escape
from pathlib import Path

from ...engine import FORTY_THIEVES
from ...pictures import charts, folded_principle
from ...strategies import PRINCIPLES
from ...texts import check_language, number, say, translate
from ..contrasts import THEMES
from ..reasons import name_theme
from . import rates
from .answers import Answers
from .many_games import GameSource, reviews_of
from .summaries import ReviewSummary


class ProgressReport:
    """What `progress` finds. Shows itself in a cell, with a chart."""

    def __init__(self, summaries: Sequence[ReviewSummary], language: str, folder: str = "") -> None:
        self._folder = folder
        self._answers, self._language = Answers(summaries), language
        games = rates.with_choices(summaries)
        self.error_rate = rates.error_rate(games) if games else None
        self.habits = rates.habits_of(summaries)
        self.unexplained = rates.unexplained(games) if games else None
        self.trend = trend.way if (trend := rates.trend_of(games)) else None
        self._theme_losses = _losses_by_theme(summaries)
        self.themes = {name: len(losses) for name, losses in self._theme_losses.items()}
        self.rows = [_row(place, it) for place, it in enumerate(summaries, 1)]
        if any(it.rules != str(FORTY_THIEVES) for it in summaries):
            for row, summary in zip(self.rows, summaries, strict=True):
                row["rules"] = summary.rules

    def _repr_mimebundle_(self, **_: object) -> dict[str, str]:
        if not self.rows:
            return {"text/plain": translate(say("progress.no_games"), self._language)}
        text = self._answers.to_text(self._language)
        html = [self._answers.to_html(self._language, self._ways_on, self._way_to_practice)]
        if self.themes:
            cells: list[Sequence[str]] = [
                [say(f"progress.{name}") for name in ("theme", "notes", "points", "lesson")],
                *(
                    [name_theme(name), number(len(it)), number(100 * sum(it)), THEMES[name]]
                    for name, it in self._theme_losses.items()
                ),
            ]
            rows = [[translate(cell, self._language) for cell in row] for row in cells]
            title = translate(say("progress.themes"), self._language)
            text += ["", charts.text_table(rows, "<>><")]
            html.append(charts.folded(title, charts.html_table(rows, "<>><")))
        return charts.mime_bundle(text, html)

    def _ways_on(self, name: str) -> str:
        return folded_principle(name, self._language, then=self._way_to_practice(name))

    def _way_to_practice(self, name: str | None) -> str:
        given = [json.dumps(self._folder, ensure_ascii=False)] if self._folder else []
        given += [f'principle="{name}"'] if name else []
        given += [f'language="{self._language}"'] if self._language != "en" else []
        words = translate(say("progress.start"), self._language)
        return f"<p>{escape(words)}: <code>ft.practice({escape(', '.join(given))})</code></p>"

    def __repr__(self) -> str:
        return self._repr_mimebundle_()["text/plain"]


def progress(games: GameSource, *, progress: bool = True, language: str = "en") -> ProgressReport:
    """The error rate and the habits in a folder of records, or some Games.

    Each game is reviewed only once.
    """
    summaries = reviews_of(games, check_language(language), show=progress)
    is_folder = isinstance(games, str | os.PathLike) and Path(games).expanduser().is_dir()
    return ProgressReport(summaries, language, str(games) if is_folder else "")


def _losses_by_theme(summaries: Sequence[ReviewSummary]) -> dict[str, list[float]]:
    """The costliest theme comes first."""
    losses: dict[str, list[float]] = {}
    for mistake in (it for summary in summaries for it in summary.mistakes):
        if mistake.theme:
            losses.setdefault(mistake.theme, []).append(mistake.loss)
    return dict(sorted(losses.items(), key=lambda it: -sum(it[1])))


def _row(place: int, summary: ReviewSummary) -> dict[str, object]:
    themes, errors = Counter(it.theme for it in summary.mistakes), summary.errors
    return {
        "game": place,
        "deal": summary.deal,
        "status": summary.status,
        "moves": summary.moves,
        "accuracy": errors.accuracy,
        "play": summary.play,
        "luck": summary.luck,
        "notes": len(summary.mistakes),
        **{theme: themes[theme] for theme in THEMES},
        "choices": errors.choices,
        "error_rate": errors.rate,
        **{
            name: errors.by_principle.get(name, 0) / errors.choices if errors.choices else None
            for name in PRINCIPLES
        },
    }
