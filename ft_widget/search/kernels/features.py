"""The features of a position that the network reads, and how they are numbered.

Each belongs to one part of the table: a suit, a column or the waste. All suits share one set of
features, and so do all columns.
"""

from .card_sets import RANKS

# The zones in which a card can lie, from the easiest to reach. Each has four finer spots.
HOME, ON_TOP, IN_RUN, UNDER_MOVABLE, NEAR_WASTE, SOON, UNSEEN, UNDER_STUCK, DEEP, FAR_WASTE = range(
    10
)
ZONES = FAR_WASTE + 2  # the far waste takes two
FINE = 4
SPOTS = ZONES * FINE

FAR = 8  # ranks above a foundation, from which all count alike
ROLES = 7  # of a run: a blocker with 0 to 2 more above it, or the bottom run with 0 to 3
NEAR = 4  # cards at the top of the waste that are looked at one by one
GRADES = 12  # of a count, as `survey.grade` gives them

FEATURES = 0


def _features(count: int) -> int:
    global FEATURES
    FEATURES += count
    return FEATURES - count


# Of a suit. The easier twin of a card is taken to be the first to go home.
SUIT_STAGE, SUIT_SPACES = _features(GRADES), _features(GRADES)
FIRST_RANK, SECOND_RANK = _features(RANKS * SPOTS), _features(RANKS * SPOTS)
FIRST_AHEAD, SECOND_AHEAD = _features(FAR * SPOTS), _features(FAR * SPOTS)
TWINS = _features(ZONES * ZONES)
FIRST_TAKER, SECOND_TAKER = _features(ZONES * ZONES), _features(ZONES * ZONES)
WASTE_OVER = _features(16 * RANKS)  # which of its kin a card of the waste lies over
WASTE_CROWD = _features(GRADES * FAR)

# Of a column.
COLUMN_STAGE, COLUMN_SPACES = _features(GRADES), _features(GRADES)
RUN_RANK, RUN_LENGTH = _features(ROLES * RANKS), _features(ROLES * FAR)
RUN_TAKER, RUN_OTHER_TAKER = _features(ROLES * SPOTS), _features(ROLES * ZONES)
RUN_AHEAD, RUN_WAIT = _features(ROLES * FAR), _features(ROLES * ZONES)
RUN_TWIN, RUN_FITTING = _features(ROLES * ZONES), _features(ROLES * SPOTS)

# Of the waste, which also stands for the table as a whole.
STOCK_SIZE, WASTE_SIZE, SPACES = _features(65), _features(GRADES), _features(GRADES)
NEAR_RANK, NEAR_TAKER = _features(NEAR * RANKS), _features(NEAR * SPOTS)
NEAR_AHEAD, NEAR_WAIT = _features(NEAR * FAR), _features(NEAR * ZONES)
CROWD, CROWD_NOW = _features(GRADES * GRADES), _features(GRADES * GRADES)
WORST_CROWD = _features(GRADES * GRADES)

RUN_OVER = _features(ROLES * 16)
SUIT_TAKER_ABOVE, SUIT_LOWER_ABOVE = _features(GRADES * GRADES), _features(GRADES * GRADES)
TAKER_ABOVE = _features(GRADES * GRADES)

# The network's sizes. Four units of its first layer share a cell, so that one sum adds them all.
KINDS = 3  # of parts
UNITS, HIDDEN = 32, 16
LANES, LANE_BITS = 4, 15
CELLS = UNITS // LANES
ONE = 512  # in its whole numbers
NETWORK_SIZE = FEATURES * CELLS + HIDDEN * (KINDS * UNITS + 2)
LIST_SIZE = 400  # more than any part has features
