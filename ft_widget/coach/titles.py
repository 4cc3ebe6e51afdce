"""Names for the plans of a turn: what each does, and then what tells it from the others."""

from collections.abc import Callable, Sequence
from functools import cache
from itertools import combinations

from ..engine import WASTE, pile_name
from ..strategies import AnalysedPlan, Destination, PlacedCard
from ..texts import Phrase, capitalised, join, say
from .differences import ambiguous_cards
from .instructions import name_aim

_LONGEST = 48  # characters, in English
_MOST_PAIRED = 10  # facts about a plan that are tried in pairs
_NAMED_AIMS = ("win", "empty", "free", "dig", "homes")  # for the others, the move says more


def titles_for(plans: Sequence[AnalysedPlan]) -> list[Phrase]:
    """Each plan's main deed, with up to two more facts, so that it fits the fewest other plans."""
    facts = [_facts(plan, plans) for plan in plans]
    known, chosen = [set(each) for each in facts], list[Phrase]()
    for number, (deed, *rest) in enumerate(facts, 1):
        telling = [fact for fact in rest if not all(fact in each for each in known)]
        more = [(), *combinations(telling, 1), *combinations(telling[:_MOST_PAIRED], 2)]
        options = sorted(
            ((deed, *it) for it in more),
            key=lambda option: sum(each.issuperset(option) for each in known),
        )
        worded = (capitalised(join(option, "; ")) for option in options)
        numbered = capitalised(say("titles.plan", title=deed, number=number))
        chosen.append(
            next((it for it in worded if len(it) <= _LONGEST and it not in chosen), numbered)
        )
    return chosen


def lazy_titles(plans: Sequence[AnalysedPlan]) -> Callable[[int], Phrase]:
    """The title of the plan with an index. None is made until one is asked for."""
    every = cache(lambda: titles_for(plans))
    return lambda at: every()[at]


def _facts(plan: AnalysedPlan, plans: Sequence[AnalysedPlan]) -> list[Phrase]:
    """Short facts about a plan, the most important first. The first is something that it does."""
    ambiguous = ambiguous_cards(plans)

    def name(placed: PlacedCard) -> str:
        if placed.card not in ambiguous:
            return placed.card
        pile = say("titles.waste") if placed.pile == WASTE else pile_name(placed.pile)
        return say("reasons.which", what=placed.card, pile=pile)

    def move(placed: PlacedCard, place: Destination) -> Phrase:
        if isinstance(place, PlacedCard):
            return say("titles.build", card=name(placed), top=name(place))
        return say(f"titles.{place}", card=name(placed))

    aims = [aim for aim in plan.aims if aim.kind in _NAMED_AIMS]
    freed, moved = [aim.card for aim in aims], plan.destinations
    deeds = [*map(name_aim, aims), *(move(placed, place) for placed, place in moved.items())]
    left = dict.fromkeys(it for other in plans for it in other.destinations if it not in moved)
    return [
        *(deeds or [say("titles.draw") if plan.only_draws else name_aim(plan.aims[0])]),
        *([say("titles.keep")] if plan.end.spaces and plan.table.spaces else []),
        *(say("titles.leave", card=name(it)) for it in left if it.card not in freed),
    ]
