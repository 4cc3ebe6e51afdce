"""A short title for each of a turn's plans, which tells it from the others."""

from collections.abc import Sequence
from itertools import combinations

from ...engine import DRAW, WASTE, Line, Table, pile_name
from ...texts import LANGUAGES, Phrase, capitalised, join, say, translate
from ..facts.gestures import end_of
from ..facts.parting import Fate, Twin, alike, fates
from ..facts.stages import aims_of

LONGEST = 48
_MOST_FACTS = 10  # of a plan, that are tried in pairs


def titles(table: Table, lines: Sequence[Line]) -> list[Phrase]:
    """Each is the fact, or pair of facts, that is true of its plan and of the fewest others."""
    plans = [fates(table, line) for line in lines]
    facts = [_facts(table, line, plan, plans) for line, plan in zip(lines, plans, strict=True)]
    known, chosen = [set(each) for each in facts], list[Phrase]()
    for number, own in enumerate(facts, 1):
        telling = [fact for fact in own if not all(fact in each for each in known)] or own
        pairs = combinations(telling[:_MOST_FACTS], 2)
        options = sorted(
            [*((fact,) for fact in telling), *pairs],
            key=lambda option: sum(each.issuperset(option) for each in known),
        )
        worded = (capitalised(join(option, "; ")) for option in options)
        plain = say("titles.plan", number=number)
        chosen.append(next((it for it in worded if _fits(it) and it not in chosen), plain))
    return chosen


def _facts(
    table: Table, line: Line, plan: dict[Twin, Fate], plans: Sequence[dict[Twin, Fate]]
) -> list[Phrase]:
    """The most telling first. Cards are signs in every language, for want of room."""
    both = alike(table, *plans)

    def name(spot: Twin) -> str:
        if spot.card not in both:
            return spot.card.label
        pile = say("titles.waste") if spot.pile == WASTE else pile_name(spot.pile)
        return say("titles.which", card=spot.card.label, pile=pile)

    def move(spot: Twin, fate: Fate) -> Phrase:
        if isinstance(fate, Twin):
            return say("titles.build", card=name(spot), top=name(fate))
        return say(f"titles.{fate}", card=name(spot))

    aims = [aim for aim in aims_of(table, line) if aim.kind in ("win", "empty", "free", "dig")]
    spaces, freed = len(end_of(table, line).spaces), [aim.card for aim in aims]
    left = dict.fromkeys(spot for other in plans for spot in other if spot not in plan)
    return [
        *([say("titles.draw")] if line == (DRAW,) else []),
        *(say(f"aims.{a.kind}", card=a.card and a.card.label, number=a.number) for a in aims),
        *(move(spot, fate) for spot, fate in plan.items()),
        *([say("titles.keep")] if spaces and table.spaces else []),
        *(say("titles.leave", card=name(spot)) for spot in left if spot.card not in freed),
    ]


def _fits(title: Phrase) -> bool:
    return all(len(translate(title, language)) <= LONGEST for language in LANGUAGES)
