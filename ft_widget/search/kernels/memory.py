"""The map of the search's memory: one flat list of whole numbers, called `m` everywhere.

A pile or a node is known by its address, so `m[pile + TOP]` is the top card of a pile.
"""

from . import features
from .terms import FAIR_PLACES, PEEKED_PLACES, TERMS


class _Record:
    """Hands out the offsets of a record's fields."""

    def __init__(self) -> None:
        self.size = 0

    def field(self, cells: int = 1) -> int:
        self.size += cells
        return self.size - cells


CARDS_IN_PLAY = 104
COLUMNS = 13  # at the most. A game with fewer has those from FIRST on, next to the waste.

# A pile never changes. It is a card on another pile, with all that is worth knowing about it.
# A break is a card that does not build on the one beneath, and the run from it up is a blocker.
_pile = _Record()
TOP = _pile.field()
RUN = _pile.field()  # the cards in sequence at the top; in the waste, the top three
UNDER_RUN = _pile.field()  # the cards of the run beneath
DEEP = _pile.field()  # the cards beneath both
IN_ORDER = _pile.field()  # all its cards, if it has no break
ORDERED_TOP = _pile.field()  # its top card, likewise
ORDERED_BASE = _pile.field()  # its bottom card, likewise
ROOM = _pile.field()  # every card that it could take in time, likewise
LAST_BLOCKER = _pile.field()  # the card at the break, if there is just one
BLOCKER = _pile.field()  # the card at the top break, if there are more
BURIED_BLOCKERS = _pile.field()  # the cards at the other breaks
HEADS = _pile.field()  # the highest card of each of its runs
SCORE = _pile.field()
KEY = _pile.field()  # a hash of its cards
CARD_SCORE = _pile.field()  # the part of its score that piles on top of it inherit
CARDS = _pile.field()
TWINS = _pile.field()  # the cards that it holds twice
BREAKS = _pile.field()
LOWEST = _pile.field()  # its lowest rank
HEIGHT = _pile.field()
KEPT = _pile.field()  # the pile as far as its top blocker, or EMPTY
BELOW = _pile.field()  # the pile without its top card
ABOVE = _pile.field()  # the pile with one more card built on it, once that has been made
PILE_SIZE = _pile.size

# A node is a position, and how the search came to it. It starts with its columns' piles.
_node = _Record()
_node.field(COLUMNS)
WASTE = _node.field()
HOME_ONCE = _node.field()  # the cards on each suit's higher foundation
HOME_TWICE = _node.field()
BONUS = _node.field()  # the part of its value that a beam gives for the outlook of its seed
POSITION_SIZE = _node.size
VALUE = _node.field()
PARENT = _node.field()
STEP = _node.field()  # from its parent; in a node without one, the solver's trail
NODE_SIZE = _node.size

PARTS = WASTE + 1 + 4  # that the network looks at: the piles and the suits

# The waste cut decides at each level how much of one column is kept.
_level = _Record()
WHOLE, CHOICE = _level.field(), _level.field()  # piles: the most that can be kept, and what is
COLUMN = _level.field()
UNDECIDED = _level.field(2)  # the blockers of this level and the later ones
HELD, COVERED, FREE = _level.field(2), _level.field(2), _level.field()  # by the earlier ones
LEVEL_SIZE = _level.size

# It remembers the latest answers about each waste, and the latest tables that fitted any.
QUESTIONS, MOST_ANSWERS, MOST_FITS = 1 << 11, 16, 64
ANSWER_SIZE = 4  # the breaks kept, the cards undrawn, those at home, and whether it is a cut
_question = _Record()
ASKED, ASKER, ANSWERED = _question.field(2), _question.field(), _question.field()
ANSWERS = _question.field(MOST_ANSWERS * ANSWER_SIZE)
QUESTION_SIZE = _question.size
_fit = _Record()
FIT_HELD, FIT_COVERED = _fit.field(2), _fit.field(2)
FIT_COLUMNS, FIT_BREAKS, FIT_UNDRAWN = _fit.field(), _fit.field(), _fit.field()
FIT_SIZE = _fit.size

MEMOS = 1 << 15  # positions whose roll-outs are remembered

# The memory starts with the weights and the search's variables.
_head = _Record()
WEIGHTS = _head.field(TERMS)
PLACES = _head.field(len(FAIR_PLACES))  # the cards in each place, in the position being judged
ANY = _head.field(BURIED_BLOCKERS + 1)  # and the first fields of all its columns together
PEEKED = _head.field(len(PEEKED_PLACES))
WASTE_REGRETS, BLOCKED_REGRETS = _head.field(52), _head.field(52)  # the solver's, by card
EASIER, HARDER = _head.field(52), _head.field(52)  # by card: the spots of its twins
AHEAD, WAIT = _head.field(52), _head.field(52)  # and what keeps it from going home
LIFTED = _head.field(52)  # and how deep in the waste it was last met
FEATURE_LISTS = _head.field(PARTS * features.LIST_SIZE)
PART_UNITS = _head.field(PARTS * features.CELLS)
POOLS = _head.field(features.KINDS * features.UNITS)
LEVELS, FIRST_LEVEL = _head.field((COLUMNS + 1) * LEVEL_SIZE), _head.field()
FIRST, RUNS = _head.field(), _head.field()  # the rules: its first column, and whether runs move
LOADS = _head.field()  # how many positions have been loaded
SUMS, SUMS_LEFT = _head.field(), _head.field()  # the cut's: so far, and before it gives up
FITS, FITTED = _head.field(MOST_FITS * FIT_SIZE), _head.field()
LOOSE = _head.field()  # is it the easier game that is searched?
SEEDING = _head.field()  # how a beam picks its seeds
PEEKS = _head.field()  # may the evaluation see the stock's order?
THOROUGH = _head.field()  # must the search try every move?
STOCK_COUNT = _head.field()
STOCK = _head.field(CARDS_IN_PLAY)  # the next card last
UNSEEN = _head.field(CARDS_IN_PLAY + 1)  # by the stock's count
BOTH_UNSEEN = _head.field(CARDS_IN_PLAY + 1)
INPUT = _head.field(2 * CARDS_IN_PLAY)  # a position, as `Workspace.load` writes it
START = _head.field(NODE_SIZE)  # that position, as a node
HERE = _head.field(NODE_SIZE)  # where the turn being searched begins
EMPTY = _head.field(PILE_SIZE)
SINGLES = _head.field(52)  # the column of each card alone, once that has been made
PATH = _head.field(CARDS_IN_PLAY)  # the keys of the positions that a roll-out has passed
BEST = _head.field()  # the best node so far
SEARCHED = _head.field()  # how many nodes have ever been judged
EPOCH = _head.field()  # entries of the table from other epochs count as free
TABLE_MASK = _head.field()
QUEUE_LENGTH = _head.field()
LAST_NODE = _head.field()  # the search stops short of this address
# Then come areas whose sizes vary. These cells hold where each starts, or its first free cell.
COLUMN_AREA, FREE_COLUMN = _head.field(), _head.field()
WASTE_AREA, FREE_WASTE = _head.field(), _head.field()
NODE_AREA, FREE_NODE = _head.field(), _head.field()
TRAIL_AREA, FREE_TRAIL = _head.field(), _head.field()
TABLE_AREA = _head.field()
CUT_AREA = _head.field()
MEMO_AREA = _head.field()
QUEUE_AREA = _head.field()
OUTPUT_AREA = _head.field()
SEED_AREA, NEXT_SEED, LAST_SEED = _head.field(), _head.field(), _head.field()
NETWORK = _head.field(features.NETWORK_SIZE)
HEAD_SIZE = _head.size

# Any card of a column or alone in a space can be the foot of a run of thirteen.
MOST_COLUMN_PILES = (CARDS_IN_PLAY + 52) * 13

WON = 1 << 28  # the value of a won position

# Of positions that differ in their waste or spaces, the best by the terms or by the outlook. Or by
# the outlook, of those that differ in any lasting way.
BY_TERMS, BY_OUTLOOK, FINELY = range(3)

# A step takes some cards from a pile to a column or home. Piles are numbered as in a node.
TO_HOME = COLUMNS
STEP_BASE = 16
STEPS = STEP_BASE**3  # more than any step
DRAW_STEP = 0
ADDRESSES = 1 << 32  # more than any address, so that one fits beneath a score or an epoch
