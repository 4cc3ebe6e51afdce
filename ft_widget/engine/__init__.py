"""The rules of Forty Thieves and its relatives, and games played by them.

A Table is the cards that lie face up. A Position adds the stock's order, and a View adds only what
a player can know. A Game is a tree of Positions. The manual says which members are public.
"""

from . import limits
from .cards import (
    DECK,
    KING,
    NEXT_HIGHER,
    NEXT_LOWER,
    PLACE_IN_DECK,
    Card,
    Pile,
    breaks,
    card_of,
    find_card,
    run_length,
)
from .deals import LARGE_DEALS, check_deal, is_typed_deal, random_deal, read_deal, spell_deal
from .errors import (
    AmbiguousMove,
    GameError,
    IllegalMove,
    InvalidNotation,
    InvalidPosition,
    InvalidRecord,
    check_count,
    check_positive,
    check_seed,
    errors_in,
    quote,
    whole_number,
)
from .game import Game, as_game, as_view
from .marks import (
    Mark,
    Spot,
    home_spot,
    locate_marks,
    read_marks,
    spell_mark,
    toggle_mark,
    top_spot,
)
from .moves import (
    COLUMNS,
    DRAW,
    FOUNDATIONS,
    HOME,
    MOVES_BY_TEXT,
    NOTE,
    PILE_NAMES,
    STOCK,
    WASTE,
    Line,
    Move,
    Moves,
    all_moves,
    between,
    find_move,
    first_turn,
    no_column,
    pile_name,
    split_actions,
    split_moves,
)
from .position import (
    Position,
    View,
    check_column,
    check_two_decks,
    read_heights,
    read_pile,
    read_tableau,
)
from .rules import FORTY_THIEVES, GAMES, AnyRules, Rules, check_rules, find_rules, matching_rules
from .shortcuts import finish, longest_run, move_run, send_safe_cards_home
from .spelling import RANKS, SIGNS, SUITS, mask_cards, plain, split_words
from .table import Heights, Table
from .tags import RESERVED_TAGS, TAG_NAME
from .tree import AUTHORS, Author, Node, Step, Tree, is_helped, read_steps
