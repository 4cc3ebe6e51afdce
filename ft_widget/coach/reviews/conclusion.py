"""How a review ends: with what to do differently, or with what else decided the game."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from html import escape
from typing import NamedTuple

from ...pictures import charts, folded_principle, principle_line
from ...search import COSTLY, nothing_hidden
from ...strategies import AnalysedPlan
from ...texts import Phrase, join, number, percent, say, translate
from ..instructions import join_with_and
from ..principles import advice_on, name_principle
from .choices import Choice, describe_choice, name_win, suggest

_MOST_TAKEAWAYS = 2
_PRINCIPLE_WEIGHT = 2  # a principle helps in the next deal too, so its loss counts for more


class Takeaway(NamedTuple):
    """One thing to do differently: a principle, or else the better plan of one turn."""

    principle: str | None
    steps: tuple[int, ...]  # where it mattered, the costliest first
    loss: float  # in all
    title: str
    advice: str
    evidence: str


class Conclusion(NamedTuple):
    opening: Phrase
    takeaways: list[Takeaway]

    @property
    def words(self) -> Phrase:
        return join([self.opening, *map(_words, self.takeaways)])

    def takeaways_in(self, language: str) -> list[Takeaway]:
        return [
            Takeaway(name, steps, loss, *(translate(it, language) for it in texts))
            for name, steps, loss, *texts in self.takeaways
        ]

    def to_text(self, language: str) -> list[str]:
        lines = [translate(self.opening, language)]
        for it in self.takeaways:
            link = f" {principle_line(it.principle, language)}" if it.principle else ""
            lines.append(f"- {translate(_words(it), language)}{link}")
        return lines

    def to_html(self, language: str) -> str:
        parts = [charts.paragraph(translate(self.opening, language))]
        for it in self.takeaways_in(language):
            rest = escape(f"{it.advice} {it.evidence}")
            parts.append(f'<p style="margin:8px 0 0"><b>{escape(it.title)}.</b> {rest}</p>')
            parts.append(folded_principle(it.principle, language))
        style = f"border-left:4px solid {charts.BLUE};margin:12px 0;padding:4px 12px;max-width:44em"
        return f'<div style="{style}">{"".join(parts)}</div>'


def conclude(
    choices: Sequence[Choice], status: str, odds: float, cost: float, luck: float
) -> Conclusion:
    """`status` and `odds` are the last step's. `cost` is that of all the turns, however good."""
    takeaways = [_takeaway(faults) for faults in costliest_faults(choices)]
    is_playing = status == "playing"
    key = "won" if status == "won" else "open" if is_playing and odds >= COSTLY else "lost"
    # The cards must have cost twice as much as the play, since both figures are rough.
    is_unlucky = key == "lost" and takeaways and -luck > 2 * cost
    unlucky = [say("conclusion.unlucky")] if is_unlucky else []
    if takeaways:
        key += "_faults"
    elif cost >= COSTLY:
        key += "_slips"
        takeaways = [_takeaway(slips) for slips in _repeated_slips(choices)]
    elif key == "lost" and is_playing:
        key = "hopeless"
    figures = {"odds": percent(odds), "points": number(100 * cost), "least": number(100 * COSTLY)}
    return Conclusion(join([*unlucky, say(f"conclusion.{key}", **figures)]), takeaways)


def costliest_faults(choices: Iterable[Choice]) -> list[list[Choice]]:
    """The one or two groups of mistakes and doubtful turns that there is most to learn from."""
    groups = _by_principle(it for it in choices if it.verdict != "good")
    groups.sort(key=lambda it: -_loss_of(it) * (_PRINCIPLE_WEIGHT if it[0].topic else 1))
    return sorted(groups[:_MOST_TAKEAWAYS], key=_loss_of, reverse=True)


def _repeated_slips(choices: Iterable[Choice]) -> list[list[Choice]]:
    """The costliest principle, if any, that several small slips went against."""
    groups = (it for it in _by_principle(choices) if len(it) > 1)
    return sorted(groups, key=_loss_of)[-1:]


def _by_principle(choices: Iterable[Choice]) -> list[list[Choice]]:
    """A choice that has no principle stands alone."""
    groups = defaultdict[str | int, list[Choice]](list)
    for choice in choices:
        groups[choice.topic or choice.step].append(choice)
    return list(groups.values())


def _takeaway(faults: Sequence[Choice]) -> Takeaway:
    first, loss = faults[0], _loss_of(faults)
    is_sure = all(it.verdict == "mistake" for it in faults)
    numbers = join_with_and([str(it.step + 1) for it in faults])
    moves = say("conclusion.moves" if faults[1:] else "conclusion.move", moves=numbers)
    if first.topic:
        kind = "mattered_often" if faults[1:] else "mattered"
        title, advice = name_principle(first.topic), advice_on(first.topic)
    elif nothing_hidden(first.position):
        kind, title = "thrown", say("conclusion.plan_the_end")
        advice = name_win(first.position, first.best)
    else:
        kind, title = "cost", say("conclusion.look_again", moves=moves)
        best = AnalysedPlan(first.position.view(), first.best)
        better = suggest(best, "reasons.better" if is_sure else "reasons.rather")[0]
        advice = join([describe_choice(first.position, first.played), better])
    key = f"conclusion.{kind}" if is_sure else f"conclusion.{kind}_perhaps"
    evidence = say(key, moves=moves, points=number(100 * max(it.loss for it in faults)))
    steps = tuple(it.step for it in sorted(faults, key=lambda it: -it.loss))
    return Takeaway(first.topic, steps, loss, title, advice, evidence)


def _loss_of(choices: Iterable[Choice]) -> float:
    return sum(it.loss for it in choices)


def _words(takeaway: Takeaway) -> Phrase:
    return join([join([takeaway.title, takeaway.advice], ". "), takeaway.evidence])
