"""Am I getting better, what costs me most, and what should I do now?

A cell and the Statistics panel show the same HTML. Each adds its links to the guide and practice.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from html import escape
from pathlib import Path

from ...engine import FORTY_THIEVES
from ...texts import Phrase, join, percent, say, translate
from ..principles import advice_on, name_principle
from . import rates
from .rate_chart import habit_bar, rate_chart
from .rates import FEWEST_FOR_TREND, Rate
from .summaries import ReviewSummary

_STYLE = Path(__file__).with_name("answers.css").read_text("utf-8")
_MOST_HABITS = 3
# A habit that is shown has this share of the error rate, and costs more than the reviews' noise.
_LEAST_SHARE, _LEAST_HABIT = 0.05, 0.0005
_WINS = {"usual_wins": 7, "guide_wins": 20}  # of 100 games: docs/figures.md


class Answers:
    """The three answers. None of them claims more than the games bear out."""

    def __init__(self, summaries: Sequence[ReviewSummary]) -> None:
        self._summaries, self._games = summaries, rates.with_choices(summaries)
        self._rate = rates.error_rate(self._games) if self._games else None
        self._is_classic = all(it.rules == str(FORTY_THIEVES) for it in summaries)
        self._trend = rates.trend_of(self._games)
        # A habit that the player has already dropped is not what costs most.
        self._lately = rates.since_change(summaries)
        self._habits, self._shown = rates.habits_of(self._lately), []
        if games := rates.with_choices(self._lately):
            least = max(_LEAST_SHARE * rates.error_rate(games), _LEAST_HABIT)
            self._shown = [it for it, cost in self._habits.items() if cost >= least][:_MOST_HABITS]

    def to_text(self, language: str) -> list[str]:
        lines: list[str] = list(self._nothing_yet)
        if self._rate is not None:
            habits = [(name_principle(name), self._habits[name]) for name in self._shown]
            lines = [
                join([say("progress.ask_trend"), *self._on_trend(self._rate)]),
                join([say("progress.rate"), join(self._meaning)], ". "),
                join([say("progress.ask_habits"), *self._on_habits]),
                *(join(["- ", title, ": ", _with_interval(cost)], "") for title, cost in habits),
                *self._on_the_rest,
                join([say("progress.ask_next"), *self._on_next]),
            ]
        return [translate(line, language) for line in lines]

    def to_html(
        self,
        language: str,
        ways_on: Callable[[str], str],
        to_practice: Callable[[str | None], str],
        *,
        has_practised: bool = False,
    ) -> str:
        """`ways_on` leads from a habit to its page and to practice. Both functions give HTML."""

        def words(text: str) -> str:
            return escape(translate(text, language))

        def answer(question: str, lead: str, *rest: str) -> str:
            head = f"<h3>{words(say(f'progress.ask_{question}'))}</h3>"
            return f"{head}<p><b>{words(lead)}</b> {words(join(rest))}</p>"

        def aside(*sentences: str) -> str:
            return f'<p class="ft-progress-aside">{words(join(sentences))}</p>' if sentences else ""

        def habit(name: str) -> str:
            cost, widest = self._habits[name], 2 * self._habits[self._shown[0]]
            bar = habit_bar(cost, widest, translate(_with_interval(cost), language))
            title = f"<span>{words(name_principle(name))}</span> <b>{words(_figure(cost))}</b>"
            return f'<div class="ft-progress-habit"><p>{title}</p>{bar}{ways_on(name)}</div>'

        if self._rate is None:
            parts = [answer("next", *self._nothing_yet)]
        else:
            chart = rate_chart(self._games, self._trend, language, guide=self._is_classic)
            # The answers come before their figures, so that a phone shows all three.
            parts = [
                answer("trend", *self._on_trend(self._rate)),
                answer("habits", *self._on_habits),
                answer("next", *(self._after_practice if has_practised else self._on_next)),
                "" if has_practised else to_practice(self._sure_habit),
                f"<h4>{words(say('progress.rate'))}</h4>",
                aside(*self._meaning),
                chart if self._games[1:] else "",
                f"<h4>{words(say('progress.parts'))}</h4>" if self._shown else "",
                *map(habit, self._shown),
                aside(*self._on_the_rest),
            ]
        classes = "ft-progress tex2jax_ignore mathjax_ignore"
        return f'<div class="{classes}"><style>{_STYLE}</style>{"".join(parts)}</div>'

    @property
    def _nothing_yet(self) -> list[Phrase]:
        why = "no_choices" if self._summaries else "welcome"
        return [say("progress.play"), say(f"progress.{why}")]

    @property
    def _meaning(self) -> list[Phrase]:
        usual, guide = _figure(rates.USUAL_RATE), _figure(rates.GUIDES_RATE)
        scale = say("progress.scale", usual=usual, guide=guide, **_WINS)
        return [say("progress.meaning"), *([scale] if self._is_classic else [])]

    def _on_trend(self, rate: Rate) -> list[Phrase]:
        count = len(self._games)
        if trend := self._trend:
            figures = {"before": _figure(trend.before), "now": _figure(trend.now)}
            change = say("progress.change", count=trend.latest, **figures)
            return [say(f"progress.{trend.way}"), change]
        key = "single" if count == 1 else "mean"
        level = say(f"progress.{key}", count=count, rate=_with_interval(rate))
        if count >= FEWEST_FOR_TREND:
            return [say("progress.no_change"), level]
        return [say("progress.too_early"), level, say("progress.needs", count=FEWEST_FOR_TREND)]

    @property
    def _sure_habit(self) -> str | None:
        first, second, *_ = self._habits
        games = rates.with_choices(self._lately)
        return first if self._shown and rates.clearly_costs_more(games, first, second) else None

    @property
    def _on_habits(self) -> list[Phrase]:
        since = [say("progress.since", count=self._trend.latest)] if self._trend else []
        if not self._shown:
            return [say("progress.no_habit"), *since]
        title = name_principle(self._shown[0])
        if self._sure_habit:
            return [say("progress.habit", title=title), *since]
        return [say("progress.perhaps", title=title), say("progress.not_sure"), *since]

    @property
    def _on_the_rest(self) -> list[Phrase]:
        """What the habits that are shown leave out. The notes may have more to say of it."""
        parts = {
            "smaller": sum(cost for it, cost in self._habits.items() if it not in self._shown),
            "rest": rates.unexplained(rates.with_choices(self._lately)),
        }
        rest = [
            say(f"progress.{k}", rate=_figure(it)) for k, it in parts.items() if it >= _LEAST_HABIT
        ]
        topics = Counter(it.topic for each in self._lately for it in each.mistakes if it.topic)
        for name, count in topics.most_common(1):
            if count > 2 and name not in self._shown:
                rest.append(say("progress.notes_say", title=name_principle(name), count=count))
        return rest

    @property
    def _on_next(self) -> list[Phrase]:
        if name := self._sure_habit:
            return [say("progress.practise_it"), advice_on(name)]
        return [say("progress.practise_all"), say("progress.play_more")]

    @property
    def _after_practice(self) -> list[Phrase]:
        if not self._shown:
            return [say("progress.play_on"), say("progress.practised")]
        play = say("progress.play_with", title=name_principle(self._shown[0]))
        return [play, advice_on(self._shown[0]), say("progress.practised")]


def _figure(rate: float) -> Phrase:
    return percent(rate, _digits(rate))


def _with_interval(rate: Rate) -> Phrase:
    if not rate.is_bounded:
        return _figure(rate)
    low, high = (percent(it, _digits(rate)) for it in (rate.low, rate.high))
    return say("progress.within", rate=_figure(rate), low=low, high=high)


def _digits(rate: float) -> int:
    return 2 if 0 < rate < 0.001 else 1
