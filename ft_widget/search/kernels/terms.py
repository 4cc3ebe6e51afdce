"""The names of the evaluation's terms.

A term is something to count in a position. Its constant is the place of its weight in memory.
"""

from .registry import kernel

FULL_STOCK = 64
POINT = 1000  # weights are whole thousandths of a point

NAMES: list[str] = []


def _term(name: str) -> int:
    NAMES.append(name)
    return len(NAMES) - 1


# Where a card can be. The last three look at the stock's order, and are the solver's alone.
FAIR_PLACES = (
    "top",
    "in_run",
    "under_run",
    "deep",
    "near_waste",
    "only_waste",
    "unseen",
    "both_unseen",
)
HORIZONS = (2, 6, 16)  # draws
PEEKED_PLACES = tuple(f"within_{draws}" for draws in HORIZONS)


def _row(name: str) -> int:
    """One term for each place in which the cards that play some part can be."""
    return min(_term(f"{name}.{place}") for place in FAIR_PLACES + PEEKED_PLACES)


FIRST_SPACE = _term("spaces.first")
SECOND_SPACE = _term("spaces.second")
THIRD_SPACE = _term("spaces.third")
FURTHER_SPACE = _term("spaces.further")
SPACE_AND_WASTE = _term("spaces.waste_with_a_space")
SPACE_AND_BLOCKER = _term("spaces.last_blockers_with_a_space")
CLEARABLE_ORDERED = _term("spaces.ordered_column_can_be_cleared")
CLEARABLE_ONE = _term("spaces.one_break_can_be_cleared")
CLEARABLE_MORE = _term("spaces.more_breaks_can_be_cleared")
CLEARABLE_NEARLY = _term("spaces.all_runs_but_one_can_be_cleared")
CLEARABLE_ANY = _term("spaces.some_column_can_be_cleared")

HOME_FIRST = _term("home.first_twin")
HOME_SECOND = _term("home.second_twin")
HOME_STRANDS = _term("home.passed_twin_in_waste")
HOME_DESERTS = _term("home.passed_twin_unseen")
REACH_OPEN = _term("home.reach_by_open_cards")
REACH_SOON = _term("home.reach_by_open_or_unseen")
REACH_FIRST = _term("home.reach_without_waste")
REACH_SECOND = _term("home.second_reach_without_waste")
REACH_WASTE = _term("home.waste_within_reach")

ORDERED = _term("ordered.column")
UNBLOCKED_ONE = _term("ordered.one_column_or_space")
UNBLOCKED_THREE = _term("ordered.up_to_three_columns_or_spaces")
UNBLOCKED_SIX = _term("ordered.up_to_six_columns_or_spaces")
ORDERED_CARD = _term("ordered.card")
ORDERED_SINGLE = _term("ordered.single_card")
ORDERED_KING = _term("ordered.on_king")
ORDERED_KING_CARD = _term("ordered.card_on_king")
ORDERED_RANK = _term("ordered.rank_of_base")
ORDERED_DISTINCT = _term("ordered.distinct_cards")
ROOM_UNSEEN = _term("ordered.room_for_unseen")
ROOM_WASTE = _term("ordered.room_for_waste")
ROOM_BLOCKER = _term("ordered.room_for_blocker")

ONE_BREAK = _term("blocked.one_break")
TWO_BREAKS = _term("blocked.two_breaks")
BLOCKER_RANK = _term("blocked.ranks_over_lowest")
BLOCKER_KING = _term("blocked.by_king")
BLOCKER_SUIT = _term("blocked.over_own_suit")
BLOCKER_PARENT = _term("blocked.over_own_parent")
COVERED_LOW = _term("blocked.lowness_covered")
BUILT_SECOND = _term("blocked.second_card_of_run")
BUILT_FURTHER = _term("blocked.further_card_of_run")
BUILT_DEEP = _term("blocked.built_per_break")
BUILT_LOW = _term("blocked.built_over_lowness")
BUILT_SUIT = _term("blocked.built_over_own_suit")
DISTINCT_TOPS = _term("blocked.distinct_tops")
DISTINCT_OPEN = _term("blocked.distinct_open_cards")

WASTE_CARD = _term("waste.card")
WASTE_LOW = _term("waste.lowness")
WASTE_KING = _term("waste.king")
WASTE_DEPTH = _term("waste.depth")
WASTE_TWIN = _term("waste.both_twins")
WASTE_TWIN_LOW = _term("waste.lowness_of_both_twins")
WASTE_SUIT = _term("waste.over_own_suit")
WASTE_SUIT_TWINS = _term("waste.over_twins_of_own_suit")
WASTE_PARENT = _term("waste.over_own_parent")
WASTE_CHILD = _term("waste.near_own_child")
WASTE_RISE = _term("waste.ranks_over_last")
WASTE_ONLY = _term("waste.no_twin_in_play")
WASTE_ORPHAN = _term("waste.no_parent_in_play")

NEXT_FIRST = _row("next_home")
NEXT_SECOND = _row("next_home_second_twin")
THEN_FIRST = _row("then_home")
THEN_SECOND = _row("then_home_second_twin")
LATER_FIRST = _row("later_home")
TAKES_LAST_BLOCKER = _row("takes_last_blocker")
TAKES_BLOCKER = _row("takes_blocker")
TAKES_BURIED_BLOCKER = _row("takes_buried_blocker")
TAKES_ORDERED = _row("takes_ordered_column")
TAKES_WASTE = _row("takes_waste")
FITS_ORDERED = _row("fits_ordered_column")
FITS_BLOCKED = _row("fits_blocked_column")

TERMS = len(NAMES)


def pack_pair(early: int, late: int) -> int:
    """A term's two weights in one number, so that one sum adds up both."""
    return early + (late << 32)


@kernel
def blend(packed: int, stock: int) -> int:
    """A sum of packed weights, as it counts with so many cards left to draw."""
    late = (packed + (1 << 31)) >> 32
    early = packed - (late << 32)
    stock = min(stock, FULL_STOCK)
    return (early * stock + late * (FULL_STOCK - stock)) // FULL_STOCK
