"""Our plan against another: which plan to compare with, which move is at fault, and what it costs.

This module finds and measures facts. reasons.py puts them into words.
"""

from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass, replace
from functools import cached_property
from itertools import accumulate, pairwise, takewhile
from typing import NamedTuple

from .. import search
from ..engine import DRAW, HOME, WASTE, Card, Line, Table, View
from ..search import Comparison, Slices, estimate
from ..strategies import AnalysedPlan, Gesture, PlacedCard, cautious, expert_line_in_slices, greedy
from .differences import Consequence, Divergence, find_consequence, find_divergence
from .losses import (
    MAJOR,
    Loss,
    find_gains,
    find_losses,
    one_move_on,
    patterns_missed,
    principle_shown,
    showing,
)
from .principles import count_changes, counts_higher, deciding_principle, misleading_principle

_NOTABLE_GAP = 0.015  # between the network's estimates of two plans
_LEAST_LEAD = 0.03  # that a reason speaks of
# Standard errors that a lead needs: to be "probably better", and to be an exception to the guide
_PROBABLY, _AGAINST_THE_GUIDE = 1.0, 1.5
_ENDINGS = 12  # ways to end an unfinished turn that are looked at
_LONGEST_TURN = 60  # a simple strategy is made to draw after so many moves

# Each theme, with the lesson on it.
THEMES = {
    "wrong twin": "twins",
    "space wasted": "keep-or-spend",
    "space missed": "empty-column",
    "buried card": "low-cards",
    "built too soon": "empty-column",
    "home too soon": "not-yet-home",
    "left in the waste": "dig-the-waste",
}
_THEME_OF = {  # a kind of loss or of event
    **dict.fromkeys(("column", "space", "spaces", "cleared", "empty"), "space missed"),
    **dict.fromkeys(("buried", "free"), "buried card"),
    "waste": "left in the waste",
}


@dataclass(frozen=True)
class Contrast:
    """Two plans for one turn, and how they turn out on the same shuffles."""

    view: View
    ours: AnalysedPlan
    other: AnalysedPlan
    figures: Comparison
    _: KW_ONLY
    blamed: PlacedCard | None = None  # the card on which the other plan loses most
    played: AnalysedPlan | None = None  # the other plan's start, if the coach has added the rest

    @classmethod
    def up_to_worst_move(cls, view: View, ours: AnalysedPlan, other: AnalysedPlan) -> "Contrast":
        """Follow the other plan only as far as its worst move, and finish it as well as possible.

        Any loss that is measured is then due to the move that the reason names.
        """
        blamed, played, other = _find_worst_move(view, ours, other)
        figures = Comparison(*search.complete(search.assess(view).quoted([ours.line, other.line])))
        return cls(view, ours, other, figures, blamed=blamed, played=played)

    def blaming_worst_move(self) -> "Contrast":
        """The same figures, with the divergence placed at the other plan's worst move."""
        return replace(self, blamed=_find_worst_move(self.view, self.ours, self.other).card)

    @property
    def own(self) -> AnalysedPlan:
        """The player's own moves: the other plan, without what the coach has added."""
        return self.played or self.other

    @property
    def is_ahead(self) -> bool:
        """Is our plan probably the better, if not clearly?"""
        return self.figures.leads_by(_LEAST_LEAD, _PROBABLY)

    @cached_property
    def principle(self) -> str | None:
        """The principle that decides for our plan, if the figures and the table bear it out."""
        applies = self.is_ahead and not self.figures.is_exact
        name = deciding_principle(self.ours, self.other) if applies else None
        if name == "wait" and not self._is_only_early():
            return None
        return name if self.showing(name) else None

    @cached_property
    def exception(self) -> str | None:
        """The principle that points to the other plan's own moves, although ours wins more."""
        is_sure = self.figures.leads_by(_LEAST_LEAD, _AGAINST_THE_GUIDE)
        applies = is_sure and not self.figures.is_exact and not self.principle
        name = misleading_principle(self.ours, self.other) if applies else None
        if name == "spaces" and self.ours.aims[0].kind == "empty":
            return None  # the advice would seem to say the opposite
        if name == "breaks" and not self._only_mends():
            return None
        if self.blamed and self.own_moves > 1:
            return None  # the gain may come from another move than the one that is named
        return name if self.tempting(name) else None

    @cached_property
    def topic(self) -> str | None:
        """`principle`, or else the one that the main loss shows, if the count favours our plan."""
        if self.principle or self.exception or not self.is_ahead or self.figures.is_exact:
            return self.principle
        loss = self.main_loss if counts_higher(self.ours, self.other) else None
        return principle_shown(loss) if loss else None

    @property
    def main_loss(self) -> Loss | None:
        """The loss that is the cause, unless a principle, a proof or a consequence is."""
        losses = *self.certain_losses, *(it for it in self.losses if it.kind in MAJOR)
        return None if self.fatal_cards or self.consequence else next(iter(losses), None)

    def showing(self, principle: str | None) -> list[Loss]:
        """What the other plan loses by a principle, with what is certain first."""
        missed = patterns_missed(self.ours, self.other)
        return (
            showing(principle, (*self.certain_losses, *self.losses, *missed)) if principle else []
        )

    def tempting(self, principle: str | None) -> list[Loss]:
        """What the player's own moves gain by a principle."""
        own = self.own
        gains = *find_losses(self.view, own.end, self.ours.end), *patterns_missed(own, self.ours)
        return showing(principle, gains)

    def _only_mends(self) -> bool:
        """Do the player's own moves mend more breaks, and is that all that the other plan gains?

        Nearly every build mends a break, so otherwise that says little about the plan.
        """
        changes = count_changes(self.ours.end, self.other.end)
        is_all = [name for name, change in changes.items() if change > 0] == ["breaks"]
        return is_all and "buried" in find_gains(self.view, self.ours.end, self.own.end)

    def _is_only_early(self) -> bool:
        """Is haste the other plan's only fault? It may also cost a space, or a twin's place."""
        if len(self.fatal_cards) > 1:
            return False  # it loses whatever is drawn
        ours, theirs = self.ours.end, self.other.end
        spaces = max(len(it.spaces) for it in (ours, *one_move_on(ours)))
        extra = self.other.destinations.items() - self.ours.destinations.items()
        fills = any(place == "space" for _, place in extra)
        shut_out = (it for it in self.losses if it.kind == "twin")
        is_wrong_twin = any(ours.top(it.pile) == it.card for it in shut_out)
        return not (fills or is_wrong_twin or spaces > len(theirs.spaces))

    @property
    def own_moves(self) -> int:
        """How many cards the other plan has moved, up to its fault, otherwise than ours does."""
        return len(self._own_cards)

    @property
    def _own_cards(self) -> list[PlacedCard]:
        theirs = self.played.destinations if self.played else {}
        return [card for card, _ in theirs.items() - self.ours.destinations.items()]

    @property
    def own_gestures(self) -> list[Gesture]:
        """The gestures that move those cards."""
        if self.played is None:
            return []
        moved = {(it.card, it.pile) for it in self._own_cards}
        return [
            gesture
            for gesture in self.played.gestures
            if any((card, it.source) in moved for card in gesture.cards for it in gesture.line)
        ]

    @cached_property
    def divergence(self) -> Divergence | None:
        moved = list(self.played.destinations) if self.played else []
        # Where the cause is "the other 4♣", the move to name is that of the 4♣.
        shut_out = [it.card for it in self.losses[:1] if it.kind == "twin"]
        suspects = *(it for it in moved if it.card in shut_out), self.blamed, *moved
        return find_divergence(self.ours, self.other, next(filter(None, suspects), None))

    @property
    def left_card(self) -> PlacedCard | None:
        """The card that our plan moves, if the other plan differs by leaving it where it is."""
        found = None if self.other.only_draws else self.divergence
        return found.card if found and not (found.destination or found.covered_by) else None

    @property
    def ambiguous(self) -> frozenset[Card]:
        """The cards that must be named with their piles."""
        return self.divergence.ambiguous if self.divergence else frozenset()

    @cached_property
    def losses(self) -> list[Loss]:
        """What the other plan loses on the table, the most important first."""
        return list(find_losses(self.view, self.ours.end, self.other.end))

    @cached_property
    def certain_losses(self) -> list[Loss]:
        """Those that follow from the player's own moves, however the turn is ended."""
        each = [set(find_losses(self.view, self.ours.end, end)) for end in self._other_ends]
        return [loss for loss in self.losses if all(loss in found for found in each)]

    @cached_property
    def consequence(self) -> Consequence | None:
        """What our plan gains in later turns. It is looked for only if the table shows no cause."""
        return search.complete(self._find_consequence())

    def measure(self) -> Slices[None]:
        """Find the `consequence` now, in slices, so that reading it takes no time."""
        vars(self)["consequence"] = yield from self._find_consequence()

    def _find_consequence(self) -> Slices[Consequence | None]:
        if self.figures.is_exact or any(it.kind in MAJOR for it in self.certain_losses):
            return None
        chance, ends = self.figures.ours.chance, self._other_ends
        return (yield from find_consequence(self.view, self.ours, self.other, chance, ends))

    @cached_property
    def _other_ends(self) -> list[Table]:
        """Tables on which the player's own moves might end the turn."""
        if self.played is None or self.played.draws:
            return [self.own.end]
        view = self.view.after(self.played.line)
        planned = (AnalysedPlan(view, line) for line in search.plans(view, _ENDINGS))
        return [view, *(plan.end for plan in (*planned, *obvious_plans(view)))]

    @property
    def fatal_cards(self) -> list[Card]:
        """With two cards to draw: those with which our plan wins and the other is proved lost.

        The proof starts from the player's own moves, since another ending might have won.
        """
        plans = self.ours, self.own
        ours, other = (search.assess(self.view).verdicts_by_card(it.line) for it in plans)
        return [card for card in ours if (ours[card], other[card]) == ("winnable", "unwinnable")]

    @property
    def theme(self) -> str | None:
        """What kind of mistake the other plan is."""
        if (found := self.divergence) is None:
            return None
        ours, theirs = self.ours.end, self.other.end
        if self.played and self.played.only_draws:  # then the coach added the other plan's moves
            found = found._replace(destination=None, is_wrong_twin=False, is_extra=False)
        if found.is_wrong_twin:
            return "wrong twin"
        if found.destination == "home" and (found.is_extra or found.is_needed):
            return "home too soon"
        if found.destination == "space" and len(theirs.spaces) <= len(ours.spaces):
            return "space wasted"
        later = [self.consequence.event.kind] if self.consequence else []
        if found.is_extra and isinstance(found.destination, PlacedCard) and later != ["free"]:
            return "built too soon"
        # What is lost on the table now comes first, and only then what follows from it.
        kinds = [*(it.kind for it in (*self.certain_losses, *self.losses)), *later]
        return next((_THEME_OF[kind] for kind in kinds if kind in _THEME_OF), None)


def find_rival(view: View, ours: AnalysedPlan) -> AnalysedPlan | None:
    """The plan that a player might have had in mind.

    It is an obvious plan that seems worse, else one that differs, else the planner's next best.
    """

    def differs(other: AnalysedPlan) -> bool:
        return ours.outcome not in (other.outcome, with_postponed_moves(other, ours).outcome)

    if obvious := list(filter(differs, obvious_plans(view))):
        worse = (it for it in obvious if estimate(ours.end) - estimate(it.end) >= _NOTABLE_GAP)
        return next(worse, obvious[0])
    planned = (AnalysedPlan(view, line) for line in search.plans(view, 3))
    return next(filter(differs, planned), None)


def obvious_plans(view: View) -> list[AnalysedPlan]:
    """The turns of `cautious` and of `greedy`. With an empty stock, only their first steps."""

    def turn_of(choose: Callable[[View], Line]) -> AnalysedPlan:
        line = choose(view)
        while view.stock_count and line[-1] is not DRAW:
            line += choose(view.after(line)) if len(line) < _LONGEST_TURN else (DRAW,)
        return AnalysedPlan(view, line)

    return [turn_of(lambda here: cautious(here).line), turn_of(lambda here: (greedy(here),))]


def with_postponed_moves(turn: AnalysedPlan, plan: AnalysedPlan) -> AnalysedPlan:
    """A turn that drew before `plan` was done, plus the plan's moves that the draw does not spoil.

    A draw covers only the waste, so every move before the plan's next waste card can wait.
    """
    made = turn.line[:-1]
    if turn.line[-1] is not DRAW or not (rest := plan.rest_after(made)):
        return turn
    waiting = takewhile(lambda move: move is not DRAW and move.source != WASTE, rest)
    return AnalysedPlan(turn.table, (*made, *waiting, DRAW))


def finish_turn(
    view: View, played: AnalysedPlan, best: AnalysedPlan, effort: int = search.THOROUGH
) -> Slices[AnalysedPlan]:
    """A player's moves, with the best that can still follow them."""
    if search.nothing_hidden(view):
        return played
    if played.draws:
        return at_its_best(played, best)
    ending = yield from expert_line_in_slices(view.after(played.line), effort)
    return AnalysedPlan(view, played.line + ending)


def at_its_best(turn: AnalysedPlan, best: AnalysedPlan) -> AnalysedPlan:
    """A whole turn, with the best plan's moves that it only postpones, if they seem to help.

    `planner` might miss them after the draw. The solver would not, and may do better without them.
    """
    if (later := with_postponed_moves(turn, best)) == turn or later.ends_like(best):
        return later
    if turn.table.stock_count == search.LAST_CHANCE:
        return turn
    return max(later, turn, key=lambda it: estimate(it.end))


def best_endings(view: View, best: Line, played: AnalysedPlan) -> dict[int, Line]:
    """The best way to end the turn after each gesture, by the number of moves made so far.

    When several cards go home, one alone may be at fault, so each counts as a gesture here.
    """
    sizes = []
    for gesture in played.gestures:
        sizes += [1] * len(gesture.line) if gesture.target == HOME else [len(gesture.line)]
    found, moves = {0: best}, played.line
    for start, end in pairwise([0, *accumulate(sizes)]):
        rest = AnalysedPlan(played.tables[start], found[start]).rest_after(moves[start:end])
        found[end] = rest or search.plans(view.after(moves[:end]), 1)[0]
    return found


class _WorstMove(NamedTuple):
    card: PlacedCard | None  # None if no single gesture is at fault
    played: AnalysedPlan  # the other plan, up to and including that gesture
    finished: AnalysedPlan  # `played`, with the best ending that is left


def _find_worst_move(view: View, ours: AnalysedPlan, other: AnalysedPlan) -> _WorstMove:
    """The other plan's gesture that loses most, by the network's estimate."""
    no_fault = _WorstMove(None, other, other)
    if search.nothing_hidden(view) or other.line[-1] is not DRAW:
        return no_fault
    endings = {**best_endings(view, ours.line, other), len(other.line): ()}
    turns = {made: AnalysedPlan(view, other.line[:made] + end) for made, end in endings.items()}
    suspects = []
    for (_, before), (made, after) in pairwise(turns.items()):
        is_new = after.outcome not in (ours.outcome, before.outcome)
        found = find_divergence(before, after) if is_new else None
        if found and found.destination != ours.destinations.get(found.card):
            played = AnalysedPlan(view, other.line[:made])
            loss = estimate(before.end) - estimate(after.end)
            suspects.append((loss, _WorstMove(found.card, played, after)))
    return max(suspects, key=lambda it: it[0])[1] if suspects else no_fault
