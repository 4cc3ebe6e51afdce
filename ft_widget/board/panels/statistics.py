"""The Statistics panel. It travels as HTML, which `ft.progress` shares."""

from collections.abc import Iterable
from functools import partial
from html import escape
from typing import NamedTuple, TypedDict

from ...coach import Answers, MyReviews, name_principle
from ...engine import Rules
from ...records import MyGames, Statistics
from ...search import Slices
from ...texts import percent, say
from ..jobs import AnyJob
from .my_games import READING_TIME
from .panel import Panel

_LATEST_GAMES = 100  # that the answers are about


class StatisticsData(TypedDict):
    html: str
    reading: bool


class _Found(NamedTuple):
    answers: Answers
    reviewed: int
    waiting: int


class StatisticsPanel(Panel):
    """While it is open, it reviews the games that are over, the latest first."""

    _seen: tuple[int, str] | None = None  # the number and the status of the player's game

    def update(self, *, is_open: bool) -> None:
        now = (self.games.number, self.games.current.status) if is_open else None
        if now is None:
            self.stop_job()
        elif now != self._seen:
            work = partial(_gather, self.games.my_games, self.games.current.rules)
            self.start_job(work, self.job and self.job.found)  # the old answers stay meanwhile
        self._seen = now

    def data(self) -> StatisticsData:
        rules = self.games.current.rules
        with self.games.my_games.listing(READING_TIME) as listing:
            played = {it: score for it, score in listing.by_rules.items() if score["played"]}
        self.has_more = not listing.complete
        return StatisticsData(
            html=self._answers() + self._scores(rules, played), reading=self.has_more
        )

    def _answers(self) -> str:
        found: _Found | None = self.job.found if self.job else None
        status = self._paragraph(self.problem) if self.problem else ""
        if found is None:
            return status
        answers, reviewed, waiting = found
        if waiting and not self.problem:
            label = self._text(say("progress.looking", count=waiting))
            bar = f'<progress aria-label="{label}" value="{reviewed}" max="{reviewed + waiting}">'
            status = f'<p class="ft-aside">{label}{bar}</progress></p>'
        if waiting and not reviewed:
            return status
        practice = self.games.my_games.practice
        is_done = practice.read().has_finished_round(practice.today())
        return status + answers.to_html(
            self.settings.language, self._ways_on, self._to_practice, has_practised=is_done
        )

    def _ways_on(self, name: str) -> str:
        def link(way: str) -> str:
            label = self._text(say(f"progress.to_{way}"))
            names = f'data-{way}="{name}" aria-label="{label}: {self._text(name_principle(name))}"'
            return f'<button type="button" {names}>{label}</button>'

        return f'<span class="ft-progress-links">{link("page")}{link("practice")}</span>'

    def _to_practice(self, name: str | None) -> str:
        attributes = f'type="button" class="ft-button" data-primary data-practice="{name or ""}"'
        return f"<button {attributes}>{self._text(say('progress.start'))}</button>"

    def _scores(self, rules: Rules, played: dict[Rules, Statistics]) -> str:
        """By the present rules in full, and by the others briefly."""
        parts = []
        if score := played.get(rules):
            figures = {name: str(it) for name, it in score.items()} | {
                "rate": percent(score["rate"])
            }
            parts.append(f"<p><b>{self._text(rules.title)}</b></p>")
            parts.append(self._list((say(f"progress.score_{k}"), it) for k, it in figures.items()))
        if others := [(it, score) for it, score in played.items() if it != rules]:
            parts.append(
                self._list(
                    (it.title, say("progress.won_of", won=score["won"], played=score["played"]))
                    for it, score in others
                )
            )
        return "".join([*parts, self._paragraph(say("progress.what_counts"))]) if parts else ""

    def _list(self, rows: Iterable[tuple[str, str]]) -> str:
        items = (f"<dt>{self._text(name)}</dt><dd>{self._text(it)}</dd>" for name, it in rows)
        return f'<dl class="ft-figures">{"".join(items)}</dl>'

    def _paragraph(self, text: object) -> str:
        return f'<p class="ft-aside">{self._text(text)}</p>'

    def _text(self, text: object) -> str:
        return escape(self.words(text))


def _gather(my_games: MyGames, rules: Rules, job: AnyJob) -> Slices[None]:
    reviews = MyReviews(my_games, rules, _LATEST_GAMES, in_hand=False)  # as the scores count
    waiting = reviews.unreviewed
    while True:
        job.found = _Found(Answers(summaries := reviews.summaries), len(summaries), len(waiting))
        if not waiting:
            return
        yield from reviews.review(waiting.pop())
        yield 0
