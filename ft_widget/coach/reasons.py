"""Why one plan is better than another, in words. These sentences add nothing to the facts."""

from collections.abc import Collection

from ..engine import Card, pile_name
from ..strategies import Aim, AnalysedPlan, PlacedCard
from ..texts import Phrase, fitted, join, percent, say, uncapitalised
from .contrasts import Contrast
from .differences import Consequence, Divergence
from .instructions import LONGEST_REASON, name_gestures, name_played, openings


def name_rival(contrast: Contrast) -> Phrase:
    """What sets the other plan apart, as words that follow "if you"."""
    if contrast.other.only_draws:
        return say("rivals.draw")
    if (found := contrast.divergence) is None:
        return say("rivals.other")
    if found.destination is None:
        key, pile = "cover" if found.covered_by else "leave", pile_name(found.card.pile)
        return say(f"rivals.{key}", card=found.card.card, pile=pile, cover=found.covered_by)
    card = _name_placed_card(found.card, found, "from")
    if isinstance(found.destination, PlacedCard):
        top = _name_placed_card(found.destination, found, "in")
        if _builds_on_the_way(contrast.ours, found.card, found.destination):
            return say("rivals.stay", card=card, top=top)
        move = say("rivals.build", card=card, top=top)
    else:
        move = say(f"rivals.{found.destination}", card=card)
    if found.is_covered:
        move = say("rivals.later", move=move)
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
    """The text `reasons.<key>`, with both plans' chances of winning."""
    ours, theirs = percent(contrast.figures.ours.chance), percent(contrast.figures.other.chance)
    return say(f"reasons.{key}", ours=ours, theirs=theirs, **values)


def quote_consequence(
    found: Consequence, key: str, aim: Aim | None = None, **values: object
) -> Phrase:
    """The text `events.<key>`, with the event and how often it follows each plan.

    After words that have named the plan's `aim`, it neither repeats that nor seems to replace it.
    """
    shares = {"ours": percent(found.ours), "theirs": percent(found.theirs)}
    if found.at_once:
        kind, card, pile, _ = found.event
        if aim and aim.kind == kind:
            key += "_aim" if card == aim.card and (card or pile == str(aim.number)) else "_also"
        else:
            key += "_at_once"
        values |= {form: _name_event(found, form) for form in ("does", "again")}
    return say(f"events.{key}", chance=_name_event(found, "chance"), **shares, **values)


def criticise(contrast: Contrast, played: AnalysedPlan, *, past: bool = False) -> Phrase:
    """What some moves cost, which plan is better, and why."""
    best, found = contrast.ours, contrast.consequence
    costs = _state_cost(contrast, played, past=past)
    whys = [[quote_consequence(found, "then", best.aims[0])], []] if found else [[]]
    if fatal := contrast.fatal_cards:
        key = "reasons.fatal_cards" if fatal[1:] else "reasons.fatal_card"
        whys.insert(0, [say(key, card=fatal[0])])
    if best.only_draws:
        better = [say("reasons.better_draw")]
    else:
        better = [say("reasons.better", plan=uncapitalised(it)) for it in openings(best)]
    variants = (join([cost, what, *why]) for why in whys for cost in costs for what in better)
    return fitted(LONGEST_REASON, variants)


def warn_of_cost(contrast: Contrast, played: AnalysedPlan) -> Phrase:
    """As `criticise`, but it leaves the better plan for the player to find."""
    _, cost = _state_cost(contrast, played, past=False)
    found = contrast.consequence
    return join([cost, quote_consequence(found, "against_best")]) if found else cost


def _state_cost(contrast: Contrast, played: AnalysedPlan, *, past: bool) -> list[Phrase]:
    """The cost in two ways: with the moves named, and without."""
    key = "thrown" if contrast.figures.is_exact else "cost"
    ambiguous = contrast.divergence.ambiguous if contrast.divergence else ()
    if past:
        deeds = name_played(played, ambiguous=ambiguous), say("reasons.that")
        return [quote_odds(contrast, f"{key}_past", deed=deed) for deed in deeds]
    moves = name_try(played, ambiguous)
    return [quote_odds(contrast, f"{key}_if", rival=moves), quote_odds(contrast, key)]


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


def _name_event(found: Consequence, form: str) -> Phrase:
    kind, card, pile, _ = found.event
    name = say("events.other", what=card) if found.is_twin else card
    within = say("events.within", draws=found.draws) if found.draws else say("events.by_the_end")
    return say(f"events.{form}_{kind}", card=name, number=pile, within=within, draws=found.draws)
