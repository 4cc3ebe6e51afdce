"""What to play, in a player's words: "Move 9♠ onto 10♠, then 4♦ home, then draw." """

from __future__ import annotations

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from ..engine import DRAW, HOME, Card, Line, Move, Table, pile_name
from ..strategies import MOST_ARROWS, Aim, AnalysedPlan, Gesture, Stage, moves_of
from ..texts import Phrase, capitalised, fitted, join, say

LONGEST_REASON = 240  # characters
_MOST_LISTED = 3  # cards that go home; more than that are only counted


@dataclass(frozen=True)
class PlanProgress:
    """A plan as a player follows it: one stage at a time, with words for what is left."""

    whole: AnalysedPlan
    remaining: AnalysedPlan

    @classmethod
    def of(cls, table: Table, line: Line) -> PlanProgress:
        plan = AnalysedPlan(table, line)
        return cls(plan, plan)

    def after(self, played: Line) -> PlanProgress | None:
        """The progress after more moves. None if they finish the plan, or leave it."""
        if not (rest := self.remaining.rest_after(played)):
            return None
        remaining = AnalysedPlan(self.remaining.table.after(played), rest)
        as_planned = AnalysedPlan(self.whole.table, self.plan[: -len(rest)]).end
        # Moves in another order do not fit the old stages, so the rest becomes a plan of its own.
        in_order = as_planned.shape == remaining.table.shape
        return PlanProgress(self.whole if in_order else remaining, remaining)

    @property
    def plan(self) -> Line:
        return self.whole.line

    @property
    def rest(self) -> Line:
        return self.remaining.line

    @property
    def part(self) -> Line:
        """The moves that are left of the present stage."""
        return self._present[1].line

    @property
    def gestures(self) -> list[Gesture]:
        """The gestures that are left of the present stage."""
        return self._present[1].gestures

    @property
    def shows_draw(self) -> bool:
        return self._present[1].shows_draw

    @property
    def words(self) -> Phrase:
        """What is left of the present stage, with its aim."""
        number, stage = self._present
        return describe_stage(stage, number, len(self.whole.stages))

    @property
    def opening(self) -> Phrase:
        """What to play from here, with no reason."""
        return advise(self.remaining)

    @property
    def nudges(self) -> tuple[Phrase, Phrase]:
        return nudges_for(self.remaining)

    @cached_property
    def _present(self) -> tuple[int, Stage]:
        """The present stage's number, from 1, and as much of its rest as three arrows show."""
        left = len(self.rest) - len(self.plan)
        for number, stage in enumerate(self.whole.stages, 1):
            if (left := left + len(stage.line)) > 0:
                line = self.rest[:left]
                gestures = AnalysedPlan(self.remaining.table, line).gestures
                if len(gestures) > MOST_ARROWS:  # a run that is half moved takes several arrows
                    line = moves_of(gestures := gestures[:MOST_ARROWS])
                return number, stage._replace(line=line, gestures=gestures)
        raise AssertionError("The stages make up the plan")


# A whole plan, and its stages


def advise(plan: AnalysedPlan, *whys: Phrase, with_aim: bool = True) -> Phrase:
    """What to play, and why. To make it fit, later moves are dropped first, then later `whys`."""
    return _fit(openings(plan, with_aim=with_aim), whys)


def outline(plan: AnalysedPlan, *whys: Phrase) -> Phrase:
    """As `advise`, to stand under a title. It names no aim, which might contradict the title."""
    if len(plan.stages) == 1:
        return advise(plan, *whys, with_aim=False)
    return _fit([_start_of_long_plan(plan, 1)], whys)


def openings(plan: AnalysedPlan, *, with_aim: bool = True) -> list[Phrase]:
    """Ways to say what to play, from the longest to the shortest."""
    stages, aim = plan.stages, plan.aims[0]
    with_aim = with_aim and not aim.is_obvious
    if len(stages) == 1:
        plain = [_instruct(plan.gestures, plan.line, most) for most in (MOST_ARROWS, 2, 1)]
        return [_instruct_with_aim(stages[0]._replace(aim=aim), ""), *plain] if with_aim else plain
    first = describe_stage(stages[0], 1, len(stages))
    shorter = [_start_of_long_plan(plan, most) for most in (2, 1)]
    shorter.append(_instruct(plan.gestures, plan.line, 1))
    # After "dig 2 cards", "dig 4 cards" would read as 4 more.
    is_news = aim != stages[0].aim and not aim.kind == stages[0].aim.kind == "dig"
    if with_aim and is_news:
        return [join([first, say("reasons.later", aim=_name_aim(aim))]), first, *shorter]
    return [first, *shorter]


def describe_stage(stage: Stage, number: int, count: int) -> Phrase:
    """The stage with this `number`, in a plan of `count` stages."""
    if count == 1 or stage.line == (DRAW,):
        return _instruct(stage.gestures, stage.line)
    return _instruct_with_aim(stage, say("reasons.part", part=number, parts=count))


def nudges_for(plan: AnalysedPlan) -> tuple[Phrase, Phrase]:
    """Two hints that stop short of the move: the aim, and then the card."""
    if not plan.gestures:
        return say("reasons.nudge_nothing"), say("reasons.nudge_stock")
    aim, first = plan.aims[0], plan.gestures[0]
    # These two aims name the card to play, which would give the second hint away.
    vague = {"save": "waste", "home": "a_card_home"}.get(aim.kind)
    words = say("reasons.nudge_aim", aim=say(f"aims.{vague}") if vague else _name_aim(aim))
    pile = pile_name(first.source)
    return words, say("reasons.nudge_card", aim=words, card=first.cards[0], pile=pile)


def describe(table: Table, line: Sequence[Move], most: int = MOST_ARROWS) -> Phrase:
    """A turn as a sentence, or its first gestures if it has more than `most`."""
    plan = AnalysedPlan(table, tuple(line))
    return _instruct(plan.gestures, plan.line, most)


def _fit(whats: Sequence[Phrase], whys: Sequence[Phrase]) -> Phrase:
    counts = range(len(whys), -1, -1)
    return fitted(LONGEST_REASON, (join([what, *whys[:n]]) for n in counts for what in whats))


def _instruct(gestures: Sequence[Gesture], line: Line, most: int = MOST_ARROWS) -> Phrase:
    if not gestures:
        return say("reasons.draw")
    key = "start" if len(gestures) > most else "move_draw" if DRAW in line else "move"
    return say(f"reasons.{key}", steps=name_gestures(gestures[:most]))


def _instruct_with_aim(stage: Stage, part: str) -> Phrase:
    key = "prepare" if stage.prepares else "aimed_draw" if DRAW in stage.line else "aimed"
    aim, steps = capitalised(_name_aim(stage.aim)), name_gestures(stage.gestures)
    return say(f"reasons.{key}", aim=aim, part=part, steps=steps)


def _start_of_long_plan(plan: AnalysedPlan, most: int) -> Phrase:
    steps = name_gestures(plan.gestures[:most])
    return say("reasons.start_long", parts=len(plan.stages), steps=steps)


def _name_aim(aim: Aim) -> Phrase:
    """As an order, such as "empty column 6"."""
    return say(f"aims.{aim.kind}", card=aim.card, number=aim.number)


# Moves that were made


def describe_played(
    table: Table, played: Line, form: Literal["subject", "you"] = "subject"
) -> Phrase:
    """As in "Moving 4♦ home", or "You moved 4♦ home"."""
    return name_played(AnalysedPlan(table, played), form)


def name_played(
    played: AnalysedPlan,
    form: Literal["subject", "you"] = "subject",
    ambiguous: Collection[Card] = (),
) -> Phrase:
    """As `describe_played`, for moves that are analysed already."""
    kind = "draw" if not played.gestures else "move_draw" if played.draws else "move"
    return say(f"deeds.{form}_{kind}", steps=name_gestures(played.gestures, ambiguous))


def tutor_question(table: Table, played: Line, move: int) -> Phrase:
    """The tutor's question about some moves. `move` is the number of the first."""
    plan = AnalysedPlan(table, played)
    if len(plan.gestures) > 1:
        return say("tutor.question_from", move=move)
    return say("tutor.question", move=move, deed=name_played(plan))


# Gestures and cards


def name_gestures(gestures: Sequence[Gesture], ambiguous: Collection[Card] = ()) -> Phrase:
    """As in "9♠ onto 10♠, then 4♦ home". The `ambiguous` cards are named with their piles."""
    names = (
        _name_going_home(it, ambiguous) if it.target == HOME else _name_building(it, ambiguous)
        for it in gestures
    )
    return join(names, say("reasons.then"))


def join_with_and(items: Sequence[str]) -> Phrase:
    """As in "A♠, 2♠ and 3♠"."""
    *most, last = items
    return join([join(most, ", "), last] if most else [last], say("reasons.and"))


def _name_going_home(gesture: Gesture, ambiguous: Collection[Card]) -> Phrase:
    cards, names = gesture.cards, list[str]()
    # In a list, "from column 2" would seem to apply to every card, so the pile goes in brackets.
    key = "which" if 1 < len(cards) <= _MOST_LISTED else "from"
    for at, (card, move) in enumerate(zip(cards, gesture.line, strict=True)):
        if cards.count(card) == 1:
            names.append(_name_card(gesture.tables[at], card, move.source, ambiguous, key))
        else:
            names.append(say("reasons.twin") if at and cards[at - 1] == card else card)
    if len(cards) > _MOST_LISTED:
        return say("reasons.many_home", first=names[0], count=len(cards))
    return say("reasons.to_home", what=join_with_and(names))


def _name_building(gesture: Gesture, ambiguous: Collection[Card]) -> Phrase:
    table, cards, target = gesture.before, gesture.cards, gesture.target
    what = _name_card(table, cards[-1], gesture.source, ambiguous)
    if len(cards) > 1:
        what = say("reasons.run", high=cards[0], low=what)
    if (top := table.top(target)) is None:
        return say("reasons.to_space", what=what, number=target)
    key = "onto_twin" if _is_on_top_twice(table, top, table.column_names) else "onto"
    return say(f"reasons.{key}", what=what, top=top, number=target)


def _name_card(
    table: Table, card: Card, source: str, ambiguous: Collection[Card], key: str = "from"
) -> str:
    if card in ambiguous or _is_on_top_twice(table, card, table.sources):
        return say(f"reasons.{key}", what=card, pile=pile_name(source))
    return card


def _is_on_top_twice(table: Table, card: str, piles: Collection[str]) -> bool:
    return sum(table.top(pile) == card for pile in piles) > 1
