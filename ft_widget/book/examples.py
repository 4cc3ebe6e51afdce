"""A principle's example: its lesson's last position, a gesture at a time, with the count."""

from typing import NamedTuple

from ..coach import describe_change, describe_played, name_gestures
from ..engine import STOCK, WASTE, Spot, View, top_spot
from ..exercises import example
from ..pictures import Still
from ..strategies import AnalysedPlan, count
from ..texts import Phrase, join, say, uncapitalised


class Slide(NamedTuple):
    mark: str  # on its button
    still: Still
    caption: Phrase
    change: Phrase  # of the count


def slides_of(name: str) -> list[Slide]:
    """The answer's gestures, the table that they leave, and then the tempting plan."""
    view, answer_line, trap_line, why = example(name)
    answer, trap = AnalysedPlan(view, answer_line), AnalysedPlan(view, trap_line)
    slides = [
        Slide(
            str(at),
            Still(it.before, [it.arrow]),
            say("reasons.move", steps=name_gestures([it])),
            describe_change(it.before, it.after),
        )
        for at, it in enumerate(answer.gestures, 1)
    ]
    # The table is never shown after the draw, since nobody knows that card yet.
    draw = [(Spot(STOCK), top_spot(WASTE, answer.end))] if answer.draws else []
    ending = join([why, say("guide.now_draw")]) if draw else why
    tempting = say("guide.trap", deed=uncapitalised(describe_played(view, trap_line)))
    if count(View(trap.end)) >= count(View(answer.end)):  # then the figures do not say why
        tempting = join([tempting, say("guide.can_wait" if name == "wait" else "guide.tie")])
    return [
        *slides,
        Slide("✓", Still(answer.end, draw), ending, describe_change(view, answer.end, in_all=True)),
        Slide(
            "✗",
            Still(view, trap.arrows, is_wrong=True),
            tempting,
            describe_change(view, trap.end, in_all=True),
        ),
    ]
