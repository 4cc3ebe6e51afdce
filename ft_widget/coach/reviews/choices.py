"""A game's real choices: what was played, what was best, and how sure the loss is."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from ...engine import Line, Position, first_turn
from ...pictures import charts, folded_principles
from ...strategies import AnalysedPlan
from ...texts import Phrase, join, number, say, translate, uncapitalised
from ..instructions import PlanProgress, Why, name_gestures, name_played, openings
from ..principles import deciding_principle, name_principle
from .notes import Note

_MOST_NAMED = 3  # gestures
_COLOURS = {"good": "", "doubtful": charts.AMBER, "mistake": charts.RED}


class Choice(NamedTuple):
    """A turn with a real choice, judged by what the player could see."""

    step: int  # where `played` and `best` start
    played: Line
    best: Line
    loss: float  # in the chance of winning, from 0 to 1
    verdict: Literal["good", "doubtful", "mistake"]
    principle: str | None  # the one that decides for `best`
    reason: str
    position: Position
    topic: str | None = None  # `principle`, or else the one that a mistake's loss shows


def best_played(step: int, position: Position, played: Line, why: str = "none_better") -> Choice:
    reason = _reason(position, played, [say(f"choices.{why}")])
    return Choice(step, played, played, 0.0, "good", None, reason, position)


def good(
    step: int, position: Position, played: Line, best: AnalysedPlan, own: AnalysedPlan, loss: float
) -> Choice:
    """`own` is `played` with the best end to the turn. Its small loss may well be noise."""
    reason = _reason(position, played, suggest(best, "choices.not_clear"))
    principle = deciding_principle(best, own)
    return Choice(step, played, best.line, loss, "good", principle, reason, position, principle)


def doubtful(
    step: int, position: Position, played: Line, best: AnalysedPlan, own: AnalysedPlan, loss: float
) -> Choice:
    cost = say("choices.seemed", points=number(100 * loss))
    principle = deciding_principle(best, own)
    verdicts = [join([cost, it]) for it in suggest(best, "reasons.rather")]
    reason = _reason(position, played, verdicts, principle)
    return Choice(step, played, best.line, loss, "doubtful", principle, reason, position, principle)


def mistake_in(note: Note) -> Choice:
    step, played, best, loss = note.step, note.moves, note.line, note.loss
    return Choice(
        step, played, best, loss, "mistake", note.principle, note.reason, note.position, note.topic
    )


def lost_win(step: int, position: Position, played: Line, win: Line) -> Choice:
    """Where nothing is hidden, and the solver neither finds a later win nor rules it out."""
    verdict = join([say("choices.unproved"), name_win(position, win)])
    reason = _reason(position, played, [verdict])
    return Choice(step, played, win, 1.0, "doubtful", None, reason, position)


def suggest(plan: AnalysedPlan, key: str) -> list[Phrase]:
    """A text that ends in a plan, with the plan in full and then briefly."""
    plans = [say("reasons.just_draw")] if plan.only_draws else openings(plan)
    return [say(key, plan=it) for it in plans]


def name_win(position: Position, win: Line) -> Phrase:
    start = AnalysedPlan(position.view(), first_turn(win)).gestures[:1]
    return (
        say("choices.win_by", steps=name_gestures(start)) if start else say("choices.win_by_draw")
    )


def describe_choice(position: Position, played: Line) -> Phrase:
    """As in "You moved 4♦ home". Of a long turn, it names only the start."""
    plan = AnalysedPlan(position.view(), played)
    if len(plan.gestures) <= _MOST_NAMED:
        return name_played(plan, "you")
    return say("choices.you_many", steps=name_gestures(plan.gestures[: _MOST_NAMED - 1]))


def _reason(
    position: Position, played: Line, verdicts: Sequence[Phrase], principle: str | None = None
) -> Phrase:
    deed = describe_choice(position, played)
    return Why([*(join([deed, it]) for it in verdicts), *verdicts], principle).reason()


class Choices(list[Choice]):
    """A list that shows itself as a table."""

    def __init__(self, choices: Iterable[Choice], language: str) -> None:
        super().__init__(it._replace(reason=translate(it.reason, language)) for it in choices)
        self._language = language

    @property
    def rows(self) -> list[dict[str, object]]:
        return [
            {
                "step": it.step,
                "played": " ".join(it.played),
                "best": " ".join(it.best),
                "loss": round(it.loss, 3),
                "verdict": it.verdict,
                "principle": it.principle,
                "reason": it.reason,
            }
            for it in self
        ]

    def _repr_mimebundle_(self, **_: object) -> dict[str, str]:
        head = translate(tally(self), self._language)
        lines = (
            say("choices.line", move=it.step + 1, verdict=_name_verdict(it), reason=it.reason)
            for it in self
        )
        return charts.mime_bundle(
            [head, *(translate(line, self._language) for line in lines)],
            [charts.paragraph(head), choice_table(self, self._language) if self else ""],
        )

    def __repr__(self) -> str:
        return self._repr_mimebundle_()["text/plain"]


def tally(choices: Sequence[Choice]) -> Phrase:
    if not choices:
        return say("choices.none")
    counts = Counter[str](it.verdict for it in choices)
    return say("choices.tally", count=len(choices), **{it: counts[it] for it in _COLOURS})


def choice_table(choices: Sequence[Choice], language: str) -> str:
    """HTML, with the principles that it names folded up below it."""
    head: list[str] = [say(f"choices.{name}") for name in ("move", "verdict", "played")]
    rows = [[translate(cell, language) for cell in row] for row in (head, *map(_cells, choices))]
    table = charts.html_table(rows, "><<", [_COLOURS[it.verdict] for it in choices])
    return table + folded_principles((it.topic for it in choices if it.verdict != "good"), language)


def _cells(choice: Choice) -> list[str]:
    """Few columns, so that the table fits a phone."""
    step, played, best, loss, _, principle, _, position, _ = choice
    verdict, words = _name_verdict(choice), [describe_choice(position, played)]
    if choice.verdict == "good":  # its loss is mostly noise
        return [str(step + 1), verdict, *words]
    if best != played:
        verdict = join([verdict, number(-100 * loss)])
        plan = PlanProgress.of(position.view(), first_turn(best)).words
        words.append(say("choices.best", plan=uncapitalised(plan)))
    if principle:
        words.append(say("choices.principle", title=name_principle(principle)))
    return [str(step + 1), verdict, join(words)]


def _name_verdict(choice: Choice) -> Phrase:
    return say(f"choices.{choice.verdict}")
