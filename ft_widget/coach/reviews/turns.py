"""Judging one turn by what the player could see. No other turn has a say in it.

Every turn gets a quick look. The network guesses how far each of `expert`'s contenders is ahead of
what was played, and shuffles correct a guess for as long as a real loss is in doubt. A move that
then seems costly goes to `judge`, as it would in `ft.why`, and only that verdict makes a note. A
smaller loss gets a second look, and is doubtful if that bears it out.
"""

import math
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from ... import search
from ...engine import DRAW, Line, Node, View
from ...search import COSTLY, Comparison, Outlook, RolloutStart, Slices, estimate
from ...strategies import AnalysedPlan, planner_line
from ..contrasts import at_its_best, best_endings, obvious_plans
from ..judging import Critique, judge, keeps_to
from .choices import Choice, best_played, doubtful, good, mistake_in
from .notes import Note

_LOOKS = (16, 32, 64, 128)  # shuffles, as a quick look goes on
_LEVEL_NODES = 10_000  # for the odds after a turn, which get at least the first look
_WHOLE_ROLLOUTS = 6  # for those odds, where short ones would be too far off. The curve pools them.
_MUST_FIND, _DOUBT = 0.1, 2.0  # look on while such a loss is within so many standard errors
_MOST_RIVALS = 2  # in one look
_SUSPECT = 0.045  # a loss that is still expected after the last look, and so is judged
NOTABLE = 0.02  # a loss that gets a second look. Smaller ones are seldom real.
_SECOND_LOOKS = (64, 128)


class Turn(NamedTuple):
    """A turn of the player's, from the step `first` to the step at which it drew or stopped."""

    first: int
    last: int
    played: AnalysedPlan  # with `planner`'s ending, if the player has not drawn yet
    best: AnalysedPlan  # of those that were looked at
    outlook: Outlook  # after `played`
    guess: float  # the network's chance after `played`
    loss: float  # against `best`, whether it is clear or not
    gain: float  # over `planner`'s turn
    choices: tuple[Choice, ...] = ()  # none if there was no real choice, or until it is examined
    notes: tuple[Note, ...] = ()  # `examine` adds them,
    figures: tuple[Comparison, ...] = ()  # and what each one quotes

    @property
    def is_suspect(self) -> bool:
        return self.loss >= _SUSPECT


class _Lead(NamedTuple):
    """What we believe of one plan's lead over another."""

    mean: float
    error: float

    @classmethod
    def guessed(cls, guess: float, variance: float, stock: int, *, is_favoured: bool) -> "_Lead":
        """From the network's `guess`, and the `variance` of a game's result.

        The network misses some large losses, above all as the stock runs out, and where the rival
        `is_favoured` by the planner's search. So it gets little trust.
        """
        mean, doubt = (0.16 * variance, 0.5 * variance) if is_favoured else (0, 0.2 * variance)
        return cls(mean + guess / 2, math.hypot(doubt, 0.4 * guess, 0.4 / stock))

    def corrected(self, figures: Comparison) -> "_Lead":
        """The guess and the shuffles together, each weighed by its precision."""
        share = self.error**2 / (self.error**2 + figures.error**2)
        return _Lead(self.mean + share * (figures.lead - self.mean), figures.error * share**0.5)

    @property
    def is_likely(self) -> bool:
        return self.mean - 1.5 * self.error >= COSTLY

    @property
    def most(self) -> float:
        return self.mean + _DOUBT * self.error


def turn_steps(nodes: Sequence[Node]) -> list[range]:
    """The steps of each turn in which cards are still hidden."""
    return [it for it in split_turns(nodes) if not search.nothing_hidden(nodes[it.start].position)]


def split_turns(nodes: Sequence[Node]) -> list[range]:
    starts = [step for step, node in enumerate(nodes) if not step or node.move is DRAW]
    return [range(start, end) for start, end in pairwise([*starts, len(nodes)])]


def look_at(nodes: Sequence[Node], steps: range, seed: int) -> Slices[Turn]:
    """The quick look at a turn."""
    view = nodes[steps.start].view(seed)
    made = AnalysedPlan(view, moves_in(nodes, steps))
    ending = () if made.draws else planner_line(nodes[steps[-1]].view(seed))
    played, planned = AnalysedPlan(view, made.line + ending), AnalysedPlan(view, planner_line(view))
    own = at_its_best(played, planned)
    plans = [planned, *(AnalysedPlan(view, line) for line in search.assess(view).contenders)]
    rivals = {plan.end.shape: plan for plan in reversed(plans) if not plan.ends_like(own)}
    leads, outlook = yield from _leads_and_level(view, own, list(rivals.values()), planned)
    best, figures = max(leads, key=leads.__getitem__, default=own), None
    loss = 0.0 if keeps_to(best, made) else max(leads.get(best, 0.0), 0.0)
    if NOTABLE <= loss < _SUSPECT:
        figures = yield from _second_look(view, best, at_its_best(own, best))
        loss = leads[best] = _loss_in(figures)
    outcomes = played.outcome, own.outcome
    if loss < _SUSPECT and any(plan.outcome in outcomes for plan in plans):
        # `expert` might well play so. If it does, a hint has advised the turn, so it is no fault.
        advised = (yield from search.assess(view).leader()) if loss >= NOTABLE else own.line
        loss = 0.0 if AnalysedPlan(view, advised).outcome in outcomes else loss
    turn = Turn(
        first=steps.start,
        last=steps[-1],
        played=played,
        best=best if loss else played,
        outlook=outlook,
        guess=estimate(own.end),
        loss=loss,
        gain=-leads.get(planned, 0.0),
    )
    if turn.is_suspect or not (made.line and _is_real_choice(view, turn, plans)):
        return turn
    return turn._replace(choices=(_choice_in(nodes, turn, own, figures),))


def examine(nodes: Sequence[Node], turn: Turn, seed: int) -> Slices[Turn]:
    """The turn with a note on each of its clear mistakes, and the loss that `judge` finds."""
    if not turn.is_suspect:
        return turn
    judged: dict[int, Critique] = {}
    for step, moves in (yield from _suspect_moves(nodes, turn, seed)):
        judged[step] = yield from judge(nodes[step].view(seed), moves, least=COSTLY)
    loss = sum(_loss_in(it.contrast.figures) for it in judged.values())
    costly = {step: it for step, it in judged.items() if it.is_costly}
    notes = tuple(Note.of(step, nodes[step].position, it) for step, it in costly.items())
    return turn._replace(
        loss=loss,
        gain=turn.gain and turn.gain + turn.loss - loss,
        choices=tuple(map(mistake_in, notes)) or _unclear_choice(nodes, turn, judged),
        notes=notes,
        figures=tuple(it.contrast.figures for it in costly.values()),
    )


def _is_real_choice(view: View, turn: Turn, plans: Sequence[AnalysedPlan]) -> bool:
    """Was there still hope, and did sensible plans differ in a way that cannot be taken back?"""
    # Early in a game the outlook has few rollouts, and late in it the network is rough.
    chance = turn.guess if turn.outlook.shuffles <= _WHOLE_ROLLOUTS else turn.outlook.chance
    if turn.loss >= NOTABLE:
        return not search.is_lost(view)
    if chance + turn.loss < COSTLY or search.is_lost(view):
        return False

    def any_differs(others: Sequence[AnalysedPlan]) -> bool:
        return any(it.outcome != turn.played.outcome for it in others)

    return any_differs(plans) or any_differs(obvious_plans(view))


def _choice_in(
    nodes: Sequence[Node], turn: Turn, own: AnalysedPlan, figures: Comparison | None
) -> Choice:
    """The choice in a turn that is not suspect, from where the play left the best plan."""
    made, kept = moves_in(nodes, range(turn.first, turn.last + 1)), 0
    if not round(100 * turn.loss):
        return best_played(turn.first, nodes[turn.first].position, made)
    while kept + 1 < len(made) and turn.best.rest_after(made[: kept + 1]):
        kept += 1
    view = (position := nodes[turn.first + kept].position).view()
    best = AnalysedPlan(view, turn.best.rest_after(made[:kept]) or ())
    other = AnalysedPlan(view, own.line[kept:])
    rated = doubtful if figures and _is_doubtful(figures) else good
    return rated(turn.first + kept, position, made[kept:], best, other, turn.loss)


def _unclear_choice(
    nodes: Sequence[Node], turn: Turn, judged: Mapping[int, Critique]
) -> tuple[Choice, ...]:
    """The choice in a suspect turn in which `judge` has found no mistake."""
    if search.is_lost((start := nodes[turn.first].position).view()):
        return ()
    if not judged:
        made = moves_in(nodes, range(turn.first, turn.last + 1))
        return (best_played(turn.first, start, made),)
    step, worst = max(judged.items(), key=lambda it: _loss_in(it[1].contrast.figures))
    position, contrast = nodes[step].position, worst.contrast
    if not round(100 * (loss := _loss_in(contrast.figures))):
        return (best_played(step, position, worst.played),)
    rated = doubtful if _is_doubtful(contrast.figures) else good
    return (rated(step, position, worst.played, contrast.ours, contrast.other, loss),)


def _second_look(view: View, best: AnalysedPlan, own: AnalysedPlan) -> Slices[Comparison]:
    """By shuffles alone, since the network's guess is no measure of a small loss."""
    for shuffles in _SECOND_LOOKS:
        found = yield from search.assess(view).outlooks([best.line, own.line], shuffles)
        if (figures := Comparison(*found)).lead < NOTABLE:
            break
    return figures


def _is_doubtful(figures: Comparison) -> bool:
    return figures.leads_by(NOTABLE, errors=1)


def _loss_in(figures: Comparison) -> float:
    """No move is blamed where the solver gives up."""
    return 0.0 if figures.other.is_undecided else max(figures.lead, 0.0)


def _leads_and_level(
    view: View, own: AnalysedPlan, rivals: Sequence[AnalysedPlan], favourite: AnalysedPlan
) -> Slices[tuple[dict[AnalysedPlan, float], Outlook]]:
    """As `_leads_over`, with an outlook that is not cut short, and so is fit for the curve."""
    if not RolloutStart.of(view, own.line).is_cut_short:
        return (yield from _leads_over(view, own, rivals, favourite))
    leads = (yield from _leads_over(view, own, rivals, favourite))[0] if rivals else {}
    (outlook,) = yield from search.assess(view).outlooks([own.line], _WHOLE_ROLLOUTS, whole=True)
    return leads, outlook


def _leads_over(
    view: View, own: AnalysedPlan, rivals: Sequence[AnalysedPlan], favourite: AnalysedPlan
) -> Slices[tuple[dict[AnalysedPlan, float], Outlook]]:
    """How far each rival seems to be ahead of `own`, and how `own` turns out."""
    assessment, level = search.assess(view), estimate(own.end)
    for shuffles in _LOOKS:
        (outlook,) = yield from assessment.outlooks([own.line], shuffles)
        if 2 * outlook.nodes > _LEVEL_NODES:
            break
    guesses = {}
    for rival in rivals:
        guess = estimate(rival.end)
        variance = max(it * (1 - it) for it in (guess, level, outlook.chance))
        guesses[rival] = _Lead.guessed(
            guess - level, variance, view.stock_count, is_favoured=rival == favourite
        )
    leads = dict(guesses)
    for shuffles in _LOOKS:
        likeliest = sorted(rivals, key=lambda it: -leads[it].most)[:_MOST_RIVALS]
        unsure = [it for it in likeliest if leads[it].most >= _MUST_FIND]
        # No plan can be far ahead of one that nearly always wins.
        if not unsure or outlook.chance - 3 / outlook.shuffles > 1 - _MUST_FIND:
            break
        lines = [plan.line for plan in (own, *unsure)]
        ours, *theirs = yield from assessment.outlooks(lines, shuffles)
        outlook = max(outlook, ours, key=lambda it: it.shuffles)
        for rival, found in zip(unsure, theirs, strict=True):
            leads[rival] = guesses[rival].corrected(Comparison(found, ours))
        if any(leads[it].is_likely for it in unsure):
            break
    return {rival: min(lead.mean, 1 - outlook.chance) for rival, lead in leads.items()}, outlook


def _suspect_moves(nodes: Sequence[Node], turn: Turn, seed: int) -> Slices[list[tuple[int, Line]]]:
    """The gestures that may be at fault, each with its step. The worst is always among them."""
    slips = list(_slips(nodes, turn, seed))
    view, losses = nodes[turn.first].view(seed), []
    for *_, before, after in slips:
        leads, _ = yield from _leads_over(view, after, [before], before)
        losses.append(leads[before])
    least = min(max(losses, default=0), _SUSPECT)
    return [it[:2] for it, loss in zip(slips, losses, strict=True) if loss >= least]


def _slips(
    nodes: Sequence[Node], turn: Turn, seed: int
) -> Iterator[tuple[int, Line, AnalysedPlan, AnalysedPlan]]:
    """Each gesture that changes the best end of the turn: its step, its moves, and the two ends."""
    view = nodes[turn.first].view(seed)
    made = moves_in(nodes, range(turn.first, turn.last + 1))
    endings = best_endings(view, turn.best.line, AnalysedPlan(view, made))
    endings.setdefault(len(made), ())  # after the draw, nothing is left to choose
    turns = {done: AnalysedPlan(view, made[:done] + rest) for done, rest in endings.items()}
    for (start, before), (end, after) in pairwise(turns.items()):
        while start < end and before.line[start] == made[start]:
            start += 1
        if start < end and not before.ends_like(after := at_its_best(after, before)):
            yield turn.first + start, made[start:end], before, after


def moves_in(nodes: Sequence[Node], steps: range) -> Line:
    return tuple(node.move for node in nodes[steps.start + 1 : steps.stop + 1])
