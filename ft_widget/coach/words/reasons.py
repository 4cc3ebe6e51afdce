"""Why one plan and not another, in at most 240 characters. It words facts, and adds none."""

from collections.abc import Collection, Sequence
from typing import Literal

from ...engine import DRAW, HOME, Card, Line, Table, pile_name
from ...texts import Phrase, fitted, join, percent, say, uncapitalised
from ..facts.contrasts import Contrast
from ..facts.events import Consequence
from ..facts.gestures import gestures
from ..facts.parting import Parting, Twin
from ..facts.stages import stages_of
from .instructions import long_start, openings
from .move_names import name_gestures

LONGEST = 240


def advice(table: Table, line: Line, *whys: Phrase, with_aim: bool = True) -> Phrase:
    """What to play, and why. Where room is short, later moves go first, and then later `whys`."""
    whats = openings(table, line, with_aim=with_aim)
    counts = range(len(whys), -1, -1)
    return fitted(LONGEST, (join([what, *whys[:count]]) for count in counts for what in whats))


def outline(table: Table, line: Line, *whys: Phrase) -> Phrase:
    """As `advice`, to stand under a title. It names no aim, which could be at odds with that."""
    if (parts := len(stages_of(table, line))) == 1:
        return advice(table, line, *whys, with_aim=False)
    what = long_start(table, line, parts, 1)
    return fitted(LONGEST, (join([what, *whys[:count]]) for count in range(len(whys), -1, -1)))


def name_rival(ours: Line, other: Line, part: Parting | None) -> Phrase:
    """What sets the other plan apart, to follow "if you"."""
    if other == (DRAW,):
        return say("rivals.draw")
    if part is None:
        return say("rivals.other")
    card, fate = _spot(part.spot, part), part.fate
    if fate is None:
        key, pile = "cover" if part.cover else "leave", pile_name(part.spot.pile)
        return say(f"rivals.{key}", card=part.spot.card, pile=pile, cover=part.cover)
    if isinstance(fate, Twin):
        move = say("rivals.build", card=card, top=_spot(fate, part, "in"))
    else:
        move = say(f"rivals.{fate}", card=card)
    key = "first" if ours == (DRAW,) else "also" if part.also else "instead"
    return say(f"rivals.{'later' if part.is_covered else key}", move=move)


def for_ours(found: Consequence, rival: Phrase) -> Phrase:
    """What follows from our plan, and how often it does from the rival."""
    return _shares("measured", found, rival=rival)


def against_first(found: Consequence) -> Phrase:
    """The same, seen from a plan further down a list."""
    return _shares("against_first", found)


def odds_of(contrast: Contrast, key: str, **values: object) -> Phrase:
    ours, theirs = percent(contrast.ours.chance), percent(contrast.other.chance)
    return say(f"reasons.{key}", ours=ours, theirs=theirs, **values)


def name_try(table: Table, played: Line, alike: Collection[Card] = ()) -> Phrase:
    """Moves that were made, to follow "if you"."""
    plan = gestures(table, played)
    if not plan:
        return say("rivals.draw")
    if len(plan) > 1:
        return say("rivals.these")
    return say(
        "rivals.move_draw" if DRAW in played else "rivals.move", steps=name_gestures(plan, alike)
    )


def criticism(contrast: Contrast, played: Line, *, past: bool = False) -> Phrase:
    """What some moves cost, what is better, and why."""
    table, best, found = contrast.table, contrast.ours.line, contrast.consequence
    costs = _costs(contrast, played, past=past)
    whys = [[_shares("then", found)], []] if found else [[]]
    better = [say("reasons.better", plan=uncapitalised(it)) for it in openings(table, best)]
    better = [say("reasons.better_draw")] if best == (DRAW,) else better
    variants = (join([cost, what, *why]) for why in whys for cost in costs for what in better)
    return fitted(LONGEST, variants)


def warning(contrast: Contrast, played: Line) -> Phrase:
    """As `criticism`, for a player who is still to find the better plan."""
    found = contrast.consequence
    cost = _costs(contrast, played, past=False)[-1]
    return join([cost, _shares("against_best", found)]) if found else cost


def describe_played(
    table: Table,
    played: Line,
    form: Literal["subject", "you"] = "subject",
    alike: Collection[Card] = (),
) -> Phrase:
    """Moves that were made: "Moving 4♦ home", or "You moved 4♦ home"."""
    plan = gestures(table, played)
    kind = "draw" if not plan else "move_draw" if DRAW in played else "move"
    return say(f"deeds.{form}_{kind}", steps=name_gestures(plan, alike))


def question(table: Table, played: Line, move: int) -> Phrase:
    """The tutor's, about some moves from that one on."""
    if len(gestures(table, played)) > 1:
        return say("tutor.question_from", move=move)
    return say("tutor.question", move=move, deed=describe_played(table, played))


def name_theme(theme: str) -> Phrase:
    return say(f"themes.{theme.replace(' ', '_')}")


def by_the_book(table: Table, line: Line) -> Phrase:
    """The rule that `greedy` follows."""
    if (move := line[0]) is DRAW:
        rule = "draw"
    elif move.target == HOME:
        rule = "home"
    else:
        rule = "build" if table.pile(move.target) else "space" if table.stock_count else "shuffle"
    return say(f"hints.greedy_{rule}")


def _costs(contrast: Contrast, played: Line, *, past: bool) -> Sequence[Phrase]:
    """With the moves named, and without."""
    key, table = "cost", contrast.table
    alike = contrast.parting.alike if contrast.parting else ()
    if contrast.is_exact:
        key = "thrown" if contrast.other.verdict == "unwinnable" else "no_win"
    if not past:
        moves = name_try(table, played, alike)
        return odds_of(contrast, f"{key}_if", rival=moves), odds_of(contrast, key)
    deeds = describe_played(table, played, alike=alike), say("reasons.that")
    return [odds_of(contrast, f"{key}_past", deed=deed) for deed in deeds]


def _spot(spot: Twin, part: Parting, key: str = "from") -> Card | Phrase:
    if spot.card not in part.alike:
        return spot.card
    is_second = part.is_second and spot == part.spot
    card = say("events.other", what=spot.card) if is_second else spot.card
    return say(f"reasons.{key}", what=card, pile=pile_name(spot.pile))


def _shares(key: str, found: Consequence, **values: object) -> Phrase:
    shares = {"ours": percent(found.ours), "theirs": percent(found.theirs)}
    if found.at_once:
        key, values = f"{key}_at_once", values | {it: _event(it, found) for it in ("does", "again")}
    return say(f"events.{key}", chance=_event("chance", found), **shares, **values)


def _event(form: str, found: Consequence) -> Phrase:
    kind, card, pile, _ = found.event
    name = say("events.other", what=card) if found.is_twin else card
    values = {"card": name, "number": pile, "within": _within(found), "draws": found.draws}
    return say(f"events.{form}_{kind}", **values)


def _within(found: Consequence) -> Phrase:
    return say("events.within", draws=found.draws) if found.draws else say("events.by_the_end")
