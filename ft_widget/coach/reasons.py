"""Why one plan is better than another, in words. These sentences add nothing to the facts."""

from collections.abc import Collection, Sequence

from ..engine import Card, pile_name
from ..strategies import AnalysedPlan, PlacedCard, Reason
from ..texts import Phrase, join, reworded, say, uncapitalised
from .causes import names_another_column, state_cause
from .contrasts import Contrast
from .differences import Divergence
from .instructions import Why, name_gestures, name_played, openings
from .losses import one_move_on

_SMALL_GAP = 5  # points, between two plans that win "about as often"


def name_rival(contrast: Contrast) -> Phrase:
    """What sets the other plan apart, as words that follow "if you"."""
    if contrast.other.only_draws:
        return say("rivals.draw")
    if (found := contrast.divergence) is None:
        return say("rivals.other")
    if found.destination is None:
        key, pile = "cover" if found.covered_by else "leave", pile_name(found.card.pile)
        return say(f"rivals.{key}", card=found.card.card, pile=pile, cover=found.covered_by)
    if contrast.own_moves > 1:  # the cause and the figures are for them all
        return say("rivals.several", step=name_gestures(contrast.own_gestures[:1], found.ambiguous))
    card = _name_placed_card(found.card, found, "from")
    if isinstance(found.destination, PlacedCard):
        top = _name_placed_card(found.destination, found, "in")
        if _builds_on_the_way(contrast.ours, found.card, found.destination):
            return say("rivals.stay", card=card, top=top)
        move = say("rivals.build", card=card, top=top)
    else:
        move = say(f"rivals.{found.destination}", card=card)
    key = "first" if contrast.ours.only_draws else "also" if found.is_extra else "instead"
    return say(f"rivals.{key}", move=move)


def name_try(played: AnalysedPlan, ambiguous: Collection[Card] = ()) -> Phrase:
    """A player's moves, as words that follow "if you"."""
    if not played.gestures:
        return say("rivals.draw")
    if len(played.gestures) > 1:
        return say("rivals.these")
    key = "rivals.move_draw" if played.draws else "rivals.move"
    return say(key, steps=name_gestures(played.gestures, ambiguous))


def name_theme(theme: str) -> Phrase:
    return say(f"themes.{theme.replace(' ', '_')}")


def quote_odds(contrast: Contrast, key: str, **values: object) -> Phrase:
    """The text `reasons.<key>`. It quotes only the lead, which is surer than either chance."""
    return say(f"reasons.{key}", points=abs(contrast.figures.points), **values)


def compare_odds(contrast: Contrast, rival: Phrase) -> Phrase:
    """How often the `rival` wins beside our plan, and whether the gap means anything."""
    figures = contrast.figures
    if contrast.is_ahead or figures.trails:
        key = "odds_more" if figures.trails else "odds"
    else:
        key = "odds_near" if abs(figures.points) < _SMALL_GAP else "odds_unsure"
    return quote_odds(contrast, key, rival=rival)


def with_principle(contrast: Contrast, wordings: Sequence[Phrase]) -> Why:
    return Why(wordings, contrast.principle, contrast.exception, contrast.topic)


def why_ahead(
    contrast: Contrast,
    ours: Phrase,
    rival: Phrase | None = None,
    *,
    odds: bool = True,
    brief: str = "then",
) -> Why:
    """Why the plan that is called `ours` is better than the `rival`, or else `name_rival`'s.

    `brief` is the form of a cause that does not name the rival.
    """
    key = "is_better" if contrast.figures.is_costly else "probably_better"
    verdict = say(f"reasons.{key}", plan=ours)
    backed = quote_odds(contrast, f"{key}_odds", plan=ours) if odds else verdict
    rival, left = (rival, None) if rival else (name_rival(contrast), contrast.left_card)
    wordings = []
    for causes in state_cause(contrast, "if", rival, left), state_cause(contrast, brief):
        wordings += [join([cause, backed]) for cause in causes]
        wordings += [join([cause, verdict]) for cause in causes[-1:]]
    figures = [join([compare_odds(contrast, rival), verdict])] if odds else []
    return with_principle(contrast, [*wordings, *figures, verdict])


def criticise(contrast: Contrast, played: AnalysedPlan, *, past: bool = False) -> Reason:
    """What some moves lose, what that costs, and which plan is better."""
    deed = name_played(played, "you", contrast.ambiguous)
    if past:
        form, rival = "past", _without_full_stop(deed)
    else:
        form, rival = "if", name_try(played, contrast.ambiguous)
    if contrast.figures.is_exact:
        faults = [say(f"reasons.thrown_{form}", rival=rival), say("reasons.thrown")]
    else:
        cost = _quote_cost(contrast)
        faults = _with_cost(state_cause(contrast, form, rival), cost)
        faults += _with_cost(state_cause(contrast, "then")[-1:], cost)
        faults += [join([deed, cost]), cost] if past else [cost]
    key = "reasons.better" if contrast.figures.is_costly else "reasons.rather"
    plans = _name_remedy(contrast, played)
    wordings = [join([fault, say(key, plan=plan)]) for fault in faults for plan in plans]
    return with_principle(contrast, wordings).reason()


def why_not_trap(contrast: Contrast, trap: AnalysedPlan, *, was_played: bool) -> Why:
    """What an exercise's worse plan loses. The player may not have it in mind, so it is named."""
    rival = say("rivals.as_in_game") if was_played else name_rival(contrast)
    if contrast.figures.is_exact:
        cost, unnamed = say("reasons.thrown"), []
        named = [say("reasons.thrown_if", rival=rival if was_played else name_try(trap))]
    else:
        cost = _quote_cost(contrast)
        unnamed = _with_cost(state_cause(contrast, "then"), cost)
        left = None if was_played else contrast.left_card
        named = _with_cost(state_cause(contrast, "if", rival, left), cost)
        named.append(compare_odds(contrast, rival))
    if was_played:
        deed = name_played(trap, "game", contrast.ambiguous)
        return with_principle(contrast, [*(join([deed, it]) for it in (*unnamed, cost)), *named])
    introduced = [say("exam.tempting", fault=uncapitalised(it)) for it in named]
    # Where room is short, the cause matters more than the introduction.
    return with_principle(contrast, [*introduced[:-1], *named[:-1], introduced[-1], named[-1]])


def _quote_cost(contrast: Contrast) -> Phrase:
    return quote_odds(contrast, "cost" if contrast.figures.is_costly else "seems_to_cost")


def _with_cost(causes: list[Phrase], cost: Phrase) -> list[Phrase]:
    return [*(join([it, cost]) for it in causes), *causes[-1:]]


def _name_remedy(contrast: Contrast, played: AnalysedPlan) -> list[Phrase]:
    """The better plan, as words that follow "better to"."""
    best, found = contrast.ours, contrast.divergence
    if best.only_draws:  # "just draw" would be odd advice where a column can be emptied
        can_empty = any(len(it.spaces) > len(best.end.spaces) for it in one_move_on(best.end))
        return [say("reasons.leave_out" if can_empty else "reasons.just_draw")]
    twins = contrast.ambiguous if found and found.is_wrong_twin else ()
    clashing = (it for it in best.aims if names_another_column(contrast, it))
    return openings(best, played.line, [*contrast.other.aims, *clashing], twins)


def _without_full_stop(sentence: Phrase) -> Phrase:
    return reworded(sentence, lambda words: words.removesuffix("."))


def _builds_on_the_way(plan: AnalysedPlan, card: PlacedCard, top: PlacedCard) -> bool:
    """Does the plan put the card there too, and move it on later?"""
    starts = (AnalysedPlan(plan.table, plan.line[:made]) for made in range(len(plan.line)))
    return any(it.destinations.get(card) == top for it in starts)


def _name_placed_card(placed: PlacedCard, found: Divergence, key: str) -> Card | Phrase:
    if placed.card not in found.ambiguous:
        return placed.card
    is_second = found.is_second_twin and placed == found.card
    card = say("events.other", what=placed.card) if is_second else placed.card
    return say(f"reasons.{key}", what=card, pile=pile_name(placed.pile))
