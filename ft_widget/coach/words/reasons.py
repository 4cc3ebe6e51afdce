"""Why a plan is good. Every claim is read off the tables that the plan passes through."""

from collections.abc import Sequence
from itertools import islice

from ...engine import DRAW, HOME, Move, Table
from ...strategies import PLANNERS
from ...texts import Phrase, join, say
from .gains import gains, waste_can_move
from .move_names import describe, tables_along
from .passed_over import passed_over


def explain(table: Table, line: Sequence[Move]) -> Phrase:
    """What to play, what that gains, and why it passes over an obvious move if it does."""
    tables = tables_along(table, line)
    whys = [*islice(gains(tables), 1), *islice(passed_over(tables, line), 1)]
    if not whys and line[0] is DRAW:
        whys = [_nothing_to_do(table)]
    return join([describe(table, line), *whys])


def reason_of(strategy: object, table: Table, line: Sequence[Move]) -> Phrase:
    """The reason for a line that came without one. We cannot know a user's, so we give none."""
    if strategy in ("cautious", *PLANNERS):
        return explain(table, line)
    what = describe(table, line)
    if strategy == "greedy":
        return join([what, say(f"hints.greedy_{_rule_of_the_book(table, line[0])}")])
    return join([what, say("hints.random")]) if strategy == "random" else what


def _nothing_to_do(table: Table) -> Phrase:
    if table.legal_moves() == [DRAW]:
        return say("reasons.no_move")
    if table.waste and not waste_can_move(table):
        return say("reasons.no_place", card=table.waste[-1])
    return say("reasons.no_gain")


def _rule_of_the_book(table: Table, move: Move) -> str:
    if move is DRAW:
        return "draw"
    if move.target == HOME:
        return "home"
    if table.pile(move.target):
        return "build"
    return "space" if table.stock_count else "shuffle"
