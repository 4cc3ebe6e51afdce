"""Why one plan is better than another, in words. These sentences add nothing to the facts."""

from collections.abc import Collection

from ..engine import WASTE, Card, pile_name
from ..strategies import AnalysedPlan, PlacedCard, Reason
from ..texts import Phrase, join, percent, reworded, say
from .contrasts import Contrast
from .differences import Consequence, Divergence
from .instructions import Why, join_with_and, name_gestures, name_played, openings
from .losses import Loss, find_gains

_SMALL_GAP = 5  # points, between two plans that win "about as often"
# The kinds of loss that show each principle at work.
_SHOWN_BY = {
    "spaces": ("column", "space", "spaces"),
    "home": ("home",),
    "waste": ("waste",),
    "breaks": ("buried",),
}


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


def compare_odds(contrast: Contrast, rival: Phrase) -> Phrase:
    """How often the `rival` wins beside our plan, and whether the gap means anything."""
    figures = contrast.figures
    if contrast.is_ahead or figures.trails:
        key = "odds"
    elif abs(figures.points) < _SMALL_GAP:
        key = "odds_near" if figures.points else "odds_level"
    else:
        key = "odds_unsure"
    return quote_odds(contrast, key, rival=rival)


def why_ahead(contrast: Contrast, rival: Phrase, ours: Phrase, *, odds: bool = True) -> Why:
    """Why the plan that is called `ours` is better than the `rival`."""
    key = "is_better" if contrast.figures.is_costly else "probably_better"
    verdict = say(f"reasons.{key}", plan=ours)
    causes = _causes(contrast, "if", rival=rival)
    wordings = [join([causes[-1], verdict])] if causes else []
    if odds:
        backed = quote_odds(contrast, f"{key}_odds", plan=ours)
        wordings[:0] = (join([cause, backed]) for cause in causes)
        wordings.append(join([compare_odds(contrast, rival), verdict]))
    return Why([*wordings, verdict], contrast.principle, contrast.exception)


def criticise(contrast: Contrast, played: AnalysedPlan, *, past: bool = False) -> Reason:
    """What some moves lose, what that costs, and which plan is better."""
    if past:
        form, rival = "past", _unstopped(name_played(played, "you", contrast.ambiguous))
    else:
        form, rival = "if", name_try(played, contrast.ambiguous)
    if contrast.figures.is_exact:
        faults = [say(f"reasons.thrown_{form}", rival=rival), say("reasons.thrown")]
    else:
        cost = quote_odds(contrast, "cost" if contrast.figures.is_costly else "seems_to_cost")
        causes = _causes(contrast, form, rival=rival) + _causes(contrast, "then")[-1:]
        faults = [*(join([cause, cost]) for cause in causes), *causes[-1:], cost]
    key = "reasons.better" if contrast.figures.is_costly else "reasons.rather"
    plans = [say("reasons.just_draw")] if contrast.ours.only_draws else openings(contrast.ours)
    wordings = [join([fault, say(key, plan=plan)]) for fault in faults for plan in plans]
    return Why(wordings, contrast.principle, contrast.exception).reason()


def _causes(contrast: Contrast, form: str, **values: object) -> list[Phrase]:
    """A sentence on what goes wrong for the other plan, at length and then briefly."""
    loss = _telling_loss(contrast)
    if fatal := contrast.fatal_cards:  # a proof says more than any principle
        clause = say("losses.fatal_cards" if fatal[1:] else "losses.fatal_card", card=fatal[0])
        seen = [_name_loss(contrast, it) for it in contrast.certain_losses if it == loss]
        clauses = [*(say("losses.both", first=it, second=clause) for it in seen), clause]
    elif not contrast.principle and contrast.consequence:
        clauses = _with_gains(contrast, _name_consequence(contrast.consequence))
    elif loss:
        clauses = _with_gains(contrast, _name_loss(contrast, loss), loss.kind)
        if loss not in contrast.certain_losses:
            form += "_at_best"
        elif form == "if" and _repeats(values["rival"], loss):
            form = "otherwise"
    else:
        return []
    return [say(f"losses.{form}", loss=it, **values) for it in clauses]


def _telling_loss(contrast: Contrast) -> Loss | None:
    """The loss that shows the principle at work, or else the most important."""
    kinds = _SHOWN_BY.get(contrast.principle or "", ())
    losses = [*contrast.certain_losses, *contrast.losses]
    first = next(iter([it for it in losses if it.kind in kinds] or losses), None)
    aimed_at = Loss("column", pile=str(contrast.ours.aims[0].number))
    return aimed_at if first and first.kind == "column" and aimed_at in losses else first


def _repeats(rival: object, loss: Loss) -> bool:
    """Would it read "If you leave 3♥ in the waste, 3♥ stays in the waste"?"""
    return rival == say("rivals.leave", card=loss.card, pile=pile_name(loss.pile or WASTE))


def _name_loss(contrast: Contrast, loss: Loss) -> Phrase:
    kind, card, pile, ours, theirs = loss
    if kind in ("waste", "home") and theirs > 1:
        kind += "_many"
    if kind == "landing":
        is_twin = any(card in it for it in contrast.view.tableau)
    else:
        is_twin = any(card in it.cards for it in contrast.other.gestures)
    name = say("events.other", what=card) if is_twin else card
    return say(f"losses.{kind}", card=name, number=pile, ours=ours, theirs=theirs)


def _with_gains(contrast: Contrast, loss: Phrase, kind: str = "") -> list[Phrase]:
    """A loss with what tempts, and then alone: what a principle gains, or a space is sold for."""
    counts = find_gains(contrast.view, contrast.ours.end, contrast.other.end)
    gains = {it: say(f"gains.{it}{'_many' * (n > 1)}", count=n) for it, n in counts.items()}
    if tempting := [gains[it] for it in _SHOWN_BY.get(contrast.exception or "", ()) if it in gains]:
        return [say("gains.but", gain=tempting[0], loss=loss), loss]
    if gains and contrast.principle and kind in ("space", "spaces"):
        return [say("gains.only", loss=loss, gains=join_with_and([*gains.values()])), loss]
    return [loss]


def _name_consequence(found: Consequence) -> Phrase:
    kind, card, pile, _ = found.event
    name = say("events.other", what=card) if found.is_twin else card
    within = say("events.within", draws=found.draws) if found.draws else say("events.by_the_end")
    chance = say(f"events.{kind}", card=name, number=pile, within=within, draws=found.draws)
    ours, theirs = percent(found.ours), percent(found.theirs)
    return say("events.shares", chance=chance, ours=ours, theirs=theirs)


def _unstopped(sentence: Phrase) -> Phrase:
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
