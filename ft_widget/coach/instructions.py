"""What to play, in a player's words: "Move 9♠ onto 10♠, then 4♦ home, then draw." """

from __future__ import annotations

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate
from typing import Literal, NamedTuple

from ..engine import DRAW, HOME, Card, Line, Table, pile_name
from ..strategies import Aim, AnalysedPlan, Gesture, Hint, Reason, Stage, whole_plan
from ..texts import Phrase, capitalised, fitted, join, say, uncapitalised
from .principles import name_principle

LONGEST_REASON = 240  # characters
_MOST_LISTED = 3  # cards that go home; more than that are only counted


class Why(NamedTuple):
    """What is said of a plan, apart from its moves."""

    wordings: Sequence[Phrase]  # the fullest first. Each ends in the verdict.
    principle: str | None = None
    exception: str | None = None  # the principle that does not hold here
    topic: str | None = None  # a principle to link to, though the words do not lead with it
    is_of_worse: bool = False  # the words come with the worse plan's moves

    @property
    def lead(self) -> list[Phrase]:
        if self.is_of_worse and (name := self.principle or self.exception):
            key = "leads.against" if self.principle else "leads.in_vain"
            return [say(key, title=name_principle(name))]
        if self.principle:
            return [say(f"leads.{self.principle}")]
        return [say(f"leads.{self.exception}_exception")] if self.exception else []

    def reason(self, *, after: Iterable[Phrase] = ()) -> Reason:
        """The lead, and then the fullest wording that fits, `after` one of some openings."""
        openings = [[it] for it in after] or [[]]
        variants = (join([*self.lead, *it, words]) for words in self.wordings for it in openings)
        page = self.exception or self.topic
        return Reason(fitted(LONGEST_REASON, variants), self.principle, page)


@dataclass(frozen=True)
class PlanProgress:
    """A plan as a player follows it. Its aim and its numbers are always those of the whole plan."""

    whole: AnalysedPlan
    done: int = 0  # moves

    @classmethod
    def of(cls, table: Table, line: Line) -> PlanProgress:
        return cls(AnalysedPlan(table, line))

    @classmethod
    def of_hint(cls, table: Table, hint: Hint) -> PlanProgress:
        whole = whole_plan(hint) or AnalysedPlan(table, hint.line)
        return cls(whole, len(whole.line) - len(hint.line))

    def after(self, played: Line) -> PlanProgress | None:
        """The progress after more moves. None if they finish the plan, or leave it."""
        if not (rest := self.remaining.rest_after(played)):
            return None
        # The player may have used another order or another space, and the plan then does so too.
        line = self.plan[: self.done] + played + rest
        return PlanProgress(AnalysedPlan(self.whole.table, line), self.done + len(played))

    @property
    def plan(self) -> Line:
        return self.whole.line

    @property
    def rest(self) -> Line:
        return self.plan[self.done :]

    @cached_property
    def remaining(self) -> AnalysedPlan:
        return AnalysedPlan(self.whole.tables[self.done], self.rest) if self.done else self.whole

    @cached_property
    def stage(self) -> Stage:
        """What the arrows show: the rest of the present stage."""
        return self.whole.stage_after(self.done)

    @cached_property
    def aim(self) -> Aim:
        return self.whole.aim_after(self.done)

    @property
    def words(self) -> Phrase:
        """What the arrows show, with the aim."""
        return self.instruct()

    @property
    def nudges(self) -> tuple[Phrase, Phrase]:
        """Two hints that stop short of the move: the aim, and then the card."""
        if not self.stage.gestures:
            return say("reasons.nudge_nothing"), say("reasons.nudge_stock")
        first = self.stage.gestures[0]
        # These two aims name the card to play, which would give the second hint away.
        vague = {"save": "waste", "home": "a_card_home"}.get(self.aim.kind)
        aim = say("reasons.nudge_aim", aim=say(f"aims.{vague}") if vague else name_aim(self.aim))
        pile = pile_name(first.source)
        return aim, say("reasons.nudge_card", aim=aim, card=first.cards[0], pile=pile)

    def advise(self, why: Why, *, with_aim: bool = True) -> Reason:
        """What to play, and why. Every arrow is always named, and the verdict is always given."""
        full, brief = (self.instruct(with_aim=with_aim, brief=it) for it in (False, True))
        return why.reason(after=[full, brief])

    def instruct(
        self, *, with_aim: bool = True, brief: bool = False, ambiguous: Collection[Card] = ()
    ) -> Phrase:
        """The arrows as a sentence. A `brief` one leaves out where a card has to go."""
        line, gestures, number, _ = self.stage
        if not gestures:
            return say("reasons.draw")
        key = ("brief" if brief else "move") + ("_draw" if DRAW in line else "")
        # The card that the aim names may have a twin among those that move.
        twins = [it.cards[0] for it in gestures if self._moves_twin_of_aim(it)]
        steps = _name_briefly(gestures) if brief else name_gestures(gestures, [*twins, *ambiguous])
        what = say(f"reasons.{key}", steps=steps)
        if (parts := len(self.whole.stages)) > 1:
            heading = say("reasons.part", part=number, parts=parts)
            if with_aim:
                heading = say("reasons.aim_part", aim=name_aim(self.aim), part=heading)
        elif with_aim and not self.aim.is_obvious:
            heading = name_aim(self.aim)
        else:
            return what
        return join([capitalised(heading), uncapitalised(what)], ": ")

    def _moves_twin_of_aim(self, gesture: Gesture) -> bool:
        is_on_top = self.whole.table.top(gesture.source) == gesture.cards[0] == self.aim.card
        return is_on_top and not self.aim.is_obvious


# A whole plan


def openings(
    plan: AnalysedPlan,
    played: Line = (),
    reached: Collection[Aim] = (),
    ambiguous: Collection[Card] = (),
) -> list[Phrase]:
    """What to play first: in full, and briefly. Parts that were `played` too are passed over.

    An aim that the player's plan has `reached` too is left out, since it would read as the cause.
    """
    ends = accumulate(len(stage.line) for stage in plan.stages[:-1])
    progress = PlanProgress(
        plan, max((it for it in ends if played[:it] == plan.line[:it]), default=0)
    )
    # If the player began in the same way, the first move alone would tell nothing.
    briefs = (False, True) if played[:1] == plan.line[:1] else (False,)
    gestures, with_aim = progress.stage.gestures, progress.aim not in reached
    move = name_gestures(gestures[:1], ambiguous)
    if with_aim:
        start = say("reasons.start", aim=name_aim(progress.aim), move=move)
    else:
        start = say("reasons.begin", steps=move)
        if plan.stages[1:]:
            return [say("reasons.begin", steps=name_gestures(gestures, ambiguous)), start]
    full = (progress.instruct(with_aim=with_aim, brief=it, ambiguous=ambiguous) for it in briefs)
    return [*map(uncapitalised, full), start]


def name_aim(aim: Aim) -> Phrase:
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
    form: Literal["subject", "you", "game"] = "subject",
    ambiguous: Collection[Card] = (),
) -> Phrase:
    """As `describe_played`, for moves that are analysed already."""
    kind = "draw" if not played.gestures else "move_draw" if played.draws else "move"
    return say(f"deeds.{form}_{kind}", steps=name_gestures(played.gestures, ambiguous))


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


def _name_briefly(gestures: Sequence[Gesture]) -> Phrase:
    """As in "9♠, then 4♦ home". It says where a card goes only if there is a choice."""
    names, is_after_home = [], False  # a bare card would then seem to go home too
    for it in gestures:
        in_full = is_after_home or _needs_target(it)
        names.append(name_gestures([it]) if in_full else _name_moved(it, ()))
        is_after_home = it.target == HOME
    return join(names, say("reasons.then"))


def _needs_target(gesture: Gesture) -> bool:
    table, card = gesture.before, gesture.cards[0]
    places = sum(card.builds_on(column[-1]) for column in table.tableau if column)
    return gesture.target == HOME or places + bool(table.spaces) + (card in table.wanted()) > 1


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
        later = zip(cards[1:], names[1:], strict=True)
        choice = next((name for it, name in later if cards.count(it) == 1 and name != it), None)
        key = "many_home_choice" if choice else "many_home"
        return say(f"reasons.{key}", first=names[0], count=len(cards), choice=choice)
    return say("reasons.to_home", what=join_with_and(names))


def _name_moved(gesture: Gesture, ambiguous: Collection[Card]) -> str:
    cards = gesture.cards
    low = _name_card(gesture.before, cards[-1], gesture.source, ambiguous)
    return say("reasons.run", high=cards[0], low=low) if len(cards) > 1 else low


def _name_building(gesture: Gesture, ambiguous: Collection[Card]) -> Phrase:
    table, target, what = gesture.before, gesture.target, _name_moved(gesture, ambiguous)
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
