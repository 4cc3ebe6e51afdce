"""What to do: a plan's opening words, those for each stage, and hints by degrees."""

from ...engine import DRAW, Line, Table, pile_name
from ...texts import Phrase, capitalised, join, say
from ..facts.gestures import gestures
from ..facts.stages import Aim, Stage, aims_of, stages_of
from .move_names import describe, name_gestures


def name_aim(aim: Aim) -> Phrase:
    """As an order, such as "empty column 6"."""
    return say(f"aims.{aim.kind}", card=aim.card, number=aim.number)


def openings(table: Table, line: Line, *, with_aim: bool = True) -> list[Phrase]:
    """The same advice in ever fewer words."""
    stages, aim = stages_of(table, line), aims_of(table, line)[0]
    briefer = [describe(table, line, most) for most in (2, 1)]
    if len(stages) > 1:
        briefer[:1] = [long_start(table, line, len(stages), most) for most in (2, 1)]
        first = stage_words(table, stages[0].line, stages, 0)
        # After "dig 2 cards", "dig 4 cards" would read as 4 more.
        is_news = aim != stages[0].aim and not aim.kind == stages[0].aim.kind == "dig"
        if with_aim and is_news and not aim.is_plain:
            return [join([first, say("reasons.later", aim=name_aim(aim))]), first, *briefer]
        return [first, *briefer]
    plain = [describe(table, line), *briefer]
    return plain if aim.is_plain or not with_aim else [_aimed(aim, "", table, line), *plain]


def long_start(table: Table, line: Line, parts: int, most: int) -> Phrase:
    """The first gestures of a plan in several parts, with no aim."""
    return say("reasons.start_long", parts=parts, steps=name_gestures(gestures(table, line)[:most]))


def stage_words(table: Table, rest: Line, stages: list[Stage], index: int) -> Phrase:
    """For the `rest` of a stage, which is played from `table`."""
    stage = stages[index]
    if len(stages) == 1 or rest == (DRAW,):
        return describe(table, rest)
    part = say("reasons.part", part=index + 1, parts=len(stages))
    return _aimed(stage.aim, part, table, rest, prepares=stage.prepares)


def nudges(table: Table, line: Line) -> tuple[Phrase, Phrase]:
    """Two hints that stop short of the move: the aim, and then the card."""
    if not (plan := gestures(table, line)):
        return say("reasons.nudge_nothing"), say("reasons.nudge_stock")
    aim = aims_of(table, line)[0]
    # To name a card that is played at once would be to give the next hint.
    vague = {"save": "waste", "home": "a_card_home"}.get(aim.kind)
    words = say("reasons.nudge_aim", aim=say(f"aims.{vague}") if vague else name_aim(aim))
    pile = pile_name(plan[0].source)
    return words, say("reasons.nudge_card", aim=words, card=plan[0].cards[0], pile=pile)


def _aimed(aim: Aim, part: str, table: Table, line: Line, *, prepares: bool = False) -> Phrase:
    key = "prepare" if prepares else "aimed_draw" if DRAW in line else "aimed"
    steps = name_gestures(gestures(table, line))
    return say(f"reasons.{key}", aim=capitalised(name_aim(aim)), part=part, steps=steps)
